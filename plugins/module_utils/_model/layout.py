"""Give each machine that the settings call for its addresses and its disks."""

from __future__ import annotations

import dataclasses
import hashlib
import itertools
from collections.abc import Collection, Iterator, Sequence
from ipaddress import IPv4Address
from itertools import count
from typing import Any

from .._basics.errors import Failure
from . import addresses, pools
from .history import History, Snapshot
from .plan import Disk, Nic, Node, Plan
from .variable import with_values
from .variables import PoolSettings, Settings


def _numbered(name: str) -> Iterator[str]:
    yield name
    for number in count(2):
        yield f"{name}.{number}"


def _taken_files(plan: Plan, files_present: Sequence[str]) -> set[str]:
    taken = set(files_present)
    for node in plan.all_nodes:
        taken.update(path.name for path in plan.files_of(node))
    return taken


def _with_new_system(plan: Plan, node: Node, size: int, taken_files: Collection[str]) -> Node:
    """Return the node with a system disk whose files would replace none that exist."""
    names = _numbered(node.name)
    while True:
        node = dataclasses.replace(node, disks=(Disk(next(names), size), *node.disks[1:]))
        if not any(path.name in taken_files for path in plan.system_files(node)):
            return node


def _extra_nics(plan: Plan, machine: pools.Machine) -> list[Nic]:
    """Their MACs follow from the cluster's id, since other hosts on a bridged LAN may use the same subnet."""
    nics = []
    for number, given in enumerate(machine.pool.nics, 1):
        digest = hashlib.sha256(f"{plan.id} {machine.name} {number}".encode()).digest()
        nics.append(Nic(given.get("network"), f"56:{digest[:5].hex(':')}", bridge=given.get("bridge")))
    return nics


def _new_node(plan: Plan, machine: pools.Machine, taken_files: Collection[str], others: Sequence[Node]) -> Node:
    taken_addresses = {node.address for node in others}
    address, mac = addresses.free_address_and_mac(str(plan.network.subnet), machine, taken_addresses)
    nics = (Nic(plan.network.nodes_network, mac, address), *_extra_nics(plan, machine))
    node = Node(machine.name, machine.role, machine.pool.name, machine.size.vcpus, machine.size.memory, (), nics)
    return _with_new_system(plan, node, machine.size.disk, taken_files)


def _extra_disks(node: Node, sizes: Sequence[int], taken_files: Collection[str]) -> list[Disk]:
    """Return a node's extra disks, grown to these sizes. None is dropped or made smaller."""
    disks = list(node.disks[1:])
    for index, size in enumerate(sizes):
        if index < len(disks):
            disks[index] = dataclasses.replace(disks[index], size=max(size, disks[index].size))
            continue
        free_names = (name for name in _numbered(f"{node.name}.disk-{index + 1}") if f"{name}.qcow2" not in taken_files)
        disks.append(Disk(next(free_names), size))
    return disks


def _fitted(plan: Plan, node: Node, machine: pools.Machine, history: History, taken_files: Collection[str]) -> Node:
    """Return the node with the hardware that its pool calls for, as far as it can take that."""
    system, size = node.disks[0], machine.size
    if not history.start_of(node) and not system.base:
        system = Disk(node.disk_name, size.disk)
    if not history.booted:
        disks = node.disks[: len(machine.pool.disks) + 1]
        unsized = tuple(Disk(disk.name, 0) for disk in disks)
        node = dataclasses.replace(node, disks=unsized, nics=(node.nics[0], *_extra_nics(plan, machine)))
    disks = (system, *_extra_disks(node, machine.pool.disks, taken_files))
    return dataclasses.replace(
        node,
        vcpus=size.vcpus,
        memory=size.memory,
        disks=disks,
        devices=machine.host_devices,
        firmware=machine.pool.firmware,
    )


def _with_first_nic(node: Node, **new_values: Any) -> Node:
    return dataclasses.replace(node, nics=(dataclasses.replace(node.nics[0], **new_values), *node.extra_nics))


def _with_outside_addresses(plan: Plan) -> Plan:
    """Give each node of a copy an outside address. Where it can, that address ends as the node's own address does."""
    inside, outside = plan.network.subnet, plan.network.outside
    if not outside:
        return plan
    free = list(map(str, outside.hosts()))[1:]
    placed = {}
    # A node that comes back with a revert may have had an address that another node has now.
    for node in (*plan.nodes, *plan.to_remove):
        if node.nics[0].outside in free:
            free.remove(node.nics[0].outside)
            placed[node] = node
    for node in (node for node in (*plan.nodes, *plan.to_remove) if node not in placed):
        if not free:
            remedy = "Use fewer workers. Or destroy the copy, and give restore the number of workers."
            raise Failure(f"Node {node.name}", f"the copy's outside subnet {outside} has no free address", remedy)
        usual = str(outside[0] + (int(IPv4Address(node.address)) - int(inside[0])))
        address = usual if usual in free else free[0]
        free.remove(address)
        placed[node] = _with_first_nic(node, outside=address)
    nodes, to_remove = (tuple(placed[node] for node in listed) for listed in (plan.nodes, plan.to_remove))
    return dataclasses.replace(plan, nodes=nodes, to_remove=to_remove)


def under_name(plan: Plan, name: str, outside_subnet: str | None) -> Plan:
    """Return a cluster as a copy with this name on the host. Without an outside subnet it is an original."""
    plan = dataclasses.replace(plan, name=name, outside_subnet=outside_subnet)
    nodes = tuple(_with_first_nic(node, network=plan.network.nodes_network, outside="") for node in plan.nodes)
    return _with_outside_addresses(dataclasses.replace(plan, nodes=nodes))


def with_nodes(plan: Plan, history: History, files_present: Sequence[str] = ()) -> Plan:
    """Return the plan with the nodes that its settings call for. Those that it no longer wants become surplus.

    `files_present` are the names in the directory of disks, whoever's they are.
    """
    taken_files = _taken_files(plan, files_present)
    known = {node.name: node for node in (*plan.nodes, *plan.to_remove)}
    nodes: list[Node] = []
    for machine in pools.machines(plan.settings, is_bootstrapped=bool(history.bootstrapped)):
        node = known.pop(machine.name, None) or _new_node(plan, machine, taken_files, [*nodes, *known.values()])
        nodes.append(_fitted(plan, node, machine, history, taken_files))
    return _with_outside_addresses(dataclasses.replace(plan, nodes=tuple(nodes), to_remove=tuple(known.values())))


def with_fresh_system(plan: Plan, old: Node, files_present: Sequence[str]) -> Plan:
    """Return the plan in which a node has a new system disk. The old node is retired, and shares its extra disks."""
    size = pools.of(plan.settings)[old.pool].size.disk
    new = _with_new_system(plan, old, size, _taken_files(plan, files_present))
    nodes = list(plan.nodes)
    nodes[nodes.index(old)] = new
    return dataclasses.replace(plan, nodes=tuple(nodes), kept_for_snapshots=(*plan.kept_for_snapshots, old))


def _pools_as_at(snapshot: Snapshot, plan: Plan, setting: str) -> list[PoolSettings]:
    """Return the `pools` or the `spares` with the snapshot's counts. One that is empty today is as it was then."""
    then: dict[str, PoolSettings] = {given["name"]: given for given in vars(snapshot)[setting]}
    today: dict[str, PoolSettings] = {given["name"]: given for given in vars(plan.settings)[setting]}
    found = []
    for name in {**then, **today}:
        count = sum(node.pool == name for node in snapshot.nodes)
        # Since the snapshot, a kind of spare may have taken a pool's name, or the other way round.
        if name not in then and any(given["name"] == name for given in (*snapshot.pools, *snapshot.spares)):
            continue
        comes_back = name in then and (name not in today or (count and not today[name]["count"]))
        pool = (then if comes_back else today)[name].copy()
        pool["count"] = count
        if "host_devices" in pool and len(pool["host_devices"]) < count:
            pool["host_devices"] = then[name].get("host_devices", [])
        found.append(pool)
    return found


def _fixed_hardware(node: Node, pool: pools.Pool) -> PoolSettings:
    """Return what a node has and cannot change, where its pool says otherwise. The keys are those of a pool."""
    disks = [disk.size for disk in node.disks[1:]]
    nics = [{"bridge": nic.bridge} if nic.bridge else {"network": str(nic.network)} for nic in node.extra_nics]
    found: PoolSettings = {}
    if node.disks[0].size != pool.size.disk:
        found["disk"] = node.disks[0].size
    if nics != list(pool.nics):
        found["nics"] = nics
    if node.firmware != pool.firmware:
        found["firmware"] = node.firmware
    grown = [max(pair) for pair in itertools.zip_longest(disks, pool.disks, fillvalue=0)]
    if grown != list(pool.disks):
        found["disks"] = grown
    return found


def _fitting_the_nodes(settings: Settings, nodes: Sequence[Node]) -> Settings:
    """Return settings that describe these nodes. While a pool had no nodes, its hardware could be changed freely."""
    one_of = {node.pool: node for node in nodes}
    if worker := one_of.get("worker"):
        has = _fixed_hardware(worker, pools.of(settings)["worker"])
        settings = with_values(settings, {f"worker_{key}": value for key, value in has.items()})

    def fitting(given: PoolSettings) -> PoolSettings:
        node = one_of.get(given["name"])
        return {**given, **_fixed_hardware(node, pools.of(settings)[node.pool])} if node else given

    return dataclasses.replace(
        settings, pools=list(map(fitting, settings.pools)), spares=list(map(fitting, settings.spares))
    )


def as_at(snapshot: Snapshot, plan: Plan, history: History, files_present: Sequence[str] = ()) -> Plan:
    """Return the plan with the release and the nodes of a snapshot. The nodes keep today's hardware."""
    latest = {node.disk_name: node for node in (*plan.kept_for_snapshots, *plan.to_remove, *plan.nodes)}
    nodes = tuple(latest.pop(node.disk_name, node) for node in snapshot.nodes)
    workers = sum(node.pool == "worker" for node in nodes)
    listed = {setting: _pools_as_at(snapshot, plan, setting) for setting in ("pools", "spares")}
    settings = with_values(plan.settings, {"workers": workers, **listed})
    retired = tuple(node for node in plan.kept_for_snapshots if node.disk_name in latest)
    reverted = dataclasses.replace(
        plan, settings=_fitting_the_nodes(settings, nodes), nodes=nodes, to_remove=(), kept_for_snapshots=retired
    )
    return with_nodes(
        dataclasses.replace(reverted, running=snapshot.running, addons=snapshot.addons), history, files_present
    )
