"""The values of the add-ons: in an exclusive definition, and as the plan keeps them."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence
from typing import Any

from .variables import AddOns


def as_whole_definition(asked: AddOns, default_ssh_keys: Sequence[str]) -> AddOns:
    """Return the add-ons with the value that means "none" in the place of each one that is left out."""
    left_out: dict[str, Any] = {
        "users": {},
        "admins": [],
        "ssh_keys": list(default_ssh_keys),
        "storage_class": bool(asked.storage_image),
        "image_registry": False,
        "operators": [],
        "manifests": [],
    }
    return dataclasses.replace(asked, **{name: value for name, value in left_out.items() if vars(asked)[name] is None})


def _operators(before: AddOns, asked: AddOns) -> list[dict[str, str]]:
    """An operator keeps the keys that a later entry leaves out."""
    by_name = {entry["name"]: entry for entry in before.operators or []}
    for entry in asked.operators or []:
        by_name[entry["name"]] = {**by_name.get(entry["name"], {}), **entry}
    return [entry for _, entry in sorted(by_name.items()) if entry.get("state") != "absent"]


def for_the_plan(before: AddOns, asked: AddOns, name: str, *, is_exclusive: bool) -> dict[str, Any]:
    """Return the fields that the plan gets once the add-on `name` has taken effect.

    The plan holds no secret. It has the users without their passwords, and only the names of a certificate.
    Of the manifests it has only an empty list, which says that there are some.
    """
    if is_exclusive:
        before = AddOns()
    if name == "users":
        passwords = {**dict.fromkeys(before.users or {}, "kept"), **(asked.users or {})}
        admins = [user for user in before.admins or [] if passwords.get(user) != ""]
        lost_role = {"admins": admins} if before.admins and asked.admins is None else {}
        return {"users": {user: "" for user in passwords if passwords[user]}, **lost_role}
    if name == "ssh_keys":
        going = [key.split()[:2] for key in asked.remove_ssh_keys or []]
        keys = {tuple(key.split()[:2]): key for key in (*(before.ssh_keys or []), *(asked.ssh_keys or []))}
        return {"ssh_keys": [key for key in keys.values() if key.split()[:2] not in going]}
    if name == "tls_cert":
        return {"tls_cert": asked.tls_cert and {"names": asked.tls_cert["names"]}}
    if name == "storage_class":
        is_wanted = asked.storage_class is not False
        image = asked.storage_image or before.storage_image
        return {"storage_class": is_wanted, "storage_image": image if is_wanted else None}
    if name == "operators":
        return {"operators": _operators(before, asked)}
    if name == "manifests":
        return {"manifests": [] if asked.manifests else before.manifests}
    return {name: vars(asked)[name]}
