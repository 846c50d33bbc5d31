"""Start the upgrade that is on record, and wait until the cluster and every node have it. It is never forced."""

from __future__ import annotations

import re
import time

from .._basics.errors import Failure
from .._openshift import rollouts
from .._openshift.editor import Editor
from .._openshift.health import View
from .._openshift.oc import ApiAway, Item, Oc, condition, reason_for_wait
from .._release.release import Release
from .step import Result, Step
from .upgrade_planning import snapshot_name
from .waiting import Watch

_VERSIONS = "clusterversions.config.openshift.io"
# The cluster may refuse a release for a while, as when a pull fails once.
_PATIENCE_WITH_REFUSAL = 300


class _Withdrawn(Failure):
    """The cluster has refused the release, so there is nothing to go back from."""


def _store_signature(editor: Editor, target: Release, signature: str) -> None:
    """Give the cluster the signature, which it cannot fetch in a closed lab."""
    name = target.digest.replace(":", "-")

    def fill(item: Item) -> None:
        item["metadata"].setdefault("labels", {})["release.openshift.io/verification-signatures"] = ""
        item.setdefault("binaryData", {})[f"{name}-1"] = signature

    new = {"apiVersion": "v1", "kind": "ConfigMap"}
    editor.edit("configmaps", name, fill, namespace="openshift-config-managed", new=new)


def _follow_with_channel(editor: Editor, target: Release) -> None:
    """An OCP channel is for one minor, and has no updates for a later one."""

    def move(version: Item) -> None:
        if found := re.fullmatch(r"(stable|fast|candidate|eus)-\d+\.\d+", version["spec"].get("channel", "")):
            kind = found[1]
            if kind == "eus" and target.parsed_version.minor[1] % 2:
                kind = "stable"
            version["spec"]["channel"] = f"{kind}-{target.parsed_version.minor_text}"

    editor.edit(_VERSIONS, "version", move)


def _ask_for(step: Step, oc: Oc, view: View, target: Release) -> str:
    """Return what to wait for next."""
    progress = step.record.progress
    if progress.upgrade_signature:
        _store_signature(Editor(oc, check_mode=False), target, progress.upgrade_signature)
    # This goes on record first, so that no later run takes a snapshot of a half-upgraded cluster.
    progress.upgrade_began = time.time()
    step.save()
    done = oc.attempt("adm", "upgrade", f"--to-image={target.pullspec}", "--allow-explicit-upgrade", seconds=60)
    if done.returncode and "--allow-upgrade-with-warnings" in done.stderr:
        progress.upgrade_began = 0.0
        step.save()
        # Operators come and go for a while after a start. In a closed lab, insights does not come back.
        if not view.fails_only_for_insights:
            return f"the cluster has not settled: {oc.failure(done).cause}"
    if done.returncode:
        raise oc.failure(done)
    step.changes.altered(f"upgrade to {target.version}: begun")
    return f"the cluster is fetching {target.version}"


def _withdraw(step: Step, oc: Oc, target: Release, reason: str) -> Failure:
    oc.run("adm", "upgrade", "--clear", seconds=60)
    step.record.change_plan(wanted=None)
    step.record.progress.forget_upgrade()
    step.save()
    remedy = "The request is withdrawn, and the cluster is as it was. Correct that and run again."
    if snapshot_name(target) in step.record.snapshots:
        remedy += " With ocplab_snapshot_state=latest, that takes its snapshot anew."
    return _Withdrawn(step.subject, f"it refuses {target.version}: {reason}", remedy)


def _version_still_missing(watch: Watch, view: View, target: Release) -> str:
    step, oc, version = watch.step, watch.target.oc, view.version
    if target.digest not in version["spec"].get("desiredUpdate", {}).get("image", ""):
        # After the snapshot it has only just started.
        if not view.is_healthy(watch.target.expected_nodes(view)):
            return watch.state
        return _ask_for(step, oc, view, target)
    accepted = condition(version, "ReleaseAccepted")
    if accepted.get("status") == "False" and target.digest in accepted.get("message", ""):
        if time.time() - step.record.progress.upgrade_began > min(_PATIENCE_WITH_REFUSAL, step.timeout / 24):
            raise _withdraw(step, oc, target, accepted["message"])
        return str(accepted["message"])
    if target.digest not in version["status"]["desired"].get("image", ""):
        return f"the cluster is fetching {target.version}"
    return str(condition(version, "Progressing").get("message"))


def _still_missing(watch: Watch) -> str | None:
    """The look at the cluster takes the wanted release off the record once the ClusterVersion has reached it."""
    step, oc, view = watch.step, watch.target.oc, watch.tend()
    if not view:
        return watch.no_api
    try:
        if step.plan.wanted:
            return _version_still_missing(watch, view, step.plan.wanted)
        # Only the masters have to be done for that.
        if updating := list(filter(None, map(rollouts.pool_still_updating, oc.items(rollouts.POOLS)))):
            return "; ".join(updating)
        if step.plan.running:
            _follow_with_channel(Editor(oc, check_mode=False), step.plan.running)
        step.record.progress.forget_upgrade()
        step.save()
    except ApiAway as failure:
        return reason_for_wait(failure)
    return watch.missing_for_health()


def until_upgraded(watch: Watch) -> Result | None:
    step = watch.step
    if step.check_mode:
        return None
    try:
        return watch.poll(lambda: "upgrade", lambda: _still_missing(watch))
    except _Withdrawn:
        raise
    except Failure as failure:
        name = snapshot_name(step.plan.wanted or step.plan.current)
        if name not in step.record.snapshots:
            raise
        way_back = f"ansible-playbook ocplab.libvirt.revert -e ocplab_name={step.name} -e ocplab_snapshot={name}"
        raise Failure(
            failure.subject, failure.cause, f"{failure.remedy} To go back: `{way_back}`.", **failure.fields
        ) from None
