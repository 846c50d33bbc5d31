"""A network whose addresses the LAN reaches. _resources/lan_access.py limits that to the open ports."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from xml.etree import ElementTree as ET

from .._basics.changes import Change
from .._host import firewall
from .._model.plan import NetworkPlan
from .._virt.connection import element

ZONE = "libvirt-routed"


def forward(_network: NetworkPlan, /) -> ET.Element:
    return element("forward", mode="route")


def firewall_changes(network: NetworkPlan, host_ports: Sequence[int]) -> Iterable[Change]:
    return firewall.guest_changes(network.name, network.bridge, network.host_subnets, host_ports, is_routed=True)
