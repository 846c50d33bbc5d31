"""Take many copies through the stages of `restore`, side by side. One copy that fails does not stop the others."""

from __future__ import annotations

import functools
import time
from collections.abc import Callable, Mapping, Sequence
from typing import Optional

from .._run import group
from .._run.step import Result, Step
from .._store import locate
from .._store import record as records

Stage = Callable[[Step], Optional[Result]]
_STAGE = "copies"
_SECONDS_FOR_EACH_CALL = 5


def _advance(step: Step, name: str, stages: Sequence[Stage], state: Result) -> Result:
    """Take one copy on for a few seconds. Its `state` has its stage, and in the end its `cluster` or its `failure`."""
    end = time.monotonic() + _SECONDS_FOR_EACH_CALL
    state = {"stage": 0, **state, "changes": [], "warnings": []}
    # When the job's time is up, each copy has to say so itself.
    while state["stage"] < len(stages) and (time.monotonic() < end or step.elapsed > step.timeout):
        own = group.member(step, name, state.pop("resume", None))
        result = group.attempt(own, stages[state["stage"]], keep_lock=state["stage"] + 1 < len(stages))
        state["changes"] += own.executor.lines
        state["warnings"] += own.executor.warnings
        if "failure" in result:
            return {**state, "failure": result["failure"]}
        if pending := result.get("pending"):
            state.update(resume=pending["resume"], line=pending["state"], timeout=pending["timeout"])
            if step.elapsed > step.timeout:
                break
        else:
            state.update({key: result[key] for key in result.keys() & {"cluster", "lines"}}, stage=state["stage"] + 1)
    return state


def _prepare(step: Step, names: Sequence[str], prepare: Callable[[Step, int], Result | None]) -> Result | None:
    """Run preflight for all missing copies together, and unpack the archive, in the name of the first of them."""
    missing = [
        name for name in names if not records.load_if_readable(locate.state_dir(name, step.given_state_dir), name)
    ]
    if not missing or "copies" in step.call.resume:
        return None
    own = group.member(step, missing[0], step.call.resume)
    try:
        return group.run(own, lambda _: prepare(own, len(missing))) or None
    finally:
        step.executor.lines += own.executor.lines
        step.executor.warnings += own.executor.warnings


def _about(failures: Mapping[str, str]) -> Result:
    reasons = " ".join(f"Copy {name} has failed. {reason}" for name, reason in failures.items())
    return {"failures": failures, "advice": reasons and f"{reasons} Another run makes only what is missing."}


def _list_changes(step: Step, names: Sequence[str], first_stage: Stage) -> Result:
    """In check mode each copy is told of the subnets that the copies before it would have."""
    failures = {}
    for name in names:
        own = group.member(step, name)
        result = group.attempt(own, first_stage)
        step.call.dry_run_grants.extend(result.get("dry_run_grant", [])[1:])
        group.take_changes(step, name, own.executor.lines, own.executor.warnings)
        if "failure" in result:
            failures[name] = result["failure"]
    return {"clusters": [], "lines": [], **_about(failures)}


def _progress(states: Mapping[str, Result], waiting: Sequence[str]) -> str:
    healthy = sum("cluster" in state for state in states.values())
    return f"{healthy} of {len(states)} are healthy; {waiting[0]}: {states[waiting[0]].get('line', 'it is being made')}"


def ensure(step: Step, count: int, prepare: Callable[[Step, int], Result | None], stages: Sequence[Stage]) -> Result:
    """The last stage returns the copy's `cluster` and `lines`."""
    names = group.copy_names(step.name, count)
    if pending := _prepare(step, names, prepare):
        return pending
    if step.check_mode:
        return _list_changes(step, names, stages[0])
    states: dict[str, Result] = dict(step.call.resume.get("copies") or {name: {} for name in names})

    def waiting() -> list[str]:
        return [name for name in names if not states[name].keys() & {"cluster", "failure"}]

    while going := waiting():
        works = [functools.partial(_advance, step, name, stages, states[name]) for name in going]
        for name, state in zip(going, group.side_by_side(works)):
            group.take_changes(step, name, state.pop("changes", []), state.pop("warnings", []))
            step.raise_default_timeout(state.get("timeout", 0))
            states[name] = state
        if waiting() and step.elapsed <= step.timeout:
            return step.pending(_STAGE, _progress(states, waiting()), copies=states)
    return {
        "clusters": [state["cluster"] for state in states.values() if "cluster" in state],
        "lines": [line for state in states.values() for line in state.get("lines", [])],
        **_about({name: state["failure"] for name, state in states.items() if "failure" in state}),
    }
