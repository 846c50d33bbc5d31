"""Reclaim disk from image caches without ever breaking a VM."""

from __future__ import annotations

import contextlib
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path

from .._basics import cache_paths, files, locks
from .._basics.bindings import libvirt
from .._basics.changes import Executor
from .._basics.errors import Failure
from .._host import system
from .._release import cache
from .._store import locate, record
from .._store.deletion import Deleter
from .._virt import domains, networks, usage
from .._virt.connection import SYSTEM, connect
from .._virt.legacy import Legacy, orphans
from .._virt.ownership import tag_of_directory
from .._virt.usage import Dependent, Usage
from . import entries
from .entries import Entry
from .policy import Policy, Verdicts, decide


def _disk_folders(found: Sequence[Entry]) -> list[Path]:
    """Return the clusters' directories beside each cache of the collection's."""
    storage_dirs = set()
    for entry in found:
        if entry.path.parts[-4:-2] == ("cache", cache_paths.FORMAT):
            storage_dirs.add(entry.path.parents[3])
    folders = []
    for storage_dir in storage_dirs:
        folders += files.children(storage_dir / "clusters")
    return folders


def _records(
    connection: libvirt.virConnect, state_dir: str, disk_folders: Sequence[Path], leaving: str | None
) -> list[record.Record]:
    """Return every cluster that may use these caches. One that cannot be read fails the run."""
    tags = [network.tag for network in networks.survey(connection).values()]
    tags += map(tag_of_directory, disk_folders)
    found = []
    for folder, name in locate.places(state_dir, tags):
        if name != leaving and (cluster := record.load(folder, name)):
            found.append(cluster)
    return found


def _needs(
    connection: libvirt.virConnect, state_dir: str, found: Sequence[Entry], leaving: str | None = None
) -> tuple[Usage, dict[Path, str]]:
    """Return who uses each file, and which cluster has each entry on record, even one that is yet to be fetched.

    The cluster with the name `leaving` is being destroyed, and does not count.
    """
    its_vms = (
        [vm.name for vm in domains.survey(connection).values() if vm.tag and vm.tag.cluster == leaving]
        if leaving
        else []
    )
    used = usage.survey(connection, its_vms)
    recorded = {}
    disk_folders = _disk_folders(found)
    for cluster in _records(connection, state_dir, disk_folders, leaving):
        plan = cluster.plan
        disk_folders.append(plan.disks_folder)
        for path in (*cluster.tools, *cluster.images, plan.installer, Path(plan.settings.boot_image_source or "/")):
            recorded[path.resolve()] = plan.name
    for folder in dict.fromkeys(disk_folders):
        for disk in files.children(folder) if folder.name != leaving else ():
            used.add(str(disk), Dependent(f"disk {disk}"))
    for entry in found:
        used.add(str(entry.path), Dependent(f"image {entry.path}"), itself=False)
    return used, recorded


def _protection(entry: Entry, used: Usage, recorded: Mapping[Path, str]) -> str | None:
    """Say why an entry has to stay whatever the policy, if it has to."""
    if entry.path.is_symlink():
        return "a link, which is never followed"
    if not entry.kind:
        return "not recognised as a cached image or tool"
    if locks.is_held(cache.beside(entry.of or entry.path, "lock")):
        return "a download is in progress"
    if users := used.of(entry.path):
        return f"in use by {users[0].name}"
    if entry.of and entry.of in recorded:
        return f"a download to resume for cluster {recorded[entry.of]}"
    if entry.path in recorded:
        return f"recorded for cluster {recorded[entry.path]}"
    return None


def _first_stranger(folder: Path) -> Path | None:
    """Return a file that the installer's old platform would not have put in this directory."""
    for path in files.children(folder):
        if not path.is_file() or not Legacy(folder.name).has_volume(path.name):
            return path
    return None


def _decide_orphans(verdicts: Verdicts, used: Usage, root: Path, *, remove: bool) -> None:
    for folder in orphans(used, root):
        size = files.allocated(folder)
        verdicts.orphans.append({"path": str(folder), "bytes": size})
        if stranger := _first_stranger(folder):
            verdicts.keep(folder, size, f"no domain uses it, but {stranger.name} in it is not recognised")
        elif remove:
            verdicts.remove(folder, size, "no domain uses it")
        else:
            verdicts.keep(folder, size, "no domain uses it; remove_orphans would remove it")


def _delete(connection: libvirt.virConnect, verdicts: Verdicts, found: Mapping[Path, Entry]) -> None:
    pools = {Path(folder).resolve(): name for name, folder in usage.pool_folders(connection).items()}
    deleter = Deleter()
    for index, verdict in enumerate(verdicts.removed):
        path = Path(verdict["path"])
        if path in pools:
            deleter.network_or_pool(f"pool {pools[path]}", connection.storagePoolLookupByName(pools[path]))
        if not path.is_dir():
            deleter.files([path])
        elif path in found and found[path].of:
            deleter.scratch(path)
        else:
            # A directory is chosen only if every file in it is recognised.
            deleter.files(files.children(path))
            deleter.directory_if_empty(path)
        if deleter.left:
            done = verdicts.removed[:index]
            remedy = "Run as root, or as its owner."
            raise Failure(deleter.left[0], "it cannot be removed", remedy, changed=bool(done), removed=done)


def run(
    paths: Iterable[Path],
    policy: Policy,
    *,
    state_dir: str,
    storage_dir: str,
    uri: str = SYSTEM,
    orphans_in: Path | None = None,
    remove_orphans: bool = False,
    needed: Collection[Path] = (),
    check_mode: bool,
) -> Verdicts:
    """Prune these caches. Everything is decided before anything is removed, and check mode decides the same.

    `needed` are the entries of a cluster that has no record yet.
    """
    # The lock keeps a new cluster from recording an image between the look at its users and its removal.
    with connect(uri) as connection, contextlib.nullcontext() if check_mode else locks.host():
        found = {}
        for root in sorted(set(map(Path.resolve, paths))):
            for entry in entries.entries(root, Path(storage_dir, "cache")):
                found[entry.path] = entry
        used, recorded = _needs(connection, state_dir, list(found.values()))
        for identity, pid in system.open_files().items():
            used.users[identity].append(Dependent(f"process {pid}"))
        protected = dict.fromkeys(map(Path.resolve, needed), "needed by the cluster that is being made")
        for path, entry in found.items():
            if reason := _protection(entry, used, recorded):
                protected[path] = reason
        verdicts = decide(list(found.values()), protected, policy)
        if orphans_in:
            _decide_orphans(verdicts, used, orphans_in.resolve(), remove=remove_orphans)
        if not check_mode:
            _delete(connection, verdicts, found)
    return verdicts


def unused_bytes(state_dir: str, storage_dir: str, needed: Collection[Path]) -> int:
    """Return how much of the collection's cache nothing needs."""
    caches, everything = [Path(storage_dir, "cache")], Policy(keep_latest=0)
    try:
        verdicts = run(caches, everything, state_dir=state_dir, storage_dir=storage_dir, needed=needed, check_mode=True)
    except Failure:
        return 0
    return verdicts.freed_bytes


def remove_base_disks(
    executor: Executor,
    connection: libvirt.virConnect,
    bases: Iterable[Path],
    state_dir: str,
    leaving: str | None = None,
) -> None:
    """Remove those of a restored cluster's base disks that nothing else needs. They hold that cluster's secrets."""
    found = [entries.entry(path.resolve()) for path in set(bases) if path.exists()]
    if not found:
        return
    deleter = Deleter(executor)
    with deleter.trying(f"the base disks in {found[0].path.parent}"), locks.host():
        used, recorded = _needs(connection, state_dir, found, leaving)
        deleter.files(sorted(entry.path for entry in found if not _protection(entry, used, recorded)))
    for reason in deleter.left:
        executor.warn(f"This stays, with the cluster's secrets, until prune removes it: {reason}.")
