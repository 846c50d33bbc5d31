# Copyright (c) the ocplab.libvirt maintainers
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
name: nodes
short_description: The nodes of the clusters on lab hosts
version_added: 0.2.0
author: The ocplab.libvirt maintainers (@ocplab)
description:
  - Lists the nodes of the clusters that this collection has made. The name of the inventory file must end in
    C(ocplab.yml) or C(ocplab.yaml).
  - On each lab host, the plugin lists the clusters of the user who logs in. For root, the plugin lists all clusters.
  - If the lab host is the controller, the inventory name of a node is C(NODE.CLUSTER). On another lab host, the
    inventory name is C(NODE.CLUSTER.HOST), where HOST is the name of the lab host.
  - Each node is in the groups C(cluster_CLUSTER), C(pool_POOL) and C(cluster_CLUSTER_POOL). CLUSTER is the name of the
    cluster, and POOL is the value of the variable C(node_pool). In a group name, C(_) replaces C(-).
  - A spare machine is an empty VM from C(ocplab_spares). A spare machine is only in the groups C(spares),
    C(spares_CLUSTER) and C(cluster_CLUSTER_KIND). KIND is the C(name) of the entry in C(ocplab_spares).
  - A spare machine has the variables of a node, and also C(node_mac) and C(node_bmc_url).
  - Each node has the variables C(lab_host), C(cluster_name), C(cluster_domain), C(node_name), C(node_role),
    C(node_pool), C(node_address6), C(node_labels), C(node_disks) and C(node_nics). The plugin also sets the variables
    for the SSH connection.
  - If the lab host is the controller, Ansible logs in to the nodes with the cluster's own SSH key.
  - On another lab host, Ansible uses the lab host as an SSH jump host. The controller then needs a private SSH key
    whose public key you gave to the cluster in C(ocplab_ssh_keys).
extends_documentation_fragment:
  - ansible.builtin.constructed
options:
  plugin:
    description: The name of this plugin.
    type: str
    required: true
    choices: [ocplab.libvirt.nodes]
  lab_hosts:
    description: The lab hosts, each as C(localhost) or as a destination for C(ssh), such as C(me@big.example.com).
    type: list
    elements: str
    default: [localhost]
  state_dirs:
    description: The directories on the lab hosts that hold the records of the clusters.
    type: list
    elements: str
    default: [/var/lib/ocplab]
  ssh_args:
    description:
      - Extra arguments for the C(ssh) command that connects to a lab host. The arguments apply when the plugin lists
        the clusters, and when Ansible connects through the lab host to a node.
    type: str
    default: ""
  host_key_checking:
    description:
      - Whether the SSH host key of a lab host must already be known. The option follows Ansible's own setting
        C(host_key_checking), which AWX switches off.
    type: bool
    default: true
    env:
      - name: ANSIBLE_HOST_KEY_CHECKING
    ini:
      - section: defaults
        key: host_key_checking
  listing_key_file:
    description:
      - The path of a private SSH key that the plugin uses only to list the clusters. An AWX credential can provide this
        key during an inventory update.
    type: str
    env:
      - name: OCPLAB_LISTING_KEY_FILE
  sudo:
    description:
      - Whether to list the clusters of all users with C(sudo). C(sudo) must work without a password on each lab host.
    type: bool
    default: false
"""

EXAMPLES = r"""
# labs.ocplab.yml
plugin: ocplab.libvirt.nodes
lab_hosts: [localhost, me@big.example.com]
groups:
  with_disks: node_disks | length > 0
"""

import hashlib
import json
import os
import re
import shlex
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from ansible.errors import AnsibleParserError
from ansible.plugins.inventory import BaseInventoryPlugin, Constructable

from ..module_utils._basics import process
from ..module_utils._basics.errors import Failure

_LOCAL = "localhost"
_LIST = 'for dir; do for file in "$dir"/*/auth/nodes.json; do [ ! -r "$file" ] || cat "$file"; done; done'
# A node that is made again has a new host key.
_NODE_OPTIONS = ["-o", "StrictHostKeyChecking=no", "-o", "UserKnownHostsFile=/dev/null", "-o", "LogLevel=error"]


def _group_name(*words: str) -> str:
    return re.sub(r"\W", "_", "_".join(words))


class InventoryModule(BaseInventoryPlugin, Constructable):
    NAME = "ocplab.libvirt.nodes"

    def verify_file(self, path: str) -> bool:
        return bool(super().verify_file(path)) and path.endswith(("ocplab.yml", "ocplab.yaml"))

    def _ssh(self, *arguments: str) -> list[str]:
        options = ["-o", "BatchMode=yes", *shlex.split(self.get_option("ssh_args"))]
        if not self.get_option("host_key_checking"):
            options += ["-o", "StrictHostKeyChecking=no"]
        return ["ssh", *options, *arguments]

    def _clusters_on(self, lab_host: str) -> list[dict[str, Any]]:
        command = ["sh", "-c", _LIST, "sh", *self.get_option("state_dirs")]
        if self.get_option("sudo"):
            command = ["sudo", "-n", *command]
        if lab_host != _LOCAL:
            options = ["-o", "ConnectTimeout=20"]
            if key_file := self.get_option("listing_key_file"):
                options += ["-i", key_file]
            command = self._ssh(*options, "--", lab_host, shlex.join(command))
        remedy = "Check that you can log in there without a password or a question, or take it out of lab_hosts."
        listing = process.run(command, f"Lab host {lab_host}", remedy)
        # A login script may print lines of its own.
        return [json.loads(line) for line in listing.splitlines() if line.startswith('{"format": 1,')]

    def _connection(self, lab_host: str, cluster: dict[str, Any], node: dict[str, Any]) -> dict[str, str]:
        found, options = {"ansible_host": node["address"], "ansible_user": "core"}, list(_NODE_OPTIONS)
        if lab_host != _LOCAL:
            jump = shlex.join(self._ssh("-W", f"{node['address']}:22", "--", lab_host))
            options += ["-o", f"ProxyCommand={jump.replace('%', '%%')}"]
        elif os.access(cluster["ssh_key"], os.R_OK):
            found["ansible_ssh_private_key_file"] = cluster["ssh_key"]
        # Nodes on two lab hosts may have one address, and must not share a connection.
        socket = hashlib.sha256(f"{lab_host} {node['address']}".encode()).hexdigest()[:10]
        return {
            **found,
            "ansible_ssh_common_args": shlex.join(options),
            "ansible_control_path": f"%(directory)s/{socket}",
        }

    def _add_node(self, lab_host: str, cluster: dict[str, Any], node: dict[str, Any]) -> None:
        assert self.inventory
        name = f"{node['name']}.{cluster['name']}"
        if lab_host != _LOCAL:
            name += f".{lab_host.rpartition('@')[2]}"
        variables = {
            "lab_host": lab_host,
            "cluster_name": cluster["name"],
            "cluster_domain": cluster["domain"],
            **{f"node_{key}": node[key] for key in ("name", "role", "pool", "address6", "labels", "disks", "nics")},
            **self._connection(lab_host, cluster, node),
        }
        groups: list[tuple[str, ...]] = [("cluster", cluster["name"]), ("pool", node["pool"])]
        # A play for a cluster's nodes must not meet machines that are off or empty.
        if node["role"] == "spare":
            groups = [("spares",), ("spares", cluster["name"])]
            variables.update(node_mac=node["mac"], node_bmc_url=node["bmc_url"])
        for words in (*groups, ("cluster", cluster["name"], node["pool"])):
            self.inventory.add_host(name, self.inventory.add_group(_group_name(*words)))
        for key, value in variables.items():
            self.inventory.set_variable(name, key, value)
        strict = self.get_option("strict")
        self._set_composite_vars(self.get_option("compose"), variables, name, strict)
        self._add_host_to_composed_groups(self.get_option("groups"), variables, name, strict)
        self._add_host_to_keyed_groups(self.get_option("keyed_groups"), variables, name, strict)

    def parse(self, inventory: Any, loader: Any, path: str, cache: bool = True) -> None:
        super().parse(inventory, loader, path, cache)
        self._read_config_data(path)
        lab_hosts = [name.strip() for name in self.get_option("lab_hosts")]
        try:
            with ThreadPoolExecutor(16) as pool:
                listings = list(pool.map(self._clusters_on, lab_hosts))
        except Failure as failure:
            raise AnsibleParserError(str(failure)) from None
        for lab_host, clusters in zip(lab_hosts, listings):
            for cluster in clusters:
                for node in (*cluster["nodes"], *cluster.get("spares", [])):
                    self._add_node(lab_host, cluster, node)
