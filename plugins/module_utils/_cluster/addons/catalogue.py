"""Every add-on, in the order in which they begin."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from . import (
    admins,
    certificates,
    default_catalogs,
    image_registry,
    manifests,
    old_manifests,
    old_operators,
    old_users,
    operators,
    ssh_keys,
    storage,
    users,
)


@dataclass(frozen=True)
class AddOn:
    """One kind of change inside a cluster. Each function gets the values of `fields`, which are fields of `AddOns`.

    `apply(editor, ...)` makes the change. If it returns a progress line, it is called again.
    `still_missing(oc, ...)` says why the change has not taken effect, if so. Just after a change, an operator's
    conditions are still the old ones, so it looks at what runs.
    `check(oc, ...)` may refuse the values before any add-on has changed anything.

    The add-on begins once the add-on `after` is over. With `each_alone`, the entries of its list succeed or fail one
    by one. `needed_first` picks those of its entries that are applied before any add-on.
    With `needs_after_to_wait`, what it lacks is waited for only if the add-on `after` has brought something.
    """

    fields: tuple[str, ...]
    apply: Callable[..., str | None]
    still_missing: Callable[..., str | None] | None = None
    check: Callable[..., None] | None = None
    after: str | None = None
    each_alone: bool = False
    needs_after_to_wait: bool = False
    needed_first: Callable[..., list[Any]] | None = None


CATALOGUE = {
    "users": AddOn(("users",), users.apply, users.still_missing),
    "old_users": AddOn(("users",), old_users.apply, after="users"),
    "admins": AddOn(("admins",), admins.apply),
    "ssh_keys": AddOn(("ssh_keys", "remove_ssh_keys"), ssh_keys.apply, ssh_keys.still_missing),
    "tls_cert": AddOn(("tls_cert", "tls_key"), certificates.apply, certificates.still_missing, certificates.check),
    # An operator has to run until its objects are gone.
    "old_manifests": AddOn(("manifests",), old_manifests.apply),
    "old_operators": AddOn(("operators",), old_operators.apply, after="old_manifests"),
    "storage_class": AddOn(("storage_class", "storage_image"), storage.apply, storage.still_missing),
    "image_registry": AddOn(
        ("image_registry",),
        image_registry.apply,
        image_registry.still_missing,
        image_registry.check,
        after="storage_class",
    ),
    "default_catalogs": AddOn(("default_catalogs",), default_catalogs.apply),
    "operators": AddOn(("operators",), operators.apply, operators.still_missing, each_alone=True),
    "manifests": AddOn(
        ("manifests",), manifests.apply, after="operators", needs_after_to_wait=True, needed_first=manifests.catalogs
    ),
}
