"""Run a step's work under the cluster's lock and the job's deadline."""

from __future__ import annotations

from collections.abc import Callable

from .._basics import deadline
from .step import Result, Step


def under_lock(step: Step, work: Callable[[], Result], *, keep_lock: bool) -> Result:
    """Do the work within the job's deadline. The lock ends with a failure, and with the job's last step."""

    def locked_work() -> Result:
        with step.locked():
            try:
                return work()
            finally:
                step.executor.save()

    try:
        result = deadline.run_until(locked_work, step.is_overdue, lambda: step.timeout)
    except BaseException as error:
        # Abandoned work cannot tidy up after itself.
        if isinstance(error, deadline.Overdue) and step.lock.own():
            step.lock.call_path.unlink(missing_ok=True)
        step.lock.release()
        raise
    if (step.is_last or not keep_lock) and "pending" not in result:
        step.lock.release()
    elif step.is_new_job and (holder := step.lock.own()) and not holder.is_visible:
        result["renew_lock"] = str(step.lock.path)
    return result
