"""Waiting for a cluster, while doing what it needs from outside: approving its nodes and keeping *.apps right."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import dataclass

from .._basics.errors import Failure
from .._basics.jobs import Job
from .._openshift import csr, routes
from .._openshift.health import View
from .._openshift.installer import Installer
from .._openshift.oc import ApiFailure, name_of
from .._virt.connection import connect
from . import assets, names
from .step import Result, Step
from .target import Target

_PAUSE = 1


@dataclass
class Watch:
    """Each wait returns None when it is over, or the pending result once its line differs from `shown`."""

    step: Step
    target: Target
    shown: str = ""
    view: View | None = None
    has_pending_csrs: bool = False
    no_api: str = ""

    def tend(self) -> View | None:
        """Look at the cluster once and act on it. There is no view while its API is away."""
        step, target = self.step, self.target
        try:
            target.prepare()
            self.view = view = View.take(target.oc, seconds=15)
            requests = [each for each in view.of_kind("CertificateSigningRequest") if csr.is_pending(each)]
            self.has_pending_csrs = bool(requests)
            if requests:
                verdicts = csr.review(
                    target.oc, requests, view.of_kind("Node"), target.known_machines(), check=step.check
                )
                step.changes += [f"~ CSR {name}: approved" for name in verdicts.approved]
            if view.router_addresses:
                target.follow_routers(view.router_addresses)
        except ApiFailure as failure:
            self.view = None
            refused = "Unauthorized" in failure.cause or "must be logged in" in failure.cause
            self.no_api = "the API does not accept the kubeconfig" if refused else "the API does not answer yet"
        return self.view

    def _state(self) -> str:
        return self.view.describe(self.target.expected_nodes(self.view)) if self.view else self.no_api

    def _lack(self) -> str | None:
        """Say what stands between the cluster and health."""
        view = self.tend()
        if not view or not view.is_healthy(self.target.expected_nodes(view)):
            return self._state()
        operators = set(map(name_of, view.of_kind("ClusterOperator")))
        for operator, label in routes.NEEDED.items():
            route = self.target.route_addresses(label) if operator in operators else None
            if route and (problem := routes.problem(*route)):
                return problem
        return None

    def _poll(self, stage: str, look: Callable[[], str | None]) -> Result | None:
        step = self.step
        while state := look():
            if state != self.shown or step.slice_is_over or step.elapsed > step.timeout:
                return {**step.pending(stage, state), "again_with": {"shown": state}}
            time.sleep(_PAUSE)
        return None

    def _installer_wait(self, stage: str) -> Result | None:
        """The installer has the last word. When its own time runs out it is simply asked again."""
        record, event = self.step.record, f"{stage}-complete"
        job, installer = Job(record.jobs, event), Installer(record.installer, record.secrets())

        def has_come() -> bool:
            outcome = self.step.await_job(job, lambda: installer.wait_for(event, record.assets), seconds=0)
            return bool(outcome and outcome["value"])

        def look() -> str | None:
            if has_come():
                return None
            self.tend()
            return None if has_come() else self._state()

        return self._poll(stage, look)

    def until_bootstrapped(self) -> Result:
        """Return the DNS records that leave the bootstrap machine out."""
        record = self.step.record
        if not record.bootstrapped and not self.step.check:
            if pending := self._installer_wait("bootstrap"):
                return pending
            self.step.will("~ bootstrap complete")
            record.bootstrapped = time.time()
            record.save()
        with connect() as connection:
            return {"records": names.as_records(record, names.wanted(connection, record))}

    def until_installed(self) -> Result | None:
        record = self.step.record
        if record.installed or self.step.check:
            return None
        if pending := self._installer_wait("install"):
            return pending
        self.step.will("~ install complete")
        # The installer has added the routers' CA to it.
        assets.publish(record, replace=("kubeconfig",))
        record.installed = time.time()
        record.save()
        return None

    def until_healthy(self) -> Result | None:
        if not self.step.check:
            return self._poll("health", self._lack)
        try:
            self.tend()
        except Failure as failure:
            # Check mode has not started the VMs that a real run would have.
            self.step.warnings.append(f"{failure.subject}: {failure.cause}, so the cluster itself was not examined.")
        return None
