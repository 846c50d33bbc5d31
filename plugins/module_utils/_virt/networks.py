"""libvirt's networks and their DHCP reservations."""

from __future__ import annotations

import ipaddress
import uuid
from collections.abc import Sequence
from dataclasses import dataclass
from ipaddress import IPv4Network, IPv6Network
from pathlib import Path
from xml.etree import ElementTree as ET

from .._basics import files
from .._basics.addressing import Reservation, bridge_name, mac_for
from .._basics.bindings import libvirt
from .._basics.cluster_tag import ClusterTag
from .._basics.errors import Failure
from .._basics.values import Subnet
from .connection import DNSMASQ, element, unless_gone, xml
from .ownership import tag_element, tag_of


@dataclass(frozen=True)
class Network:
    """One network of libvirt's, as it was observed."""

    handle: libvirt.virNetwork
    name: str
    tag: ClusterTag | None
    bridge: str
    domain: str
    subnets: frozenset[Subnet]
    gateway: str
    active: bool
    is_routed: bool = False


def _definitions(network: libvirt.virNetwork) -> dict[int, ET.Element]:
    """Return the live and the saved definition, as far as they exist, by the flag that updates each."""
    copies = {}
    if network.isActive():
        copies[libvirt.VIR_NETWORK_UPDATE_AFFECT_LIVE] = ET.fromstring(network.XMLDesc())
    if network.isPersistent():
        saved = network.XMLDesc(libvirt.VIR_NETWORK_XML_INACTIVE)
        copies[libvirt.VIR_NETWORK_UPDATE_AFFECT_CONFIG] = ET.fromstring(saved)
    return copies


def _subnet(ip: ET.Element) -> Subnet:
    """Return the subnet of an <ip>. Without a prefix or a netmask, libvirt goes by the address's class."""
    if ip.get("family") == "ipv6":
        return IPv6Network(f"{ip.attrib['address']}/{ip.get('prefix', 64)}", strict=False)
    address = ipaddress.IPv4Address(ip.attrib["address"])
    classful = 24
    if address.packed[0] < 128:
        classful = 8
    elif address.packed[0] < 192:
        classful = 16
    return IPv4Network(f"{address}/{ip.get('prefix') or ip.get('netmask') or classful}", strict=False)


def _name_in(root: ET.Element, tag: str) -> str:
    found = root.find(tag)
    if found is None:
        return ""
    return found.get("name", "")


def _describe(handle: libvirt.virNetwork) -> Network:
    roots = list(_definitions(handle).values())
    gateway, subnets = "", set()
    for root in roots:
        for ip in root.iterfind("ip[@address]"):
            subnets.add(_subnet(ip))
            if ip.get("family") != "ipv6":
                gateway = gateway or ip.attrib["address"]
    bridge, domain = _name_in(roots[0], "bridge"), _name_in(roots[0], "domain")
    is_active = bool(handle.isActive())
    is_routed = roots[0].find("forward[@mode='route']") is not None
    return Network(
        handle, handle.name(), tag_of(roots[0]), bridge, domain, frozenset(subnets), gateway, is_active, is_routed
    )


def survey(connection: libvirt.virConnect) -> dict[str, Network]:
    """Return every network by name, stopped ones too."""
    found = {}
    for handle in connection.listAllNetworks():
        with unless_gone():
            found[handle.name()] = _describe(handle)
    return found


def definition(
    name: str,
    tag: ClusterTag,
    domain: str,
    subnet: IPv4Network,
    subnet6: IPv6Network | None,
    forward: ET.Element,
    *,
    dnsmasq_options: Sequence[str],
    register: bool,
) -> str:
    identity = str(uuid.uuid4())
    # localOnly answers unknown names at once, where they would loop through the host's resolver.
    zone = element("domain", name=domain, localOnly="yes")
    if register:
        zone.set("register", "yes")
    ips = [element("ip", address=subnet[1], prefix=subnet.prefixlen)]
    if subnet6:
        ips.append(element("ip", family="ipv6", address=subnet6[1], prefix=subnet6.prefixlen))
    root = element(
        "network",
        None,
        element("name", name),
        element("uuid", identity),
        element("metadata", None, tag_element(tag, identity)),
        forward,
        element("bridge", name=bridge_name(subnet), stp="off", delay=0),
        # With a fixed MAC, running guests find their gateway at once if the network has to be defined again.
        element("mac", address=mac_for(subnet[1])),
        zone,
        *ips,
        element("dnsmasq:options", None, *(element("dnsmasq:option", value=each) for each in dnsmasq_options)),
    )
    root.set("xmlns:dnsmasq", DNSMASQ)
    return xml(root)


def bare_definition(name: str, tag: ClusterTag, bridge: str) -> str:
    """Return a network that is only a bridge. The host has no address there."""
    identity = str(uuid.uuid4())
    parts = [element("name", name), element("uuid", identity), element("metadata", None, tag_element(tag, identity))]
    return xml(element("network", None, *parts, element("bridge", name=bridge, stp="off", delay=0), ipv6="yes"))


def _index_of_ip(root: ET.Element, address: str) -> int:
    """Return the place of the <ip> for an address. Left to choose, libvirt takes the first that has DHCP."""
    for index, ip in enumerate(root.iterfind("ip")):
        if ipaddress.ip_address(address) in _subnet(ip):
            return index
    remedy = "Put its <ip> back with `virsh net-edit`, or undefine the network and run again."
    raise Failure(f"Network {root.findtext('name')}", f"it has no subnet for {address}", remedy)


def reservation_updates(
    network: libvirt.virNetwork, wanted: Sequence[Reservation], gone: Sequence[Reservation] = ()
) -> list[tuple[int, int, str, int]]:
    """Return the updates that add and delete these reservations. The user's own reservations are left alone."""
    steps = []
    for flag, root in _definitions(network).items():
        present = [dict(host.attrib) for host in root.iterfind("ip/dhcp/host")]
        delete, add = libvirt.VIR_NETWORK_UPDATE_COMMAND_DELETE, libvirt.VIR_NETWORK_UPDATE_COMMAND_ADD_LAST
        due = [(delete, each) for each in gone if each.attributes in present]
        due += [(add, each) for each in wanted if each.attributes not in present]
        for command, reservation in due:
            host = xml(ET.Element("host", reservation.attributes))
            steps.append((command, _index_of_ip(root, reservation.address), host, flag))
    return steps


def reserve(network: libvirt.virNetwork, wanted: Sequence[Reservation], gone: Sequence[Reservation] = ()) -> None:
    for command, index, host, flag in reservation_updates(network, wanted, gone):
        network.update(command, libvirt.VIR_NETWORK_SECTION_IP_DHCP_HOST, index, host, flag)


def remove(network: libvirt.virNetwork | libvirt.virStoragePool) -> None:
    """Stop and undefine a network, or a pool, which has the same calls."""
    with unless_gone():
        if network.isActive():
            network.destroy()
        if network.isPersistent():
            network.undefine()


def reserved(network: libvirt.virNetwork) -> dict[str, str]:
    """Return the reserved addresses by MAC."""
    return {
        each.attrib["mac"]: each.attrib["ip"]
        for each in ET.fromstring(network.XMLDesc()).iterfind("ip/dhcp/host[@mac][@ip]")
    }


def bytes_to_guests(bridge: str) -> int:
    """Return what a network's guests have received from outside it, since the network started.

    The guests' own counters would include what they send to each other, which never stops.
    """
    return int(files.read(Path("/sys/class/net", bridge, "statistics/tx_bytes")) or 0)
