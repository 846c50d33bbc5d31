"""Reclaim disk from image caches without ever breaking a VM."""

from __future__ import annotations

import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .._basics import files, locks
from .._basics.bindings import libvirt
from .._basics.errors import Failure
from .._basics.tables import table
from .._basics.values import format_duration, format_size
from .._host import system
from .._release import cache, cache_entries
from .._release.cache_entries import Entry
from .._virt import networks, usage
from .._virt.connection import SYSTEM, connect
from .._virt.ownership import owner_of_directory
from . import record
from .legacy import Legacy, orphans


@dataclass(frozen=True)
class Policy:
    max_age: int | None = None
    max_size: int | None = None
    min_free: int | None = None
    keep_latest: int | None = None


@dataclass
class Plan:
    removed: list[dict[str, Any]] = field(default_factory=list)
    kept: list[dict[str, Any]] = field(default_factory=list)
    orphans: list[dict[str, Any]] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def note(self, path: Path, size: int, reason: str, *, remove: bool) -> None:
        (self.removed if remove else self.kept).append({"path": str(path), "bytes": size, "reason": reason})

    @property
    def freed_bytes(self) -> int:
        return sum(each["bytes"] for each in self.removed)

    def lines(self, *, check: bool) -> list[str]:
        went = "would go" if check else "removed"
        rows = [
            (fate, format_size(each["bytes"]), each["path"], each["reason"])
            for fate, part in ((went, self.removed), ("kept", self.kept))
            for each in part
        ]
        total = f"{format_size(self.freed_bytes)} {'would be ' * check}freed."
        return [*(table(("", "size", "path", "reason"), rows, wrap=80) if rows else ()), total]


def _records(connection: libvirt.virConnect, state_dir: str, found: Sequence[Entry]) -> Iterator[record.Record]:
    """Yield every cluster that may use these caches. One that cannot be read fails the run."""
    storages = {each.path.parents[3] for each in found if each.path.parent.parent.parts[-2:] == ("cache", cache.FORMAT)}
    owners = [owner_of_directory(folder) for storage in storages for folder in files.children(storage / "clusters")]
    owners += [each.owner for each in networks.survey(connection).values()]
    clusters = {(state_dir, name) for name in record.names_in(state_dir)} | {
        (each.state_dir, each.cluster) for each in owners if each
    }
    return filter(None, (record.load(*each) for each in sorted(clusters)))


def _needs(
    connection: libvirt.virConnect, state_dir: str, found: Sequence[Entry]
) -> tuple[usage.Usage, dict[Path, str]]:
    """Return who uses each file, and which cluster has each entry on record, even one that is yet to be fetched."""
    used, recorded = usage.survey(connection), {}
    for each in _records(connection, state_dir, found):
        for path in (
            each.tools,
            each.cache.image(str(each.boot_image)),
            each.installer,
            each.settings.boot_image_source,
        ):
            recorded[Path(path or "/").resolve()] = f"cluster {each.name}"
        for disk in files.children(each.disks):
            used.add(str(disk), f"cluster {each.name}")
    for entry in found:
        used.add(str(entry.path), f"image {entry.path}", itself=False)
    for identity, pid in system.open_files().items():
        used.users[identity].append(f"process {pid}")
    return used, recorded


def _protection(entry: Entry, used: usage.Usage, recorded: Mapping[Path, str]) -> str | None:
    subject = entry.of or entry.path
    if not entry.kind:
        return "a link, which is never followed" if entry.path.is_symlink() else "not recognised as an image or a tool"
    if locks.is_held(cache.beside(subject, "lock")):
        return "a download is in progress"
    if users := used.of(entry.path):
        return f"in use by {users[0]}"
    if subject in recorded:
        return f"{'a download to resume for' if entry.of else 'recorded for'} {recorded[subject]}"
    return None


def _apply_policy(plan: Plan, found: Sequence[Entry], protected: Mapping[Path, str], policy: Policy) -> None:
    now, whole = time.time(), [each for each in found if each.kind in ("image", "tools")]
    whole.sort(key=lambda each: (each.used, each.path))
    count = policy.keep_latest or 0
    newest = {
        each.path
        for kind in ("image", "tools")
        for each in [each for each in reversed(whole) if each.kind == kind][:count]
    }
    total = sum(each.size for each in whole)
    free = {
        device: files.free_space(path) for device, path in {each.device: each.path.parent for each in found}.items()
    }

    def reason_to_remove(entry: Entry) -> str | None:
        if entry.of:
            return "left by an abandoned download"
        if policy.max_age is not None and now - entry.used > policy.max_age:
            return f"not used for more than {format_duration(policy.max_age)}"
        if policy.max_size is not None and total > policy.max_size:
            return f"least recently used, and the cache is over {format_size(policy.max_size)}"
        if policy.min_free is not None and free[entry.device] < policy.min_free:
            return f"least recently used, and under {format_size(policy.min_free)} is free"
        return f"not among the newest {count}" if policy == Policy(keep_latest=count) else None

    for entry in (*(each for each in found if each.kind in (None, "leftover")), *whole):
        keep = protected.get(entry.path) or (f"among the newest {count}" if entry.path in newest else None)
        reason = None if keep else reason_to_remove(entry)
        plan.note(entry.path, entry.size, keep or reason or "no policy removes it", remove=bool(reason))
        if reason:
            total -= 0 if entry.of else entry.size
            free[entry.device] += entry.size
    if policy.max_size is not None and total > policy.max_size:
        plan.warnings.append(f"The caches still hold {format_size(total)}, over max_size: the rest has to stay.")
    if policy.min_free is not None and (least := min(free.values(), default=policy.min_free)) < policy.min_free:
        plan.warnings.append(f"Only {format_size(least)} is free, under min_free: the rest has to stay.")


def _plan_orphans(plan: Plan, used: usage.Usage, root: Path, *, remove: bool) -> None:
    for folder in orphans(used, root):
        size, legacy = files.allocated(folder), Legacy(folder.name)
        plan.orphans.append({"path": str(folder), "bytes": size})
        odd = [
            each.name
            for each in files.children(folder)
            if not each.is_file() or not (legacy.has_volume(each.name) or cache_entries.is_image(each.name))
        ]
        if odd:
            plan.note(folder, size, f"no domain uses it, but {odd[0]} in it is not recognised", remove=False)
        else:
            plan.note(
                folder,
                size,
                "no domain uses it" + ("" if remove else "; remove_orphans would remove it"),
                remove=remove,
            )


def _remove(connection: libvirt.virConnect, plan: Plan) -> None:
    pools = {Path(folder).resolve(): name for name, folder in usage.pool_folders(connection).items()}
    for index, each in enumerate(plan.removed):
        path = Path(each["path"])
        if path in pools:
            networks.remove(connection.storagePoolLookupByName(pools[path]))
        try:
            files.remove(path)
        except OSError as error:
            remedy = "Run as root, or as its owner."
            raise Failure(
                str(path),
                f"it cannot be removed ({error.strerror})",
                remedy,
                changed=index > 0,
                removed=plan.removed[:index],
            ) from None


def run(
    paths: Iterable[Path],
    policy: Policy,
    state_dir: str,
    *,
    uri: str = SYSTEM,
    orphans_in: Path | None = None,
    remove_orphans: bool = False,
    check: bool,
) -> Plan:
    """Everything is found out before anything is removed, and check mode makes the same plan."""
    plan = Plan()
    with cache.no_pruning(), connect(uri) as connection:
        roots = sorted({path.resolve() for path in paths})
        found = list({each.path: each for root in roots for each in cache_entries.entries(root)}.values())
        used, recorded = _needs(connection, state_dir, found)
        protected = {each.path: reason for each in found if (reason := _protection(each, used, recorded))}
        _apply_policy(plan, found, protected, policy)
        if orphans_in:
            _plan_orphans(plan, used, orphans_in.resolve(), remove=remove_orphans)
        if not check:
            _remove(connection, plan)
    return plan


def unused_bytes(cache_root: Path, state_dir: str) -> int:
    try:
        return run([cache_root], Policy(keep_latest=0), state_dir, check=True).freed_bytes
    except Failure:
        return 0
