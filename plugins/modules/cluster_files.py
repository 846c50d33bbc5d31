#!/usr/bin/python
# Copyright (c) the ocplab.libvirt maintainers
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: cluster_files
short_description: Copy a cluster's kubeconfig and CA to the controller
version_added: 0.3.0
author: The ocplab.libvirt maintainers (@ocplab)
description:
  - Writes C(HOST-NAME.kubeconfig) and C(HOST-NAME.ca.crt) to the directory O(fetch_kubeconfig) on the controller. Only
    you can read the files.
  - HOST is the inventory name of the lab host. NAME is the name of the cluster.
  - For a cluster that other machines can reach, the module also writes C(HOST-NAME.hosts). That file has the lines to
    add to C(/etc/hosts) on those machines.
  - If the cluster is a copy, the module writes the directory C(HOST-NAME) instead, with all credentials and a
    C(README.txt). A copy is a cluster that is restored from an archive onto an isolated network.
  - Set C(no_log) to true on the task. Otherwise, Ansible's debug output shows the secrets.
extends_documentation_fragment:
  - ocplab.libvirt._common
  - ocplab.libvirt._common.step
  - ocplab.libvirt._options.cluster_files
options:
  names:
    description: The names of several clusters whose files you want. Use O(names) instead of O(name).
    type: list
    elements: str
"""

EXAMPLES = r"""
- name: Fetch the kubeconfig
  ocplab.libvirt.cluster_files:
    name: lab
    fetch_kubeconfig: ~/clusters
  no_log: true
"""

RETURN = r"""
paths:
  description: The paths of the files on the controller.
  type: list
  elements: str
  returned: success
"""

from collections.abc import Mapping
from typing import Any

from ..module_utils import _step_entry
from ..module_utils._jobs import handout
from ..module_utils._run import group
from ..module_utils._run.step import Result, Step, required


def _read(step: Step, options: Mapping[str, Any]) -> Result:
    required(options, "fetch_kubeconfig", "it has no default", "DIRECTORY")
    found = {}
    for name in options["names"] or [step.name]:
        found.update(handout.files_of(group.member(step, name).read_record().plan))
    return {"files": found}


def main() -> None:
    _step_entry.run("cluster_files", _read, {"names": {"type": "list", "elements": "str"}}, takes_lock=False)


if __name__ == "__main__":
    main()
