"""The machines' default and least sizes, and the default way in which the first one comes up."""

from __future__ import annotations

import dataclasses
from typing import Any, NamedTuple

from .._basics.values import GIB
from .._release.release import Release
from .variables import BOOTSTRAP_VM, IN_PLACE, Settings

# CRC has shipped no later OKD, and nothing else shows that one installs in place.
LAST_OKD_IN_PLACE = (4, 22)
# From here on the live system also keeps the nodes' OS image in memory.
_FIRST_WITH_NODE_IMAGE = (4, 19)


class Size(NamedTuple):
    vcpus: int
    memory: int
    disk: int


def memory_in_place(release: Release | None) -> int:
    """Return what a node needs to bootstrap itself. A release that is not known is taken for a recent one."""
    if release and release.parsed_version.minor < _FIRST_WITH_NODE_IMAGE:
        return 16 * GIB
    return 20 * GIB


def minimum(role: str, masters: int) -> Size:
    """Return OpenShift's documented minimum. The bootstrap VM has what other tools give it."""
    if role == "worker":
        return Size(2, 8 * GIB, 100 * GIB)
    if role == "bootstrap":
        return Size(4, 8 * GIB, 100 * GIB)
    if masters == 1:
        return Size(8, 16 * GIB, 120 * GIB)
    return Size(4, 16 * GIB, 100 * GIB)


def minimum_to_install(role: str, settings: Settings, release: Release | None) -> Size:
    least = minimum(role, settings.masters)
    if role == "master" and settings.method == IN_PLACE:
        return least._replace(memory=memory_in_place(release))
    return least


def _default_method(settings: Settings, release: Release | None, *, can_get_iso: bool) -> str:
    """Return in-place wherever it is known to work with these settings."""
    if settings.masters > 1 or not can_get_iso:
        return BOOTSTRAP_VM
    if release and release.distribution == "okd" and release.parsed_version.minor > LAST_OKD_IN_PLACE:
        return BOOTSTRAP_VM
    if minimum("master", 1).memory <= (settings.master_memory or 0) < memory_in_place(release):
        return BOOTSTRAP_VM
    return IN_PLACE


def with_defaults(settings: Settings, release: Release | None, *, can_get_iso: bool = True) -> Settings:
    """Fill in the method and each size that is not set, so that a later change of a default leaves a cluster alone."""
    method = settings.method or _default_method(settings, release, can_get_iso=can_get_iso)
    settings = dataclasses.replace(settings, method=method)
    in_effect: dict[str, Any] = {}
    for role in ("bootstrap", "master", "worker"):
        for part, least in minimum_to_install(role, settings, release)._asdict().items():
            in_effect[f"{role}_{part}"] = getattr(settings, f"{role}_{part}") or least
    return dataclasses.replace(settings, **in_effect)


def without_defaults_of(release: Release, settings: Settings) -> Settings:
    """Unset the method and the masters' memory where they are this release's defaults, so that another's can apply."""
    defaults = with_defaults(dataclasses.replace(settings, method=None, master_memory=None), release)
    if settings.method != defaults.method:
        return settings
    if settings.master_memory == defaults.master_memory:
        settings = dataclasses.replace(settings, master_memory=None)
    return dataclasses.replace(settings, method=None)


def size_of(role: str, settings: Settings) -> Size:
    """Return the size of a role's machines, from settings that have their defaults."""
    return Size(*(getattr(settings, f"{role}_{part}") for part in Size._fields))
