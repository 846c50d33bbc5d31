"""A domain's UEFI variables and TPM state, which libvirt keeps outside its disks."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from xml.etree import ElementTree as ET

from .._basics import files

_NVRAM = Path("/var/lib/libvirt/qemu/nvram")
_SWTPM = Path("/var/lib/libvirt/swtpm")
State = Mapping[str, bytes]


def _paths(definition: ET.Element) -> dict[str, Path]:
    """Return the file of each part. libvirt 9 names the first only while the domain runs."""
    nvram = (definition.findtext("os/nvram") or "").strip() or _NVRAM / f"{definition.findtext('name')}_VARS.fd"
    return {"nvram": Path(nvram), "tpm": _SWTPM / f"{definition.findtext('uuid')}/tpm2/tpm2-00.permall"}


def read(definition: ET.Element) -> State:
    """Return the parts that a domain has. It must be off."""
    return {part: path.read_bytes() for part, path in _paths(definition).items() if path.exists()}


def takes_variables(definition: ET.Element, content: bytes) -> bool:
    """Tell whether another host's UEFI variables fit. Distributions keep them raw, in several sizes, or as qcow2."""
    nvram = next(definition.iterfind("os/nvram"), ET.Element("nvram"))
    is_qcow2, template = content.startswith(b"QFI\xfb"), Path(nvram.get("template", ""))
    if is_qcow2 != (nvram.get("format") == "qcow2"):
        return False
    return is_qcow2 or not template.is_file() or template.stat().st_size == len(content)


def write(definition: ET.Element, state: State) -> None:
    """Put these parts in place. libvirt gives them their owner and label when it starts the domain."""
    for part, path in _paths(definition).items():
        if part in state:
            files.make_directory(path.parent.parent, 0o711)
            files.make_directory(path.parent, 0o711)
            files.write(path, state[part])
