"""One practice cluster: it starts when a bootstrap guest hands in its assets, and follows what its guests report."""

import subprocess
import threading
import time
import traceback

import yaml

from . import bootkube, ignition, pki
from .api import CSRS, ERRORS, now
from .control_plane import ControlPlane
from .kubelet import Kubelet
from .listener import listen
from .operators import ROUTES, Operators
from .places import BIN, RUN, is_on

# With no word from a bootstrap or master guest for this long, the control plane is switched off.
SILENCE = 20


class Cluster:
    def __init__(self, assets):
        self.id, self.assets, self.release = assets["id"], assets, assets["release-image"]
        self.config = config = yaml.safe_load(assets["install-config.yaml"])
        self.version = bootkube.check(assets, config)
        self.domain = f"{config['metadata']['name']}.{config['baseDomain']}"
        self.masters = config["controlPlane"]["replicas"]
        self.workers = sum(pool["replicas"] for pool in config["compute"])
        self.platform = next(iter(config["platform"]))
        self.ca = pki.Pair(assets["tls/root-ca.crt"], assets["tls/root-ca.key"])
        self.started, self.kubelets, self.given = now(), {}, {}
        self.seen = self.bootstrap_seen = time.monotonic()
        self.up_since, self.bootstrapped = None, False
        self.plane = ControlPlane(RUN / "clusters" / self.id, self.ca, [f"api.{self.domain}", f"api-int.{self.domain}"])
        self.operators = Operators(self)
        config_server = pki.issue("machine-config-server", self.ca, names=[f"api-int.{self.domain}"])
        self.ingress_ca = pki.issue("ingress-operator")
        self.ports = {
            "bootstrap": listen(lambda request: self.serve_config(request, ["master"]), pair=config_server),
            "master": listen(lambda request: self.serve_config(request, ["master", "worker"]), pair=config_server),
            "https": listen(self.route, pair=pki.issue("router", self.ingress_ca, names=[f"*.apps.{self.domain}"])),
            "http": listen(self.route),
        }
        threading.Thread(target=self.run, daemon=True).start()

    def pointer(self, role):
        return ignition.pointer(self.domain, role, self.ca.cert)

    def serve_config(self, request, roles):
        role = request.path.removeprefix("/config/")
        if role not in roles or is_on("config-server-broken"):
            request.reply(500)
        else:
            request.reply(200, ignition.machine(self.id, role, self.domain, self.config.get("sshKey", "")))

    def route(self, request):
        known = request.headers["Host"].split(":")[0] in [f"{host}.apps.{self.domain}" for host in ROUTES.values()]
        request.reply(*((200, f"ok {self.domain}") if known else (503, "Application is not available")))

    def masters_ready(self):
        return sum(each.ready for each in self.kubelets.values() if each.role == "master") >= self.masters

    def prober(self):
        """Return the node on which the operators' pods run."""
        return next((each for each in self.kubelets.values() if each.role == "master" and each.ready), None)

    def beat(self, report):
        """Take a guest's report, and return its orders once they are news to it. Polling would keep its CPU busy."""
        before, orders = self.given.get(report["boot"]), self._orders(report)
        unsettled = any(not report[key].startswith("reached") for key in ("api", "route") if key in report)
        deadline = time.monotonic() + (1 if unsettled else 4)
        while orders == before and time.monotonic() < deadline:
            time.sleep(0.1)
            orders = self._orders(report)
        self.given[report["boot"]] = orders
        return orders

    def _orders(self, report):
        role, address = report["role"], report["address"]
        if role != "worker":
            self.seen = time.monotonic()
        api = self.plane.port if self.up_since else "off"
        if role == "bootstrap":
            self.bootstrap_seen = self.seen
            # The real one stops its temporary control plane when the masters have taken over.
            ports = ["off", "off"] if self.bootstrapped else [api, self.ports[role].server_port]
            return [f"serve 6443 {ports[0]}", f"serve 22623 {ports[1]}"]
        name = f"{report['name']}.{self.domain}" if is_on("qualified-node-names") else report["name"]
        kubelet = self.kubelets.get(report["machine"]) or Kubelet(name, role, address)
        others = {key: each for key, each in self.kubelets.items() if each.name != name}
        self.kubelets = dict(sorted({**others, report["machine"]: kubelet}.items(), key=lambda item: item[1].name))
        kubelet.beat(report["boot"], {key: report[key] for key in ("api", "route") if key in report})
        orders = []
        if role == "master":
            orders.append(f"serve 6443 {api if kubelet.serving or self.bootstrapped else 'off'}")
            orders.append(f"serve 22623 {self.ports[role].server_port if self.bootstrapped else 'off'}")
        for port, scheme in [(443, "https"), (80, "http")]:
            orders.append(
                f"serve {port} {self.ports[scheme].server_port if address in self.operators.routers else 'off'}"
            )
        if not kubelet.reached("api"):
            orders.append(f"probe api api-int.{self.domain} 6443")
        if kubelet is self.prober():
            orders.append(f"probe route oauth-openshift.apps.{self.domain} 443")
        return orders

    def apply_manifests(self):
        extra = [text for path, text in self.assets.items() if path.startswith("openshift/")]
        command = [
            BIN / "oc",
            "--kubeconfig",
            self.plane.kubeconfig,
            "--cache-dir",
            self.plane.folder,
            "create",
            "-f",
            "-",
        ]
        if extra:
            subprocess.run(command, input="\n---\n".join(extra), text=True, check=False)

    def bootstrap(self):
        """Approve every request, as the bootstrap machine does, until the masters serve the API themselves."""
        api = self.plane.api
        for csr in api.items(CSRS):
            if not csr.get("status"):
                approval = {"status": {"conditions": [{"type": "Approved", "status": "True", "reason": "Bootstrap"}]}}
                api.call("PATCH", f"{CSRS}/{csr['metadata']['name']}/approval", approval)
        prober = self.prober()
        if self.masters_ready() and "route" in prober.found and not is_on("slow-bootstrap"):
            api.create("/api/v1/namespaces/kube-system/configmaps", "bootstrap", data={"status": "complete"})
            self.bootstrapped = True

    def step(self):
        if time.monotonic() - self.seen > SILENCE:
            self.up_since = None
            self.plane.stop()
            return
        if not self.up_since:
            self.plane.stop()
            self.plane.start()
            if not self.bootstrapped:
                self.operators.create_objects(self.ingress_ca.cert)
                self.apply_manifests()
            self.up_since = time.monotonic()
        nodes = {each["metadata"]["name"]: each for each in self.plane.api.items("/api/v1/nodes")}
        for kubelet in self.kubelets.values():
            kubelet.step(self.plane, nodes.get(kubelet.name), time.monotonic() - self.up_since)
        if not self.bootstrapped and time.monotonic() - self.bootstrap_seen < SILENCE:
            self.bootstrap()
        # Operators are pods: while no master runs any, their last reports stand.
        if self.prober():
            self.operators.step(nodes)

    def run(self):
        while True:
            try:
                self.step()
            except ERRORS:
                traceback.print_exc()
            time.sleep(0.5)
