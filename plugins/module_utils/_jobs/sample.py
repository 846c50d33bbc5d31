"""Prove that a cluster runs an app, and that the app's route leads to it."""

from __future__ import annotations

import time

from .._basics.errors import Failure
from .._basics.values import format_duration
from .._cluster.addons import manifests
from .._cluster.addons.editing import AddOnEditor
from .._openshift import routes, sample_app
from .._openshift.oc import ApiAway, Oc, condition, is_serving, reason_for_wait
from .._run.step import Result, Step
from .._store import access

_MAX_WAIT = 600


def _deploy(step: Step, oc: Oc) -> None:
    image = sample_app.router_image(oc)
    if not image:
        raise Failure(step.subject, "it has no router, so it can have no route", "Enable its Ingress capability.")
    manifests.apply(AddOnEditor(oc, step.executor), sample_app.manifests(image, step.plan.domain), "sample_app")


def _problem(step: Step, oc: Oc) -> str | None:
    pods = oc.items("pods", f"--namespace={sample_app.NAME}")
    if not pods:
        return "it has no pod yet"
    if not any(map(is_serving, pods)):
        why = condition(pods[0], "Ready").get("message") or condition(pods[0], "PodScheduled").get("message")
        return f"its pod is not ready: {why or 'it is starting'}"
    host = sample_app.host(step.plan.domain)
    return routes.problem(host, access.route_addresses(step.plan, host))


def run(step: Step) -> Result:
    """Return the pending result until the route answers."""
    oc, is_deployed = access.oc(step.plan), step.call.resume.get("is_deployed", False)
    url = f"https://{sample_app.host(step.plan.domain)}"
    while True:
        try:
            if not is_deployed:
                _deploy(step, oc)
                is_deployed = True
            if step.check_mode or not (problem := _problem(step, oc)):
                return {"url": url}
        except ApiAway as failure:
            problem = reason_for_wait(failure)
        if step.waited > _MAX_WAIT:
            remedy = f"See `oc get events -n {sample_app.NAME}`."
            raise Failure(url, f"after {format_duration(_MAX_WAIT)}, {problem}", remedy, diagnose=True)
        if step.should_return:
            return step.pending("app", problem, is_deployed=is_deployed)
        time.sleep(0.5)
