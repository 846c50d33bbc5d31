"""OpenShift's resource definitions: the real ones where the shared data has them, else ones that accept any field."""

import functools

import yaml

from .api import until
from .places import SHARED_DATA

KINDS = [
    ("config.openshift.io", "v1", "ClusterOperator", "clusteroperators", "Cluster"),
    ("config.openshift.io", "v1", "ClusterVersion", "clusterversions", "Cluster"),
    ("config.openshift.io", "v1", "Scheduler", "schedulers", "Cluster"),
    ("config.openshift.io", "v1", "OAuth", "oauths", "Cluster"),
    ("config.openshift.io", "v1", "OperatorHub", "operatorhubs", "Cluster"),
    ("imageregistry.operator.openshift.io", "v1", "Config", "configs", "Cluster"),
    ("operator.openshift.io", "v1", "Etcd", "etcds", "Cluster"),
    ("route.openshift.io", "v1", "Route", "routes", "Namespaced"),
    ("machine.openshift.io", "v1beta1", "Machine", "machines", "Namespaced"),
    ("machineconfiguration.openshift.io", "v1", "MachineConfig", "machineconfigs", "Cluster"),
    ("machineconfiguration.openshift.io", "v1", "MachineConfigPool", "machineconfigpools", "Cluster"),
]
# OpenShift's OAuth API server has these. Here they are defined once there are users or logins.
LOGIN_KINDS = [
    ("user.openshift.io", "v1", "User", "users", "Cluster"),
    ("user.openshift.io", "v1", "Identity", "identities", "Cluster"),
    ("oauth.openshift.io", "v1", "OAuthAccessToken", "oauthaccesstokens", "Cluster"),
    ("oauth.openshift.io", "v1", "OAuthAuthorizeToken", "oauthauthorizetokens", "Cluster"),
]
DAY_TWO_KINDS = [
    ("config.openshift.io", "v1", "APIServer", "apiservers", "Cluster"),
    ("config.openshift.io", "v1", "ImageDigestMirrorSet", "imagedigestmirrorsets", "Cluster"),
    ("config.openshift.io", "v1", "ImageTagMirrorSet", "imagetagmirrorsets", "Cluster"),
    ("config.openshift.io", "v1", "Proxy", "proxies", "Cluster"),
    ("operator.openshift.io", "v1", "IngressController", "ingresscontrollers", "Namespaced"),
    ("operators.coreos.com", "v1", "OperatorGroup", "operatorgroups", "Namespaced"),
    *(
        ("operators.coreos.com", "v1alpha1", kind, f"{kind.lower()}s", "Namespaced")
        for kind in ("CatalogSource", "ClusterServiceVersion", "InstallPlan", "Subscription")
    ),
]


def _open_definition(group, version, kind, plural, scope):
    served = {
        "name": version,
        "served": True,
        "storage": True,
        "subresources": {"status": {}},
        "schema": {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}},
    }
    names = {"kind": kind, "plural": plural}
    if kind == "ClusterOperator":
        names["shortNames"] = ["co"]
        served["additionalPrinterColumns"] = [
            {"name": each, "type": "string", "jsonPath": f'.status.conditions[?(@.type=="{each}")].status'}
            for each in ("Available", "Progressing", "Degraded")
        ]
    spec = {"group": group, "scope": scope, "names": names, "versions": [served]}
    return {"metadata": {"name": f"{plural}.{group}"}, "spec": spec}


@functools.cache
def _definition(kind):
    real = [*SHARED_DATA.glob(f"crds/*_{kind[3]}[.-]*yaml")]
    return yaml.load(real[0].read_text(), yaml.CSafeLoader) if real else _open_definition(*kind)


def create(api, kinds):
    """Define those kinds that the API lacks, and wait until it serves them."""
    paths = {kind: f"/apis/{kind[0]}/{kind[1]}/{kind[3]}" for kind in kinds}
    for kind, path in paths.items():
        if not api.get(path):
            api.create("/apis/apiextensions.k8s.io/v1/customresourcedefinitions", None, **_definition(kind))
    for path in paths.values():
        until(lambda path=path: api.items(path))
