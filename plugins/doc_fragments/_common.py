# Copyright (c) the ocplab.libvirt maintainers
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations


class ModuleDocFragment:
    DOCUMENTATION = r"""
options: {}
attributes:
  check_mode:
    description: In check mode, the module reports what it would change, and changes nothing.
    support: full
"""

    DIFF = r"""
options: {}
attributes:
  diff_mode:
    description: In diff mode, the module shows what it changes or would change.
    support: full
"""

    CONNECTION = r"""
options:
  uri:
    description: The URI of the libvirt connection.
    type: str
    default: qemu:///system
requirements:
  - libvirt's Python binding. The module searches the host for a Python that has the binding.
"""

    STEP = r"""
options:
  from_variables:
    description:
      - Read each option that the task does not give from the play's variables. The variable has the name of the option
        with the prefix C(ocplab_).
      - With O(from_variables=true), a misspelt C(ocplab_) variable fails the task.
    type: bool
    default: false
  call:
    description:
      - Do not set this option. The collection's action plugin uses O(call) to identify the run and to resume a wait.
    type: str
notes:
  - Run the module with C(become), because the module needs root on the lab host.
  - An option with a blank value is treated as if you had not given the option.
  - You can give a list or a mapping as YAML text.
  - The module shows progress lines while it waits.
  - You cannot run the module with C(async).
"""

    LOCK = r"""
options:
  keep_lock:
    description:
      - Keep the cluster locked after this task, so that other playbook runs cannot change the cluster.
      - The lock ends after the next task without O(keep_lock), or at the end of the run.
      - All tasks under the same lock are one job, and share one O(timeout).
    type: bool
    default: false
"""
