"""A dual-stack cluster's hold on the host's IPv6 settings."""

from __future__ import annotations

from collections.abc import Iterator

from .._basics.changes import Change, remove
from .._host import ipv6
from .._store.deletion import Deleter
from .observed import Observed
from .owned import OwnedResources


def changes(observed: Observed) -> Iterator[Change]:
    plan = observed.plan
    if plan.settings.dual_stack and not plan.is_copy:
        yield from ipv6.changes(plan.name, plan.network.bridge)


def delete(owned: OwnedResources, deleter: Deleter) -> None:
    def release() -> None:
        if others := ipv6.release(owned.name):
            deleter.executor.warn(f"IPv6 forwarding stays on until the host reboots, since {others[0]} may need it.")

    change = remove("its hold on the host's IPv6 settings", release)
    deleter.undo("the host's IPv6 settings", lambda: [change] if ipv6.is_held_by(owned.name) else [])
