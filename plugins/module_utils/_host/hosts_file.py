"""One marked block for each cluster in /etc/hosts. Every other byte stays as it is."""

from __future__ import annotations

import contextlib
import errno
import ipaddress
import os
import re
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path

from .._basics import locks

PATH = Path("/etc/hosts")


def _markers(cluster: str) -> tuple[str, str]:
    return f"# BEGIN ocplab {cluster}", f"# END ocplab {cluster}"


def _block(cluster: str, names: Mapping[str, Sequence[str]]) -> list[str]:
    """Return a line for each address, between the cluster's markers. Without addresses there is no block."""
    by_address: dict[str, list[str]] = {}
    for name, addresses in names.items():
        for address in addresses:
            by_address.setdefault(address, []).append(name)
    if not by_address:
        return []
    begin, end = _markers(cluster)
    lines = [f"{address} {' '.join(each)} # ocplab {cluster}\n" for address, each in by_address.items()]
    return [f"{begin}\n", *lines, f"{end}\n"]


def with_block(text: str, cluster: str, names: Mapping[str, Sequence[str]]) -> str:
    """Return the file with this cluster's block replaced; with no names, removed."""
    begin, end = _markers(cluster)
    kept: list[str] = []
    place = None
    # Each of our lines is marked too, so that a lost marker or a line typed inside the block costs nothing.
    for line in text.splitlines(keepends=True):
        is_ours = line.strip() in (begin, end) or line.rstrip().endswith(f" # ocplab {cluster}")
        if not is_ours:
            kept.append(line)
        elif place is None:
            place = len(kept)
    if place is None:
        place = len(kept)
        # A last line without a line end stays last.
        if kept and not kept[-1].endswith("\n"):
            place -= 1
    return "".join([*kept[:place], *_block(cluster, names), *kept[place:]])


def _read() -> str:
    if not PATH.exists():
        return ""
    return os.fsdecode(PATH.read_bytes())


def _replace(content: bytes) -> None:
    """Write the file in one step where that is possible, and keep its mode."""
    path = PATH.resolve()
    temporary = path.with_name(".hosts.ocplab")
    try:
        with temporary.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        temporary.chmod(0o644)
        with contextlib.suppress(FileNotFoundError):
            # This carries the SELinux label along.
            shutil.copystat(path, temporary)
        os.utime(temporary)
        temporary.replace(path)
    except OSError as error:
        temporary.unlink(missing_ok=True)
        # In a container the file is a mount, which cannot be replaced.
        if error.errno != errno.EBUSY:
            error.filename = str(path)
            raise
        path.write_bytes(content)


def ensure(cluster: str, names: Mapping[str, Sequence[str]], *, check_mode: bool) -> bool:
    """Give the cluster's block exactly these names. Return whether that is a change."""
    with locks.host():
        before = _read()
        after = with_block(before, cluster, names)
        if after != before and not check_mode:
            _replace(os.fsencode(after))
        return after != before


def clusters() -> list[str]:
    """Return the clusters that have a block in the file."""
    return re.findall(r"^# BEGIN ocplab (\S+)", _read(), re.MULTILINE)


def addresses_of(name: str) -> list[ipaddress.IPv4Address]:
    """Return the IPv4 addresses that the file gives a name."""
    found = []
    for line in _read().lower().splitlines():
        words = line.split("#")[0].split()
        if not words:
            continue
        address, *names = words
        with contextlib.suppress(ValueError):
            if name in names:
                found.append(ipaddress.IPv4Address(address))
    return found
