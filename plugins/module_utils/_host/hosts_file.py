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


def with_block(text: str, cluster: str, names: Mapping[str, Sequence[str]]) -> str:
    """Return the file with this cluster's block replaced; with no names, removed."""
    begin, end = _markers(cluster)
    kept: list[str] = []
    place = None
    # Each of our lines is marked too, so that a lost marker or a line typed inside the block costs nothing.
    for line in text.splitlines(keepends=True):
        if line.strip() in (begin, end) or line.rstrip().endswith(f" # ocplab {cluster}"):
            place = len(kept) if place is None else place
        else:
            kept.append(line)
    by_address: dict[str, list[str]] = {}
    for name, addresses in names.items():
        for address in addresses:
            by_address.setdefault(address, []).append(name)
    lines = [f"{address} {' '.join(each)} # ocplab {cluster}\n" for address, each in by_address.items()]
    if place is None:
        # A last line without a line end stays last.
        place = len(kept) - (bool(kept) and not kept[-1].endswith("\n"))
    return "".join([*kept[:place], *([f"{begin}\n", *lines, f"{end}\n"] if lines else []), *kept[place:]])


def _read() -> str:
    return os.fsdecode(PATH.read_bytes()) if PATH.exists() else ""


def _replace(content: bytes) -> None:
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


def ensure(cluster: str, names: Mapping[str, Sequence[str]], *, check: bool) -> bool:
    with locks.mutex(str(PATH)):
        before = _read()
        after = with_block(before, cluster, names)
        if after != before and not check:
            _replace(os.fsencode(after))
        return after != before


def clusters() -> list[str]:
    return re.findall(r"^# BEGIN ocplab (\S+)", _read(), re.MULTILINE)


def addresses_of(name: str) -> list[str]:
    """Return the addresses that the file gives a name, as far as a guest could reach them."""
    found = []
    for line in _read().lower().splitlines():
        address, *names = line.split("#")[0].split() or [""]
        with contextlib.suppress(ValueError):
            if name in names and not ipaddress.IPv4Address(address).is_loopback:
                found.append(address)
    return found
