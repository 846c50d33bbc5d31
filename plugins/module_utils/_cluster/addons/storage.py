"""A default StorageClass on the nodes' own disks, by Rancher's local-path provisioner."""

from __future__ import annotations

import hashlib
import json

from ..._basics.errors import Failure
from ..._openshift import objects, rollouts
from ..._openshift.oc import Item, Oc, name_of
from . import manifests
from .editing import AddOnEditor

CLASS = "local-path"
IMAGE = "docker.io/rancher/local-path-provisioner:v0.0.37"
_NAMESPACE, _NAME = "local-path-storage", "local-path-provisioner"
# The provisioner starts its helper pods under an account of this name.
_ACCOUNT = f"{_NAME}-service-account"
_RBAC = "rbac.authorization.k8s.io"
_IS_DEFAULT = "storageclass.kubernetes.io/is-default-class"
_CONFIG_HASH = "ocplab/config-hash"
_LEDGER = "storage_class"
_READ = ["get", "list", "watch"]
_WRITE = [*_READ, "create", "patch", "update", "delete"]


def _object(version: str, kind: str, name: str, **fields: object) -> Item:
    metadata = {"name": name, "namespace": _NAMESPACE}
    if kind.startswith("Cluster"):
        del metadata["namespace"]
    return {"apiVersion": version, "kind": kind, "metadata": metadata, **fields}


def _rule(group: str, resources: str, verbs: list[str]) -> Item:
    return {"apiGroups": [group], "resources": resources.split(), "verbs": verbs}


def _binding(kind: str, name: str, role_kind: str, role: str) -> Item:
    subjects = [{"kind": "ServiceAccount", "name": _ACCOUNT, "namespace": _NAMESPACE}]
    return _object(
        f"{_RBAC}/v1", kind, name, subjects=subjects, roleRef={"apiGroup": _RBAC, "kind": role_kind, "name": role}
    )


def _permissions() -> list[Item]:
    """The helper pods make directories on the nodes, so they are privileged."""
    labels = {
        "pod-security.kubernetes.io/enforce": "privileged",
        "security.openshift.io/scc.podSecurityLabelSync": "false",
    }
    cluster_rules = [
        _rule("", "nodes persistentvolumeclaims configmaps pods pods/log", _READ),
        _rule("", "persistentvolumes", _WRITE),
        _rule("", "events", ["create", "patch"]),
        _rule("storage.k8s.io", "storageclasses", _READ),
    ]
    return [
        {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": _NAMESPACE, "labels": labels}},
        _object("v1", "ServiceAccount", _ACCOUNT),
        _object(f"{_RBAC}/v1", "Role", _NAME, rules=[_rule("", "pods", _WRITE)]),
        _object(f"{_RBAC}/v1", "ClusterRole", _NAME, rules=cluster_rules),
        _binding("RoleBinding", _NAME, "Role", _NAME),
        _binding("ClusterRoleBinding", _NAME, "ClusterRole", _NAME),
        _binding("RoleBinding", f"{_NAME}-privileged", "ClusterRole", "system:openshift:scc:privileged"),
    ]


def _cli_image(oc: Oc) -> str:
    """Return the release's own image with a shell, which the DNS operator has put on every node already."""
    resolver = oc.find("daemonsets", "node-resolver", "openshift-dns")
    if not resolver:
        remedy = "Run again once the dns operator is available."
        raise Failure("ocplab_storage_class", "the cluster has no node-resolver to take an image from", remedy)
    return str(resolver["spec"]["template"]["spec"]["containers"][0]["image"])


def _config(helper_image: str) -> Item:
    container = {"name": "helper-pod", "image": helper_image, "securityContext": {"privileged": True, "runAsUser": 0}}
    pod = {"containers": [container], "tolerations": [{"operator": "Exists"}]}
    # SELinux's policy lets containers use this directory.
    paths = [{"node": "DEFAULT_PATH_FOR_NON_LISTED_NODES", "paths": ["/var/local-path-provisioner"]}]
    data = {
        "config.json": json.dumps({"nodePathMap": paths}),
        "setup": '#!/bin/sh\nset -eu\nmkdir -m 0777 -p "$VOL_DIR"\n',
        "teardown": '#!/bin/sh\nset -eu\nrm -rf "$VOL_DIR"\n',
        "helperPod.yaml": json.dumps(
            {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "helper-pod"}, "spec": pod}
        ),
    }
    return _object("v1", "ConfigMap", "local-path-config", data=data)


def _deployment(image: str, config: Item) -> Item:
    """The provisioner reads its helper pod only at its start, so another config has to give another pod."""
    config_hash = hashlib.sha256(json.dumps(config["data"]).encode()).hexdigest()
    environment = {"POD_NAMESPACE": _NAMESPACE, "ALLOW_UNSAFE_HELPER_POD_TEMPLATE": "true"}
    container = {
        "name": _NAME,
        "image": image,
        "command": [_NAME, "start"],
        "env": [{"name": name, "value": value} for name, value in environment.items()],
    }
    template = {
        "metadata": {"labels": {"app": _NAME}, "annotations": {_CONFIG_HASH: config_hash}},
        "spec": {"serviceAccountName": _ACCOUNT, "containers": [container]},
    }
    spec = {"replicas": 1, "selector": {"matchLabels": {"app": _NAME}}, "template": template}
    return _object("apps/v1", "Deployment", _NAME, spec=spec)


def _storage_class(oc: Oc) -> Item:
    is_default = True
    for other in oc.items("storageclasses"):
        if name_of(other) != CLASS and other["metadata"].get("annotations", {}).get(_IS_DEFAULT) == "true":
            is_default = False
    # Unlike hostPath volumes, local ones get the pod's SELinux label and group.
    annotations = {_IS_DEFAULT: json.dumps(is_default), "defaultVolumeType": "local"}
    return {
        "apiVersion": "storage.k8s.io/v1",
        "kind": "StorageClass",
        "metadata": {"name": CLASS, "annotations": annotations},
        "provisioner": "rancher.io/local-path",
        "volumeBindingMode": "WaitForFirstConsumer",
        "reclaimPolicy": "Delete",
    }


def _image_in_use(oc: Oc) -> str:
    deployment = oc.find("deployments", _NAME, _NAMESPACE)
    if not deployment:
        return IMAGE
    return str(deployment["spec"]["template"]["spec"]["containers"][0]["image"])


def is_installed(oc: Oc) -> bool:
    deployment = oc.find("deployments", _NAME, _NAMESPACE)
    return bool(deployment and deployment.get("status", {}).get("availableReplicas"))


def _objects(helper_image: str, image: str, oc: Oc) -> list[Item]:
    config = _config(helper_image)
    return [*_permissions(), config, _deployment(image, config), _storage_class(oc)]


def _users_of_the_class(oc: Oc) -> list[str]:
    """Return the claims of the class, and its volumes that have outlived their claims."""
    found = []
    for item in oc.items("persistentvolumeclaims,persistentvolumes", "--all-namespaces"):
        if item["spec"].get("storageClassName") != CLASS:
            continue
        if item["kind"] == "PersistentVolumeClaim":
            found.append(f"the claim {item['metadata']['namespace']}/{name_of(item)}")
        elif item.get("status", {}).get("phase") != "Bound":
            found.append(f"the volume {name_of(item)}")
    return found


def _remove(editor: AddOnEditor) -> None:
    """Someone else may have installed the same provisioner under the same names. Only ours has this annotation."""
    present = objects.find(editor.oc, _objects("", "", editor.oc))
    annotations = [
        item["spec"]["template"]["metadata"].get("annotations", {}) for item in present if item["kind"] == "Deployment"
    ]
    if not editor.ledger.get(_LEDGER) and not any(_CONFIG_HASH in each for each in annotations):
        return
    if in_use := _users_of_the_class(editor.oc):
        remedy = "Nothing of the class was removed. Move the data, delete those with `oc delete`, and run again."
        raise Failure(f"StorageClass {CLASS}", f"it is in use by {', '.join(in_use)}", remedy)
    editor.delete([item for item in reversed(present) if item["kind"] != "Namespace"])
    editor.list_what_stays("the storage class", [f"Namespace/{_NAMESPACE}"])
    editor.ledger.drop(_LEDGER, *editor.ledger.get(_LEDGER))


def apply(editor: AddOnEditor, is_wanted: bool | None, image: str | None) -> None:
    """An image alone asks for the class too. An image that is not given stays as it is."""
    if is_wanted is False:
        _remove(editor)
        return
    image = image or (IMAGE if editor.is_exclusive else _image_in_use(editor.oc))
    manifests.apply(editor, _objects(_cli_image(editor.oc), image, editor.oc), _LEDGER)


def still_missing(oc: Oc, is_wanted: bool | None, _image: str | None) -> str | None:
    if is_wanted is False:
        return None
    return rollouts.still_missing(oc, _NAMESPACE, _NAME, "Set ocplab_storage_image to a copy that the nodes can pull.")
