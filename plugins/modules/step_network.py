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

RETURN = "#"

from ..module_utils import _step_entry
from ..module_utils._cluster import network


def main() -> None:
    _step_entry.run(network.ensure, {"plan": {"type": "list", "elements": "dict", "default": []}}, needs=["libvirt"])


if __name__ == "__main__":
    main()
