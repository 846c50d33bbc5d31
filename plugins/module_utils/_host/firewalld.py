"""Open ports in firewalld without a reload, which would drop other programs' rules.

They are rich rules with a priority of ours, so that closing them cannot close a port that someone else opened.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path

from .._basics import files, process
from .._basics.changes import Change, alter
from .._basics.errors import Failure
from . import system

_FOR_OUTSIDE, _FOR_GUESTS = 'rule priority="26443"', 'rule priority="26444"'
_CLOSED_ZONES = ("drop", "block", "external")
_ROUTED_TO_HOST = "libvirt-to-host"


def is_running() -> bool:
    return bool(system.active_units("firewalld.service"))


def _zones(command: Sequence[str], kind: str = "zone") -> dict[str, str]:
    """Return what is listed for each zone or each policy, beginning with `(default, active)` or the like."""
    listing = process.run([*command, "--list-all-zones" if kind == "zone" else "--list-all-policies"], "firewalld")
    return dict(re.findall(r"^(\S+)(.*\n(?:[ \t].*\n)*)", listing, re.MULTILINE))


def _configurations(*, adding: bool) -> list[list[str]]:
    """Return the command for each configuration to change. A firewalld that is off only loses what we once saved."""
    if is_running():
        return [["firewall-cmd", "--permanent"], ["firewall-cmd"]]
    saved = "".join(map(files.read, Path("/etc/firewalld").glob("*/*.xml")))
    if not adding and re.search(r'priority="2644[34]"', saved) and process.which("firewall-offline-cmd"):
        return [["firewall-offline-cmd"]]
    return []


def _rule_commands(beginning: str, wanted: Mapping[str, set[str]], kind: str = "zone") -> list[list[str]]:
    """Return the commands that give each zone exactly the wanted rules, among the rules with this beginning."""
    commands = []
    for command in _configurations(adding=any(wanted.values())):
        for zone, listed in _zones(command, kind).items():
            present = set(re.findall(rf"{re.escape(beginning)} .*accept", listed))
            needed = wanted.get(zone, set())
            for verb, rules in (("remove", present - needed), ("add", needed - present)):
                if rules:
                    commands.append([*command, f"--{kind}={zone}", *(f"--{verb}-rich-rule={rule}" for rule in rules)])
    return commands


def _outward_zones(zones: Mapping[str, str], named: Collection[str]) -> set[str]:
    """Return the zones through which other machines reach the host, less closed ones that are not named."""
    default = process.run(["firewall-cmd", "--get-default-zone"], "firewalld").strip()
    outward = set()
    for zone, listed in zones.items():
        is_in_use = zone == default or "active" in listed.partition("\n")[0]
        is_closed = zone in _CLOSED_ZONES or re.search(r"target: (DROP|%*REJECT)", listed)
        if zone.lower() in named or (is_in_use and not is_closed and not zone.startswith(("libvirt", "docker"))):
            outward.add(zone)
    return outward


def refuse_unreachable(named_zones: Collection[str]) -> None:
    """Fail if a named zone does not exist, or if there is no zone to open."""
    if not is_running():
        return
    zones = _zones(["firewall-cmd"])
    if set(named_zones) - set(map(str.lower, zones)):
        raise Failure("ocplab_expose_zones", "it names a zone that firewalld lacks", f"Choose from {', '.join(zones)}.")
    if not _outward_zones(zones, named_zones):
        remedy = "Name the one to open in ocplab_expose_zones. `firewall-cmd --get-active-zones` lists them."
        raise Failure("ocplab_expose", "every firewalld zone in use is a closed one", remedy)


def commands_to_open(ports: Sequence[int], named_zones: Collection[str]) -> list[list[str]]:
    """Return the commands that let other machines reach these TCP ports of the host, and no other ports of ours."""
    if not ports:
        return _rule_commands(_FOR_OUTSIDE, {})
    if not is_running():
        return []
    rules = {f'{_FOR_OUTSIDE} port port="{port}" protocol="tcp" accept' for port in ports}
    return _rule_commands(_FOR_OUTSIDE, dict.fromkeys(_outward_zones(_zones(["firewall-cmd"]), named_zones), rules))


def _has_policy() -> bool:
    """Tell whether libvirt is new enough to have a zone and policies for routed networks."""
    return Path(f"/usr/lib/firewalld/policies/{_ROUTED_TO_HOST}.xml").exists()


def commands_to_admit(subnet: str, ports: Sequence[int], *, is_routed: bool) -> list[list[str]]:
    """Return the commands that let guests reach these TCP ports. libvirt admits only DHCP, DNS, SSH and TFTP."""
    beginning = f'{_FOR_GUESTS} family="ipv4" source address="{subnet}"'
    rules = {f'{beginning} port port="{port}" protocol="tcp" accept' for port in ports}
    if is_routed and _has_policy():
        return _rule_commands(beginning, {_ROUTED_TO_HOST: rules}, "policy")
    return _rule_commands(beginning, {"libvirt": rules})


def zone_changes(bridge: str, zone: str) -> Iterator[Change]:
    """List the change that gives a bridge its zone. A bridge has none if libvirt started before firewalld."""
    if is_running() and process.attempt(["firewall-cmd", f"--get-zone-of-interface={bridge}"]).returncode:
        if not _has_policy():
            zone = "libvirt"
        command = ["firewall-cmd", f"--zone={zone}", f"--change-interface={bridge}"]
        yield alter(f"bridge {bridge}: put in firewalld's zone {zone}", lambda: process.run(command, "firewalld"))
