"""A domain's UEFI variables and TPM state, which libvirt keeps outside its disks."""

from __future__ import annotations

import contextlib
import json
from collections.abc import Mapping
from pathlib import Path
from xml.etree import ElementTree as ET

from .._basics import files
from . import disks

_NVRAM = Path("/var/lib/libvirt/qemu/nvram")
_SWTPM = Path("/var/lib/libvirt/swtpm")
DESCRIPTORS = Path("/usr/share/qemu/firmware")
State = Mapping[str, bytes]


def _paths(definition: ET.Element) -> dict[str, Path]:
    """Return the file of each part. libvirt 9 names the first only while the domain runs."""
    nvram = (definition.findtext("os/nvram") or "").strip() or _NVRAM / f"{definition.findtext('name')}_VARS.fd"
    return {"nvram": Path(nvram), "tpm": _SWTPM / f"{definition.findtext('uuid')}/tpm2/tpm2-00.permall"}


def read(definition: ET.Element) -> State:
    """Return the parts that a domain has. It must be off."""
    return {part: path.read_bytes() for part, path in _paths(definition).items() if path.exists()}


def _templates(nvram: ET.Element) -> list[str]:
    """Return the file from which the domain takes its first variables, or else those of all firmwares here."""
    if template := nvram.get("template"):
        return [template]
    found = []
    for descriptor in DESCRIPTORS.glob("*.json"):
        with contextlib.suppress(ValueError, KeyError):
            found.append(json.loads(files.read(descriptor))["mapping"]["nvram-template"]["filename"])
    return found


def takes_variables(definition: ET.Element, content: bytes) -> bool:
    """Tell whether another host's UEFI variables fit. Distributions keep them raw, in several sizes, or as qcow2."""
    nvram = next(definition.iterfind("os/nvram"), ET.Element("nvram"))
    if nvram.get("format") == "qcow2":
        return content.startswith(disks.QCOW2)
    sizes = [path.stat().st_size for path in map(Path, _templates(nvram)) if path.is_file()]
    return not content.startswith(disks.QCOW2) and len(content) in sizes


def write(definition: ET.Element, state: State) -> None:
    """Put these parts in place. libvirt gives them their owner and label when it starts the domain."""
    for part, path in _paths(definition).items():
        if part in state:
            files.make_directory(path.parent.parent, 0o711)
            files.make_directory(path.parent, 0o711)
            files.write(path, state[part])
