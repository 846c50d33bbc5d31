"""Wait until a cluster has reached a stage, and at the end tell the user how to reach it."""

from __future__ import annotations

from .._basics.errors import Failure
from .._model.operation import Install
from .._resources import credentials
from .._run.step import Result
from . import handover, install_wait, summary
from .waiting import Reconciler


def until_installed(reconciler: Reconciler) -> Result | None:
    step = reconciler.step
    if step.foreign or step.check_mode:
        return None
    step.record.refuse_half_done()
    if not step.record.history.bootstrapped:
        raise Failure(step.subject, "its install has not got past bootstrap", "Run create, which goes on with it.")
    return install_wait.until_installed(reconciler) or handover.until_done(reconciler)


def _report(reconciler: Reconciler) -> Result:
    step = reconciler.step
    lines = [f"CSR {request['name']} stays pending: {request['reason']}." for request in reconciler.refused_csrs]
    result: Result = {"cluster": {}, "refused_csrs": reconciler.refused_csrs, "lines": lines}
    if reconciler.status:
        step.executor.warnings += reconciler.status.warnings
    if step.check_mode:
        return result
    if step.foreign:
        return {**result, "lines": [*lines, "The cluster is healthy."]}
    step.executor.apply(*credentials.changes_for(step.plan))
    if isinstance(step.record.operation, Install):
        step.record.operation = None
    cluster = summary.facts(step.record)
    cluster.update(summary.login_facts(step.plan))
    return {**result, "cluster": cluster, "lines": [*lines, *summary.lines(cluster)]}


def wait(reconciler: Reconciler, until: str, settle_time: int) -> Result:
    if until == "bootstrapped":
        return install_wait.until_bootstrapped(reconciler) or {}
    if until == "installed":
        return until_installed(reconciler) or {}
    return until_installed(reconciler) or reconciler.until_healthy(settle_time) or _report(reconciler)
