#!/usr/bin/python
# Copyright (c) the ocplab.libvirt maintainers
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: step_configure
short_description: Apply the fix-ups that were asked for
version_added: 0.1.0
author: The ocplab.libvirt maintainers (@ocplab)
description:
  - Users, cluster admins, the image registry, the default catalogs and extra manifests.
extends_documentation_fragment:
  - ocplab.libvirt._common
  - ocplab.libvirt._common.diff
  - ocplab.libvirt._common.step
"""

EXAMPLES = r"""
- name: Apply the fix-ups that were asked for
  ocplab.libvirt.step_configure:
"""

RETURN = "#"

from ..module_utils import _step_entry
from ..module_utils._cluster import fixups


def main() -> None:
    _step_entry.run(fixups.configure)


if __name__ == "__main__":
    main()
