"""A cluster's DNS names: what they should be, on its network and on the host, and the proof that they are."""

from __future__ import annotations

import functools
import re
import uuid
from collections.abc import Callable, Iterator, Mapping, Sequence

from .._basics import deadline
from .._basics.changes import Change, alter, unreported
from .._basics.errors import Failure
from .._host import dns_query, hosts_file, libvirt_daemon, resolver
from .._inputs import servers
from .._model import pools
from .._model.plan import Node, Plan
from .._openshift import routes
from .._store.deletion import Deleter
from .._store.record import Record
from .._virt import dns, dns_records
from .observed import Observed
from .owned import OwnedResources

# Each name's addresses. A name with none has to go.
Names = dict[str, list[str]]
_TIMEOUT = 15


def _router_nodes(observed: Observed, routers: Sequence[str]) -> list[Node]:
    """Return the wildcard's nodes: every one that may run a router, so that it holds when one moves.

    Unless `routers` says which those are, it stays as it is, or starts out on those that a new cluster would use.
    """
    plan = observed.plan
    if not routers and observed.network:
        served = dns.copies(observed.hypervisor, plan.network.name)[0].read().answers()
        routers = list(map(str, served.get(f"*.apps.{plan.domain}", dns_records.Answers()).addresses))
    if staying := [node for node in plan.members if node.address in routers]:
        return staying
    # A lone master keeps the router even when there are workers.
    by_name = pools.of(plan.settings)
    workers = [node for node in plan.members if by_name[node.pool].takes_routers]
    if plan.settings.masters == 1 or not workers:
        return plan.with_role("master")
    return workers


def wanted(observed: Observed, *, routers: Sequence[str] = (), leaving: Sequence[Node] = ()) -> Names:
    """Return the cluster's names. A node's own comes first, so that it is the one for reverse lookups."""
    plan = observed.plan
    names: Names = {}
    addresses = plan.network.addresses
    for node in (*plan.nodes, *plan.to_remove):
        names[f"{node.name}.{plan.domain}"] = addresses([node])
    for node in leaving:
        names[f"{node.name}.{plan.domain}"] = []
    names[f"api.{plan.domain}"] = names[f"api-int.{plan.domain}"] = addresses(plan.with_role("bootstrap", "master"))
    names[f"*.apps.{plan.domain}"] = addresses(_router_nodes(observed, routers))
    return names


def _of_future_clusters(observed: Observed) -> Names:
    """Return the names of the clusters that spares are for. Any spare of such a cluster may come to serve them."""
    plan, by_name = observed.plan, pools.of(observed.plan.settings)
    names: Names = {}
    spares = [node for node in (*plan.nodes, *plan.to_remove) if node.is_spare]
    if observed.network and spares:
        pattern = rf"(api|api-int|\*\.apps)\.(?!{plan.dns_name}\.)[^.]+\.{re.escape(plan.settings.base_domain)}"
        for name, answers in dns.copies(observed.hypervisor, plan.network.name)[0].read().answers().items():
            # A name that leads anywhere else is the user's own.
            if re.fullmatch(pattern, name) and set(map(str, answers.addresses)) <= set(plan.network.addresses(spares)):
                names[name] = []
    for spare in plan.spares:
        for label in ("api", "api-int", "*.apps") if by_name[spare.pool].cluster else ():
            name = f"{label}.{by_name[spare.pool].cluster}.{plan.settings.base_domain}"
            names[name] = [*names.get(name, []), *plan.network.addresses([spare])]
    return names


def _from_hosts_file(record: Record) -> Names:
    """Return the names of the registries and the proxy, which a closed lab may know only from /etc/hosts."""
    plan = record.plan
    release = record.wanted_release or plan.current
    names = {}
    for host, _ in servers.of_nodes(plan.settings, release.pullspec, record.secrets.proxy):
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


def _host_changes(observed: Observed, names: Names, *, has_bridge: bool) -> Iterator[Change]:
    plan = observed.plan
    zone = resolver.Zone(plan.network.name, plan.network.bridge, plan.network.gateway, plan.domain)
    had_hooks = resolver.has_hooks()

    def reload_for_first_hook() -> None:
        if not had_hooks and resolver.has_hooks():
            for name in libvirt_daemon.reload(observed.hypervisor):
                observed.warn(f"{name} was started by libvirt's reload, and has been stopped again.")

    wants_dnsmasq = plan.settings.host_dnsmasq
    if found := list(resolver.changes(plan.name, zone, names, wants_dnsmasq=wants_dnsmasq, has_bridge=has_bridge)):
        yield from found
        yield unreported(reload_for_first_hook)


def changes_for(observed: Observed, names: Names, *, will_start: bool = False) -> Iterator[Change]:
    """List the changes that make the network's dnsmasq, and the host's resolver, give these answers."""
    plan = observed.plan
    listed = {**names, **_of_future_clusters(observed), **_from_hosts_file(observed.record)}
    records = dns_records.parse([{"name": name, "addresses": addresses} for name, addresses in listed.items()])

    def set_records(*, check_mode: bool = False) -> list[dns.Difference]:
        return dns.set_records(
            observed.hypervisor, plan.network.name, records, allow_restart=True, check_mode=check_mode
        )

    if not observed.network or set_records(check_mode=True):
        yield alter(
            f"DNS of network {plan.network.name}: *.apps is {', '.join(names[f'*.apps.{plan.domain}'])}", set_records
        )
    has_bridge = will_start or bool(observed.network and observed.network.isActive())
    # The host's resolver has no place for a copy's names, which are also the original's.
    if not plan.is_copy:
        yield from _host_changes(observed, _spelled_out(names, routes.STANDARD), has_bridge=has_bridge)


def _first_wrong(names: Names, answers: Mapping[str, set[str]]) -> str | None:
    """Return a name whose answer is wrong. /etc/hosts may give only the first of several addresses."""
    for name, addresses in names.items():
        if addresses and (not answers[name] or not answers[name].issubset(addresses)):
            return name
    return None


def _prove(names: Names, ask: Callable[[list[str]], Mapping[str, set[str]]], server: str, remedy: str) -> None:
    """Fail unless the server gives the right answers, once it has had a moment to reload."""
    if deadline.poll(lambda: not _first_wrong(names, ask(list(names))), _TIMEOUT):
        return
    answers = ask(list(names))
    if name := _first_wrong(names, answers):
        found = ", ".join(sorted(answers[name])) or "no address"
        raise Failure(name, f"{server} gives {found}, not {', '.join(names[name])}", remedy)


def _prove_on_network(plan: Plan, names: Names) -> None:
    gateway, kinds = plan.network.host_address, ["A"]
    if plan.settings.dual_stack:
        kinds.append("AAAA")
    for kind in kinds:
        _prove(
            _spelled_out(names, [routes.LOGIN, f"probe-{uuid.uuid4().hex[:8]}"]),
            functools.partial(dns_query.ask_all, gateway, kind=kind),
            f"the network's dnsmasq at {gateway}",
            "No VM was started. See libvirt's journal, and check that no firewall or other DNS server takes port 53.",
        )


def prove_on_host(plan: Plan, names: Names) -> None:
    if plan.is_copy:
        return
    _prove(
        _spelled_out(names, [routes.LOGIN]),
        lambda asked: {name: dns_query.resolve(name) for name in asked},
        f"the host's resolver ({resolver.kind()})",
        "Look for an old entry in /etc/hosts, check `hosts:` in /etc/nsswitch.conf, and run again.",
    )


def is_proved_late() -> bool:
    """Tell whether the host's proof has to follow the VMs' start. systemd-resolved uses only a bridge with a guest."""
    return resolver.kind() == resolver.RESOLVED


def changes(observed: Observed) -> Iterator[Change]:
    """Before a VM boots, the answers are also proved, since a wrong one shows only as an install that times out."""
    names = wanted(observed)
    yield from changes_for(observed, names, will_start=True)
    if observed.booting:
        yield unreported(lambda: _prove_on_network(observed.plan, names))
        if not is_proved_late():
            yield unreported(lambda: prove_on_host(observed.plan, names))


def delete(owned: OwnedResources, deleter: Deleter) -> None:
    """The network's own records go with its definition."""
    deleter.undo("the host's DNS entries", lambda: resolver.removal(owned.name))
