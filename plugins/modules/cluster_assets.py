#!/usr/bin/python
# Copyright (c) the ocplab.libvirt maintainers
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: cluster_assets
short_description: Download and create the files that a planned cluster boots from
version_added: 0.2.0
author: The ocplab.libvirt maintainers (@ocplab)
description:
  - Downloads C(openshift-install), C(oc) and the boot image of the release into the cache on the lab host. Run
    M(ocplab.libvirt.cluster_plan) first.
  - Runs the installer to create the Ignition configs and the credentials.
  - A later run creates the Ignition configs again if the plan has changed, or if the configs are at least 12 hours old.
    After the first VM has booted, the module never creates the configs again.
extends_documentation_fragment:
  - ocplab.libvirt._common
  - ocplab.libvirt._common.diff
  - ocplab.libvirt._common.step
  - ocplab.libvirt._common.lock
  - ocplab.libvirt._options.cluster_assets
"""

EXAMPLES = r"""
- name: Fetch the tools and the boot image, and make the Ignition configs
  ocplab.libvirt.cluster_assets:
    name: lab
"""

RETURN = r"""
installer:
  description: The path of the cluster's C(openshift-install) on the lab host.
  type: str
  returned: success
asset_dir:
  description: The path of the installer's directory on the lab host.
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
from ..module_utils._machines import configs, downloads
from ..module_utils._run.step import Result, Step


def _ensure(step: Step, _options: Mapping[str, Any]) -> Result:
    step.use_timeout(step.record.install.timeout)
    if pending := downloads.ensure(step):
        return pending
    configs.ensure(step)
    return {"installer": str(step.plan.installer), "asset_dir": str(step.plan.assets)}


def main() -> None:
    _step_entry.run("cluster_assets", _ensure, needs=["libvirt"])


if __name__ == "__main__":
    main()
