"""Give back the lease of a machine that is gone."""

from __future__ import annotations

import contextlib
import socket
import struct

_RELEASE = b"\x63\x82\x53\x63" + b"\x35\x01\x07"


def release(bridge: str, server: str, mac: str, address: str) -> None:
    """dnsmasq answers for a lease's name until it ends, which would take an hour. libvirt has no call for this."""
    request = struct.pack(
        "!4B8x4s12x16s192x", 1, 1, 6, 0, socket.inet_aton(address), bytes.fromhex(mac.replace(":", ""))
    )
    options = _RELEASE + b"\x36\x04" + socket.inet_aton(server) + b"\xff"
    # A network that is not running has no one to tell.
    with contextlib.suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as channel:
        channel.setsockopt(socket.SOL_SOCKET, socket.SO_BINDTODEVICE, bridge.encode())
        channel.sendto((request + options).ljust(300, b"\0"), (server, 67))
