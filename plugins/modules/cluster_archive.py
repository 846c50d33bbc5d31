#!/usr/bin/python
# Copyright (c) the ocplab.libvirt maintainers
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: cluster_archive
short_description: Save a whole cluster to one file
version_added: 0.2.0
author: The ocplab.libvirt maintainers (@ocplab)
description:
  - Saves a cluster in two steps. O(state) selects the step.
  - With O(state=prepared), the module checks that O(archive) can be written, and takes a snapshot. If you give
    O(snapshot), the module uses that existing snapshot and takes no new snapshot.
  - To take the snapshot, the module shuts the VMs down, and does not start the VMs again. If RV(should_run) is true,
    start the VMs with M(ocplab.libvirt.cluster_machines).
  - With O(state=written), the module compresses the snapshot into O(archive). The cluster may run during this step. The
    file appears only when it is complete.
  - The archive holds the pull secret and the cluster's keys. Only the cluster's owner can read the archive.
extends_documentation_fragment:
  - ocplab.libvirt._common
  - ocplab.libvirt._common.diff
  - ocplab.libvirt._common.step
  - ocplab.libvirt._common.lock
  - ocplab.libvirt._options.cluster_archive
options:
  state:
    description:
      - V(prepared) checks the destination and takes the snapshot. V(written) writes the snapshot to O(archive).
    type: str
    choices: [prepared, written]
    required: true
"""

EXAMPLES = r"""
- name: Write an existing snapshot to a file
  ocplab.libvirt.cluster_archive:
    name: lab
    snapshot: clean
    archive: /srv/lab.tar
    state: written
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
  description: Whether the next task should start the cluster, because the cluster was running before the snapshot.
  type: bool
  returned: when O(state=prepared)
lines:
  description: The path of the archive and what the archive holds, as readable text.
  type: list
  elements: str
  returned: when O(state=written)
changes:
  description: The changes that the module made, or in check mode would make. Each line begins with C(+), C(~) or C(-).
  type: list
  elements: str
  returned: always
"""

from collections.abc import Mapping
from typing import Any

from ..module_utils import _step_entry
from ..module_utils._jobs import save
from ..module_utils._run.step import Result, Step


def _ensure(step: Step, options: Mapping[str, Any]) -> Result:
    if options["state"] == "prepared":
        return {**step.identity, **save.prepare(step, options)}
    return {**step.identity, **save.write(step, options)}


def main() -> None:
    own_spec = {"state": {"type": "str", "choices": ["prepared", "written"], "required": True}}
    _step_entry.run("cluster_archive", _ensure, own_spec, needs=["libvirt"])


if __name__ == "__main__":
    main()
