"""One practice cluster: it starts when a bootstrap guest hands in its assets, and follows what its guests report."""

import shutil
import subprocess
import threading
import time
import traceback

from . import bootkube, crds, ignition, pki
from .api import CSRS, ERRORS, b64, now
from .cluster_registry import ClusterRegistry
from .control_plane import ControlPlane
from .front import Front
from .kubelet import Kubelet
from .listener import listen
from .oauth import OAuthServer
from .objects import ETCD, ROUTES, create_objects
from .operators import Operators
from .places import ADDRESS, BIN, RUN, is_on, switch
from .version import create_release_verification
from .workloads import deploy_routers

# With no word from a bootstrap or master guest for this long, the control plane is switched off.
SILENCE = 20


class Cluster:
    def __init__(self, assets, network, saved=None):
        """`network` is the lab's interface towards the guests. `saved` is what `save` has returned, here or in another lab."""
        self.id, self.assets, self.domain = assets.id, assets, assets.domain
        self.network, self.is_resumed = network, bool(saved)
        self.masters = assets.config["controlPlane"]["replicas"]
        self.kubelets, self.given = {}, {}
        self.seen = self.bootstrap_seen = time.monotonic()
        self.up_since, self.bootstrapped, self.etcd_member_left = None, None, False
        self.ca, self.ingress_ca = pki.issue("lab"), pki.issue("ingress-operator")
        if saved:
            vars(self).update(saved["state"])
        else:
            self.version, components = bootkube.check(assets)
            self.nodes_can_pull = bootkube.nodes_can_pull(assets, self.version, components)
        self.plane = ControlPlane.for_assets(RUN / "clusters" / f"{self.id}-{network}", assets, ca=self.ca)
        if saved:
            self.plane.load(saved["etcd"])
            # A master has a user's certificates on its disk, so its API server needs no second start for them.
            self.plane.serve_also(saved["named"])
            self.plane.trust_admins(saved["admins"])
        self.operators = Operators(self)
        self.front, self.oauth, self.registry = Front(self), OAuthServer(self), ClusterRegistry(self)
        self.plane.review_tokens_at(f"http://{ADDRESS}:{listen(self.oauth.review_token).server_port}")
        config_server = assets.pair("machine-config-server")
        self.ports = {
            "bootstrap": listen(lambda request: self.serve_config(request, ["master"]), pair=config_server),
            "master": listen(lambda request: self.serve_config(request, ["master", "worker"]), pair=config_server),
            "https": listen(self.route, pair=pki.issue("router", self.ingress_ca, names=[f"*.apps.{self.domain}"])),
            "http": listen(self.route),
            "kubelet": listen(lambda request: request.reply(200, "ok"), pair=pki.issue("kubelet")),
        }
        self.is_closed, self.thread = False, threading.Thread(target=self.run, daemon=True)
        self.thread.start()

    def save(self):
        """Return all that a master's disk would hold of the cluster."""
        lasting = ("version", "nodes_can_pull", "ca", "ingress_ca", "kubelets", "bootstrapped", "etcd_member_left")
        return {
            "files": self.assets.files,
            "state": {name: vars(self)[name] for name in lasting},
            "etcd": self.plane.dump(),
            "named": self.plane.named,
            "admins": self.plane.admins,
        }

    def close(self):
        """Give up all that the cluster has stored."""
        self.is_closed = True
        self.thread.join()
        self.plane.stop()
        self.registry.stop()
        shutil.rmtree(self.plane.folder)

    def config_for(self, role):
        files = {"/etc/practice/node": f"cluster={self.id} role={role}\n"}
        files["/etc/NetworkManager/conf.d/01-ipv6.conf"] = "[connection]\nipv6.dhcp-iaid=mac\nipv6.dhcp-duid=ll\n"
        arguments = []
        for spec in self.assets.machine_configs(role):
            files.update(ignition.files_in(spec.get("config", {})))
            arguments += spec.get("kernelArguments") or []
        files["/etc/practice/kargs"] = "\n".join(arguments)
        if rendered := self.operators.machine_config.pools[role].name:
            files["/etc/practice/config"] = f"{rendered}\n"
        return ignition.machine(self.keys_for(role), files)

    def keys_for(self, role):
        return "\n".join(self.operators.machine_config.pools[role].keys) or self.assets.config.get("sshKey", "")

    def serve_config(self, request, roles):
        role = request.path.removeprefix("/config/")
        if role not in roles or is_on("config-server-broken"):
            request.reply(500)
        else:
            request.reply(200, self.config_for(role))

    def route(self, request):
        host = request.headers["Host"].split(":")[0]
        is_standard = host in [f"{label}.apps.{self.domain}" for label in ROUTES.values()]
        if not is_standard and not self.operators.workloads.has_endpoint(
            host, secure=hasattr(request.connection, "cipher")
        ):
            request.reply(503, "Application is not available")
        elif request.path.startswith("/oauth/"):
            self.oauth.answer(request)
        elif host.startswith("default-route-openshift-image-registry."):
            self.registry.answer(request)
        else:
            request.reply(200, f"ok {self.domain}")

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
        api = self.front.port if self.up_since else "off"
        if role == "bootstrap":
            self.bootstrap_seen = self.seen
            if self.assets.is_in_place and self.up_since and switch("hold-live-system") != "disk":
                return ["install"]
            # The real one stops its temporary control plane when the masters have taken over.
            ports = ["off", "off"] if self.bootstrapped else [api, self.ports[role].server_port]
            return [f"serve 6443 {ports[0]}", f"serve 22623 {ports[1]}"]
        if not self.nodes_can_pull:
            return []
        name = f"{report['name']}.{self.domain}" if is_on("qualified-node-names") else report["name"]
        kubelet = self.kubelets.get(report["machine"]) or Kubelet(name, role, address, self.assets.is_dual_stack)
        others = {key: each for key, each in self.kubelets.items() if each.name != name}
        self.kubelets = dict(sorted({**others, report["machine"]: kubelet}.items(), key=lambda item: item[1].name))
        is_translated = self.network.startswith("virbr") and report["source"] != address
        kubelet.outside = report["source"] if is_translated else None
        kubelet.address6 = report.get("address6")
        # In whole minutes, since a report may be some seconds old.
        kubelet.clock_offset = round((int(report["clock"]) - time.time()) / 60) * 60
        kubelet.beat(
            report["boot"], report.get("config"), {key: report[key] for key in ("api", "route") if key in report}
        )
        orders = []
        if role == "master":
            has_api = kubelet.serving or self.bootstrapped or self.assets.is_in_place
            orders.append(f"serve 6443 {api if has_api else 'off'}")
            orders.append(f"serve 22623 {self.ports[role].server_port if self.bootstrapped else 'off'}")
        orders.append(f"serve 10250 {self.ports['kubelet'].server_port if kubelet.serving else 'off'}")
        for port, scheme in [(443, "https"), (80, "http")]:
            orders.append(
                f"serve {port} {self.ports[scheme].server_port if address in self.operators.routers else 'off'}"
            )
        if not kubelet.reached("api"):
            orders.append(f"probe api api-int.{self.domain} 6443")
        if (update := kubelet.update) and update[0] != kubelet.config:
            orders.append(f"configure {update[0]} {'reboot' if update[1] else ''}")
        if kubelet is self.prober():
            orders.append(f"probe route oauth-openshift.apps.{self.domain} 443")
        return orders

    def apply_manifests(self):
        """Kinds that the lab's API lacks, such as MachineConfig, are passed over."""
        assets, plane = self.assets, self.plane
        create_objects(
            plane.api,
            self.domain,
            self.ingress_ca.cert,
            scheduler=assets.manifest("manifests/cluster-scheduler-02-config.yml")["spec"],
            version=assets.manifest("manifests/cvo-overrides.yaml")["spec"],
            is_okd="okd" in self.version,
        )
        config = "/api/v1/namespaces/openshift-config"
        plane.api.create(f"{config}/configmaps", "admin-kubeconfig-client-ca", data={"ca-bundle.crt": plane.admins})
        plane.api.create(f"{config}/secrets", "pull-secret", data={".dockerconfigjson": b64(assets.pull_secret)})
        deploy_routers(plane.api, assets)
        create_release_verification(plane.api, is_okd="okd" in self.version)
        folder = plane.folder / "openshift"
        folder.mkdir(exist_ok=True)
        for path, text in assets.files.items():
            if path.startswith("/opt/openshift/openshift/"):
                (folder / path.rpartition("/")[2]).write_text(text)
        options = ["--kubeconfig", plane.kubeconfig, "--cache-dir", plane.folder, "--validate=false"]
        subprocess.run([BIN / "oc", "create", *options, "-f", folder], check=False)

    def bootstrap(self):
        """Approve every request until the masters serve the API themselves. In place, the rebooted master does this."""
        api = self.plane.api
        for csr in api.items(CSRS):
            if not csr.get("status"):
                approval = {"status": {"conditions": [{"type": "Approved", "status": "True", "reason": "Bootstrap"}]}}
                api.call("PATCH", f"{CSRS}/{csr['metadata']['name']}/approval", approval)
        prober = self.prober()
        if (
            self.masters_ready()
            and all(each.serving for each in self.kubelets.values() if each.role == "master")
            and "route" in prober.found
            and not is_on("slow-bootstrap")
        ):
            api.create("/api/v1/namespaces/kube-system/configmaps", "bootstrap", data={"status": "complete"})
            self.bootstrapped = time.monotonic()

    def remove_etcd_member(self):
        """It leaves only after bootstrap is complete. Beside a lone master, it has to be there to vote on that."""
        has_quorum = self.masters > 1 or self.assets.is_in_place or self.bootstrap_seen > self.bootstrapped + 1
        if has_quorum and not is_on("slow-etcd"):
            # The etcd operator misspelt it until early 2024.
            spelling = "Boostrap" if bootkube.minor_of(self.version) < (4, 15) else "Bootstrap"
            removed = {"type": f"Etcd{spelling}MemberRemoved", "status": "True", "lastTransitionTime": now()}
            self.plane.api.set_status(ETCD, {"conditions": [removed], "readyReplicas": 0})
            self.etcd_member_left = True

    def step(self):
        needs_bootstrap = self.masters == 1 and not self.assets.is_in_place and not self.etcd_member_left
        # The guest serves no API while it writes its disk and reboots, so there is no need to start it twice.
        patience = SILENCE * (5 if self.assets.is_in_place and not self.kubelets else 1)
        if time.monotonic() - (self.bootstrap_seen if needs_bootstrap else self.seen) > patience:
            self.up_since = None
            self.plane.stop()
            return
        if not self.up_since:
            self.plane.stop()
            self.plane.start()
            if not self.bootstrapped:
                self.apply_manifests()
            if self.is_resumed:
                crds.create(self.plane.api, crds.LOGIN_KINDS)
            self.up_since = time.monotonic()
        nodes = {each["metadata"]["name"]: each for each in self.plane.api.items("/api/v1/nodes")}
        for kubelet in self.kubelets.values():
            kubelet.step(self.plane, nodes.get(kubelet.name), time.monotonic() - self.up_since)
        if not self.bootstrapped and (self.assets.is_in_place or time.monotonic() - self.bootstrap_seen < SILENCE):
            self.bootstrap()
        if self.bootstrapped and not self.etcd_member_left:
            self.remove_etcd_member()
        # Operators are pods: while no master runs any, their last reports stand.
        if self.prober():
            self.operators.step(nodes)

    def run(self):
        while not self.is_closed:
            try:
                self.step()
            except ERRORS:
                traceback.print_exc()
            time.sleep(0.5)
