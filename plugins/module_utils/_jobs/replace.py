"""Take a worker's system away, so that the next start gives it a fresh one under the same name and address."""

from __future__ import annotations

import contextlib
import time

from .._basics import files
from .._basics.changes import remove
from .._basics.errors import Failure
from .._cluster import draining, worker_volumes
from .._cluster.target import refuse_unless_running
from .._machines import downloads, node_removal
from .._model import layout
from .._model.plan import Node
from .._openshift import volumes
from .._openshift.health import ClusterStatus
from .._openshift.oc import ApiAway, Item, reason_for_wait
from .._resources import node_domains
from .._run.step import Result, Step
from .._store import access
from .._store.deletion import Deleter
from .._store.record import Record
from .._virt import devices
from .._virt.connection import connect


def _worker_called(step: Step, name: str) -> Node:
    plan = step.plan
    step.record.refuse_unfinished()
    for node in plan.with_role("worker"):
        if name in (node.name, f"{node.name}.{plan.domain}", plan.vm_name(node)):
            return node
    known = ", ".join(node.name for node in plan.with_role("worker")) or "none"
    raise Failure("ocplab_node", f"{name} is not a worker of cluster {plan.name}", f"Its workers are: {known}.")


def _is_running(step: Step, node: Node) -> bool:
    with connect() as connection:
        vm = access.vms(connection, step.plan).get(node.name)
    return bool(vm and vm.state == "running")


def _volumes_to_lose(step: Step, node: Node, *, discard_volumes: bool) -> list[Item]:
    """Return the volumes on the node's system disk. Those on its extra disks stay."""
    held = list(filter(volumes.is_on_system_disk, worker_volumes.volumes_on(step, access.oc(step.plan), [node])))
    if not discard_volumes:
        worker_volumes.refuse_to_lose(held, [node])
    return held


def _has_boot_image(record: Record) -> bool:
    return record.has_downloads and record.plan.cache.image(str(record.history.boot_image)).exists()


def _take_system_away(step: Step, old: Node) -> None:
    """The new domain takes over the old one's definition, and so any hardware that was attached by hand."""
    record, plan = step.record, step.plan
    with connect() as connection:
        if vm := access.vms(connection, plan).get(old.name):
            step.executor.apply(node_removal.keep_definition(plan, old, vm))
            deleter = Deleter(step.executor)
            deleter.domain(vm)
            deleter.fail_if_left(step.subject)
        record.plan = layout.with_fresh_system(plan, old, access.files_present(plan))
        step.executor.save()
        (new,) = [node for node in record.plan.nodes if node.name == old.name]
        if definition := files.read(plan.saved_definition(old)):
            machine = node_domains.hardware_of(record, new)
            files.write(plan.saved_definition(new), devices.with_fresh_system(definition, machine))
        node_removal.delete_unneeded_files(step.executor, connection, record)


def replace(step: Step, name: str, *, discard_volumes: bool) -> Result | None:
    """Return the pending result until the old system is gone."""
    node, oc = _worker_called(step, name), access.oc(step.plan)
    line = f"the system of {node.name}, {step.plan.system_disk(node)}, after a drain if it is alive"
    change = remove(line, lambda: _take_system_away(step, node))
    if step.check_mode:
        with contextlib.suppress(ApiAway):
            _volumes_to_lose(step, node, discard_volumes=discard_volumes)
        step.executor.apply(change)
        return None
    if step.record.history.stopped:
        raise Failure(step.subject, "it is stopped, and a new node needs its API", "Run start first.")
    refuse_unless_running(step, step.plan.with_role("master"))
    # The worker stays until there is an image to make its new system from.
    if not _has_boot_image(step.record) and (pending := downloads.ensure(step, for_new_system=True)):
        return pending
    try:
        status = ClusterStatus.take(oc)
        lost = _volumes_to_lose(step, node, discard_volumes=discard_volumes)
    except ApiAway as failure:
        time.sleep(1)
        return step.pending("drain", reason_for_wait(failure))
    remedy = f"Move or delete those pods, or cut its power with `virsh destroy {step.plan.vm_name(node)}`; run again."
    if _is_running(step, node) and (pending := draining.drain(step, oc, status, [node], remedy)):
        return pending
    draining.remove_from_cluster(step, oc, [node], lost)
    step.executor.apply(change)
    return None
