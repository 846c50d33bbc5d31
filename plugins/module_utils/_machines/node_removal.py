"""Take nodes off the host and out of the plan. A disk that a snapshot or someone's VM needs is kept."""

from __future__ import annotations

from collections.abc import Sequence

from .._basics import files
from .._basics.bindings import libvirt
from .._basics.changes import Change, Executor, unreported
from .._host import dhcp
from .._model.plan import Node, Plan
from .._prune import pruning
from .._resources import copy_router, credentials, dns_names, lan_access
from .._resources.observed import Observed
from .._store import access
from .._store.deletion import Deleter
from .._store.record import Record
from .._virt import devices, networks, usage
from .._virt.connection import xml
from .._virt.domains import Domain


def _without(nodes: Sequence[Node], gone: Sequence[Node]) -> tuple[Node, ...]:
    return tuple(node for node in nodes if node not in gone)


def delete_unneeded_files(executor: Executor, connection: libvirt.virConnect, record: Record) -> None:
    """Delete the files of each removed node that nothing needs any more, and then forget the node."""
    unheld = [node for node in record.plan.kept_for_snapshots if not record.is_in_a_snapshot(node)]
    if not unheld:
        return
    # In a dry run the domains of these nodes are still there.
    going = {record.plan.vm_name(node) for node in unheld} - {
        record.plan.vm_name(node) for node in (*record.plan.nodes, *record.plan.to_remove)
    }
    going &= {vm.name for vm in access.vms(connection, record.plan).values()}
    deleter = Deleter(executor, usage.survey(connection, going))
    in_use = record.files_in_use()
    for node in unheld:
        if deleter.files(path for path in record.plan.files_of(node) if path not in in_use):
            record.change_plan(kept_for_snapshots=_without(record.plan.kept_for_snapshots, [node]))
            record.history.started.pop(node.disk_name, None)
            record.history.sizes.pop(node.disk_name, None)
    executor.save()
    bases = [base for node in unheld for base in record.plan.base_disks(node)]
    pruning.remove_base_disks(executor, connection, bases, record.plan.state_dir)
    deleter.warn_if_left()


def keep_definition(plan: Plan, node: Node, domain: Domain) -> Change:
    """Return the change that stores a domain's definition, with any hardware that was attached by hand."""
    return unreported(lambda: files.write(plan.saved_definition(node), xml(devices.saved_definition(domain.handle))))


def _give_back_addresses(observed: Observed, nodes: Sequence[Node]) -> None:
    network = observed.plan.network
    for node in nodes:
        dhcp.release(network.bridge, node.address, node.mac)
        if address6 := network.address6(node):
            dhcp.release6(network.bridge, address6)
    if observed.network:
        # The bootstrap machine's reservation stays: deleting one from a running network rebuilds its firewall rules.
        networks.reserve(observed.network, (), network.reservations(node for node in nodes if node.role != "bootstrap"))


def _remove_domains(executor: Executor, observed: Observed, nodes: Sequence[Node]) -> None:
    if observed.network:
        executor.apply(*dns_names.changes_for(observed, dns_names.wanted(observed, leaving=nodes)))
    deleter = Deleter(executor)
    for node in nodes:
        if domain := observed.vms.get(node.name):
            if observed.record.is_in_a_snapshot(node):
                executor.apply(keep_definition(observed.plan, node, domain))
            deleter.domain(domain)
    deleter.fail_if_left(f"Cluster {observed.plan.name}")
    if not observed.plan.is_copy:
        executor.apply(unreported(lambda: _give_back_addresses(observed, nodes)))


def remove_nodes(executor: Executor, connection: libvirt.virConnect, record: Record, nodes: Sequence[Node]) -> None:
    """Remove these nodes, and delete the files of all removed nodes that nothing needs."""
    plan = record.plan
    if nodes:
        _remove_domains(executor, Observed.take(connection, record, executor.warn), nodes)
        record.change_plan(
            nodes=_without(plan.nodes, nodes),
            to_remove=_without(plan.to_remove, nodes),
            kept_for_snapshots=(*plan.kept_for_snapshots, *nodes),
        )
        executor.apply(*credentials.changes_for(record.plan), *lan_access.arp_changes(record.plan))
        executor.apply(*copy_router.router_changes(record.plan))
    delete_unneeded_files(executor, connection, record)
