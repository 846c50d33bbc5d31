"""Domains: what exists, and their power."""

from __future__ import annotations

import contextlib
import functools
import re
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xml.etree import ElementTree as ET

from .._basics import files
from .._basics.bindings import libvirt
from .._basics.cluster_tag import ClusterTag
from .._basics.errors import Failure
from .connection import element, unless_gone, xml
from .ownership import tag_of

# Under SELinux, virtlogd may write only here.
LOG_DIR = Path("/var/log/libvirt/qemu")
_TPM_LOG_DIR = Path("/var/log/swtpm/libvirt/qemu")
STATES = ("unknown", "running", "running", "paused", "shutting down", "shut off", "crashed", "suspended")
FULL_DISK = "paused for a full disk"
# It does not run, but its memory is in a file and its disks are in mid-use. libvirt-guests does this at shutdown.
SAVED = "saved"


@dataclass(frozen=True)
class Domain:
    """One domain of libvirt's, as it was observed."""

    handle: libvirt.virDomain
    name: str
    definition: ET.Element
    tag: ClusterTag | None
    state: str
    memory: int
    vcpus: int
    # libvirt's reason for the state.
    reason: int = 0

    @functools.cached_property
    def next_definition(self) -> ET.Element:
        """The definition for the domain's next start."""
        return ET.fromstring(self.handle.XMLDesc(libvirt.VIR_DOMAIN_XML_INACTIVE))

    @property
    def next_size(self) -> tuple[int, int]:
        """The vCPUs and the bytes of memory that the guest gets at its next start."""
        vcpus = self.next_definition.findall("vcpu")[0]
        memory = self.next_definition.findtext("currentMemory") or self.next_definition.findtext("memory", "0")
        return int(vcpus.get("current") or str(vcpus.text)), int(memory) * 1024

    @functools.cached_property
    def autostart(self) -> bool:
        return bool(self.handle.autostart())

    @property
    def was_resumed(self) -> bool:
        """Whether it runs on from where the host had saved it."""
        return self.state == "running" and self.reason == libvirt.VIR_DOMAIN_RUNNING_RESTORED

    @property
    def was_interrupted(self) -> bool:
        """Whether it has stood still since it booted: saved, paused or asleep."""
        after_a_pause = (libvirt.VIR_DOMAIN_RUNNING_UNPAUSED, libvirt.VIR_DOMAIN_RUNNING_WAKEUP)
        return self.was_resumed or (self.state == "running" and self.reason in after_a_pause)

    @property
    def active(self) -> bool:
        return self.state not in ("shut off", SAVED)

    @property
    def macs(self) -> list[str]:
        return [each.attrib["address"] for each in self.definition.iterfind("devices/interface/mac")]

    @property
    def disk_paths(self) -> list[Path]:
        return [Path(each.attrib["file"]) for each in self.definition.iterfind("devices/disk/source[@file]")]

    @property
    def writable_disks(self) -> list[str]:
        """The file, the device or the name of each disk that the guest can write to."""
        found = []
        for disk in self.definition.iterfind("devices/disk[source]"):
            if disk.get("device") != "cdrom" and disk.find("readonly") is None:
                source = disk.findall("source")[0]
                found.append(next(filter(None, map(source.get, ("file", "dev", "volume", "name"))), "a disk"))
        return found

    @property
    def ignition(self) -> Path | None:
        """The file from which it gets its Ignition config."""
        entry = self.definition.find("sysinfo[@type='fwcfg']/entry[@file]")
        if entry is None:
            return None
        return Path(entry.attrib["file"])


def _state_name(handle: libvirt.virDomain, state: int, reason: int) -> str:
    if state == libvirt.VIR_DOMAIN_SHUTOFF and handle.hasManagedSaveImage():
        return SAVED
    if state != libvirt.VIR_DOMAIN_PAUSED:
        return STATES[state]
    if reason == libvirt.VIR_DOMAIN_PAUSED_STARTING_UP:
        return "starting"
    if reason != libvirt.VIR_DOMAIN_PAUSED_IOERROR:
        return "paused"
    errors_by_disk: Any = handle.diskErrors()
    if libvirt.VIR_DOMAIN_DISK_ERROR_NO_SPACE in errors_by_disk.values():
        return FULL_DISK
    return "paused by a disk error"


def describe(handle: libvirt.virDomain) -> Domain:
    root = ET.fromstring(handle.XMLDesc())
    memory = int(root.findtext("memory", "0")) * 1024
    vcpus = int(root.findtext("vcpu", "1"))
    state, reason = map(int, handle.state())
    return Domain(handle, handle.name(), root, tag_of(root), _state_name(handle, state, reason), memory, vcpus, reason)


def survey(connection: libvirt.virConnect) -> dict[str, Domain]:
    """Return every domain by name."""
    found = {}
    for handle in connection.listAllDomains():
        with unless_gone():
            found[handle.name()] = describe(handle)
    return found


def owned_by(connection: libvirt.virConnect, tag: ClusterTag) -> dict[str, Domain]:
    """Return one cluster's domains by name."""
    found = {}
    for name, domain in survey(connection).items():
        if domain.tag and domain.tag.id == tag.id:
            found[name] = domain
    return found


def bytes_written(domain: Domain) -> int:
    """Return what a guest has written to its system disk since it started. A guest that is off has written nothing."""
    try:
        counters: Any = domain.handle.blockStatsFlags("vda")
    except libvirt.libvirtError:
        return 0
    return int(counters["wr_bytes"])


def console_log(name: str) -> Path:
    return LOG_DIR / f"{name}.console.log"


def logs(name: str) -> list[Path]:
    """Return libvirt's log of this domain, its console's and its TPM's, with their rotated copies."""
    pattern = re.compile(rf"{re.escape(name)}(\.console)?\.log(\.\d+(\.gz)?)?")
    found = []
    for path in files.children(LOG_DIR):
        if pattern.fullmatch(path.name):
            found.append(path)
    return found + [path for path in files.children(_TPM_LOG_DIR) if path.name == f"{name}-swtpm.log"]


def without_missing_disks(saved: str) -> tuple[str, list[str]]:
    """Return a saved definition without the disks whose files are gone, and the paths of those."""
    root, missing = ET.fromstring(saved), []
    devices = root.findall("devices")[0]
    for disk in devices.findall("disk/source[@file]/.."):
        path = disk.findall("source")[0].attrib["file"]
        if not Path(path).exists():
            devices.remove(disk)
            missing.append(path)
    return xml(root), missing


def resize(domain: libvirt.virDomain, vcpus: int, memory: int) -> None:
    """Set the sizes for the next start."""
    saved = libvirt.VIR_DOMAIN_AFFECT_CONFIG
    for flags in (libvirt.VIR_DOMAIN_VCPU_MAXIMUM, 0):
        domain.setVcpusFlags(vcpus, saved | flags)
    for flags in (libvirt.VIR_DOMAIN_MEM_MAXIMUM, 0):
        domain.setMemoryFlags(memory // 1024, saved | flags)


def delete_disk_snapshots(domain: Domain, tag: str) -> None:
    """Delete the internal snapshots with this tag from the disks of a running guest, which qemu-img cannot open.

    libvirt does that for a snapshot that it knows of, so it is first told of this one.
    """
    parts = [element("name", tag), element("state", "shutoff"), element("creationTime", str(int(time.time())))]
    description = xml(element("domainsnapshot", None, *parts, domain.definition))
    domain.handle.snapshotCreateXML(description, libvirt.VIR_DOMAIN_SNAPSHOT_CREATE_REDEFINE).delete()


def power_off(domain: libvirt.virDomain) -> None:
    """Cut the power of a guest whose state is about to be given up."""
    try:
        domain.destroy()
    except libvirt.libvirtError:
        if domain.isActive():
            raise


def power_off_all(doomed: Iterable[Domain]) -> None:
    """Cut the power of these guests side by side, since libvirt waits for each QEMU to end. Some may refuse."""

    def attempt(domain: Domain) -> None:
        with contextlib.suppress(libvirt.libvirtError):
            power_off(domain.handle)

    with ThreadPoolExecutor() as pool:
        list(pool.map(attempt, doomed))


def start(domain: Domain) -> None:
    """Boot a domain that is off, or let one go on that is paused or asleep. It never cuts the power."""
    if domain.state == "shut off":
        files.make_directory(LOG_DIR, 0o700)
        domain.handle.create()
    elif domain.state.startswith("paused"):
        domain.handle.resume()
    elif domain.state == "suspended":
        domain.handle.pMWakeup()
    else:
        remedy = f"Run again once it is off. `virsh destroy {domain.name}` cuts its power."
        raise Failure(f"Domain {domain.name}", f"it is {domain.state}", remedy)


def remove(domain: libvirt.virDomain) -> None:
    """Remove a domain in any state, with what libvirt keeps about it. Its disks and logs stay."""
    with unless_gone():
        power_off(domain)
        domain.undefineFlags(
            libvirt.VIR_DOMAIN_UNDEFINE_MANAGED_SAVE
            | libvirt.VIR_DOMAIN_UNDEFINE_SNAPSHOTS_METADATA
            | libvirt.VIR_DOMAIN_UNDEFINE_CHECKPOINTS_METADATA
            | libvirt.VIR_DOMAIN_UNDEFINE_NVRAM
        )
