"""An operator from a catalog, by OLM. All that the user leaves out comes from its package."""

from __future__ import annotations

import difflib
import functools
import json
import re
import time
from collections.abc import Mapping, Sequence

from ..._basics.changes import alter
from ..._basics.errors import Failure
from ..._openshift.oc import Item, NotYet, Oc, condition, name_of
from . import operator_versions
from .editing import AddOnEditor

OLM = "operators.coreos.com"
# The ledger has the subscriptions, and the namespaces of the OperatorGroups, that the collection has made.
LEDGER = "operators"
GROUPS = "operator_groups"
_MARKETPLACE = "--namespace=openshift-marketplace"
# Of a package that several catalogs have, the best supported one is taken.
_CATALOG_ORDER = ("redhat-operators", "certified-operators", "redhat-marketplace", "community-operators")
# OLM keeps trying after any other failure, and a large operator on a slow line passes through several.
_FINAL_CONDITIONS = ("BundleUnpackFailed", "InstallPlanFailed")
_FINAL_REASON = re.compile("OperatorGroup|InstallMode")
_SECONDS_BETWEEN_LISTINGS = 3
Wanted = Mapping[str, str]


@functools.cache
def _packages(oc: Oc) -> list[Item]:
    """Return each package's status. They take tens of megabytes, so one call serves all operators."""
    return [item["status"] for item in oc.items(f"packagemanifests.packages.{OLM}", _MARKETPLACE, seconds=90)]


def _spelling_advice(word: str, known: Sequence[str]) -> str:
    similar = [name for name in known if word in name] + difflib.get_close_matches(word, known, n=5, cutoff=0.7)
    if not similar:
        return "`oc get packagemanifests` lists the packages."
    return f"These packages have a similar name: {', '.join(list(dict.fromkeys(similar))[:5])}."


def _is_serving(catalog: Item, packages: Sequence[Item]) -> bool:
    is_ready = catalog.get("status", {}).get("connectionState", {}).get("lastObservedState") == "READY"
    return is_ready and any(package["catalogSource"] == name_of(catalog) for package in packages)


def _rank(catalog: str) -> int:
    return (*_CATALOG_ORDER, catalog).index(catalog)


def _package_names(wanted: Wanted) -> tuple[str, str]:
    """The community's catalog, the only one on OKD, has a prefix on packages that Red Hat's has too."""
    return wanted["name"], f"community-{wanted['name']}"


@functools.cache
def _is_list_whole(oc: Oc) -> bool:
    """Tell whether two listings agree. The package server takes up a new catalog's packages one by one."""
    count = len(_packages(oc))
    time.sleep(_SECONDS_BETWEEN_LISTINGS)
    _packages.cache_clear()
    return len(_packages(oc)) == count


def _not_yet(wanted: Wanted, cause: str) -> NotYet:
    _packages.cache_clear()
    _is_list_whole.cache_clear()
    remedy = "See `oc get pods -n openshift-marketplace`. To do without a catalog, name another for the operator."
    return NotYet(f"Operator {wanted['name']}", cause, remedy)


def _package(oc: Oc, wanted: Wanted) -> Item:
    """Return the package, once every catalog that could have a better one has started."""
    subject, packages = f"Operator {wanted['name']}", _packages(oc)
    catalogs = {name_of(item): item for item in oc.items(f"catalogsources.{OLM}", _MARKETPLACE)}
    if wanted.get("catalog") not in (None, *catalogs):
        remedy = f"It has: {', '.join(catalogs) or 'none'}."
        raise Failure(subject, f"the cluster has no catalog {wanted['catalog']}", remedy)
    searched = [name for name in sorted(catalogs, key=_rank) if wanted.get("catalog") in (None, name)]
    starting = [name for name in searched if not _is_serving(catalogs[name], packages)]
    offered = {(package["catalogSource"], package["packageName"]): package for package in packages}
    name, community_name = _package_names(wanted)
    is_in_first_catalog = bool(searched) and (searched[0], name) in offered
    if not is_in_first_catalog and not _is_list_whole(oc):
        raise _not_yet(wanted, "the catalogs' packages are still being listed")
    for catalog in searched:
        is_best = not starting or _rank(catalog) <= _rank(starting[0])
        if (catalog, name) in offered and is_best:
            return offered[catalog, name]
    if starting or not searched:
        raise _not_yet(wanted, f"these catalogs do not serve yet: {', '.join(starting) or 'there are none'}")
    for catalog in searched:
        if (catalog, community_name) in offered:
            return offered[catalog, community_name]
    names = sorted({package["packageName"] for package in packages if package["catalogSource"] in searched})
    raise Failure(subject, f"none of {', '.join(searched)} has it", _spelling_advice(wanted["name"], names))


def _channel(package: Item, wanted: Wanted) -> Item:
    """Return the channel to follow. Unless one is named, that is the default channel or the one with the version."""
    subject = f"Operator {wanted['name']}"
    channels: dict[str, Item] = {channel["name"].lower(): channel for channel in package["channels"]}
    name = wanted.get("channel") or package["defaultChannel"]
    if name.lower() not in channels:
        cause = f"it has no channel {name} in {package['catalogSource']}"
        raise Failure(subject, cause, f"Its channels are: {', '.join(channels)}.")
    version = operator_versions.pinned(wanted)
    searched = [channels[name.lower()], *([] if wanted.get("channel") else channels.values())]
    for channel in searched:
        if not version or operator_versions.entry_for(channel, version):
            return channel
    known = dict.fromkeys(entry.get("version") for channel in searched for entry in channel.get("entries", []))
    where = f"the channel {name}" if wanted.get("channel") else package["catalogSource"]
    raise Failure(subject, f"{where} has no version {version}", f"It has: {', '.join(filter(None, known)) or 'none'}.")


def subscriptions(oc: Oc) -> list[Item]:
    return oc.items(f"subscriptions.{OLM}", "--all-namespaces", seconds=30)


def place_of(subscription: Item) -> str:
    return f"{subscription['metadata']['namespace']}/{name_of(subscription)}"


def subscription_for(wanted: Wanted, present: Sequence[Item]) -> Item | None:
    for item in present:
        is_in_place = wanted.get("namespace") in (None, item["metadata"]["namespace"])
        if item["spec"]["name"] in _package_names(wanted) and is_in_place:
            return item
    return None


def _make_operator_group(editor: AddOnEditor, namespace: str, description: Item) -> None:
    """A namespace takes exactly one. It watches all namespaces if the operator can, and else its own."""
    if editor.oc.items(f"operatorgroups.{OLM}", f"--namespace={namespace}"):
        return
    modes = {mode["type"] for mode in description.get("installModes", []) if mode["supported"]}
    spec = {}
    if "AllNamespaces" not in modes:
        spec["targetNamespaces"] = [namespace]
    group = {"apiVersion": f"{OLM}/v1", "kind": "OperatorGroup", "spec": spec}
    editor.ledger.add(GROUPS, namespace)
    editor.edit(f"operatorgroups.{OLM}", namespace, lambda _: None, namespace=namespace, new=group)


def _is_pinned_already(present: Item, version: str) -> bool:
    """Tell whether a subscription has this version. The catalog may have dropped the version since."""
    name = present["spec"].get("startingCSV", "")
    is_version = name == version.lower() or re.search(rf"\.v?{re.escape(version.lower().removeprefix('v'))}$", name)
    return bool(is_version) and present["spec"].get("installPlanApproval") == "Manual"


def _has_all(editor: AddOnEditor, present: Item, wanted: Wanted) -> bool:
    """Tell whether a subscription is as wanted, without asking the catalogs."""
    spec = present["spec"]
    if wanted.get("catalog") not in (None, spec["source"]):
        return False
    if wanted.get("channel", "").lower() not in ("", spec.get("channel", "").lower()):
        return False
    if version := operator_versions.pinned(wanted):
        return _is_pinned_already(present, version)
    return not _is_released(editor, present, wanted)


def _is_released(editor: AddOnEditor, present: Item, wanted: Wanted) -> bool:
    """Tell whether a manual subscription is to follow its channel again."""
    if operator_versions.pinned(wanted) or present["spec"].get("installPlanApproval") != "Manual":
        return False
    return "version" in wanted or (editor.is_exclusive and place_of(present) in editor.ledger.get(LEDGER))


def _refuse_if_newer(wanted: Wanted, present: Item | None, pinned_name: str) -> None:
    if installed := (present or {}).get("status", {}).get("installedCSV"):
        operator_versions.refuse_if_past(wanted["name"], installed, pinned_name, "the cluster runs")


def _subscribe(editor: AddOnEditor, wanted: Wanted, present: Item | None) -> None:
    name = wanted["name"]
    if present:
        wanted = {"catalog": present["spec"]["source"], "channel": present["spec"].get("channel", ""), **wanted}
    package = _package(editor.oc, wanted)
    channel = _channel(package, wanted)
    spec = {
        "source": package["catalogSource"],
        "sourceNamespace": package["catalogSourceNamespace"],
        "name": package["packageName"],
        "channel": channel["name"],
    }
    if entry := operator_versions.entry_for(channel, wanted.get("version", "")):
        _refuse_if_newer(wanted, present, entry["name"])
        spec.update(startingCSV=entry["name"], installPlanApproval="Manual")
    if present:
        name, namespace = name_of(present), present["metadata"]["namespace"]
    else:
        suggested = channel["currentCSVDesc"].get("annotations", {}).get("operatorframework.io/suggested-namespace")
        namespace = wanted.get("namespace") or suggested or name.replace(".", "-")
        editor.edit("namespaces", namespace, lambda _: None, new={"apiVersion": "v1", "kind": "Namespace"})
        _make_operator_group(editor, namespace, channel["currentCSVDesc"])
        editor.ledger.add(LEDGER, f"{namespace}/{name}")

    def subscribe(subscription: Item) -> None:
        if present and _is_released(editor, present, wanted):
            subscription["spec"].pop("startingCSV", None)
            subscription["spec"]["installPlanApproval"] = "Automatic"
        subscription["spec"].update(spec)

    new = {"apiVersion": f"{OLM}/v1alpha1", "kind": "Subscription", "spec": {"installPlanApproval": "Automatic"}}
    editor.edit(f"subscriptions.{OLM}", name, subscribe, namespace=namespace, new=new)


def apply(editor: AddOnEditor, wanted: Wanted) -> None:
    """A subscription that exists keeps whatever is not given.

    A new one gets a namespace of its own, since one that cannot be resolved holds up all others in its namespace.
    """
    present = subscription_for(wanted, subscriptions(editor.oc))
    if present and _has_all(editor, present, wanted):
        if operator_versions.pinned(wanted):
            _refuse_if_newer(wanted, present, present["spec"]["startingCSV"])
    elif editor.would_change("CatalogSource/"):
        editor.apply(alter(f"Operator {wanted['name']}"), "", "subscribed to, if a catalog then has it\n")
    else:
        _subscribe(editor, wanted, present)


def _approve(oc: Oc, subscription: Item, present: Sequence[Item]) -> None:
    """One manual subscription makes its whole namespace manual. Another operator's upgrade is left to its owner."""
    namespace, name = subscription["metadata"]["namespace"], subscription["status"]["installPlanRef"]["name"]
    plan = oc.find(f"installplans.{OLM}", name, namespace)
    if not plan or plan["spec"].get("approved"):
        return
    # The subscription may name its next version before it names the plan for that version.
    if subscription["status"].get("currentCSV") not in plan["spec"]["clusterServiceVersionNames"]:
        return
    for other in present:
        status = other.get("status", {})
        is_upgrade = other is not subscription and status.get("installedCSV") not in (None, status.get("currentCSV"))
        if is_upgrade and status.get("currentCSV") in plan["spec"]["clusterServiceVersionNames"]:
            cause = f"its install plan {namespace}/{name} would also upgrade {name_of(other)}, which is held back"
            raise Failure(f"Operator {subscription['spec']['name']}", cause, "Approve it, or give another namespace.")
    plan["spec"]["approved"] = True
    oc.save(plan)


def _may_take_next_version(wanted: Wanted, subscription: Item, present: Sequence[Item]) -> bool:
    """Tell whether the job is to approve the version that OLM offers next."""
    spec, status = subscription["spec"], subscription.get("status", {})
    installed, following = status.get("installedCSV"), status.get("currentCSV")
    if "installPlanRef" not in status or installed == following:
        return False
    if not operator_versions.pinned(wanted):
        # A plan from the time of a pin still waits for its approval.
        neighbours = [
            item for item in present if item["metadata"]["namespace"] == subscription["metadata"]["namespace"]
        ]
        return not installed or all(item["spec"].get("installPlanApproval") != "Manual" for item in neighbours)
    if installed == spec["startingCSV"]:
        return False
    operator_versions.refuse_if_past(wanted["name"], following, spec["startingCSV"], "OLM would skip to")
    return True


def _change_still_missing(oc: Oc, wanted: Wanted, subscription: Item) -> str | None:
    """Say what an installed operator lacks of another channel or version. One that is held back lacks nothing."""
    spec, status, namespace = subscription["spec"], subscription["status"], subscription["metadata"]["namespace"]
    installed, following = status["installedCSV"], status.get("currentCSV")
    if operator_versions.pinned(wanted):
        return None if installed == spec["startingCSV"] else f"{installed}: on its way to {spec['startingCSV']}"
    if following not in (None, installed):
        plan = oc.find(f"installplans.{OLM}", status.get("installPlanRef", {}).get("name", "none"), namespace)
        if plan and not plan["spec"].get("approved"):
            return None
        return f"{installed}: on its way to {following}"
    if "channel" in wanted:
        channel = _channel(_package(oc, {**wanted, "catalog": spec["source"]}), wanted)
        # Just after the change, the status is still that of the old channel.
        if installed not in (channel["currentCSV"], *(entry["name"] for entry in channel.get("entries", []))):
            remedy = f"See `oc describe subscriptions -n {namespace}`: OLM may know no way there from that version."
            raise NotYet(f"Operator {wanted['name']}", f"{installed} is not of the channel {channel['name']}", remedy)
    return None


def still_missing(oc: Oc, wanted: Wanted) -> str | None:
    subject = f"Operator {wanted['name']}"
    # This is asked every second. With the path, oc does not have to discover the whole API first.
    present = json.loads(oc.run("get", f"--raw=/apis/{OLM}/v1alpha1/subscriptions", seconds=30))["items"]
    subscription = subscription_for(wanted, present)
    if not subscription:
        raise Failure(subject, "its subscription has been deleted", "Run again.")
    namespace, status = subscription["metadata"]["namespace"], subscription.get("status", {})
    remedy = f"See `oc describe subscriptions,csv -n {namespace}`. Correct that, or delete them, and run again."
    for kind in (*_FINAL_CONDITIONS, "ResolutionFailed"):
        found = condition(subscription, kind)
        if found.get("status") == "True":
            error = Failure if kind in _FINAL_CONDITIONS else NotYet
            raise error(subject, f"{kind}: {found.get('message')}", remedy)
    if _may_take_next_version(wanted, subscription, present):
        _approve(oc, subscription, present)
    if not status.get("installedCSV"):
        return f"{wanted['name']}: it is subscribed"
    if missing := _change_still_missing(oc, wanted, subscription):
        return missing
    version = (oc.find(f"clusterserviceversions.{OLM}", status["installedCSV"], namespace) or {}).get("status", {})
    if version.get("phase") == "Failed":
        error = Failure if _FINAL_REASON.search(version.get("reason", "")) else NotYet
        raise error(subject, f"{version.get('reason')}: {version.get('message')}", remedy)
    if version.get("phase") != "Succeeded":
        return f"{status['installedCSV']}: {version.get('phase', 'Pending')}"
    return None
