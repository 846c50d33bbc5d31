"""What the main() of each of the roles' modules does around its step."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NoReturn

from ansible.module_utils.basic import AnsibleModule

from . import _entry
from ._basics.errors import Failure
from ._cluster.step import Result, Step
from ._cluster.variables import Given


def run(
    work: Callable[..., Result],
    options: Mapping[str, Any] | None = None,
    *,
    needs: Sequence[str] = (),
    hold: bool = True,
    diagnose: bool = False,
) -> NoReturn:
    """Call work(step, **options) and exit with its result.

    Without `needs`, the step also works on a bare host, but still uses the bindings where there are some.
    With `diagnose`, a failure comes with a bundle of the evidence and a diagnosis.
    """
    specification = {"request": {"type": "str", "no_log": True}, **(options or {})}
    module = AnsibleModule(argument_spec=specification, supports_check_mode=True)

    def step_work() -> Result:
        if not needs:
            _entry.prefer(["libvirt", "cryptography"])
        step = Step(Given.load(module.params["request"]), module.check_mode)
        with step.hold.taken() if hold and not step.check else contextlib.nullcontext():
            try:
                result = work(step, **{name: module.params[name] for name in options or ()})
            except Failure as failure:
                if diagnose and not step.check:
                    # Only a run that goes wrong pays for loading this.
                    from ._cluster.evidence import save_for_failure

                    save_for_failure(step, failure)
                failure.fields.setdefault("changes", step.changes)
                raise
        return {"changed": bool(step.changes), "changes": step.changes, "warnings": step.warnings, **result}

    _entry.run(module, step_work, needs)
