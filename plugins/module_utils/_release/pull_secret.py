"""Pull secrets. No message from here ever quotes one."""

from __future__ import annotations

import base64
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from .._basics.errors import Failure
from .reference import Reference, registry_name

MOST_BYTES = 2**20
# OKD needs no account, but its installer wants a secret with one entry.
PLACEHOLDER = '{"auths":{"fake":{"auth":"aWQ6cGFzcwo="}}}'
_REMEDY = "Download it again from console.redhat.com/openshift/install/pull-secret, or write it with `podman login`."


def _scope(key: str) -> str:
    host, _, path = re.sub(r"^(?i:https?://)|/v[12]/?$|/$", "", key.strip()).partition("/")
    return f"{registry_name(host)}/{path}".rstrip("/")


def _auth(scope: str, entry: object, name: str) -> str:
    fields = entry if isinstance(entry, Mapping) else {}
    if not fields.get("auth") and fields.get("username") and fields.get("password"):
        return base64.b64encode(f"{fields['username']}:{fields['password']}".encode()).decode()
    auth = "".join(str(fields.get("auth") or "").split())
    try:
        if b":" in base64.b64decode(auth, validate=True):
            return auth
    except ValueError:
        pass
    raise Failure(name, f"its entry for {scope} has no `auth` that is the base64 of USER:PASSWORD", _REMEDY)


@dataclass(frozen=True)
class PullSecret:
    auths: Mapping[str, str] = field(default_factory=dict, repr=False)

    @classmethod
    def parse(cls, given: object, name: str = "The pull secret") -> PullSecret:
        """Read JSON text, a file's bytes or a mapping."""
        document: Any = given
        if isinstance(given, (str, bytes)):
            if len(given) > MOST_BYTES:
                raise Failure(name, "it is larger than 1 MiB, so it is no pull secret", _REMEDY)
            try:
                document = json.loads(given if isinstance(given, bytes) else given.strip().encode())
            except (ValueError, RecursionError) as error:
                place = (
                    f" (line {error.lineno}, column {error.colno})" if isinstance(error, json.JSONDecodeError) else ""
                )
                raise Failure(name, f"it is not valid JSON{place}", _REMEDY) from None
        entries = document.get("auths") if isinstance(document, Mapping) else None
        if not entries or not isinstance(entries, Mapping):
            raise Failure(name, "it has no `auths` with an entry for a registry", _REMEDY)
        auths: dict[str, str] = {}
        for key, entry in entries.items():
            scope = _scope(str(key))
            auth = _auth(scope, entry, name)
            if auths.setdefault(scope, auth) != auth:
                raise Failure(name, f"it has two different entries for {scope}", "Remove the one that is out of date.")
        return cls(auths)

    def auth_for(self, reference: Reference) -> str | None:
        """Return the credentials with the longest scope that covers the repository."""
        covering = [scope for scope in self.auths if f"{reference.repository}/".startswith(f"{scope}/")]
        return self.auths[max(covering, key=len)] if covering else None

    @property
    def text(self) -> str:
        entries = {scope: {"auth": auth} for scope, auth in self.auths.items()}
        return json.dumps({"auths": entries}, sort_keys=True) if entries else PLACEHOLDER
