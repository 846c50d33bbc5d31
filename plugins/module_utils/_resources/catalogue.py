"""The resources of a cluster, in the order in which they are set up. `destroy` takes the same list backwards."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Protocol

from .._basics.changes import Change
from .._store.deletion import Deleter
from . import (
    balancer,
    bmc,
    copy_router,
    credentials,
    dns_names,
    firewall,
    ipv6,
    lan_access,
    network,
    network_services,
    node_disks,
    node_domains,
)
from .observed import Observed
from .owned import OwnedResources


class Resource(Protocol):
    """One thing that a cluster owns on the host. Each resource is a module with these two functions."""

    def changes(self, observed: Observed) -> Iterable[Change]:
        """List the changes that would make the resource right. Listing them changes nothing."""

    def delete(self, owned: OwnedResources, deleter: Deleter) -> None:
        """Hand the changes that remove the resource to the deleter. The cluster's record may be damaged."""


RESOURCES: Sequence[Resource] = (
    network,
    credentials,
    firewall,
    lan_access,
    ipv6,
    network_services,
    dns_names,
    copy_router,
    node_disks,
    node_domains,
    bmc,
    balancer,
)


def changes(observed: Observed) -> list[Change]:
    """Return the changes of all resources. The list is whole before the first change is applied."""
    return [change for resource in RESOURCES for change in resource.changes(observed)]


def delete(owned: OwnedResources, deleter: Deleter) -> None:
    for resource in reversed(RESOURCES):
        resource.delete(owned, deleter)
    deleter.fail_if_left(owned.subject)
