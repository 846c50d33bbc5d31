# Copyright (c) the ocplab.libvirt maintainers
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
name: setting
short_description: Read one of the collection's settings from the play's variables
version_added: 0.1.0
author: The ocplab.libvirt maintainers (@ocplab)
description:
  - Returns the value of a setting as the roles read it. For example, V(pull_secret) comes from C(ocplab_pull_secret) or
    from the file that C(ocplab_pull_secret_file) names.
  - The roles use this lookup to pass variables to modules that do not read C(ocplab_) variables, such as
    M(ocplab.libvirt.image_cache).
  - The lookup fails if the setting has an invalid value, or if the name of any C(ocplab_) variable is misspelt.
options:
  _terms:
    description: The names of the settings without the prefix C(ocplab_), such as V(pull_secret) or V(proxy).
    type: list
    elements: str
    required: true
  default:
    description: The value to return for a setting that is not given or is blank.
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
  description: The value of each setting.
  type: list
"""

from typing import Any

from ansible.errors import AnsibleLookupError
from ansible.plugins.lookup import LookupBase

from ..module_utils._basics.errors import Failure
from ..module_utils._model import options
from ..module_utils._model.variables import VARIABLES
from ..plugin_utils import _result_file
from ..plugin_utils._play import Play, check_libraries


def _setting(play: Play, term: str) -> Any:
    """Return a setting from whichever variable gives it: `pull_secret` also comes from `pull_secret_file`."""
    names = [variable.name for variable in VARIABLES.values() if term in (variable.name, variable.field)]
    if not names:
        raise Failure(term, "there is no such setting", "Give a variable's name without its prefix.")
    for name in names:
        value = play.get(name)
        if value is None:
            continue
        # The modules take these as text with a unit.
        if name in ("prune_max_age", "prune_max_size", "prune_min_free", "settle_time"):
            return options.dump(VARIABLES[name], value)
        return value
    return None


class LookupModule(LookupBase):
    def run(self, terms: list[str], variables: dict[str, Any] | None = None, **kwargs: Any) -> list[Any]:
        assert self._templar and self._loader
        play, found = Play.of(variables or {}, self._templar.template, self._loader), []
        try:
            check_libraries()
            play.refuse_unknown()
            for term in terms:
                value = _setting(play, term)
                if value is None:
                    value = kwargs.get("default", "")
                found.append(value)
        except Failure as failure:
            _result_file.add_refusal(play, failure)
            raise AnsibleLookupError(str(failure)) from None
        return found
