#!/usr/bin/python
# Copyright (c) the ocplab.libvirt maintainers
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: net_dns
short_description: Set the DNS records of a libvirt network
version_added: 0.1.0
author: The ocplab.libvirt maintainers (@ocplab)
description:
  - Sets the addresses, SRV entries and TXT string of each name in O(records). By default, each name then answers with
    exactly what you list.
  - The module changes both the live definition and the saved definition of the libvirt network.
  - By default, names that you do not list stay unchanged. The reverse lookup (PTR) of each address gives the same name
    as before.
  - While the module changes the address of a name, DNS queries for that name always get an answer.
  - Tasks that run this module on the same host wait for each other.
  - If a change fails part-way, the records stay as they were before the task.
extends_documentation_fragment:
  - ocplab.libvirt._common
  - ocplab.libvirt._common.diff
  - ocplab.libvirt._common.connection
options:
  network:
    description: The name of the libvirt network. The network may be running, stopped or transient.
    type: str
    required: true
  records:
    description:
      - The DNS records to set or to remove, for up to 10,000 names.
      - In a name, letter case and a final dot make no difference.
    type: list
    elements: dict
    required: true
    suboptions:
      name:
        description: A DNS name, or a wildcard such as V(*.apps.lab.test).
        type: str
        required: true
      addresses:
        description: The IPv4 and IPv6 addresses of the name. With an empty list, the name has no address.
        type: list
        elements: str
      srv:
        description:
          - The SRV entries of the name, one entry for each target. O(records[].name) must look like
            V(_ldap._tcp.lab.test).
        type: list
        elements: dict
        suboptions:
          target:
            description: The host that offers the service.
            type: str
            required: true
          port:
            description: The port of the service on the target host.
            type: int
            required: true
          priority:
            description: The priority of the SRV entry. Clients try entries with lower values first.
            type: int
            default: 0
          weight:
            description: The share of requests that this SRV entry gets, among the entries with the same priority.
            type: int
            default: 0
      txt:
        description:
          - The TXT string of the name, up to 255 bytes long. The string must have no double quotes and no control
            characters.
        type: str
  state:
    description:
      - V(present) sets the answers that each record lists.
      - V(absent) removes the addresses, SRV entries and TXT string that each record lists. The name keeps its other
        answers.
      - To remove a name with all its answers, use V(absent) and give only O(records[].name) in the record.
    type: str
    choices: [present, absent]
    default: present
  append:
    description:
      - Add the listed addresses and SRV entries to the present answers of each name, instead of replacing the answers.
      - A name keeps its TXT string, unless the record has O(records[].txt).
      - You cannot use O(append) with O(state=absent) or with O(exclusive).
    type: bool
    default: false
    version_added: 0.3.0
  exclusive:
    description:
      - Also remove every name that is not in O(records).
      - You cannot use O(exclusive) with O(state=absent) or with O(append).
    type: bool
    default: false
  allow_restart:
    description:
      - Allow the module to restart a running network. After the restart, the module reconnects the network's guests.
      - Adding a wildcard, such as V(*.apps.lab.test), needs a restart if the network does not have that wildcard yet.
      - Removing an answer from a hand-written C(address=), C(host-record=) or C(cname=) option of dnsmasq needs a
        restart.
      - Changing the names of an address needs a restart if the address has several C(<host>) entries that libvirt
        cannot tell apart. An example is two entries with the same names.
      - A large change needs a restart, because libvirt rewrites the whole network for each single update. A change is
        large if it has more than 50 TXT and SRV entries, or more than 1,000 addresses.
      - If the network already has more than 1,000 addresses, a smaller change already counts as large. On a network
        with 10,000 addresses, a change of more than 100 addresses needs a restart.
    type: bool
    default: false
notes:
  - The module writes the wildcard C(*.ZONE) as a CNAME to C(wildcard-target.ZONE). The module gives the wildcard's
    addresses to the name C(wildcard-target.ZONE).
  - After you remove a wildcard from a running network, the names under the wildcard still get that CNAME, but no
    address. The CNAME goes away at the next restart of the network.
  - If the network has a hand-written C(cname=*.ZONE,TARGET) option, the module changes the wildcard's addresses by
    changing the addresses of TARGET. The module does not use TARGET in this way if TARGET is also in O(records), has a
    DHCP reservation or has another alias.
  - The dnsmasq option C(address=/NAME/IP) counts as two records, C(NAME) and C(*.NAME). If you change or remove one of
    the two records, the other record stays.
  - If you remove a name that is under a wildcard, the name gets the wildcard's addresses, and the module warns you.
  - O(state=absent) fails for a name that is under a wildcard from an C(address=) option of dnsmasq. Remove the wildcard
    too, or give the name an empty list of addresses.
  - An alias in a hand-written C(cname=) option always has the addresses of its target, unless O(records) gives the
    alias other addresses.
  - The module refuses a name that a C(txt-record=), C(srv-host=), C(interface-name=) or C(dynamic-host=) option serves.
    O(exclusive) does not remove such a name.
  - The module does not see names from DHCP leases, from other dnsmasq options or from files that dnsmasq reads.
  - A name without a dot stands for that name in the network's domain. In the domain C(lab.test), C(web) and
    C(web.lab.test) are the same name.
  - When the module adds the first record for an address that has a named DHCP reservation, the module also adds a
    record for the reservation's name. A reverse lookup of the address then still gives the reservation's name.
  - libvirt restarts dnsmasq for each TXT or SRV change. Each restart of dnsmasq stops DNS for about a quarter of a
    second.
seealso:
  - module: ocplab.libvirt.net_dns_info
"""

EXAMPLES = r"""
- name: Serve a cluster's names
  ocplab.libvirt.net_dns:
    network: lab
    allow_restart: true
    records:
      - {name: master-0.lab.test, addresses: [192.168.126.11]}
      - {name: api.lab.test, addresses: [192.168.126.10, 192.168.126.11]}
      - {name: "*.apps.lab.test", addresses: [192.168.126.51]}
      - {name: _etcd-server-ssl._tcp.lab.test, srv: [{target: master-0.lab.test, port: 2380}]}
      - {name: note.lab.test, txt: hello}

- name: Give a name one more address
  ocplab.libvirt.net_dns:
    network: lab
    records:
      - {name: api.lab.test, addresses: [192.168.126.12]}
    append: true

- name: Remove one address from a name
  ocplab.libvirt.net_dns:
    network: lab
    records:
      - {name: api.lab.test, addresses: [192.168.126.12]}
    state: absent

- name: Remove a name
  ocplab.libvirt.net_dns:
    network: lab
    records:
      - name: note.lab.test
    state: absent
"""

RETURN = r"""
restarted:
  description: Whether the module restarted the network. In check mode, whether the module would restart the network.
  type: bool
  returned: success
"""

from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils import _entry
from ..module_utils._basics.errors import Failure
from ..module_utils._virt import dns, dns_records
from ..module_utils._virt.connection import SYSTEM, connect
from ..module_utils._virt.dns_records import Answers


def main() -> None:
    srv = {
        "target": {"type": "str", "required": True},
        "port": {"type": "int", "required": True},
        "priority": {"type": "int", "default": 0},
        "weight": {"type": "int", "default": 0},
    }
    record = {
        "name": {"type": "str", "required": True},
        "addresses": {"type": "list", "elements": "str"},
        "srv": {"type": "list", "elements": "dict", "options": srv},
        "txt": {"type": "str"},
    }
    module = AnsibleModule(
        argument_spec={
            "network": {"type": "str", "required": True},
            "records": {"type": "list", "elements": "dict", "required": True, "options": record},
            "state": {"type": "str", "choices": ["present", "absent"], "default": "present"},
            "append": {"type": "bool", "default": False},
            "exclusive": {"type": "bool", "default": False},
            "allow_restart": {"type": "bool", "default": False},
            "uri": {"type": "str", "default": SYSTEM},
        },
        supports_check_mode=True,
    )
    params = module.params

    def work() -> dict[str, Any]:
        absent = params["state"] == "absent"
        if absent and params["exclusive"]:
            raise Failure("exclusive", "it has no meaning with `state: absent`", "Leave one of them out.")
        if params["append"] and (absent or params["exclusive"]):
            raise Failure("append", "it has no meaning with `state: absent` or `exclusive`", "Leave one of them out.")
        listed = dns_records.parse(params["records"], absent=absent)
        combine: dns.Combine = Answers.plus if params["append"] else Answers.replaced_by
        if absent:
            combine = Answers.minus
        network = params["network"].strip()
        with connect(params["uri"]) as connection:
            changes = dns.set_records(
                connection,
                network,
                listed,
                combine=combine,
                exclusive=params["exclusive"],
                allow_restart=params["allow_restart"],
                check_mode=module.check_mode,
            )
            in_force = dns.copies(connection, network)[0]
            state = in_force.read()
        if changes and changes[0].copy.live == in_force.live:
            state = changes[0].after
        result = {
            "changed": bool(changes),
            "restarted": any(change.restart_reason for change in changes),
            "warnings": dns.wildcard_warnings(state, dns.wanted_answers(state, listed, combine)),
        }
        if module._diff:
            result["diff"] = [change.diff() for change in changes]
        return result

    _entry.run(module, work, needs=["libvirt"])


if __name__ == "__main__":
    main()
