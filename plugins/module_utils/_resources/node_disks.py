"""The files of a cluster's nodes: the system disk, the file with the first config, and the extra disks."""

from __future__ import annotations

import functools
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from .._basics import files
from .._basics.bindings import libvirt
from .._basics.changes import Change, alter, create
from .._basics.errors import Failure
from .._basics.values import format_size
from .._boot import methods
from .._model import pools
from .._model.plan import Disk, Node, Plan
from .._prune import pruning
from .._store import state_files
from .._store.deletion import Deleter
from .._virt import devices, disks, domains
from .._virt.connection import with_subject
from .._virt.machine import DataDisk
from .._virt.ownership import TAG_FILE
from .observed import Observed
from .owned import OwnedResources

# Each extra disk has an internal snapshot of this name, for a revert to a time before the disk was added.
EMPTY_TAG = "empty"


def data_disks(plan: Plan, node: Node) -> list[DataDisk]:
    return [DataDisk(path, node.wwn(number)) for number, path in enumerate(plan.disk_paths(node)[1:], 1)]


@functools.cache
def _overlay_on_boot_image(boot_image: Path, size: int, variable: str) -> bytes:
    """Return the content of a new system disk, which is the same for all nodes of one size."""
    least = disks.virtual_size(boot_image)
    if size < least:
        raise Failure(variable, f"{format_size(size)} is less than the boot image's {format_size(least)}", "Raise it.")
    return disks.empty_overlay(boot_image, size)


def _write_disk(plan: Plan, path: Path, disk: Disk, tag: str | None = None) -> None:
    """Write a disk as its archive had it, or else an empty disk."""
    if disk.base:
        files.write(path, disks.empty_overlay(plan.cache.image(disk.base), disk.size))
    else:
        files.write(path, disks.empty(disk.size, tag))


def _write_system_disk(observed: Observed, node: Node) -> None:
    record = observed.record
    plan = observed.plan
    if not plan.is_on_boot_image(node):
        _write_disk(plan, plan.system_disk(node), node.disks[0])
        return
    # The config goes first, so that no fresh system ever meets the config of an earlier one.
    methods.of_node(plan, node).write_first_boot_file(record, node, observed.worker_config)
    boot_image = plan.cache.image(str(record.history.boot_image))
    pool = pools.of_bootstrap(plan.settings) if node.role == "bootstrap" else pools.of(plan.settings)[node.pool]
    content = _overlay_on_boot_image(boot_image, node.disks[0].size, pool.variable("disk"))
    files.write(plan.system_disk(node), content)


def lacks_system_disk(observed: Observed, node: Node) -> bool:
    """A domain whose disk the user has moved, or has put an external snapshot on, is left to libvirt."""
    path = observed.plan.system_disk(node)
    domain = observed.vms.get(node.name)
    return (not domain or path in domain.disk_paths) and not path.exists()


def _system_changes(observed: Observed, node: Node) -> Iterator[Change]:
    """List what a node that is not running lacks for its start. A disk that has booted stays."""
    record = observed.record
    path = observed.plan.system_disk(node)
    domain = observed.vms.get(node.name)
    method = methods.of_node(observed.plan, node)
    write_disk = partial(_write_system_disk, observed, node)
    if lacks_system_disk(observed, node):
        has_booted = record.history.start_of(node)
        if has_booted and node.role == "master":
            remedy = "Restore it, or destroy the cluster and create it again."
            raise Failure(str(path), "this master's disk is gone", remedy)
        warning = f"{path} was gone, so {node.name} has a fresh system." if has_booted else ""
        yield create(f"disk {path}, {format_size(node.disks[0].size)}", write_disk, warning)
        if observed.plan.is_on_boot_image(node):
            return
    # A guest that the host has saved goes on writing where it was.
    elif (not domain or (path in domain.disk_paths and domain.state != domains.SAVED)) and method.is_half_written(
        record, node
    ):
        warning = f"{node.name} lost its power before it had booted from its disk, so it is installed again."
        yield alter(f"the disk of {node.name}: emptied", write_disk, warning)
    if method.lacks_first_boot_file(record, node, domain):
        yield create(str(observed.plan.first_boot_file(node)), lambda: method.write_first_boot_file(record, node, None))


def _missing_data_disks(plan: Plan, node: Node, domain: domains.Domain | None) -> Iterator[Change]:
    """An extra disk that the user has moved in its domain is left to libvirt."""
    for disk, planned in zip(data_disks(plan, node), node.disks[1:]):
        is_attached = domain and devices.has_disk(domain.definition, disk)
        if disk.path.exists() or (domain and is_attached and (domain.active or disk.path not in domain.disk_paths)):
            continue
        warning = f"{disk.path} was gone, so {node.name} has a new disk in its place." if is_attached else ""
        write = partial(_write_disk, plan, disk.path, planned, EMPTY_TAG)
        yield create(f"disk {disk.path}, {format_size(planned.size)}", write, warning)


def _grow(domain: domains.Domain | None, path: Path, size: int) -> None:
    if domain and domain.handle.isActive():
        domain.handle.blockResize(str(path), size, libvirt.VIR_DOMAIN_BLOCK_RESIZE_BYTES)
    else:
        disks.grow(path, size)


def growth(plan: Plan, node: Node, domain: domains.Domain | None) -> Iterator[Change]:
    """List the extra disks that are smaller than planned."""
    for path, planned in zip(plan.disk_paths(node)[1:], node.disks[1:]):
        if (not domain or path in domain.disk_paths) and path.exists() and disks.virtual_size(path) < planned.size:
            yield alter(f"disk {path}: {format_size(planned.size)}", partial(_grow, domain, path, planned.size))


def _node_changes(observed: Observed, node: Node) -> Iterator[Change]:
    domain = observed.vms.get(node.name)
    if not domain or not domain.active:
        yield from _system_changes(observed, node)
    yield from _missing_data_disks(observed.plan, node, domain)
    # The files of a saved guest must stay as that guest knows them. They grow once it runs again.
    if not domain or domain.state != domains.SAVED:
        yield from growth(observed.plan, node, domain)


def changes(observed: Observed) -> Iterator[Change]:
    for node in observed.nodes:
        yield from with_subject(f"Domain {observed.plan.vm_name(node)}", _node_changes(observed, node))


def delete(owned: OwnedResources, deleter: Deleter) -> None:
    """A directory's tag stays for as long as any file that it lists. A disk that has to stay keeps its base disk."""
    bases = [] if owned.keep_images else owned.base_disks
    deleter.files(path for record in owned.records for path in record.unfinished_archive)
    for folder, tag in owned.disks.items():
        if deleter.files(folder / name for name in tag.file_names):
            deleter.files([folder / state_files.HEADROOM, folder / TAG_FILE])
            owned.other_files += deleter.directory_if_empty(folder)
    if owned.connection and bases and not deleter.left:
        state_dir = owned.tags[0].state_dir
        pruning.remove_base_disks(deleter.executor, owned.connection, bases, state_dir, leaving=owned.name)
