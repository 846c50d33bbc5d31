"""Subnets, and each machine's place in one."""

from __future__ import annotations

import ipaddress
import itertools
import os
import re
from collections.abc import Collection, Iterable
from ipaddress import IPv4Network, IPv6Network

from .._basics import addressing, values
from .._basics.errors import Failure
from .pools import Machine

# The same places as the installer's old libvirt platform used.
FIRST_ADDRESS = {"bootstrap": 10, "master": 11, "worker": 51}


def subnet(value: object, name: str) -> str:
    """Read a subnet that a cluster could have."""
    text = "".join(values.text(value, name).split())
    not_a_subnet = values.invalid(name, value, "an IPv4 subnet such as 192.168.126.0/24")
    if ":" in text:
        cause = "it is IPv6, and a cluster cannot have that alone: a node's first boot would get no address"
        raise Failure(name, cause, "For IPv6 beside IPv4, give it as ocplab_subnet6.")
    if not re.fullmatch(r"[\d.]+/\d+", text):
        raise not_a_subnet
    try:
        interface = ipaddress.IPv4Interface(text)
    except ValueError:
        raise not_a_subnet from None
    network = interface.network
    if interface.ip != network.network_address:
        raise Failure(name, f"{text} has host bits set", f"Write {network}.")
    if not 16 <= network.prefixlen <= 26:
        raise Failure(name, f"{network} is not between a /16 and a /26", "Use a /24.")
    return str(network)


def subnet6(value: object, name: str) -> str:
    """Read an IPv6 subnet that a cluster could have."""
    text, example = "".join(values.text(value, name).split()), "Write it like fd12:3456:789a::/64."
    try:
        interface = ipaddress.IPv6Interface(text)
    except ValueError:
        raise values.invalid(name, value, "an IPv6 subnet such as fd12:3456:789a::/64") from None
    network = interface.network
    if network.prefixlen != 64:
        raise Failure(name, f"{text} is not a /64, which router advertisements need", example)
    if "%" in text or not any(network.subnet_of(IPv6Network(scope)) for scope in ("fc00::/7", "2000::/3")):
        raise Failure(name, f"{values.shown(text)} is neither unique local nor global", example)
    if interface.ip != network.network_address:
        raise Failure(name, f"{text} has host bits set", f"Write {network}.")
    return str(network)


def most_workers(cidr: str | None) -> int:
    """Return how many workers fit in a subnet. One that is chosen for the user is a /24."""
    return IPv4Network(cidr or "0.0.0.0/24").num_addresses - FIRST_ADDRESS["worker"] - 1


def candidates() -> list[IPv4Network]:
    """Return the subnets to choose from, in order."""
    return [IPv4Network(f"192.168.{third}.0/24") for third in range(126, 256)]


def outside_candidates(within: str | None, nodes: int) -> Iterable[IPv4Network]:
    """Return the outside subnets for copies to choose from, in order.

    A range that the user gives is cut into small blocks, each with room for three more nodes. Without a range, the
    search begins at the other end than for an original, so that the originals' usual subnets stay free.
    """
    if not within:
        return reversed(candidates())
    whole = IPv4Network(within)
    # The block's first and last address and the host's address are no node's.
    prefix = 32 - (nodes + 3 + 3 - 1).bit_length()
    return whole.subnets(new_prefix=max(prefix, whole.prefixlen))


def candidates6() -> list[IPv6Network]:
    """Return the first /64 of a few random unique local prefixes, as in RFC 4193."""
    return [IPv6Network((b"\xfd" + os.urandom(5) + bytes(10), 64)) for _ in range(16)]


def free_address_and_mac(cidr: str, machine: Machine, taken: Collection[str]) -> tuple[str, str]:
    """Return a new machine's usual place. One of the user's pools, or one whose place is taken, gets the last free."""
    subnet = IPv4Network(cidr)
    usual = []
    if machine.pool.name in FIRST_ADDRESS:
        usual.append(FIRST_ADDRESS[machine.pool.name] + machine.number)
    for place in itertools.chain(usual, range(subnet.num_addresses - 2, FIRST_ADDRESS["worker"] - 1, -1)):
        if str(subnet[place]) not in taken:
            return str(subnet[place]), addressing.mac_for(subnet[place])
    raise Failure(f"Node {machine.name}", f"{cidr} has no free address", "Scale the other pools down in a run before.")
