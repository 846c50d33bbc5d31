# Copyright (c) the ocplab.libvirt maintainers
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations


class ModuleDocFragment:
    DOCUMENTATION = r"""
options: {}
attributes:
  check_mode:
    description: Can run in check mode, and then says what it would change.
    support: full
"""

    DIFF = r"""
options: {}
attributes:
  diff_mode:
    description: Shows what it changes, or would change, in diff mode.
    support: full
"""

    CONNECTION = r"""
options:
  uri:
    description: The libvirt connection.
    type: str
    default: qemu:///system
requirements:
  - libvirt's Python binding. The module looks for a Python on the host that has it.
"""

    STEP = r"""
options:
  request:
    description:
      - The play's C(ocplab_) variables and the identity of the run, as JSON.
      - The collection's action plugin fills this in. Do not set it.
    type: str
notes:
  - This module is a step of the collection's roles, and reads the same C(ocplab_) variables.
    It returns C(changes), a list of what it changed or would change.
    Its interface may change in any release, so use the roles or the playbooks.
"""
