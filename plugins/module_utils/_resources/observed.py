"""What the resources look at when they list their changes."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from .._basics.bindings import libvirt
from .._model.plan import Node, Plan
from .._store import access
from .._store.record import Record
from .._virt import domains
from .._virt.connection import find_network


@dataclass
class Observed:
    """A cluster's record, and what libvirt had of the cluster before the first change.

    `vms` are its domains by node name. `nodes` are the machines that should exist. `warn` takes a warning that comes up
    while a change is applied. `worker_config` is the running cluster's Ignition config for a new worker.
    There is no connection in a dry run on a host that has no libvirt yet.
    """

    record: Record
    nodes: Sequence[Node]
    warn: Callable[[str], None]
    vms: Mapping[str, domains.Domain] = field(default_factory=dict)
    network: libvirt.virNetwork | None = None
    connection: libvirt.virConnect | None = None
    worker_config: bytes | None = None

    @classmethod
    def take(cls, connection: libvirt.virConnect, record: Record, warn: Callable[[str], None]) -> Observed:
        plan = record.plan
        vms = access.vms(connection, plan)
        # A worker that is to be removed has to run for its drain. If its VM is gone, it is not made again for that.
        nodes = [*plan.nodes, *(node for node in plan.workers_to_remove if node.name in vms)]
        return cls(record, nodes, warn, vms, find_network(connection, plan.network.name), connection)

    @property
    def plan(self) -> Plan:
        return self.record.plan

    @property
    def booting(self) -> list[Node]:
        """The nodes that should run and whose VMs are off, saved or not yet made."""
        return [
            node
            for node in filter(self.should_run, self.nodes)
            if node.name not in self.vms or not self.vms[node.name].active
        ]

    def should_run(self, node: Node) -> bool:
        """A spare's power is its BMC's business, unless a job or the host has taken the spare down."""
        is_saved = node.name in self.vms and self.vms[node.name].state == domains.SAVED
        return not node.is_spare or is_saved or node.name in self.record.history.running_spares

    @property
    def hypervisor(self) -> libvirt.virConnect:
        """The connection, for a change that is being applied."""
        assert self.connection, "only a dry run has no connection"
        return self.connection

    def current_domain(self, node: Node) -> domains.Domain:
        """Look a node's domain up again, for a change that follows the one that has defined or started it."""
        return domains.describe(self.hypervisor.lookupByName(self.plan.vm_name(node)))
