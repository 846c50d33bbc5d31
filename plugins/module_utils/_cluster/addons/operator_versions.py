"""Keep an operator on one version. Its subscription is manual, and only the plans up to that version are approved."""

from __future__ import annotations

import re
from collections.abc import Mapping

from ..._basics.errors import Failure
from ..._openshift.oc import Item

LATEST = "latest"


def pinned(wanted: Mapping[str, str]) -> str | None:
    """Return the version that an entry of ocplab_operators names, if it names one."""
    version = wanted.get("version", LATEST)
    return None if version.lower() == LATEST else version


def entry_for(channel: Item, version: str) -> Item | None:
    """Return a channel's entry for a version, which may also be given as the name of its ClusterServiceVersion."""
    entries: list[Item] = channel.get("entries", [])
    for entry in entries:
        if version.lower().removeprefix("v") == entry.get("version") or version.lower() == entry["name"]:
            return entry
    return None


def _numbers(csv_name: str) -> list[int]:
    """Return the numbers at the end of a name such as cert-manager.v1.18.2, by which versions are ordered."""
    return list(map(int, re.findall(r"\d+", re.split(r"\.v?(?=\d)", csv_name, maxsplit=1)[-1])))


def refuse_if_past(operator: str, csv_name: str, pinned_name: str, what: str) -> None:
    """Fail if the version that runs, or that OLM offers next, is later than the pinned version."""
    if _numbers(csv_name) > _numbers(pinned_name):
        remedy = (
            "Pin that version instead. Or remove the operator with `state: absent`, and add it again in a second run. "
            "Its namespace, CRDs and objects stay meanwhile."
        )
        raise Failure(f"Operator {operator}", f"it is pinned to {pinned_name}, but {what} {csv_name}", remedy)
