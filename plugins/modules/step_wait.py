#!/usr/bin/python
# Copyright (c) the ocplab.libvirt maintainers
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: step_wait
short_description: Wait for a cluster
version_added: 0.1.0
author: The ocplab.libvirt maintainers (@ocplab)
description:
  - Meanwhile approves its nodes' certificate requests, and keeps C(*.apps) on the nodes that run a router.
extends_documentation_fragment:
  - ocplab.libvirt._common
  - ocplab.libvirt._common.diff
  - ocplab.libvirt._common.step
options:
  until:
    description: What to wait for. The last two both mean a healthy cluster; V(finished) also ends the run's hold.
    type: str
    choices: [bootstrapped, installed, ready_for_fixups, finished]
    required: true
  shown:
    description: The progress line that was shown last. The action plugin sets it.
    type: str
    default: ""
"""

EXAMPLES = r"""
- name: Wait for a cluster
  ocplab.libvirt.step_wait:
    until: finished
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
from ..module_utils._cluster import fixups
from ..module_utils._cluster.step import Result, Step
from ..module_utils._cluster.target import OwnCluster
from ..module_utils._cluster.waiting import Watch


def main() -> None:
    module = AnsibleModule(
        argument_spec={
            **_step_entry.REQUEST,
            "until": {
                "type": "str",
                "choices": ["bootstrapped", "installed", "ready_for_fixups", "finished"],
                "required": True,
            },
            "shown": {"type": "str", "default": ""},
        },
        supports_check_mode=True,
    )

    def work(step: Step) -> Result:
        until, shown = module.params["until"], module.params["shown"]
        if until == "bootstrapped":
            return Watch(step, OwnCluster(step), shown).until_bootstrapped()
        if until == "installed":
            return Watch(step, OwnCluster(step), shown).until_installed() or {}
        return fixups.finish(step, shown, fixups_follow=until == "ready_for_fixups")

    _step_entry.run(module, _step_entry.diagnosed(work))


if __name__ == "__main__":
    main()
