"""Remove operators that the collection has installed. Their namespaces, CRDs and objects stay."""

from __future__ import annotations

from collections.abc import Sequence

from ..._basics.errors import Failure
from ..._openshift.oc import Item, name_of
from . import operators
from .editing import AddOnEditor
from .operators import OLM, Wanted


def _versions(editor: AddOnEditor, subscription: Item) -> list[Item]:
    """Return a subscription's ClusterServiceVersions. During an upgrade there are two."""
    status = subscription.get("status", {})
    names = {status.get("installedCSV"), status.get("currentCSV")}
    namespace = f"--namespace={subscription['metadata']['namespace']}"
    return [item for item in editor.oc.items(f"clusterserviceversions.{OLM}", namespace) if name_of(item) in names]


def _remove(editor: AddOnEditor, subscription: Item, others: Sequence[Item]) -> None:
    namespace = subscription["metadata"]["namespace"]
    versions = _versions(editor, subscription)
    groups = []
    is_shared = any(other["metadata"]["namespace"] == namespace for other in others)
    if namespace in editor.ledger.get(operators.GROUPS) and not is_shared:
        groups = list(filter(None, [editor.oc.find(f"operatorgroups.{OLM}", namespace, namespace)]))
    editor.delete([subscription, *versions, *groups])
    staying = [f"Namespace/{namespace}"]
    for version in versions:
        owned = version["spec"].get("customresourcedefinitions", {}).get("owned", [])
        staying += [f"CustomResourceDefinition/{definition['name']}" for definition in owned]
    editor.list_what_stays(f"the operator {subscription['spec']['name']}", list(dict.fromkeys(staying)))
    editor.ledger.drop(operators.LEDGER, operators.place_of(subscription))
    if groups:
        editor.ledger.drop(operators.GROUPS, namespace)


def _refusal(subscription: Item) -> Failure:
    names = [f"subscriptions.{OLM}/{name_of(subscription)}"]
    if version := subscription.get("status", {}).get("installedCSV"):
        names.append(f"csv/{version}")
    remedy = f"To remove it anyway, run `oc delete -n {subscription['metadata']['namespace']} {' '.join(names)}`."
    return Failure(f"Operator {subscription['spec']['name']}", "the collection has no record of installing it", remedy)


def apply(editor: AddOnEditor, entries: Sequence[Wanted]) -> None:
    absent = [entry for entry in entries if entry.get("state") == "absent"]
    if not absent and not (editor.is_exclusive and editor.ledger.get(operators.LEDGER)):
        return
    ours = editor.ledger.get(operators.LEDGER)
    left = operators.subscriptions(editor.oc)
    refused = []
    for subscription in list(left):
        named = [entry for entry in entries if operators.subscription_for(entry, [subscription])]
        is_unwanted = all(entry in absent for entry in named) if named else editor.is_exclusive
        if is_unwanted and operators.place_of(subscription) in ours:
            left.remove(subscription)
            _remove(editor, subscription, left)
        elif is_unwanted and named:
            refused.append(subscription)
    if refused:
        raise _refusal(refused[0])
