"""Restart a network without leaving its running guests cut off."""

from __future__ import annotations

import contextlib
import copy
from collections.abc import Iterator
from xml.etree import ElementTree as ET

from .._basics.bindings import libvirt
from .connection import element, find_network, unless_gone, wrap_errors, xml


def attached(connection: libvirt.virConnect, name: str, bridge: str) -> Iterator[tuple[libvirt.virDomain, ET.Element]]:
    """Yield each running guest's interfaces on this network or its bridge."""
    for domain in connection.listAllDomains(libvirt.VIR_CONNECT_LIST_DOMAINS_ACTIVE):
        with unless_gone():
            for interface in ET.fromstring(domain.XMLDesc()).iterfind("devices/interface[source]"):
                source = interface.findall("source")[0]
                if source.get("network") == name or source.get("bridge") == bridge:
                    yield domain, interface


def reconnect(connection: libvirt.virConnect, network: libvirt.virNetwork) -> None:
    """Put guests back on a new bridge. libvirt does that only for a changed source, so each takes a detour."""
    interfaces = list(attached(connection, network.name(), network.bridgeName()))
    if not interfaces:
        return
    name = f"ocplab_spare_{network.UUIDString()}"
    second = find_network(connection, name) or connection.networkCreateXML(
        xml(element("network", None, element("name", name)))
    )
    for domain, interface in interfaces:
        source = interface.findall("source")[0]
        source.attrib.pop("portid", None)
        detour = copy.deepcopy(interface)
        if interface.get("type") == "network":
            detour.findall("source")[0].attrib = {"network": name}
        else:
            detour.findall("source")[0].attrib = {"bridge": second.bridgeName()}
        with wrap_errors(f"Guest {domain.name()}", "Restart libvirtd, which reconnects it."), unless_gone():
            for step in (detour, interface):
                domain.updateDeviceFlags(xml(step), libvirt.VIR_DOMAIN_AFFECT_LIVE)
    second.destroy()


def restart(connection: libvirt.virConnect, network: libvirt.virNetwork, definition: str) -> None:
    """Run the network with this live definition, or again with the old one if that fails. The saved one stays."""
    before = network.XMLDesc()
    network.destroy()
    try:
        reconnect(connection, connection.networkCreateXML(definition))
    except libvirt.libvirtError:
        with contextlib.suppress(libvirt.libvirtError):
            reconnect(connection, connection.networkCreateXML(before))
        raise
