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
  - Returns the version, power state, health, sizes, addresses and snapshots of each cluster that this collection has
    made on the host.
  - Also returns the size of the image cache, and the leftover resources that belong to no readable cluster record.
  - The module returns the paths of credential files, and never their content.
extends_documentation_fragment:
  - ocplab.libvirt._common
options:
  name:
    description: The name of the only cluster to return. By default, the module returns all clusters.
    type: str
  state_dir:
    description:
      - The directory with the records of the clusters. The module finds clusters in other state directories through
        libvirt.
    type: str
    default: /var/lib/ocplab
  storage_dir:
    description:
      - The directory with the collection's images and disks. The module finds other storage directories through
        libvirt.
    type: str
    default: /var/lib/libvirt/images/ocplab
  timeout:
    description: The time after which the module gives up, for example because libvirt hangs.
    type: str
    default: 10m
"""

EXAMPLES = r"""
- name: List the clusters
  ocplab.libvirt.cluster_info:
  register: host
"""

RETURN = r"""
clusters:
  description:
    - One entry for each cluster.
    - Each cluster has C(name), C(owner), C(distribution), C(version), C(digest), C(domain), C(subnet), C(masters),
      C(workers), C(nodes), C(power), C(health), C(memory_bytes), C(disk_bytes), C(age_seconds) and C(snapshots).
    - C(expires) is the time after which the playbook C(reap) destroys the cluster. C(seconds_left) is the number of
      seconds until that time.
    - C(is_copy) is true for a copy. A copy is a cluster that is restored from an archive onto an isolated network.
    - The host reaches a copy through the subnet C(outside_subnet). In a copy, each node's C(address) is in
      C(outside_subnet), and C(own_address) is the address that is configured inside the node.
    - C(spares) lists the spare machines, which are empty VMs with a Redfish BMC. Each spare machine has the same keys
      as an entry of C(nodes), and also C(mac), C(bmc_url), C(power) and C(cluster). C(cluster) is the name of the
      future cluster that the spare machine is for.
    - C(upgrading_to) is the target version of an upgrade that has not finished.
    - C(api_url), C(console_url) and the command in C(ssh) say how to reach the cluster. With C(ocplab_expose),
      C(exposed_at) is the host's address at which other machines reach the cluster.
    - C(kubeconfig), C(ca_file), C(password_file), C(oc) and C(ssh_config) are paths on the host.
    - C(state_dir) is the directory with the cluster's record. C(hosts_file) is the file with the lines for another
      machine's hosts file, if other machines can reach the cluster.
    - C(network) is V(nat) or V(routed). C(exposed) is true with C(ocplab_expose). For a copy, C(proxy_port) is the port
      to use for a SOCKS proxy into the copy.
    - For a dual-stack cluster, C(subnet6), C(exposed_at6) and each node's C(address6) are set too.
    - Each entry of C(nodes) has C(name), C(role), C(pool), C(address), C(labels), C(disks) and C(nics).
    - C(disks) lists the node's extra disks. Each disk has C(size_bytes), and its C(path) in the guest.
    - C(nics) lists the node's extra NICs. Each NIC has C(mac), and either C(network) or C(bridge).
  type: list
  elements: dict
  returned: success
cache:
  description:
    - One entry for each image cache, with C(path), the size in C(bytes), and the numbers of C(images) and C(tools).
  type: list
  elements: dict
  returned: success
storage:
  description:
    - One entry for each storage directory, with C(path) and C(free_bytes).
    - C(promised_bytes) is the size to which the thin disks in the directory may grow. C(written_bytes) is the space
      that the thin disks take now.
  type: list
  elements: dict
  returned: success
leftovers:
  description: The resources that belong to no readable cluster record. Each line also says how to remove the resource.
  type: list
  elements: str
  returned: success
lines:
  description: The clusters, caches, storage and leftovers as a table. Print the table with M(ocplab.libvirt.summary).
  type: list
  elements: str
  returned: success
"""

from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils import _entry
from ..module_utils._basics import deadline, values
from ..module_utils._jobs import status
from ..module_utils._model.names import cluster_name
from ..module_utils._model.variables import STATE_DIR, STORAGE_DIR


def _survey(params: dict[str, Any]) -> dict[str, Any]:
    _entry.prefer(["libvirt"])
    state_dir = values.host_path(params["state_dir"], "state_dir")
    storage_dir = values.host_path(params["storage_dir"], "storage_dir")
    name = params["name"] and cluster_name(params["name"], "name")
    seconds = values.duration(params["timeout"], "timeout")
    return {"changed": False, **deadline.run_within(lambda: status.survey(state_dir, storage_dir, name), seconds)}


def main() -> None:
    module = AnsibleModule(
        argument_spec={
            "name": {"type": "str"},
            "state_dir": {"type": "str", "default": STATE_DIR},
            "storage_dir": {"type": "str", "default": STORAGE_DIR},
            "timeout": {"type": "str", "default": "10m"},
        },
        supports_check_mode=True,
    )
    _entry.run(module, lambda: _survey(module.params))


if __name__ == "__main__":
    main()
