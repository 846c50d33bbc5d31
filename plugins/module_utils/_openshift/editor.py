"""Change objects in a running cluster: read, edit, and write back only a difference."""

from __future__ import annotations

import copy
import json
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from .oc import ApiFailure, Item, Oc

_TRIES = 3


def _spec(item: Item) -> object:
    return item.get("spec")


@dataclass
class Editor:
    """`diffs` has an entry for each object that was, or in check mode would be, changed.

    `kubeconfigs` are the files that have to go on working after a change.
    """

    oc: Oc
    check_mode: bool
    diffs: list[dict[str, str]] = field(default_factory=list)
    kubeconfigs: list[Path] = field(default_factory=list)

    def note(self, title: str, before: str, after: str) -> None:
        self.diffs.append({"before_header": title, "after_header": title, "before": before, "after": after})

    def would_change(self, beginning: str) -> bool:
        """Tell whether check mode has left out a change to an object whose `Kind/name` begins so."""
        return self.check_mode and any(diff["after_header"].startswith(beginning) for diff in self.diffs)

    def _note_edit(self, title: str, before: Item | None, after: Item, show: Callable[[Item], object]) -> None:
        old_text, new_text = "", json.dumps(show(after), indent=2, sort_keys=True) + "\n"
        if before:
            old_text = json.dumps(show(before), indent=2, sort_keys=True) + "\n"
        if old_text == new_text:
            new_text += "(content not shown has changed)\n"
        self.note(title, old_text, new_text)

    def edit(
        self,
        kind: str,
        name: str,
        change: Callable[[Item], object],
        *,
        namespace: str = "default",
        new: Item | None = None,
        show: Callable[[Item], object] = _spec,
    ) -> None:
        """Let `change` alter an object. `new` is the one to start from if there is none.

        `show` picks what a diff may reveal.
        """
        for attempt in range(1, _TRIES + 1):
            before = self.oc.find(kind, name, namespace)
            if not before and not new:
                remedy = "Enable its capability, or do not ask for it."
                raise ApiFailure(f"{kind}/{name}", "the cluster does not have it", remedy)
            metadata = {**(new or {}).get("metadata", {}), "name": name, "namespace": namespace}
            after = copy.deepcopy(before or {**(new or {}), "metadata": metadata})
            change(after)
            if after == before:
                return
            try:
                if not self.check_mode:
                    self.oc.save(after)
            except ApiFailure as failure:
                # An operator has written the object's status since it was read.
                if attempt < _TRIES and "(Conflict)" in failure.cause:
                    continue
                raise
            self._note_edit(f"{kind}/{name}", before, after, show)
            return

    def make_masters_schedulable(self) -> None:
        def allow(scheduler: Item) -> None:
            scheduler.setdefault("spec", {})["mastersSchedulable"] = True

        self.edit("schedulers.config.openshift.io", "cluster", allow)
