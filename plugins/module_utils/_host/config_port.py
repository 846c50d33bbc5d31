"""Keep everyone but root and a cluster's own nodes from its config server, which hands out the pull secret.

The rules are an nftables table of their own. A second table, in the bridge family, covers the masters' extra NICs.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

from .._basics import process
from .._basics.changes import Change, alter, remove
from .._basics.errors import Failure
from . import nft

_PORTS = "tcp dport { 22623, 22624 }"


def _table(cluster: str, family: str = "inet") -> str:
    return f"{family} ocplab-{cluster}"


def _unit(cluster: str) -> nft.BootUnit:
    return nft.BootUnit(f"ocplab-guard-{cluster}", f"ocplab-{cluster}")


def _rules(cluster: str, bridge: str, macs: Sequence[str]) -> str:
    """Return the commands that replace the table in one transaction."""
    table, refuse = _table(cluster), "reject with tcp reset"
    commands = [
        f"add table {table}",
        f"flush table {table}",
        f"add chain {table} output {{ type filter hook output priority -10; }}",
        f"add chain {table} forward {{ type filter hook forward priority -10; }}",
        f'add rule {table} output oifname "{bridge}" {_PORTS} meta skuid != 0 {refuse}',
        f'add rule {table} forward oifname "{bridge}" iifname != "{bridge}" {_PORTS} {refuse}',
    ]
    if macs:
        table = _table(cluster, "bridge")
        commands += [
            f"add table {table}",
            f"flush table {table}",
            f"add chain {table} nics {{ type filter hook postrouting priority -10; }}",
            f"add rule {table} nics ether daddr {{ {', '.join(macs)} }} {_PORTS} drop",
        ]
    return "; ".join(commands)


def _listing(cluster: str, family: str = "inet") -> str:
    return nft.listing(_table(cluster, family))


def _load(rules: str) -> None:
    done = process.attempt(["nft", rules])
    if done.returncode:
        cause = f"it cannot be closed to other users, who could read the pull secret: {done.stderr.strip()}"
        raise Failure("Port 22623", cause, "Install nftables, as the host_prep playbook does, and run again.")


def changes(cluster: str, bridge: str, macs: Sequence[str]) -> Iterator[Change]:
    """List the changes that put the rules in force, now and at each boot. `macs` are the masters' extra NICs."""
    rules = _rules(cluster, bridge, macs)
    has_rules = _listing(cluster).count(f'oifname "{bridge}"') == 2
    if not has_rules or any(mac not in _listing(cluster, "bridge") for mac in macs):
        yield alter("port 22623: closed to all but root and the nodes", lambda: _load(rules))
    yield from _unit(cluster).changes(f"Close the config server of ocplab cluster {cluster} to other users", rules)


def removal(cluster: str) -> Iterator[Change]:
    yield from _unit(cluster).removal()
    for family in ("inet", "bridge"):
        if _listing(cluster, family):
            command = ["nft", "delete", "table", _table(cluster, family)]
            yield remove(f"the {family} rules for port 22623", partial(process.run, command, "nftables"))
