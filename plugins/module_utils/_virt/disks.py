"""qcow2 files: overlays, backing files and internal snapshots."""

from __future__ import annotations

import json
import os
import re
import stat
import struct
import tempfile
from pathlib import Path
from typing import Any

from .._basics import process

QCOW2 = b"QFI\xfb"
# Other formats that can have a backing file: QED, and VMDK as data or as a descriptor.
_CHAINED = (b"QED\0", b"KDMV", b"# Disk DescriptorFile")
_DATA_FILE_EXTENSION = 0x44415441


def _qemu_img(path: Path, *arguments: str | Path) -> str:
    return process.run(["qemu-img", *arguments], f"Disk {path}")


def info(path: Path) -> dict[str, Any]:
    found: dict[str, Any] = json.loads(_qemu_img(path, "info", "--force-share", "--output=json", path))
    return found


def empty_overlay(base: Path, size: int) -> bytes:
    """Return the content of a thin disk on this base. It is the same for every node of one size."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "overlay.qcow2")
        _qemu_img(base, "create", "-q", "-f", "qcow2", "-F", "qcow2", "-b", base, path, str(size))
        return path.read_bytes()


def header(path: str | Path) -> bytes:
    """Return the start of a file or block device. Reading it does not count as a use."""
    status = os.stat(path)
    if not (stat.S_ISREG(status.st_mode) or stat.S_ISBLK(status.st_mode)):
        return b""
    descriptor = os.open(
        path, os.O_RDONLY | os.O_NONBLOCK | (os.O_NOATIME if os.geteuid() in (0, status.st_uid) else 0)
    )
    try:
        start = os.read(descriptor, 4096)
        # The backing file's name lies anywhere in the first cluster.
        end = sum(struct.unpack_from(">QI", start, 8)) if start.startswith(QCOW2) and len(start) >= 20 else 0
        return start + os.read(descriptor, min(max(end - len(start), 0), 2**21))
    finally:
        os.close(descriptor)


def virtual_size(path: Path) -> int:
    return int.from_bytes(header(path)[24:32], "big")


def _qcow2_references(start: bytes) -> list[bytes]:
    version, offset, length = struct.unpack_from(">IQI", start, 4)
    names = [start[offset : offset + length]]
    place = int.from_bytes(start[100:104], "big") if version >= 3 else len(start)
    while place + 8 <= len(start):
        kind, size = struct.unpack_from(">II", start, place)
        if not kind:
            break
        if kind == _DATA_FILE_EXTENSION:
            names.append(start[place + 8 : place + 8 + size])
        place += 8 + (size + 7) // 8 * 8
    return names


def depends_on(path: str) -> list[str]:
    """Return the files that this image cannot be read without."""
    start = header(path)
    names = []
    if start.startswith(QCOW2) and len(start) >= 20:
        names = [os.fsdecode(name) for name in _qcow2_references(start) if b"\0" not in name]
    elif start.startswith(_CHAINED):
        names = [info(Path(path)).get("backing-filename", "")]
    paths = []
    for name in filter(None, names):
        inner = re.findall(r'"(?:file\.)?filename": *"([^"]+)"', name) if name.startswith("json:") else [name]
        paths += [os.path.join(os.path.dirname(path), each.removeprefix("file:")) for each in inner]
    return paths


def snapshot_tags(path: Path) -> list[str]:
    return [each["name"] for each in info(path).get("snapshots", [])]


def snapshot(path: Path, action: str, tag: str) -> None:
    """Create, apply or delete an internal snapshot of a disk that no guest has open."""
    _qemu_img(path, "snapshot", {"create": "-c", "apply": "-a", "delete": "-d"}[action], tag, path)
