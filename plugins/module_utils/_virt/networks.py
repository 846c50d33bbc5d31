"""A cluster's NAT network and its DHCP reservations."""

from __future__ import annotations

import ipaddress
import uuid
from collections.abc import Iterable
from dataclasses import dataclass
from ipaddress import IPv4Network
from xml.etree import ElementTree as ET

from .._basics.bindings import libvirt
from . import dns_plan
from .connection import element, unless_gone, xml
from .dns_state import DNSMASQ
from .ownership import Owner, owner_of

Reservation = tuple[str, str, str]


@dataclass(frozen=True)
class Network:
    handle: libvirt.virNetwork
    name: str
    owner: Owner | None
    bridge: str
    domain: str
    subnets: frozenset[IPv4Network]
    gateway: str
    active: bool


def _definitions(network: libvirt.virNetwork) -> dict[int, ET.Element]:
    """Return the live and the saved definition, as far as they exist, by the flag that updates each."""
    copies = [
        (network.isActive(), libvirt.VIR_NETWORK_UPDATE_AFFECT_LIVE, 0),
        (network.isPersistent(), libvirt.VIR_NETWORK_UPDATE_AFFECT_CONFIG, libvirt.VIR_NETWORK_XML_INACTIVE),
    ]
    return {flag: ET.fromstring(network.XMLDesc(kind)) for exists, flag, kind in copies if exists}


def _subnet(ip: ET.Element) -> IPv4Network:
    address = ipaddress.IPv4Address(ip.attrib["address"])
    classful = 8 if address.packed[0] < 128 else 16 if address.packed[0] < 192 else 24
    return IPv4Network(f"{address}/{ip.get('prefix') or ip.get('netmask') or classful}", strict=False)


def survey(connection: libvirt.virConnect) -> dict[str, Network]:
    """Return every network by name, stopped ones too."""
    found = {}
    for handle in connection.listAllNetworks():
        with unless_gone():
            roots = list(_definitions(handle).values())
            ips = [ip for root in roots for ip in root.iterfind("ip[@address]") if ip.get("family") != "ipv6"]
            bridge, domain = (
                next((each.attrib["name"] for each in roots[0].iterfind(f"{tag}[@name]")), "")
                for tag in ("bridge", "domain")
            )
            gateway = ips[0].attrib["address"] if ips else ""
            subnets = frozenset(map(_subnet, ips))
            found[handle.name()] = Network(
                handle, handle.name(), owner_of(roots[0]), bridge, domain, subnets, gateway, bool(handle.isActive())
            )
    return found


def bridge_name(subnet: IPv4Network) -> str:
    """No two networks on a host share a subnet, so none share this name."""
    return f"virbr-{int(subnet.network_address):08x}"


def definition(name: str, owner: Owner, domain: str, subnet: IPv4Network, *, register: bool) -> str:
    identity = str(uuid.uuid4())
    # Without no-hosts, dnsmasq would also serve the host's /etc/hosts, with its copy of the cluster's names.
    options = dns_plan.with_zone(["no-hosts"], f"apps.{domain}")
    root = element(
        "network",
        None,
        element("name", name),
        element("uuid", identity),
        element("metadata", None, owner.tag(identity)),
        element("forward", mode="nat"),
        element("bridge", name=bridge_name(subnet), stp="off", delay=0),
        # localOnly answers unknown names at once, where they would loop through the host's resolver.
        element("domain", name=domain, localOnly="yes", register="yes" if register else None),
        element("ip", address=subnet[1], prefix=subnet.prefixlen),
        element("dnsmasq:options", None, *(element("dnsmasq:option", value=each) for each in options)),
    )
    root.set("xmlns:dnsmasq", DNSMASQ)
    return xml(root)


def reserve(
    network: libvirt.virNetwork, wanted: Iterable[Reservation], gone: Iterable[Reservation] = (), *, check: bool = False
) -> bool:
    """Add and delete reservations, each (mac, name, ip), and leave the user's own alone."""
    steps = []
    for flag, root in _definitions(network).items():
        present = {(each.get("mac"), each.get("name"), each.get("ip")) for each in root.iterfind("ip/dhcp/host")}
        steps += [(libvirt.VIR_NETWORK_UPDATE_COMMAND_DELETE, each, flag) for each in gone if each in present]
        steps += [(libvirt.VIR_NETWORK_UPDATE_COMMAND_ADD_LAST, each, flag) for each in wanted if each not in present]
    if not check:
        for command, (mac, name, ip), flag in steps:
            network.update(
                command,
                libvirt.VIR_NETWORK_SECTION_IP_DHCP_HOST,
                -1,
                xml(element("host", mac=mac, name=name, ip=ip)),
                flag,
            )
    return bool(steps)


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
