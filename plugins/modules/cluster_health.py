#!/usr/bin/python
# Copyright (c) the ocplab.libvirt maintainers
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: cluster_health
short_description: Wait until a cluster has reached a stage
version_added: 0.2.0
author: The ocplab.libvirt maintainers (@ocplab)
description:
  - Waits until the cluster has reached the stage O(until).
  - During the wait, the module approves the certificate requests of the cluster's own machines. The module also updates
    the DNS record C(*.apps), so that the record points to the nodes that may run an ingress router.
  - If the wait stalls or times out, the module shows a diagnosis.
  - In check mode, the module polls the cluster once and does not wait.
  - With O(asset_dir) or O(kubeconfig), the module waits for a cluster that this collection did not make.
extends_documentation_fragment:
  - ocplab.libvirt._common
  - ocplab.libvirt._common.diff
  - ocplab.libvirt._common.step
  - ocplab.libvirt._common.lock
  - ocplab.libvirt._options.cluster_health
options:
  until:
    description:
      - The stage to wait for.
      - V(bootstrapped) means that bootstrap is complete. V(installed) means that the install is complete. The module
        uses the same conditions as C(openshift-install).
      - V(healthy) means that the ClusterVersion, every operator and every node are healthy. The web console must also
        answer. The CAs in the kubeconfig must verify the TLS certificates of the API and of the routes.
      - After the cluster has booted or an add-on has been applied, V(healthy) also needs the cluster to stay healthy
        for O(settle_time). In that case, each kubelet must also answer through the API.
    type: str
    choices: [bootstrapped, installed, healthy]
    default: healthy
"""

EXAMPLES = r"""
- name: Wait for bootstrap
  ocplab.libvirt.cluster_health:
    name: lab
    until: bootstrapped

- name: Wait until the cluster is healthy
  ocplab.libvirt.cluster_health:
    name: lab
  register: health
"""

RETURN = r"""
cluster:
  description:
    - How to reach the cluster, in the form that M(ocplab.libvirt.cluster_info) returns.
    - The keys include C(name), C(owner), C(version), C(api_url), C(console_url) and C(nodes). C(kubeconfig),
      C(ca_file), C(password_file), C(oc) and C(ssh_config) are paths on the lab host.
    - C(login_user) is the first htpasswd user, or C(kubeadmin) if the cluster has no such user. C(registry) is the host
      name of the image registry's route.
    - The mapping is empty in check mode, and for a cluster that this collection did not make.
  type: dict
  returned: when O(until=healthy)
admin_kubeconfig:
  description:
    - The path on the lab host of the kubeconfig that the module itself uses. C(oc login) does not change this file.
  type: str
  returned: success
refused_csrs:
  description: The certificate requests that stay pending, each with C(name) and C(reason).
  type: list
  elements: dict
  returned: when O(until=healthy)
lines:
  description: How to reach the cluster, and the refused certificate requests, as readable text.
  type: list
  elements: str
  returned: when O(until=healthy)
changes:
  description: The changes that the module made, or in check mode would make. Each line begins with C(+), C(~) or C(-).
  type: list
  elements: str
  returned: always
"""

from collections.abc import Mapping
from typing import Any

from ..module_utils import _step_entry
from ..module_utils._cluster import health
from ..module_utils._cluster.target import target_of
from ..module_utils._cluster.waiting import Reconciler
from ..module_utils._machines import host_prep
from ..module_utils._model.variables import DEFAULT_SETTLE_TIME
from ..module_utils._run.step import Result, Step


def _wait(step: Step, options: Mapping[str, Any]) -> Result:
    if step.is_new_job:
        host_prep.install_for_job(step)
    target = target_of(step, options)
    result = health.wait(Reconciler(step, target), options["until"], options.get("settle_time", DEFAULT_SETTLE_TIME))
    return {"admin_kubeconfig": str(target.oc.kubeconfig), **result}


def main() -> None:
    own_spec = {"until": {"type": "str", "choices": ["bootstrapped", "installed", "healthy"], "default": "healthy"}}
    _step_entry.run("cluster_health", _wait, own_spec, gathers_evidence=True)


if __name__ == "__main__":
    main()
