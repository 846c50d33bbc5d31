"""The few firewall rules that libvirt does not make itself. Each carries its owner's name, and leaves with it.

Under firewalld, libvirt puts the bridge in a zone of its own, which lets a cluster work.
"""

from __future__ import annotations

import re
import shlex
from collections.abc import Sequence
from pathlib import Path

from .._basics import files, process
from . import system

Rule = Sequence[str]
_PRIORITY = 26443


def _ufw(owner: str, wanted: Sequence[Rule], *, check: bool) -> bool:
    if not process.which("ufw"):
        return False
    saved = files.read(Path("/etc/ufw/user.rules"))
    enabled = re.search(r"^ENABLED=yes", files.read(Path("/etc/ufw/ufw.conf")), re.MULTILINE)
    # ufw stores comments as hex. Looking for ours spares the slow call when there is nothing to do.
    count = len(re.findall(rf"comment={owner.encode().hex()}$", saved, re.MULTILINE))
    if count == len(wanted) or (not enabled and wanted):
        return False
    if not check:
        for line in process.run(["ufw", "show", "added"], "ufw").splitlines():
            if line.endswith(f" comment '{owner}'"):
                words = shlex.split(line)[1:-2]
                routed = words[0] == "route"
                process.run(["ufw", *words[:routed], "delete", *words[routed:]], "ufw")
        for rule in wanted:
            process.run(["ufw", *rule, "comment", owner], "ufw")
    return True


def _forwarding(owner: str, bridge: str | None, *, check: bool) -> bool:
    """Docker sets iptables' FORWARD policy to DROP, which overrules libvirt where that uses nftables."""
    listed = [shlex.split(line) for line in process.attempt(["iptables", "-w", "-S", "FORWARD"]).stdout.splitlines()]
    ours = [rule[1:] for rule in listed if owner in rule]
    blocked = ["-P", "FORWARD", "DROP"] in listed and not any(
        rule[-1].startswith(("LIBVIRT_", "ufw-")) for rule in listed
    )
    wanted = []
    if bridge and blocked:
        wanted = [["-i", bridge], ["-o", bridge, "-m", "conntrack", "--ctstate", "RELATED,ESTABLISHED"]]
    if len(ours) == len(wanted):
        return False
    if not check:
        for rule in ours:
            process.run(["iptables", "-w", "-D", *rule], "iptables")
        for rule in wanted:
            process.run(
                ["iptables", "-w", "-I", "FORWARD", *rule, "-m", "comment", "--comment", owner, "-j", "ACCEPT"],
                "iptables",
            )
    return True


def _firewalld(ports: Sequence[int], *, check: bool) -> bool:
    """Open ports without a reload, which would drop other programs' rules.

    They are rich rules with a priority of ours, so that closing them cannot close a port that someone else opened.
    """
    if not system.active_units("firewalld.service"):
        return False
    changed = False
    for where in ([], ["--permanent"]):
        listing = process.run(["firewall-cmd", *where, "--list-all-zones"], "firewalld")
        if not where:
            marked = re.findall(r"^(\S+) \(.*(?:active|default)", listing, re.MULTILINE)
            default = process.run(["firewall-cmd", "--get-default-zone"], "firewalld").strip()
            outward = {zone for zone in (*marked, default) if not zone.startswith(("libvirt", "docker"))}
        for zone, body in re.findall(r"^(\S+).*\n((?:[ \t].*\n)*)", listing, re.MULTILINE):
            present = set(re.findall(rf'rule priority="{_PRIORITY}" .*accept', body))
            wanted = {
                f'rule priority="{_PRIORITY}" port port="{port}" protocol="tcp" accept'
                for port in ports
                if zone in outward
            }
            for verb, rules in (("remove", present - wanted), ("add", wanted - present)):
                changed = changed or bool(rules)
                if rules and not check:
                    process.run(
                        ["firewall-cmd", *where, f"--zone={zone}", *(f"--{verb}-rich-rule={rule}" for rule in rules)],
                        "firewalld",
                    )
    return changed


def admit_bridge(owner: str, bridge: str | None, *, check: bool) -> list[str]:
    """Let guests reach the host's DHCP and DNS, each other and the outside. Without a bridge, take that back."""
    rules = []
    if bridge:
        rules = [["allow", "in", "on", bridge, "to", "any", "port", port] for port in ("53", "67")]
        rules.append(["route", "allow", "in", "on", bridge])
    changed = {"ufw": _ufw(owner, rules, check=check), "iptables": _forwarding(owner, bridge, check=check)}
    return [name for name, did in changed.items() if did]


def open_ports(owner: str, ports: Sequence[int], *, check: bool) -> list[str]:
    """Let other machines reach these TCP ports of the host. Without ports, close them again."""
    rules = [["allow", f"{','.join(map(str, ports))}/tcp"]] if ports else []
    changed = {"ufw": _ufw(owner, rules, check=check), "firewalld": _firewalld(ports, check=check)}
    return [name for name, did in changed.items() if did]
