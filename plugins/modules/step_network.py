#!/usr/bin/python
# Copyright (c) the ocplab.libvirt maintainers
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: step_network
short_description: Bring up a cluster's network
version_added: 0.1.0
author: The ocplab.libvirt maintainers (@ocplab)
description:
  - Reserves the nodes' addresses and starts the network. Returns the C(records) for M(ocplab.libvirt.net_dns).
extends_documentation_fragment:
  - ocplab.libvirt._common
  - ocplab.libvirt._common.diff
  - ocplab.libvirt._common.step
options:
  plan:
    description: The result of P(ocplab.libvirt.address_plan#filter). Without it, the recorded nodes stay as they are.
    type: list
    elements: dict
    default: []
"""

EXAMPLES = r"""
- name: Bring up a cluster's network
  ocplab.libvirt.step_network:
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
from ..module_utils._cluster import network


def main() -> None:
    module = AnsibleModule(
        argument_spec={**_step_entry.REQUEST, "plan": {"type": "list", "elements": "dict", "default": []}},
        supports_check_mode=True,
    )
    _step_entry.run(module, lambda step: network.ensure(step, module.params["plan"]), needs=["libvirt"])


if __name__ == "__main__":
    main()
