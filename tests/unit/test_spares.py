"""Spare machines: from what users type to the plan."""

import pytest
from ansible_collections.ocplab.libvirt.plugins.module_utils._basics.errors import Failure
from support.variables import clean, planned

SPOKE = {"name": "spoke", "count": 2, "cluster": "spoke1"}


def booted(**variables):
    record = planned(**variables)
    record.history.started = {node.disk_name: 1.0 for node in record.plan.own_nodes}
    record.history.bootstrapped = 1.0
    return record


def test_spares_as_people_type_them():
    typed = "\ufeff- Name: ' Spoke'\r\n  count: '2'\r\n  firmware: UEFI\r\n  cluster: Spoke1\r\n"
    assert clean("spares", typed) == [{**SPOKE, "firmware": "uefi"}]


def test_spares_are_no_members_and_have_their_own_firmware():
    plan = planned(spares=[SPOKE], pools=[{"name": "gpu", "count": 1}], tpm=True).plan
    assert [node.name for node in plan.members] == ["master-0", "gpu-0"]
    assert [(plan.vm_name(spare), plan.firmware(spare), plan.has_tpm(spare)) for spare in plan.spares] == [
        ("lab-spoke-0", "uefi", False),
        ("lab-spoke-1", "uefi", False),
    ]
    assert len({node.address for node in plan.nodes}) == 4


@pytest.mark.parametrize(
    ("variables", "words"),
    [
        ({"spares": [{**SPOKE, "labels": {"a": "b"}}]}, "labels"),
        ({"spares": [{**SPOKE, "cluster": "lab"}]}, "lab is this cluster's own name"),
        ({"spares": [SPOKE], "pools": [{"name": "spoke", "count": 1}]}, "ocplab_pools has the name spoke too"),
        ({"spares": [{**SPOKE, "count": 20}], "subnet": "10.0.0.0/26"}, "the subnet has addresses for only"),
    ],
)
def test_what_cannot_work_is_refused(variables, words):
    with pytest.raises(Failure, match=words):
        planned(**variables)


@pytest.mark.parametrize(
    ("spares", "words"),
    [
        ([{**SPOKE, "firmware": "bios"}], "the spoke machines have uefi"),
        ([{**SPOKE, "disk": "10G"}], "cannot be changed in place"),
        ([{"name": "other", "count": 1}], "it leaves out the pool spoke"),
    ],
)
def test_a_change_that_would_lose_their_disks_is_refused(spares, words):
    with pytest.raises(Failure, match=words):
        planned(booted(spares=[SPOKE]), spares=spares)


def test_an_exclusive_definition_without_them_removes_them():
    plan = planned(booted(spares=[SPOKE]), exclusive=True).plan
    assert (plan.spares, [node.name for node in plan.to_remove]) == ([], ["spoke-0", "spoke-1"])
