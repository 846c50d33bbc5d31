#!/usr/bin/python
# Copyright (c) the ocplab.libvirt maintainers
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: step_record
short_description: Record a cluster and claim its name and subnet
version_added: 0.1.0
author: The ocplab.libvirt maintainers (@ocplab)
description:
  - Checks the release's signature, writes the record and defines the network.
extends_documentation_fragment:
  - ocplab.libvirt._common
  - ocplab.libvirt._common.diff
  - ocplab.libvirt._common.step
options:
  resolved:
    description: The result of M(ocplab.libvirt.release_image_info), unless the cluster has its release on record.
    type: dict
"""

EXAMPLES = r"""
- name: Record a cluster and claim its name and subnet
  ocplab.libvirt.step_record:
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
from ..module_utils._cluster import claim


def main() -> None:
    module = AnsibleModule(
        argument_spec={**_step_entry.REQUEST, "resolved": {"type": "dict"}}, supports_check_mode=True
    )
    _step_entry.run(module, lambda step: claim.run(step, module.params["resolved"]))


if __name__ == "__main__":
    main()
