#!/usr/bin/python
# Copyright (c) the ocplab.libvirt maintainers
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: cluster_copies
short_description: Make many copies of a saved cluster
version_added: 0.3.0
author: The ocplab.libvirt maintainers (@ocplab)
description:
  - Restores an archive several times in parallel, and waits until each copy is healthy. Each copy is a cluster on its
    own isolated network.
  - The copies are named C(NAME-1) to C(NAME-N). NAME is O(name), and N is O(copies).
  - The preflight checks first make sure that the host has room for all missing copies together. A copy that already
    exists keeps its disks.
  - The module applies the options that change a cluster, such as O(workers) and O(users), to each copy, as
    M(ocplab.libvirt.cluster_restore) does.
  - If one copy fails, the module continues with the other copies, and the task does not fail. Check RV(failures).
extends_documentation_fragment:
  - ocplab.libvirt._common
  - ocplab.libvirt._common.diff
  - ocplab.libvirt._common.step
  - ocplab.libvirt._options.cluster_copies
"""

EXAMPLES = r"""
- name: Make ten copies
  ocplab.libvirt.cluster_copies:
    name: student
    archive: /srv/lab.tar
    copies: 10
  register: made
  failed_when: made.failures | length > 0
"""

RETURN = r"""
clusters:
  description: How to reach each healthy copy, in the form that M(ocplab.libvirt.cluster_health) returns.
  type: list
  elements: dict
  returned: success
failures:
  description: A mapping from the name of each failed copy to the reason for the failure.
  type: dict
  returned: success
advice:
  description: RV(failures) as one message.
  type: str
  returned: success
lines:
  description: How to reach the healthy copies, as readable text.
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
from ..module_utils._cluster import draining, health
from ..module_utils._cluster.addons import applying
from ..module_utils._cluster.target import OwnCluster
from ..module_utils._cluster.waiting import Reconciler
from ..module_utils._jobs import copies, restore
from ..module_utils._machines import downloads, starting
from ..module_utils._model.variables import DEFAULT_SETTLE_TIME
from ..module_utils._run.step import Result, Step, required


def _restore(step: Step) -> Result:
    return restore.ensure(step, step.options, is_prepared=True)


def _download(step: Step) -> Result | None:
    return None if step.record.has_downloads else downloads.ensure(step)


def _start(step: Step) -> Result | None:
    discard_volumes = step.options.get("discard_volumes", False)
    return starting.start(step, installing=False) or draining.remove_workers(step, discard_volumes=discard_volumes)


def _apply_addons(step: Step) -> Result:
    """The record has the add-ons, except for an exclusive definition."""
    return applying.ensure(Reconciler(step, OwnCluster(step)), step.options if step.options.get("exclusive") else {})


def _wait(step: Step) -> Result:
    settle_time = step.options.get("settle_time", DEFAULT_SETTLE_TIME)
    return health.wait(Reconciler(step, OwnCluster(step)), "healthy", settle_time)


def _ensure(step: Step, options: Mapping[str, Any]) -> Result:
    count = required(options, "copies", "it has no default", "NUMBER")
    return copies.ensure(step, count, restore.prepare_copies, (_restore, _download, _start, _apply_addons, _wait))


def main() -> None:
    _step_entry.run("cluster_copies", _ensure, takes_lock=False)


if __name__ == "__main__":
    main()
