"""Send release_image_info its pull secret as one text.

Ansible masks each value of a secret mapping wherever it appears, so a user name such as `okd` would garble the result.
"""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any

from ansible.plugins.action import ActionBase


class ActionModule(ActionBase):
    def run(self, tmp: str | None = None, task_vars: dict[str, Any] | None = None) -> dict[str, Any]:
        super().run(tmp, task_vars)
        arguments = dict(self._task.args)
        if isinstance(arguments.get("pull_secret"), (Mapping, list)):
            arguments["pull_secret"] = json.dumps(arguments["pull_secret"], default=str)
        result: dict[str, Any] = self._execute_module(
            "ocplab.libvirt.release_image_info", arguments, task_vars=task_vars
        )
        return result
