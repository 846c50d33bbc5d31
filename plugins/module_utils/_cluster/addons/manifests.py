"""The user's own manifests."""

from __future__ import annotations

import functools
from collections.abc import Sequence

from ..._basics.changes import alter, create, unreported
from ..._openshift import object_diff, objects
from ..._openshift.objects import Comparison
from ..._openshift.oc import ApiAway, ApiFailure, Item, NotYet
from .editing import AddOnEditor

LEDGER = "manifests"
_BATCH = 50
_BATCHES_AT_ONCE = 4
_NEEDED_BY_OTHERS = ("Namespace", "CustomResourceDefinition")


def catalogs(manifests: Sequence[Item]) -> list[Item]:
    """Return the catalogs among these manifests, from which operators may come."""
    return [manifest for manifest in manifests if manifest["kind"] == "CatalogSource"]


def _report(editor: AddOnEditor, found: Comparison) -> None:
    before, after = object_diff.texts(found.present, found.applied or found.manifest, editor.secrets)
    change = alter if found.present else create
    editor.apply(change(objects.title_of(found.manifest)), before, after)


def _send(editor: AddOnEditor, differing: Sequence[Comparison], ledger: str) -> None:
    """Send all at once. Then send what the cluster has not taken one by one, so that a refusal names its object."""
    new = [objects.reference_to(each.manifest) for each in differing if not each.present]
    editor.ledger.add(ledger, *new)
    left: list[Item] = []
    manifests = [each.manifest for each in differing]
    editor.executor.apply(unreported(lambda: left.extend(objects.send_all(editor.oc, manifests))))
    for found in sorted(differing, key=lambda each: each.manifest in left):
        if found.manifest in left:
            try:
                editor.executor.apply(unreported(functools.partial(objects.send, editor.oc, found.manifest)))
            except ApiFailure as failure:
                if not isinstance(failure, (ApiAway, NotYet)):
                    editor.ledger.drop(ledger, *set(new).intersection(map(objects.reference_to, left)))
                raise
            left.remove(found.manifest)
        _report(editor, found)


def apply(editor: AddOnEditor, manifests: Sequence[Item], ledger: str = LEDGER) -> str | None:
    """Apply the manifests that differ. Return a progress line if some are left for the module's next call."""
    ordered = sorted(manifests, key=lambda manifest: manifest["kind"] not in _NEEDED_BY_OTHERS)
    progress = f"{len(ordered)} {ledger}"
    step = _BATCH * _BATCHES_AT_ONCE
    for first in range(editor.kept.get(progress, 0), len(ordered), step):
        some = ordered[first : first + step]
        batches = [some[start : start + _BATCH] for start in range(0, len(some), _BATCH)]
        if differing := [each for each in objects.compare_side_by_side(editor.oc, batches) if each.differs]:
            _send(editor, differing, ledger)
        editor.kept[progress] = first + step
        if first + step < len(ordered) and editor.should_return():
            return f"manifests: {first + step} of {len(ordered)}"
    editor.kept.pop(progress, None)
    return None
