"""Whether the host has the networks, bridges and PCI devices for the nodes, and whether their firmware can work."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from .._host import pci
from .._model.plan import network_name
from .._virt import devices
from .facts import Facts, Problem


def _is_bridge(name: str) -> bool:
    return Path("/sys/class/net", name, "bridge").is_dir()


def _nic_problem(facts: Facts, nic: Mapping[str, str], role: str) -> tuple[str, str] | None:
    """Return what is wrong with a NIC's source, and the remedy."""
    if name := nic.get("bridge"):
        if not _is_bridge(name):
            return f"the host has no bridge {name}", "Make it, or give one that `ip link show type bridge` lists."
        return None
    name, networks = nic["network"], facts.virt.networks
    if name == network_name(facts.proposal.name):
        return f"{name} is the cluster's own network", "Give another: each node has a NIC on that one already."
    if not facts.virt.version:
        return None
    if name not in networks:
        return f"libvirt has no network {name}", f"Define it, or give one of: {', '.join(sorted(networks)) or 'none'}."
    if not networks[name].active:
        return f"libvirt's network {name} is not running", f"Run `virsh net-start {name}`."
    # The host's rules for port 22623 see nothing of macvtap, SR-IOV or Open vSwitch.
    if role == "master" and not _is_bridge(networks[name].bridge):
        cause = f"libvirt's network {name} has no Linux bridge, so anyone on it could fetch the pull secret"
        return cause, "Give the masters a bridge or a network that has one, or leave this one to the workers."
    return None


def networks(facts: Facts) -> Iterator[Problem]:
    one_of_each_pool = {machine.pool.name: machine for machine in facts.to_start}
    for machine in one_of_each_pool.values():
        for nic in machine.pool.nics:
            if problem := _nic_problem(facts, nic, machine.role):
                found = f"{machine.pool.variable('nics')}: {problem[0]}"
                yield Problem("networks", found, "a network or bridge for the NIC", problem[1])


def _device_problem(address: str, of_node: Sequence[str], users: Mapping[str, str]) -> tuple[str, str] | None:
    """`users` has the domain or the other node that each device is taken by."""
    if not pci.exists(address):
        return "the host has no such device", "`lspci -D` lists them."
    group = pci.iommu_group(address)
    if not group:
        return (
            "it is in no IOMMU group",
            "Enable VT-d or AMD-Vi in the firmware, and on Intel boot with intel_iommu=on.",
        )
    for member in group:
        if member in users:
            return f"{users[member]} has {member} of its IOMMU group", "Take it from there, or choose another."
    if left := [member for member in group if member not in of_node and pci.has_host_driver(member)]:
        return f"its IOMMU group also holds {', '.join(left)}", "Give the node those too, or use another slot."
    if use := pci.use_by_host(address):
        return f"it is {use}", "Free it, or choose another."
    return None


def host_devices(facts: Facts) -> Iterator[Problem]:
    machines = [machine for machine in facts.proposal.machines if machine.host_devices]
    for machine in machines:
        users = {}
        for other in machines:
            if other.name != machine.name:
                users.update(dict.fromkeys(other.host_devices, f"node {other.name}"))
        for domain in facts.virt.domains.values():
            if not facts.is_own(domain.tag):
                users.update(dict.fromkeys(devices.pci_addresses(domain.definition), f"domain {domain.name}"))
        for address in machine.host_devices:
            if problem := _device_problem(address, machine.host_devices, users):
                found = f"{address}, for {machine.name}: {problem[0]}"
                yield Problem("host_devices", found, "a free device with its whole IOMMU group", problem[1])


def firmware(facts: Facts) -> Iterator[Problem]:
    is_okd = facts.release and facts.release.distribution == "okd"
    if facts.proposal.settings.firmware == "secure-boot" and is_okd:
        found = "ocplab_firmware is secure-boot, under which OKD does not boot (okd#2136)"
        yield Problem("firmware", found, "an OCP release", "Set ocplab_firmware=uefi, or install OCP.")
