#!/usr/bin/python
# Copyright (c) the ocplab.libvirt maintainers
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: node_csr
short_description: Approve the certificate requests of a cluster's own nodes
version_added: 0.1.0
author: The ocplab.libvirt maintainers (@ocplab)
description:
  - Approves each pending certificate signing request (CSR) that comes from a kubelet on one of O(nodes).
  - The signer, requester, groups, usages, subject and alternative names of the request must all fit that kubelet. Any
    other request stays pending, and RV(refused) gives the reason.
  - Use the module when a node joins for the first time, or when the certificates of a node have expired.
  - The module does not approve a new client certificate for a node that has reported to the cluster within the last 40
    seconds.
  - The module reads the pending requests once, and does not wait. A node asks for its serving certificate some seconds
    after its first request is approved. Run the module again to approve that second request.
extends_documentation_fragment:
  - ocplab.libvirt._common
  - ocplab.libvirt._common.diff
requirements:
  - The Python package cryptography. The module searches the host for a Python that has the package.
options:
  kubeconfig:
    description:
      - The path of a cluster admin's kubeconfig on the host. The module connects without the proxy variables of the
        environment.
    type: path
    required: true
  oc:
    description: The path of C(oc) on the host. By default, the module looks for C(oc) on E(PATH).
    type: path
    default: oc
  nodes:
    description: The machines that may join the cluster.
    type: list
    elements: dict
    required: true
    suboptions:
      name:
        description:
          - The name of the node.
          - A short name, such as V(worker-0), also matches that name in the cluster's domain. The module takes the
            domain from the server name C(api.DOMAIN) in O(kubeconfig).
          - A fully qualified name, such as V(worker-0.lab.test), also matches the short name V(worker-0).
        type: str
        required: true
      addresses:
        description: The IP addresses that the node's serving certificate may have.
        type: list
        elements: str
        default: []
"""

EXAMPLES = r"""
- name: Let a worker join
  ocplab.libvirt.node_csr:
    kubeconfig: /var/lib/ocplab/lab/auth/kubeconfig
    nodes:
      - {name: worker-0, addresses: [192.168.126.51]}
"""

RETURN = r"""
approved:
  description: The names of the requests that the module approved, or in check mode would approve.
  type: list
  elements: str
  returned: success
refused:
  description: The requests that stay pending. Each entry has C(name) and C(reason).
  type: list
  elements: dict
  returned: success
"""

from pathlib import Path
from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils import _entry
from ..module_utils._openshift import csr
from ..module_utils._openshift.nodes import parse_nodes
from ..module_utils._openshift.oc import Oc


def main() -> None:
    node = {"name": {"type": "str", "required": True}, "addresses": {"type": "list", "elements": "str", "default": []}}
    module = AnsibleModule(
        argument_spec={
            "kubeconfig": {"type": "path", "required": True},
            "oc": {"type": "path", "default": "oc"},
            "nodes": {"type": "list", "elements": "dict", "required": True, "options": node},
        },
        supports_check_mode=True,
    )

    def work() -> dict[str, Any]:
        # Bad input is refused before the cluster is asked anything.
        parse_nodes(module.params["nodes"], "nodes")
        oc = Oc(module.params["oc"], Path(module.params["kubeconfig"]))
        oc.check()
        joined, pending = [], []
        for item in oc.items("certificatesigningrequests,nodes"):
            if item["kind"] == "Node":
                joined.append(item)
            elif csr.is_pending(item):
                pending.append(item)
        domain = None
        if pending:
            domain = oc.domain()
        nodes = parse_nodes(module.params["nodes"], "nodes", domain)
        verdicts = csr.review(oc, pending, joined, nodes, check_mode=module.check_mode)
        diff = {"before": "", "after": ""}
        for name in verdicts.approved:
            diff["before"] += f"{name}: Pending\n"
            diff["after"] += f"{name}: Approved\n"
        return {"changed": bool(verdicts.approved), "diff": diff, **vars(verdicts)}

    _entry.run(module, work, needs=["cryptography"])


if __name__ == "__main__":
    main()
