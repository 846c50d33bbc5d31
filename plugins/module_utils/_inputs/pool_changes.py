"""The changes of hardware that a pool with nodes cannot take, since they would lose data or break a node."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from .._basics.errors import Failure
from .._basics.values import format_size
from .._model import pools
from .._model.pools import Pool
from .._model.variables import Settings


def _listed(sizes: Sequence[int]) -> str:
    return ", ".join(map(format_size, sizes)) or "none"


def _refusals(old: Pool, new: Pool, *, was_asked: bool) -> Iterator[Failure]:
    way_out = "Give what they have, or first scale them to 0, which deletes them and their disks."
    if old.role == "master":
        way_out = "Give what they have, or destroy the cluster first."
    if len(new.disks) < len(old.disks) or any(size < had for size, had in zip(new.disks, old.disks)):
        cause = f"the {old.name} nodes have {_listed(old.disks)}, and {_listed(new.disks)} would lose data"
        yield Failure(new.variable("disks"), cause, way_out)
    if list(new.nics) != list(old.nics):
        cause = f"the {old.name} nodes set their NICs up at their first boot, so those cannot change"
        yield Failure(new.variable("nics"), cause, way_out)
    if new.firmware != old.firmware:
        yield Failure(new.variable("firmware"), f"the {old.name} machines have {old.firmware}", way_out)
    if (was_asked or new.role == pools.SPARE) and new.size.disk != old.size.disk:
        cause = f"the {old.name} nodes have {format_size(old.size.disk)}, which cannot be changed in place"
        yield Failure(new.variable("disk"), cause, way_out)


def refusals(before: Settings, after: Settings) -> Iterator[Failure]:
    """Yield what is wrong with going from one set of pools to the other, in a cluster that has booted."""
    new_pools = pools.of(after)
    with_own_disk = {given["name"] for given in after.pools if "disk" in given}
    for name, old in pools.of(before).items():
        if old.count and name in new_pools and new_pools[name].role != old.role:
            cause = f"{name} is the name of {old.count} machines in {old.listed_in}"
            yield Failure(new_pools[name].listed_in, cause, "Choose another name, or first give those count: 0.")
        elif old.count and name not in new_pools:
            cause = f"it leaves out the pool {name}, which has {old.count} nodes"
            yield Failure(old.listed_in, cause, "List it too. To delete its nodes and their disks, give it count: 0.")
        elif old.count and new_pools[name].count:
            yield from _refusals(old, new_pools[name], was_asked=name in with_own_disk)
