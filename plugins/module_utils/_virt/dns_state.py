"""DNS records as libvirt stores them in one definition of a network: entries by address, and dnsmasq options."""

from __future__ import annotations

import ipaddress
import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple
from xml.etree import ElementTree as ET

from .._basics.values import Address
from .connection import element, xml
from .dns_records import TARGET_LABEL, Answers, Srv

DNSMASQ = "http://libvirt.org/schemas/network/dnsmasq/1.0"
# See dns_update.py. The address is in the prefix that is reserved for discarding traffic.
STAND_BY_ADDRESS = ipaddress.ip_address("100::c1ab")


def canonical(name: str) -> str:
    return name.lower().removesuffix(".")


class Host(NamedTuple):
    address: Address
    names: tuple[str, ...]

    def element(self) -> ET.Element:
        return element("host", None, *(element("hostname", name) for name in self.names), ip=self.address)


class Txt(NamedTuple):
    name: str
    value: str

    @classmethod
    def holding(cls, name: str, text: str) -> Txt:
        """The value goes into dnsmasq's file, where only quotes keep a comma, a # or an outer space as text."""
        plain = text and text == text.strip() and not re.search(r"[,#\\]", text)
        return cls(name, text if plain else '"{}"'.format(text.replace("\\", "\\\\")))

    @property
    def text(self) -> str:
        quoted = re.fullmatch(r'"([^"]*)"', self.value)
        return quoted[1].replace("\\\\", "\\") if quoted else self.value

    def element(self) -> ET.Element:
        return element("txt", name=self.name, value=self.value)


class Service(NamedTuple):
    service: str
    protocol: str
    domain: str | None
    target: str | None
    port: str | None
    priority: str | None
    weight: str | None

    def name(self, default_domain: str) -> str:
        return canonical(f"_{self.service}._{self.protocol}.{self.domain or default_domain}")

    @property
    def srv(self) -> Srv:
        return Srv(canonical(self.target or ""), int(self.port or 1), int(self.priority or 0), int(self.weight or 0))

    def element(self) -> ET.Element:
        return element("srv", **self._asdict())


class Wildcard(NamedTuple):
    """A zone whose names are a CNAME to `target`, or, without one, have the `fixed` addresses of address= options."""

    target: str | None
    fixed: frozenset[Address] = frozenset()


def address_option(option: str) -> tuple[list[str], Address | None]:
    """Return the zones and the address of dnsmasq's address=/ZONE/.../IP; no zones for any other option."""
    match = re.fullmatch(r"\s*address\s*=\s*/(.+)/([^/]+)", option)
    try:
        if match:
            return [canonical(zone).lstrip("*.") for zone in match[1].split("/")], ipaddress.ip_address(
                match[2].strip()
            )
    except ValueError:
        pass
    return [], None


def cname_option(option: str) -> tuple[str, str] | None:
    """Return the zone and target of dnsmasq's cname=*.ZONE,TARGET."""
    match = re.fullmatch(r"\s*cname\s*=\s*\*\.([^,\s]+)\s*,\s*([^,\s]+)\s*(,\s*\d+\s*)?", option)
    return (canonical(match[1]), canonical(match[2])) if match else None


@dataclass(frozen=True)
class DnsState:
    hosts: tuple[Host, ...]
    txts: tuple[Txt, ...]
    services: tuple[Service, ...]
    options: tuple[str, ...]
    domain: str = ""
    reservations: Mapping[Address, str] = field(default_factory=dict)
    served: bool = True

    @classmethod
    def parse(cls, definition: str) -> DnsState:
        root = ET.fromstring(definition)
        domain = root.find("domain[@name]")
        return cls(
            tuple(
                Host(ipaddress.ip_address(each.attrib["ip"]), tuple(name.text or "" for name in each))
                for each in root.iterfind("dns/host")
            ),
            tuple(Txt(each.attrib["name"], each.get("value", "")) for each in root.iterfind("dns/txt")),
            tuple(Service._make(map(each.get, Service._fields)) for each in root.iterfind("dns/srv")),
            tuple(each.attrib["value"] for each in root.iterfind(f"{{{DNSMASQ}}}options/*")),
            "" if domain is None else canonical(domain.attrib["name"]),
            {
                ipaddress.ip_address(each.attrib["ip"]): each.attrib["name"]
                for each in root.iterfind("ip/dhcp/host[@ip][@name]")
            },
            root.find("ip") is not None and root.find("dns[@enable='no']") is None,
        )

    def written_into(self, definition: str) -> str:
        """Return the definition with these records and options. minidom keeps the prefixes in other tools' metadata."""
        from xml.dom import minidom

        document = minidom.parseString(definition)
        root = document.getElementsByTagName("network")[0]

        def fill(tag: str, replaced: tuple[str, ...], children: list[ET.Element]) -> None:
            found = [each for each in root.getElementsByTagName(tag) if each.parentNode is root]
            parent = found[0] if found else root.appendChild(document.createElement(tag))
            for old in [each for each in parent.childNodes if each.nodeName in replaced]:
                parent.removeChild(old)
            for child in children:
                made = parent.appendChild(document.createElement(child.tag))
                for name, value in child.items():
                    made.setAttribute(name, value)
                for inner in child:
                    made.appendChild(minidom.parseString(xml(inner)).getElementsByTagName(inner.tag)[0])

        entries: list[Txt | Service | Host] = [*self.txts, *self.services, *self.hosts]
        fill("dns", ("host", "txt", "srv"), [each.element() for each in entries])
        root.setAttribute("xmlns:dnsmasq", DNSMASQ)
        fill("dnsmasq:options", ("dnsmasq:option",), [element("dnsmasq:option", value=each) for each in self.options])
        return document.toxml()

    def key(self, name: str) -> str:
        """Return what identifies a host name: dnsmasq also serves one without a dot inside the network's domain."""
        name = canonical(name)
        return f"{name}.{self.domain}" if self.domain and "." not in name else name

    def names_by_address(self) -> dict[Address, tuple[str, ...]]:
        """Return what is served, however the entries are split. Each address's first name is its reverse name."""
        served: dict[Address, list[str]] = defaultdict(list)
        for host in self.hosts:
            if host.address != STAND_BY_ADDRESS:
                served[host.address] += " ".join(host.names).split()
        # A stand-by entry is left only by a run that was killed; it may have the one copy of an address's names.
        for host in self.hosts:
            if host.address == STAND_BY_ADDRESS:
                address, *names = host.names[0].splitlines()[-1].split()
                served.setdefault(ipaddress.ip_address(address), names)
        return {address: tuple(dict.fromkeys(names)) for address, names in served.items()}

    def addresses_by_name(self) -> dict[str, frozenset[Address]]:
        found: dict[str, set[Address]] = defaultdict(set)
        for address, names in self.names_by_address().items():
            for name in names:
                found[self.key(name)].add(address)
        return {name: frozenset(addresses) for name, addresses in found.items()}

    def wildcards(self) -> dict[str, Wildcard]:
        found: dict[str, Wildcard] = {}
        for zones, address in map(address_option, self.options):
            for zone in zones:
                if address and zone != "#":
                    found[zone] = Wildcard(None, found.get(zone, Wildcard(None)).fixed | {address})
        authoritative = [
            canonical(each.split("=")[-1].split(",")[0].strip()) for each in self.options if "auth-zone" in each
        ]
        for zone, target in filter(None, map(cname_option, self.options)):
            if any(f".{zone}".endswith(f".{each}") for each in authoritative):
                found[zone] = Wildcard(self.key(target))
        return found

    def answers(self) -> dict[str, Answers]:
        addresses = self.addresses_by_name()
        for zone, wildcard in self.wildcards().items():
            addresses[f"*.{zone}"] = addresses.get(wildcard.target or "", wildcard.fixed)
        texts = {canonical(each.name): each.text for each in self.txts}
        services: dict[str, set[Srv]] = defaultdict(set)
        for each in self.services:
            services[each.name(self.domain)].add(each.srv)
        found = {
            name: Answers(addresses.get(name, frozenset()), frozenset(services.get(name, ())), texts.get(name))
            for name in sorted({*addresses, *texts, *services})
            if not name.startswith(f"{TARGET_LABEL}.")
        }
        return {name: answers for name, answers in found.items() if answers != Answers()}
