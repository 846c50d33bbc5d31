"""Switch the distribution's own operator catalogs off, or on again.

An entry in `sources` outranks the switch for all. OKD comes with all off and one entry on, since the others need a
Red Hat account.
"""

from __future__ import annotations

from ..._openshift.oc import Item, Oc
from .editing import AddOnEditor

_LEDGER = "default_catalogs"
_OKD_CATALOG = "community-operators"


def _is_okd(oc: Oc) -> bool:
    version = oc.find("clusterversions.config.openshift.io", "version") or {}
    return "okd" in version.get("status", {}).get("desired", {}).get("version", "")


def _sources(present: list[Item], *, enabled: bool, is_okd: bool) -> list[Item]:
    if not enabled:
        return [source for source in present if source.get("disabled")]
    if not is_okd:
        return present
    others = []
    for source in present:
        if source["name"] != _OKD_CATALOG:
            others.append(source)
        elif not source.get("disabled"):
            return present
    return [*others, {"name": _OKD_CATALOG, "disabled": False}]


def apply(editor: AddOnEditor, enabled: bool | None) -> None:
    """With None, the catalogs are switched on again if the collection has switched them off."""
    if enabled is None and not editor.ledger.get(_LEDGER) and editor.recorded.default_catalogs is not False:
        return
    enabled = enabled is not False
    if not enabled:
        editor.ledger.add(_LEDGER, "off")
    is_okd = _is_okd(editor.oc)

    def switch(hub: Item) -> None:
        # A field is set only if it differs, since the API leaves empty ones out.
        spec = hub["spec"]
        sources = _sources(spec.get("sources", []), enabled=enabled, is_okd=is_okd)
        if sources != spec.get("sources", []):
            spec["sources"] = sources
        disable_all = is_okd or not enabled
        if disable_all != spec.get("disableAllDefaultSources", False):
            spec["disableAllDefaultSources"] = disable_all

    editor.edit("operatorhubs.config.openshift.io", "cluster", switch)
    if enabled:
        editor.ledger.drop(_LEDGER, "off")
