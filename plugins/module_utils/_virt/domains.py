"""Domains: what exists, and the definition of a node."""

from __future__ import annotations

import contextlib
import re
import uuid
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree as ET

from .._basics import files
from .._basics.bindings import libvirt
from .connection import element, unless_gone, xml
from .ownership import Owner, owner_of

# Under SELinux, virtlogd may write only here.
LOG_DIR = Path("/var/log/libvirt/qemu")
STATES = ("unknown", "running", "running", "paused", "shutting down", "shut off", "crashed", "suspended")


@dataclass(frozen=True)
class Domain:
    handle: libvirt.virDomain
    name: str
    definition: ET.Element
    owner: Owner | None
    state: str
    memory: int
    vcpus: int

    @property
    def active(self) -> bool:
        return self.state != "shut off"

    @property
    def macs(self) -> list[str]:
        return [each.attrib["address"] for each in self.definition.iterfind("devices/interface/mac")]


def survey(connection: libvirt.virConnect) -> dict[str, Domain]:
    found = {}
    for handle in connection.listAllDomains():
        with unless_gone():
            root = ET.fromstring(handle.XMLDesc())
            state, reason = map(int, handle.state())
            stuck = (state, reason) == (libvirt.VIR_DOMAIN_PAUSED, libvirt.VIR_DOMAIN_PAUSED_IOERROR)
            words = "paused by a disk error" if stuck else STATES[state]
            memory, vcpus = int(root.findtext("memory", "0")) * 1024, int(root.findtext("vcpu", "1"))
            found[handle.name()] = Domain(handle, handle.name(), root, owner_of(root), words, memory, vcpus)
    return found


def console_log(name: str) -> Path:
    return LOG_DIR / f"{name}.console.log"


def logs(name: str) -> list[Path]:
    """Return libvirt's log of this domain and its console log, with their rotated copies."""
    pattern = re.compile(rf"{re.escape(name)}(\.console)?\.log(\.\d+(\.gz)?)?")
    return [path for path in files.children(LOG_DIR) if pattern.fullmatch(path.name)]


@dataclass(frozen=True)
class Machine:
    name: str
    vcpus: int
    memory: int
    disk: Path
    ignition: Path
    network: str
    mac: str


def _first_boot(machine: Machine) -> ET.Element:
    """How a machine gets its Ignition config. The guest finds fw_cfg only if it has ACPI."""
    return element("sysinfo", None, element("entry", name="opt/com.coreos/config", file=machine.ignition), type="fwcfg")


def definition(machine: Machine, owner: Owner, architecture: str, *, kvm: bool) -> str:
    identity, is_x86 = str(uuid.uuid4()), architecture == "x86_64"
    boot = element("os", None, element("type", "hvm", arch=architecture, machine="q35" if is_x86 else "virt"))
    if not is_x86:
        boot.set("firmware", "efi")
    devices = [
        element(
            "disk",
            None,
            element("driver", name="qemu", type="qcow2", discard="unmap"),
            element("source", file=machine.disk),
            element("target", dev="vda", bus="virtio"),
            type="file",
            device="disk",
        ),
        element(
            "interface",
            None,
            element("mac", address=machine.mac),
            element("source", network=machine.network),
            element("model", type="virtio"),
            type="network",
        ),
        element("serial", None, element("log", file=console_log(machine.name), append="on"), type="pty"),
        element("rng", None, element("backend", "/dev/urandom", model="random"), model="virtio"),
        element("controller", type="usb", model="none"),
    ]
    root = element(
        "domain",
        None,
        element("name", machine.name),
        element("uuid", identity),
        element("metadata", None, owner.tag(identity)),
        element("memory", str(machine.memory // 1024), unit="KiB"),
        element("vcpu", str(machine.vcpus)),
        _first_boot(machine),
        boot,
        element("features", None, element("acpi"), *([element("apic")] if is_x86 else [])),
        # QEMU's default CPU lacks x86-64-v2. Emulation has no host CPU to pass through.
        element("cpu", mode="host-passthrough" if kvm else "maximum"),
        element("clock", offset="utc"),
        element("devices", None, *devices),
        type="kvm" if kvm else "qemu",
    )
    return xml(root)


def resize(domain: libvirt.virDomain, vcpus: int, memory: int) -> None:
    """Set the sizes for the next start."""
    saved = libvirt.VIR_DOMAIN_AFFECT_CONFIG
    for flags in (libvirt.VIR_DOMAIN_VCPU_MAXIMUM, 0):
        domain.setVcpusFlags(vcpus, saved | flags)
    for flags in (libvirt.VIR_DOMAIN_MEM_MAXIMUM, 0):
        domain.setMemoryFlags(memory // 1024, saved | flags)


def power_off(domain: libvirt.virDomain) -> None:
    try:
        domain.destroy()
    except libvirt.libvirtError:
        if domain.isActive():
            raise


def start(domain: libvirt.virDomain, state: str) -> None:
    if state.startswith("paused"):
        # After a start that was cut short it may be running by now.
        with contextlib.suppress(libvirt.libvirtError):
            domain.resume()
        if int(domain.state()[0]) == libvirt.VIR_DOMAIN_RUNNING:
            return
    power_off(domain)
    files.make_directory(LOG_DIR, 0o700)
    domain.create()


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
