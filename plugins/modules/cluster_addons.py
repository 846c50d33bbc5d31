#!/usr/bin/python
# Copyright (c) the ocplab.libvirt maintainers
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: cluster_addons
short_description: Add users, certificates, storage, operators or manifests to a cluster
version_added: 0.2.0
author: The ocplab.libvirt maintainers (@ocplab)
description:
  - Waits until the cluster's API answers, and applies the add-ons that you ask for. Add-ons are settings such as
    O(users), O(storage_class), O(operators) and O(manifests).
  - The task ends when the add-ons have taken effect.
  - The cluster does not have to be healthy.
  - If one add-on fails, the other add-ons still finish. The task then fails with the reason that the cluster gives.
  - The module also applies the add-ons that M(ocplab.libvirt.cluster_plan) has recorded. Other parts of the cluster
    stay unchanged.
  - With O(asset_dir) or O(kubeconfig), the module works on a cluster that this collection did not make.
extends_documentation_fragment:
  - ocplab.libvirt._common
  - ocplab.libvirt._common.diff
  - ocplab.libvirt._common.step
  - ocplab.libvirt._common.lock
  - ocplab.libvirt._options.cluster_addons
"""

EXAMPLES = r"""
- name: Add an administrator
  ocplab.libvirt.cluster_addons:
    name: lab
    users:
      alice: "{{ alice_password }}"
    admins: [alice]
"""

RETURN = r"""
applied:
  description: The names of the add-ons that you gave to this task, or that M(ocplab.libvirt.cluster_plan) has recorded.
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
from ..module_utils._cluster.addons import applying
from ..module_utils._cluster.target import target_of
from ..module_utils._cluster.waiting import Reconciler
from ..module_utils._machines import host_prep
from ..module_utils._run.step import Result, Step


def _ensure(step: Step, options: Mapping[str, Any]) -> Result:
    if step.is_new_job:
        host_prep.install_for_job(step, *(["htpasswd"] if options.get("users") else []))
    return applying.ensure(Reconciler(step, target_of(step, options)), options)


def main() -> None:
    _step_entry.run("cluster_addons", _ensure, gathers_evidence=True)


if __name__ == "__main__":
    main()
