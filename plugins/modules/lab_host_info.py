#!/usr/bin/python
# Copyright (c) the ocplab.libvirt maintainers
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: lab_host_info
short_description: Describe a lab host for a report
version_added: 0.2.0
author: The ocplab.libvirt maintainers (@ocplab)
description:
  - Returns the facts that decide whether clusters work on a host.
  - The result contains neither the name nor the addresses of the host, so you can share the result.
extends_documentation_fragment:
  - ocplab.libvirt._common
options:
  storage_dir:
    description: The directory for the collection's images and disks. The module reports the type of its file system.
    type: str
    default: /var/lib/libvirt/images/ocplab
"""

EXAMPLES = r"""
- name: Describe the host
  ocplab.libvirt.lab_host_info:
  register: described
"""

RETURN = r"""
host:
  description:
    - A mapping of headings to short texts. The headings include C(System), C(CPUs), C(Memory), C(KVM), C(libvirt),
      C(Firewall) and C(Resolver).
    - C(Confinement) says whether the host uses SELinux or AppArmor.
  type: dict
  returned: success
"""

from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils import _entry
from ..module_utils._basics import values
from ..module_utils._host.description import describe
from ..module_utils._model.variables import STORAGE_DIR


def main() -> None:
    module = AnsibleModule({"storage_dir": {"type": "str", "default": STORAGE_DIR}}, supports_check_mode=True)

    def work() -> dict[str, Any]:
        return {"changed": False, "host": describe(values.host_path(module.params["storage_dir"], "storage_dir"))}

    _entry.run(module, work)


if __name__ == "__main__":
    main()
