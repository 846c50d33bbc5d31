"""Reach a recorded cluster: its API, its nodes, its VMs and its files."""

from __future__ import annotations

import contextlib
import subprocess
from collections.abc import Iterable, Iterator
from pathlib import Path

from .._basics import files, process, values
from .._basics.bindings import libvirt
from .._host import dns_query, system
from .._inputs import secret_values
from .._model.plan import Node, Plan
from .._openshift import routes, trust
from .._openshift.health import ClusterStatus
from .._openshift.nodes import Expected
from .._openshift.oc import Oc
from .._virt import domains
from . import state_files
from .record import Record

_SSH_OPTIONS = (
    "-F/dev/null",
    "-oBatchMode=yes",
    "-oConnectTimeout=5",
    "-oStrictHostKeyChecking=no",
    "-oUserKnownHostsFile=/dev/null",
    "-oLogLevel=error",
)


def oc(plan: Plan) -> Oc:
    """Return the collection's own access. It asks for api-int's certificate, which no one replaces or lets expire."""
    inherited = plan.folder / state_files.INHERITED_KUBECONFIG
    kubeconfig = inherited if inherited.exists() else plan.assets / "auth/kubeconfig"
    addresses = tuple(node.reachable_at for node in plan.members) if plan.is_copy else ()
    return Oc(str(plan.oc), kubeconfig, f"api-int.{plan.domain}", addresses)


def route_addresses(plan: Plan, host: str) -> set[str]:
    """Return where the host reaches a route, by the cluster's own DNS. The host itself may have no wildcard."""
    return set(plan.reachable(dns_query.ask(plan.network.host_address, host)))


def ssh(plan: Plan, node: Node, *command: str) -> subprocess.CompletedProcess[str]:
    """Run a command on a node, as the user core."""
    login = ["ssh", *_SSH_OPTIONS, "-i", str(plan.folder / state_files.SSH_KEY), f"core@{node.reachable_at}"]
    return process.attempt([*login, *command], timeout=20)


def distrust(plan: Plan, status: ClusterStatus) -> trust.Distrust | None:
    """Say why the kubeconfig and the CA that the owner got would not verify the API or the routes."""
    authorities = trust.of_kubeconfig(plan.assets / "auth/kubeconfig")
    masters = [node.reachable_at for node in plan.with_role("master")]
    if found := trust.distrust(f"api.{plan.domain}", 6443, masters, authorities):
        return found
    return trust.distrust(
        f"{routes.LOGIN}.apps.{plan.domain}", 443, plan.reachable(status.router_addresses), authorities
    )


def expected(record: Record, nodes: Iterable[Node], their_vms: Iterable[domains.Domain] = ()) -> list[Expected]:
    """Return these nodes as the API should know them. To judge whether they are Ready takes `their_vms` too."""
    plan, host_booted, found = record.plan, system.boot_time(), []
    resumed = {vm.name for vm in their_vms if vm.was_resumed}
    for node in nodes:
        addresses = frozenset(values.address(each, node.name) for each in plan.network.addresses([node]))
        # No VM has run for longer than the host has.
        started = int(max(record.history.start_of(node), host_booted))
        # A guest that the host had saved has not booted anew, and its clock has missed the time in between.
        if plan.vm_name(node) in resumed:
            started = 0
        found.append(Expected(node.name, addresses, plan.domain, started))
    return found


def vms(connection: libvirt.virConnect, plan: Plan) -> dict[str, domains.Domain]:
    """Return the cluster's domains by node name."""
    owned = domains.owned_by(connection, plan.tag)
    return {name.removeprefix(f"{plan.name}-"): domain for name, domain in owned.items()}


def known_secrets(record: Record) -> list[str]:
    """Return the secrets that a cluster was given or has made, so that they can be masked."""
    password = files.read(record.plan.assets / "auth/kubeadmin-password").strip()
    return [*secret_values.spellings(record.secrets, record.addons), password]


@contextlib.contextmanager
def scratch(plan: Plan) -> Iterator[Path]:
    """Yield an empty directory, which `destroy` knows of if the run is killed."""
    folder = plan.folder / state_files.SCRATCH
    files.remove_scratch(folder)
    folder.mkdir(0o700)
    try:
        yield folder
    finally:
        files.remove_scratch(folder)


def files_present(plan: Plan) -> list[str]:
    """Return the names in the cluster's directory of disks, whoever's they are."""
    return [path.name for path in files.children(plan.disks_folder)]


def note_running_release(record: Record, status: ClusterStatus) -> None:
    """Keep the release that the cluster runs, so that it is known while the cluster is off."""
    if update := status.last_completed_update:
        record.history.running_version = update["version"]
        record.history.running_digest = update["image"].partition("@")[2]
    wanted = record.wanted_release
    if wanted and wanted.digest == record.history.running_digest:
        record.change_plan(running=wanted)
    elif wanted and not status.is_asked_for(wanted.digest):
        # A run was killed before its request reached the cluster, or someone has taken the request back.
        record.set_upgrade_began(0)
