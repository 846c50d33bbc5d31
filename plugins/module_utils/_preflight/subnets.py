"""Find a free subnet for a cluster, or what overlaps the one that was asked for."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator, Sequence
from ipaddress import IPv4Network, ip_network
from typing import NamedTuple

from .._basics.values import Subnet
from .._host import hardware, lan
from .._model import addresses
from .._model.plan import network_name
from .._model.variables import ROUTED
from .._openshift.install_config import OVN_NETWORKS, inner_networks
from .facts import Facts, Problem

_RESERVED = {
    **OVN_NETWORKS,
    "Podman's bridge on the nodes": "10.88.0.0/16",
    "Docker's bridge": "172.17.0.0/16",
    "the loopback range": "127.0.0.0/8",
    "the unspecified range": "0.0.0.0/8",
    "the multicast and reserved ranges": "224.0.0.0/3",
}
Range = tuple[Subnet, str]


class _Family(NamedTuple):
    version: int
    setting: str
    candidates: Callable[[], Sequence[Subnet]]
    searched: str


_IPV4 = _Family(4, "subnet", addresses.candidates, "every /24 from 192.168.126.0 on")
_IPV6 = _Family(6, "subnet6", addresses.candidates6, "every unique local /64 that was tried")


def _families(facts: Facts) -> list[_Family]:
    if facts.proposal.settings.dual_stack:
        return [_IPV4, _IPV6]
    return [_IPV4]


def _of_other_networks(facts: Facts) -> Iterator[Range]:
    for network in facts.virt.networks.values():
        if not facts.is_own(network.tag):
            for subnet in network.subnets:
                yield subnet, f"libvirt network {network.name} ({subnet})"
    # A cluster whose network is not defined just now still has its subnet on record.
    for grant in facts.grants:
        if network_name(grant.cluster) not in facts.virt.networks:
            for cidr in grant.subnets:
                yield ip_network(cidr), f"cluster {grant.cluster}"


def on_lan(facts: Facts) -> IPv4Network | None:
    """Return the addresses that a routed cluster would have on the LAN."""
    proposal = facts.proposal
    cidr = proposal.outside if proposal.is_copy else proposal.settings.subnet
    return IPv4Network(cidr) if cidr and proposal.settings.network == ROUTED else None


def _uplink(facts: Facts) -> lan.Uplink | None:
    """A routed subnet may be a block of the host's LAN. The check `lan` looks at what is in that block."""
    block = on_lan(facts)
    return lan.uplink_around(block) if block else None


def _taken_ranges(facts: Facts, family: _Family) -> list[Range]:
    """Return each range that the cluster's subnet must keep clear of, with a name for messages."""
    taken = list(_of_other_networks(facts))
    bridges = {network.bridge for network in facts.virt.networks.values()}
    uplink = _uplink(facts)
    for route, device in hardware.routes(family.version):
        is_of_the_lan = uplink and device == uplink.device and route.prefixlen in (uplink.subnet.prefixlen, 32)
        if device not in bridges and not is_of_the_lan:
            taken.append((route, f"the host's route {route} on {device}"))
    for name, cidr in _RESERVED.items():
        taken.append((ip_network(cidr), f"{name} ({cidr})"))
    for name, inner in inner_networks(facts.proposal.secrets.install_config, dual_stack=family is _IPV6).items():
        taken.append((inner, name))
    return [(subnet, name) for subnet, name in taken if subnet.version == family.version]


def _first_free(facts: Facts, family: _Family) -> str | None:
    taken = _taken_ranges(facts, family)
    for candidate in family.candidates():
        if not any(candidate.overlaps(other) for other, _ in taken):
            return str(candidate)
    return None


def choose(facts: Facts) -> dict[str, str | None]:
    """Return each subnet by its setting: the one that was asked for, or else a free one."""
    asked = vars(facts.proposal.settings)
    return {family.setting: asked[family.setting] or _first_free(facts, family) for family in _families(facts)}


def _overlaps(facts: Facts, family: _Family, asked: Subnet) -> Iterator[Problem]:
    # An interface has routes for its own and its broadcast address, which would only repeat the one for its subnet.
    subnets, single_addresses = [], []
    for other, name in _taken_ranges(facts, family):
        if asked.overlaps(other) and other.num_addresses == 1:
            single_addresses.append(name)
        elif asked.overlaps(other):
            subnets.append(name)
    if overlapped := dict.fromkeys(subnets or single_addresses):
        remedy = f"Set another ocplab_{family.setting}, or leave it out to get a free one."
        if facts.proposal.existing:
            remedy = "Remove what overlaps."
        yield Problem("subnet", f"{asked} overlaps {', '.join(overlapped)}", "a free subnet", remedy)


def free_for_copies(facts: Facts) -> list[IPv4Network]:
    """Return an outside subnet for each new copy, as far as there are free ones."""
    proposal = facts.proposal
    taken = [subnet for subnet, _ in _taken_ranges(facts, _IPV4)]
    taken.append(IPv4Network(str(proposal.settings.subnet)))
    candidates = addresses.outside_candidates(proposal.outside, len(proposal.machines))
    free = (candidate for candidate in candidates if not any(map(candidate.overlaps, taken)))
    return list(itertools.islice(free, proposal.count))


def _of_copies(facts: Facts) -> Iterator[Problem]:
    proposal = facts.proposal
    if proposal.existing:
        yield from _overlaps(facts, _IPV4, IPv4Network(str(proposal.outside)))
    elif proposal.settings.network == ROUTED and not proposal.outside:
        remedy = "Set ocplab_subnet to a free block of the host's LAN. Each copy takes a part of that block."
        yield Problem("subnet", "a routed copy cannot have its original's addresses", "other addresses", remedy)
    elif (count := len(free_for_copies(facts))) < proposal.count:
        found = f"{proposal.outside or 'the range from 192.168.126.0 on'} has free blocks for {count} copies"
        yield Problem("subnet", found, f"blocks for {proposal.count}", "Set ocplab_subnet to a larger, free subnet.")


def check(facts: Facts) -> Iterator[Problem]:
    if facts.proposal.is_copy:
        yield from _of_copies(facts)
        return
    for family in _families(facts):
        if asked := getattr(facts.proposal.settings, family.setting):
            yield from _overlaps(facts, family, ip_network(asked))
        elif not _first_free(facts, family):
            yield Problem("subnet", f"{family.searched} is in use", "a free subnet", f"Set ocplab_{family.setting}.")
