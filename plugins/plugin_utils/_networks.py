"""Address ranges as people type them, turned into the CIDR notation that the installer and libvirt take."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ..module_utils._basics import values


def as_subnets(text: str) -> list[str]:
    """Return a glob, a range or an address with a netmask as subnets. Any other text is returned as it is.

    So `10.1.*` is 10.1.0.0/16, `10.0.0.0/255.0.0.0` is 10.0.0.0/8, and `10.0.0.4-10.0.0.7` is 10.0.0.4/30.
    """
    if not re.fullmatch(r"\d+\.[-\d.*/]*", text) or not re.search(r"[-*]|/.*\.", text):
        return [text]
    # Most runs have no such text, and so do not pay for the import.
    import netaddr

    first, _, last = text.partition("-")
    try:
        if "/" in text:
            return [str(netaddr.IPNetwork(text))]
        if first.count(".") == last.count(".") == 3:
            return list(map(str, netaddr.IPRange(first, last).cidrs()))
        glob = text + ".*" * (3 - text.count(".")) if text.endswith("*") else text
        return list(map(str, netaddr.IPGlob(glob).cidrs()))
    except (netaddr.AddrFormatError, ValueError):
        return [text]


def port_ranges(entries: Sequence[str], name: str) -> list[str]:
    """Return TCP ports and ranges of ports in their order. Ranges that overlap are joined, as nftables needs."""
    ranges: list[list[int]] = []
    for entry in entries:
        match = re.fullmatch(r"(\d{1,5})(?:[-:](\d{1,5}))?(?:/tcp)?", entry.lower(), re.ASCII)
        if not match or not 0 < int(match[1]) <= int(match[2] or match[1]) < 2**16:
            raise values.invalid(
                f"Each entry of {name}", entry, "a TCP port from 1 to 65535, or a range like 8000-8080"
            )
        ranges.append([int(match[1]), int(match[2] or match[1])])
    joined: list[list[int]] = []
    for first, last in sorted(ranges):
        if joined and first <= joined[-1][1]:
            joined[-1][1] = max(joined[-1][1], last)
        else:
            joined.append([first, last])
    return [str(first) if first == last else f"{first}-{last}" for first, last in joined]
