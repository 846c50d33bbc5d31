"""The machine config operator: it renders each pool's config, and gives it to one node at a time."""

import hashlib

from .api import now
from .places import switch
from .rollouts import Late
from .workloads import MASTER

GROUP = "machineconfiguration.openshift.io"
CONFIGS, POOLS = (f"/apis/{GROUP}/v1/{plural}" for plural in ("machineconfigs", "machineconfigpools"))


def keys_in(specs):
    users = [user for spec in specs for user in spec.get("config", {}).get("passwd", {}).get("users", [])]
    return [key for user in users if user["name"] == "core" for key in user.get("sshAuthorizedKeys", [])]


class Pool:
    def __init__(self, api, role):
        self.api, self.role, self.path = api, role, f"{POOLS}/{role}"
        self.rendering, self.status = Late(), None
        self.name, self.image, self.keys, self.is_updated = None, None, [], False

    def _render(self, configs, image):
        sources = [each for each in configs if each["metadata"].get("labels", {}).get(f"{GROUP}/role") == self.role]
        keys = keys_in(each["spec"] for each in sources)
        # The first part tells a node whether it has to reboot. New keys alone do not make it.
        name = f"rendered-{self.role}-{image[-8:]}-{hashlib.sha256(repr(keys).encode()).hexdigest()[:8]}"
        if self.rendering.is_due(name):
            spec = {"config": {"passwd": {"users": [{"name": "core", "sshAuthorizedKeys": keys}]}}}
            self.api.create(CONFIGS, name, apiVersion=f"{GROUP}/v1", kind="MachineConfig", spec=spec)
            self.api.create(POOLS, self.role, apiVersion=f"{GROUP}/v1", kind="MachineConfigPool", spec={})
            source = [{"name": each["metadata"]["name"]} for each in sources]
            self.api.call("PATCH", self.path, {"spec": {"configuration": {"name": name, "source": source}}})
            self.name, self.image, self.keys = name, image, keys
            self.rendering.done = name

    def step(self, configs, image, kubelets):
        self._render(configs, image)
        for kubelet in kubelets:
            # It was served its config before any was rendered.
            kubelet.config = kubelet.config or self.name
            kubelet.update = None
        behind = [each for each in kubelets if each.config != self.name]
        is_held = switch("stuck-pool") == self.role
        if behind and not is_held:
            behind[0].update = (self.name, behind[0].config[:-9] != self.name[:-9])
        updated = sum(each.config == self.name and each.ready for each in kubelets)
        self.is_updated = updated == len(kubelets)
        degraded = {"type": "NodeDegraded", "status": str(bool(behind and is_held)), "message": "a node fails to drain"}
        status = {"machineCount": len(kubelets), "updatedMachineCount": updated, "conditions": [degraded]}
        status["configuration"] = {"name": behind[0].config if behind else self.name}
        if status != self.status:
            self.api.set_status(self.path, {**status, "conditions": [{**degraded, "lastTransitionTime": now()}]})
            self.status = status


class MachineConfigOperator:
    def __init__(self, api):
        self.api, self.pools = api, {role: Pool(api, role) for role in ("master", "worker")}

    def step(self, image, nodes, kubelets):
        configs = self.api.items(CONFIGS)
        joined = [each for each in kubelets if each.name in nodes]
        for role, pool in self.pools.items():
            members = [
                each for each in joined if (MASTER in nodes[each.name]["metadata"]["labels"]) == (role == "master")
            ]
            pool.step(configs, image, members)
