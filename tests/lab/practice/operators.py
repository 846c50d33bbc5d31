"""The cluster operators: they report what the nodes and pods have really achieved."""

import json
import time
from typing import NamedTuple

from . import crds, ignition
from .api import CONFIG, b64, condition, with_conditions
from .local_path import LocalPath
from .machine_config import MachineConfigOperator
from .objects import OPERATORS
from .olm import Olm
from .places import is_on, switch
from .rollouts import Authentication, ImageRegistry, Late
from .serving_certificates import ServingCertificates
from .version import VersionOperator
from .workloads import Workloads, is_ready

NEED_INGRESS = {"authentication": "oauth-openshift", "console": "console-openshift-console"}
# The seconds of the rollout with which late operators begin.
LATE_ROLLOUT = 4
USER_DATA = "/api/v1/namespaces/openshift-machine-api/secrets"


class State(NamedTuple):
    """Each field is the message of what is wrong, or empty."""

    unavailable: str = ""
    progressing: str = ""
    degraded: str = ""
    degraded_reason: str = ""


def starting(message):
    return State(message, message)


class Operators:
    def __init__(self, cluster):
        self.cluster, self.api = cluster, cluster.plane.api
        self.workloads = Workloads(cluster.plane)
        self.authentication, self.registry = Authentication(self.api), ImageRegistry(self.api, cluster.domain)
        self.version, self.machine_config = VersionOperator(cluster), MachineConfigOperator(self.api)
        self.routers, self.user_data, self.client_ca = [], None, Late()
        self.olm = self.local_path = self.certificates = None

    @property
    def history(self):
        return self.version.history

    def _ingress(self):
        pods = self.workloads.in_namespace("openshift-ingress")
        self.routers = [pod["status"]["hostIP"] for pod in pods if is_ready(pod)]
        if pods and len(self.routers) == len(pods):
            return State()
        reasons = {condition(pod, "PodScheduled").get("message", "") for pod in pods if not is_ready(pod)}
        message = f"Some router pods are not scheduled: {' '.join(sorted(reasons))}"
        if self.routers:
            return State(progressing=message)
        return starting(
            f'The "default" ingress controller reports Available=False: IngressControllerUnavailable: {message}'
        )

    def _route_problem(self, host):
        prober = self.cluster.prober()
        name = f"{host}.apps.{self.cluster.domain}"
        outcome, _, address = (prober.found.get("route", "") if prober else "").partition(":")
        failed = f'Get "https://{name}/healthz": dial tcp'
        if outcome == "no-such-host":
            return f"{failed}: lookup {name} on 172.30.0.10:53: no such host"
        if not self.routers or not outcome:
            return "route is not available at canonical host []"
        if self.certificates and self.certificates.route_problem:
            return f"{failed}: {self.certificates.route_problem}"
        return "" if outcome == "reached" else f"{failed} {address}:443: connect: connection refused"

    def _insights(self):
        """It uploads if the pull secret has a token for that, and the lab has no route to Red Hat."""
        if "cloud.openshift.com" not in json.loads(self.cluster.assets.pull_secret)["auths"]:
            return State()
        message = "Unable to report: dial tcp: lookup console.redhat.com on 172.30.0.10:53: no such host"
        return State(unavailable=message, degraded=message)

    def _seconds_running(self):
        """Return how long the operators' pods have run. Before they do, their reports from before the boot stand."""
        prober = self.cluster.prober()
        since_boot = time.monotonic() - prober.booted if prober else 0
        return since_boot - float(switch("late-operators", 0))

    def _has_failed_pruner_job(self):
        if not self.registry.switched_on:
            return False
        jobs = self.api.items(
            "/apis/batch/v1/namespaces/openshift-image-registry/jobs?labelSelector=created-by%3Dimage-pruner"
        )
        return any(job["status"].get("failed") for job in jobs)

    def _states(self):
        waiting = "" if self.cluster.masters_ready() else "Waiting for the control plane nodes"
        states = dict.fromkeys(OPERATORS, starting(waiting))
        states.update(ingress=self._ingress(), insights=self._insights())
        for name, host in NEED_INGRESS.items():
            states[name] = starting(self._route_problem(host))
        for name, operator in [("authentication", self.authentication), ("image-registry", self.registry)]:
            if operator.step(self.workloads.in_namespace(f"openshift-{name}")):
                states[name] = states[name]._replace(progressing="The deployment has not completed")
        if self.registry.is_unavailable:
            states["image-registry"] = starting("The deployment does not have available replicas")
        if self._has_failed_pruner_job():
            degraded = "ImagePrunerDegraded: Job has reached the specified backoff limit"
            states["image-registry"] = State(degraded=degraded, degraded_reason="ImagePrunerJobFailed")
        if 0 <= self._seconds_running() < LATE_ROLLOUT and is_on("late-operators"):
            states["kube-apiserver"] = State(progressing="NodeInstallerProgressing: 1 node is at revision 7")
        for name in switch("stuck-operators", "").split():
            states[name] = starting("Waiting for the deployment to roll out")
        for name in switch("degraded-operators", "").split():
            states[name] = states[name]._replace(degraded="One of its controllers keeps failing")
        return states

    def _report_operators(self, states):
        for item in self.api.items(f"{CONFIG}/clusteroperators"):
            name = item["metadata"]["name"]
            state = states.get(name, State())
            wanted = {
                "Available": (str(not state.unavailable), state.unavailable),
                "Progressing": (str(bool(state.progressing)), state.progressing),
                "Degraded": (str(bool(state.degraded)), state.degraded, state.degraded_reason),
            }
            if conditions := with_conditions(item, wanted):
                versions = [{"name": "operator", "version": self.history[0]["version"]}]
                self.api.set_status(
                    f"{CONFIG}/clusteroperators/{name}", {"conditions": conditions, "versions": versions}
                )

    def _keep_user_data(self):
        """The machine config operator writes the workers' stub in the newest spec that its own release knows."""
        spec = "3.2.0" if len(self.history) == 1 else "3.5.0"
        stub = ignition.pointer(self.cluster.domain, "worker", self.cluster.assets.certificate("root-ca"), spec)
        if stub != self.user_data:
            if not self.api.create(USER_DATA, "worker-user-data-managed", data={"userData": b64(stub)}):
                self.api.call("PATCH", f"{USER_DATA}/worker-user-data-managed", {"data": {"userData": b64(stub)}})
            self.user_data = stub

    def _sync_client_ca(self):
        """The API server's operator passes the admins' CAs on, a little later."""
        bundle = self.api.get("/api/v1/namespaces/openshift-config/configmaps/admin-kubeconfig-client-ca")
        if self.client_ca.is_due(text := bundle["data"]["ca-bundle.crt"]):
            self.cluster.plane.trust_admins(text)
            self.client_ca.done = text

    def _step_day_two(self):
        """These are left out unless a test asks for them, since their CRDs make the API slow to start."""
        if not self.olm:
            crds.create(self.api, crds.DAY_TWO_KINDS)
            self.local_path, self.certificates = LocalPath(self.api), ServingCertificates(self.cluster)
            self.olm = Olm(self.api)
        self.olm.step(self.registry.switched_on)
        self.local_path.step(self.workloads.pods, self.cluster.kubelets.values())
        self.certificates.step()

    def step(self, nodes):
        kubelets = list(self.cluster.kubelets.values())
        self.workloads.step(nodes, kubelets)
        self.version.load()
        self.machine_config.step(self.history[0]["image"], nodes, kubelets)
        if is_on("day-two-operators"):
            self._step_day_two()
        states = self._states()
        if self._seconds_running() < 0 and is_on("late-operators"):
            return
        self._report_operators(states)
        self.version.step(states, self.machine_config.pools["master"])
        self._keep_user_data()
        self._sync_client_ca()
