"""One guest's kubelet: it files the two real CSRs. It is Ready once the first is signed, and serves once both are."""

import math
import time

from . import pki
from .api import CSRS, condition, now, unb64
from .places import is_on
from .workloads import MASTER, NOT_READY

# Kubernetes' own node-monitor-grace-period.
GRACE = 40
HEARTBEAT = 10


class Kubelet:
    def __init__(self, name, role, address, is_dual_stack):
        self.name, self.role, self.address = name, role, address
        self.is_dual_stack, self.address6, self.outside = is_dual_stack, None, None
        self.path = f"/api/v1/nodes/{name}"
        self.boot, self.seen, self.reported, self.found = None, 0.0, 0.0, {}
        # The rendered config that its guest has, and the next one with whether that takes a reboot.
        self.config = self.update = None
        self.clock_offset = self.booted = 0.0
        # The volumes' directories on its system disk.
        self.directories = set()
        self.forget_certificates()

    def __getstate__(self):
        return {**vars(self), "api": None, "seen": -math.inf, "ready": False, "update": None}

    def forget_certificates(self):
        self.api = self.client = self.filed = None
        self.serving = self.ready = False

    def beat(self, boot, config, found):
        if boot != self.boot:
            if self.boot and is_on("certificates-expired"):
                self.forget_certificates()
            self.boot, self.ready, self.found, self.booted = boot, False, {}, time.monotonic()
        self.seen, self.config = time.monotonic(), config or self.config
        self.found.update(found)

    @property
    def alive(self):
        return time.monotonic() - self.seen < GRACE

    @property
    def addresses(self):
        return list(filter(None, [self.address, self.address6]))

    def reached(self, probe):
        """Return the address at which the guest's last try of this probe got an answer."""
        outcome, _, address = self.found.get(probe, "").partition(":")
        return address if outcome == "reached" else None

    def _certificate(self, admin, client, signer, usage, names=()):
        if not self.filed:
            request = pki.request(f"system:node:{self.name}", names=names)
            self.filed = client.file_csr(request.cert, signer, ["digital signature", usage]), request.key
        name, key = self.filed
        csr = admin.get(f"{CSRS}/{name}")
        issued = csr and csr.get("status", {}).get("certificate")
        if issued or not csr:
            self.filed = None
        return issued and pki.Pair(unb64(issued), key)

    def _report(self, api, status):
        stamp = now(self.clock_offset)
        ready = {"type": "Ready", "status": status, "lastHeartbeatTime": stamp, "lastTransitionTime": stamp}
        if status == "Unknown":
            ready.update(reason="NodeStatusUnknown", message="Kubelet stopped posting node status.")
        addresses = [{"type": "InternalIP", "address": address} for address in self.addresses]
        # The lab's API server is outside a copy, and so needs another address for the kubelet than a real one does.
        if self.outside:
            addresses.append({"type": "ExternalIP", "address": self.outside})
        addresses.append({"type": "Hostname", "address": self.name})
        info = {"kubeletVersion": "v1.34.3", "bootID": self.boot}
        room = {"capacity": {"pods": "250"}, "allocatable": {"pods": "250"}}
        room["daemonEndpoints"] = {"kubeletEndpoint": {"Port": 10250}}
        api.set_status(self.path, {"conditions": [ready], "addresses": addresses, "nodeInfo": info, **room})

    def step(self, plane, node, up_for):
        admin = plane.api
        if not self.alive:
            self.ready = False
            if node and up_for > GRACE and condition(node, "Ready").get("status") != "Unknown":
                self._report(admin, "Unknown")
            return
        if not self.reached("api") or time.monotonic() - self.seen > HEARTBEAT:
            return
        if not self.api:
            self.client = self.client or self._certificate(
                admin, plane.bootstrapper, "kube-apiserver-client-kubelet", "client auth"
            )
            if not self.client:
                return
            self.api = admin.acting_as(self.client)
        # Like the real one, it registers only when it starts: a Node deleted later stays away.
        if not node and not self.ready:
            labels = {
                f"node-role.kubernetes.io/{self.role}": "",
                "kubernetes.io/os": "linux",
                "kubernetes.io/hostname": self.name,
            }
            taints = [{"key": MASTER if self.role == "master" else NOT_READY, "effect": "NoSchedule"}]
            self.api.create("/api/v1/nodes", self.name, metadata={"labels": labels}, spec={"taints": taints})
            self._report(self.api, "False")
        if not self.serving:
            names = [self.name, *self.addresses]
            self.serving = bool(self._certificate(admin, self.api, "kubelet-serving", "server auth", names))
        # OVN does not start on a node that lacks one of the cluster's families.
        if self.is_dual_stack and not self.address6:
            return
        if not self.ready or (node and time.monotonic() - self.reported > HEARTBEAT):
            self._report(self.api, "True")
            self.ready, self.reported = True, time.monotonic()
