"""Give diagnosis_info its rules, and turn what it gathers into findings."""

from __future__ import annotations

from typing import Any

from ansible.plugins.action import ActionBase

from ..plugin_utils import _diagnosis, _result_file
from ..plugin_utils._inputs import Files, plain
from ..plugin_utils._play import Play


class ActionModule(ActionBase):
    def run(self, tmp: str | None = None, task_vars: dict[str, Any] | None = None) -> dict[str, Any]:
        super().run(tmp, task_vars)
        arguments = plain(self._task.args)
        files = Files(self._loader, self._task.get_search_path())

        def diagnose() -> dict[str, Any]:
            return _diagnosis.diagnose(
                lambda each: self._execute_module("ocplab.libvirt.diagnosis_info", each, task_vars=task_vars),
                arguments,
                files.yaml_documents(arguments.get("rules") or [], "rules"),
            )

        return _result_file.around(Play.of(task_vars or {}, self._templar.template, self._loader), diagnose)
