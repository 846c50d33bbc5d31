"""A cluster's network: defined, with a reservation for each node, and running."""

from __future__ import annotations

import itertools
from collections.abc import Mapping, Sequence
from xml.etree import ElementTree as ET

from .._basics.bindings import libvirt
from .._basics.errors import Failure
from .._host import resolver
from .._virt import network_restart, networks
from .._virt.connection import blame, connect, find_network
from .._virt.ownership import owner_of
from . import names
from .record import Node, Record
from .step import Result, Step


def define(step: Step, connection: libvirt.virConnect, record: Record) -> libvirt.virNetwork | None:
    """Return the network; None if check mode would have made it."""
    network = find_network(connection, record.network)
    if network:
        owner = owner_of(ET.fromstring(network.XMLDesc()))
        if not owner or owner.id != record.id:
            raise Failure(
                f"Network {record.network}", "it is not this cluster's", "Rename or remove it, and run again."
            )
    elif step.will(f"+ network {record.network}, {record.subnet}"):
        register = resolver.libvirt_registers(connection.getLibVersion())
        with blame(f"Network {record.network}"):
            network = connection.networkDefineXML(
                networks.definition(record.network, record.owner, record.domain, record.subnet, register=register)
            )
    return network


def _add_nodes(step: Step, plan: Sequence[Mapping[str, str]]) -> None:
    record = step.record
    known = {node.name for node in record.nodes}
    new = [each for each in plan if each["name"] not in known]
    for each in new:
        stems = itertools.chain([each["name"]], (f"{each['name']}.{number}" for number in itertools.count(2)))
        stem = next(stem for stem in stems if stem not in record.retired_stems)
        vcpus, memory, _ = record.settings.size(each["role"])
        record.nodes.append(Node(each["name"], each["role"], each["address"], each["mac"], stem, vcpus, memory))
    if new and not step.check:
        record.save()


def ensure(step: Step, plan: Sequence[Mapping[str, str]]) -> Result:
    """`plan` has an address for every node that the settings ask for."""
    record = step.record
    record.refuse_half_reverted()
    _add_nodes(step, plan)
    with connect() as connection, blame(f"Network {record.network}"):
        network = define(step, connection, record)
        if not network:
            return {"network": record.network, "records": []}
        # The bootstrap machine's stays: deleting one from a running network rebuilds its firewall rules.
        if networks.reserve(network, [node.reservation for node in record.nodes], check=step.check):
            step.will(f"~ DHCP reservations of network {record.network}")
        if not network.isActive() and step.will(f"~ network {record.network}: started"):
            network.create()
            network_restart.reconnect(connection, network)
        autostart = record.settings.autostart
        if bool(network.autostart()) != autostart and step.will(f"~ network {record.network}: autostart {autostart}"):
            network.setAutostart(int(autostart))
        return {"network": record.network, "records": names.as_records(record, names.wanted(connection, record))}
