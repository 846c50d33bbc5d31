"""Whether the host can carry the VMs that are yet to start. A cluster's own VMs never count against it."""

from __future__ import annotations

import os
import platform
from collections.abc import Iterator
from pathlib import Path

from ..._basics import files
from ..._basics.values import GIB, format_size
from ..._host import hardware
from ..intent import Intent
from ..settings import Size, minimum
from .problem import Problem, Virt

# What an install writes to each thin disk, with room for the first days; and a boot image with its tools.
_WRITTEN = {"bootstrap": 15 * GIB, "master": 40 * GIB, "worker": 20 * GIB}
_DOWNLOADS = 6 * GIB
_HOST_MEMORY = GIB
_VCPUS_PER_CPU = 4
_FSYNC_SECONDS = 0.010


def _roles(intent: Intent) -> dict[str, str]:
    """Return the role of each VM that should run, by its domain's name."""
    over = bool(intent.record and intent.record.bootstrapped)
    return {
        f"{intent.name}-{name}": role
        for name, role in intent.settings.node_names().items()
        if not (over and role == "bootstrap")
    }


def to_start(intent: Intent, virt: Virt) -> list[Size]:
    roles = _roles(intent)
    return [
        intent.settings.size(role)
        for name, role in roles.items()
        if not (name in virt.domains and virt.domains[name].active)
    ]


def _to_create(intent: Intent, virt: Virt) -> list[str]:
    return [role for name, role in _roles(intent).items() if name not in virt.domains]


def space_needed(intent: Intent, virt: Virt) -> int:
    downloads = 0 if intent.record and intent.record.boot_image else _DOWNLOADS
    return downloads + sum(min(_WRITTEN[role], intent.settings.size(role).disk) for role in _to_create(intent, virt))


def kvm(intent: Intent, virt: Virt) -> Iterator[Problem]:
    if platform.machine() not in ("x86_64", "aarch64"):
        yield Problem("kvm", f"a {platform.machine()} host", "x86_64 or aarch64", "Use another host.")
    if to_start(intent, virt) and (found := hardware.kvm_problem()):
        remedy = "Enable virtualisation in the firmware, or nested virtualisation if this host is a VM."
        yield Problem("kvm", found, "working KVM", remedy)


def cpus(intent: Intent, virt: Virt) -> Iterator[Problem]:
    starting, count = to_start(intent, virt), os.cpu_count() or 1
    running = sum(each.vcpus for each in virt.domains.values() if each.active)
    largest, total = max((each.vcpus for each in starting), default=0), running + sum(each.vcpus for each in starting)
    if largest > count:
        yield Problem(
            "cpus",
            f"{count} CPUs",
            f"{largest}, for the largest VM",
            "Use a larger host, or lower its ocplab_ROLE_vcpus.",
        )
    elif starting and total > count * _VCPUS_PER_CPU:
        needed = f"one for every {_VCPUS_PER_CPU} of {total} vCPUs ({running} running now)"
        yield Problem("cpus", f"{count} CPUs", needed, "Stop other guests, or use fewer nodes.")


def memory(intent: Intent, virt: Virt) -> Iterator[Problem]:
    starting, (total, available) = to_start(intent, virt), hardware.memory()
    # A running guest can still grow to all that it was promised.
    promised = sum(each.memory for each in virt.domains.values() if each.active)
    free, needed = max(min(available, total - promised - _HOST_MEMORY), 0), sum(each.memory for each in starting)
    if needed > free:
        bootstrap = "" if intent.record and intent.record.bootstrapped else ", the bootstrap VM included"
        yield Problem(
            "memory",
            f"{format_size(free)} free of {format_size(total)} ({format_size(promised)} is running guests')",
            f"{format_size(needed)} for {len(starting)} VMs{bootstrap}",
            "Stop other guests, use fewer nodes, or lower ocplab_ROLE_memory and skip the sizes check.",
        )


def sizes(intent: Intent, _virt: Virt) -> Iterator[Problem]:
    for role in dict.fromkeys(_roles(intent).values()):
        for part, has, least in zip(Size._fields, intent.settings.size(role), minimum(role, intent.settings.masters)):
            if has < least:
                found, needed = (str(each) if part == "vcpus" else format_size(each) for each in (has, least))
                yield Problem(
                    "sizes", f"ocplab_{role}_{part} is {found}", f"at least {needed}", "Raise it, or leave it out."
                )


def disk(intent: Intent, virt: Virt, reclaimable: int) -> Iterator[Problem]:
    storage = Path(intent.settings.storage_dir)
    free, needed = files.free_space(storage), space_needed(intent, virt)
    if free + reclaimable < needed:
        found = f"{format_size(free)} free for {storage}, and {format_size(reclaimable)} unused in the cache"
        yield Problem("disk", found, format_size(needed), "Free some space, or set ocplab_storage_dir.")


def fsync(intent: Intent, virt: Virt) -> Iterator[Problem]:
    folder = files.nearest_existing(Path(intent.settings.storage_dir))
    if "master" in _to_create(intent, virt) and (seconds := hardware.fsync_seconds(folder)) > _FSYNC_SECONDS:
        found = f"an fsync takes {seconds * 1000:.0f} ms on the disk of {folder}"
        yield Problem(
            "fsync", found, f"at most {_FSYNC_SECONDS * 1000:.0f} ms, for etcd", "Put ocplab_storage_dir on an SSD."
        )


def storage_access(intent: Intent, virt: Virt) -> Iterator[Problem]:
    if closed := hardware.closed_directory(Path(intent.settings.storage_dir), *virt.qemu_user):
        remedy = f"Run `chmod o+x {closed}`, or set another ocplab_storage_dir."
        yield Problem("storage_access", f"QEMU's user cannot enter {closed}", "a path that it can reach", remedy)
