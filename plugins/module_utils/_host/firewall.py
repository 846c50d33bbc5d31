"""The few firewall rules that libvirt does not make itself. Each carries its owner's name, and leaves with it."""

from __future__ import annotations

import re
import shlex
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

from .._basics import files, process
from .._basics.changes import Change
from .._basics.values import Subnet
from . import firewalld

Rule = Sequence[str]
Command = Sequence[str]
_IPTABLES = {4: "iptables", 6: "ip6tables"}
_DHCP_PORTS = {4: "67", 6: "547"}


def _ufw_is_enabled() -> bool:
    return bool(process.which("ufw")) and "ENABLED=yes" in files.read(Path("/etc/ufw/ufw.conf")).split()


def _commands_to_delete_ufw_rules(owner: str) -> Iterator[Command]:
    for line in process.run(["ufw", "show", "added"], "ufw").splitlines():
        if line.endswith(f" comment '{owner}'"):
            rule = shlex.split(line)[1:-2]
            yield ["ufw", "route", "delete", *rule[1:]] if rule[0] == "route" else ["ufw", "delete", *rule]


def _port_of(rule: Rule) -> str:
    if "port" not in rule:
        return "any"
    return rule[rule.index("port") + 1]


def _ufw(owner: str, wanted: Sequence[Rule]) -> list[Command]:
    """Return the commands that give the owner exactly these rules in ufw, if ufw is in use."""
    if not process.which("ufw"):
        return []
    # ufw stores `### tuple ### ACTION PROTOCOL PORT ...` with the comment as hex. Reading that spares a slow call.
    ours = rf"^### tuple ### \S+ \S+ (\S+) .*comment={owner.encode().hex()}$"
    present = re.findall(ours, files.read(Path("/etc/ufw/user.rules")), re.MULTILINE)
    if sorted(present) == sorted(map(_port_of, wanted)) or (wanted and not _ufw_is_enabled()):
        return []
    return [*_commands_to_delete_ufw_rules(owner), *(["ufw", *rule, "comment", owner] for rule in wanted)]


def _forwarding(tool: str, owner: str, bridge: str | None, *, is_routed: bool = False) -> list[Command]:
    """Return the commands that let the bridge's traffic through iptables' FORWARD chain, if that would drop it.

    Docker sets the chain's policy to DROP, which overrules libvirt where that uses nftables.
    """
    ours = []
    drops = has_libvirt_or_ufw_chain = False
    for line in process.attempt([tool, "-w", "-S", "FORWARD"]).stdout.splitlines():
        rule = shlex.split(line)
        if owner in rule:
            ours.append(rule[1:])
        if rule == ["-P", "FORWARD", "DROP"]:
            drops = True
        if rule and rule[-1].startswith(("LIBVIRT_", "ufw-")):
            has_libvirt_or_ufw_chain = True
    wanted = []
    if bridge and drops and not has_libvirt_or_ufw_chain:
        only_replies = [] if is_routed else ["-m", "conntrack", "--ctstate", "RELATED,ESTABLISHED"]
        wanted = [["-i", bridge], ["-o", bridge, *only_replies]]
    if len(ours) == len(wanted):
        return []
    accept = ["-m", "comment", "--comment", owner, "-j", "ACCEPT"]
    deletions = [[tool, "-w", "-D", *rule] for rule in ours]
    return [*deletions, *([tool, "-w", "-I", "FORWARD", *rule, *accept] for rule in wanted)]


def filters() -> list[str]:
    """Return the firewalls in use that keep guests from the host's own ports."""
    found = []
    if _ufw_is_enabled():
        found.append("ufw")
    if firewalld.is_running():
        found.append("firewalld")
    return found


def _run_all(tool: str, commands: Sequence[Command]) -> None:
    for command in commands:
        process.run(command, tool)


def _changes(line: str, commands_by_tool: Mapping[str, Sequence[Command]]) -> Iterator[Change]:
    """List one change for each tool that has commands. The tool's name takes the place of {} in the line."""
    for tool, commands in commands_by_tool.items():
        if commands:
            yield Change(line.format(tool), partial(_run_all, tool, commands))


def guest_changes(
    owner: str, bridge: str, subnets: Sequence[Subnet], ports: Sequence[int], *, is_routed: bool = False
) -> Iterator[Change]:
    """List the changes that let guests reach each other, the outside, and the host's DHCP, DNS and these TCP ports.

    The ports are for the first of the subnets, which is the IPv4 subnet.
    With `is_routed`, the outside may also reach the guests.
    """
    rules = [["route", "allow", "in", "on", bridge]]
    if is_routed:
        rules.append(["route", "allow", "out", "on", bridge])
    for port in ("53", *(_DHCP_PORTS[subnet.version] for subnet in subnets)):
        rules.append(["allow", "in", "on", bridge, "to", "any", "port", port])
    for port in map(str, ports):
        rules.append(["allow", "in", "on", bridge, "from", str(subnets[0]), "to", "any", "port", port, "proto", "tcp"])
    commands: dict[str, Sequence[Command]] = {"ufw": _ufw(owner, rules)}
    for tool in (_IPTABLES[subnet.version] for subnet in subnets):
        commands[tool] = _forwarding(tool, owner, bridge, is_routed=is_routed)
    commands["firewalld"] = firewalld.commands_to_admit(str(subnets[0]), ports, is_routed=is_routed)
    return _changes("~ {} rules for the cluster's bridge", commands)


def bridge_changes(owner: str, bridge: str, *, has_ipv6: bool) -> Iterator[Change]:
    """List the changes that let frames cross a bridge. With br_netfilter, those frames pass the FORWARD chain."""
    commands: dict[str, Sequence[Command]] = {"ufw": _ufw(owner, [["route", "allow", "in", "on", bridge]])}
    for version in (4, 6) if has_ipv6 else (4,):
        commands[_IPTABLES[version]] = _forwarding(_IPTABLES[version], owner, bridge)
    return _changes("~ {} rules for the copy's inside bridge", commands)


def guest_removal(owner: str, subnets: Iterable[Subnet], *, is_routed: bool) -> Iterator[Change]:
    """List the changes that take back all that `guest_changes` or `bridge_changes` has added."""
    commands = {"ufw": _ufw(owner, []), "firewalld": []}
    for tool in _IPTABLES.values():
        commands[tool] = _forwarding(tool, owner, None)
    for subnet in subnets:
        if subnet.version == 4:
            commands["firewalld"] += firewalld.commands_to_admit(str(subnet), [], is_routed=is_routed)
    return _changes("- {} rules", commands)


def port_changes(owner: str, ports: Sequence[int], zones: Collection[str]) -> list[Change]:
    """List the changes that let other machines reach exactly these TCP ports of the host."""
    rules = []
    if ports:
        rules.append(["allow", "to", "any", "port", ",".join(map(str, sorted(ports))), "proto", "tcp"])
    commands: dict[str, Sequence[Command]] = {
        "ufw": _ufw(owner, rules),
        "firewalld": firewalld.commands_to_open(ports, zones),
    }
    return list(_changes("~ {} rules for the host's ports", commands))
