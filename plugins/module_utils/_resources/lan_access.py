"""What a routed cluster has towards the LAN: a filter for its ports, and the host's ARP answers for its nodes."""

from __future__ import annotations

import shlex
from collections.abc import Iterator, Sequence

from .._basics import deadline
from .._basics.changes import Change, alter
from .._basics.errors import Failure
from .._host import lan, nft
from .._host.services import Service
from .._model.plan import Plan
from .._model.variables import ROUTED
from .._store.deletion import Deleter
from .observed import Observed
from .owned import OwnedResources

_START_SECONDS = 10


def _table(cluster: str) -> str:
    return f"ocplab_lan-{cluster}"


def _service(cluster: str) -> Service:
    return Service(f"ocplab-arp-{cluster}")


def _chains(plan: Plan) -> list[nft.Chain]:
    """The rules for port 22623 are in a table of their own, so no open port can override them."""
    bridge, gateway = plan.network.bridge, plan.network.host_address
    from_outside = f'oifname "{bridge}" iifname != "{bridge}"'
    admitted = ["ct state established,related", "icmp type echo-request"]
    if plan.settings.open_ports:
        admitted.append(f"tcp dport {{ {', '.join(plan.settings.open_ports)} }}")
    forward = [f"{from_outside} {match} accept" for match in admitted]
    return [
        nft.Chain("inet", "forward", [*forward, f"{from_outside} reject"]),
        # The gateway's address is the host's, so the host would answer there, with its DNS server too.
        nft.Chain("inet", "input", [f'ip daddr {gateway} iifname != {{ "{bridge}", "lo" }} drop']),
        nft.Chain("arp", "input", [f'arp daddr ip {gateway} iifname != "{bridge}" drop']),
    ]


def _scripts(device: str, addresses: Sequence[str]) -> dict[str, str]:
    """The kernel forgets its proxy entries when an interface goes down. So they are set again at each event."""

    def for_each(verb: str) -> str:
        command = f'ip neighbour {verb} proxy "$address" dev {shlex.quote(device)}'
        return f"for address in {' '.join(addresses)}; do {command}; done"

    run = f"""answer() {{ {for_each("replace")}; }}
ip -oneline monitor link address | {{
    answer
    while read -r _; do answer; done
}}
"""
    return {"run": run, "undo": for_each("delete") + "\n"}


def _arp_changes(plan: Plan, device: str) -> Iterator[Change]:
    addresses = [node.reachable_at for node in (*plan.nodes, *plan.to_remove)]
    service, scripts = _service(plan.name), _scripts(device, addresses)

    def answers() -> bool:
        return lan.proxied(device).issuperset(addresses)

    def start() -> None:
        service.restart(f"Answer ARP for the nodes of ocplab cluster {plan.name}", scripts)
        if not deadline.poll(answers, _START_SECONDS, pause=0.02):
            raise Failure(f"Interface {device}", "it does not answer ARP for the nodes", f"See {service.log}.")

    if not (service.is_current(scripts) and answers()):
        yield alter(f"the host answers ARP on {device} for {', '.join(addresses)}", start)


def arp_changes(plan: Plan) -> Iterator[Change]:
    """A subnet that is no part of the host's LAN has a route on the LAN's router instead."""
    if plan.settings.network == ROUTED and (uplink := lan.uplink_around(plan.network.host_subnet)):
        yield from _arp_changes(plan, uplink.device)


def changes(observed: Observed) -> Iterator[Change]:
    plan = observed.plan
    if plan.settings.network == ROUTED:
        ports = ", ".join(plan.settings.open_ports) or "none"
        yield from nft.changes(_table(plan.name), f"ports that the LAN may reach: {ports}", _chains(plan))
        yield from arp_changes(plan)


def delete(owned: OwnedResources, deleter: Deleter) -> None:
    deleter.undo("the host's ARP answers", _service(owned.name).removal)
    deleter.undo("the rules for the LAN", lambda: nft.removal(_table(owned.name)))
