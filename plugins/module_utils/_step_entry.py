"""What the main() of each of the roles' modules does around its step."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NoReturn

from ansible.module_utils.basic import AnsibleModule

from . import _entry
from ._basics import deadline
from ._basics.errors import Failure
from ._model import options as variable_options
from ._run.lock import Run
from ._run.locking import under_lock
from ._run.step import Call, Result, Step

Work = Callable[[Step, Mapping[str, Any]], Result]


def _call_in(text: str | None) -> Call:
    if not text:
        raise Failure("call", "the collection's action plugin did not run", "Call the module by its full name.")
    fields = json.loads(text)
    return Call(**{**fields, "run": Run(**fields["run"])})


def _ask_for_evidence(step: Step, failure: Failure) -> None:
    """Tell the action plugin what to gather about a failure."""
    if isinstance(failure, deadline.Overdue) or step.check_mode or not step.has_begun:
        return
    # An error that was raised from another program's is a symptom, and the rules may know its cause.
    if failure.__cause__:
        failure.fields["diagnose"] = True
    if not step.foreign:
        failure.fields["bundle_of"] = {"name": step.name, "state_dir": step.plan.state_dir}


def run(
    module_name: str,
    work: Work,
    own_spec: Mapping[str, Any] | None = None,
    *,
    needs: Sequence[str] = (),
    takes_lock: bool = True,
    gathers_evidence: bool = False,
) -> NoReturn:
    """Call work(step, options) and exit with its result. `options` has those that are set.

    Without `needs`, the step also works on a bare host, but still uses the bindings where there are some.
    With `gathers_evidence`, the action plugin has the cluster's logs saved after a failure.
    """
    own_spec = {"from_variables": {"type": "bool", "default": False}, "call": {"type": "str"}, **(own_spec or {})}
    if takes_lock:
        own_spec["keep_lock"] = {"type": "bool", "default": False}
    module = AnsibleModule({**variable_options.argument_spec(module_name), **own_spec}, supports_check_mode=True)

    def step_work() -> Result:
        if not needs:
            _entry.prefer(["libvirt", "cryptography"])
        if os.geteuid():
            raise Failure("The lab host", "the modules are not running as root", "Run the play with `become: true`.")
        options = variable_options.load(module_name, module.params)
        options.update({name: module.params[name] for name in own_spec})
        step = Step(_call_in(options["call"]), options, check_mode=module.check_mode)
        try:
            if takes_lock and not module.check_mode:
                result = under_lock(step, lambda: work(step, options), keep_lock=options["keep_lock"])
            else:
                result = deadline.run_until(lambda: work(step, options), step.is_overdue, lambda: step.timeout)
        except Failure as failure:
            if gathers_evidence:
                _ask_for_evidence(step, failure)
            failure.fields.update(subject=failure.subject, changes=step.executor.lines, notes=step.executor.warnings)
            raise
        lines = step.executor.lines
        return {"changed": bool(lines), "changes": lines, "warnings": step.executor.warnings, **result}

    _entry.run(module, step_work, needs)
