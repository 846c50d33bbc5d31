"""What an add-on works with."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..._basics.changes import remove, unreported
from ..._model.variables import AddOns
from ..._openshift import objects
from ..._openshift.editor import Editor
from ..._openshift.ledger import Ledger
from ..._openshift.oc import Item


@dataclass
class AddOnEditor(Editor):
    """An editor that also knows what the job asks for, and what the collection has added before.

    With `is_exclusive`, the job's values are the whole definition. `recorded` has the add-ons in the cluster's plan.
    `own_key` is the cluster's own public SSH key. `secrets` are values that no diff may show.
    `kept` goes from one call of the module to the next. `should_return` tells a long add-on to show its progress.
    """

    asked: AddOns = field(default_factory=AddOns)
    is_exclusive: bool = False
    recorded: AddOns = field(default_factory=AddOns)
    own_key: str = ""
    secrets: Sequence[str] = ()
    kept: dict[str, Any] = field(default_factory=dict)
    should_return: Callable[[], bool] = bool

    @functools.cached_property
    def ledger(self) -> Ledger:
        return Ledger(self.oc, self.executor)

    def delete(self, items: Sequence[Item]) -> None:
        """Delete these objects, which exist."""
        going = [item for item in items if not item["metadata"].get("deletionTimestamp")]
        if going:
            self.executor.apply(unreported(lambda: objects.delete(self.oc, going)))
            self.executor.apply(*(remove(objects.title_of(item)) for item in going))

    def list_what_stays(self, removed: str, staying: Sequence[str]) -> None:
        if staying:
            self.executor.warn(f"Removing {removed} deletes no data. These stay: {', '.join(staying)}.")
