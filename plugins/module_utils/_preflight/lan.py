"""Whether a routed cluster's subnet is safe for the LAN, and whether the LAN can reach it."""

from __future__ import annotations

from collections.abc import Iterator
from ipaddress import IPv4Address, IPv4Network

from .._host import hardware, lan
from . import subnets
from .facts import Facts, Problem

_MAX_NAMED = 8
_NEEDED = "a block that no machine of the LAN uses"
_OTHER_BLOCK = "Set ocplab_subnet to another block, outside the range of the LAN's DHCP server."


def _holds_the_host_or_a_router(block: IPv4Network, uplink: lan.Uplink) -> Iterator[Problem]:
    holders = {router.address: "the host's gateway" for router in lan.routers()}
    holders.update(dict.fromkeys(hardware.own_addresses(uplink.device), "this host"))
    for address, holder in sorted(holders.items()):
        if IPv4Address(address) in block:
            yield Problem("lan", f"{block} holds {address}, which is {holder}", _NEEDED, _OTHER_BLOCK)


def _taken_addresses(block: IPv4Network, uplink: lan.Uplink) -> Iterator[Problem]:
    if answers := sorted(lan.who_answers(uplink, set(block)).items()):
        named = ", ".join(f"{address} ({mac})" for address, mac in answers[:_MAX_NAMED])
        if len(answers) > _MAX_NAMED:
            named += f" and {len(answers) - _MAX_NAMED} more"
        yield Problem("lan", f"these addresses of {block} answer on {uplink.device}: {named}", _NEEDED, _OTHER_BLOCK)


def _missing_route(subnet: IPv4Network) -> Iterator[Problem]:
    other_way = "Or set ocplab_subnet to a free block of the host's own LAN, which needs no route."
    router = next(iter(lan.routers()), None)
    if not router:
        yield Problem("lan", "the host has no router", f"a router with a route to {subnet}", other_way)
    elif not lan.is_routed_here(subnet, router):
        found = f"the router {router.address} does not send {subnet} to this host, so the nodes could pull no images"
        remedy = (
            f"Add this static route on the router: `ip route add {subnet} via {lan.address_towards(router)}`. "
            f"The router must also let that subnet out to the internet. {other_way}"
        )
        yield Problem("lan", found, "a static route", remedy)


def check(facts: Facts) -> Iterator[Problem]:
    block = subnets.on_lan(facts)
    if not block or not facts.to_create:
        return
    if uplink := lan.uplink_around(block):
        yield from _holds_the_host_or_a_router(block, uplink)
        yield from _taken_addresses(block, uplink)
    elif not (facts.proposal.existing and facts.proposal.history.booted):
        yield from _missing_route(block)
