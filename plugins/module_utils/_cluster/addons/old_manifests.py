"""Delete the objects that the collection has made from manifests which an exclusive definition no longer lists."""

from __future__ import annotations

from collections.abc import Sequence

from ..._openshift import objects
from ..._openshift.oc import Item, NotYet, Oc, name_of
from .editing import AddOnEditor
from .manifests import LEDGER

_KINDS_WITH_DATA = (
    "Namespace", "Project", "ProjectRequest", "CustomResourceDefinition", "PersistentVolume", "PersistentVolumeClaim",
    "VolumeSnapshot", "VolumeSnapshotContent",
)  # fmt: skip


def _is_the_clusters_own(item: Item) -> bool:
    """Tell whether this is one of the settings that every cluster has. At the install, a manifest may come first."""
    return objects.group_of(item).endswith(".openshift.io") and name_of(item) in ("cluster", "default", "version")


def _owners_of_volumes(oc: Oc) -> set[str]:
    """Return the uid of each object whose deletion would take a volume with it, such as a VirtualMachine."""
    found: set[str] = set()
    owned = oc.items("persistentvolumeclaims", "--all-namespaces")
    while owned:
        owners = []
        for item in owned:
            for owner in item["metadata"].get("ownerReferences", []):
                if owner["uid"] not in found:
                    found.add(owner["uid"])
                    owners.append({**owner, "metadata": {**item["metadata"], "name": owner["name"]}})
        owned = objects.find(oc, owners)
    return found


def _unlisted(editor: AddOnEditor, manifests: Sequence[Item]) -> tuple[set[str], list[Item]]:
    """Return the ledger's entries that can be dropped in the end, and the objects that they name."""
    references = editor.ledger.get(LEDGER) - set(map(objects.reference_to, manifests))
    present = objects.find(editor.oc, list(map(objects.named_by, sorted(references))))
    index = objects.Index(present)
    # A manifest may name the same object in another way, as with another version of its API.
    listed = {item["metadata"]["uid"] for item in map(index.get, manifests) if item}
    unlisted = [item for item in present if item["metadata"]["uid"] not in listed]
    for reference in list(references):
        if (item := index.get(objects.named_by(reference))) and item["metadata"]["uid"] in listed:
            references.remove(reference)
    return references, unlisted


def apply(editor: AddOnEditor, manifests: Sequence[Item]) -> None:
    if not editor.is_exclusive:
        return
    references, unlisted = _unlisted(editor, manifests)
    owners = _owners_of_volumes(editor.oc) if unlisted else set()
    going = []
    staying = []
    for item in unlisted:
        if item["kind"] in _KINDS_WITH_DATA or item["metadata"]["uid"] in owners or _is_the_clusters_own(item):
            staying.append(objects.title_of(item))
        else:
            going.append(item)
    editor.delete(going)
    if not editor.executor.check_mode and (left := objects.find(editor.oc, going)):
        remedy = "Look at its finalizers. The operator that has set them has to run."
        raise NotYet(objects.title_of(left[0]), "it is still being deleted", remedy)
    editor.list_what_stays("manifests", staying)
    editor.ledger.drop(LEDGER, *references)
