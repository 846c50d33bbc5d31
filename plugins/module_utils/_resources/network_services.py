"""A cluster's network at work: it runs, has a DHCP reservation for each node, and is in firewalld's zone."""

from __future__ import annotations

from collections.abc import Iterator

from .._basics.bindings import libvirt
from .._basics.changes import Change, alter
from .._host import firewalld
from .._network import kinds
from .._store.deletion import Deleter
from .._virt import network_restart, networks
from .._virt.connection import with_subject
from .observed import Observed
from .owned import OwnedResources


def power_changes(observed: Observed, name: str, network: libvirt.virNetwork | None) -> Iterator[Change]:
    """List the changes that make a network run now, and with the host if the cluster does."""

    def handle() -> libvirt.virNetwork:
        return observed.hypervisor.networkLookupByName(name)

    def start() -> None:
        handle().create()
        network_restart.reconnect(observed.hypervisor, handle())

    if not (network and network.isActive()):
        yield alter(f"network {name}: started", start)
    autostart = observed.plan.settings.autostart
    if bool(network and network.autostart()) != autostart:
        yield alter(f"network {name}: autostart {autostart}", lambda: handle().setAutostart(int(autostart)))


def _changes(observed: Observed) -> Iterator[Change]:
    """A copy's router serves its DHCP."""
    plan = observed.plan
    name = plan.network.name
    network = observed.network
    reservations = plan.network.reservations([*plan.nodes, *plan.workers_to_remove])

    def reserve() -> None:
        networks.reserve(observed.hypervisor.networkLookupByName(name), reservations)

    if not plan.is_copy and (not network or networks.reservation_updates(network, reservations)):
        yield alter(f"DHCP reservations of network {name}", reserve)
    if network and network.isActive():
        yield from firewalld.zone_changes(plan.network.bridge, kinds.of(plan.network).ZONE)
    yield from power_changes(observed, name, network)


def changes(observed: Observed) -> Iterator[Change]:
    return with_subject(f"Network {observed.plan.network.name}", _changes(observed))


def delete(owned: OwnedResources, deleter: Deleter) -> None:
    """All of this goes with the network's definition, which has to stay while other people's guests run on it."""
    for network in owned.networks:
        deleter.note_other_guests(network, owned.vms)
