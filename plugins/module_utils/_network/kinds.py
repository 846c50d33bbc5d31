"""The kinds of network that a cluster can have. Each kind is a module with the members of `NetworkKind`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Protocol
from xml.etree import ElementTree as ET

from .._basics.changes import Change
from .._model.plan import NetworkPlan
from .._model.variables import NAT, ROUTED
from . import nat, routed


class NetworkKind(Protocol):
    """One way in which the guests' traffic leaves the host."""

    @property
    def ZONE(self) -> str:
        """The firewalld zone that libvirt gives such a network's bridge."""

    def forward(self, network: NetworkPlan, /) -> ET.Element:
        """Return the <forward> of the network's definition."""

    def firewall_changes(self, network: NetworkPlan, host_ports: Sequence[int]) -> Iterable[Change]:
        """List the rules that the host's firewall needs. The guests have to reach `host_ports` on the host itself."""


KINDS: dict[str, NetworkKind] = {NAT: nat, ROUTED: routed}


def of(network: NetworkPlan) -> NetworkKind:
    return KINDS[network.kind]
