"""A cluster's firewall rules. They let the guests' traffic through, and keep other users from the config server."""

from __future__ import annotations

from collections.abc import Iterator

from .._basics.changes import Change
from .._host import config_port, dns_query, firewall, hardware
from .._inputs import servers
from .._model.plan import BMC_PORT, network_name
from .._model.variables import ROUTED
from .._network import kinds
from .._store.deletion import Deleter
from .._store.record import Record
from .observed import Observed
from .owned import OwnedResources


def _ports_on_host(record: Record) -> list[int]:
    """Return the ports of the nodes' proxy and registries that run on this host, and of the spares' BMC."""
    plan = record.plan
    release = record.wanted_release or plan.current
    own_addresses = {*hardware.own_addresses(), plan.network.gateway}
    ports = set()
    for host, port in servers.of_nodes(plan.settings, release.pullspec, record.secrets.proxy):
        # A host often knows its own name as a loopback address.
        if any(address in own_addresses or address.startswith("127.") for address in dns_query.resolve(host)):
            ports.add(port)
    if plan.spares:
        ports.add(BMC_PORT)
    return sorted(ports)


def changes(observed: Observed) -> Iterator[Change]:
    plan = observed.plan
    macs = [nic.mac for node in plan.with_role("master") for nic in node.extra_nics]
    yield from config_port.changes(plan.name, plan.network.bridge, macs)
    has_filter = bool(firewall.filters())
    # Without the secrets the proxy is not known, and its port would be closed.
    if not (has_filter and observed.record.lost_secrets):
        ports = _ports_on_host(observed.record) if has_filter else []
        yield from kinds.of(plan.network).firewall_changes(plan.network, ports)


def delete(owned: OwnedResources, deleter: Deleter) -> None:
    subnets = {subnet for record in owned.records for subnet in record.plan.network.host_subnets}
    for network in owned.networks:
        subnets |= network.subnets
    is_routed = any(network.is_routed for network in owned.networks)
    is_routed |= any(record.plan.settings.network == ROUTED for record in owned.records)
    deleter.undo(
        "the firewall's rules", lambda: firewall.guest_removal(network_name(owned.name), subnets, is_routed=is_routed)
    )
    deleter.undo("the rules for port 22623", lambda: config_port.removal(owned.name))
