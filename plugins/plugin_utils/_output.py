"""What the collection shows to people while a playbook runs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ansible import constants
from ansible.errors import AnsibleAction
from ansible.release import __version__ as core_version
from ansible.utils.display import Display


class _TaskFailure(AnsibleAction):
    """A failure whose heading is not its result's message."""

    def as_task_result(self, task_result: Any) -> Any:
        """Fill in the result, as ansible-core 2.22 asks. Earlier ones read `result` themselves."""
        task_result.result_data.update(self.result)
        task_result.msg = self.result["msg"]
        return task_result


def is_for_programs() -> bool:
    """Tell whether Ansible's own output is JSON, as with the callbacks ansible.posix.json and jsonl."""
    return "json" in str(vars(constants)["DEFAULT_STDOUT_CALLBACK"])


def show(lines: Sequence[str], prefix: str = "") -> None:
    """Print plain lines. In AWX they arrive at once, as events of the running task. Beside JSON they go to stderr."""
    if lines:
        Display().display("\n".join(prefix + line for line in lines), stderr=is_for_programs())


def failed(subject: str, result: dict[str, Any]) -> dict[str, Any]:
    """End a task so that its message is shown once.

    From 2.19 on, Ansible prints a failed result's message as a heading too, unless an exception gives another.
    Users would then read each cause and remedy twice, which is why this leans on Ansible's own exception.
    """
    major, minor = map(int, core_version.split(".")[:2])
    if (major, minor) >= (2, 19):
        raise _TaskFailure(f"{subject}: see msg below.", result=result)  # type: ignore[no-untyped-call]
    return {**result, "failed": True}
