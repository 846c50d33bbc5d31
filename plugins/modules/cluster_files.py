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
  - For a cluster that other machines can reach, the module also writes C(HOST-NAME.hosts).
  - For a copy, the module writes the folder C(HOST-NAME), with all credentials and a C(README.txt).
  - Give the task C(no_log), since the secrets would show in Ansible's debug output.
extends_documentation_fragment:
  - ocplab.libvirt._common
  - ocplab.libvirt._common.step
  - ocplab.libvirt._options.cluster_files
options:
  names:
    description: The names of several clusters, in the place of O(name).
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
