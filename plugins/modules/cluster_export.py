#!/usr/bin/python
# Copyright (c) the ocplab.libvirt maintainers
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: cluster_export
short_description: Write a cluster's definition to a vars file
version_added: 0.3.0
author: The ocplab.libvirt maintainers (@ocplab)
description:
  - Writes the variables that define the cluster to the file O(export_file) on the controller. The release is pinned by
    its digest.
  - The file holds no secret. A comment in the file lists the secret variables that you have to add.
  - The module reads only the cluster's record, so the cluster can be off.
  - If the file exists and has other content, the module fails unless O(overwrite) is true.
extends_documentation_fragment:
  - ocplab.libvirt._common
  - ocplab.libvirt._common.step
  - ocplab.libvirt._options.cluster_export
"""

EXAMPLES = r"""
- name: Write the definition
  ocplab.libvirt.cluster_export:
    name: lab
    export_file: clusters/lab.yml
"""

RETURN = r"""
version:
  description: The version of the release that the definition names.
  type: str
  returned: success
definition:
  description: The variables in the file, with their values.
  type: dict
  returned: success
to_supply:
  description:
    - The secret variables that are not in the file and that you have to add. Each variable has a description of the
      value to give.
  type: dict
  returned: success
lines:
  description: The outcome, as readable text.
  type: list
  elements: str
  returned: success
"""

from collections.abc import Mapping
from typing import Any

from ..module_utils import _step_entry
from ..module_utils._jobs import export
from ..module_utils._run.step import Result, Step, required


def _describe(step: Step, options: Mapping[str, Any]) -> Result:
    required(options, "export_file", "it has no default", "FILE")
    return export.describe(step.read_record())


def main() -> None:
    _step_entry.run("cluster_export", _describe, takes_lock=False)


if __name__ == "__main__":
    main()
