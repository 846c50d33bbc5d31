"""Take and delete snapshots of a whole cluster. Its VMs are off meanwhile, which makes them consistent."""

from __future__ import annotations

import time
import uuid
from collections.abc import Mapping
from pathlib import Path

from .._basics.bindings import libvirt
from .._basics.changes import create, remove, unreported
from .._basics.errors import Failure
from .._basics.values import format_time
from .._model.history import Snapshot
from .._model.operation import Revert
from .._model.plan import Plan
from .._resources import node_disks
from .._run.step import Result, Step
from .._store import access, firmware_states, headroom
from .._virt import devices, disks, domains, firmware
from .._virt.connection import connect
from . import node_removal, stopping

_TAG_PREFIX = "ocplab-"


def _delete_tag(step: Step, disk: Path, tag: str, vm: domains.Domain | None) -> None:
    """`vm` is the guest that has the disk open, if there is one."""
    if not vm:
        disks.snapshot(disk, "delete", tag)
        return
    try:
        domains.delete_disk_snapshots(vm, tag)
    except libvirt.libvirtError as error:
        step.executor.warn(f"The snapshot's space in {disk} is freed with the next snapshot. libvirt says: {error}")


def warn_of_other_disks(step: Step, effect: str) -> None:
    """Name each disk that was attached by hand, which no snapshot holds."""
    plan = step.plan
    with connect() as connection:
        vms = access.vms(connection, plan)
    own = {str(path) for node in plan.all_nodes for path in plan.disk_paths(node)}
    for vm in vms.values():
        for disk in vm.writable_disks:
            if disk not in own:
                step.executor.warn(f"{disk} was attached to {vm.name} by hand, so {effect}.")


def sweep(step: Step) -> None:
    """Free what no snapshot needs any more."""
    record = step.record
    with connect() as connection:
        node_removal.delete_unneeded_files(step.executor, connection, record)
        step.executor.apply(unreported(lambda: _delete_unwanted_tags(step, access.vms(connection, record.plan))))
    if record.snapshots:
        step.executor.apply(unreported(lambda: headroom.set_aside(record.plan)))


def _delete_unwanted_tags(step: Step, vms: Mapping[str, domains.Domain]) -> None:
    record = step.record
    # A removed node's disk that no snapshot holds is still there because someone's VM depends on it.
    nodes = [*record.plan.lasting_machines, *filter(record.is_in_a_snapshot, record.plan.kept_for_snapshots)]
    open_in = {path: vm for vm in vms.values() if vm.active for path in vm.disk_paths}
    wanted_tags = {snapshot.tag for snapshot in record.snapshots.values()}
    for node in nodes:
        if record.plan.has_firmware_state(node):
            firmware_states.keep_only(record.plan.firmware_states(node), wanted_tags)
        for disk in filter(Path.exists, record.plan.disk_paths(node)):
            for tag in disks.snapshot_tags(disk):
                if tag.startswith(_TAG_PREFIX) and tag not in wanted_tags:
                    _delete_tag(step, disk, tag, open_in.get(disk))


def refuse_moved_disks(plan: Plan) -> None:
    """Fail after an external snapshot by other means, when a VM writes to a file that ours would not cover."""
    with connect() as connection:
        vms = access.vms(connection, plan)
    for node in plan.lasting_machines:
        vm = vms.get(node.name)
        if not vm:
            continue
        attached = [disk.path for disk in node_disks.data_disks(plan, node) if devices.has_disk(vm.definition, disk)]
        for disk in (plan.system_disk(node), *attached):
            if disk not in vm.disk_paths:
                cause = f"its disk is no longer {disk}"
                raise Failure(f"Domain {vm.name}", cause, "Merge its external snapshots first.")


def _refuse_unfinished(step: Step) -> None:
    plan = step.plan
    step.record.refuse_unfinished()
    if step.record.unfinished_upgrade:
        stopping.note_while_running(step.record)
    if step.record.unfinished_upgrade:
        raise Failure(step.subject, "it is in the middle of an upgrade", "Run upgrade first, which sees it through.")
    for node in plan.lasting_machines:
        for disk in plan.disk_paths(node):
            if not disk.exists():
                remedy = "Restore it, or run create, which makes a new one unless it is a master's system."
                raise Failure(str(disk), f"this disk of {node.name} is not there", remedy)
    step.record.refuse_without_images()
    refuse_moved_disks(plan)


def _make(step: Step, name: str) -> None:
    """Snapshot each disk. One of the same name is given up only once the new one is whole."""
    record, plan = step.record, step.plan
    sweep(step)
    snapshot = Snapshot(
        name,
        _TAG_PREFIX + uuid.uuid4().hex,
        time.time(),
        tuple(plan.lasting_machines),
        plan.settings.pools,
        plan.running,
        plan.addons,
        plan.settings.spares,
        record.history.running_spares,
    )
    with connect() as connection:
        vms = access.vms(connection, plan)
    for node in snapshot.nodes:
        for disk in plan.disk_paths(node):
            disks.snapshot(disk, "create", snapshot.tag)
        if plan.has_firmware_state(node) and node.name in vms:
            firmware_states.add(plan.firmware_states(node), snapshot.tag, firmware.read(vms[node.name].definition))
    replaced = record.snapshots.pop(name, None)
    record.snapshots[name] = snapshot
    if replaced:
        sweep(step)
    headroom.set_aside(plan)


def refuse_taken_name(step: Step, name: str, state: str | None) -> None:
    old = step.record.snapshots.get(name)
    if old and state not in ("present", "latest"):
        cause = f"cluster {step.name} has one of that name already, from {format_time(old.created)}"
        remedy = "Choose another name, or set ocplab_snapshot_state to latest to replace it, or to present to keep it."
        raise Failure(f"Snapshot {name}", cause, remedy)


def take(step: Step, name: str, state: str | None) -> Result:
    """`state` says what to do if the name is taken: `present` keeps the old snapshot, and `latest` replaces it."""
    record = step.record
    record.refuse_half_done()
    old = record.snapshots.get(name)
    refuse_taken_name(step, name, state)
    if not old or state == "latest":
        _refuse_unfinished(step)
        if pending := stopping.shut_down_for_a_while(step):
            return pending
        step.executor.apply(create(f"snapshot {name}", lambda: _make(step, name)))
    return {"should_run": stopping.is_meant_to_run(step) and not step.check_mode}


def delete(step: Step, name: str) -> Result:
    record = step.record
    if record.operation == Revert(name):
        record.refuse_half_done()
    step.executor.apply(unreported(lambda: headroom.give_up(record.plan)))
    if record.snapshots.pop(name, None):
        step.executor.apply(remove(f"snapshot {name}"))
    sweep(step)
    return {"should_run": False}


def find_whole(step: Step, name: str) -> Snapshot:
    """Return a snapshot, unless it or a part of it is missing."""
    known = step.record.snapshots
    if name not in known:
        remedy = f"It has: {', '.join(known) or 'none'}."
        raise Failure(f"Snapshot {name}", f"cluster {step.name} has none of that name", remedy)
    for node in known[name].nodes:
        for disk in step.plan.disk_paths(node):
            if not disk.exists() or known[name].tag not in disks.snapshot_tags(disk):
                remedy = "Nothing was changed. Restore that file, choose another snapshot, or destroy the cluster."
                raise Failure(f"Snapshot {name}", f"its part in {disk} is gone", remedy)
    return known[name]
