#!/usr/bin/python
# Copyright (c) the ocplab.libvirt maintainers
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: step_settings_info
short_description: Say which release has to be resolved
version_added: 0.1.0
author: The ocplab.libvirt maintainers (@ocplab)
description:
  - Lays the variables over the cluster's record. Returns C(resolve), the arguments for
    M(ocplab.libvirt.release_image_info), which are empty if the recorded release stands.
extends_documentation_fragment:
  - ocplab.libvirt._common
  - ocplab.libvirt._common.step
"""

EXAMPLES = r"""
- name: Say which release has to be resolved
  ocplab.libvirt.step_settings_info:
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
from ..module_utils._cluster.intent import Intent
from ..module_utils._cluster.step import Result, Step


def _settings(step: Step) -> Result:
    return {
        "resolve": Intent.read(step.given).resolver_arguments(),
        "prepare_host": step.given.get("prepare_host", True),
    }


def main() -> None:
    module = AnsibleModule(argument_spec=_step_entry.REQUEST, supports_check_mode=True)
    _step_entry.run(module, _settings, hold=False)


if __name__ == "__main__":
    main()
