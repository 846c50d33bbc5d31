#!/usr/bin/python
# Copyright (c) the ocplab.libvirt maintainers
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: cluster_restore
short_description: Restore a cluster from an archive
version_added: 0.2.0
author: The ocplab.libvirt maintainers (@ocplab)
description:
  - Runs the preflight checks, and copies the disks and tools from the archive into the cache. The module verifies the
    archive during the copy.
  - Creates the cluster's record, credentials and VMs. The module starts no VM.
  - If O(name) differs from the name of the cluster in the archive, the module restores the cluster as a copy. A copy
    runs on an isolated network. M(ocplab.libvirt.archive_info) returns the name in the archive.
  - The module also makes a copy if the cluster's subnet or DNS domain is already in use on the host.
  - The module never overwrites an existing cluster.
  - After the restore, the module applies the options that change a cluster, such as O(workers) and O(users), as
    M(ocplab.libvirt.cluster_plan) does.
  - If an option asks for a change that is not possible for the cluster, such as another subnet, the module fails before
    it copies any file.
  - O(ca_file), O(proxy) and O(no_proxy) apply only to the downloads of the lab host itself.
extends_documentation_fragment:
  - ocplab.libvirt._common
  - ocplab.libvirt._common.diff
  - ocplab.libvirt._common.step
  - ocplab.libvirt._common.lock
  - ocplab.libvirt._options.cluster_restore
"""

EXAMPLES = r"""
- name: Restore the cluster
  ocplab.libvirt.cluster_restore:
    name: lab
    archive: /srv/lab.tar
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
has_assets:
  description:
    - Whether you can skip M(ocplab.libvirt.cluster_assets). The value is false if new workers need a boot image that
      has not been downloaded.
  type: bool
  returned: success, except in check mode for a new cluster
addons_from_variables:
  description:
    - Whether you must give the add-on options again to M(ocplab.libvirt.cluster_addons), for example with its option
      C(from_variables).
    - The value is true with O(exclusive). The value can also be true in check mode, because check mode does not record
      the add-ons.
  type: bool
  returned: success, except in check mode for a new cluster
addons:
  description: The add-ons that you asked for. Run M(ocplab.libvirt.cluster_addons) to apply these add-ons.
  type: list
  elements: str
  returned: success, except in check mode for a new cluster
changes:
  description: The changes that the module made, or in check mode would make. Each line begins with C(+), C(~) or C(-).
  type: list
  elements: str
  returned: always
"""

from ..module_utils import _step_entry
from ..module_utils._jobs import restore


def main() -> None:
    _step_entry.run("cluster_restore", restore.ensure)


if __name__ == "__main__":
    main()
