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

RETURN = "#"

from ..module_utils import _step_entry
from ..module_utils._cluster import downloads


def main() -> None:
    _step_entry.run(downloads.ensure, {"has_tools": {"type": "bool", "default": False}})


if __name__ == "__main__":
    main()
