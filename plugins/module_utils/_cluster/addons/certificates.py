"""The user's own certificate for *.apps, for api, or for both. api-int always keeps the cluster's."""

from __future__ import annotations

import base64
import ssl
from collections.abc import Mapping
from typing import Any

from ..._basics.errors import Failure
from ..._host import dns_query
from ..._inputs import contradictions
from ..._openshift import kubeconfigs, routes
from ..._openshift.editor import Editor
from ..._openshift.health import ClusterStatus
from ..._openshift.oc import Item, Oc
from .editing import AddOnEditor

_SECRET, _BUNDLE = "ocplab-tls", "ocplab-trusted-ca"
_CONTROLLERS = "ingresscontrollers.operator.openshift.io"
# It has the PEM `chain`, leaf first; the last of that as the `anchor`; and the leaf's DNS `names`.
Certificate = Mapping[str, Any]


def _domain(oc: Oc) -> str:
    domain = oc.domain()
    if not domain:
        cause = "it does not name the API as api.DOMAIN, so the certificate's names cannot be checked"
        raise Failure(str(oc.kubeconfig), cause, "Give the installer's kubeconfig.")
    return domain


def check(oc: Oc, certificate: Certificate | None, _key: str) -> None:
    if certificate and (failure := contradictions.unfit_certificate(certificate, _domain(oc))):
        raise failure


def _trust_in_cluster(editor: Editor, anchor: str) -> None:
    """The console and the OAuth server check their own routes. There is one bundle, so any CA in it stays."""
    proxy = editor.oc.find("proxies.config.openshift.io", "cluster") or {}
    name = proxy.get("spec", {}).get("trustedCA", {}).get("name") or _BUNDLE

    def add_anchor(bundle: Item) -> None:
        text = bundle.setdefault("data", {}).get("ca-bundle.crt", "")
        if "".join(anchor.split()) not in "".join(text.split()):
            bundle["data"]["ca-bundle.crt"] = f"{text.strip()}\n{anchor}".lstrip()

    def name_bundle(item: Item) -> None:
        item["spec"]["trustedCA"] = {"name": name}

    new = {"apiVersion": "v1", "kind": "ConfigMap"}
    editor.edit("configmaps", name, add_anchor, namespace="openshift-config", new=new)
    # The rest of the spec may hold the proxy's password.
    editor.edit("proxies.config.openshift.io", "cluster", name_bundle, show=lambda item: item["spec"].get("trustedCA"))


def _store(editor: Editor, namespace: str, chain: str, key: str) -> None:
    def fill(secret: Item) -> None:
        secret["data"] = {
            name: base64.b64encode(pem.encode()).decode() for name, pem in (("tls.crt", chain), ("tls.key", key))
        }

    new = {"apiVersion": "v1", "kind": "Secret", "type": "kubernetes.io/tls"}
    editor.edit("secrets", _SECRET, fill, namespace=namespace, new=new)


def _serve_on_routers(editor: Editor) -> None:
    def name_secret(controller: Item) -> None:
        controller["spec"]["defaultCertificate"] = {"name": _SECRET}

    editor.edit(_CONTROLLERS, "default", name_secret, namespace="openshift-ingress-operator")


def _serve_on_api(editor: Editor, host: str) -> None:
    ours = {"names": [host], "servingCertificate": {"name": _SECRET}}

    def name_secret(server: Item) -> None:
        serving = server["spec"].setdefault("servingCerts", {})
        entries = serving.get("namedCertificates", [])
        if ours not in entries:
            serving["namedCertificates"] = [*(entry for entry in entries if entry.get("names") != [host]), ours]

    editor.edit("apiservers.config.openshift.io", "cluster", name_secret)


def _remove(editor: AddOnEditor) -> None:
    """Serve the cluster's own certificates again. The CA stays trusted."""

    def leave_routers(controller: Item) -> None:
        if controller["spec"].get("defaultCertificate") == {"name": _SECRET}:
            del controller["spec"]["defaultCertificate"]

    def leave_api(server: Item) -> None:
        entries = server["spec"].get("servingCerts", {}).get("namedCertificates", [])
        entries[:] = [entry for entry in entries if entry["servingCertificate"]["name"] != _SECRET]

    if secret := editor.oc.find("secrets", _SECRET, "openshift-ingress"):
        editor.edit(_CONTROLLERS, "default", leave_routers, namespace="openshift-ingress-operator")
        editor.delete([secret])
    if secret := editor.oc.find("secrets", _SECRET, "openshift-config"):
        editor.edit("apiservers.config.openshift.io", "cluster", leave_api)
        editor.delete([secret])


def apply(editor: AddOnEditor, certificate: Certificate | None, key: str) -> None:
    """Whoever has to trust the certificate does so before it is served."""
    if not certificate:
        _remove(editor)
        return
    domain = _domain(editor.oc)
    for path in editor.kubeconfigs:
        for change in kubeconfigs.authority_changes(editor.oc, path, domain, certificate["anchor"]):
            editor.apply(change, "", "trusts the certificate's CA\n")
    _trust_in_cluster(editor, certificate["anchor"])
    if routes.covers_apps(certificate["names"], domain):
        _store(editor, "openshift-ingress", certificate["chain"], key)
        _serve_on_routers(editor)
    if routes.covers_api(certificate["names"], domain):
        _store(editor, "openshift-config", certificate["chain"], key)
        _serve_on_api(editor, f"api.{domain}")


def still_missing(oc: Oc, certificate: Certificate | None, _key: str) -> str | None:
    """Ask each server that takes a call. A node that runs no router takes none."""
    if not certificate:
        return None
    domain, servers = _domain(oc), []
    leaf = ssl.PEM_cert_to_DER_cert(certificate["chain"].partition(ssl.PEM_FOOTER)[0] + ssl.PEM_FOOTER)
    if routes.covers_apps(certificate["names"], domain):
        servers.append((f"{routes.CONSOLE}.apps.{domain}", 443, ClusterStatus.take(oc).router_addresses))
    if routes.covers_api(certificate["names"], domain):
        servers.append((f"api.{domain}", 6443, []))
    for host, port, known in servers:
        addresses = oc.addresses or dns_query.resolve(host).union(known)
        if {routes.certificate_at(address, port, host) for address in addresses} - {None} != {leaf}:
            return f"{host} does not serve the new certificate everywhere yet"
    return None
