"""What the main() of each of the roles' modules does around its step."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Sequence
from typing import NoReturn

from ansible.module_utils.basic import AnsibleModule

from . import _entry
from ._basics.errors import Failure
from ._cluster.step import Result, Step
from ._cluster.variables import Given

REQUEST = {"request": {"type": "str", "no_log": True}}


def diagnosed(work: Callable[[Step], Result]) -> Callable[[Step], Result]:
    """Make a step that deals with running machines gather the evidence when it fails."""

    def work_or_gather(step: Step) -> Result:
        try:
            return work(step)
        except Failure as failure:
            if not step.check:
                # Only a run that goes wrong pays for loading this.
                from ._cluster.evidence import save_for_failure

                save_for_failure(step, failure)
            raise

    return work_or_gather


def run(
    module: AnsibleModule, work: Callable[[Step], Result], *, needs: Sequence[str] = (), hold: bool = True
) -> NoReturn:
    """Without `needs`, the step also works on a bare host, but still uses the bindings where there are some."""

    def step_work() -> Result:
        if not needs:
            _entry.prefer(["libvirt", "cryptography"])
        step = Step(Given.load(module.params["request"]), module.check_mode)
        with step.hold.taken() if hold and not step.check else contextlib.nullcontext():
            result = work(step)
        return {"changed": bool(step.changes), "changes": step.changes, "warnings": step.warnings, **result}

    _entry.run(module, step_work, needs)
