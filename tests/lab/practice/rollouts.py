"""The operators that roll out a user's change. Each notices it late, and until then its conditions are the old ones."""

import hashlib
import time

from . import crds
from .api import CONFIG, unb64, with_conditions
from .objects import REGISTRY, create
from .workloads import MASTER, deploy, is_ready

DELAY = 2
SECRETS = "/api/v1/namespaces/openshift-authentication/secrets"
HASH = "operator.openshift.io/rvs-hash"


class Late:
    """Says that a value is due once it has stood for a while. The first one is due at once."""

    def __init__(self):
        self.done = self.seen = self.since = None

    def is_due(self, value):
        if value != self.seen:
            self.seen, self.since = value, time.monotonic()
        return value != self.done and (self.done is None or time.monotonic() - self.since > DELAY)


class Authentication:
    """It copies each provider's secret, and then rolls out servers that read their copies when they start."""

    def __init__(self, api):
        self.api, self.copying, self.deploying = api, Late(), Late()
        self.files_by_hash, self.htpasswd = {}, ""

    def _wanted(self):
        found = {}
        for index, provider in enumerate(self.api.get(f"{CONFIG}/oauths/cluster")["spec"].get("identityProviders", [])):
            name = provider["htpasswd"]["fileData"]["name"]
            if secret := self.api.get(f"/api/v1/namespaces/openshift-config/secrets/{name}"):
                found[f"v4-0-config-user-idp-{index}-file-data"] = secret["data"]["htpasswd"]
        return found

    def _deploy(self, copies):
        rvs_hash = hashlib.sha256(repr(copies).encode()).hexdigest()
        self.files_by_hash[rvs_hash] = "".join(map(unb64, copies.values()))
        pod = {
            "nodeSelector": {MASTER: ""},
            "tolerations": [{"key": MASTER, "operator": "Exists"}],
            "containers": [{"name": "oauth-openshift", "image": "oauth-server"}],
            "volumes": [{"name": name, "secret": {"secretName": name}} for name in copies],
        }
        labels = {"app": "oauth-openshift"}
        deploy(self.api, "openshift-authentication", "oauth-openshift", labels, pod, annotations={HASH: rvs_hash})

    def step(self, pods):
        """Return whether a rollout is under way."""
        if self.copying.is_due(wanted := self._wanted()):
            for name, content in wanted.items():
                crds.create(self.api, crds.LOGIN_KINDS)
                if not self.api.create(SECRETS, name, data={"htpasswd": content}):
                    self.api.call("PATCH", f"{SECRETS}/{name}", {"data": {"htpasswd": content}})
            self.copying.done = wanted
        if self.deploying.is_due(copies := self.copying.done):
            self._deploy(copies)
            self.deploying.done = copies
        serving = sorted(filter(is_ready, pods), key=lambda pod: pod["metadata"]["creationTimestamp"])
        self.htpasswd = self.files_by_hash.get(serving[0]["metadata"]["annotations"][HASH], "") if serving else ""
        return len(pods) != 1 or not serving


class ImageRegistry:
    """The image registry's operator. `is_unavailable` says that the registry is on and has no ready pod."""

    SPACE = "openshift-image-registry"

    def __init__(self, api, domain):
        self.api, self.domain, self.noticing = api, domain, Late()
        self.is_unavailable, self.switched_on = False, None

    def _claim(self, spec):
        name = spec.get("storage", {}).get("pvc", {}).get("claim")
        return name, name and self.api.get(f"/api/v1/namespaces/{self.SPACE}/persistentvolumeclaims/{name}")

    def _error(self, spec):
        name, claim = self._claim(spec)
        if {"pvc", "emptyDir"} <= spec.get("storage", {}).keys():
            return "exactly one storage type should be configured at the same time"
        if name and not claim:
            return f'persistentvolumeclaims "{name}" not found'
        if claim and claim["spec"]["accessModes"] == ["ReadWriteOnce"] and spec.get("rolloutStrategy") != "Recreate":
            return "cannot use ReadWriteOnce access mode with RollingUpdate rollout strategy"
        return None

    def _deploy(self, spec):
        labels, (claim, _) = {"docker-registry": "default"}, self._claim(spec)
        pod = {
            "containers": [{"name": "registry", "image": "docker-registry", "ports": [{"containerPort": 5000}]}],
            "volumes": [{"name": "storage", "persistentVolumeClaim": {"claimName": claim}}] if claim else [],
            "nodeSelector": spec.get("nodeSelector", {}),
            "tolerations": spec.get("tolerations", []),
        }
        deploy(
            self.api, self.SPACE, "image-registry", labels, pod, strategy=spec.get("rolloutStrategy", "RollingUpdate")
        )
        service = {"selector": labels, "ports": [{"port": 5000, "targetPort": 5000}]}
        self.api.create(f"/api/v1/namespaces/{self.SPACE}/services", "image-registry", spec=service)
        if spec.get("defaultRoute"):
            host = f"default-route-{self.SPACE}.apps.{self.domain}"
            route = {"host": host, "to": {"name": "image-registry"}, "tls": {"termination": "reencrypt"}}
            create(
                self.api, f"/apis/route.openshift.io/v1/namespaces/{self.SPACE}/routes/default-route", "Route", route
            )
        self.switched_on = self.switched_on or time.monotonic()

    def _remove(self):
        """The lab has no garbage collector, so the pods are deleted by hand."""
        for group, kind in [("apis/apps", "deployments"), ("apis/apps", "replicasets"), ("api", "pods")]:
            self.api.call("DELETE", f"/{group}/v1/namespaces/{self.SPACE}/{kind}")

    def step(self, pods):
        """Return whether a rollout is under way."""
        config = self.api.get(REGISTRY)
        spec, is_on = config["spec"], config["spec"]["managementState"] == "Managed"
        # It applies nothing while its storage is wrong.
        error = is_on and self._error(spec)
        if self.noticing.is_due(seen := (config["metadata"]["generation"], error)):
            if is_on and not error:
                self._deploy(spec)
            elif not is_on and self.switched_on:
                self._remove()
            self.noticing.done = seen
        if self.noticing.done != seen:
            return False
        self.is_unavailable = is_on and not any(map(is_ready, pods))
        is_placed = all(pod["spec"].get("nodeSelector", {}) == spec.get("nodeSelector", {}) for pod in pods)
        if not is_on:
            progressing = "False", "All registry resources are removed", "Removed"
        elif error:
            progressing = "True", f"Unable to apply resources: {error}", "Error"
        elif self.is_unavailable or not all(map(is_ready, pods)) or not is_placed:
            progressing = "True", "The deployment has not completed", "DeploymentNotCompleted"
        else:
            progressing = "False", "The registry is ready", "Ready"
        available = (
            "True",
            "The registry is ready" if is_on else "The registry is removed",
            "Ready" if is_on else "Removed",
        )
        if self.is_unavailable:
            available = "False", "The deployment does not have available replicas", "NoReplicasAvailable"
        conditions = with_conditions(config, {"Available": available, "Progressing": progressing})
        if conditions or config["status"].get("observedGeneration") != seen[0]:
            fixed = {"storage": {}, "storageManaged": False, "readyReplicas": sum(map(is_ready, pods))}
            conditions = conditions or config["status"]["conditions"]
            self.api.set_status(REGISTRY, {"conditions": conditions, "observedGeneration": seen[0], **fixed})
        return progressing[0] == "True"
