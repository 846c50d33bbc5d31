"""Lists of mirror registries, in the form that install-config and `oc adm release mirror` use."""

from __future__ import annotations

from typing import Any

from .._basics import values
from .._basics.errors import Failure
from .reference import Reference


def _repository(value: object, name: str) -> str:
    text = values.text(value, name).removeprefix("https://").rstrip("/")
    # A mirror or source may be a whole registry, which is no complete reference.
    return Reference.parse(f"{text}/x", name).repository.removesuffix("/x")


def image_mirrors(value: object, name: str) -> list[dict[str, Any]]:
    if isinstance(value, dict):
        value = value.get("imageDigestSources") or value.get("imageContentSources") or [value]
    if not isinstance(value, list) or not all(
        isinstance(each, dict) and each.get("source") and each.get("mirrors") for each in value
    ):
        raise Failure(
            name, "it is not a list of {source, mirrors}", "Copy the list that `oc adm release mirror` prints."
        )
    return [
        {"source": _repository(each["source"], name), "mirrors": values.items(each["mirrors"], name, _repository)}
        for each in value
    ]
