"""Real DNS questions: to one server, or to the host's resolver."""

from __future__ import annotations

import os
import socket
import struct

_A = 1


def _after_name(message: bytes, place: int) -> int:
    while 0 < message[place] < 0xC0:
        place += message[place] + 1
    return place + (2 if message[place] else 1)


def ask(server: str, name: str) -> set[str]:
    """Return the IPv4 addresses that this server gives for the name; none if it does not answer."""
    question = b"".join(bytes([len(label)]) + label for label in name.encode().split(b".")) + struct.pack(
        ">BHH", 0, _A, 1
    )
    # The last record offers a large reply, so that a name with many addresses fits.
    query = os.urandom(2) + struct.pack(">5H", 0x100, 1, 0, 0, 1) + question + struct.pack(">BHHIH", 0, 41, 4096, 0, 0)
    found = set()
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as channel:
        try:
            channel.settimeout(1)
            channel.connect((server, 53))
            channel.send(query)
            reply = channel.recv(4096)
            place = 12 + len(question)
            for _ in range(struct.unpack_from(">H", reply, 6)[0]):
                place = _after_name(reply, place) + 10
                kind, _, _, length = struct.unpack_from(">HHIH", reply, place - 10)
                if kind == _A:
                    found.add(socket.inet_ntoa(reply[place : place + length]))
                place += length
        except (OSError, IndexError, struct.error):
            return set()
    return found


def resolve(name: str) -> set[str]:
    """Return the IPv4 addresses that a program on this host gets for the name."""
    try:
        return {str(each[4][0]) for each in socket.getaddrinfo(name, None, socket.AF_INET, socket.SOCK_STREAM)}
    except OSError:
        return set()
