"""Return a whole cluster to a snapshot."""

from __future__ import annotations

import dataclasses
from pathlib import Path

from .._basics.bindings import libvirt
from .._basics.changes import alter, unreported
from .._machines import node_removal
from .._machines.snapshots import find_whole, refuse_moved_disks, sweep, warn_of_other_disks
from .._model import layout
from .._model.history import Snapshot
from .._model.operation import Revert
from .._model.plan import Node, Plan
from .._resources import node_disks, node_domains
from .._resources.observed import Observed
from .._run import background
from .._run.step import Result, Step
from .._store import access, firmware_states, headroom
from .._store.marks import tasks_folder
from .._store.record import Record
from .._virt import disks, domains, firmware
from .._virt.connection import connect


def _refuse_without_images_for(snapshot: Snapshot, record: Record) -> None:
    """Nodes that have come since do not count, as the revert removes them."""
    then = dataclasses.replace(record.plan, nodes=snapshot.nodes, to_remove=(), kept_for_snapshots=())
    dataclasses.replace(record, plan=then).refuse_without_images()


def _cut_power(connection: libvirt.virConnect, plan: Plan) -> None:
    background.stop_all(tasks_folder(plan.name))
    for vm in access.vms(connection, plan).values():
        domains.power_off(vm.handle)
        if vm.handle.hasManagedSaveImage():
            vm.handle.managedSaveRemove()


def _nodes_since(snapshot: Snapshot, plan: Plan) -> list[Node]:
    in_snapshot = {node.disk_name for node in snapshot.nodes}
    return [node for node in (*plan.nodes, *plan.to_remove) if node.disk_name not in in_snapshot]


def _revert_disks(plan: Plan, tag: str) -> None:
    """An extra disk that was added since stays attached, and is empty again."""
    for node in plan.nodes:
        for disk in filter(Path.exists, plan.disk_paths(node)):
            tags = disks.snapshot_tags(disk)
            for wanted in (tag, node_disks.EMPTY_TAG):
                if wanted in tags:
                    disks.snapshot(disk, "apply", wanted)
                    break


def _revert_firmware(step: Step, connection: libvirt.virConnect, tag: str) -> None:
    """libvirt keeps that state by domain, so a returning node's domain is defined first."""
    observed = Observed.take(connection, step.record, step.executor.warn)
    observed.nodes = list(filter(step.plan.has_firmware_state, step.plan.nodes))
    step.executor.apply(*node_disks.changes(observed), *node_domains.definitions(observed))
    for node in observed.nodes:
        state = firmware_states.get(step.plan.firmware_states(node), tag)
        firmware.write(observed.current_domain(node).definition, state)


def revert(step: Step, name: str) -> Result:
    """Everything since the snapshot is given up, so the power is simply cut. The nodes keep their hardware."""
    record = step.record
    executor = step.executor
    snapshot = find_whole(step, name)
    _refuse_without_images_for(snapshot, record)
    refuse_moved_disks(step.plan)
    warn_of_other_disks(step, "it keeps its present content")
    executor.apply(unreported(lambda: headroom.give_up(record.plan)))
    record.operation = Revert(name)
    with connect() as connection:
        executor.apply(unreported(lambda: _cut_power(connection, step.plan)))
        if later := _nodes_since(snapshot, step.plan):
            node_removal.remove_nodes(executor, connection, record, later)
        record.plan = layout.as_at(snapshot, record.plan, record.history, access.files_present(record.plan))
        record.history.running_spares = snapshot.running_spares
        record.history.running_version = None
        record.history.running_digest = None
        executor.apply(
            alter(
                f"the disks of {len(snapshot.nodes)} nodes: back to {name}",
                lambda: _revert_disks(record.plan, snapshot.tag),
            ),
            unreported(lambda: _revert_firmware(step, connection, snapshot.tag)),
        )
    record.operation = None
    record.history.stopped = False
    sweep(step)
    return {"should_run": not step.check_mode}
