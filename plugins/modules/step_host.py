#!/usr/bin/python
# Copyright (c) the ocplab.libvirt maintainers
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: step_host
short_description: Prepare the lab host
version_added: 0.1.0
author: The ocplab.libvirt maintainers (@ocplab)
description:
  - Returns the missing C(packages). Once there are none, starts libvirt and makes the directories.
extends_documentation_fragment:
  - ocplab.libvirt._common
  - ocplab.libvirt._common.diff
  - ocplab.libvirt._common.step
"""

EXAMPLES = r"""
- name: Prepare the lab host
  ocplab.libvirt.step_host:
"""

RETURN = "#"

from ..module_utils import _step_entry
from ..module_utils._cluster import host_setup


def main() -> None:
    _step_entry.run(host_setup.ensure, hold=False)


if __name__ == "__main__":
    main()
