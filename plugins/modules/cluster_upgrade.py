#!/usr/bin/python
# Copyright (c) the ocplab.libvirt maintainers
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: cluster_upgrade
short_description: Plan or apply the upgrade of a cluster
version_added: 0.2.0
author: The ocplab.libvirt maintainers (@ocplab)
description:
  - With O(state=planned), the module resolves and verifies O(release), and checks that the cluster can upgrade to that
    release. The module then records the plan and downloads the C(oc) of the release.
  - Without O(release), the module continues an upgrade that has already been requested from the cluster.
  - With O(state=applied), the module starts the upgrade. The module then waits until every node runs the new release
    and the cluster is healthy.
  - If the cluster refuses the release, the module withdraws the request.
  - The module forces the upgrade only if two conditions are both true. You planned the upgrade with
    O(verify_signature=false), and the release has no signature that the cluster accepts.
  - The options that say how to reach the release, such as O(mirror_url) and O(proxy), apply to this task only. These
    options are not recorded.
  - The module takes no snapshot. RV(snapshot) names the snapshot to take with M(ocplab.libvirt.cluster_snapshot).
extends_documentation_fragment:
  - ocplab.libvirt._common
  - ocplab.libvirt._common.diff
  - ocplab.libvirt._common.step
  - ocplab.libvirt._common.lock
  - ocplab.libvirt._options.cluster_upgrade
options:
  state:
    description: V(planned) checks and records the upgrade. V(applied) starts the planned upgrade and waits for its end.
    type: str
    choices: [planned, applied]
    default: planned
"""

EXAMPLES = r"""
- name: Plan an upgrade to the latest 4.20
  ocplab.libvirt.cluster_upgrade:
    name: lab
    release: "4.20"

- name: Apply the upgrade and wait for its end
  ocplab.libvirt.cluster_upgrade:
    name: lab
    state: applied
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
snapshot:
  description: The name of the snapshot to take before the upgrade begins. The value is empty if no snapshot is needed.
  type: str
  returned: when O(state=planned)
snapshot_state:
  description:
    - What to do if a snapshot with the name RV(snapshot) already exists. Pass the value to
      M(ocplab.libvirt.cluster_snapshot). The value may be empty if the name is free.
  type: str
  returned: when O(state=planned)
lines:
  description: The plan of the upgrade, as readable text.
  type: list
  elements: str
  returned: when O(state=planned)
changes:
  description: The changes that the module made, or in check mode would make. Each line begins with C(+), C(~) or C(-).
  type: list
  elements: str
  returned: always
"""

from collections.abc import Mapping
from typing import Any

from ..module_utils import _step_entry
from ..module_utils._cluster import upgrade_wait
from ..module_utils._cluster.target import OwnCluster
from ..module_utils._cluster.waiting import Reconciler
from ..module_utils._jobs import upgrade
from ..module_utils._run.step import Result, Step


def _ensure(step: Step, options: Mapping[str, Any]) -> Result:
    if options["state"] == "planned":
        return upgrade.ensure(step, options)
    step.raise_default_timeout(upgrade.DEFAULT_TIMEOUT)
    return upgrade_wait.until_upgraded(Reconciler(step, OwnCluster(step))) or step.identity


def main() -> None:
    own_spec = {"state": {"type": "str", "choices": ["planned", "applied"], "default": "planned"}}
    _step_entry.run("cluster_upgrade", _ensure, own_spec, needs=["libvirt", "cryptography"], gathers_evidence=True)


if __name__ == "__main__":
    main()
