#!/usr/bin/python
# Copyright (c) the ocplab.libvirt maintainers
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: cluster_snapshot
short_description: Take, delete or revert to a snapshot of a whole cluster
version_added: 0.2.0
author: The ocplab.libvirt maintainers (@ocplab)
description:
  - Before the module takes a snapshot, it shuts a running cluster down. The disks of all nodes are then from the same
    moment.
  - The module does not start the VMs again. If RV(should_run) is true, start the VMs with
    M(ocplab.libvirt.cluster_machines).
  - If RV(should_run) is false, the module releases the cluster's lock, even with O(keep_lock=true).
extends_documentation_fragment:
  - ocplab.libvirt._common
  - ocplab.libvirt._common.diff
  - ocplab.libvirt._common.step
  - ocplab.libvirt._common.lock
  - ocplab.libvirt._options.cluster_snapshot
options:
  revert:
    description:
      - Revert the cluster to the snapshot O(snapshot). The cluster gets the disk contents and the number of workers
        that it had at the time of the snapshot. All changes since the snapshot are lost.
      - A revert does not change the virtual hardware of the nodes, such as memory and vCPUs.
      - To revert, you must give O(name).
    type: bool
    default: false
"""

EXAMPLES = r"""
- name: Take a snapshot, and replace any older snapshot with the same name
  ocplab.libvirt.cluster_snapshot:
    name: lab
    snapshot: clean
    snapshot_state: latest
  register: snapshot

- name: Start the cluster again
  ocplab.libvirt.cluster_machines:
    name: lab
  when: snapshot.should_run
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
should_run:
  description:
    - Whether the next task should start the cluster. The value is true after a revert, and after a snapshot of a
      cluster that was running. The value is false in check mode.
  type: bool
  returned: success
snapshots:
  description: The names of the cluster's snapshots, oldest first.
  type: list
  elements: str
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
from ..module_utils._jobs import revert
from ..module_utils._machines import snapshots
from ..module_utils._run.step import Result, Step, required


def _ensure(step: Step, options: Mapping[str, Any]) -> Result:
    name = required(options, "snapshot", "it has no default")
    if options["revert"]:
        required(options, "name", "revert has no default")
        result = revert.revert(step, name)
    elif options.get("snapshot_state") == "absent":
        result = snapshots.delete(step, name)
    else:
        result = snapshots.take(step, name, options.get("snapshot_state"))
        if step.executor.lines and "pending" not in result:
            snapshots.warn_of_other_disks(step, "the snapshot leaves it out")
    # No task follows to end the job.
    if result.get("should_run") is False:
        step.is_last = True
    return {**step.identity, "snapshots": list(step.record.snapshots), **result}


def main() -> None:
    _step_entry.run("cluster_snapshot", _ensure, {"revert": {"type": "bool", "default": False}}, needs=["libvirt"])


if __name__ == "__main__":
    main()
