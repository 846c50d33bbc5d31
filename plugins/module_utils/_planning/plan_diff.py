"""Say how a new plan differs from the stored one."""

from __future__ import annotations

from collections.abc import Iterator

from .._basics import differences
from .._basics.changes import Change, alter, create
from .._basics.values import format_size, format_time
from .._inputs.proposal import show
from .._model.variables import RECORDED
from .._store.record import Record


def _changed_lists(name: str, old: object, new: object) -> Iterator[Change]:
    """List each field that differs in a list of pools."""
    for path, before, after in differences.between(old, new):
        is_size = path[1] in ("memory", "disk", "disks")
        shown = ["none" if value is None else format_size(value) if is_size else value for value in (before, after)]
        if path[1:] != ("name",):
            yield alter(f"{name}.{'.'.join(path)}: {shown[0]} -> {shown[1]}")


def _changed_settings(before: Record, after: Record) -> Iterator[Change]:
    old = {**vars(before.plan.settings), **vars(before.secrets)}
    new = {**vars(after.plan.settings), **vars(after.secrets)}
    for variable in RECORDED.values():
        if variable.field in ("pools", "spares"):
            yield from _changed_lists(variable.name, old[variable.field], new[variable.field])
        elif old[variable.field] != new[variable.field]:
            yield alter(
                f"{variable.name}: {show(variable, old[variable.field])} -> {show(variable, new[variable.field])}"
            )


def changes(before: Record | None, after: Record) -> Iterator[Change]:
    """List the differences. They only report, since storing the new record applies them all."""
    plan = after.plan
    if before:
        yield from _changed_settings(before, after)
    else:
        yield create(f"record and credentials in {plan.folder}")
    if plan.expires_at and (not before or before.plan.expires_at != plan.expires_at):
        yield alter(f"expiry: {format_time(plan.expires_at)}")
    if not before or before.plan.release != plan.release:
        yield create(f"release {plan.release.version}, {plan.release.pullspec}, by the method {plan.settings.method}")


def addons(record: Record) -> Iterator[Change]:
    """List the add-ons that are asked for, in a dry run that cannot compare them with a running cluster."""
    if record.addons_due:
        yield alter(f"add-ons, where they differ: {', '.join(record.addons_due)}")
