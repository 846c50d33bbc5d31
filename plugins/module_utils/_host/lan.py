"""The LAN that the host is on: who answers there, and whether its router sends a subnet to this host."""

from __future__ import annotations

import contextlib
import select
import socket
import time
from collections.abc import Collection, Iterator
from ipaddress import IPv4Address, IPv4Network
from typing import NamedTuple

from .hardware import ask_ip

_ARP, _IP = 0x0806, 0x0800
_ARP_REQUEST = bytes.fromhex("0001 0800 06 04 0001")
_ECHO_REQUEST = bytes.fromhex("08 00 f7ff 0000 0000")
_IP_TRANSPARENT = 19
_TRIES = 3
# A host that answers for its own guests may wait 0.8 seconds first.
_SECONDS_FOR_EACH_TRY = 0.5


class Uplink(NamedTuple):
    """A LAN that the host is on, the host's interface there, and the host's address there."""

    subnet: IPv4Network
    device: str
    address: str


class Router(NamedTuple):
    address: str
    device: str


def uplink_around(block: IPv4Network) -> Uplink | None:
    """Return the LAN of which this block is a part, if the host is on such a LAN."""
    for link in ask_ip(4, "address", "show"):
        for entry in link.get("addr_info", ()):
            subnet = IPv4Network(f"{entry['local']}/{entry['prefixlen']}", strict=False)
            if block != subnet and block.subnet_of(subnet) and "BROADCAST" in link["flags"]:
                return Uplink(subnet, link["ifname"], entry["local"])
    return None


def routers() -> list[Router]:
    """Return each router that the host uses. That of the default route comes first."""
    listed = sorted(ask_ip(4, "route", "show"), key=lambda route: route["dst"] != "default")
    hops = [hop for route in listed for hop in route.get("nexthops", [route])]
    return list(dict.fromkeys(Router(hop["gateway"], hop["dev"]) for hop in hops if "gateway" in hop))


def address_towards(router: Router) -> str:
    return str(ask_ip(4, "route", "get", router.address)[0]["prefsrc"])


def proxied(device: str) -> set[str]:
    """Return the addresses for which the host answers ARP on an interface."""
    return {entry["dst"] for entry in ask_ip(4, "neighbour", "show", "proxy", "dev", device)}


def _received(listener: socket.socket) -> Iterator[bytes]:
    """Yield the packets that come for this host within the time of one try."""
    end = time.monotonic() + _SECONDS_FOR_EACH_TRY
    while (left := end - time.monotonic()) > 0 and select.select([listener], [], [], left)[0]:
        packet, (_, _, kind, *_) = listener.recvfrom(2048)
        if kind == socket.PACKET_HOST:
            yield packet


def who_answers(uplink: Uplink, addresses: Collection[IPv4Address]) -> dict[IPv4Address, str]:
    """Return the MAC of each of these addresses that a machine on the LAN has.

    These are ordinary ARP requests. Another lab host would not answer the probes of `arping -D` for its nodes.
    """
    found = {}
    with socket.socket(socket.AF_PACKET, socket.SOCK_DGRAM) as link:
        link.bind((uplink.device, _ARP))
        sender = link.getsockname()[4] + socket.inet_aton(uplink.address)
        for _ in range(_TRIES):
            for address in addresses:
                link.sendto(_ARP_REQUEST + sender + bytes(6) + address.packed, (uplink.device, _ARP, 0, 0, b"\xff" * 6))
            for reply in _received(link):
                found[IPv4Address(reply[14:18])] = reply[8:14].hex(":")
    return {address: mac for address, mac in found.items() if address in addresses}


def is_routed_here(subnet: IPv4Network, router: Router) -> bool:
    """Tell whether the router sends a subnet's packets to this host. The host needs no address in that subnet yet.

    A ping goes to the router from the subnet, and another goes to the subnet. The answer or the ping itself comes back.
    """
    address = subnet[1]
    with contextlib.ExitStack() as stack:
        link = stack.enter_context(socket.socket(socket.AF_PACKET, socket.SOCK_DGRAM))
        from_subnet = stack.enter_context(socket.socket(socket.AF_INET, socket.SOCK_RAW, socket.IPPROTO_ICMP))
        from_host = stack.enter_context(socket.socket(socket.AF_INET, socket.SOCK_RAW, socket.IPPROTO_ICMP))
        link.bind((router.device, _IP))
        from_subnet.setsockopt(socket.SOL_IP, _IP_TRANSPARENT, 1)
        from_subnet.bind((str(address), 0))
        for _ in range(_TRIES):
            from_subnet.sendto(_ECHO_REQUEST, (router.address, 0))
            from_host.sendto(_ECHO_REQUEST, (str(address), 0))
            if any(packet[16:20] == address.packed for packet in _received(link)):
                return True
    return False
