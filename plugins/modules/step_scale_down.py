#!/usr/bin/python
# Copyright (c) the ocplab.libvirt maintainers
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: step_scale_down
short_description: Drain and remove surplus workers
version_added: 0.1.0
author: The ocplab.libvirt maintainers (@ocplab)
description:
  - If the drain fails, nothing is deleted.
extends_documentation_fragment:
  - ocplab.libvirt._common
  - ocplab.libvirt._common.diff
  - ocplab.libvirt._common.step
"""

EXAMPLES = r"""
- name: Drain and remove surplus workers
  ocplab.libvirt.step_scale_down:
"""

RETURN = "#"

from ..module_utils import _step_entry
from ..module_utils._cluster import scaling


def main() -> None:
    _step_entry.run(scaling.remove_surplus, needs=["libvirt", "cryptography"])


if __name__ == "__main__":
    main()
