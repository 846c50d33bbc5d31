"""Show how an object would change, field by field and without its secrets."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence

from .._basics import differences
from .objects import content_of
from .oc import Item
from .redact import redact

# `source` has the content of a file in an Ignition config.
_SECRET_FIELD = re.compile(r"passw|secret|token|credential|key|auth|^source$", re.IGNORECASE)
_MAX_VALUE = 2000


def _line(kind: str, path: Sequence[str], value: object, secrets: Sequence[str], instead: str) -> str:
    if value is None:
        return ""
    is_plain = path[:2] == ("metadata", "labels") or isinstance(value, bool)
    if not is_plain and (kind == "Secret" or any(map(_SECRET_FIELD.search, path))):
        return f"{'.'.join(path)}: ({instead}, not shown)\n"
    text = json.dumps(redact(value, secrets) if isinstance(value, str) else value, ensure_ascii=False)
    return f"{'.'.join(path)}: {text[:_MAX_VALUE]}\n"


def texts(before: Item | None, after: Item, secrets: Sequence[str]) -> tuple[str, str]:
    """Return the two sides of a diff, with a line for each field that differs. `secrets` are known by their value."""
    old = new = ""
    for path, was, will_be in differences.between(before and content_of(before), content_of(after)):
        old += _line(after["kind"], path, was, secrets, "the old value")
        new += _line(after["kind"], path, will_be, secrets, "the new value")
    if old == new:
        new += "(the order of a list, or the end of a long value, has changed)\n"
    return old, new
