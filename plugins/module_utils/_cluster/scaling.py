"""Remove the workers that a cluster should no longer have. Adding one is the same as making any missing VM."""

from __future__ import annotations

import time
from collections.abc import Sequence

from .._basics.bindings import libvirt
from .._basics.errors import Failure
from .._basics.jobs import Job
from .._openshift.configure import Configurer
from .._openshift.oc import Oc, name_of
from .._virt import domains, networks
from .._virt.connection import connect
from . import access, machines, names, snapshot_store, waiting
from .record import Node
from .step import Result, Step
from .target import OwnCluster

_LONGEST_DRAIN = 600


def discard(step: Step, connection: libvirt.virConnect, nodes: Sequence[Node]) -> None:
    """Remove these workers from the host and the record. A disk that a snapshot holds stays until that is deleted."""
    record = step.record
    found, held = machines.owned(connection, record), snapshot_store.held_stems(record)
    names.set_everywhere(
        step, connection, {**names.wanted(connection, record), **{f"{node.name}.{record.domain}": [] for node in nodes}}
    )
    for node in nodes:
        step.will(f"- domain {record.vm_name(node)}")
        machines.remove(record, node, found.get(node.name), keep_files=node.stem in held)
    networks.reserve(connection.networkLookupByName(record.network), (), [node.reservation for node in nodes])
    record.nodes = [node for node in record.nodes if node not in nodes]
    record.retired_stems = sorted({*record.retired_stems, *(node.stem for node in nodes if node.stem in held)})
    record.save()


def _drain(oc: Oc, node_names: Sequence[str], seconds: int) -> None:
    """There is no --force: a pod that nothing would bring back stops the drain."""
    options = [
        "--ignore-daemonsets",
        "--delete-emptydir-data",
        "--skip-wait-for-delete-timeout=60",
        f"--timeout={seconds}s",
    ]
    done = oc.attempt("adm", "drain", *node_names, *options, seconds=seconds * len(node_names) + 30)
    if done.returncode:
        oc.attempt("adm", "uncordon", *node_names)
        raise Failure(
            f"Node {', '.join(node_names)}",
            f"the drain failed: {oc.failure(done).cause}",
            "Nothing was deleted. Move or delete those pods and run create again, or set ocplab_workers back.",
        )


def remove_surplus(step: Step) -> Result:
    record, target = step.record, OwnCluster(step)
    surplus = record.surplus
    if step.check or not surplus:
        step.changes += [f"- domain {record.vm_name(node)}, after a drain" for node in surplus]
        return {}
    job, view = Job(record.jobs, "drain"), waiting.Watch(step, target).tend()
    if not view:
        time.sleep(1)
        return step.pending("drain", "the API does not answer yet")
    # The routers, and other pods that come in pairs, need two nodes.
    if record.settings.workers < 2:
        configurer = Configurer(target.oc, check=False)
        configurer.schedulable_masters()
        step.changes += ["~ the masters take workloads" for _ in configurer.diffs]
    leaving = access.expected(record, surplus)
    joined = [name_of(item) for item in filter(None, map(view.node, leaving))]
    seconds = max(min(_LONGEST_DRAIN, int(step.timeout - step.elapsed) // 2), 5)
    if joined and not step.await_job(job, lambda: _drain(target.oc, joined, seconds)):
        return step.pending("drain", f"moving the pods off {', '.join(joined)}")
    with connect() as connection:
        # A kubelet that still ran could register again.
        for name, domain in machines.owned(connection, record).items():
            if any(node.name == name for node in surplus):
                domains.power_off(domain.handle)
        target.oc.run(
            "delete",
            "nodes",
            "--ignore-not-found",
            *sorted(name for each in leaving for name in each.names),
            seconds=60,
        )
        discard(step, connection, surplus)
    return {}
