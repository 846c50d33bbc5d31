"""The first step of `upgrade`: from the variable to a verified release that the cluster may go to, on record.

Only the cluster can say that an upgrade is under way. A plan that never reached it is void.
"""

from __future__ import annotations

import base64
import time
from collections.abc import Mapping
from typing import Any

from .._basics import locks
from .._basics.changes import alter
from .._basics.errors import Failure
from .._basics.release import Release
from .._basics.values import format_time
from .._basics.version import Version, host_architecture
from .._cluster import upgrade_checks
from .._cluster.target import OwnCluster
from .._cluster.upgrade_wait import snapshot_name
from .._cluster.waiting import Reconciler
from .._inputs import clients
from .._machines import downloads, snapshots, starting, stopping
from .._model.operation import Upgrade
from .._openshift.health import ClusterStatus
from .._openshift.oc import ApiAway
from .._release import request
from .._release.resolve import Resolver
from .._run.step import Result, Step
from .._store import access, marks
from .._store.access import note_running_release

# An upgrade takes one to two hours, and more for each node.
DEFAULT_TIMEOUT = 4 * 3600
# A cluster that has just booted gets this long to become healthy.
_BOOT_SECONDS = 15 * 60


def _until_it_is_back(step: Step) -> Result | None:
    """Return the pending result until a cluster that an earlier run has left off or booting is up again."""
    is_under_way = bool(step.record.unfinished_upgrade)
    was_left_off = marks.meant_to_run(step.name).exists()
    # A guest that has been told to shut down may still be running.
    if was_left_off and not step.kept.get("is_off") and (pending := stopping.shut_down(step)):
        return pending
    step.kept["is_off"] = True
    if (was_left_off or is_under_way) and (pending := starting.start(step, installing=False)):
        return pending
    reconciler = Reconciler(step, OwnCluster(step))
    if is_under_way:
        return reconciler.until_api_answers()
    booting = marks.unsettled(step.lock.path)
    if step.record.history.stopped or not booting.exists():
        return None
    deadline = booting.stat().st_mtime + min(_BOOT_SECONDS, step.timeout / 2)
    return reconciler.poll(lambda: "start", lambda: reconciler.missing_for_health() if time.time() < deadline else None)


def _look(step: Step) -> ClusterStatus:
    try:
        status = ClusterStatus.take(access.oc(step.plan), seconds=30)
    except ApiAway as failure:
        raise Failure(step.subject, f"its API does not answer ({failure.cause})", "Run start first.") from None
    note_running_release(step.record, status)
    return status


def _resolve(step: Step, options: Mapping[str, Any]) -> Release:
    plan = step.plan
    architecture = plan.settings.architecture or host_architecture()
    for name, has in (("distribution", plan.release.distribution), ("architecture", architecture)):
        if options.get(name, has) != has:
            raise Failure(f"ocplab_{name}", f"cluster {step.name} has {has}, which no upgrade changes", "Leave it out.")
    sources, registries = clients.for_release(step.settings, step.secrets)
    asked = request.parse(options["release"])
    return Resolver(sources, registries, asked, plan.release.distribution, architecture).resolve()


def _result(step: Step, lines: list[str], snapshot: str = "", snapshot_state: str = "") -> Result:
    return {**step.identity, "lines": lines, "snapshot": snapshot, "snapshot_state": snapshot_state}


def _snapshot_plan(step: Step, target: Release, options: Mapping[str, Any]) -> tuple[str, str, str]:
    """Return the snapshot's name, what to do if that name is taken, and both as text."""
    if not options.get("upgrade_snapshot", True):
        return "", "", "none, so there is no way back"
    name = snapshot_name(target)
    state = options.get("snapshot_state", "")
    if state == "absent":
        remedy = "Leave it out. For an upgrade without a snapshot, set ocplab_upgrade_snapshot=false."
        raise Failure("ocplab_snapshot_state", "must be present or latest for an upgrade", remedy)
    old = step.record.snapshots.get(name)
    # A void plan's snapshot lacks the work that was done since.
    if not state and old and step.record.upgrade and old.created > step.record.upgrade.planned:
        state = "latest"
    snapshots.refuse_taken_name(step, name, state)
    if old and state == "present":
        return name, state, f"{name} stays as it was at {format_time(old.created)}, so going back loses all work since"
    return name, state, f"{name}, for which the cluster is stopped and started"


def _record(step: Step, target: Release | None, signed: bytes | None = None, *, is_forced: bool = False) -> None:
    """Put this plan in the place of any earlier one."""
    if not target:
        if step.record.upgrade:
            step.record.operation = None
        return
    signature = base64.b64encode(signed).decode() if signed else None
    step.record.operation = Upgrade(target, time.time(), signature=signature, is_forced=is_forced)
    # The record keeps pruning from the new tools.
    with locks.host():
        step.executor.apply(alter(f"release wanted: {target.version}"))


def _plan_new(step: Step, status: ClusterStatus, target: Release, options: Mapping[str, Any]) -> Result:
    history = step.record.history
    if history.running_digest == target.digest:
        # After an upgrade by hand, the plan and the tools have yet to follow.
        _record(step, None if step.plan.current.digest == target.digest else target)
        return _result(step, [f"Cluster {step.name} runs {target.version} already."])
    current = Version.parse(str(history.running_version)) or step.plan.release.parsed_version
    upgrade_checks.refuse_unready_cluster(step, status, current, target.parsed_version)
    upgrade_checks.refuse_unfit_release(step, target)
    verify = options.get("verify_signature", True)
    signed = upgrade_checks.accepted_signature(step, status, options["release"], target, is_required=verify)
    snapshot, snapshot_state, about_snapshot = _snapshot_plan(step, target, options)

    lines = [
        f"Cluster {step.name}: {current} -> {target.version}",
        f"  Image:     {target.pullspec}",
        f"  Snapshot:  {about_snapshot}",
    ]
    is_forced = not signed and not verify
    if is_forced:
        lines.append("  Signature: none that the cluster accepts, so the upgrade to this digest is forced")
    if untested := upgrade_checks.untested_path(step, current, target):
        lines.append(f"  Path:      {untested}")
    _record(step, target, signed, is_forced=is_forced)
    return _result(step, lines, snapshot, snapshot_state)


def _plan(step: Step, options: Mapping[str, Any]) -> Result:
    # Check mode has not started a cluster that was stopped in the middle of an upgrade.
    is_known = step.check_mode and step.record.unfinished_upgrade
    status = None if is_known else _look(step)
    under_way = step.record.unfinished_upgrade
    target = _resolve(step, options) if "release" in options else under_way
    if not target:
        remedy = "Add -e ocplab_release=VERSION."
        if void := step.record.wanted_release:
            remedy = f"An earlier run planned {void.version}, but the cluster has no such request. {remedy}"
        raise Failure("ocplab_release", "it is not set, and no upgrade is under way", remedy)
    if status and not under_way:
        return _plan_new(step, status, target, options)
    if under_way and under_way.digest != target.digest:
        remedy = "Leave ocplab_release out to see that upgrade through, or revert to a snapshot."
        raise Failure(step.subject, f"its upgrade to {under_way.version} is not finished", remedy)
    return _result(step, [f"Cluster {step.name}: the upgrade to {target.version} goes on."])


def ensure(step: Step, options: Mapping[str, Any]) -> Result:
    """Return the plan, once the new release's oc is in the cache."""
    step.raise_default_timeout(DEFAULT_TIMEOUT)
    step.record.refuse_unfinished()
    if "planned" not in step.kept:
        if not step.check_mode and (pending := _until_it_is_back(step)):
            return pending
        step.kept["planned"] = _plan(step, options)
    planned: Result = step.kept["planned"]
    wanted = step.record.wanted_release
    if not wanted or step.check_mode:
        return planned
    return downloads.ensure_tools(step, wanted, options.get("tools_source")) or planned
