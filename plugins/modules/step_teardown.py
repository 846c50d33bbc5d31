#!/usr/bin/python
# Copyright (c) the ocplab.libvirt maintainers
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: step_teardown
short_description: Remove a cluster
version_added: 0.1.0
author: The ocplab.libvirt maintainers (@ocplab)
description:
  - Removes what the cluster owns and nothing else, and fails with a list if anything is left.
extends_documentation_fragment:
  - ocplab.libvirt._common
  - ocplab.libvirt._common.diff
  - ocplab.libvirt._common.step
"""

EXAMPLES = r"""
- name: Remove a cluster
  ocplab.libvirt.step_teardown:
"""

RETURN = "#"

from ..module_utils import _step_entry
from ..module_utils._cluster import teardown


def main() -> None:
    _step_entry.run(teardown.destroy)


if __name__ == "__main__":
    main()
