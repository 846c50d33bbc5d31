"""Work on several clusters in one call of a module. Each cluster has its own lock, and may fail alone."""

from __future__ import annotations

import dataclasses
import multiprocessing
import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from .._basics.errors import Failure, from_os_error
from .._model.names import cluster_name
from .locking import under_lock
from .step import Result, Step

_AT_ONCE = 16


def copy_names(name: str, count: int) -> list[str]:
    return [cluster_name(f"{name}-{number}", "With a copy's number, ocplab_name") for number in range(1, count + 1)]


def member(step: Step, name: str, resume: Mapping[str, Any] | None = None, **options: Any) -> Step:
    """Return the step for one cluster of the group."""
    call = dataclasses.replace(
        step.call, resume=resume or {}, waited=step.waited, clock=time.time() - step.clock_offset
    )
    return Step(call, {**step.options, "name": name, **options}, check_mode=step.check_mode)


def run(own: Step, work: Callable[[Step], Result | None], *, keep_lock: bool = False) -> Result:
    if own.check_mode:
        return work(own) or {}
    return under_lock(own, lambda: work(own) or {}, keep_lock=keep_lock)


def attempt(own: Step, work: Callable[[Step], Result | None], *, keep_lock: bool = False) -> Result:
    """As `run`, but a failure is the result's `failure`."""
    try:
        return run(own, work, keep_lock=keep_lock)
    except Failure as failure:
        details = [problem["found"] for problem in failure.fields.get("problems", [])]
        return {"failure": f"{failure} ({'; '.join(details)})" if details else str(failure)}
    except OSError as error:
        return {"failure": str(from_os_error(error))}


def take_changes(step: Step, name: str, lines: Sequence[str], warnings: Sequence[str]) -> None:
    """Make one cluster's changes and warnings the group's."""
    step.executor.lines += [f"{line[:2]}{name}: {line[2:]}" for line in lines]
    step.executor.warnings += warnings


def side_by_side(works: Sequence[Callable[[], Result]]) -> list[Result]:
    """Do each work in a forked process. Threads would not do, since a step forks its background tasks."""
    context = multiprocessing.get_context("fork")
    results = []
    for first in range(0, len(works), _AT_ONCE):
        started = []
        for work in works[first : first + _AT_ONCE]:
            receiving, sending = context.Pipe(duplex=False)
            child = context.Process(target=lambda work=work, sending=sending: sending.send(work()))
            child.start()
            sending.close()
            started.append((child, receiving))
        for child, receiving in started:
            try:
                results.append(receiving.recv())
            except EOFError:
                results.append({"failure": "Its process has ended without a result. Run again."})
            child.join()
    return results
