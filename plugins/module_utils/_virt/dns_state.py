"""DNS records as libvirt stores them in one definition of a network: entries by address, and dnsmasq options."""

from __future__ import annotations

import ipaddress
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple
from xml.etree import ElementTree as ET

from .._basics.values import Address
from .connection import DNSMASQ, element, xml
from .dns_records import TARGET_LABEL, Answers, Srv

if TYPE_CHECKING:
    from xml.dom import minidom

# See dns_update.py. The address is in the prefix that is reserved for discarding traffic.
STAND_BY_ADDRESS = ipaddress.ip_address("100::c1ab")
STAND_BY_NAME = "stand-by.invalid"


def canonical(name: str) -> str:
    """Return a name as dnsmasq compares it."""
    return name.lower().removesuffix(".")


def is_within(name: str, zone: str) -> bool:
    return f".{name}".endswith(f".{zone}")


def zones_above(name: str) -> list[str]:
    """Return the zones that a name is in, the closest first."""
    labels = name.split(".")
    return [".".join(labels[start:]) for start in range(1, len(labels))]


class Host(NamedTuple):
    """A <host> entry."""

    address: Address
    names: tuple[str, ...]

    @property
    def is_stand_by(self) -> bool:
        """Whether this is a temporary entry, whose one name holds whole lines for dnsmasq's hosts file."""
        return self.names[0].startswith(f"{STAND_BY_NAME}\n")

    @property
    def served_names(self) -> list[str]:
        """Return the names as dnsmasq reads them: white space in one makes it several."""
        return " ".join(self.names).split()

    def element(self) -> ET.Element:
        names = [element("hostname", name) for name in self.names]
        return element("host", None, *names, ip=self.address)


def names_of(hosts: Iterable[Host]) -> dict[Address, tuple[str, ...]]:
    """Return each address's names, once each and in the order of the entries."""
    found: dict[Address, tuple[str, ...]] = {}
    for host in hosts:
        names = [*found.get(host.address, ()), *host.served_names]
        found[host.address] = tuple(dict.fromkeys(names))
    return found


class Txt(NamedTuple):
    """A <txt> entry."""

    name: str
    value: str

    @classmethod
    def holding(cls, name: str, text: str) -> Txt:
        """Return the entry that serves this text. In dnsmasq's file only quotes keep a comma, # or an outer space."""
        if text and text == text.strip() and not re.search(r"[,#\\]", text):
            return cls(name, text)
        escaped = text.replace("\\", "\\\\")
        return cls(name, f'"{escaped}"')

    @property
    def text(self) -> str:
        """Return the text that is served, without the quoting."""
        if quoted := re.fullmatch(r'"([^"]*)"', self.value):
            return quoted[1].replace("\\\\", "\\")
        return self.value

    def element(self) -> ET.Element:
        return element("txt", name=self.name, value=self.value)


class Service(NamedTuple):
    """An <srv> entry."""

    service: str
    protocol: str
    domain: str | None
    target: str | None
    port: str | None
    priority: str | None
    weight: str | None

    @property
    def identity(self) -> tuple[str | None, ...]:
        """Return the attributes by which libvirt tells SRV entries apart."""
        return self.service, self.protocol, self.domain, self.target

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


def _address(text: str) -> Address | None:
    try:
        return ipaddress.ip_address(text.strip())
    except ValueError:
        return None


def address_option(option: str) -> tuple[list[str], Address | None]:
    """Return the zones and the address of dnsmasq's address=/ZONE/.../IP; no zones for any other option."""
    match = re.fullmatch(r"\s*address\s*=\s*/(.+)/([^/]+)", option)
    if not match:
        return [], None
    # In the place of an address, # stands for the null address.
    address = _address(match[2].replace("#", "0.0.0.0"))
    if address is None:
        return [], None
    return [canonical(zone).lstrip("*.") for zone in match[1].split("/")], address


def option_fields(option: str) -> tuple[str, list[str]]:
    """Split a dnsmasq option into its keyword and its comma-separated values."""
    keyword, _, value = option.partition("=")
    return keyword.strip(), re.split(r"\s*,\s*", value.strip())


class NamingOption(NamedTuple):
    """A host-record= option, which gives names `addresses`, or a cname= option, which gives them a `target`."""

    names: list[str]
    addresses: set[Address]
    target: str | None = None

    @classmethod
    def parse(cls, option: str) -> NamingOption:
        """Read an option. One of another kind has no names, and a wildcard is not among them."""
        keyword, fields = option_fields(option)
        if keyword not in ("host-record", "cname"):
            return cls([], set())
        names, addresses = [], set()
        for text in fields:
            if address := _address(text):
                addresses.add(address)
            elif text and not text.isdigit() and not text.startswith("*"):
                names.append(canonical(text))
        if keyword == "cname" and names:
            return cls(names[:-1], set(), names[-1])
        return cls(names, addresses)


def wildcard_cnames(option: str) -> dict[str, str]:
    """Return the target of each wildcard in dnsmasq's cname=ALIAS,...,TARGET, by its zone."""
    target = NamingOption.parse(option).target
    if not target:
        return {}
    _, fields = option_fields(option)
    return {canonical(alias[2:]): target for alias in fields if alias.startswith("*.")}


def _not_overridden(fixed: frozenset[Address], own: frozenset[Address]) -> frozenset[Address]:
    """Return the addresses of an address= option that still answer. A name's own hide those of the same family."""
    families = {address.version for address in own}
    remaining = set()
    for address in fixed:
        if address.version not in families:
            remaining.add(address)
    return frozenset(remaining)


def _replace_children(root: minidom.Element, tag: str, replaced: tuple[str, ...], children: list[ET.Element]) -> None:
    """Put these children in the place of those with the `replaced` tags, in a section that is made if need be."""
    from xml.dom import minidom

    document = minidom.Document()
    for section in root.getElementsByTagName(tag):
        if section.parentNode is root:
            break
    else:
        section = root.appendChild(document.createElement(tag))
    for old in list(section.childNodes):
        if old.nodeName in replaced:
            section.removeChild(old)
    for child in children:
        made = section.appendChild(document.createElement(child.tag))
        for name, value in child.items():
            made.setAttribute(name, value)
        for inner in child:
            made.appendChild(minidom.parseString(xml(inner)).getElementsByTagName(inner.tag)[0])


@dataclass(frozen=True)
class DnsState:
    """The DNS records in one definition of a network. `served` is whether libvirt runs a DNS server for it."""

    hosts: tuple[Host, ...]
    txts: tuple[Txt, ...]
    services: tuple[Service, ...]
    options: tuple[str, ...]
    domain: str = ""
    reservations: Mapping[Address, str] = field(default_factory=dict)
    served: bool = True

    @classmethod
    def parse(cls, definition: str) -> DnsState:
        """Read a network's XML."""
        root = ET.fromstring(definition)
        hosts, txts, services, reservations = [], [], [], {}
        for entry in root.iterfind("dns/host"):
            names = tuple(name.text or "" for name in entry)
            hosts.append(Host(ipaddress.ip_address(entry.attrib["ip"]), names))
        for entry in root.iterfind("dns/txt"):
            txts.append(Txt(entry.attrib["name"], entry.get("value", "")))
        for entry in root.iterfind("dns/srv"):
            services.append(Service._make(entry.get(attribute) for attribute in Service._fields))
        for entry in root.iterfind("ip/dhcp/host[@ip][@name]"):
            reservations[ipaddress.ip_address(entry.attrib["ip"])] = entry.attrib["name"]
        options = tuple(entry.attrib["value"] for entry in root.iterfind(f"{{{DNSMASQ}}}options/*"))
        domain = ""
        if (domain_element := root.find("domain[@name]")) is not None:
            domain = canonical(domain_element.attrib["name"])
        served = root.find("ip") is not None and root.find("dns[@enable='no']") is None
        return cls(tuple(hosts), tuple(txts), tuple(services), options, domain, reservations, served)

    def written_into(self, definition: str) -> str:
        """Return the definition with these records and options. minidom keeps the prefixes in other tools' metadata."""
        from xml.dom import minidom

        document = minidom.parseString(definition)
        root = document.getElementsByTagName("network")[0]
        entries: list[Txt | Service | Host] = [*self.txts, *self.services, *self.hosts]
        _replace_children(root, "dns", ("host", "txt", "srv"), [each.element() for each in entries])
        root.setAttribute("xmlns:dnsmasq", DNSMASQ)
        options = [element("dnsmasq:option", value=each) for each in self.options]
        _replace_children(root, "dnsmasq:options", ("dnsmasq:option",), options)
        return document.toxml()

    def key(self, name: str) -> str:
        """Return what identifies a host name: dnsmasq also serves one without a dot inside the network's domain."""
        name = canonical(name)
        if "." in name or not self.domain or name in self.option_names:
            return name
        return f"{name}.{self.domain}"

    def names_by_address(self) -> dict[Address, tuple[str, ...]]:
        """Return the entries' names, however they are split. Each address's first name is its reverse name."""
        carried, ordinary = [], []
        for host in self.hosts:
            if not host.is_stand_by:
                ordinary.append(host)
                continue
            # A stand-by entry is left only by a run that was killed; it may have the one copy of an address's names.
            for line in host.names[0].splitlines()[1:]:
                address, *names = line.split()
                carried.append(Host(ipaddress.ip_address(address), tuple(names)))
        return names_of([*carried, *ordinary])

    def addresses_by_name(self) -> dict[str, frozenset[Address]]:
        """Return the addresses that the entries give each name."""
        found: dict[str, frozenset[Address]] = defaultdict(frozenset)
        for address, names in self.names_by_address().items():
            for name in names:
                found[self.key(name)] |= {address}
        return dict(found)

    def is_authority_for(self, name: str) -> bool:
        """Whether the name is in an auth-zone=. Only there do wildcard CNAMEs work, and there address= does not."""
        for option in self.options:
            keyword, fields = option_fields(option)
            if keyword == "auth-zone" and is_within(name, canonical(fields[0])):
                return True
        return False

    @cached_property
    def fixed_addresses(self) -> dict[str, frozenset[Address]]:
        """Return what address= options serve. /ZONE/ stands for ZONE and *.ZONE, /*.ZONE/ for the latter alone."""
        found: dict[str, frozenset[Address]] = defaultdict(frozenset)
        for option in self.options:
            zones, address = address_option(option)
            if address is None:
                continue
            addresses = {address}
            if option.rstrip().endswith("#"):
                addresses.add(ipaddress.ip_address("::"))
            for zone, spelling in zip(zones, option.split("/")[1:]):
                if self.is_authority_for(zone):
                    continue
                found[f"*.{zone}"] |= addresses
                if zone != "#" and not spelling.startswith("*."):
                    found[zone] |= addresses
        return dict(found)

    @cached_property
    def host_records(self) -> dict[str, frozenset[Address]]:
        """Return what host-record= options serve."""
        found: dict[str, frozenset[Address]] = defaultdict(frozenset)
        for option in map(NamingOption.parse, self.options):
            if option.addresses:
                for name in option.names:
                    found[name] |= option.addresses
        return dict(found)

    @cached_property
    def aliases(self) -> dict[str, str]:
        """Return the target of each plain name in a cname= option."""
        found = {}
        for option in map(NamingOption.parse, self.options):
            if option.target:
                found.update(dict.fromkeys(option.names, option.target))
        return found

    @cached_property
    def option_names(self) -> set[str]:
        """Return the names that come from address=, host-record= or plain cname= options."""
        return {*self.fixed_addresses, *self.host_records, *self.aliases}

    def served_addresses(self) -> dict[str, frozenset[Address]]:
        """Return the addresses of each name that has an entry or an option of its own, as dnsmasq combines them."""
        found = self.addresses_by_name()
        for name, addresses in self.host_records.items():
            found[name] = found.get(name, frozenset()) | addresses
        # The aliases come first, since dnsmasq does not follow a CNAME to an address= option.
        for alias, target in self.aliases.items():
            # The steps are counted: dnsmasq refuses a loop of CNAMEs, but a stopped network may have one.
            for _ in self.aliases:
                target = self.aliases.get(target, target)
            found[alias] = found.get(self.key(target), frozenset())
        for name, addresses in self.fixed_addresses.items():
            if not name.startswith("*.") and name not in self.aliases:
                own = found.get(name, frozenset())
                found[name] = own | _not_overridden(addresses, own)
        return found

    def wildcards(self) -> dict[str, Wildcard]:
        """Return the wildcards that work, by zone."""
        found: dict[str, Wildcard] = {}
        for name, addresses in self.fixed_addresses.items():
            if name.startswith("*.") and name != "*.#":
                found[name[2:]] = Wildcard(None, addresses)
        for option in self.options:
            for zone, target in wildcard_cnames(option).items():
                if self.is_authority_for(zone):
                    found[zone] = Wildcard(self.key(target))
        return found

    def fixed_zone_over(self, name: str, own: frozenset[Address]) -> str | None:
        """Return the zone above a name whose address= option adds to the name's `own` addresses. # is every zone."""
        for zone in (*zones_above(name), "#"):
            fixed = self.fixed_addresses.get(f"*.{zone}")
            if not fixed:
                continue
            if _not_overridden(fixed, own) and not self.is_authority_for(name):
                return zone
            break
        return None

    def answers(self) -> dict[str, Answers]:
        """Return every name that has records, wildcards included, in alphabetical order."""
        addresses = self.served_addresses()
        for zone, wildcard in self.wildcards().items():
            addresses[f"*.{zone}"] = addresses.get(wildcard.target or "", wildcard.fixed)
        texts = {canonical(each.name): each.text for each in self.txts}
        services: dict[str, set[Srv]] = defaultdict(set)
        for each in self.services:
            services[each.name(self.domain)].add(each.srv)
        found = {}
        for name in sorted({*addresses, *texts, *services}):
            answers = Answers(addresses.get(name, frozenset()), frozenset(services.get(name, ())), texts.get(name))
            if answers != Answers() and not name.startswith(f"{TARGET_LABEL}."):
                found[name] = answers
        return found
