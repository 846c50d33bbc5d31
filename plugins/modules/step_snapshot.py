#!/usr/bin/python
# Copyright (c) the ocplab.libvirt maintainers
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: step_snapshot
short_description: Take, delete or return to a snapshot
version_added: 0.1.0
author: The ocplab.libvirt maintainers (@ocplab)
description:
  - Leaves the VMs off, and returns C(start), which says whether they should run again.
extends_documentation_fragment:
  - ocplab.libvirt._common
  - ocplab.libvirt._common.diff
  - ocplab.libvirt._common.step
options:
  revert:
    description: Return to the snapshot, and do not take or delete it.
    type: bool
    default: false
"""

EXAMPLES = r"""
- name: Take, delete or return to a snapshot
  ocplab.libvirt.step_snapshot:
"""

RETURN = "#"

from ..module_utils import _step_entry
from ..module_utils._cluster import snapshots


def main() -> None:
    _step_entry.run(snapshots.run, {"revert": {"type": "bool", "default": False}}, needs=["libvirt"])


if __name__ == "__main__":
    main()
