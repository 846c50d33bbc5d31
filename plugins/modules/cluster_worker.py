#!/usr/bin/python
# Copyright (c) the ocplab.libvirt maintainers
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: cluster_worker
short_description: Delete a worker's system disk, so that the worker is installed again
version_added: 0.2.0
author: The ocplab.libvirt maintainers (@ocplab)
description:
  - Drains the worker O(node) if the worker is Ready. Then deletes the worker's Node object and system disk.
  - The worker keeps its name, its address and its extra disks.
  - If a snapshot needs the old system disk, the module keeps that disk for the snapshot.
  - The module refuses a worker that has volumes on its system disk, unless O(discard_volumes) is true.
  - Run M(ocplab.libvirt.cluster_machines) next, to boot the worker with a new system disk.
extends_documentation_fragment:
  - ocplab.libvirt._common
  - ocplab.libvirt._common.diff
  - ocplab.libvirt._common.step
  - ocplab.libvirt._common.lock
  - ocplab.libvirt._options.cluster_worker
"""

EXAMPLES = r"""
- name: Delete the worker's system disk
  ocplab.libvirt.cluster_worker:
    name: lab
    node: worker-0

- name: Boot the worker with a new system disk
  ocplab.libvirt.cluster_machines:
    name: lab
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
changes:
  description: The changes that the module made, or in check mode would make. Each line begins with C(+), C(~) or C(-).
  type: list
  elements: str
  returned: always
"""

from collections.abc import Mapping
from typing import Any

from ..module_utils import _step_entry
from ..module_utils._jobs import replace
from ..module_utils._run.step import Result, Step, required


def _replace(step: Step, options: Mapping[str, Any]) -> Result:
    node = required(options, "node", "it has no default")
    return replace.replace(step, node, discard_volumes=options.get("discard_volumes", False)) or step.identity


def main() -> None:
    _step_entry.run("cluster_worker", _replace, needs=["libvirt"])


if __name__ == "__main__":
    main()
