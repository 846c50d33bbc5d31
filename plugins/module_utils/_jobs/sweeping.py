"""Destroy several clusters: the copies of one name, or those whose time has run out.

They go one after another, so that the last user of a base disk knows that it is the last.
"""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence

from .._basics.errors import Failure
from .._basics.values import format_time
from .._host import prerequisites
from .._model import lifetime
from .._model.plan import Plan
from .._model.variables import STATE_DIR
from .._run import group
from .._run.step import Result, Step
from .._store import locate
from .._store import record as records
from .._virt.connection import connect

Destroy = Callable[[Step], Result]


def _destroy_each(step: Step, members: Sequence[Callable[[], Step]], destroy: Destroy, lines: list[str]) -> Result:
    failures = []
    for make in members:
        own = make()
        result = group.attempt(own, destroy)
        group.take_changes(step, own.name, own.executor.lines, own.executor.warnings)
        lines += result.get("lines", [])
        if "failure" in result:
            failures.append(result["failure"])
    if failures:
        cause = f"{len(failures)} of {len(members)} are not removed. {' '.join(failures)}"
        raise Failure("The clusters", cause, lines=lines)
    return {"lines": lines, "kept": []}


def destroy_copies(step: Step, count: int, destroy: Destroy) -> Result:
    def if_it_is_a_copy(own: Step) -> Result:
        record = records.load_if_readable(locate.state_dir(own.name, own.given_state_dir), own.name)
        if record and not record.plan.is_copy:
            raise Failure(own.subject, "it is not a copy", "To destroy it, give its name without ocplab_copies.")
        return destroy(own)

    members = [functools.partial(group.member, step, name) for name in group.copy_names(step.name, count)]
    return _destroy_each(step, members, if_it_is_a_copy, [])


def _expired(step: Step) -> list[Plan]:
    tags = []
    if prerequisites.has_libvirt():
        with connect() as connection:
            tags = locate.owners(connection)
    found = {}
    for folder, name in locate.places(step.given_state_dir or STATE_DIR, tags):
        try:
            if (record := records.load(folder, name)) and lifetime.is_over(record.plan):
                found[record.plan.id] = record.plan
        except Failure as failure:
            step.executor.warn(f"It is not known when cluster {name} expires. {failure}")
    return list(found.values())


def reap(step: Step, destroy: Destroy) -> Result:
    def if_still_expired(own: Step) -> Result:
        """The owner may have extended the time since the clusters were listed."""
        record = records.load(str(own.given_state_dir), own.name)
        if not record or not lifetime.is_over(record.plan):
            return {}
        expired = format_time(record.plan.expires_at or 0)
        return {
            "lines": [f"Cluster {own.name} of {record.plan.owner.name} expired at {expired}.", *destroy(own)["lines"]]
        }

    members = []
    lines = []
    for plan in _expired(step):
        make = functools.partial(group.member, step, plan.name, state_dir=plan.state_dir, owner=str(plan.owner.uid))
        holder = make().lock.holder()
        if holder and holder.is_alive:
            lines.append(f"Cluster {plan.name} has expired, but stays for now, since {holder.run.who} is using it.")
        else:
            members.append(make)
    result = _destroy_each(step, members, if_still_expired, lines)
    return {"lines": result["lines"] or ["No cluster has expired."]}
