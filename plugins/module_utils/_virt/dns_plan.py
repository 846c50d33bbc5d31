"""From one definition's records and the user's wishes to the records it should have. Pure functions."""

from __future__ import annotations

import dataclasses
from collections import defaultdict
from collections.abc import Mapping, Sequence

from .._basics.errors import Failure
from .._basics.values import Address
from .dns_records import SERVICE, TARGET_LABEL, Answers
from .dns_state import DnsState, Host, Service, Txt, Wildcard, address_option, canonical, cname_option

# dnsmasq serves a wildcard CNAME only in a zone for which it is the authority, and an authority needs a name.
AUTHORITY = ("auth-server=ns.invalid", "auth-ttl=0")
Addresses = dict[str, frozenset[Address]]


def with_zone(options: Sequence[str], zone: str) -> list[str]:
    present = {option.split("=")[0].strip() for option in options}
    missing = [option for option in AUTHORITY if option.split("=")[0] not in present]
    return list(dict.fromkeys([*options, *missing, f"auth-zone={zone}", f"cname=*.{zone},{TARGET_LABEL}.{zone}"]))


def _without_zone(options: Sequence[str], zone: str) -> list[str]:
    kept = []
    for option in options:
        zones, address = address_option(option)
        if zone in zones:
            others = [each for each in option.split("/")[1:-1] if canonical(each).lstrip("*.") != zone]
            kept += [f"address=/{'/'.join(others)}/{address}"] if others else []
        elif option != f"auth-zone={zone}" and (cname_option(option) or ("", ""))[0] != zone:
            kept.append(option)
    if AUTHORITY[0] in kept and not any("auth-zone" in option for option in kept):
        return [option for option in kept if option not in AUTHORITY]
    return kept


def _can_move(state: DnsState, wildcard: Wildcard, addresses: frozenset[Address], listed: Addresses) -> bool:
    """May the wildcard's CNAME target get these addresses? Not if that name has a purpose of its own."""
    target = wildcard.target
    if not target:
        return False
    if target in listed:
        return listed[target] == addresses
    shared = sum(each.target == target for each in state.wildcards().values()) > 1
    machine = target in map(state.key, state.reservations.values())
    return not shared and not machine and (bool(addresses) or target.startswith(f"{TARGET_LABEL}."))


def _wildcards(state: DnsState, zones: Addresses, listed: Addresses, *, live: bool) -> tuple[list[str], Addresses]:
    """Return the dnsmasq options, and the host names' addresses, that give the zones their addresses."""
    options, hosts = list(state.options), {}
    existing, current = state.wildcards(), state.addresses_by_name()
    for zone, addresses in zones.items():
        wildcard, own_target = existing.get(zone, Wildcard(None)), f"{TARGET_LABEL}.{zone}"
        target = wildcard.target or ""
        if not addresses:
            hosts[own_target] = addresses
        if _can_move(state, wildcard, addresses, listed):
            hosts[target] = addresses
            if not addresses and not live:
                options = _without_zone(options, zone)
        elif listed.get(target, current.get(target, wildcard.fixed)) != addresses:
            options = _without_zone(options, zone)
            if addresses:
                options = with_zone(options, zone)
                hosts[own_target] = addresses
            # An address= option also answers for the zone's own name, which the user did not mention.
            if wildcard.fixed and addresses and zone not in current and zone not in listed:
                hosts[zone] = wildcard.fixed
    return options, hosts


def _hosts(state: DnsState, wanted: Addresses, spellings: Mapping[str, str], *, exclusive: bool) -> tuple[Host, ...]:
    """Names keep their places and new ones go last, so that reverse names stay."""
    entries: dict[Address, list[str]] = defaultdict(list)
    short = {}
    for address, names in state.names_by_address().items():
        entries[address] = [name for name in names if address in wanted.get(state.key(name), [address])]
        short.update({state.key(name): name for name in names if "." not in canonical(name)})
    current = state.addresses_by_name()
    for name, addresses in wanted.items():
        for address in sorted(addresses - current.get(name, frozenset()), key=str):
            # An entry would take the reverse name from the machine that has this address by DHCP.
            machine = state.reservations.get(address)
            if machine and address not in entries and not exclusive and state.key(machine) not in {*wanted, *current}:
                entries[address].append(machine)
            entries[address].append(short.get(name) or spellings.get(name, name))
    return tuple(Host(address, tuple(names)) for address, names in entries.items() if names)


def _txts(state: DnsState, wanted: Mapping[str, Answers]) -> tuple[Txt, ...]:
    kept = {each: canonical(each.name) for each in state.txts}
    needed = {name: Txt.holding(name, each.txt) for name, each in wanted.items() if each.txt is not None}
    kept = {each: name for each, name in kept.items() if name not in wanted or needed.get(name) == (name, each.value)}
    return (*kept, *(each for name, each in needed.items() if name not in kept.values()))


def _services(state: DnsState, wanted: Mapping[str, Answers]) -> tuple[Service, ...]:
    named = [(each.name(state.domain), each) for each in state.services]
    kept = [each for name, each in named if name not in wanted or each.srv in wanted[name].srv]
    for name, answers in wanted.items():
        if parts := SERVICE.fullmatch(name):
            for srv in sorted(answers.srv - {each.srv for other, each in named if other == name}):
                priority, weight = (str(number) if number else None for number in srv[2:])
                kept.append(Service(parts[1], parts[2], parts[3], srv.target, str(srv.port), priority, weight))
    return tuple(kept)


def plan(state: DnsState, wanted: Mapping[str, Answers], *, exclusive: bool, live: bool) -> DnsState:
    """`live` keeps an emptied wildcard zone's options, since only a restart could take them away."""
    spellings: dict[str, str] = {}
    for name in wanted:
        other = spellings.setdefault(state.key(name), name)
        if other != name:
            raise Failure(f"Records {other} and {name}", "on this network they are one name", "List it once.")
    if exclusive:
        # A listed wildcard's target is part of that wildcard.
        in_use = {each.target for zone, each in state.wildcards().items() if f"*.{zone}" in wanted}
        unlisted = {name: Answers() for name in state.answers() if name not in in_use and name not in wanted}
        wanted = {**unlisted, **wanted}
    zones = {name[2:]: each.addresses for name, each in wanted.items() if name.startswith("*.")}
    listed = {state.key(name): each.addresses for name, each in wanted.items() if not name.startswith("*.")}
    options, targets = _wildcards(state, zones, listed, live=live)
    # Entries such as <hostname>*.apps</hostname> are mistakes that libvirt accepts and dnsmasq never matches.
    literal: Addresses = {f"*.{zone}": frozenset() for zone in zones}
    return dataclasses.replace(
        state,
        hosts=_hosts(state, {**listed, **literal, **targets}, spellings, exclusive=exclusive),
        txts=_txts(state, wanted),
        services=_services(state, wanted),
        options=tuple(options),
    )
