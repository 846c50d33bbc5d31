#!/usr/bin/python
# Copyright (c) the ocplab.libvirt maintainers
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: cluster_plan
short_description: Check a cluster's settings and record its plan
version_added: 0.2.0
author: The ocplab.libvirt maintainers (@ocplab)
description:
  - Merges the options into the cluster's recorded settings. For an existing cluster, an option that is not set keeps
    its recorded value.
  - Resolves the release, runs the preflight checks and verifies the signature of the release.
  - Then prepares the host if needed, and reserves the cluster's name and subnet. Stores the plan, which is the
    cluster's settings, release and machines, in the cluster's record on the lab host.
  - The module starts no VM. The other C(cluster_) modules work from the stored plan.
extends_documentation_fragment:
  - ocplab.libvirt._common
  - ocplab.libvirt._common.diff
  - ocplab.libvirt._common.step
  - ocplab.libvirt._common.lock
  - ocplab.libvirt._options.cluster_plan
"""

EXAMPLES = r"""
- name: Plan one node with a worker
  ocplab.libvirt.cluster_plan:
    name: lab
    workers: 1
  register: plan
"""

RETURN = r"""
name:
  description: The name of the cluster, to pass to the next task.
  type: str
  returned: success
state_dir:
  description: The state directory that holds the cluster's record, to pass to the next task.
  type: str
  returned: success
owner:
  description: The login name of the cluster's owner, to pass to the next task.
  type: str
  returned: success
release:
  description: The C(version), C(digest), C(pullspec), C(distribution) and C(architecture) of the release.
  type: dict
  returned: success
subnet:
  description: The subnet of the cluster's network.
  type: str
  returned: success
nodes:
  description: The machines that should exist now, each with C(name), C(role) and C(address).
  type: list
  elements: dict
  returned: success
surplus:
  description: The names of the machines that are no longer wanted and have not been removed yet.
  type: list
  elements: str
  returned: success
addons_from_variables:
  description:
    - Whether you must give the add-on options again to M(ocplab.libvirt.cluster_addons), for example with its option
      C(from_variables).
    - The value is true with O(exclusive). The value can also be true in check mode, because check mode does not record
      the add-ons.
  type: bool
  returned: success
addons:
  description: The add-ons that have been asked for and have not taken effect yet.
  type: list
  elements: str
  returned: success
recorded:
  description:
    - Whether the cluster has a record. The value is false for a new cluster in check mode. Other modules cannot find a
      cluster without a record.
  type: bool
  returned: success
has_assets:
  description:
    - Whether the cluster already has its downloads and has booted from its Ignition configs. If true, you can skip
      M(ocplab.libvirt.cluster_assets).
  type: bool
  returned: success
has_machines:
  description:
    - Whether the cluster is installed, and its network and VMs run as planned. If true, you can skip
      M(ocplab.libvirt.cluster_machines).
  type: bool
  returned: success
bootstrapped:
  description: Whether the install has finished bootstrap.
  type: bool
  returned: success
installed:
  description: Whether the install is complete.
  type: bool
  returned: success
changes:
  description: The changes that the module made, or in check mode would make. Each line begins with C(+), C(~) or C(-).
  type: list
  elements: str
  returned: always
"""

from collections.abc import Mapping
from typing import Any

from ..module_utils import _step_entry
from ..module_utils._machines import starting
from ..module_utils._planning import planning
from ..module_utils._run.step import Result, Step


def _ensure(step: Step, options: Mapping[str, Any]) -> Result:
    result = planning.ensure(step, options)
    is_settled = result.get("installed") and result["has_assets"] and not step.executor.lines
    return {**result, "has_machines": bool(is_settled and starting.has_nothing_to_do(step.record))}


def main() -> None:
    _step_entry.run("cluster_plan", _ensure)


if __name__ == "__main__":
    main()
