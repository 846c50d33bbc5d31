"""The first step of `upgrade`: from the variable to a verified release that the cluster may go to, on record."""

from __future__ import annotations

import base64
import dataclasses
import time
from collections.abc import Mapping
from typing import Any

from .._basics import locks
from .._basics.errors import Failure
from .._model import clients
from .._openshift import upgrade_path
from .._openshift.health import View
from .._openshift.oc import ApiAway, Item, Oc
from .._preflight import checks
from .._preflight import release as release_checks
from .._release import request, signature
from .._release.release import Release
from .._release.resolve import Resolver
from .._release.version import Version, host_architecture
from .._store import access
from . import downloads, snapshots
from .step import Result, Step
from .target import note_running_release

# An upgrade takes one to two hours, and more for each node.
DEFAULT_TIMEOUT = 4 * 3600


def snapshot_name(target: Release) -> str:
    return f"before-{target.version}".lower()


def _resolve(step: Step, asked: str) -> Release:
    plan = step.plan
    sources, registries = clients.for_release(plan.settings, step.record.secrets)
    architecture = plan.settings.architecture or host_architecture()
    return Resolver(sources, registries, request.parse(asked), plan.release.distribution, architecture).resolve()


def _check_release(step: Step, asked: str, target: Release, *, verify_signature: bool) -> bytes | None:
    """Fail unless the nodes can pull and run it. Return its signature, if the mirror has one."""
    settings, secrets = step.plan.settings, step.record.secrets
    sources, registries = clients.for_release(settings, secrets)
    problems = [*release_checks.is_installable(target), *release_checks.cpu_level(target, secrets)]
    pull_problems = list(release_checks.pull(registries, target))
    problems += pull_problems or release_checks.signature_tags(registries, target)
    if problems := [problem for problem in problems if problem.check not in settings.skip_checks]:
        raise checks.refusal(step.name, problems)
    if not verify_signature:
        return None
    found = release_checks.verify_signature(sources, registries, dataclasses.replace(settings, release=asked), target)
    # However a release is named, the cluster wants a signature, and judges it itself.
    if not found and (target.distribution == "ocp" or settings.mirror_url):
        found = signature.unchecked(sources, target)
    if not found and registries.has_mirror(target.image):
        step.changes.warn(
            f"No signature of {target.version} is at hand, so the cluster has to fetch it. "
            "In a closed lab, first apply the signature's ConfigMap that oc-mirror has written."
        )
    return found


def _look(step: Step, oc: Oc) -> View:
    try:
        return View.take(oc, seconds=30)
    except ApiAway as failure:
        raise Failure(step.subject, f"its API does not answer ({failure.cause})", "Run start first.") from None


def _check_path(step: Step, oc: Oc, version: Item, current: Version, target: Version) -> None:
    if target.order < current.order:
        remedy = "To go back, revert to a snapshot; status lists them."
        raise Failure("ocplab_release", f"{target} is older than the cluster's {current}", remedy)
    following = upgrade_path.next_minor(current.minor)
    if target.minor not in (current.minor, following, (current.minor[0], current.minor[1] + 1)):
        remedy = f'Upgrade to "{following[0]}.{following[1]}" first.'
        raise Failure("ocplab_release", f"from {current} to {target} would skip a minor version", remedy)
    if objections := upgrade_path.objections(oc, version, current.minor, target.minor):
        remedy = "Nothing was changed. Deal with what is listed above, and run again."
        raise Failure(step.subject, f"it cannot be upgraded to {target} now", remedy, lines=objections)
    step.changes.warnings += upgrade_path.known_risks(version, str(target))


def _plan_lines(step: Step, current: Version, target: Release, snapshot: str | None) -> list[str]:
    lines = [f"Cluster {step.name}: {current} -> {target.version}", f"  Image:     {target.pullspec}"]
    if snapshot:
        return [*lines, f"  Snapshot:  {snapshot}, for which the cluster is stopped and started"]
    return [*lines, "  Snapshot:  none, so there is no way back"]


def _result(step: Step, lines: list[str], snapshot: str | None = None) -> Result:
    return {**step.identity, "lines": lines, "snapshot": snapshot or ""}


def _resumed(step: Step, wanted: Release, options: Mapping[str, Any]) -> Result:
    """Go on with the upgrade that is on record. Its snapshot is due until it is taken or the upgrade has begun."""
    progress, name = step.record.progress, snapshot_name(wanted)
    taken = step.record.snapshots.get(name)
    has_snapshot = taken and taken.created > progress.upgrade_planned
    lines = [f"Cluster {step.name}: the upgrade to {wanted.version} goes on."]
    is_too_late = progress.upgrade_began or progress.running_digest == wanted.digest
    if is_too_late or has_snapshot or not options.get("upgrade_snapshot", True):
        return _result(step, lines)
    snapshots.refuse_taken_name(step, name, options.get("snapshot_state"))
    return _result(step, lines, name)


def _record(step: Step, target: Release, signed: bytes | None) -> None:
    progress = step.record.progress
    progress.upgrade_planned, progress.upgrade_began, progress.upgrade_signature = time.time(), 0.0, None
    if signed:
        progress.upgrade_signature = base64.b64encode(signed).decode()
    step.record.change_plan(wanted=target)
    # The record keeps pruning from the new tools.
    with locks.host():
        step.save()
    step.changes.altered(f"release wanted: {target.version}")


def _plan_new(step: Step, asked: str, target: Release, options: Mapping[str, Any]) -> Result:
    unfinished = step.record.unfinished_upgrade
    if unfinished and step.record.progress.upgrade_began:
        remedy = "Leave ocplab_release out to see that one through, or revert to a snapshot."
        raise Failure(step.subject, f"its upgrade to {unfinished.version} is not finished", remedy)
    oc = access.oc(step.plan)
    view = _look(step, oc)
    note_running_release(step.record, view)
    if step.record.progress.running_digest == target.digest:
        # After an upgrade by hand, the plan and the tools have yet to follow.
        if step.plan.current.digest != target.digest:
            _record(step, target, None)
        return _result(step, [f"Cluster {step.name} runs {target.version} already."])
    current = Version.parse(str(step.record.progress.running_version)) or step.plan.release.parsed_version
    _check_path(step, oc, view.version, current, target.parsed_version)
    signed = _check_release(step, asked, target, verify_signature=options.get("verify_signature", True))
    snapshot = None
    if options.get("upgrade_snapshot", True):
        snapshot = snapshot_name(target)
        snapshots.refuse_taken_name(step, snapshot, options.get("snapshot_state"))
    _record(step, target, signed)
    return _result(step, _plan_lines(step, current, target, snapshot), snapshot)


def ensure(step: Step, options: Mapping[str, Any]) -> Result:
    """Return the plan, once the new release's oc is in the cache."""
    step.use_timeout_unless_given(DEFAULT_TIMEOUT)
    step.record.refuse_unfinished()
    result: Result | None = step.call.resume.get("planned")
    if not result:
        wanted = step.record.unfinished_upgrade
        if "release" not in options and not wanted:
            raise Failure(
                "ocplab_release", "it is not set, and upgrade has no default", "Add -e ocplab_release=VERSION."
            )
        target = wanted
        if "release" in options:
            target = _resolve(step, options["release"])
        assert target
        if wanted and wanted.digest == target.digest:
            result = _resumed(step, wanted, options)
        else:
            result = _plan_new(step, options["release"], target, options)
    if not step.plan.wanted or step.check_mode:
        return result
    if pending := downloads.ensure_tools(step, step.plan.wanted, options.get("tools_source")):
        pending["pending"]["resume"]["planned"] = result
        return pending
    return result
