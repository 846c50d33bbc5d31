"""The hardware of a node, and its definition for libvirt."""

from __future__ import annotations

import string
import uuid
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree as ET

from .._basics.cluster_tag import ClusterTag
from .connection import element, xml
from .domains import console_log
from .ownership import tag_element

# Tells the host devices that the collection has attached from those that the user has.
OWN_ALIAS = "ua-ocplab-"
# The system disk, the SCSI controller, the RNG and the balloon take a PCIe port each.
_FIXED_PORTS, _FREE_PORTS = 4, 8


class DataDisk(NamedTuple):
    path: Path
    wwn: str


class Interface(NamedTuple):
    """`kind` is network or bridge, and `source` is that one's name."""

    kind: str
    source: str
    mac: str
    is_connected: bool = True


@dataclass(frozen=True)
class Hardware:
    """The hardware of one VM.

    Its first config comes from the `ignition` file, or else from the `cd`, which boots while the disk is empty.
    `firmware` is bios, uefi or secure-boot. `host_devices` are PCI addresses.
    """

    name: str
    vcpus: int
    memory: int
    system_disk: Path
    interfaces: Sequence[Interface]
    ignition: Path | None = None
    cd: Path | None = None
    data_disks: Sequence[DataDisk] = ()
    host_devices: Sequence[str] = ()
    firmware: str = "bios"
    has_tpm: bool = False
    ignores_flushes: bool = False
    has_empty_drive: bool = False


def _drive(path: Path, *parts: ET.Element, ignores_flushes: bool) -> ET.Element:
    driver = element("driver", name="qemu", type="qcow2", discard="unmap")
    if ignores_flushes:
        driver.set("cache", "unsafe")
    return element("disk", None, driver, element("source", file=path), *parts, type="file", device="disk")


def data_disk(disk: DataDisk, unit: int, *, ignores_flushes: bool) -> ET.Element:
    """Return an extra disk. Only on SCSI can it have a WWN and be seen as an SSD. Unit 0 is the CD's."""
    return _drive(
        disk.path,
        element("target", dev=f"sd{string.ascii_lowercase[unit]}", bus="scsi", rotation_rate=1),
        element("wwn", disk.wwn),
        element("address", type="drive", controller=0, bus=0, target=0, unit=unit),
        ignores_flushes=ignores_flushes,
    )


def scsi_controller() -> ET.Element:
    return element("controller", type="scsi", index=0, model="virtio-scsi")


def host_device(pci_address: str) -> ET.Element:
    domain, bus, slot, function = (f"0x{part}" for part in pci_address.replace(".", ":").split(":"))
    source = element("source", None, element("address", domain=domain, bus=bus, slot=slot, function=function))
    alias = element("alias", name=OWN_ALIAS + pci_address.replace(":", "-").replace(".", "-"))
    return element("hostdev", None, source, alias, mode="subsystem", type="pci", managed="yes")


def _cd(path: Path | None) -> ET.Element:
    parts = [element("driver", name="qemu", type="qcow2" if path else "raw"), element("boot", order=2)]
    if path:
        parts.append(element("source", file=path))
    return element("disk", None, *parts, element("target", dev="sda", bus="scsi"), type="file", device="cdrom")


def _interface(nic: Interface) -> ET.Element:
    source = element("source", **{nic.kind: nic.source})
    # No node boots from the network, and the package with the ROM is not always installed.
    parts = [element("mac", address=nic.mac), source, element("model", type="virtio"), element("rom", enabled="no")]
    if not nic.is_connected:
        parts.append(element("link", state="down"))
    return element("interface", None, *parts, type=nic.kind)


def _devices(machine: Hardware) -> list[ET.Element]:
    first = [element("target", dev="vda", bus="virtio"), element("boot", order=1)]
    devices = [_drive(machine.system_disk, *first, ignores_flushes=machine.ignores_flushes), scsi_controller()]
    if machine.cd or machine.has_empty_drive:
        devices.append(_cd(machine.cd))
    for unit, disk in enumerate(machine.data_disks, 1):
        devices.append(data_disk(disk, unit, ignores_flushes=machine.ignores_flushes))
    if machine.has_tpm:
        devices.append(element("tpm", None, element("backend", type="emulator", version="2.0")))
    # libvirt adds every port up to the last one that is named.
    last_port = _FIXED_PORTS + len(machine.interfaces) + len(machine.host_devices) + _FREE_PORTS
    return [
        *devices,
        *map(_interface, machine.interfaces),
        *map(host_device, machine.host_devices),
        element("controller", type="pci", index=0, model="pcie-root"),
        element("controller", type="pci", index=last_port, model="pcie-root-port"),
        element("serial", None, element("log", file=console_log(machine.name), append="on"), type="pty"),
        element("rng", None, element("backend", "/dev/urandom", model="random"), model="virtio"),
        element("memballoon", model="virtio", freePageReporting="on"),
        element("controller", type="usb", model="none"),
    ]


def _boot(firmware: str, architecture: str) -> ET.Element:
    board = {"x86_64": "q35", "aarch64": "virt"}[architecture]
    boot = element("os", None, element("type", "hvm", arch=architecture, machine=board))
    if firmware == "bios":
        return boot
    # Left to itself, libvirt may choose a firmware with Secure Boot, under which OKD has failed.
    features = [element("feature", enabled="no", name="secure-boot")]
    if firmware == "secure-boot":
        features = [element("feature", enabled="yes", name=name) for name in ("enrolled-keys", "secure-boot")]
    boot.set("firmware", "efi")
    boot.append(element("firmware", None, *features))
    return boot


def definition(machine: Hardware, tag: ClusterTag, architecture: str, *, kvm: bool) -> str:
    """Return the XML of a node's domain."""
    identity = str(uuid.uuid4())
    # The guest finds its Ignition config in fw_cfg only if it has ACPI.
    features = element("features", None, element("acpi"))
    if architecture == "x86_64":
        features.append(element("apic"))
    if machine.firmware == "secure-boot":
        features.append(element("smm", state="on"))
    # QEMU's default CPU lacks x86-64-v2. Emulation has no host CPU to pass through.
    hypervisor, cpu_mode = "qemu", "maximum"
    if kvm:
        hypervisor, cpu_mode = "kvm", "host-passthrough"
    root = element(
        "domain",
        None,
        element("name", machine.name),
        element("uuid", identity),
        element("metadata", None, tag_element(tag, identity)),
        element("memory", str(machine.memory // 1024), unit="KiB"),
        element("vcpu", str(machine.vcpus)),
        _boot(machine.firmware, architecture),
        features,
        element("cpu", mode=cpu_mode),
        element("clock", offset="utc"),
        element("devices", None, *_devices(machine)),
        type=hypervisor,
    )
    if machine.ignition:
        entry = element("entry", name="opt/com.coreos/config", file=machine.ignition)
        root.append(element("sysinfo", None, entry, type="fwcfg"))
    return xml(root)
