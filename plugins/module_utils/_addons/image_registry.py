"""The cluster's image registry, which is off on `platform: none`."""

from __future__ import annotations

from .._basics.errors import Failure
from .._openshift.editor import Editor
from .._openshift.oc import Item, Oc, condition
from . import storage

_CONFIG = "configs.imageregistry.operator.openshift.io"
_HOPELESS = ("StorageNotConfigured", "ProgressDeadlineExceeded")
_CLAIM = "ocplab-image-registry"


def _claim_volume(editor: Editor) -> None:
    """The operator's own claim would be ReadWriteMany, which local volumes are not."""
    spec = {
        "accessModes": ["ReadWriteOnce"],
        "storageClassName": storage.CLASS,
        "resources": {"requests": {"storage": "100Gi"}},
    }
    claim = {"apiVersion": "v1", "kind": "PersistentVolumeClaim", "spec": spec}
    editor.edit("persistentvolumeclaims", _CLAIM, lambda _: None, namespace="openshift-image-registry", new=claim)


def _has_lasting_storage(config: Item) -> bool:
    return bool(set(config["spec"].get("storage") or {}) - {"managementState", "emptyDir"})


def _has_storage_class(editor: Editor) -> bool:
    return editor.would_change("StorageClass/") or storage.is_installed(editor.oc)


def apply(editor: Editor, is_wanted: bool) -> None:
    """Storage that the owner has set up stays. Without that or a storage class, images live as long as the pod."""
    if not is_wanted:
        return
    config = editor.oc.find(_CONFIG, "cluster")
    takes_volume = config and not _has_lasting_storage(config) and _has_storage_class(editor)
    if takes_volume:
        _claim_volume(editor)

    def switch_on(config: Item) -> None:
        spec = config["spec"]
        spec["managementState"] = "Managed"
        if takes_volume:
            spec.update(storage={"pvc": {"claim": _CLAIM}}, replicas=1, rolloutStrategy="Recreate")
        elif not set(spec.get("storage") or {}) - {"managementState"}:
            spec.update(storage={"emptyDir": {}}, replicas=1)

    editor.edit(_CONFIG, "cluster", switch_on)


def still_missing(oc: Oc, is_wanted: bool) -> str | None:
    if not is_wanted:
        return None
    config = oc.find(_CONFIG, "cluster") or {}
    if config.get("status", {}).get("observedGeneration", 0) < config.get("metadata", {}).get("generation", 1):
        return "the image registry's operator has not taken up the change yet"
    # A registry that is switched off is Available too, so go by the reasons.
    for kind in ("Progressing", "Available"):
        found = condition(config, kind)
        if found.get("reason") in _HOPELESS:
            remedy = "See `oc describe configs.imageregistry cluster`, and run again."
            raise Failure("The image registry", f"{found['reason']}: {found.get('message')}", remedy)
        if found.get("reason") != "Ready":
            return f"the image registry is not ready: {found.get('message') or found.get('reason')}"
    return None
