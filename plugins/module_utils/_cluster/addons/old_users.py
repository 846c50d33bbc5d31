"""End the sessions of removed users. A token would otherwise work for another day without the password."""

from __future__ import annotations

import time
from collections.abc import Mapping

from ..._basics.changes import remove
from ..._openshift import objects
from ..._openshift.oc import name_of
from . import admins, users
from .editing import AddOnEditor

_KINDS = (
    "oauthaccesstokens.oauth.openshift.io,oauthauthorizetokens.oauth.openshift.io,"
    "identities.user.openshift.io,users.user.openshift.io"
)
# For this long, an API server may go on taking a token that it has checked before.
_TOKEN_CACHE_SECONDS = 130
_REVOKED = "tokens revoked"


def _delete_logins(editor: AddOnEditor, names: set[str]) -> None:
    """A User object stays if it also logs in through another identity provider."""
    identities = {f"{users.PROVIDER_NAME}:{name}" for name in names}
    tokens = []
    accounts = []
    for item in editor.oc.items(_KINDS, seconds=30):
        if item.get("userName") in names:
            tokens.append(item)
        elif (item["kind"] == "Identity" and f"{item['providerName']}:{item['providerUserName']}" in identities) or (
            item["kind"] == "User" and name_of(item) in names and identities.issuperset(item.get("identities") or [])
        ):
            accounts.append(item)
    if tokens:
        owners = ", ".join(sorted({token["userName"] for token in tokens}))
        editor.executor.apply(remove(f"the tokens of {owners}", lambda: objects.delete(editor.oc, tokens)))
        editor.kept[_REVOKED] = time.monotonic()
    editor.delete(accounts)


def apply(editor: AddOnEditor, passwords: Mapping[str, str]) -> str | None:
    """This follows the add-on `users`, so the OAuth servers no longer give these users a new token."""
    names = users.leaving(editor, passwords)
    if names and not editor.executor.check_mode:
        names.difference_update(users.user_names(users.find_secret(editor.oc)))
    if names:
        _delete_logins(editor, names)
        if editor.asked.admins is None:
            admins.take_out(editor, names)
        editor.ledger.drop(users.LEDGER, *names)
    revoked = editor.kept.get(_REVOKED)
    if revoked and not editor.executor.check_mode and time.monotonic() - revoked < _TOKEN_CACHE_SECONDS:
        return "the API servers may remember the tokens of the removed users for two minutes"
    return None
