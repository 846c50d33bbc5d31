"""Write a cluster, as one of its snapshots has it, into an archive. The cluster may run meanwhile."""

from __future__ import annotations

import dataclasses
import json
import os
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from .._basics.values import format_size
from .._basics.version import host_architecture
from .._model import layout as node_layout
from .._model import lifetime
from .._model.history import History, Snapshot
from .._model.plan import Plan
from .._model.variable import with_values
from .._model.variables import NAT, AddOns
from .._release.download import Report
from .._store import firmware_states, formats
from .._store.record import Record
from .._virt import disks
from . import layout
from .writer import Writer, blocks_of, gzipped

# Each member's name, and what gives its content when its turn comes.
_Members = dict[str, Callable[[], Iterable[bytes]]]


def _small_members(record: Record, plan: Plan, tag: str) -> _Members:
    secrets = json.dumps(formats.secrets_document(record.secrets, AddOns())).encode()
    members: _Members = {layout.SECRETS: lambda: [secrets]}
    for name in layout.STATE_FILES:
        if (plan.folder / name).exists():
            members[f"state/{name}"] = partial(blocks_of, plan.folder / name)
    for node in plan.nodes:
        for part, content in firmware_states.get(plan.firmware_states(node), tag).items():
            members[layout.firmware_name(node.name, part)] = partial(gzipped, [content])
    for release in (plan.release, plan.current):
        for program in layout.PROGRAMS:
            name = layout.program_name(release.digest, program)
            members[name] = partial(gzipped, blocks_of(plan.tools_of(release) / program))
    return members


def _disk_members(plan: Plan, tag: str) -> dict[str, Path]:
    """A disk that was added since the snapshot is left out, and is restored empty."""
    found = {}
    for node in plan.nodes:
        for index, disk in enumerate(plan.disk_paths(node)):
            if disk.exists() and tag in disks.snapshot_tags(disk):
                found[layout.disk_name(node.name, index)] = disk
    return found


def _with_real_sizes(plan: Plan) -> Plan:
    """The owner may have grown a disk by hand, and `restore` refuses one that is larger than the plan says."""
    nodes = []
    for node in plan.nodes:
        sized = []
        for disk, path in zip(node.disks, plan.disk_paths(node)):
            if path.exists():
                disk = dataclasses.replace(disk, size=max(disk.size, disks.virtual_size(path)))
            sized.append(disk)
        nodes.append(dataclasses.replace(node, disks=tuple(sized)))
    return dataclasses.replace(plan, nodes=tuple(nodes))


def _flatten(disk: Path, tag: str, scratch: Path, report: Report) -> None:
    """Make a compressed image that needs no other. qemu-img can write one only to a file of its own."""
    # In a directory such as /tmp, a file of that name may be another user's.
    scratch.touch(0o600, exist_ok=False)
    disks.compress_snapshot(disk, tag, scratch, lambda size: report(f"{disk.name}: {format_size(size)} written"))


def write(record: Record, snapshot: Snapshot, target: Path, scratch: Path, report: Report) -> None:
    """Only the owner of the cluster can read `target`. `scratch` is a file for one disk at a time."""
    plan = node_layout.as_at(snapshot, record.plan, record.history)
    plan = _with_real_sizes(dataclasses.replace(plan, nodes=tuple(plan.members)))
    small_members, disk_members = _small_members(record, plan, snapshot.tag), _disk_members(plan, snapshot.tag)
    now = record.history
    history = History(configs_made=now.configs_made, bootstrapped=now.bootstrapped, installed=now.installed)
    # A copy is saved as an original. Its place on the LAN was its outside subnet, which stays behind.
    left_behind = {"spares": [], "expires": lifetime.NEVER, "network": NAT if plan.is_copy else plan.settings.network}
    plan = dataclasses.replace(
        plan, kept_for_snapshots=(), expires_at=None, settings=with_values(plan.settings, left_behind)
    )
    plan = node_layout.under_name(plan, plan.dns_name, None)
    about = {
        "format": layout.FORMAT,
        "saved": time.time(),
        "architecture": host_architecture(),
        "record": formats.record_document(formats.StoredCluster(plan, history, None, {})),
    }
    with open(target, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        os.fchown(file.fileno(), *plan.owner)
        writer = Writer(file, about, [*small_members, *disk_members])
        for name, disk in disk_members.items():
            with ThreadPoolExecutor(1) as pool:
                flattening = pool.submit(_flatten, disk, snapshot.tag, scratch, report)
                # Packing the tools takes only one core, so it goes on beside the first disk.
                for small_name in list(small_members):
                    writer.add(small_name, small_members.pop(small_name)())
            flattening.result()
            report(name)
            writer.add(name, blocks_of(scratch))
            scratch.unlink()
        writer.finish()
