#!/usr/bin/python
# Copyright (c) the ocplab.libvirt maintainers
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: cluster_reap
short_description: Destroy the expired clusters
version_added: 0.3.0
author: The ocplab.libvirt maintainers (@ocplab)
description:
  - Destroys each expired cluster on the host, including the clusters of other users. The variable C(ocplab_expires)
    sets when a cluster expires.
  - The module skips a cluster that another playbook run has locked.
  - If one cluster cannot be destroyed, the module goes on with the other clusters. The task fails at the end.
extends_documentation_fragment:
  - ocplab.libvirt._common
  - ocplab.libvirt._common.diff
  - ocplab.libvirt._common.step
  - ocplab.libvirt._options.cluster_reap
"""

EXAMPLES = r"""
- name: Destroy the expired clusters
  ocplab.libvirt.cluster_reap:
"""

RETURN = r"""
lines:
  description: The outcome for each expired cluster, as readable text.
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
from ..module_utils._jobs import destroy, sweeping
from ..module_utils._run.step import Result, Step


def _reap(step: Step, options: Mapping[str, Any]) -> Result:
    return sweeping.reap(step, lambda own: destroy.destroy(own, None, keep_images=options.get("keep_images", False)))


def main() -> None:
    _step_entry.run("cluster_reap", _reap, takes_lock=False)


if __name__ == "__main__":
    main()
