"""The fields in which two JSON values differ."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple


class Difference(NamedTuple):
    """One field that differs. A side that lacks the field has None."""

    path: tuple[str, ...]
    before: Any
    after: Any


def _parts(value: Any) -> dict[str, Any] | None:
    """Return a mapping's or a list's entries by name. Entries of a list that have distinct names go by those names."""
    if value is None or isinstance(value, dict):
        return value or {}
    if not isinstance(value, list):
        return None
    named = {str(entry["name"]): entry for entry in value if isinstance(entry, dict) and "name" in entry}
    return named if len(named) == len(value) else {str(number): entry for number, entry in enumerate(value)}


def between(before: Any, after: Any, path: tuple[str, ...] = ()) -> Iterator[Difference]:
    if before == after:
        return
    old = _parts(before)
    new = _parts(after)
    if old is None or new is None:
        yield Difference(path, before, after)
        return
    for key in {**old, **new}:
        yield from between(old.get(key), new.get(key), (*path, key))
