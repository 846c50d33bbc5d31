#!/usr/bin/python
# Copyright (c) the ocplab.libvirt maintainers
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: cluster_info
short_description: List the collection's clusters on a host
version_added: 0.1.0
author: The ocplab.libvirt maintainers (@ocplab)
description:
  - Returns each cluster's version, power, health, sizes, addresses and snapshots, the cache, and any leftovers.
  - It returns the paths of credentials, and never a credential.
extends_documentation_fragment:
  - ocplab.libvirt._common
options:
  name:
    description: Return only this cluster.
    type: str
  state_dir:
    description: The state directory. Clusters in others are found through libvirt.
    type: path
    default: /var/lib/ocplab
  storage_dir:
    description: The storage directory.
    type: path
    default: /var/lib/libvirt/images/ocplab
"""

EXAMPLES = r"""
- name: List the clusters
  ocplab.libvirt.cluster_info:
  register: host
"""

RETURN = r"""
clusters:
  description:
    - Each has C(name), C(distribution), C(version), C(digest), C(domain), C(subnet), C(masters), C(workers), C(nodes),
      C(power), C(health), C(memory_bytes), C(disk_bytes), C(age_seconds), C(snapshots), C(api_url), C(console_url),
      C(exposed_at), the paths C(kubeconfig), C(password_file) and C(oc), and an C(ssh) command.
  type: list
  elements: dict
  returned: success
cache:
  description: For each cache, its C(path), its C(bytes) and its counts of C(images) and C(tools).
  type: list
  elements: dict
  returned: success
leftovers:
  description: What belongs to no readable record, each with how to remove it.
  type: list
  elements: str
  returned: success
lines:
  description: All of that as a table for people.
  type: list
  elements: str
  returned: success
"""

from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils import _entry
from ..module_utils._basics import values
from ..module_utils._cluster import status
from ..module_utils._cluster.settings import STATE_DIR, STORAGE_DIR
from ..module_utils._cluster.variables import cluster_name


def main() -> None:
    module = AnsibleModule(
        argument_spec={
            "name": {"type": "str"},
            "state_dir": {"type": "path", "default": STATE_DIR},
            "storage_dir": {"type": "path", "default": STORAGE_DIR},
        },
        supports_check_mode=True,
    )

    def work() -> dict[str, Any]:
        _entry.prefer(["libvirt"])
        state_dir, storage_dir = (values.host_path(module.params[key], key) for key in ("state_dir", "storage_dir"))
        return status.survey(
            state_dir, storage_dir, module.params["name"] and cluster_name(module.params["name"], "name")
        )

    _entry.run(module, work)


if __name__ == "__main__":
    main()
