#!/usr/bin/python
# Copyright (c) the ocplab.libvirt maintainers
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: step_power
short_description: Stop a cluster, or prepare its start
version_added: 0.1.0
author: The ocplab.libvirt maintainers (@ocplab)
description:
  - V(stopped) shuts the guests down gracefully, workers first.
extends_documentation_fragment:
  - ocplab.libvirt._common
  - ocplab.libvirt._common.diff
  - ocplab.libvirt._common.step
options:
  state:
    description: Which of the two to do.
    type: str
    choices: [stopped, starting]
    required: true
"""

EXAMPLES = r"""
- name: Stop a cluster, or prepare its start
  ocplab.libvirt.step_power:
    state: stopped
"""

RETURN = "#"

from ..module_utils import _step_entry
from ..module_utils._cluster import power


def main() -> None:
    _step_entry.run(
        power.change,
        {"state": {"type": "str", "choices": ["stopped", "starting"], "required": True}},
        needs=["libvirt"],
    )


if __name__ == "__main__":
    main()
