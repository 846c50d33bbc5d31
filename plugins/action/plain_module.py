"""Run a module as Ansible does, but with less time spent on packing it."""

from __future__ import annotations

import gc
from typing import Any

from ansible.plugins.action import normal


class ActionModule(normal.ActionModule):
    def run(self, tmp: str | None = None, task_vars: dict[str, Any] | None = None) -> dict[str, Any]:
        # Packing makes much garbage. Each collection would otherwise copy the memory that this fork shares.
        gc.freeze()
        result: dict[str, Any] = super().run(tmp, task_vars)  # type: ignore[no-untyped-call]
        return result
