#!/usr/bin/python
# Copyright (c) the ocplab.libvirt maintainers
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: cluster_machines
short_description: Run or stop a cluster's VMs
version_added: 0.2.0
author: The ocplab.libvirt maintainers (@ocplab)
description:
  - With O(state=running), the module brings up the cluster's network, DNS and firewall rules, creates each missing VM,
    and starts the VMs. The module does not wait until the cluster is healthy.
  - With O(state=running), the module also deletes the bootstrap VM or the live ISO when the install no longer needs
    that VM or ISO.
  - With O(state=stopped), the module shuts the guests down, workers first. The module never cuts a node's power. It
    cuts the power of a spare machine that has empty disks or ignores the power button.
  - With O(state=running), the module deletes the spare machines that the plan no longer has. A spare machine whose
    disk has been written to stays, unless you set O(discard_volumes).
  - O(skip_checks) applies to this task only. The only preflight check that this module runs is V(memory).
extends_documentation_fragment:
  - ocplab.libvirt._common
  - ocplab.libvirt._common.diff
  - ocplab.libvirt._common.step
  - ocplab.libvirt._common.lock
  - ocplab.libvirt._options.cluster_machines
options:
  state:
    description: Whether the VMs should be on or off.
    type: str
    choices: [running, stopped]
    default: running
  installing:
    description:
      - Allow the module to start a cluster that has not finished bootstrap. Set this option for the first boot of a new
        cluster. By default, the module refuses to start a cluster that has not finished bootstrap.
    type: bool
    default: false
  remove_surplus:
    description:
      - After starting the VMs, drain and remove the workers that M(ocplab.libvirt.cluster_plan) has taken out of the
        plan, for example because you lowered the number of workers.
      - To remove a worker that holds local volumes, you must also set O(discard_volumes).
    type: bool
    default: false
"""

EXAMPLES = r"""
- name: Boot a new cluster's VMs
  ocplab.libvirt.cluster_machines:
    name: lab
    installing: true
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
lines:
  description:
    - When the node certificates of the stopped cluster expire, and by which date to start the cluster again, as
      readable text.
  type: list
  elements: str
  returned: when O(state=stopped)
changes:
  description: The changes that the module made, or in check mode would make. Each line begins with C(+), C(~) or C(-).
  type: list
  elements: str
  returned: always
"""

from collections.abc import Mapping
from typing import Any

from ..module_utils import _step_entry
from ..module_utils._cluster import draining
from ..module_utils._machines import host_prep, starting, stopping
from ..module_utils._run.step import Result, Step


def _run_machines(step: Step, options: Mapping[str, Any]) -> Result | None:
    host_prep.install_for_job(step)
    if "autostart" in options:
        starting.set_autostart(step, options["autostart"])
    if pending := starting.start(step, installing=options["installing"]):
        return pending
    if options["remove_surplus"] and step.plan.workers_to_remove:
        return draining.remove_workers(step, discard_volumes=options.get("discard_volumes", False))
    return None


def _ensure(step: Step, options: Mapping[str, Any]) -> Result:
    if options["state"] == "stopped":
        return {**step.identity, **stopping.stop(step)}
    return _run_machines(step, options) or step.identity


def main() -> None:
    own_spec = {
        "state": {"type": "str", "choices": ["running", "stopped"], "default": "running"},
        "installing": {"type": "bool", "default": False},
        "remove_surplus": {"type": "bool", "default": False},
    }
    _step_entry.run("cluster_machines", _ensure, own_spec, needs=["libvirt", "cryptography"], gathers_evidence=True)


if __name__ == "__main__":
    main()
