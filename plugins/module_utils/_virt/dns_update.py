"""Take one definition of a network from one set of records to another with virNetworkUpdate."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from xml.etree import ElementTree as ET

from .._basics.bindings import libvirt
from .._basics.values import Address
from .connection import element, xml
from .dns_state import STAND_BY_ADDRESS, DnsState, Host


def differs(current: DnsState, target: DnsState) -> bool:
    def essence(state: DnsState) -> object:
        return state.names_by_address(), Counter(state.txts), Counter(state.services), state.options

    return essence(current) != essence(target) or any(host.address == STAND_BY_ADDRESS for host in current.hosts)


def _twin_handles(state: DnsState, address: Address) -> list[str]:
    """Of several entries for one address, libvirt deletes one only by a name that no other entry has."""
    twins = [host for host in state.hosts if host.address == address]
    if len(twins) < 2:
        return []
    uses = Counter(name for host in state.hosts for name in set(host.names))
    handles = [next((name for name in host.names if uses[name] == 1), None) for host in twins]
    return [name for name in handles if name][1 - len(twins) :]


def obstacle(current: DnsState, target: DnsState) -> str | None:
    """Say why updates cannot make this change, if they cannot."""
    if current.options != target.options:
        before, after = current.wildcards(), target.wildcards()
        zones = ", ".join(f"*.{zone}" for zone in sorted({*before, *after}) if before.get(zone) != after.get(zone))
        return (
            f"setting up or replacing the wildcard zone {zones} changes dnsmasq's options, which it reads only at start"
        )
    names, wanted = current.names_by_address(), target.names_by_address()
    for address, count in Counter(host.address for host in current.hosts).items():
        if count > 1 and names[address] != wanted.get(address) and len(_twin_handles(current, address)) < count - 1:
            return f"{address} has {count} entries that libvirt cannot tell apart"
    services = Counter(each[:4] for each in current.services)
    for each in current.services:
        if services[each[:4]] > 1 and each not in target.services:
            return f"{each.name(current.domain)} has SRV entries that libvirt cannot tell apart"
    return None


@dataclass
class Updater:
    network: libvirt.virNetwork
    live: bool
    can_modify: bool = True

    def _send(self, command: int, entry: ET.Element) -> None:
        section = getattr(libvirt, f"VIR_NETWORK_SECTION_DNS_{entry.tag.upper()}")
        flags = libvirt.VIR_NETWORK_UPDATE_AFFECT_LIVE if self.live else libvirt.VIR_NETWORK_UPDATE_AFFECT_CONFIG
        self.network.update(command, section, -1, xml(entry), flags)

    def _add(self, entry: ET.Element) -> None:
        self._send(libvirt.VIR_NETWORK_UPDATE_COMMAND_ADD_LAST, entry)

    def _delete(self, entry: ET.Element) -> None:
        self._send(libvirt.VIR_NETWORK_UPDATE_COMMAND_DELETE, entry)

    def _delete_host(self, address: Address, handles: list[str]) -> None:
        for name in handles:
            self._delete(element("host", None, element("hostname", name)))
        # With a name as well, libvirt would also match other addresses' entries.
        self._delete(element("host", ip=address))

    def _replace_host(self, host: Host, handles: list[str]) -> None:
        if self.can_modify and not handles:
            try:
                self._send(libvirt.VIR_NETWORK_UPDATE_COMMAND_MODIFY, host.element())
                return
            except libvirt.libvirtError as error:
                if error.get_error_code() != libvirt.VIR_ERR_OPERATION_UNSUPPORTED:
                    raise
                self.can_modify = False
        # Before 10.6 libvirt can only delete the entry and add it again, and refuses a second one for its address.
        # It copies names into a hosts file as they are, so a stand-by entry can carry the line in between.
        stand_by = self.live and not self.can_modify
        if stand_by:
            line = f"stand-by.invalid\n{host.address} {' '.join(host.names)}"
            self._add(Host(STAND_BY_ADDRESS, (line,)).element())
        self._delete_host(host.address, handles)
        self._add(host.element())
        if stand_by:
            self._delete_host(STAND_BY_ADDRESS, [])

    def _hosts(self, current: DnsState, target: DnsState) -> None:
        names, wanted = current.names_by_address(), target.names_by_address()
        entries = Counter(host.address for host in current.hosts)
        if STAND_BY_ADDRESS in entries:
            for address in names.keys() - entries.keys():
                self._add(Host(address, names[address]).element())
            self._delete_host(STAND_BY_ADDRESS, [])
        # Every name reaches its new addresses before it leaves an old one.
        grown = {address: tuple(dict.fromkeys((*names.get(address, ()), *new))) for address, new in wanted.items()}
        twins = {address: _twin_handles(current, address) for address, count in entries.items() if count > 1}
        changes = [(address, wanted.get(address, ())) for address in names]
        for address, new in (*sorted(grown.items(), key=lambda item: item[0] not in twins), *changes):
            if new == names.get(address):
                continue
            if address not in names:
                self._add(Host(address, new).element())
            elif new:
                self._replace_host(Host(address, new), twins.pop(address, []))
            else:
                self._delete_host(address, twins.pop(address, []))
            names[address] = new

    def apply(self, current: DnsState, target: DnsState) -> None:
        # Deleting comes first: a bad TXT entry stops dnsmasq, and then fails every other update.
        for txt in current.txts:
            if txt not in target.txts:
                self._delete(element("txt", name=txt.name))
        for txt in target.txts:
            if txt not in current.txts:
                self._add(txt.element())
        taken = {each[:4] for each in current.services}
        added = [each for each in target.services if each not in current.services]
        for service in (each for each in added if each[:4] not in taken):
            self._add(service.element())
        for service in (each for each in current.services if each not in target.services):
            self._delete(service.element())
        for service in (each for each in added if each[:4] in taken):
            self._add(service.element())
        self._hosts(current, target)
