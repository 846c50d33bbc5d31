"""The operators: they place the routers, and report on what the nodes have really achieved."""

import time
import uuid

from .api import CONFIG, b64, condition, now
from .places import is_on, switch

BASIC = ["dns", "etcd", "image-registry", "kube-apiserver", "machine-config", "network"]
NEED_INGRESS = {"authentication": "oauth-openshift", "console": "console-openshift-console"}
ROUTES = {
    "openshift-authentication": "oauth-openshift",
    "openshift-console": "console-openshift-console",
    "openshift-ingress-canary": "canary-openshift-ingress-canary",
}
ROUTER_PODS = "/api/v1/namespaces/openshift-ingress/pods"
ROUTER_LABELS = {"ingresscontroller.operator.openshift.io/deployment-ingresscontroller": "default"}
NAMESPACES = "config config-managed ingress machine-api kube-apiserver-operator"


def with_conditions(item, wanted):
    """Return conditions for {type: (status, message)}, or None if the item has them already."""
    if all(
        (condition(item, kind).get("status"), condition(item, kind).get("message", "")) == pair
        for kind, pair in wanted.items()
    ):
        return None
    conditions = []
    for kind, (status, message) in wanted.items():
        old = condition(item, kind)
        since = old["lastTransitionTime"] if old.get("status") == status else now()
        conditions.append({"type": kind, "status": status, "message": message, "lastTransitionTime": since})
    return conditions


class Operators:
    def __init__(self, cluster):
        self.cluster, self.api = cluster, cluster.plane.api
        self.routers, self.completed = [], None

    def create_objects(self, ingress_ca):
        api, cluster = self.api, self.cluster
        for namespace in [*(f"openshift-{each}" for each in NAMESPACES.split()), *ROUTES]:
            api.create("/api/v1/namespaces", namespace)

        def config(kind, name, spec):
            api.create(f"{CONFIG}/{kind.lower()}s", name, apiVersion="config.openshift.io/v1", kind=kind, spec=spec)

        config("ClusterVersion", "version", {"clusterID": str(uuid.uuid4())})
        config("Scheduler", "cluster", {"mastersSchedulable": cluster.workers == 0})
        config("OAuth", "cluster", {})
        config("OperatorHub", "cluster", {})
        for name in [*BASIC, "ingress", *NEED_INGRESS]:
            config("ClusterOperator", name, {})
        group = "imageregistry.operator.openshift.io/v1"
        api.create(
            f"/apis/{group}/configs",
            "cluster",
            apiVersion=group,
            kind="Config",
            spec={"managementState": "Removed", "replicas": 1},
        )
        group = "route.openshift.io/v1"
        for namespace, host in ROUTES.items():
            spec = {"host": f"{host}.apps.{cluster.domain}"}
            api.create(
                f"/apis/{group}/namespaces/{namespace}/routes",
                host.split("-")[0],
                apiVersion=group,
                kind="Route",
                spec=spec,
            )
        spaces = "/api/v1/namespaces/openshift-"
        api.create(f"{spaces}config-managed/configmaps", "default-ingress-cert", data={"ca-bundle.crt": ingress_ca})
        api.create(
            f"{spaces}machine-api/secrets",
            "worker-user-data-managed",
            data={"userData": b64(cluster.pointer("worker"))},
        )
        next_year = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(time.time() + 365 * 86400))
        expiry = {"annotations": {"auth.openshift.io/certificate-not-after": next_year}}
        api.create(f"{spaces}kube-apiserver-operator/secrets", "kube-apiserver-to-kubelet-signer", metadata=expiry)

    def _candidates(self, nodes):
        cluster = self.cluster
        if cluster.masters == 1 and cluster.platform == "none":
            roles = {"master"}
        elif self.api.get(f"{CONFIG}/schedulers/cluster")["spec"].get("mastersSchedulable"):
            roles = {"master", "worker"}
        else:
            roles = {"worker"}
        usable = [
            each for each in cluster.kubelets.values() if each.ready and each.role in roles and each.name in nodes
        ]
        return {each.name: each for each in usable}

    def place_routers(self, nodes):
        """Return how many routers are missing."""
        cluster, candidates = self.cluster, self._candidates(nodes)
        replicas = 1 if cluster.masters == 1 or cluster.workers == 1 else 2
        running = []
        for pod in self.api.items("/api/v1/pods"):
            metadata, node = pod["metadata"], pod["spec"].get("nodeName")
            is_router = metadata["namespace"] == "openshift-ingress"
            if metadata.get("deletionTimestamp") or (is_router and node not in candidates):
                path = f"/api/v1/namespaces/{metadata['namespace']}/pods/{metadata['name']}"
                self.api.call("DELETE", f"{path}?gracePeriodSeconds=0", allow=[404])
            elif is_router:
                running.append(node)
        free = [name for name in candidates if name not in running and not nodes[name]["spec"].get("unschedulable")]
        # The last ones, so that nothing can rely on a router being on the first node.
        for node in sorted(free, reverse=True)[: max(0, replicas - len(running))]:
            name = f"router-default-{uuid.uuid4().hex[:5]}"
            owner = {
                "apiVersion": "apps/v1",
                "kind": "ReplicaSet",
                "name": "router-default",
                "uid": "1",
                "controller": True,
            }
            spec = {"nodeName": node, "hostNetwork": True, "containers": [{"name": "router", "image": "router"}]}
            self.api.create(
                ROUTER_PODS, name, metadata={"labels": ROUTER_LABELS, "ownerReferences": [owner]}, spec=spec
            )
            status = {
                "phase": "Running",
                "hostIP": candidates[node].address,
                "conditions": [{"type": "Ready", "status": "True"}],
            }
            self.api.set_status(f"{ROUTER_PODS}/{name}", status)
            running.append(node)
        self.routers = [candidates[node].address for node in running]
        return replicas - len(running)

    def _route_problem(self, host):
        prober = self.cluster.prober()
        name = f"{host}.apps.{self.cluster.domain}"
        outcome, _, address = (prober.found.get("route", "") if prober else "").partition(":")
        failed = f'Get "https://{name}/healthz": dial tcp'
        if outcome == "no-such-host":
            return f"{failed}: lookup {name} on 172.30.0.10:53: no such host"
        if not self.routers or not outcome:
            return "route is not available at canonical host []"
        return "" if outcome == "reached" else f"{failed} {address}:443: connect: connection refused"

    def _problems(self, nodes):
        waiting = "" if self.cluster.masters_ready() else "Waiting for the control plane nodes"
        problems = dict.fromkeys(BASIC, waiting)
        missing = self.place_routers(nodes)
        problems["ingress"] = ""
        if missing:
            problems["ingress"] = (
                'The "default" ingress controller reports Available=False: IngressControllerUnavailable: '
                f"{missing} router pods cannot be scheduled: 0/{len(nodes)} nodes are available"
            )
        for name, host in NEED_INGRESS.items():
            problems[name] = self._route_problem(host)
        for name in switch("stuck-operators", "").split():
            problems[name] = "Waiting for the deployment to roll out"
        return problems

    def step(self, nodes):
        problems = self._problems(nodes)
        version = self.cluster.version
        for item in self.api.items(f"{CONFIG}/clusteroperators"):
            name = item["metadata"]["name"]
            problem = problems.get(name, "")
            wanted = {
                "Available": (str(not problem), problem),
                "Progressing": (str(bool(problem)), ""),
                "Degraded": ("False", ""),
            }
            if conditions := with_conditions(item, wanted):
                status = {"conditions": conditions, "versions": [{"name": "operator", "version": version}]}
                self.api.set_status(f"{CONFIG}/clusteroperators/{name}", status)
        outstanding = sorted(name for name, problem in problems.items() if problem)
        if self.cluster.bootstrapped and not outstanding and not is_on("slow-install"):
            self.completed = self.completed or now()
        self._report_version(outstanding)

    def _report_version(self, outstanding):
        version, done = self.cluster.version, bool(self.completed)
        progress = f"Working towards {version}: 98% complete"
        if outstanding:
            progress = f"Some cluster operators are still updating: {', '.join(outstanding)}"
        wanted = {
            "Available": (str(done), f"Done applying {version}" if done else ""),
            "Failing": ("False", ""),
            "Progressing": (str(not done), f"Cluster version is {version}" if done else progress),
        }
        path = f"{CONFIG}/clusterversions/version"
        if conditions := with_conditions(self.api.get(path), wanted):
            release = {"version": version, "image": self.cluster.release}
            state = {"state": "Completed" if done else "Partial", "completionTime": self.completed}
            history = [{**release, **state, "startedTime": self.cluster.started, "verified": False}]
            fixed = {"observedGeneration": 1, "versionHash": "practice", "availableUpdates": []}
            self.api.set_status(path, {"conditions": conditions, "desired": release, "history": history, **fixed})
