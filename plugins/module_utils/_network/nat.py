"""A network behind the host's address. The guests reach the outside, and only the host reaches the guests."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from xml.etree import ElementTree as ET

from .._basics.changes import Change
from .._host import firewall
from .._model.plan import NetworkPlan
from .._virt.connection import element

ZONE = "libvirt"


def forward(network: NetworkPlan) -> ET.Element:
    made = element("forward", mode="nat")
    if network.subnet6 in network.host_subnets:
        made.append(element("nat", ipv6="yes"))
    return made


def firewall_changes(network: NetworkPlan, host_ports: Sequence[int]) -> Iterable[Change]:
    return firewall.guest_changes(network.name, network.bridge, network.host_subnets, host_ports)
