"""A real etcd, kube-apiserver and scheduler, with the controllers for CSRs, Deployments and volumes."""

import itertools
import subprocess
import tempfile
from pathlib import Path

import yaml

from . import crds, pki
from .api import Api, kubeconfig, until
from .places import ADDRESS, BIN

BOOTSTRAPPER_NAMESPACE = "openshift-machine-config-operator"
# Below the range that the kernel hands to clients.
PORTS = itertools.count(20000)


class ControlPlane:
    def __init__(self, folder, ca, names=(), ports=PORTS):
        self.folder, self.processes, self.named_certificates, self.users_certificates = folder, [], "", ""
        self.named, self.ever_named, self.token_webhook = [], [], ""
        self.port, self.etcd_port, self.peer_port = itertools.islice(ports, 3)
        folder.mkdir(parents=True)
        ca.write(folder / "ca")
        self.trust_admins("")
        pki.issue("api", ca, names=[ADDRESS, *names]).write(folder / "api")
        pki.issue("accounts").write(folder / "accounts")
        admin = pki.issue("system:admin", ca, organisations=["system:masters"])
        self.kubeconfig = folder / "kubeconfig"
        self.kubeconfig.write_text(kubeconfig(f"https://{ADDRESS}:{self.port}", ca.cert, admin))
        self.api = Api.from_kubeconfig(self.kubeconfig)

    @classmethod
    def for_assets(cls, folder, assets, ports=PORTS, ca=None):
        """Serve the API's names with the installer's certificates, and trust its admin. The lab's own parts use its CA."""
        ca = ca or pki.issue("lab")
        plane = cls(folder, ca, ports=ports)
        plane.trust_admins(assets.certificate("admin-kubeconfig-ca-bundle"))
        for name in ("kube-apiserver-lb-server", "kube-apiserver-internal-lb-server"):
            assets.pair(name).write(folder / name)
            plane.named_certificates += f" tls-sni-cert-key={name}.crt,{name}.key"
        return plane

    def trust_admins(self, bundle):
        """The API server reads the file again by itself."""
        self.admins = bundle
        (self.folder / "clients.new").write_text((self.folder / "ca.crt").read_text() + bundle)
        (self.folder / "clients.new").replace(self.folder / "clients.crt")

    def serve_also(self, named):
        """Take a list of (names, pair). Return whether the API server has to start again for them."""
        before, self.users_certificates, self.named = self.users_certificates, "", named
        for number, (names, pair) in enumerate(named):
            self.ever_named.append(pair)
            pair.write(self.folder / f"named-{number}")
            self.users_certificates += f" tls-sni-cert-key=named-{number}.crt,named-{number}.key:{','.join(names)}"
        return self.users_certificates != before

    def review_tokens_at(self, url):
        config = {
            "clusters": [{"name": "oauth", "cluster": {"server": url}}],
            "contexts": [{"name": "oauth", "context": {"cluster": "oauth"}}],
            "current-context": "oauth",
        }
        (self.folder / "webhook").write_text(yaml.safe_dump(config))
        self.token_webhook = "authentication-token-webhook-config-file=webhook"

    def client(self):
        """Return an admin's client for a thread of its own."""
        return Api.from_kubeconfig(self.kubeconfig)

    def _etcdctl(self, *arguments):
        subprocess.run([BIN / "etcdctl", *arguments], cwd=self.folder, capture_output=True, check=True, timeout=30)

    def dump(self):
        """Return all that etcd holds."""
        with tempfile.TemporaryDirectory() as folder:
            self._etcdctl(f"--endpoints=127.0.0.1:{self.etcd_port}", "snapshot", "save", f"{folder}/db")
            return Path(folder, "db").read_bytes()

    def load(self, dump):
        (self.folder / "dump").write_bytes(dump)
        self._etcdctl("snapshot", "restore", "dump", "--data-dir=etcd")

    def _run(self, program, flags):
        with (self.folder / f"{program}.log").open("a") as log:
            command = [BIN / program, *(f"--{flag}" for flag in flags.split())]
            self.processes.append(subprocess.Popen(command, cwd=self.folder, stdout=log, stderr=log))

    def start(self):
        etcd = f"http://127.0.0.1:{self.etcd_port}"
        self._run(
            "etcd",
            f"""data-dir=etcd listen-client-urls={etcd} advertise-client-urls={etcd}
            listen-peer-urls=http://127.0.0.1:{self.peer_port} heartbeat-interval=20 election-timeout=100""",
        )
        self._run(
            "kube-apiserver",
            f"""etcd-servers={etcd} bind-address={ADDRESS} advertise-address={ADDRESS} secure-port={self.port}
            endpoint-reconciler-type=none tls-cert-file=api.crt tls-private-key-file=api.key client-ca-file=clients.crt
            service-account-key-file=accounts.key service-account-signing-key-file=accounts.key
            service-account-issuer=https://kubernetes.default.svc authorization-mode=Node,RBAC allow-privileged=true
            service-cluster-ip-range=172.30.0.0/16 disable-admission-plugins=ServiceAccount,TaintNodesByCondition
            kubelet-preferred-address-types=ExternalIP,InternalIP {self.token_webhook}
            {self.users_certificates} {self.named_certificates}""",
        )
        until(lambda: self.api.call("GET", "/readyz"))
        self._run(
            "kube-controller-manager",
            """kubeconfig=kubeconfig controllers=csrsigning,deployment,replicaset,persistentvolume-binder,pvc-protection,pv-protection
            leader-elect=false secure-port=0
            cluster-signing-cert-file=ca.crt cluster-signing-key-file=ca.key""",
        )
        self._run("kube-scheduler", "kubeconfig=kubeconfig leader-elect=false secure-port=0")
        crds.create(self.api, crds.KINDS)
        self.bootstrapper = self._make_bootstrapper()

    def _make_bootstrapper(self):
        """Return a client with the identity that a new node's kubelet starts with."""
        name, namespace = "node-bootstrapper", BOOTSTRAPPER_NAMESPACE
        accounts = f"/api/v1/namespaces/{namespace}/serviceaccounts"
        self.api.create("/api/v1/namespaces", namespace)
        self.api.create(accounts, name)
        self.api.create(
            "/apis/rbac.authorization.k8s.io/v1/clusterrolebindings",
            name,
            roleRef={"kind": "ClusterRole", "name": "system:node-bootstrapper"},
            subjects=[{"kind": "ServiceAccount", "name": name, "namespace": namespace}],
        )
        token = self.api.call("POST", f"{accounts}/{name}/token", {"spec": {"expirationSeconds": 864000}})
        return self.api.acting_as(token=token["status"]["token"])

    def stop(self):
        while self.processes:
            process = self.processes.pop()
            process.kill()
            process.wait()
        self.api.connection = None
