"""Read, compare, apply and delete many objects with few calls of oc."""

from __future__ import annotations

import json
import re
import subprocess
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from .manifests import masker
from .oc import ApiAway, Item, NotYet, Oc, condition, name_of

_APPLY = ("apply", "--server-side", "--force-conflicts", "--field-manager=ocplab")
_UNKNOWN_KIND = re.compile("no matches for kind|ensure CRDs are installed")
_NO_NAMESPACE = re.compile('namespaces "[^"]+" not found')


class Comparison(NamedTuple):
    """A manifest, its object as the cluster has it, and that object as it would be after the manifest is applied.

    `present` is None if there is no such object. `applied` is None if the cluster would refuse the manifest just now.
    """

    manifest: Item
    present: Item | None
    applied: Item | None

    @property
    def differs(self) -> bool:
        return not self.present or not self.applied or content_of(self.present) != content_of(self.applied)


def title_of(item: Item) -> str:
    return f"{item['kind']}/{name_of(item)}"


def group_of(item: Item) -> str:
    return str(item["apiVersion"]).rpartition("/")[0]


def reference_to(item: Item) -> str:
    """Return a text that names an object. `named_by` reads it."""
    return json.dumps([item["apiVersion"], item["kind"], item["metadata"].get("namespace") or "", name_of(item)])


def named_by(reference: str) -> Item:
    version, kind, namespace, name = json.loads(reference)
    return {"apiVersion": version, "kind": kind, "metadata": {"name": name, "namespace": namespace}}


def content_of(item: Item) -> Item:
    """Return an object without the fields that the server manages."""
    metadata = {key: item["metadata"].get(key) for key in ("labels", "annotations")}
    return {**item, "status": None, "metadata": metadata}


class Index:
    """Objects of a cluster, in which a manifest's own object can be looked up."""

    def __init__(self, items: Iterable[Item]) -> None:
        self._by_name: dict[tuple[str, str, str], dict[str | None, Item]] = {}
        for item in items:
            self._by_name.setdefault(self._key(item), {})[item["metadata"].get("namespace")] = item

    @staticmethod
    def _key(item: Item) -> tuple[str, str, str]:
        return group_of(item), item["kind"], name_of(item)

    def get(self, manifest: Item) -> Item | None:
        """A manifest may name a namespace that its kind does not have, or leave its namespace to the kubeconfig."""
        by_namespace = self._by_name.get(self._key(manifest), {})
        if namespace := manifest["metadata"].get("namespace"):
            return by_namespace.get(namespace) or by_namespace.get(None)
        return by_namespace.get("default") or by_namespace.get(None)


def _attempt(oc: Oc, items: Sequence[Item], *command: str) -> subprocess.CompletedProcess[str]:
    listed = "\n".join(map(json.dumps, items))
    return oc.attempt(*command, "--filename=-", stdin=listed, seconds=10 + len(items) // 2)


def _printed(done: subprocess.CompletedProcess[str]) -> list[Item]:
    """oc prints nothing for no object, and a list only for several."""
    printed = json.loads(done.stdout or "{}")
    found: list[Item] = printed.get("items", [printed] if printed else [])
    return found


def find(oc: Oc, wanted: Sequence[Item]) -> list[Item]:
    """Return those of these objects that exist. A kind that the cluster does not know has no objects."""
    if not wanted:
        return []
    names = [named_by(reference_to(item)) for item in wanted]
    done = _attempt(oc, names, "get", "--ignore-not-found", "--output=json")
    errors = [line for line in done.stderr.splitlines() if not line.startswith("Warning")]
    if done.returncode and not all(map(_UNKNOWN_KIND.search, errors)):
        raise oc.failure(done)
    return _printed(done)


def compare(oc: Oc, manifests: Sequence[Item]) -> list[Comparison]:
    """Let the server say what each manifest would change. The server also fills in its defaults."""

    def dry_run(some: Sequence[Item]) -> list[Item]:
        return _printed(_attempt(oc, some, *_APPLY, "--dry-run=server", "--output=json")) if some else []

    present = Index(find(oc, manifests))
    existing = list(filter(present.get, manifests))
    applied = Index(dry_run(existing))
    return [Comparison(manifest, present.get(manifest), applied.get(manifest)) for manifest in manifests]


def compare_side_by_side(oc: Oc, batches: Sequence[Sequence[Item]]) -> list[Comparison]:
    with ThreadPoolExecutor(len(batches)) as pool:
        return [each for found in pool.map(lambda batch: compare(oc, batch), batches) for each in found]


def _has_api_that_restarts(oc: Oc, manifest: Item) -> bool:
    """Tell whether a manifest's kind belongs to an aggregated API that is away just now."""
    group, _, version = manifest["apiVersion"].rpartition("/")
    service = oc.find("apiservices", f"{version}.{group}") or {}
    return condition(service, "Available").get("status") == "False"


def send(oc: Oc, manifest: Item) -> None:
    """Apply one manifest. A refusal names the manifest."""
    done = oc.attempt(*_APPLY, "--validate=strict", "--filename=-", stdin=json.dumps(manifest))
    if not done.returncode:
        return
    refusal = oc.failure(done, masker(manifest))
    subject = f"Manifest {title_of(manifest)}"
    if _UNKNOWN_KIND.search(refusal.cause) or _NO_NAMESPACE.search(refusal.cause):
        error = ApiAway if _has_api_that_restarts(oc, manifest) else NotYet
        raise error(subject, refusal.cause, "Check its kind and its namespace, and run again.")
    raise type(refusal)(subject, refusal.cause, refusal.remedy)


def send_all(oc: Oc, manifests: Sequence[Item]) -> list[Item]:
    """Apply the manifests in their order. Return those that the cluster has not taken; `send` then tells why."""
    # A server-side apply refuses an unknown field by itself. oc's own validation would take ten times as long.
    done = _attempt(oc, manifests, *_APPLY, "--output=json")
    taken = Index(_printed(done))
    return [manifest for manifest in manifests if done.returncode and not taken.get(manifest)]


def delete(oc: Oc, items: Sequence[Item]) -> None:
    """Ask for these objects' deletion. An object with a finalizer stays for a while."""
    names = [named_by(reference_to(item)) for item in items]
    done = _attempt(oc, names, "delete", "--ignore-not-found", "--wait=false")
    if done.returncode:
        raise oc.failure(done)
