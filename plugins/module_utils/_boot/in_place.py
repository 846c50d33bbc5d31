"""The first boot of a lone master that bootstraps itself.

Its empty disk cannot boot, so it starts from a live ISO. The live system bootstraps the cluster in memory, writes the
disk, and reboots from that.
"""

from __future__ import annotations

import contextlib
import enum
import uuid
from pathlib import Path

from .._basics import files
from .._basics.changes import Executor, unreported
from .._basics.errors import Failure
from .._inputs import node_files
from .._model.plan import Node, Plan
from .._openshift import ignition
from .._openshift.oc import Oc
from .._release import live_iso
from .._store import access, state_files
from .._store.deletion import Deleter
from .._store.record import Record
from .._virt import devices, disks, usage
from .._virt.connection import connect
from .._virt.domains import Domain

# A CoreOS image has this GUID in its partition table, and its first boot replaces it.
_UNBOOTED_GUID = uuid.UUID("00000000-0000-4000-a000-000000000001")


class DiskState(enum.Enum):
    """How far the node's disk has come. coreos-installer writes the partition table after the rest of the image."""

    EMPTY = enum.auto()
    BEGUN = enum.auto()
    # The config follows the image, so it may still be missing.
    NEVER_BOOTED = enum.auto()
    BOOTED = enum.auto()


PHASES = ("live system", "bootstrap", "writing the disk", "reboot", "install")
_PHASE_OF_DISK = {DiskState.BEGUN: "writing the disk", DiskState.NEVER_BOOTED: "reboot", DiskState.BOOTED: "install"}


def _disk_state(plan: Plan, node: Node) -> DiskState:
    path = plan.system_disk(node)
    gpt_header = disks.first_sectors(path, 2)[512:]
    if not gpt_header.startswith(b"EFI PART"):
        if disks.has_data(path):
            return DiskState.BEGUN
        return DiskState.EMPTY
    if uuid.UUID(bytes_le=gpt_header[56:72]) == _UNBOOTED_GUID:
        return DiskState.NEVER_BOOTED
    return DiskState.BOOTED


def phase(record: Record, stage: str, *, has_api: bool) -> str:
    if not record.needs_live_iso:
        return stage
    # A disk that a guest is writing to may be unreadable for a moment.
    with contextlib.suppress(Failure):
        if name := _PHASE_OF_DISK.get(_disk_state(record.plan, record.plan.with_role("master")[0])):
            return name
    return "bootstrap" if has_api else "live system"


def unfinished_bootstrap(oc: Oc) -> str | None:
    """There is no other member of etcd to wait for."""
    return None


def media(record: Record, node: Node) -> tuple[Path | None, Path | None]:
    return None, record.plan.live_disk(node) if record.needs_live_disk(node) else None


def lacks_first_boot_file(record: Record, node: Node, domain: Domain | None) -> bool:
    return record.needs_live_disk(node) and not record.plan.live_disk(node).exists()


def write_first_boot_file(record: Record, node: Node, config: bytes | None = None) -> None:
    """Make the node's CD: a small overlay on the shared ISO, with the cluster's config in it."""
    plan = record.plan
    iso = plan.cache.live_iso(str(record.history.live_iso))
    config = (plan.assets / state_files.IN_PLACE_CONFIG).read_bytes()
    config = ignition.with_files(config, node_files.of_bootstrap_system(plan))
    patches = live_iso.patches(iso, config, node_files.kernel_arguments())
    with access.scratch(plan) as folder:
        files.write(plan.live_disk(node), disks.patched_overlay(iso, patches, folder))


def is_half_written(record: Record, node: Node) -> bool:
    """Tell whether a node that is off has to start again from an empty disk.

    Only a disk that proves that it has never booted counts, so none that a cluster has run from is ever lost.
    """
    plan = record.plan
    if not record.needs_live_disk(node) or not plan.system_disk(node).exists():
        return False
    return _disk_state(plan, node) in (DiskState.BEGUN, DiskState.NEVER_BOOTED)


def clean_up(executor: Executor, record: Record) -> None:
    """Take the CD from a node that runs from its disk, and delete the CD, since it holds the cluster's secrets."""
    plan = record.plan
    node = plan.with_role("master")[0]
    if not record.history.bootstrapped or not plan.live_disk(node).exists():
        return
    with connect() as connection:
        if domain := access.vms(connection, plan).get(node.name):
            executor.apply(unreported(lambda: devices.eject(domain.handle, plan.live_disk(node))))
        deleter = Deleter(executor, usage.survey(connection, [plan.vm_name(node)]))
    deleter.files([plan.live_disk(node)])
    deleter.warn_if_left()
