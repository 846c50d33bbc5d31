"""The cluster's image registry, which is off on `platform: none`, and its route.

Its storage is on a master, since a worker can be scaled away or replaced.
"""

from __future__ import annotations

from collections.abc import Collection

from ..._basics.changes import alter
from ..._basics.errors import Failure
from ..._openshift import objects, rollouts, volumes
from ..._openshift.editor import Editor
from ..._openshift.oc import Item, NotYet, Oc, condition, name_of
from . import storage
from .editing import AddOnEditor

_CONFIG = "configs.imageregistry.operator.openshift.io"
_NAMESPACE = "openshift-image-registry"
_MASTER = "node-role.kubernetes.io/master"
_PODS = (f"--namespace={_NAMESPACE}", "--selector=docker-registry=default")
_CLAIM = "ocplab-image-registry"
_LEDGER = "image_registry"
ROUTE = {
    "apiVersion": "route.openshift.io/v1",
    "kind": "Route",
    "metadata": {"name": "default-route", "namespace": _NAMESPACE},
}


def _claim_volume(editor: Editor) -> None:
    """The operator's own claim would be ReadWriteMany, which local volumes are not.

    The claim names its master, as the scheduler would. A pod from before could otherwise take the volume to a worker.
    """
    masters = editor.oc.items("nodes", f"--selector={_MASTER}")
    master = max(masters, key=lambda node: condition(node, "Ready").get("status") == "True")
    metadata = {"annotations": {"volume.kubernetes.io/selected-node": name_of(master)}}
    spec = {
        "accessModes": ["ReadWriteOnce"],
        "storageClassName": storage.CLASS,
        "resources": {"requests": {"storage": "100Gi"}},
    }
    claim = {"apiVersion": "v1", "kind": "PersistentVolumeClaim", "metadata": metadata, "spec": spec}
    editor.edit("persistentvolumeclaims", _CLAIM, lambda _: None, namespace=_NAMESPACE, new=claim)


def _keep_on_masters(config: Item) -> None:
    config["spec"]["nodeSelector"] = {_MASTER: ""}
    tolerations = config["spec"].setdefault("tolerations", [])
    if not any(toleration.get("key") == _MASTER for toleration in tolerations):
        tolerations.append({"key": _MASTER, "operator": "Exists", "effect": "NoSchedule"})


def _storage_kinds(config: Item) -> set[str]:
    return set(config["spec"].get("storage") or {}) - {"managementState"}


def _has_storage_class(editor: Editor) -> bool:
    return editor.would_change("StorageClass/") or storage.is_installed(editor.oc)


def check(oc: Oc, is_wanted: bool) -> None:
    if is_wanted and not oc.find("clusteroperators.config.openshift.io", "image-registry"):
        remedy = "Enable the capability in the ClusterVersion, or leave ocplab_image_registry out."
        raise Failure("ocplab_image_registry", "the cluster lacks the capability ImageRegistry", remedy)


def _switch_off(editor: AddOnEditor) -> None:
    """Switch the registry off, unless someone else has switched it on. Its storage stays."""
    was_asked_for = editor.recorded.image_registry and not editor.ledger.knows(_LEDGER)
    if "on" not in editor.ledger.get(_LEDGER) and not was_asked_for:
        return
    storage_in_use = (editor.oc.find(_CONFIG, "cluster") or {}).get("spec", {}).get("storage", {})

    def switch_off(config: Item) -> None:
        config["spec"]["managementState"] = "Removed"
        config["spec"].pop("defaultRoute", None)
        # With the registry, its operator deletes any storage that it manages.
        config["spec"].setdefault("storage", {})["managementState"] = "Unmanaged"

    editor.edit(_CONFIG, "cluster", switch_off)
    if claim := storage_in_use.get("pvc", {}).get("claim"):
        editor.list_what_stays("the image registry", [f"PersistentVolumeClaim/{claim} in {_NAMESPACE}"])
    elif "emptyDir" in storage_in_use:
        editor.executor.warn("The image registry had no volume, so its images have gone with its pod.")
    editor.ledger.drop(_LEDGER, "on")


def apply(editor: AddOnEditor, is_wanted: bool) -> None:
    """Storage that the owner has set up stays. Without that or a storage class, images live as long as the pod."""
    if not is_wanted:
        _switch_off(editor)
        return
    config = editor.oc.find(_CONFIG, "cluster")
    if config and config["spec"].get("managementState") != "Managed":
        editor.ledger.add(_LEDGER, "on")
    elif not editor.recorded.image_registry:
        editor.ledger.add(_LEDGER, "was on already")
    takes_volume = config and _storage_kinds(config) <= {"emptyDir"} and _has_storage_class(editor)
    if takes_volume:
        _claim_volume(editor)

    def switch_on(config: Item) -> None:
        config["spec"].update(managementState="Managed", defaultRoute=True)
        if takes_volume:
            config["spec"].update(storage={"pvc": {"claim": _CLAIM}}, replicas=1, rolloutStrategy="Recreate")
            _keep_on_masters(config)
        elif not _storage_kinds(config):
            config["spec"].update(storage={"emptyDir": {}}, replicas=1)
            _keep_on_masters(config)

    editor.edit(_CONFIG, "cluster", switch_on)


def still_missing(oc: Oc, is_wanted: bool) -> str | None:
    if not is_wanted:
        return None
    config = oc.find(_CONFIG, "cluster") or {}
    if config.get("status", {}).get("observedGeneration", 0) < config.get("metadata", {}).get("generation", 1):
        return "the image registry's operator has not taken up the change yet"
    # A registry that is switched off is Available too, so go by the reason.
    progressing = condition(config, "Progressing")
    if progressing.get("reason") == "Ready":
        return None if objects.find(oc, [ROUTE]) else "the image registry has no route yet"
    cause = progressing.get("message") or "its operator has not reported yet"
    deployment = oc.find("deployments", "image-registry", _NAMESPACE)
    # The Deployment's own deadline is only a minute, so it does not count.
    if deployment and progressing.get("reason") != "Error":
        cause = rollouts.why_pods_wait(oc, deployment)
    remedy = f"See `oc describe pods -n {_NAMESPACE}` and `oc describe configs.imageregistry cluster`, and run again."
    raise NotYet("The image registry", f"it is not ready: {cause}", remedy)


def _is_lost(oc: Oc, volume: Item, machines: Collection[str]) -> bool:
    """Tell whether a volume's data is certainly gone: its machine is, or the kubelet finds no such directory."""
    hosts = volumes.pinned_hosts(volume)
    if hosts and hosts.isdisjoint(machines):
        return True
    pods = {pod["metadata"]["uid"] for pod in oc.items("pods", *_PODS)}
    missing = f'path "{volume["spec"].get("local", {}).get("path")}" does not exist'
    for event in oc.items("events", f"--namespace={_NAMESPACE}", "--field-selector=reason=FailedMount"):
        if event["involvedObject"].get("uid") in pods and missing in event.get("message", ""):
            return True
    return False


def _discard(oc: Oc, volume: Item) -> None:
    volumes.discard(oc, volume)
    oc.run("delete", "pods", *_PODS, "--wait=false")


def renew_lost_volume(editor: Editor, machines: Collection[str]) -> None:
    """Take one step toward a new volume on a master, if the collection's own volume went with a worker.

    `machines` has the host name of every machine that the cluster has.
    """
    oc = editor.oc
    config = oc.find(_CONFIG, "cluster") or {}
    if config.get("spec", {}).get("storage", {}).get("pvc", {}).get("claim") != _CLAIM:
        return
    claim = oc.find("persistentvolumeclaims", _CLAIM, _NAMESPACE)
    if not claim:
        editor.edit(_CONFIG, "cluster", _keep_on_masters)
        _claim_volume(editor)
        return
    volume = oc.find("persistentvolumes", claim["spec"].get("volumeName") or "none")
    if volume and not claim["metadata"].get("deletionTimestamp") and _is_lost(oc, volume, machines):
        title = "the image registry gets a new, empty volume on a master, since its old one is lost"
        editor.apply(alter(title, lambda: _discard(oc, volume)), "", "")
