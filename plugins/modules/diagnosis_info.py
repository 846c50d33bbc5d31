#!/usr/bin/python
# Copyright (c) the ocplab.libvirt maintainers
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: diagnosis_info
short_description: Name the cause of a failed OpenShift or OKD install
version_added: 0.1.0
author: The ocplab.libvirt maintainers (@ocplab)
description:
  - Checks logs and the state of a cluster against diagnosis rules. Returns findings, with the most likely cause first.
  - Give at least one of O(logs), O(kubeconfig), O(asset_dir) and O(name).
  - Logs alone are enough, and may come from an install on any platform. To read logs, the module needs neither libvirt
    nor root.
  - The module does not report an error as a finding if the install later recovered from the error.
  - If a log has several runs of the installer, only the latest run counts.
  - If a program, such as the installer, reports a failure and no other rule matches, the module returns the finding
    C(unexplained).
  - The module removes secrets from everything that it returns.
extends_documentation_fragment:
  - ocplab.libvirt._common
requirements:
  - jmespath on the controller
options:
  logs:
    description:
      - The files, directories and tar archives on the host to examine, plain or compressed. The module reads each path
        in place.
      - A path may be a text log of any size, a journal as JSON, the installer's C(log-bundle-*.tar.gz), a must-gather,
        or the collection's own C(diagnosis.tar.gz).
      - One path may hold up to 50,000 files and unpack to at most 4 GiB. Archives may be nested up to 3 deep.
    type: list
    elements: str
    default: []
  kubeconfig:
    description:
      - The path of a kubeconfig on the host. The module also examines the operators, nodes and certificate requests of
        that cluster.
    type: str
  asset_dir:
    description:
      - The path of the installer's directory on the host. The module uses the installer's log, the latest gather bundle
        and the kubeconfig in that directory.
    type: str
  oc:
    description:
      - The path of C(oc) on the host, for use with O(kubeconfig) and O(asset_dir). By default, the module looks for
        C(oc) on E(PATH).
    type: str
    default: oc
  name:
    description:
      - The name of a cluster that this collection has made. The module examines the cluster's logs, consoles, journals,
        DNS, VMs and API.
    type: str
  state_dir:
    description:
      - The directory with the record of the cluster O(name). By default, the module finds the directory in libvirt's
        metadata.
    type: str
  timeout:
    description: The time after which the module gives up, for example because libvirt hangs.
    type: str
    default: 10m
  rules:
    description:
      - Your own diagnosis rules, as mappings or as paths of YAML files on the controller.
      - The C(rank) of a rule sets the order of the findings. If your rule has no C(rank), its finding comes before the
        findings of the built-in rules.
      - If your rule has the C(id) of a built-in rule, your rule replaces the built-in rule.
      - The collection's C(docs/reference/diagnosis.md) describes how to write a rule.
    type: list
    elements: raw
    default: []
"""

EXAMPLES = r"""
- name: Explain a failed install from its log
  ocplab.libvirt.diagnosis_info:
    logs: [/srv/install/.openshift_install.log]
  register: diagnosis
"""

RETURN = r"""
findings:
  description:
    - The findings, with the most likely cause first.
    - Each finding has C(id), C(summary), the C(evidence) line, the C(source) of that line, C(more_evidence), C(remedy)
      and C(transient).
    - C(transient) is true if a healthy install also shows the same evidence for a while.
  type: list
  elements: dict
  returned: success
last_errors:
  description: The last errors of each log. Each entry has C(source) and C(line). A healthy install logs errors too.
  type: list
  elements: dict
  returned: success
lines:
  description:
    - The findings, and the files that could not be read, as text. Print the text with M(ocplab.libvirt.summary).
  type: list
  elements: str
  returned: success
"""

from pathlib import Path
from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils import _entry
from ..module_utils._basics import deadline, process, users, values
from ..module_utils._basics.errors import Failure
from ..module_utils._diagnosis.cluster import add_cluster
from ..module_utils._diagnosis.evidence import Evidence
from ..module_utils._model.names import cluster_name
from ..module_utils._openshift.oc import Oc
from ..module_utils._store import locate


def _path(text: str) -> Path:
    return Path(users.expand_home(text.strip()))


def _add_foreign_cluster(evidence: Evidence, params: dict[str, Any]) -> None:
    """An asset directory's log is enough, so its API is asked only if there is a kubeconfig and an oc."""
    kubeconfig = _path(params["kubeconfig"] or f"{params['asset_dir']}/auth/kubeconfig")
    oc = Oc(users.expand_home(params["oc"]), kubeconfig)
    if params["asset_dir"]:
        evidence.add_assets(_path(params["asset_dir"]))
    if params["kubeconfig"] or (kubeconfig.exists() and process.which(oc.program)):
        oc.check()
        evidence.add_api(oc)


def _examine(params: dict[str, Any]) -> dict[str, Any]:
    evidence = Evidence(logs=list(map(_path, params["logs"])))
    if params["name"]:
        state_dir = params["state_dir"] and values.host_path(params["state_dir"], "state_dir")
        add_cluster(evidence, locate.existing(cluster_name(params["name"], "name"), state_dir))
    if params["kubeconfig"] or params["asset_dir"]:
        _add_foreign_cluster(evidence, params)
    if not evidence.logs and not evidence.objects:
        raise Failure(
            "diagnosis_info", "it has nothing to examine", "Give logs, kubeconfig, name, or an asset_dir with a log."
        )
    return {"changed": False, **evidence.examine(params["rules"])}


def main() -> None:
    module = AnsibleModule(
        argument_spec={
            "logs": {"type": "list", "elements": "str", "default": []},
            "kubeconfig": {"type": "str"},
            "asset_dir": {"type": "str"},
            "oc": {"type": "str", "default": "oc"},
            "name": {"type": "str"},
            "state_dir": {"type": "str"},
            "timeout": {"type": "str", "default": "10m"},
            "rules": {"type": "list", "elements": "raw", "default": []},
        },
        supports_check_mode=True,
    )
    params = module.params

    def work() -> dict[str, Any]:
        if params["name"]:
            _entry.prefer(["libvirt", "cryptography"])
        elif params["kubeconfig"] or params["asset_dir"]:
            _entry.prefer(["cryptography"])
        return deadline.run_within(lambda: _examine(params), values.duration(params["timeout"], "timeout"))

    _entry.run(module, work)


if __name__ == "__main__":
    main()
