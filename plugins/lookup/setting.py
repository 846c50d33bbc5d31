# Copyright (c) the ocplab.libvirt maintainers
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
name: setting
short_description: Read one of the collection's settings from the play's variables
version_added: 0.1.0
author: The ocplab.libvirt maintainers (@ocplab)
description:
  - Returns a setting as the roles understand it, whichever variable or file it came from.
  - The roles use it to hand secrets to a module without ever putting them in a task's result.
  - It fails on a malformed setting, and on any misspelt C(ocplab_) variable.
options:
  _terms:
    description: Settings, such as V(pull_secret) or V(proxy).
    type: list
    elements: str
    required: true
  default:
    description: The value of a setting that is not given, or is blank.
    type: raw
    default: ""
"""

EXAMPLES = r"""
- name: Resolve a release with the pull secret from ocplab_pull_secret or ocplab_pull_secret_file
  ocplab.libvirt.release_image_info:
    release: stable-4.20
    pull_secret: "{{ lookup('ocplab.libvirt.setting', 'pull_secret') }}"
"""

RETURN = r"""
_raw:
  description: The values.
  type: list
"""

from typing import Any

from ansible.errors import AnsibleLookupError
from ansible.plugins.lookup import LookupBase

from ..module_utils._basics.errors import Failure
from ..plugin_utils import _request


class LookupModule(LookupBase):
    def run(self, terms: list[str], variables: dict[str, Any] | None = None, **kwargs: Any) -> list[Any]:
        assert self._templar and self._loader
        try:
            given = _request.gather(variables or {}, self._templar.template, self._loader)
            return [given.get(term, kwargs.get("default", "")) for term in terms]
        except Failure as failure:
            raise AnsibleLookupError(str(failure)) from None
