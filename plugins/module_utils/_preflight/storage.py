"""Whether the storage directory has the room and the speed for a cluster, and whether QEMU can reach it."""

from __future__ import annotations

import shlex
from collections.abc import Iterator
from pathlib import Path

from .._basics import files
from .._basics.values import GIB, format_size
from .._host import confinement, hardware, mounts
from .._prune import pruning
from .._store import grants, space
from .facts import Caution, Facts, Problem

_WRITTEN_TO_DATA_DISK = 2 * GIB
# A copy shares all that the install has written, and is taken to write a quarter of that again.
_INSTALL_TO_COPY = 4
# A boot image and the release's tools.
_DOWNLOADS = 6 * GIB
# Red Hat's limit for production. A lab gets by with more, but not with etcd's whole heartbeat interval.
_SLOW_FSYNC_SECONDS = 0.010
_UNUSABLE_FSYNC_SECONDS = 0.100


def _folder(facts: Facts) -> Path:
    return Path(facts.proposal.settings.storage_dir)


def _new_data_disks(facts: Facts) -> list[int]:
    """Return the sizes of the extra disks that are yet to be made."""
    made: dict[str, int] = {}
    sizes: list[int] = []
    if existing := facts.proposal.existing:
        made = {node.name: sum(map(Path.exists, existing.plan.disk_paths(node)[1:])) for node in existing.plan.nodes}
    for machine in facts.proposal.machines:
        sizes += machine.pool.disks[made.get(machine.name, 0) :]
    return sizes


def space_needed(facts: Facts) -> int:
    needed = sum(grants.written_by_install(machine.role, machine.size.disk) for machine in facts.to_create)
    if facts.proposal.is_copy and not facts.proposal.existing:
        needed //= _INSTALL_TO_COPY
    needed += sum(min(_WRITTEN_TO_DATA_DISK, size) for size in _new_data_disks(facts))
    history = facts.proposal.history
    if not history.boot_image and not history.live_iso and not history.booted:
        needed += _DOWNLOADS
    return needed + facts.proposal.to_unpack


def promises(facts: Facts) -> space.ThinProvisioning:
    """Return how far the thin disks could grow, those that are yet to be made included."""
    new_disks = 0
    for machine in facts.to_create:
        # The bootstrap machine is gone long before its disk could fill.
        if machine.role != "bootstrap":
            new_disks += machine.size.disk
    return space.survey(_folder(facts), new_disks + sum(_new_data_disks(facts)))


def granted(facts: Facts, folder: Path) -> int:
    """Return the bytes that other clusters are about to write to this directory's file system."""
    device = files.nearest_existing(folder).stat().st_dev
    total = 0
    for grant in facts.grants:
        if files.nearest_existing(Path(grant.storage_dir)).stat().st_dev == device:
            total += grant.disk
    return total


def _place_with_room(facts: Facts, needed: int) -> str | None:
    """Name another file system that has this much room, and that guests can use."""
    for mount_point in mounts.local_file_systems():
        folder = mount_point / "ocplab-images"
        free = files.free_space(folder) - granted(facts, folder)
        if free < needed or confinement.apparmor_objection(folder):
            continue
        if not hardware.closed_directory(folder, *facts.virt.qemu_user):
            return f"{mount_point} has {format_size(free)} free: set ocplab_storage_dir={shlex.quote(str(folder))}."
    return None


def _ways_to_room(facts: Facts, needed: int, lacking: int) -> str:
    ways = []
    # A cluster that is on record cannot move.
    if not facts.proposal.existing and (place := _place_with_room(facts, needed)):
        ways.append(place)
    if command := mounts.command_to_grow(files.nearest_existing(_folder(facts)), lacking):
        ways.append(f"The volume group has room: run `{command}`.")
    return " ".join(ways) or f"Free {format_size(lacking)} on that file system, or mount a larger one there."


def disk(facts: Facts) -> Iterator[Problem]:
    folder = _folder(facts)
    needed = space_needed(facts)
    if not needed:
        return
    free = files.free_space(folder)
    others = granted(facts, folder)
    if free - others >= needed:
        return
    unused = 0
    if facts.virt.version:
        unused = pruning.unused_bytes(facts.proposal.state_dir, str(folder), facts.proposal.cache_entries)
    lacking = needed - (free + unused - others)
    if lacking > 0:
        found = f"{format_size(free)} free for {folder}, and {format_size(unused)} unused in the cache"
        if others:
            found += f"; other clusters are about to write {format_size(others)}"
        yield Problem("disk", found, format_size(needed), _ways_to_room(facts, needed, lacking))


def fsync(facts: Facts) -> Iterator[Problem | Caution]:
    if facts.proposal.settings.disk_cache == "unsafe" or "master" not in [machine.role for machine in facts.to_create]:
        return
    folder = files.nearest_existing(_folder(facts))
    seconds = hardware.fsync_seconds(folder)
    found = f"an fsync takes {seconds * 1000:.0f} ms on the disk of {folder}"
    remedy = (
        "Put ocplab_storage_dir on an SSD. For a throwaway cluster, ocplab_disk_cache=unsafe skips the fsyncs; "
        "a crash of the host can then ruin the cluster."
    )
    if seconds > _UNUSABLE_FSYNC_SECONDS:
        yield Problem("fsync", found, f"at most {_UNUSABLE_FSYNC_SECONDS * 1000:.0f} ms, for etcd", remedy)
    elif seconds > _SLOW_FSYNC_SECONDS:
        yield Caution(f"etcd may be slow: {found}, and it likes at most {_SLOW_FSYNC_SECONDS * 1000:.0f} ms. {remedy}")


def access(facts: Facts) -> Iterator[Problem]:
    if closed := hardware.closed_directory(_folder(facts), *facts.virt.qemu_user):
        remedy = f"Run `chmod o+x {closed}`, or set another ocplab_storage_dir."
        yield Problem("storage_access", f"QEMU's user cannot enter {closed}", "a path that it can reach", remedy)
