# Copyright (c) the ocplab.libvirt maintainers
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
name: lab_hosts
short_description: The pattern of the hosts that a playbook of the collection acts on
version_added: 0.2.0
author: The ocplab.libvirt maintainers (@ocplab)
description:
  - Returns C(ocplab_hosts) if that variable is set. Otherwise returns a pattern for the hosts that C(--limit) names.
    Without C(ocplab_hosts) and C(--limit), returns C(localhost).
  - The lookup fails if the inventory has hosts other than localhost and you give neither C(ocplab_hosts) nor
    C(--limit).
  - The lookup also fails if no host matches.
"""

EXAMPLES = r"""
- name: Show which hosts the collection's playbooks would act on
  ansible.builtin.debug:
    msg: "{{ lookup('ocplab.libvirt.lab_hosts') }}"
"""

RETURN = r"""
_raw:
  description: One inventory pattern.
  type: list
  elements: str
"""

from collections.abc import Mapping, Sequence
from typing import Any

from ansible.constants import LOCALHOST
from ansible.errors import AnsibleError, AnsibleLookupError
from ansible.inventory.manager import InventoryManager
from ansible.plugins.lookup import LookupBase

from ..module_utils._basics import values
from ..module_utils._basics.errors import Failure
from ..plugin_utils import _result_file
from ..plugin_utils._play import Play

_MAX_LISTED = 20
# `all` leaves out a localhost that is not in the inventory.
_EVERY_HOST = "all,localhost"


def _listed(hosts: Sequence[str]) -> str:
    text = ", ".join(hosts[:_MAX_LISTED]) or "no hosts"
    if len(hosts) > _MAX_LISTED:
        text += f" and {len(hosts) - _MAX_LISTED} more"
    return text


class LookupModule(LookupBase):
    def _given_pattern(self, variables: Mapping[str, Any]) -> str:
        assert self._templar
        given = self._templar.template({"hosts": variables.get("ocplab_hosts")}).get("hosts") or ""
        if str(given).startswith("__omit_place_holder__"):
            return ""
        if isinstance(given, str):
            return given.strip()
        return ",".join(map(str, values.as_list(given)))

    def _matches_a_host(self, pattern: str, limit: str | None, groups: Mapping[str, Sequence[str]]) -> bool:
        inventory = InventoryManager(self._loader, parse=False)
        for group, hosts in groups.items():
            inventory.add_group(group)
            for host in hosts:
                inventory.add_host(host, group=group)
        try:
            inventory.subset(limit)
            return bool(inventory.get_hosts(pattern))
        except AnsibleError:
            return False

    def _pattern(self, variables: Mapping[str, Any]) -> str:
        groups, limit = variables.get("groups", {}), variables.get("ansible_limit")
        known = list(groups.get("all", []))
        pattern = self._given_pattern(variables)
        if not pattern and limit:
            if not self._matches_a_host(_EVERY_HOST, limit, groups):
                raise Failure("--limit", "it matches no host", f"The inventory has {_listed(known)}. Check it, and -i.")
            return _EVERY_HOST
        if not pattern and set(known) - set(LOCALHOST):
            remedy = "Name them with --limit or -e ocplab_hosts=PATTERN. For this machine, -e ocplab_hosts=localhost."
            raise Failure("The inventory", f"it has {_listed(known)}, and nothing says which are lab hosts", remedy)
        if pattern and not self._matches_a_host(pattern, limit, groups):
            remedy = f"The inventory has {_listed(known)}. Check it, and any --limit."
            raise Failure("ocplab_hosts", "it matches no host", remedy)
        return pattern or "localhost"

    def run(self, terms: list[str], variables: dict[str, Any] | None = None, **kwargs: Any) -> list[str]:
        try:
            return [self._pattern(variables or {})]
        except Failure as failure:
            assert self._templar and self._loader
            _result_file.add_refusal(Play.of(variables or {}, self._templar.template, self._loader), failure)
            raise AnsibleLookupError(str(failure)) from None
