"""Drain and remove the workers that a cluster should no longer have. Adding one is like making any missing VM."""

from __future__ import annotations

import functools
import time
from collections.abc import Sequence

from .._basics.changes import remove
from .._basics.errors import Failure
from .._machines import node_removal
from .._model.plan import Node
from .._openshift import volumes
from .._openshift.health import ClusterStatus
from .._openshift.oc import Item, Oc, condition, name_of
from .._run.step import Result, Step
from .._store import access
from .._virt import domains
from .._virt.connection import connect
from . import node_setup
from .target import OwnCluster
from .waiting import Reconciler
from .worker_volumes import host_names, refuse_to_lose, volumes_on

_MAX_DRAIN = 600


def _drain(oc: Oc, node_names: Sequence[str], seconds: int, remedy: str) -> None:
    """Move the pods off these nodes. There is no --force: a pod that nothing would bring back stops the drain."""
    options = ["--ignore-daemonsets", "--delete-emptydir-data", "--skip-wait-for-delete-timeout=60"]
    all_seconds = seconds * len(node_names) + 30
    done = oc.attempt("adm", "drain", *node_names, *options, f"--timeout={seconds}s", seconds=all_seconds)
    if done.returncode:
        oc.attempt("adm", "uncordon", *node_names)
        cause = f"the drain failed: {oc.failure(done).cause}"
        raise Failure(f"Node {', '.join(node_names)}", cause, f"Nothing was deleted. {remedy}")


def drain(step: Step, oc: Oc, status: ClusterStatus, nodes: Sequence[Node], remedy: str) -> Result | None:
    """Return the pending result until these workers have no pods that could run elsewhere.

    A node that is not Ready is not drained: no kubelet would end its pods, and a router's pod has an hour for that.
    """
    items = filter(None, map(status.node, access.expected(step.record, nodes)))
    ready = [name_of(item) for item in items if condition(item, "Ready").get("status") == "True"]
    task = step.background_task("drain")
    if ready != step.kept.get("draining"):
        task.stop()
        step.kept["draining"] = ready
    seconds = max(min(_MAX_DRAIN, int(step.timeout - step.elapsed) // 2), 5)
    if ready and not step.await_task(task, lambda: _drain(oc, ready, seconds, remedy)):
        return step.pending("drain", f"moving the pods off {', '.join(ready)}")
    return None


def remove_from_cluster(step: Step, oc: Oc, nodes: Sequence[Node], lost: Sequence[Item]) -> None:
    """Delete these workers' Node objects and the volumes that go with them, once their kubelets are off."""
    with connect() as connection:
        vms = access.vms(connection, step.plan)
        for node in nodes:
            if node.name in vms:
                domains.power_off(vms[node.name].handle)
    for volume in lost:
        line = f"claim {volumes.claim_of(volume)} and its volume"
        step.executor.apply(remove(line, functools.partial(volumes.discard, oc, volume)))
    oc.run("delete", "nodes", "--ignore-not-found", *host_names(step, nodes), seconds=60)


def remove_workers(step: Step, *, discard_volumes: bool) -> Result | None:
    """Return the pending result until the workers that are no longer wanted are gone."""
    workers = step.plan.workers_to_remove
    if not workers:
        return None
    if not step.check_mode:
        reconciler = Reconciler(step, OwnCluster(step))
        status = reconciler.reconcile()
        if not status:
            time.sleep(1)
            return step.pending("drain", reconciler.no_api)
        held = volumes_on(step, reconciler.target.oc, workers)
        if not discard_volumes:
            refuse_to_lose(held, workers, "To keep the workers, give create their former number. ")
        node_setup.keep_room_for_routers(step, reconciler.target.oc)
        remedy = "Move or delete those pods and run create again, or set the number of workers back."
        if pending := drain(step, reconciler.target.oc, status, workers, remedy):
            return pending
        remove_from_cluster(step, reconciler.target.oc, workers, held)
    with connect() as connection:
        node_removal.remove_nodes(step.executor, connection, step.record, workers)
    return None
