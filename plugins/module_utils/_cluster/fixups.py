"""The last stage of a job: a healthy cluster, the changes that were asked for, and what to tell the user."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from .._basics.errors import Failure
from .._openshift.configure import Configurer
from . import access, assets, locate, waiting
from .foreign import ForeignCluster
from .intent import FIXUPS
from .step import Result, Step
from .target import OwnCluster, Target


def target_of(step: Step) -> Target:
    return ForeignCluster(step) if step.is_foreign else OwnCluster(step)


def _due(step: Step) -> dict[str, Any]:
    asked = {key: step.given.get(key) for key in FIXUPS if key in step.given}
    return asked if step.is_foreign else {**step.record.fixups_due, **asked}


def _finish(step: Step, shown: str, *, fixups_follow: bool) -> Result:
    """Wait for health. Unless fix-ups are to follow, the job is then over and lets go of the cluster."""
    result: Result = {"due": False, "has_pending_csrs": False, "cluster": {}, "summary": [], "fetch_to": ""}
    own = not step.is_foreign
    # In check mode, create has only said what it would make.
    if own and step.check and not locate.is_installed(step.name, step.given.get("state_dir")):
        return result
    if own and not step.record.bootstrapped:
        raise Failure(
            f"Cluster {step.name}", "its install has not got past bootstrap", "Run create, which goes on with it."
        )
    target = target_of(step)
    watch = waiting.Watch(step, target, shown)
    if pending := (watch.until_installed() if own else None) or watch.until_healthy():
        return pending
    step.hold.keep = due = fixups_follow and bool(watch.view and _due(step))
    result.update(due=due, kubeconfig=str(target.oc.kubeconfig), oc=target.oc.program)
    if watch.has_pending_csrs:
        nodes = [{"name": each.name, "addresses": sorted(map(str, each.addresses))} for each in target.known_machines()]
        result.update(has_pending_csrs=True, machines=nodes)
    if step.check:
        return result
    if not own:
        return {**result, "summary": ["The cluster is healthy."]}
    step.changes += [f"+ {path}" for path in assets.publish(step.record)]
    facts = access.summary(step.record)
    return {
        **result,
        "cluster": facts,
        "summary": access.summary_lines(facts),
        "fetch_to": step.given.get("fetch_kubeconfig", ""),
    }


def wait(step: Step, until: str, shown: str) -> Result:
    if until == "bootstrapped":
        return waiting.Watch(step, OwnCluster(step), shown).until_bootstrapped()
    if until == "installed":
        return waiting.Watch(step, OwnCluster(step), shown).until_installed() or {}
    return _finish(step, shown, fixups_follow=until == "ready_for_fixups")


def configure(step: Step) -> Result:
    due, configurer = _due(step), Configurer(target_of(step).oc, step.check)

    def settle(key: str, apply: Callable[[Any], None]) -> None:
        """Once tried, a wish leaves the record: one that the cluster refuses must not fail every later run."""
        try:
            if key in due:
                apply(due[key])
        finally:
            if not step.is_foreign and not step.check and step.record.fixups_due.pop(key, None) is not None:
                step.record.save()

    settle("users", lambda users: configurer.users(users) if users else None)
    settle("admins", configurer.admins)
    settle("image_registry", lambda wanted: configurer.image_registry() if wanted else None)
    settle("default_catalogs", lambda wanted: configurer.default_catalogs(enabled=wanted))
    settle("manifests", configurer.manifests)
    return {"changed": bool(configurer.diffs), "diff": configurer.diffs}
