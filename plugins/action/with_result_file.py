"""Run a module as Ansible does, and add its result to ocplab_result_file."""

from __future__ import annotations

import functools
from typing import Any

from ansible.plugins.action import normal

from ..plugin_utils import _result_file
from ..plugin_utils._play import Play


class ActionModule(normal.ActionModule):
    def run(self, tmp: str | None = None, task_vars: dict[str, Any] | None = None) -> dict[str, Any]:
        play = Play.of(task_vars or {}, self._templar.template, self._loader)
        return _result_file.around(play, functools.partial(super().run, tmp, task_vars))
