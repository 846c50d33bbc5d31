"""Reach a recorded cluster: its API, its nodes, its VMs and its files."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from .._basics import files, values
from .._basics.bindings import libvirt
from .._host import system
from .._model import secret_values
from .._model.plan import Node, Plan
from .._openshift.nodes import Expected
from .._openshift.oc import Oc
from .._virt import domains
from . import state_files
from .record import Record


def oc(plan: Plan) -> Oc:
    """Return the collection's own access. It asks for api-int's certificate, which no one replaces or lets expire."""
    return Oc(str(plan.oc), plan.assets / "auth/kubeconfig", f"api-int.{plan.domain}")


def expected(record: Record, nodes: Iterable[Node], their_vms: Iterable[domains.Domain] = ()) -> list[Expected]:
    """Return these nodes as the API should know them. To judge whether they are Ready takes `their_vms` too."""
    plan, host_booted, found = record.plan, system.boot_time(), []
    resumed = {vm.name for vm in their_vms if vm.was_resumed}
    for node in nodes:
        addresses = frozenset(values.address(each, node.name) for each in plan.network.addresses([node]))
        # No VM has run for longer than the host has.
        started = int(max(record.progress.start_of(node), host_booted))
        # A guest that the host had saved has not booted anew, and its clock has missed the time in between.
        if plan.vm_name(node) in resumed:
            started = 0
        found.append(Expected(node.name, addresses, plan.domain, started))
    return found


def vms(connection: libvirt.virConnect, plan: Plan) -> dict[str, domains.Domain]:
    """Return the cluster's domains by node name."""
    owned = domains.owned_by(connection, plan.owner)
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
