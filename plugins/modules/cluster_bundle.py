#!/usr/bin/python
# Copyright (c) the ocplab.libvirt maintainers
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: cluster_bundle
short_description: Save a cluster's logs without their secrets
version_added: 0.3.0
author: The ocplab.libvirt maintainers (@ocplab)
description:
  - Writes C(diagnosis.tar.gz) beside the cluster's record, for the cluster's owner. Attach the file to a bug report, or
    give it to M(ocplab.libvirt.diagnosis_info).
  - The modules that start a cluster or wait for it call this module when they fail.
  - The module gives up after 90 seconds.
extends_documentation_fragment:
  - ocplab.libvirt._common
options:
  name:
    description: The name of a cluster that this collection has made.
    type: str
    required: true
  state_dir:
    description: The directory with the cluster's record. By default, the module finds it in libvirt's metadata.
    type: str
"""

EXAMPLES = r"""
- name: Save the logs for a bug report
  ocplab.libvirt.cluster_bundle:
    name: lab
"""

RETURN = r"""
path:
  description: The path of the file on the lab host.
  type: str
  returned: success
"""

from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils import _entry
from ..module_utils._basics import deadline, values
from ..module_utils._diagnosis.cluster import add_cluster
from ..module_utils._diagnosis.evidence import Evidence
from ..module_utils._model.names import cluster_name
from ..module_utils._store import locate, state_files

_SECONDS = 90


def _save(module: AnsibleModule) -> dict[str, Any]:
    state_dir = module.params["state_dir"] and values.host_path(module.params["state_dir"], "state_dir")
    record = locate.existing(cluster_name(module.params["name"], "name"), state_dir)
    path = record.plan.folder / state_files.DIAGNOSIS
    if not module.check_mode:
        evidence = Evidence()
        add_cluster(evidence, record)
        evidence.save_bundle(path, record.plan.owner)
    return {"changed": True, "path": str(path)}


def main() -> None:
    spec = {"name": {"type": "str", "required": True}, "state_dir": {"type": "str"}}
    module = AnsibleModule(spec, supports_check_mode=True)
    _entry.run(module, lambda: deadline.run_within(lambda: _save(module), _SECONDS), ["libvirt", "cryptography"])


if __name__ == "__main__":
    main()
