#!/usr/bin/python
# Copyright (c) the ocplab.libvirt maintainers
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: lab_host
short_description: Prepare a host for clusters
version_added: 0.2.0
author: The ocplab.libvirt maintainers (@ocplab)
description:
  - Installs libvirt, QEMU, dnsmasq and a few tools if they are missing.
  - Starts libvirt's sockets, and creates the state directory and the storage directory.
  - The module upgrades no package, restarts no service and weakens no security setting.
  - If the cluster O(name) exists, each option that you do not give takes its value from the recorded settings of that
    cluster.
extends_documentation_fragment:
  - ocplab.libvirt._common
  - ocplab.libvirt._common.diff
  - ocplab.libvirt._common.step
  - ocplab.libvirt._options.lab_host
"""

EXAMPLES = r"""
- name: Prepare a host, with HAProxy and with the disks on a larger file system
  ocplab.libvirt.lab_host:
    storage_dir: /srv/disks
    expose: true
"""

RETURN = r"""
packages:
  description: The packages that the module installed, or in check mode would install.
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
from ..module_utils._machines import host_prep
from ..module_utils._model.variable import with_values
from ..module_utils._model.variables import Secrets, Settings
from ..module_utils._run.step import Result, Step
from ..module_utils._store import locate, record


def _prepare(step: Step, options: Mapping[str, Any]) -> Result:
    state_dir = locate.state_dir(step.name, step.given_state_dir)
    settings, secrets = Settings(), Secrets()
    if recorded := record.load_if_readable(state_dir, step.name):
        settings, secrets = recorded.plan.settings, recorded.secrets
    packages = host_prep.prepare(step, state_dir, with_values(settings, options), with_values(secrets, options))
    return {"packages": packages}


def main() -> None:
    _step_entry.run("lab_host", _prepare, takes_lock=False)


if __name__ == "__main__":
    main()
