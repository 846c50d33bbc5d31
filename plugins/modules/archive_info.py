#!/usr/bin/python
# Copyright (c) the ocplab.libvirt maintainers
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: archive_info
short_description: Say which cluster an archive holds
version_added: 0.2.0
author: The ocplab.libvirt maintainers (@ocplab)
description:
  - Reads and checks the first part of an archive that the playbook C(save) has written. Returns facts about the cluster
    in the archive.
extends_documentation_fragment:
  - ocplab.libvirt._common
  - ocplab.libvirt._common.step
  - ocplab.libvirt._options.archive_info
"""

EXAMPLES = r"""
- name: Look into an archive
  ocplab.libvirt.archive_info:
    archive: /srv/lab.tar
  register: archive
"""

RETURN = r"""
name:
  description: The name of the cluster in the archive.
  type: str
  returned: success
name_here:
  description:
    - The name that a restore would give to the cluster. Copies get this name with a number, as in C(NAME-1).
    - The value is the option O(name) if you give that option. Otherwise the value is the name in the archive.
  type: str
  returned: success
copies:
  description: The value of the option O(copies) as a number. The value is 0 if you do not give that option.
  type: int
  returned: success
domain:
  description: The DNS domain of the cluster.
  type: str
  returned: success
subnet:
  description: The subnet of the cluster's network.
  type: str
  returned: success
version:
  description: The version of the release that the cluster runs.
  type: str
  returned: success
nodes:
  description: The names of the cluster's nodes.
  type: list
  elements: str
  returned: success
saved:
  description: The time when the cluster was saved, as readable text.
  type: str
  returned: success
"""

from ..module_utils import _step_entry
from ..module_utils._archive import opening


def main() -> None:
    _step_entry.run("archive_info", opening.describe, takes_lock=False)


if __name__ == "__main__":
    main()
