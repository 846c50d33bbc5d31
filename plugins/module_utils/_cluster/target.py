"""What waiting needs from a cluster, whoever made it."""

from __future__ import annotations

import contextlib
from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from .._basics.changes import alter
from .._basics.errors import Failure
from .._model.plan import Node
from .._openshift.editor import Editor
from .._openshift.health import ClusterStatus
from .._openshift.nodes import Expected
from .._openshift.oc import Oc, condition
from .._resources import credentials, dns_names
from .._resources.observed import Observed
from .._run.step import Step
from .._store import access
from .._store.access import note_running_release
from .._virt import domains
from .._virt.connection import Unavailable, connect, find_network
from . import node_setup
from .addons import image_registry
from .foreign import ForeignCluster


class Target(Protocol):
    oc: Oc

    def prepare(self) -> None:
        """Do or check what the API depends on, before each look at it."""

    def known_machines(self) -> Sequence[Expected]:
        """Return the machines whose certificate requests may be approved."""

    def expected_nodes(self, status: ClusterStatus) -> Sequence[Expected]:
        """Return the nodes that have to be Ready."""

    def follow(self, status: ClusterStatus) -> None:
        """Bring what lies outside the cluster, such as *.apps, in line with it."""

    def route_addresses(self, label: str) -> tuple[str, set[str]] | None:
        """Return a standard route's name and what the cluster's DNS gives for it, if that DNS is within reach."""

    def certificate_problem(self, status: ClusterStatus) -> str | None:
        """Say why the credentials that the collection has handed out would not verify the cluster."""


def refuse_unless_running(step: Step, nodes: Sequence[Node]) -> dict[str, domains.Domain]:
    """Fail if one of these VMs or the network is not running, which no wait mends. Return the VMs by node name."""
    plan = step.plan
    with connect() as connection:
        vms = access.vms(connection, plan)
        network = find_network(connection, plan.network.name)
        has_network = bool(network and network.isActive())
    remedy = "Run create, which starts it and goes on."
    if step.record.history.installed:
        remedy = "Run start, which starts it and goes on."
    for node in nodes:
        subject = f"Domain {plan.vm_name(node)}"
        if node.name not in vms:
            raise Failure(subject, "it is not defined", remedy)
        if vms[node.name].state == domains.FULL_DISK:
            remedy = f"Free some space for {plan.disks_folder}. {remedy}"
        if vms[node.name].state != "running":
            raise Failure(subject, f"it is {vms[node.name].state}", remedy, diagnose=True)
    if not has_network:
        raise Failure(f"Network {plan.network.name}", "it is not running", remedy)
    return vms


class OwnCluster:
    """A cluster that the collection has made, as something to wait for."""

    def __init__(self, step: Step) -> None:
        self.step = step
        self.oc = access.oc(step.plan)
        self._followed: Sequence[str] = ()
        self._vms: dict[str, domains.Domain] = {}

    def prepare(self) -> None:
        """While libvirt restarts, guests run on."""
        with contextlib.suppress(Unavailable):
            self._vms = refuse_unless_running(self.step, self.step.plan.own_nodes)

    def known_machines(self) -> Sequence[Expected]:
        return access.expected(self.step.record, [*self.step.plan.members, *self.step.plan.workers_to_remove])

    def expected_nodes(self, status: ClusterStatus) -> Sequence[Expected]:
        return access.expected(self.step.record, self.step.plan.members, self._vms.values())

    def _mend_registry(self, status: ClusterStatus) -> None:
        step = self.step
        if (
            not step.record.history.installed
            or condition(status.operator("image-registry"), "Available").get("status") != "False"
        ):
            return
        editor = Editor(self.oc, step.executor)
        image_registry.renew_lost_volume(editor, [name for machine in self.known_machines() for name in machine.names])

    def follow(self, status: ClusterStatus) -> None:
        step = self.step
        if node_setup.set_up(step, self.oc, status):
            status = ClusterStatus.take(self.oc)
        self._mend_registry(status)
        routers = status.router_candidates
        note_running_release(step.record, status)
        if routers and routers != self._followed:
            with contextlib.suppress(Unavailable), connect() as connection:
                observed = Observed.take(connection, step.record, step.executor.warn)
                step.executor.apply(*dns_names.changes_for(observed, dns_names.wanted(observed, routers=routers)))
                self._followed = routers

    def route_addresses(self, label: str) -> tuple[str, set[str]] | None:
        host = f"{label}.apps.{self.step.plan.domain}"
        return host, access.route_addresses(self.step.plan, host)

    def certificate_problem(self, status: ClusterStatus) -> str | None:
        """After a rotation, the credentials first get the new CAs."""
        plan = self.step.plan
        found = access.distrust(plan, status)
        if found and found.is_lasting:
            remedy = "Give a renewed certificate to repair, in ocplab_tls_cert_file and ocplab_tls_key_file."
            raise Failure(self.step.subject, str(found), remedy)
        if found and credentials.trust_current_certificates(plan):
            self.step.executor.apply(alter("the kubeconfig trusts the cluster's new certificates"))
            found = access.distrust(plan, status)
        # The owner may have given the login route a certificate of its own, which no wait changes.
        if found and not found.host.startswith("api."):
            self.step.executor.warn(f"With the cluster's CAs alone, {found}.")
            return None
        return str(found) if found else None


def target_of(step: Step, options: Mapping[str, Any]) -> Target:
    """Return the cluster that a module's options name."""
    if not step.foreign:
        return OwnCluster(step)
    return ForeignCluster(
        step.executor,
        asset_dir=options.get("asset_dir"),
        kubeconfig=options.get("kubeconfig"),
        oc=options.get("oc"),
        nodes=options.get("nodes"),
    )
