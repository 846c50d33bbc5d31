"""The list of all that the collection has added to a cluster. Only what is listed is ever removed again.

The list is a Secret in the cluster itself. So it goes back with a revert, travels in an archive, and also serves
clusters that were made by other means.
"""

from __future__ import annotations

import base64
import functools
import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from .._basics.changes import Executor, unreported
from .._basics.errors import Failure
from . import objects
from .oc import Item, Oc

FORMAT = 1
_NAMESPACE = "kube-system"
_NAME = "ocplab-added"


def manifest(entries: Mapping[str, Iterable[str]]) -> Item:
    """Return the Secret that has these entries, by the name of their add-on."""
    document = {"format": FORMAT, "added": {addon: sorted(listed) for addon, listed in entries.items()}}
    return {
        "apiVersion": "v1",
        "kind": "Secret",
        "metadata": {"name": _NAME, "namespace": _NAMESPACE},
        "data": {"added.json": base64.b64encode(json.dumps(document).encode()).decode()},
    }


@dataclass
class Ledger:
    """A cluster's list. A thing is noted before it is added, and dropped after it is removed. So a kill loses none."""

    oc: Oc
    executor: Executor

    @functools.cached_property
    def _entries(self) -> dict[str, set[str]]:
        secret = self.oc.find("secrets", _NAME, _NAMESPACE)
        if not secret:
            return {}
        subject = f"Secret {_NAMESPACE}/{_NAME}"
        try:
            document = json.loads(base64.b64decode(secret["data"]["added.json"]))
            if document["format"] > FORMAT:
                raise Failure(subject, "a later ocplab.libvirt has written it", "Upgrade the collection.")
            return {addon: set(listed) for addon, listed in document["added"].items()}
        except (ValueError, LookupError, TypeError):
            remedy = "Delete it. The collection then removes nothing that it has added so far."
            raise Failure(subject, "it is damaged", remedy) from None

    def knows(self, addon: str) -> bool:
        """Tell whether anything has ever been noted for an add-on."""
        return addon in self._entries

    def get(self, addon: str) -> set[str]:
        return set(self._entries.get(addon, ()))

    def _set(self, addon: str, entries: set[str]) -> None:
        if entries != self.get(addon):
            secret = manifest({**self._entries, addon: entries})
            self.executor.apply(unreported(lambda: objects.send(self.oc, secret)))
            self._entries[addon] = entries

    def add(self, addon: str, *entries: str) -> None:
        self._set(addon, self.get(addon).union(entries))

    def drop(self, addon: str, *entries: str) -> None:
        self._set(addon, self.get(addon).difference(entries))
