"""The libvirt domains of a cluster's nodes: each is defined, has the planned hardware, and runs."""

from __future__ import annotations

import functools
import time
from collections.abc import Callable, Iterator
from functools import partial

from .._basics import files
from .._basics.changes import Change, Executor, alter, create, unreported
from .._basics.values import format_size
from .._basics.version import host_architecture
from .._boot import methods
from .._host import hardware
from .._model.plan import Node, Plan
from .._store.deletion import Deleter
from .._store.record import Record
from .._virt import devices, domains, machine, managed_save
from .._virt.connection import with_subject, wrap_errors
from .._virt.machine import Hardware, Interface
from . import node_disks
from .observed import Observed
from .owned import OwnedResources


def _interfaces(node: Node) -> list[Interface]:
    """Return a node's NICs. Until it has joined, only the first is connected.

    Its initramfs would otherwise take any name server that answers, and might never find api-int.
    """
    found = []
    for nic in node.nics:
        is_connected = nic is node.nics[0] or node.is_spare
        if nic.bridge:
            found.append(Interface("bridge", nic.bridge, nic.mac, is_connected))
        else:
            found.append(Interface("network", str(nic.network), nic.mac, is_connected))
    return found


def hardware_of(record: Record, node: Node) -> Hardware:
    plan = record.plan
    ignition, cd = methods.of_node(plan, node).media(record, node)
    return Hardware(
        plan.vm_name(node),
        node.vcpus,
        node.memory,
        plan.system_disk(node),
        _interfaces(node),
        ignition,
        cd,
        node_disks.data_disks(plan, node),
        node.devices,
        plan.firmware(node),
        plan.has_tpm(node),
        plan.settings.disk_cache == "unsafe",
        has_empty_drive=node.is_spare,
    )


@functools.cache
def _has_kvm() -> bool:
    """Tell whether to use KVM. Preflight refuses a host without it, so emulation is for those who skip that check."""
    return not hardware.kvm_problem()


def _describe(plan: Plan, node: Node) -> str:
    parts = [node.address, f"{node.vcpus} vCPUs", format_size(node.memory), plan.firmware(node)]
    if plan.has_tpm(node):
        parts.append("a TPM")
    parts += [f"a NIC on {nic.network or nic.bridge}" for nic in node.extra_nics]
    parts += [f"the PCI device {address}" for address in node.devices]
    return ", ".join(parts)


def _define(observed: Observed, node: Node) -> None:
    """Define a new domain. A worker that a revert or `replace` brings back gets the definition that it had."""
    record = observed.record
    saved = observed.plan.saved_definition(node)
    if not saved.exists():
        planned = hardware_of(record, node)
        observed.hypervisor.defineXML(
            machine.definition(planned, observed.plan.tag, host_architecture(), kvm=_has_kvm())
        )
        record.history.sizes[node.disk_name] = [node.vcpus, node.memory]
        return
    definition, missing = domains.without_missing_disks(files.read(saved))
    for disk in missing:
        observed.warn(f"{observed.plan.vm_name(node)} is back without its disk {disk}, which is gone.")
    domain = domains.describe(observed.hypervisor.defineXML(definition))
    Deleter().files([saved])
    Executor().apply(*_hardware_changes(record, node, domain))


def definitions(observed: Observed) -> Iterator[Change]:
    """List the domains that are not defined."""
    for node in observed.nodes:
        name = observed.plan.vm_name(node)
        if node.name not in observed.vms:
            change = create(f"domain {name}, {_describe(observed.plan, node)}", partial(_define, observed, node))
            yield from with_subject(f"Domain {name}", [change])


def _resize(record: Record, node: Node, domain: domains.Domain) -> None:
    domains.resize(domain.handle, node.vcpus, node.memory)
    record.history.sizes[node.disk_name] = [node.vcpus, node.memory]


def _missing_drives(planned: Hardware, domain: domains.Domain) -> Iterator[Change]:
    for disk in planned.data_disks:
        if not devices.has_disk(domain.definition, disk) or not devices.has_disk(domain.next_definition, disk):
            attach = partial(devices.attach_disk, domain.handle, disk, ignores_flushes=planned.ignores_flushes)
            yield alter(f"domain {domain.name}: {disk.path.name} attached", attach)


def _hardware_changes(record: Record, node: Node, domain: domains.Domain) -> Iterator[Change]:
    """List what differs from the plan. Disks change at once, and the rest at the guest's next start."""
    planned = hardware_of(record, node)

    def warning(part: str) -> str:
        if domain.state == "shut off":
            return ""
        return f"{domain.name} gets its new {part} at its next start: run stop, then start."

    yield from _missing_drives(planned, domain)
    for part in devices.differences_for_next_start(domain.next_definition, planned):
        apply = partial(devices.set_for_next_start, domain.handle, planned, part)
        yield alter(f"domain {domain.name}: {part}", apply, warning(part))
    # The plan is compared with the size that the domain was last given, so a size that was set by hand stays.
    if record.history.sizes.get(node.disk_name) != [node.vcpus, node.memory]:
        vcpus, memory = domain.next_size
        line = f"domain {domain.name}: {node.vcpus} vCPUs, {format_size(node.memory)}"
        line += f" (it has {vcpus}, {format_size(memory)})"
        yield alter(line, partial(_resize, record, node, domain), warning("size"))


def _autostart_changes(observed: Observed, node: Node, domain: domains.Domain | None) -> Iterator[Change]:
    # A half-written disk has to be looked at before it boots.
    autostart = observed.plan.settings.autostart and not observed.record.needs_live_disk(node) and not node.is_spare
    if bool(domain and domain.autostart) != autostart:
        line = f"domain {observed.plan.vm_name(node)}: autostart {autostart}"
        yield alter(line, lambda: observed.current_domain(node).handle.setAutostart(int(autostart)))


def resume(domain: domains.Domain, warn: Callable[[str], None]) -> Change:
    """Return the change that lets a saved guest go on. If its saved memory is unusable, the guest is off afterwards."""

    def apply() -> None:
        with wrap_errors(f"Domain {domain.name}"):
            if reason := managed_save.resume(domain):
                warn(f"The saved memory of {domain.name} is unusable, so it is as after a power cut: {reason}")

    return alter(f"domain {domain.name}: resumed from where the host had saved it", apply)


def _power_changes(observed: Observed, node: Node, domain: domains.Domain | None) -> Iterator[Change]:
    history = observed.record.history

    def note_start() -> None:
        history.started[node.disk_name] = time.time()

    def start() -> None:
        began = time.time()
        current = observed.current_domain(node)
        if current.state != "running":
            domains.start(current)
        history.started.setdefault(node.disk_name, began)

    if domain and domain.state == "running":
        # Unless it is on record, a run was killed just after it had started this domain.
        if not history.start_of(node):
            yield unreported(lambda: history.started.update({node.disk_name: history.configs_made}))
        return
    # The cluster's very first start is recorded only once it has worked, since it makes the Ignition configs final.
    # A paused guest goes on where it was, and so do its reports.
    if not domain or not domain.active:
        yield unreported(lambda: note_start() if history.booted else None)
    if domain and domain.state == domains.SAVED:
        yield resume(domain, observed.warn)
    yield alter(f"domain {observed.plan.vm_name(node)}: started", start)


def _node_changes(observed: Observed, node: Node) -> Iterator[Change]:
    domain = observed.vms.get(node.name)
    if domain:
        yield from _hardware_changes(observed.record, node, domain)
    yield from _autostart_changes(observed, node, domain)
    if observed.should_run(node):
        yield from _power_changes(observed, node, domain)
    if domain and domain.state == domains.SAVED:
        # The guest has gone on with the disks that it had when it was saved.
        planned = hardware_of(observed.record, node)
        yield from node_disks.growth(observed.plan, node, domain)
        yield unreported(lambda: Executor().apply(*_missing_drives(planned, observed.current_domain(node))))


def changes(observed: Observed) -> Iterator[Change]:
    """Every domain is defined before the first one starts."""
    yield from definitions(observed)
    for node in observed.nodes:
        yield from with_subject(f"Domain {observed.plan.vm_name(node)}", _node_changes(observed, node))


def delete(owned: OwnedResources, deleter: Deleter) -> None:
    """A domain that is left ends the job, since it needs the resources that come before it in the list."""
    left_before = len(deleter.left)
    deleter.executor.apply(unreported(lambda: domains.power_off_all(owned.vms)))
    for vm in owned.vms:
        deleter.domain(vm)
    if len(deleter.left) > left_before:
        deleter.fail_if_left(owned.subject)
    deleter.files(owned.logs)
