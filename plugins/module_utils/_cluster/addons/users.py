"""htpasswd users, beside whatever other identity providers the cluster has."""

from __future__ import annotations

import base64
import re
from collections.abc import Mapping

from ..._openshift import htpasswd, rollouts
from ..._openshift.nodes import moment
from ..._openshift.oc import Item, Oc, is_serving, name_of
from .editing import AddOnEditor

LEDGER = "users"
PROVIDER_NAME = "ocplab"
_SECRET = "ocplab-htpasswd"
_COPY = re.compile(r"v4-0-config-user-idp-\d+-file-data")
SECRET = {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": _SECRET, "namespace": "openshift-config"}}
_PROVIDER = {
    "name": PROVIDER_NAME,
    "type": "HTPasswd",
    "mappingMethod": "claim",
    "htpasswd": {"fileData": {"name": _SECRET}},
}


def _file_in(secret: Item) -> str:
    return base64.b64decode(secret.get("data", {}).get("htpasswd", "")).decode()


def user_names(secret: Item) -> list[str]:
    return list(htpasswd.hashes(_file_in(secret)))


def _add_provider(oauth: Item) -> None:
    providers = oauth.setdefault("spec", {}).get("identityProviders") or []
    for provider in providers:
        if provider.get("htpasswd") == _PROVIDER["htpasswd"]:
            return
    oauth["spec"]["identityProviders"] = [*providers, _PROVIDER]


def _remove_provider(oauth: Item) -> None:
    providers = oauth["spec"].get("identityProviders") or []
    others = [provider for provider in providers if provider.get("htpasswd") != _PROVIDER["htpasswd"]]
    if others != providers:
        oauth["spec"]["identityProviders"] = others


def find_secret(oc: Oc) -> Item:
    return oc.find("secrets", _SECRET, "openshift-config") or {}


def leaving(editor: AddOnEditor, passwords: Mapping[str, str]) -> set[str]:
    """Return the users who are to go, among those that the collection has added."""
    return {name for name in editor.ledger.get(LEDGER) if not passwords.get(name, not editor.is_exclusive)}


def apply(editor: AddOnEditor, passwords: Mapping[str, str]) -> None:
    """A user whose password is empty is to be absent."""
    secret = find_secret(editor.oc)
    present = user_names(secret)
    # Without a ledger, the secret has only users that the collection has added.
    added_before = [] if editor.ledger.knows(LEDGER) else present
    editor.ledger.add(LEDGER, *added_before, *(name for name in passwords if passwords[name] or name in present))
    wanted = {name: password for name, password in passwords.items() if password}
    going = leaving(editor, passwords)
    if not wanted and not going:
        return
    before = htpasswd.hashes(_file_in(secret))
    after = htpasswd.updated({name: hashed for name, hashed in before.items() if name not in going}, wanted)
    if not after:
        # The authentication operator refuses an empty file.
        editor.edit("oauths.config.openshift.io", "cluster", _remove_provider)
        editor.delete([secret] if secret else [])
        return

    def set_passwords(item: Item) -> None:
        if after != before:
            item.setdefault("data", {})["htpasswd"] = base64.b64encode(htpasswd.text(after).encode()).decode()

    def show(item: Item) -> list[str]:
        hashes = htpasswd.hashes(_file_in(item))
        return [
            name if before.get(name, hashes[name]) == hashes[name] else f"{name}, with a new password"
            for name in hashes
        ]

    editor.edit("secrets", _SECRET, set_passwords, namespace="openshift-config", new=SECRET, show=show)
    editor.edit("oauths.config.openshift.io", "cluster", _add_provider)


def _has_read(pod: Item, secret: Item) -> bool:
    """Tell whether a pod mounts this secret, and began after it was last written."""
    last_written = moment(secret["metadata"]["creationTimestamp"])
    for entry in secret["metadata"].get("managedFields", []):
        last_written = max(last_written, moment(entry.get("time")))
    mounted = [volume.get("secret", {}).get("secretName") for volume in pod["spec"].get("volumes", [])]
    return name_of(secret) in mounted and moment(pod["metadata"]["creationTimestamp"]) >= last_written


def _htpasswd_providers(oc: Oc) -> int:
    oauth = oc.find("oauths.config.openshift.io", "cluster") or {}
    return sum("htpasswd" in provider for provider in oauth.get("spec", {}).get("identityProviders") or [])


def _files_read_by(pod: Item) -> int:
    return sum(bool(_COPY.fullmatch(volume["name"])) for volume in pod["spec"].get("volumes", []))


def still_missing(oc: Oc, _passwords: Mapping[str, str]) -> str | None:
    """The authentication operator copies the secret, and then replaces the OAuth servers, which read it once."""
    ours = find_secret(oc)
    copy, deployment, servers = None, None, []
    for item in oc.items("secrets,deployments,pods", "--namespace=openshift-authentication", "--show-managed-fields"):
        kind, metadata = item["kind"], item["metadata"]
        if kind == "Secret" and _COPY.fullmatch(name_of(item)) and item.get("data") == ours.get("data"):
            copy = item
        elif kind == "Deployment" and name_of(item) == "oauth-openshift":
            deployment = item
        elif kind == "Pod" and metadata.get("labels", {}).get("app") == "oauth-openshift" and is_serving(item):
            servers.append(item)
    if not ours:
        has_stale_server = max(map(_files_read_by, servers), default=0) > _htpasswd_providers(oc)
        return "the OAuth servers are being replaced, so that the users are gone" if has_stale_server else None
    if not copy:
        return "the authentication operator has not taken up the users yet"
    if not deployment or not rollouts.is_rolled_out(deployment) or not all(_has_read(pod, copy) for pod in servers):
        return "the OAuth servers are being replaced, so that the users can log in"
    return None
