"""Pools: the kinds of machine that a cluster has. The masters, the plain workers and the spares are pools too."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from .sizes import Size, minimum, size_of
from .variables import BOOTSTRAP_VM, PoolSettings, Settings

BUILT_IN = ("bootstrap", "master", "worker")
# The role of an empty machine with a BMC. It is no node of the cluster.
SPARE = "spare"


@dataclass(frozen=True)
class Pool:
    """`disks` and `nics` are the extra ones. `host_devices` has a list of PCI addresses for each node.

    Only spares have their own `firmware`, and perhaps the name of the `cluster` that they are for.
    """

    name: str
    role: str
    count: int
    size: Size
    disks: Sequence[int] = ()
    nics: Sequence[Mapping[str, str]] = ()
    labels: Mapping[str, str] = field(default_factory=dict)
    taints: Sequence[Mapping[str, str]] = ()
    host_devices: Sequence[Sequence[str]] = ()
    firmware: str = ""
    cluster: str = ""

    @property
    def listed_in(self) -> str:
        return "ocplab_spares" if self.role == SPARE else "ocplab_pools"

    def variable(self, key: str) -> str:
        """Return the setting to blame for one of the pool's keys."""
        return f"ocplab_{self.name}_{key}" if self.name in BUILT_IN else f"{self.listed_in} ({self.name}, {key})"

    @property
    def takes_routers(self) -> bool:
        return self.role == "worker" and all(taint["effect"] == "PreferNoSchedule" for taint in self.taints)


class Machine(NamedTuple):
    """A machine that is wanted, before it has an address or a disk."""

    pool: Pool
    number: int

    @property
    def name(self) -> str:
        if self.role == "bootstrap":
            return "bootstrap"
        return f"{self.pool.name}-{self.number}"

    @property
    def role(self) -> str:
        return self.pool.role

    @property
    def size(self) -> Size:
        return self.pool.size

    @property
    def host_devices(self) -> tuple[str, ...]:
        if not self.pool.host_devices:
            return ()
        return tuple(self.pool.host_devices[self.number])


def _own_pool(given: PoolSettings, workers: Pool) -> Pool:
    """Return one of the user's pools. What it leaves out is as for workers."""
    default = workers.size
    size = Size(given.get("vcpus", default.vcpus), given.get("memory", default.memory), given.get("disk", default.disk))
    return Pool(
        given["name"],
        "worker",
        given["count"],
        size,
        given.get("disks", workers.disks),
        given.get("nics", workers.nics),
        given.get("labels", {}),
        given.get("taints", []),
        given.get("host_devices", []),
    )


def _spares(given: PoolSettings) -> Pool:
    """Return one kind of spare machine. What it leaves out is the least that a worker needs."""
    pool = _own_pool(given, Pool("", SPARE, 0, minimum("worker", 0, None)))
    return dataclasses.replace(
        pool, role=SPARE, firmware=given.get("firmware", "uefi"), cluster=given.get("cluster", "")
    )


def of(settings: Settings) -> dict[str, Pool]:
    """Return the pools of the finished cluster by name."""
    masters = Pool(
        "master", "master", settings.masters, size_of("master", settings), settings.master_disks, settings.master_nics
    )
    workers = Pool(
        "worker", "worker", settings.workers, size_of("worker", settings), settings.worker_disks, settings.worker_nics
    )
    pools = [masters, workers, *(_own_pool(given, workers) for given in settings.pools), *map(_spares, settings.spares)]
    return {pool.name: pool for pool in pools}


def of_bootstrap(settings: Settings) -> Pool:
    return Pool("bootstrap", "bootstrap", 1, size_of("bootstrap", settings))


def workers_for_routers(settings: Settings) -> int:
    """Return how many workers have no taint that keeps the routers, and other ordinary pods, away."""
    return sum(pool.count for pool in of(settings).values() if pool.takes_routers)


def machines(settings: Settings, *, is_bootstrapped: bool) -> list[Machine]:
    wanted = []
    if settings.method == BOOTSTRAP_VM and not is_bootstrapped:
        wanted.append(Machine(of_bootstrap(settings), 0))
    for pool in of(settings).values():
        wanted += [Machine(pool, number) for number in range(pool.count)]
    return wanted
