"""The memory, disk space and subnets that other clusters on the host have been granted, but may not use yet."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from .._basics import files
from .._basics.errors import Failure
from .._basics.values import GIB, format_size
from .._host import hardware
from .._virt.domains import Domain
from .._virt.networks import Network
from . import locate, marks
from . import record as records
from .record import Record

_HOST_MEMORY = GIB
# What an install writes to each thin disk, with room for the first days.
_WRITTEN = {"bootstrap": 15 * GIB, "master": 40 * GIB, "worker": 20 * GIB, "spare": 20 * GIB}


class Grant(NamedTuple):
    """One cluster's share of the host. `memory` is for its VMs that are about to start. `disk` is yet to be written."""

    cluster: str
    memory: int
    disk: int
    storage_dir: str
    subnets: list[str]


def written_by_install(role: str, disk_size: int) -> int:
    """Return how many bytes an install writes to a node's system disk."""
    return min(_WRITTEN[role], disk_size)


def of(record: Record, vms: Mapping[str, Domain]) -> Grant:
    """Return a cluster's grant. `vms` are all domains of the host, by name."""
    plan = record.plan
    history = record.history
    is_about_to_start = marks.meant_to_run(plan.name).exists()
    memory = 0
    disk = 0
    for node in plan.own_nodes:
        vm = vms.get(plan.vm_name(node))
        is_new = not history.start_of(node)
        if (is_new or is_about_to_start) and not history.stopped and not (vm and vm.active):
            memory += node.memory
        if is_new or not history.installed:
            disk += max(written_by_install(node.role, node.disks[0].size) - files.allocated(plan.system_disk(node)), 0)
    return Grant(plan.name, memory, disk, plan.settings.storage_dir, list(map(str, plan.network.host_subnets)))


def of_others(name: str, state_dir: str, vms: Mapping[str, Domain], networks: Iterable[Network]) -> list[Grant]:
    """Return the grant of each other cluster whose record can be read."""
    found = {}
    for folder, other in locate.places(state_dir, (network.tag for network in networks)):
        with contextlib.suppress(Failure):
            if other != name and (record := records.load(folder, other)):
                found[other] = of(record, vms)
    return list(found.values())


def memory_shortage(starting: Sequence[int], all_domains: Iterable[Domain], grants: Sequence[Grant]) -> str | None:
    """Say how much memory is free, if that is too little for VMs of these sizes."""
    total, available = hardware.memory()
    # A running guest can still grow to all that it was promised.
    promised = sum(domain.memory for domain in all_domains if domain.active)
    granted = sum(grant.memory for grant in grants)
    free = max(min(available, total - promised - _HOST_MEMORY) - granted, 0)
    if sum(starting) <= free:
        return None
    taken = [f"running guests have {format_size(promised)}"]
    for grant in grants:
        if grant.memory:
            taken.append(f"cluster {grant.cluster} is about to start {format_size(grant.memory)}")
    return f"{format_size(free)} free of {format_size(total)} ({'; '.join(taken)})"
