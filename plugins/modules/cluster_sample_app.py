#!/usr/bin/python
# Copyright (c) the ocplab.libvirt maintainers
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: cluster_sample_app
short_description: Run a small app in a cluster, and reach it by its route
version_added: 0.2.0
author: The ocplab.libvirt maintainers (@ocplab)
description:
  - Creates the namespace C(ocplab-sample) with a web server, a service and a route. Waits until the route answers.
  - The web server runs from the router's image, so the app needs no registry.
  - To remove the app, delete the namespace C(ocplab-sample).
extends_documentation_fragment:
  - ocplab.libvirt._common
  - ocplab.libvirt._common.diff
  - ocplab.libvirt._common.step
  - ocplab.libvirt._common.lock
  - ocplab.libvirt._options.cluster_sample_app
"""

EXAMPLES = r"""
- name: Prove that pods, services and routes work
  ocplab.libvirt.cluster_sample_app:
    name: lab
"""

RETURN = r"""
url:
  description: The URL at which the app answers.
  type: str
  returned: success
changes:
  description: The changes that the module made, or in check mode would make. Each line begins with C(+), C(~) or C(-).
  type: list
  elements: str
  returned: always
"""

from ..module_utils import _step_entry
from ..module_utils._jobs import sample


def main() -> None:
    _step_entry.run("cluster_sample_app", lambda step, _: sample.run(step), gathers_evidence=True)


if __name__ == "__main__":
    main()
