"""Apply the add-ons that were asked for side by side, until each has taken effect or failed.

The cluster need not be healthy, since an add-on may be what mends it.
"""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from ..._basics import files
from ..._basics.errors import Failure
from ..._inputs import secret_values
from ..._model import addon_values
from ..._model.variable import with_values
from ..._model.variables import AddOns, Secrets
from ..._openshift.oc import ApiAway, NotYet, Oc, OcCannotRun
from ..._run.step import Result, Step
from ..._store import access, marks, state_files
from .. import health
from ..waiting import Reconciler
from .catalogue import CATALOGUE
from .editing import AddOnEditor

# How long the cluster may go on lacking what an add-on needs, such as a catalog or an operator's CRD.
_TIMEOUT = 15 * 60


class _Task(NamedTuple):
    """One add-on, or a part of its list. It begins once the add-on `after` is over."""

    name: str
    title: str
    values: Sequence[Any]
    after: str | None = None


def _asked(step: Step, options: Mapping[str, Any]) -> AddOns:
    """Return what this job asks for, over what an earlier step has put on record."""
    if options.get("exclusive"):
        return addon_values.as_whole_definition(with_values(AddOns(), options), step.call.default_ssh_keys)
    return with_values(AddOns() if step.foreign else step.record.addons, options)


def _tasks(asked: AddOns, *, is_exclusive: bool) -> list[_Task]:
    tasks: list[_Task] = []
    for name, addon in CATALOGUE.items():
        values = [vars(asked)[field] for field in addon.fields]
        if not is_exclusive and all(value is None for value in values):
            continue
        if addon.each_alone:
            wanted = [entry for entry in values[0] if entry.get("state") != "absent"]
            tasks += [_Task(name, f"{name}: {entry['name']}", [entry], addon.after) for entry in wanted]
        else:
            tasks.append(_Task(name, name.replace("old_", "old "), values, addon.after))
        if addon.needed_first and (first := addon.needed_first(values[0])):
            tasks.insert(0, _Task(name, f"{name} that others need", [first]))
    return tasks


def _strike_off(step: Step, open_tasks: Iterable[_Task]) -> None:
    """Take all other requests out of the record, where they have waited for a run that resumes."""
    if not step.foreign:
        still_asked = {field for task in open_tasks for field in CATALOGUE[task.name].fields}
        step.record.addons = with_values(AddOns(), {field: vars(step.record.addons)[field] for field in still_asked})


def _keep_as_wanted(step: Step, editor: AddOnEditor, task: _Task) -> None:
    """Put an add-on that has taken effect into the plan, from which `export` writes the definition."""
    if step.foreign:
        return
    asked, is_exclusive = editor.asked, editor.is_exclusive
    if task.name == "operators":
        # Each operator takes effect by itself.
        asked, is_exclusive = AddOns(operators=list(task.values)), False
    elif task.name == "old_operators":
        asked = AddOns(operators=[entry for entry in task.values[0] if entry.get("state") == "absent"])
    before = dataclasses.replace(step.plan.addons, ssh_keys=editor.recorded.ssh_keys)
    kept = addon_values.for_the_plan(before, asked, CATALOGUE[task.name].fields[0], is_exclusive=is_exclusive)
    step.record.change_plan(addons=with_values(step.plan.addons, kept))


class _Work:
    """The tasks and how far each is. `state` goes from one call of the module to the next, and is keyed by title."""

    def __init__(self, step: Step, editor: AddOnEditor, tasks: Sequence[_Task]) -> None:
        self.step, self.editor, self.tasks = step, editor, tasks
        self.state = {"applied": [], "done": [], "failed": {}, "put_off": {}, **step.call.resume.get("addons", {})}

    def _is_open(self, task: _Task) -> bool:
        return task.title not in (*self.state["done"], *self.state["failed"])

    def _may_still_come(self, task: _Task) -> bool:
        """Tell whether to wait for what a task lacks. The time counts only while the guests download nothing."""
        has_got_something = any(other.name == task.after and other.title in self.state["done"] for other in self.tasks)
        if task.after and CATALOGUE[task.name].needs_after_to_wait and not has_got_something:
            return False
        if self.step.is_progressing:
            self.state["put_off"].clear()
        since = self.state["put_off"].setdefault(task.title, self.step.waited)
        return bool(self.step.waited - since < min(_TIMEOUT, self.step.timeout / 3))

    def _advance(self, task: _Task) -> str | None:
        addon = CATALOGUE[task.name]
        if task.title not in self.state["applied"]:
            if progress := addon.apply(self.editor, *task.values):
                return progress
            self.state["applied"].append(task.title)
        if addon.still_missing and not self.step.check_mode:
            return addon.still_missing(self.editor.oc, *task.values)
        return None

    def _still_missing(self, task: _Task) -> str | None:
        try:
            if missing := self._advance(task):
                return missing
            self.state["done"].append(task.title)
            _keep_as_wanted(self.step, self.editor, task)
        except OcCannotRun:
            raise
        except Failure as failure:
            if isinstance(failure, ApiAway) or (isinstance(failure, NotYet) and self._may_still_come(task)):
                return f"{task.title}: {failure.cause}"
            self.state["failed"][task.title] = [failure.subject, failure.cause, failure.remedy]
        return None

    def still_missing(self) -> str | None:
        """Take each task as far as it can go now, and say what the rest are waiting for."""
        waits = []
        for task in filter(self._is_open, self.tasks):
            before = [other for other in self.tasks if other.name == task.after]
            if (self.step.check_mode or not any(map(self._is_open, before))) and (missing := self._still_missing(task)):
                waits.append(missing)
        # One that the cluster has refused must not fail every later run.
        _strike_off(self.step, filter(self._is_open, self.tasks))
        return "; ".join(waits) or None

    def fail_if_any_has(self) -> None:
        failures = [Failure(*parts) for parts in self.state["failed"].values()]
        if len(failures) == 1:
            raise failures[0]
        if failures:
            cause = f"{len(failures)} add-ons have failed. {' '.join(map(str, failures))}"
            raise Failure(self.step.subject, cause, "The others have taken effect.")


def _until_over(reconciler: Reconciler, work: _Work) -> Result | None:
    def still_missing() -> str | None:
        missing = work.still_missing()
        # The add-ons need little from a poll of the whole cluster, so one good poll in each call is enough.
        if missing and not reconciler.status and not reconciler.step.should_return:
            reconciler.reconcile()
        return missing

    if reconciler.step.check_mode:
        missing = work.still_missing()
        if missing and reconciler.step.should_return and work.editor.kept:
            return reconciler.step.pending("add-ons", missing)
        if missing:
            reconciler.step.executor.warn(f"This could not be looked at: {missing}.")
        return None
    try:
        return reconciler.poll(lambda: "add-ons", still_missing)
    except Failure as failure:
        if not work.state["failed"]:
            raise
        # What has failed before the time ran out must not go unsaid.
        work.state["failed"]["the rest"] = [failure.subject, failure.cause, failure.remedy]
        return None


def _until_ready_for(reconciler: Reconciler, tasks: Sequence[_Task]) -> Result | None:
    """Return the pending result until the API answers. Then refuse whatever cannot work."""
    if "addons" in reconciler.step.call.resume:
        return None
    if pending := health.until_installed(reconciler) or reconciler.until_api_answers():
        return pending
    for task in tasks:
        if reconciler.status and (check := CATALOGUE[task.name].check):
            check(reconciler.target.oc, *task.values)
    return None


def _editor(step: Step, oc: Oc, options: Mapping[str, Any]) -> AddOnEditor:
    asked = _asked(step, options)
    editor = AddOnEditor(
        oc,
        step.executor,
        kubeconfigs=[oc.kubeconfig],
        asked=asked,
        is_exclusive=bool(options.get("exclusive")),
        secrets=secret_values.spellings(Secrets(), asked),
        kept=step.kept.setdefault("addons", {}),
        should_return=lambda: step.should_return,
    )
    if not step.foreign:
        plan = step.plan
        editor.kubeconfigs.append(plan.auth / "kubeconfig")
        editor.recorded = dataclasses.replace(plan.addons, ssh_keys=plan.ssh_keys)
        editor.own_key = files.read(plan.folder / state_files.SSH_PUBLIC_KEY)
        editor.secrets = [*editor.secrets, *access.known_secrets(step.record)]
    return editor


def ensure(reconciler: Reconciler, options: Mapping[str, Any]) -> Result:
    step = reconciler.step
    editor = _editor(step, reconciler.target.oc, options)
    tasks = _tasks(editor.asked, is_exclusive=editor.is_exclusive)
    applied = dict.fromkeys(CATALOGUE[task.name].fields[0] for task in tasks)
    result: Result = {"applied": list(applied), "diff": editor.diffs}
    if not tasks:
        _strike_off(step, [])
        return result
    if pending := _until_ready_for(reconciler, tasks):
        return pending
    if step.check_mode and not reconciler.status:
        return result
    work = _Work(step, editor, tasks)
    try:
        pending = _until_over(reconciler, work)
    finally:
        if step.executor.lines:
            step.executor.apply(marks.putting(marks.unsettled(step.lock.path)))
    if pending:
        pending["pending"]["resume"]["addons"] = work.state
        return {**result, **pending}
    work.fail_if_any_has()
    return result
