"""Gather the evidence about one of the collection's own clusters: consoles, journals, DNS answers, VMs and disks."""

from __future__ import annotations

import re
import time
from typing import Any

from .._basics import files, process
from .._basics.errors import Failure
from .._host import dns_query, system
from .._host.router import service_of
from .._inputs import clients
from .._model.plan import Node, Plan
from .._openshift import routes
from .._store import access
from .._store.record import Record
from .._virt import domains
from .._virt.connection import connect, find_network
from .evidence import Evidence

_BOOTSTRAP_UNITS = ("release-image", "node-image-pull", "bootkube", "install-to-disk")


def _bootstrap_journal(plan: Plan, node: Node) -> str:
    units = [f"--unit={unit}" for unit in _BOOTSTRAP_UNITS]
    done = access.ssh(plan, node, "journalctl", "--boot", "--lines=5000", *units)
    return done.stdout + done.stderr


def _libvirt_journal(record: Record) -> str:
    """Return the lines of libvirt's journal that name this cluster, since its last start."""
    plan = record.plan
    since = int(max(record.history.started.values(), default=plan.created))
    units = ["--unit=libvirtd", "--unit=virtqemud", "--unit=virtnetworkd"]
    journal = process.attempt(["journalctl", "--quiet", f"--since=@{since}", "--lines=2000", *units]).stdout
    names = "|".join(map(re.escape, (plan.network.name, str(plan.disks_folder), *map(plan.vm_name, plan.nodes))))
    return "".join(filter(re.compile(rf"({names})(?![-\w])").search, journal.splitlines(keepends=True)))


def _dns_answers(plan: Plan, routers: list[str]) -> list[dict[str, Any]]:
    """Ask for the names that matter. An answer is right if it has only machines that may serve, and one that does."""
    api = [node.address for node in plan.with_role("bootstrap", "master")]
    members = [node.address for node in plan.members]
    answers = []
    for name, allowed, serving in (
        (f"api.{plan.domain}", api, api),
        (f"api-int.{plan.domain}", api, api),
        (f"{routes.LOGIN}.apps.{plan.domain}", members, routers or members),
    ):
        by_server = {"network": dns_query.ask(plan.network.host_address, name)}
        if not plan.is_copy:
            by_server["host"] = dns_query.resolve(name)
        for asked, found in by_server.items():
            answers.append(
                {
                    "name": name,
                    "asked": asked,
                    "is_route": ".apps." in name,
                    "answer": ", ".join(sorted(found)) or "no address",
                    "expected": ", ".join(serving),
                    "right": found.issubset(allowed) and not found.isdisjoint(serving),
                }
            )
    return answers


def _registry_and_clock(record: Record) -> dict[str, Any]:
    """Try the release from the host, which also tells how its clock stands to the registry's."""
    release = record.plan.release
    sources, registries = clients.for_release(record.plan.settings, record.secrets)
    facts: dict[str, Any] = {"registry": {"release": release.pullspec, "error": None}}
    try:
        registries.manifest(release.image)
    except Failure as failure:
        facts["registry"]["error"] = f"{failure.subject}: {failure.cause}"
    if sources.web.clock_offsets:
        facts["clock"] = {"offset_seconds": int(sources.web.clock_offsets[0]), "against": "the registry"}
    return facts


def _in_libvirt(plan: Plan) -> tuple[dict[str, domains.Domain], str]:
    """Return the VMs by node name, and the state of the network."""
    network_state = "not defined"
    with connect() as connection:
        vms = access.vms(connection, plan)
        network = find_network(connection, plan.network.name)
        if network:
            network_state = "stopped"
        if network and network.isActive() and (not plan.is_copy or service_of(plan.name).is_running):
            network_state = "running"
    return vms, network_state


def add_cluster(evidence: Evidence, record: Record) -> None:
    plan, history = record.plan, record.history
    evidence.secrets += access.known_secrets(record)
    evidence.add_assets(plan.assets)
    vms, network_state = _in_libvirt(plan)
    states = {node.name: "not defined" for node in plan.own_nodes}
    states.update({name: vms[name].state for name in states.keys() & vms.keys()})
    evidence.objects.update(
        machines=[
            {"name": plan.vm_name(node), "role": node.role, "state": states[node.name]} for node in plan.own_nodes
        ],
        network={"name": plan.network.name, "state": network_state},
        storage={"path": str(plan.disks_folder), "free_mib": files.free_space(plan.disks_folder) >> 20},
        progress={
            "bootstrapped": bool(history.bootstrapped),
            "installed": bool(history.installed),
            "configs_age_hours": round((time.time() - (history.configs_made or time.time())) / 3600, 1),
        },
    )
    if not history.installed:
        evidence.objects.update(_registry_and_clock(record))
    if system.has_systemd():
        evidence.texts["libvirt's journal"] = _libvirt_journal(record)
    if "running" in states.values():
        view = evidence.add_api(access.oc(plan), access.expected(record, plan.members, vms.values()))
        if view and history.installed and (distrust := access.distrust(plan, view)):
            evidence.objects["refused_certificates"] = [str(distrust)]
        evidence.objects["dns"] = _dns_answers(plan, evidence.objects.get("routers", []))
    for node in plan.own_nodes:
        for log in domains.logs(plan.vm_name(node)):
            if log.suffix == ".log":
                evidence.logs.append(log)
        if node == record.bootstrapping_node and states[node.name] == "running":
            evidence.texts["the bootstrap journal"] = _bootstrap_journal(plan, node)
