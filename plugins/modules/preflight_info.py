#!/usr/bin/python
# Copyright (c) the ocplab.libvirt maintainers
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: preflight_info
short_description: Find everything that would stop an install
version_added: 0.2.0
author: The ocplab.libvirt maintainers (@ocplab)
description:
  - Checks the options, the host and the release. The module changes nothing.
  - The module returns the problems in RV(problems). A problem does not fail the task.
  - M(ocplab.libvirt.cluster_plan) runs the same checks itself.
extends_documentation_fragment:
  - ocplab.libvirt._common
  - ocplab.libvirt._common.step
  - ocplab.libvirt._options.preflight_info
"""

EXAMPLES = r"""
- name: See whether three masters would fit
  ocplab.libvirt.preflight_info:
    masters: 3
  register: preflight
"""

RETURN = r"""
problems:
  description:
    - The problems that would stop an install. In each entry, C(check) is the name of the check, and C(found) is what
      the check found. C(needed) is what the install needs, and C(remedy) says what to do.
  type: list
  elements: dict
  returned: success
advice:
  description: What to do about the problems, as readable text.
  type: str
  returned: when there are problems
release:
  description: The C(version), C(digest), C(pullspec), C(distribution) and C(architecture) of the release.
  type: dict
  returned: when the release can be resolved
lines:
  description: The problems, and the size to which the thin disks may grow, as readable text.
  type: list
  elements: str
  returned: success
"""

from ..module_utils import _step_entry
from ..module_utils._planning import planning


def main() -> None:
    _step_entry.run("preflight_info", planning.preflight, takes_lock=False)


if __name__ == "__main__":
    main()
