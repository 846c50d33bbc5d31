#!/usr/bin/python
# Copyright (c) the ocplab.libvirt maintainers
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: step_machines
short_description: Make and start a cluster's VMs
version_added: 0.1.0
author: The ocplab.libvirt maintainers (@ocplab)
description:
  - Sets up the host's DNS, firewall and balancer, proves that the names resolve, and starts the VMs.
  - Removes the bootstrap VM once its work is done.
extends_documentation_fragment:
  - ocplab.libvirt._common
  - ocplab.libvirt._common.diff
  - ocplab.libvirt._common.step
"""

EXAMPLES = r"""
- name: Make and start a cluster's VMs
  ocplab.libvirt.step_machines:
"""

RETURN = "#"

from ..module_utils import _step_entry
from ..module_utils._cluster import machines


def main() -> None:
    _step_entry.run(machines.ensure, needs=["libvirt"], diagnose=True)


if __name__ == "__main__":
    main()
