"""Take one definition of a network from one set of records to another with virNetworkUpdate."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from xml.etree import ElementTree as ET

from .._basics.bindings import libvirt
from .._basics.values import Address
from .connection import element, xml
from .dns_state import STAND_BY_ADDRESS, STAND_BY_NAME, DnsState, Host, names_of

Names = Mapping[Address, tuple[str, ...]]


def differs(current: DnsState, target: DnsState) -> bool:
    """Whether there is anything to do. The order of entries, and how they are split, make no difference."""

    def essence(state: DnsState) -> object:
        return state.names_by_address(), Counter(state.txts), Counter(state.services), state.options

    return essence(current) != essence(target) or any(host.is_stand_by for host in current.hosts)


def _stand_by(hosts: Sequence[Host], address: Address = STAND_BY_ADDRESS) -> Host:
    """Return an entry that serves these hosts' names while their own entries are away.

    libvirt refuses a second entry for an address, but copies names into a hosts file as they are, line ends included.
    """
    lines = [f"{host.address} {' '.join(host.names)}" for host in hosts]
    return Host(address, ("\n".join([STAND_BY_NAME, *lines]),))


def _changed_addresses(hosts: Sequence[Host], wanted: Names) -> set[Address]:
    names = names_of(hosts)
    changed = set()
    for address in (*names, *wanted):
        if names.get(address) != wanted.get(address):
            changed.add(address)
    return changed


def _shared_addresses(hosts: Sequence[Host]) -> set[Address]:
    """Return the addresses that have several entries. A definition may have those, though no update makes them."""
    seen, shared = set(), set()
    for host in hosts:
        if host.address in seen:
            shared.add(host.address)
        seen.add(host.address)
    return shared


def _selector(host: Host, uses: Counter[Address | str]) -> ET.Element | None:
    """Return what to send to delete this entry. libvirt needs an address or a name that no other entry has."""
    if uses[host.address] == 1:
        return element("host", ip=host.address)
    for name in host.names:
        if uses[name] == 1:
            return element("host", None, element("hostname", name))
    return None


def _deletions(hosts: Sequence[Host], unwanted: Sequence[Host]) -> tuple[list[ET.Element], list[Host]]:
    """Return the deletions that can be made, in order, and the entries that remain. Each may make another possible."""
    uses: Counter[Address | str] = Counter()
    for host in hosts:
        uses.update({host.address, *host.names})
    selectors: list[ET.Element] = []
    deleted: set[Host] = set()
    while True:
        count = len(selectors)
        for host in unwanted:
            selector = _selector(host, uses)
            if host not in deleted and selector is not None:
                selectors.append(selector)
                deleted.add(host)
                uses.subtract({host.address, *host.names})
        if len(selectors) == count:
            break
    remaining = []
    for host in hosts:
        if host not in deleted:
            remaining.append(host)
    return selectors, remaining


@dataclass(frozen=True)
class _Rewrite:
    """Deletions and then additions that give addresses their names. `blocked` has those for which that fails."""

    deletions: list[ET.Element]
    additions: list[Host]
    blocked: set[Address]

    @classmethod
    def of_addresses(cls, hosts: Sequence[Host], addresses: set[Address], wanted: Names) -> _Rewrite:
        """Give each address one new entry. One whose entries cannot all be deleted only loses the outdated ones."""
        unwanted = []
        for host in hosts:
            if host.address in addresses or not set(host.served_names).issubset(wanted.get(host.address, ())):
                unwanted.append(host)
        deletions, remaining = _deletions(hosts, unwanted)
        if stuck := addresses.intersection(names_of(remaining)):
            return cls.of_addresses(hosts, addresses - stuck, wanted)
        additions = []
        for address, names in wanted.items():
            if address in addresses:
                additions.append(Host(address, names))
        return cls(deletions, additions, _changed_addresses([*remaining, *additions], wanted))

    @classmethod
    def plan(cls, hosts: Sequence[Host], wanted: Names) -> _Rewrite:
        """Rewrite the addresses that change, and if need be those whose names keep an entry from being singled out."""
        addresses = _changed_addresses(hosts, wanted)
        rewrite = cls.of_addresses(hosts, addresses, wanted)
        if not rewrite.blocked:
            return rewrite
        shared = _shared_addresses(hosts)
        ambiguous: set[str] = set()
        for host in hosts:
            if host.address in shared:
                ambiguous.update(host.names)
        for host in hosts:
            if ambiguous.intersection(host.names):
                addresses.add(host.address)
        return cls.of_addresses(hosts, addresses, wanted)


def _needs_rewrite(hosts: Sequence[Host], wanted: Names) -> bool:
    """Whether changing one entry at a time will not do: an address has several, or a killed run left a stand-by."""
    if any(host.is_stand_by for host in hosts):
        return True
    return bool(_shared_addresses(hosts) & _changed_addresses(hosts, wanted))


def _options_obstacle(current: DnsState, target: DnsState) -> str:
    for option in current.options:
        if option not in target.options and option.strip().startswith(("address", "host-record", "cname")):
            return f"the dnsmasq option {option} has to change, and dnsmasq reads its options only at start"
    before, after = current.wildcards(), target.wildcards()
    changed = []
    for zone in sorted({*before, *after}):
        if before.get(zone) != after.get(zone):
            changed.append(f"*.{zone}")
    zones = ", ".join(changed)
    return f"setting up or replacing the wildcard zone {zones} changes dnsmasq's options, which it reads only at start"


def obstacle(current: DnsState, target: DnsState) -> str | None:
    """Say why updates cannot make this change, if they cannot."""
    if current.options != target.options:
        return _options_obstacle(current, target)
    wanted = target.names_by_address()
    if _needs_rewrite(current.hosts, wanted) and (blocked := _Rewrite.plan(current.hosts, wanted).blocked):
        address = min(blocked, key=str)
        count = sum(host.address == address for host in current.hosts)
        return f"{address} has {count} entries that libvirt cannot tell apart"
    services = Counter(each.identity for each in current.services)
    for each in current.services:
        if services[each.identity] > 1 and each not in target.services:
            return f"{each.name(current.domain)} has SRV entries that libvirt cannot tell apart"
    return None


@dataclass
class Updater:
    """Sends the updates for the live or the saved definition. `can_modify` holds until libvirt refuses a MODIFY."""

    network: libvirt.virNetwork
    live: bool
    can_modify: bool = True

    def _send(self, command: int, entry: ET.Element) -> None:
        section = getattr(libvirt, f"VIR_NETWORK_SECTION_DNS_{entry.tag.upper()}")
        flags = libvirt.VIR_NETWORK_UPDATE_AFFECT_CONFIG
        if self.live:
            flags = libvirt.VIR_NETWORK_UPDATE_AFFECT_LIVE
        self.network.update(command, section, -1, xml(entry), flags)

    def _add(self, entry: ET.Element) -> None:
        self._send(libvirt.VIR_NETWORK_UPDATE_COMMAND_ADD_LAST, entry)

    def _delete(self, entry: ET.Element) -> None:
        self._send(libvirt.VIR_NETWORK_UPDATE_COMMAND_DELETE, entry)

    def _delete_host(self, address: Address) -> None:
        # With a name as well, libvirt would also match other addresses' entries.
        self._delete(element("host", ip=address))

    def _add_stand_by(self, entry: Host) -> bool:
        """Return False if libvirt refuses the line ends in it. The names are then away for a moment."""
        try:
            self._add(entry.element())
        except libvirt.libvirtError as error:
            refusals = (libvirt.VIR_ERR_XML_ERROR, libvirt.VIR_ERR_XML_DETAIL, libvirt.VIR_ERR_CONFIG_UNSUPPORTED)
            if error.get_error_code() not in refusals:
                raise
            return False
        return True

    def _replace_host(self, host: Host) -> None:
        if self.can_modify:
            try:
                self._send(libvirt.VIR_NETWORK_UPDATE_COMMAND_MODIFY, host.element())
                return
            except libvirt.libvirtError as error:
                if error.get_error_code() != libvirt.VIR_ERR_OPERATION_UNSUPPORTED:
                    raise
                self.can_modify = False
        # Before 10.6 libvirt can only delete the entry and add it again.
        has_stand_by = self.live and self._add_stand_by(_stand_by([host]))
        self._delete_host(host.address)
        self._add(host.element())
        if has_stand_by:
            self._delete_host(STAND_BY_ADDRESS)

    def _rewrite_hosts(self, hosts: Sequence[Host], wanted: Names) -> None:
        """Delete all the entries concerned and add the new ones, while a stand-by entry gives the new answers."""
        rewrite = _Rewrite.plan(hosts, wanted)
        taken, unused = names_of(hosts), STAND_BY_ADDRESS
        while unused in taken:
            unused += 1
        has_stand_by = bool(rewrite.additions) and self._add_stand_by(_stand_by(rewrite.additions, unused))
        for selector in rewrite.deletions:
            self._delete(selector)
        for host in rewrite.additions:
            self._add(host.element())
        if has_stand_by:
            self._delete_host(unused)

    def _hosts(self, current: DnsState, target: DnsState) -> None:
        names, wanted = current.names_by_address(), target.names_by_address()
        if _needs_rewrite(current.hosts, wanted):
            self._rewrite_hosts(current.hosts, wanted)
            return
        # Every name reaches its new addresses before it leaves an old one.
        for address, new in wanted.items():
            old_and_new = tuple(dict.fromkeys((*names.get(address, ()), *new)))
            if address not in names:
                self._add(Host(address, new).element())
            elif old_and_new != names[address]:
                self._replace_host(Host(address, old_and_new))
            names[address] = old_and_new
        for address, present in names.items():
            if address not in wanted:
                self._delete_host(address)
            elif wanted[address] != present:
                self._replace_host(Host(address, wanted[address]))

    def _txts(self, current: DnsState, target: DnsState) -> None:
        # Deleting comes first: a bad TXT entry stops dnsmasq, and then fails every other update.
        for txt in current.txts:
            if txt not in target.txts:
                self._delete(element("txt", name=txt.name))
        for txt in target.txts:
            if txt not in current.txts:
                self._add(txt.element())

    def _services(self, current: DnsState, target: DnsState) -> None:
        """Add new SRV entries before old ones go, but for those that libvirt would take for a duplicate."""
        taken = {each.identity for each in current.services}
        replacements = []
        for service in target.services:
            if service.identity not in taken:
                self._add(service.element())
            elif service not in current.services:
                replacements.append(service)
        for service in current.services:
            if service not in target.services:
                self._delete(service.element())
        for service in replacements:
            self._add(service.element())

    def apply(self, current: DnsState, target: DnsState) -> None:
        """Make a change that has no obstacle."""
        self._txts(current, target)
        self._services(current, target)
        self._hosts(current, target)
