"""Dual stack, from what users type to the plan."""

import dataclasses

import pytest
from ansible_collections.ocplab.libvirt.plugins.module_utils._basics.errors import Failure
from ansible_collections.ocplab.libvirt.plugins.module_utils._inputs import installer_input
from ansible_collections.ocplab.libvirt.plugins.module_utils._preflight import install_config
from support.variables import OKD, clean, planned


@pytest.mark.parametrize("typed", ["fd12:0:a::/64", " FD12:0000:000A:0::/64 ", "fd12:0:a:: / 64\r\n"])
def test_a_subnet_as_people_type_it(typed):
    assert clean("subnet6", typed) == "fd12:0:a::/64"


@pytest.mark.parametrize(
    ("variables", "words"),
    [
        ({"subnet6": "fd12::/48"}, "is not a /64"),
        ({"subnet6": "fd12::"}, "is not a /64"),
        ({"subnet6": "fd12::1/64"}, "Write fd12::/64"),
        ({"subnet6": "fe80::/64"}, "neither unique local nor global"),
        ({"subnet6": "fd12::%x'/64"}, "neither unique local nor global"),
        ({"subnet6": "10.0.0.0/24"}, "must be an IPv6 subnet"),
        ({"subnet6": "fd12::/64", "dual_stack": "no"}, "ocplab_dual_stack is false"),
        ({"subnet": "fd12::/64"}, "cannot have that alone"),
    ],
)
def test_a_refusal_names_the_cause(variables, words):
    with pytest.raises(Failure, match=words):
        planned(**variables)


def test_each_node_has_its_own_address_with_the_digits_of_its_place():
    plan = planned(subnet="10.20.0.0/16", subnet6="fd12::/64", workers=200, pools=[{"name": "gpu", "count": 2}]).plan
    found = {node.name: plan.network.address6(node) for node in plan.nodes}
    assert [found[name] for name in ("master-0", "worker-9", "gpu-0")] == ["fd12::11", "fd12::60", "fd12::6:5534"]
    assert len(set(found.values())) == len(plan.nodes)


def test_the_stack_is_kept_and_never_changes():
    stored = planned(subnet6="fd12::/64")
    assert planned(stored).plan == planned(stored, dual_stack=True).plan == stored.plan
    for change in ({"dual_stack": False}, {"subnet6": "fd13::/64"}, {"reset": "dual_stack"}):
        with pytest.raises(Failure, match="destroy the cluster first"):
            planned(stored, **change)


@pytest.mark.parametrize(("version", "count"), [("4.19.0-okd-scos.1", 2), ("4.20.0-okd-scos.1", 0)])
def test_the_kernel_argument_is_added_where_the_installer_does_not(version, count):
    plan = planned(None, dataclasses.replace(OKD, version=version), subnet6="fd12::/64").plan
    arguments = [each["spec"]["kernelArguments"] for each in installer_input.own_manifests(plan)]
    assert arguments == [["ip=dhcp,dhcp6"]] * count


def test_ipv6_cannot_come_first():
    record = planned(
        subnet6="fd12::/64", install_config={"networking": {"serviceNetwork": ["fd20::/112", "172.30.0.0/16"]}}
    )
    (problem,) = install_config.problems(record.plan, record.secrets, record.addons)
    assert problem.remedy == "Put an IPv4 range first."
