"""A cluster's DNS names: what they should be, on its network and on the host, and the proof that they are."""

from __future__ import annotations

import functools
import time
import uuid
from collections.abc import Callable, Mapping, Sequence

from .._basics.bindings import libvirt
from .._basics.changes import Changes
from .._basics.errors import Failure
from .._host import dns_query, hosts_file, libvirt_daemon, network_manager, resolver
from .._model import clients, pools
from .._model.plan import Node, Plan
from .._openshift import routes
from .._virt import dns, dns_records

# Each name's addresses. A name with none has to go.
Names = dict[str, list[str]]
_PATIENCE = 15


def _router_nodes(connection: libvirt.virConnect, plan: Plan, routers: Sequence[str]) -> list[Node]:
    """Return the wildcard's nodes: every one that may run a router, so that it holds when one moves.

    Unless `routers` says which those are, it stays as it is, or starts out on those that a new cluster would use.
    """
    if not routers:
        served = dns.copies(connection, plan.network.name)[0].read().answers()
        routers = list(map(str, served.get(f"*.apps.{plan.domain}", dns_records.Answers()).addresses))
    if staying := [node for node in plan.members if node.address in routers]:
        return staying
    # A lone master keeps the router even when there are workers.
    by_name = pools.of(plan.settings)
    workers = [node for node in plan.members if by_name[node.pool].takes_routers]
    if plan.settings.masters == 1 or not workers:
        return plan.with_role("master")
    return workers


def wanted(
    connection: libvirt.virConnect, plan: Plan, *, routers: Sequence[str] = (), leaving: Sequence[Node] = ()
) -> Names:
    """Return the cluster's names. A node's own comes first, so that it is the one for reverse lookups."""
    names: Names = {}
    addresses = plan.network.addresses
    for node in (*plan.nodes, *plan.surplus):
        names[f"{node.name}.{plan.domain}"] = addresses([node])
    for node in leaving:
        names[f"{node.name}.{plan.domain}"] = []
    names[f"api.{plan.domain}"] = names[f"api-int.{plan.domain}"] = addresses(plan.with_role("bootstrap", "master"))
    names[f"*.apps.{plan.domain}"] = addresses(_router_nodes(connection, plan, routers))
    return names


def _from_hosts_file(plan: Plan, proxy: str | None) -> Names:
    """Return the names of the registries and the proxy, which a closed lab may know only from /etc/hosts."""
    names = {}
    for host, _ in clients.servers_of_nodes(plan.settings, (plan.wanted or plan.current).pullspec, proxy):
        addresses = hosts_file.addresses_of(host)
        if addresses and host != "localhost":
            # A host often knows its own name only as a loopback address.
            names[host] = [str(address) for address in addresses if not address.is_loopback] or [plan.network.gateway]
    return names


def _spelled_out(names: Names, labels: Sequence[str]) -> Names:
    """Put these labels in the place of the wildcard."""
    plain = {}
    for name, addresses in names.items():
        if not name.startswith("*."):
            plain[name] = addresses
            continue
        for label in labels:
            plain[label + name[1:]] = addresses
    return plain


def _serve_on_host(changes: Changes, connection: libvirt.virConnect, plan: Plan, names: Names) -> None:
    network, check_mode = plan.network, changes.check_mode
    zone = resolver.Zone(network.name, network.bridge, network.gateway, plan.domain)
    if plan.settings.host_dnsmasq and resolver.switch_to_dnsmasq(plan.name, zone, check_mode=check_mode):
        changes.altered("NetworkManager: dnsmasq as the host's resolver")
    if not plan.settings.host_dnsmasq and network_manager.release(plan.name, check_mode=check_mode):
        changes.altered("NetworkManager: dnsmasq is no longer asked for")
    had_hooks = resolver.has_hooks()
    for place in resolver.ensure(plan.name, zone, names, check_mode=check_mode):
        changes.altered(f"the host's DNS for {plan.domain} in {place}")
    if not had_hooks and resolver.has_hooks():
        for name in libvirt_daemon.reload(connection):
            changes.altered(f"{name}: started by libvirt's reload, and stopped again")


def serve(changes: Changes, connection: libvirt.virConnect, plan: Plan, names: Names, proxy: str | None) -> None:
    """Make the network's dnsmasq, and the host's resolver, give these answers."""
    network, check_mode = plan.network, changes.check_mode
    records = []
    for name, addresses in {**names, **_from_hosts_file(plan, proxy)}.items():
        records.append({"name": name, "addresses": addresses})
    if dns.set_records(connection, network.name, dns_records.parse(records), allow_restart=True, check_mode=check_mode):
        changes.altered(f"DNS of network {network.name}: *.apps is {', '.join(names[f'*.apps.{plan.domain}'])}")
    _serve_on_host(changes, connection, plan, _spelled_out(names, routes.STANDARD))


def _first_wrong(names: Names, answers: Mapping[str, set[str]]) -> str | None:
    """Return a name whose answer is wrong. /etc/hosts may give only the first of several addresses."""
    for name, addresses in names.items():
        if addresses and (not answers[name] or not answers[name].issubset(addresses)):
            return name
    return None


def _prove(names: Names, ask: Callable[[list[str]], Mapping[str, set[str]]], server: str, remedy: str) -> None:
    """Fail unless the server gives the right answers, once it has had a moment to reload."""
    deadline = time.monotonic() + _PATIENCE
    while name := _first_wrong(names, answers := ask(list(names))):
        if time.monotonic() > deadline:
            found = ", ".join(sorted(answers[name])) or "no address"
            raise Failure(name, f"{server} gives {found}, not {', '.join(names[name])}", remedy)
        time.sleep(0.1)


def prove_on_network(plan: Plan, names: Names) -> None:
    gateway, kinds = plan.network.gateway, ["A"]
    if plan.settings.dual_stack:
        kinds.append("AAAA")
    for kind in kinds:
        _prove(
            _spelled_out(names, [routes.LOGIN, f"probe-{uuid.uuid4().hex[:8]}"]),
            functools.partial(dns_query.ask_all, gateway, kind=kind),
            f"the network's dnsmasq at {gateway}",
            "No VM was started. See libvirt's journal, and check that no firewall or other DNS server takes port 53.",
        )


def prove_on_host(names: Names) -> None:
    _prove(
        _spelled_out(names, [routes.LOGIN]),
        lambda asked: {name: dns_query.resolve(name) for name in asked},
        f"the host's resolver ({resolver.kind()})",
        "Look for an old entry in /etc/hosts, check `hosts:` in /etc/nsswitch.conf, and run again.",
    )
