#!/usr/bin/python
# Copyright (c) the ocplab.libvirt maintainers
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: step_download
short_description: Fetch a cluster's tools and boot image
version_added: 0.1.0
author: The ocplab.libvirt maintainers (@ocplab)
description:
  - Verifies what the cache has, and fetches what it lacks.
extends_documentation_fragment:
  - ocplab.libvirt._common
  - ocplab.libvirt._common.diff
  - ocplab.libvirt._common.step
options:
  has_tools:
    description: Whether an earlier call of this task has dealt with the tools. The action plugin sets it.
    type: bool
    default: false
"""

EXAMPLES = r"""
- name: Fetch a cluster's tools and boot image
  ocplab.libvirt.step_download:
"""

RETURN = r"""
changes:
  description: What it changed, or in check mode would change.
  type: list
  elements: str
  returned: success
"""

from ansible.module_utils.basic import AnsibleModule

from ..module_utils import _step_entry
from ..module_utils._cluster import downloads


def main() -> None:
    module = AnsibleModule(
        argument_spec={**_step_entry.REQUEST, "has_tools": {"type": "bool", "default": False}}, supports_check_mode=True
    )
    _step_entry.run(module, lambda step: downloads.ensure(step, has_tools=module.params["has_tools"]))


if __name__ == "__main__":
    main()
