"""What only a copy has: its inside network, its router, and the rules that keep it from other clusters."""

from __future__ import annotations

from collections.abc import Iterator

from .._basics.changes import Change, alter, create
from .._host import firewall, nft
from .._host.router import CopyRouter, service_of
from .._model.plan import Plan, inside_network_name, network_name
from .._store.deletion import Deleter
from .._virt import networks
from .._virt.connection import find_network, with_subject
from . import network_services
from .observed import Observed
from .owned import OwnedResources


def _table(cluster: str) -> str:
    return f"ocplab_copy-{cluster}"


def _router(plan: Plan) -> CopyRouter:
    network, nodes = plan.network, (*plan.nodes, *plan.to_remove)
    outside = {node.address: node.reachable_at for node in nodes}
    reservations = network.reservations(nodes)
    return CopyRouter(
        plan.name, plan.domain, network.subnet, network.subnet6, network.host_subnet, reservations, outside
    )


def _chains(outside: str, inside: str) -> list[nft.Chain]:
    to_other_cluster = f'iifname "{outside}" oifname "virbr-*" oifname != "{outside}"'
    return [
        # With br_netfilter, the host's NAT would rewrite frames that only cross the inside bridge.
        nft.Chain("inet", "prerouting", [f'iifname "{inside}" notrack'], priority=-300),
        # The host may have the gateway's address too, for the original. It must not answer on the inside bridge.
        nft.Chain("arp", "input", [f'iifname "{inside}" drop']),
        nft.Chain("inet", "input", [f'iifname "{inside}" drop']),
        nft.Chain("inet", "forward", [f"{to_other_cluster} ct state != {{ established, related }} reject"]),
    ]


def _inside_network_changes(observed: Observed, bridge: str) -> Iterator[Change]:
    plan = observed.plan
    name = plan.network.nodes_network
    network = find_network(observed.connection, name) if observed.connection else None
    if not network:
        definition = networks.bare_definition(name, plan.tag, bridge)
        yield create(f"network {name}", lambda: observed.hypervisor.networkDefineXML(definition))
    yield from network_services.power_changes(observed, name, network)


def router_changes(plan: Plan) -> Iterator[Change]:
    if plan.is_copy and not (router := _router(plan)).is_right():
        mapped = ", ".join(f"{own} at {outside}" for own, outside in router.outside_addresses.items())
        yield alter(f"the copy's router: {mapped}", router.start)


def changes(observed: Observed) -> Iterator[Change]:
    plan = observed.plan
    if not plan.is_copy:
        return
    inside = _router(plan).inside_bridge
    title = "the copy is kept from the host's other clusters"
    yield from nft.changes(_table(plan.name), title, _chains(plan.network.bridge, inside))
    yield from firewall.bridge_changes(plan.network.nodes_network, inside, has_ipv6=bool(plan.network.subnet6))
    yield from with_subject(f"Network {plan.network.nodes_network}", _inside_network_changes(observed, inside))
    yield from router_changes(plan)


def delete(owned: OwnedResources, deleter: Deleter) -> None:
    """The inside network has the cluster's tag, and goes with the other network."""
    deleter.undo("the copy's router", service_of(owned.name).removal)
    deleter.undo("the copy's rules", lambda: nft.removal(_table(owned.name)))
    inside = inside_network_name(network_name(owned.name))
    if any(network.name == inside for network in owned.networks) or any(each.plan.is_copy for each in owned.records):
        deleter.undo("the inside bridge's rules", lambda: firewall.guest_removal(inside, [], is_routed=False))
