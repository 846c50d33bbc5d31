"""Whether the storage directory has the room and the speed for a cluster, and whether QEMU can reach it."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from .._basics import files
from .._basics.values import GIB, format_size
from .._host import hardware
from .._prune import pruning
from .._store import space
from .facts import Facts, Problem

# What an install writes to each thin disk, with room for the first days; and a boot image with its tools.
_WRITTEN = {"bootstrap": 15 * GIB, "master": 40 * GIB, "worker": 20 * GIB}
_WRITTEN_TO_DATA_DISK = 2 * GIB
_DOWNLOADS = 6 * GIB
_FSYNC_SECONDS = 0.010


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
    needed = sum(min(_WRITTEN[machine.role], machine.size.disk) for machine in facts.to_create)
    needed += sum(min(_WRITTEN_TO_DATA_DISK, size) for size in _new_data_disks(facts))
    progress = facts.proposal.progress
    if not progress.boot_image and not progress.live_iso and not progress.booted:
        needed += _DOWNLOADS
    return needed + facts.proposal.to_unpack


def promises(facts: Facts) -> space.Promises:
    """Return how far the thin disks could grow, those that are yet to be made included."""
    new_disks = 0
    for machine in facts.to_create:
        # The bootstrap machine is gone long before its disk could fill.
        if machine.role != "bootstrap":
            new_disks += machine.size.disk
    return space.survey(_folder(facts), new_disks + sum(_new_data_disks(facts)))


def disk(facts: Facts) -> Iterator[Problem]:
    folder = _folder(facts)
    free, needed, unused = files.free_space(folder), space_needed(facts), 0
    if free < needed and facts.virt.version:
        unused = pruning.unused_bytes(facts.proposal.state_dir, str(folder), facts.proposal.cache_entries)
    if free + unused < needed:
        found = f"{format_size(free)} free for {folder}, and {format_size(unused)} unused in the cache"
        yield Problem("disk", found, format_size(needed), "Free some space, or set ocplab_storage_dir.")


def fsync(facts: Facts) -> Iterator[Problem]:
    if facts.proposal.settings.disk_cache == "unsafe" or "master" not in [machine.role for machine in facts.to_create]:
        return
    folder = files.nearest_existing(_folder(facts))
    seconds = hardware.fsync_seconds(folder)
    if seconds > _FSYNC_SECONDS:
        found = f"an fsync takes {seconds * 1000:.0f} ms on the disk of {folder}"
        needed = f"at most {_FSYNC_SECONDS * 1000:.0f} ms, for etcd"
        remedy = (
            "Put ocplab_storage_dir on an SSD. For a throwaway cluster, ocplab_disk_cache=unsafe skips the fsyncs; "
            "a crash of the host can then ruin it."
        )
        yield Problem("fsync", found, needed, remedy)


def access(facts: Facts) -> Iterator[Problem]:
    if closed := hardware.closed_directory(_folder(facts), *facts.virt.qemu_user):
        remedy = f"Run `chmod o+x {closed}`, or set another ocplab_storage_dir."
        yield Problem("storage_access", f"QEMU's user cannot enter {closed}", "a path that it can reach", remedy)
