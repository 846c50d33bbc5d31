"""Destroy several clusters: the copies of one name, or those whose time has run out.

They go one after another, so that the last user of a base disk knows that it is the last.
"""

from __future__ import annotations

import functools
import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from .._basics import files
from .._basics.changes import unreported
from .._basics.errors import Failure
from .._basics.values import format_time
from .._host import prerequisites
from .._model import lifetime
from .._model.variables import STATE_DIR
from .._run import group
from .._run.step import Result, Step
from .._store import locate, marks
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


class _Expired(NamedTuple):
    """A cluster whose time has run out.

    A destroy deletes the record before the networks. So this is also in a file while reap destroys the cluster, and
    the next reap can finish what a killed reap has left.
    """

    name: str
    id: str
    state_dir: str
    owner: int


def _expired(step: Step) -> list[_Expired]:
    tags = []
    if prerequisites.has_libvirt():
        with connect() as connection:
            tags = locate.owners(connection)
    found = {}
    for path in Path("/run").glob(marks.reaping("*").name):
        half_gone = _Expired(*json.loads(path.read_text()))
        if any(tag and tag.id == half_gone.id for tag in tags):
            found[half_gone.id] = half_gone
        else:
            step.executor.apply(unreported(functools.partial(path.unlink, missing_ok=True)))
    for folder, name in locate.places(step.given_state_dir or STATE_DIR, tags):
        try:
            if (record := records.load(folder, name)) and lifetime.is_over(record.plan):
                found[record.plan.id] = _Expired(name, record.plan.id, folder, record.plan.owner.uid)
        except Failure as failure:
            step.executor.warn(f"It is not known when cluster {name} expires. {failure}")
    return list(found.values())


def reap(step: Step, destroy: Destroy) -> Result:
    def if_still_expired(own: Step) -> Result:
        """The owner may have extended the time since the clusters were listed."""
        note = marks.reaping(own.name)
        record = records.load(str(own.given_state_dir), own.name)
        if not (lifetime.is_over(record.plan) if record else note.exists()):
            own.executor.apply(unreported(lambda: note.unlink(missing_ok=True)))
            return {}
        lines = []
        if record:
            plan = record.plan
            text = json.dumps(_Expired(plan.name, plan.id, plan.state_dir, plan.owner.uid))
            own.executor.apply(unreported(lambda: files.write(note, text)))
            lines.append(f"Cluster {own.name} of {plan.owner.name} expired at {format_time(plan.expires_at or 0)}.")
        return {"lines": [*lines, *destroy(own)["lines"]]}

    members = []
    lines = []
    for cluster in _expired(step):
        make = functools.partial(
            group.member, step, cluster.name, state_dir=cluster.state_dir, owner=str(cluster.owner)
        )
        holder = make().lock.holder()
        if holder and holder.is_alive:
            lines.append(f"Cluster {cluster.name} has expired, but stays for now, since {holder.run.who} is using it.")
        else:
            members.append(make)
    result = _destroy_each(step, members, if_still_expired, lines)
    return {"lines": result["lines"] or ["No cluster has expired."]}
