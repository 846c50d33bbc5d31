"""The ingress and API server operators' part in serving a user's certificate."""

import contextlib

from cryptography import x509

from . import pki
from .api import CONFIG, unb64
from .listener import context_for
from .objects import create
from .rollouts import Late

CONTROLLER = "/apis/operator.openshift.io/v1/namespaces/openshift-ingress-operator/ingresscontrollers/default"
SPACE = "/api/v1/namespaces/openshift-"


def _is_trusted(chain, bundle):
    for certificate in x509.load_pem_x509_certificates(chain.encode()):
        for anchor in x509.load_pem_x509_certificates(bundle.encode()) if bundle else ():
            with contextlib.suppress(Exception):
                if anchor == certificate or certificate.verify_directly_issued_by(anchor) is None:
                    return True
    return False


class ServingCertificates:
    def __init__(self, cluster):
        self.cluster, self.api = cluster, cluster.plane.api
        self.routers, self.servers, self.route_problem = Late(), Late(), ""
        self.api.create("/api/v1/namespaces", "openshift-ingress-operator")
        self.api.create(
            CONTROLLER.removesuffix("/default"),
            "default",
            apiVersion="operator.openshift.io/v1",
            kind="IngressController",
            spec={},
        )
        create(self.api, f"{CONFIG}/apiservers/cluster", "APIServer", {})
        create(self.api, f"{CONFIG}/proxies/cluster", "Proxy", {"trustedCA": {"name": "user-ca-bundle"}})
        bundle = {"ca-bundle.crt": cluster.assets.config.get("additionalTrustBundle", "")}
        self.api.create(f"{SPACE}config/configmaps", "user-ca-bundle", data=bundle)

    def _pair(self, namespace, reference):
        secret = reference and self.api.get(f"{SPACE}{namespace}/secrets/{reference['name']}")
        return secret and pki.Pair(unb64(secret["data"]["tls.crt"]), unb64(secret["data"]["tls.key"]))

    def step(self):
        pair = self._pair("ingress", self.api.get(CONTROLLER)["spec"].get("defaultCertificate")) or ()
        if self.routers.is_due(pair):
            self.routers.done = pair
            if pair:
                # The public setter wants a connection, which a listening socket lacks.
                self.cluster.ports["https"].socket._context = context_for(pair)
                self.api.call(
                    "PATCH",
                    f"{SPACE}config-managed/configmaps/default-ingress-cert",
                    {"data": {"ca-bundle.crt": pair.cert}},
                )
        if self.routers.done:
            name = self.api.get(f"{CONFIG}/proxies/cluster")["spec"]["trustedCA"]["name"]
            bundle = self.api.get(f"{SPACE}config/configmaps/{name}")["data"]["ca-bundle.crt"]
            self.route_problem = (
                "" if _is_trusted(self.routers.done.cert, bundle) else "x509: certificate signed by unknown authority"
            )
        entries = (
            self.api.get(f"{CONFIG}/apiservers/cluster")["spec"].get("servingCerts", {}).get("namedCertificates", [])
        )
        named = [(each["names"], self._pair("config", each["servingCertificate"])) for each in entries]
        if self.servers.is_due(named):
            self.servers.done = named
            # A renewed file is read again, but a new name needs a rollout.
            if self.cluster.plane.serve_also(named):
                self.cluster.up_since = None
