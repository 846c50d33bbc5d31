"""Take, delete and return to snapshots of a whole cluster. Its VMs are off meanwhile, which makes them consistent."""

from __future__ import annotations

import dataclasses
import time
import uuid

from .._basics import files, jobs
from .._basics.errors import Failure
from .._virt import disks, domains
from .._virt.connection import connect
from . import machines, power, scaling, snapshot_store
from .record import Record
from .settings import Size
from .snapshot_store import TAG_PREFIX, Snapshot
from .step import Result, Step

_SHAPE = ("workers", *(f"{role}_{part}" for role in ("master", "worker") for part in Size._fields))


def sweep(record: Record) -> None:
    """Free what no snapshot needs any more. A running VM's disk has to wait for a later time."""
    kept = snapshot_store.load_all(record).values()
    tags, held = {each.tag for each in kept}, snapshot_store.held_stems(record)
    for stem in set(record.retired_stems) - held:
        for path in (record.disks / f"{stem}.qcow2", record.disks / f"{stem}.ign"):
            files.remove(path)
        record.retired_stems.remove(stem)
        record.save()
    with connect() as connection:
        running = {name for name, each in machines.owned(connection, record).items() if each.active}
    for stem in (*record.retired_stems, *(node.stem for node in record.members if node.name not in running)):
        disk = record.disks / f"{stem}.qcow2"
        for tag in disks.snapshot_tags(disk) if disk.exists() else ():
            if tag.startswith(TAG_PREFIX) and tag not in tags:
                disks.snapshot(disk, "delete", tag)


def _refuse_moved_disks(record: Record) -> None:
    """After an external snapshot by other means, a VM writes to a file that the collection's snapshots do not cover."""
    with connect() as connection:
        found = machines.owned(connection, record)
    for node in record.members:
        domain = found.get(node.name)
        if domain and str(record.disk(node)) not in [
            each.get("file") for each in domain.definition.iterfind("devices/disk/source")
        ]:
            raise Failure(
                f"Domain {domain.name}",
                f"its disk is no longer {record.disk(node)}",
                "Merge its external snapshots first.",
            )


def _take(step: Step, name: str) -> Result:
    record = step.record
    record.refuse_half_reverted()
    if name not in snapshot_store.load_all(record):
        if not record.installed or record.surplus or not all(record.disk(node).exists() for node in record.members):
            raise Failure(f"Cluster {record.name}", "its install or scaling is not finished", "Run create first.")
        _refuse_moved_disks(record)
        if pending := power.shut_down(step):
            return pending
        if step.will(f"+ snapshot {name}"):
            sweep(record)
            snapshot = Snapshot(
                name, TAG_PREFIX + uuid.uuid4().hex, time.time(), dataclasses.replace(record, fixups_due={})
            )
            for node in record.members:
                disks.snapshot(record.disk(node), "create", snapshot.tag)
            snapshot.save()
    step.hold.keep = not record.stopped
    return {"start": not record.stopped and not step.check}


def _delete(step: Step, name: str) -> Result:
    record = step.record
    if record.reverting_to == name:
        record.refuse_half_reverted()
    path = snapshot_store.path_of(record, name)
    if path.exists() and step.will(f"- snapshot {name}"):
        path.unlink()
    if not step.check:
        sweep(record)
    step.hold.keep = False
    return {"start": False}


def _find(record: Record, name: str) -> Snapshot:
    known = snapshot_store.load_all(record)
    if name not in known:
        raise Failure(
            f"Snapshot {name}", f"cluster {record.name} has none of that name", f"It has: {', '.join(known) or 'none'}."
        )
    for node in known[name].record.members:
        if not record.disk(node).exists() or known[name].tag not in disks.snapshot_tags(record.disk(node)):
            raise Failure(
                f"Snapshot {name}", f"its part in {record.disk(node)} is gone", "Nothing was changed. Choose another."
            )
    return known[name]


def _revert(step: Step, name: str) -> Result:
    """Everything since the snapshot is given up, so the power is simply cut."""
    record = step.record
    then = _find(record, name)
    _refuse_moved_disks(record)
    stems = {node.stem for node in then.record.nodes}
    later = [node for node in record.nodes if node.stem not in stems]
    if not step.will(f"~ the disks of {len(then.record.members)} nodes: back to {name}"):
        step.changes += [f"- domain {record.vm_name(node)}" for node in later]
        return {"start": False}
    record.reverting_to = name
    record.save()
    jobs.stop_all(record.jobs)
    with connect() as connection:
        for domain in machines.owned(connection, record).values():
            domains.power_off(domain.handle)
            if domain.handle.hasManagedSaveImage():
                domain.handle.managedSaveRemove()
        if later:
            scaling.discard(step, connection, later)
    for node in then.record.members:
        disks.snapshot(record.disk(node), "apply", then.tag)
    # The nodes that remain keep their entries, which say what their domains are now; the next start resizes those.
    present = {node.stem: node for node in record.nodes}
    record.nodes = [present.get(node.stem, node) for node in then.record.nodes]
    record.retired_stems = sorted(set(record.retired_stems) - stems)
    record.settings = dataclasses.replace(
        record.settings, **{key: getattr(then.record.settings, key) for key in _SHAPE}
    )
    record.reverting_to, record.stopped = None, False
    record.save()
    sweep(record)
    return {"start": True}


def run(step: Step, *, revert: bool) -> Result:
    name = step.given.need("snapshot", "it has no default")
    if revert:
        step.given.need("name", "revert has no default")
        return _revert(step, name)
    return _delete(step, name) if step.given.get("snapshot_state") == "absent" else _take(step, name)
