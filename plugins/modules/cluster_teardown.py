#!/usr/bin/python
# Copyright (c) the ocplab.libvirt maintainers
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: cluster_teardown
short_description: Remove a cluster
version_added: 0.2.0
author: The ocplab.libvirt maintainers (@ocplab)
description:
  - Deletes the libvirt domains, network, disks, credentials and host settings that are recorded as belonging to the
    cluster. The module does not delete other files in the cluster's directories.
  - You must give O(name) or O(asset_dir).
  - If a libvirt domain outside the cluster needs a disk of the cluster, that disk stays and the task fails. If such a
    domain runs on the cluster's network, the network stays and the task fails.
  - A cluster that was restored from an archive has base disks (backing files) in the cache. The module removes the base
    disks too, unless another cluster uses the base disks or O(keep_images) is true.
  - With O(copies), the module removes the copies C(NAME-1) to C(NAME-N). NAME is O(name), and N is O(copies). The
    module then does not remove the cluster that is named NAME.
  - You need O(storage_dir) only if the cluster's disks have been moved.
extends_documentation_fragment:
  - ocplab.libvirt._common
  - ocplab.libvirt._common.diff
  - ocplab.libvirt._common.step
  - ocplab.libvirt._common.lock
  - ocplab.libvirt._options.cluster_teardown
"""

EXAMPLES = r"""
- name: Remove a cluster
  ocplab.libvirt.cluster_teardown:
    name: lab
"""

RETURN = r"""
kept:
  description:
    - The files in the cluster's directories that do not belong to the cluster. The module has not deleted these files.
  type: list
  elements: str
  returned: success
lines:
  description: The outcome, as readable text.
  type: list
  elements: str
  returned: success
changes:
  description: The changes that the module made, or in check mode would make. Each line begins with C(+), C(~) or C(-).
  type: list
  elements: str
  returned: always
"""

import functools
from collections.abc import Mapping
from typing import Any

from ..module_utils import _step_entry
from ..module_utils._basics.errors import Failure
from ..module_utils._jobs import destroy, sweeping
from ..module_utils._run.step import Result, Step, required


def _destroy(step: Step, options: Mapping[str, Any]) -> Result:
    if not step.foreign:
        required(options, "name", "destroy has no default")
        keep_images = options.get("keep_images", False)
        one = functools.partial(destroy.destroy, storage_dir=options.get("storage_dir"), keep_images=keep_images)
        return sweeping.destroy_copies(step, options["copies"], one) if "copies" in options else one(step)
    asset_dir = required(options, "asset_dir", "a kubeconfig does not say what to remove")
    if "name" in options:
        raise Failure(
            "ocplab_asset_dir", "ocplab_name is set as well", "Nothing was removed. Name exactly one cluster."
        )
    return destroy.destroy_foreign(step, asset_dir)


def main() -> None:
    _step_entry.run("cluster_teardown", _destroy)


if __name__ == "__main__":
    main()
