"""A copy's addresses, and a cluster's expiry."""

import dataclasses
import datetime
import time

import pytest
from ansible_collections.ocplab.libvirt.plugins.module_utils._basics.errors import Failure
from ansible_collections.ocplab.libvirt.plugins.module_utils._model import addresses, layout, lifetime
from support.variables import clean, gathered, planned


def copy_of(outside, **variables):
    record = planned(**variables)
    record.history.started = {node.disk_name: 1.0 for node in record.plan.nodes}
    record.plan = layout.under_name(record.plan, "ws-1", outside)
    return record


def test_a_copy_keeps_its_names_and_addresses_inside_and_can_become_an_original_again():
    plan = copy_of("192.168.255.0/24", workers=1).plan
    assert (plan.domain, plan.vm_name(plan.nodes[0])) == ("lab.ocplab.test", "ws-1-master-0")
    assert {node.address: node.reachable_at for node in plan.nodes} == {
        "192.168.126.11": "192.168.255.11",
        "192.168.126.51": "192.168.255.51",
    }
    assert layout.under_name(plan, "lab", None).nodes == planned(workers=1).plan.nodes


def test_a_small_block_has_room_for_three_more_nodes_and_then_refuses():
    block = str(next(iter(addresses.outside_candidates("10.20.1.0/26", 2))))
    record = copy_of(block, workers=1)
    scaled = planned(record, name="ws-1", workers=4, subnet="10.20.1.0/26").plan
    assert [node.reachable_at for node in scaled.nodes] == [f"10.20.1.{place}" for place in range(2, 7)]
    with pytest.raises(Failure, match=r"10\.20\.1\.0/29 has no free address"):
        planned(record, name="ws-1", workers=5)


@pytest.mark.parametrize(
    ("variables", "words"),
    [({"expose": True}, "which copies share"), ({"workers": 1, "worker_nics": "{bridge: br0}"}, "the same MAC")],
)
def test_what_a_copy_cannot_have(variables, words):
    with pytest.raises(Failure, match=words):
        planned(copy_of("192.168.255.0/24"), name="ws-1", **variables)


def test_a_job_for_one_cluster_refuses_a_number_of_copies():
    with pytest.raises(Failure, match="only restore and destroy"):
        gathered("cluster_machines", copies=3)


def expiring(value, plan=None, former="never"):
    plan = plan or planned().plan
    settings = dataclasses.replace(plan.settings, expires=clean("expires", value))
    return lifetime.with_deadline(dataclasses.replace(plan, settings=settings), former, is_given=True)


@pytest.mark.parametrize(
    ("value", "moment"),
    [
        ("2090-03-31 18:00 UTC", "2090-03-31T18:00+00:00"),
        ("2090-03-31T18:00:00+02:00", "2090-03-31T16:00+00:00"),
        (datetime.date(2090, 3, 31), "2090-04-01T00:00"),
    ],
)
def test_a_date_is_the_last_day_or_an_exact_time(value, moment):
    assert expiring(value).expires_at == datetime.datetime.fromisoformat(moment).timestamp()


def test_the_same_value_keeps_its_moment_and_another_counts_from_now():
    plan = dataclasses.replace(expiring("2d"), expires_at=time.time() + 60)
    assert expiring(" 2D", plan, "2d").expires_at == plan.expires_at
    assert expiring("3d", plan, "2d").expires_at == pytest.approx(time.time() + 3 * 86400, abs=60)
    assert expiring("Never", plan, "2d").expires_at is None


@pytest.mark.parametrize(
    ("value", "words"),
    [(0, "must be `never`"), ("2", "must be `never`"), ("03/04/2090", "must be"), ("2090-02-30", "must be"), ("6m", "months or minutes"), ("2020-01-01", "in the past")],
)  # fmt: skip
def test_an_unclear_expiry_is_refused(value, words):
    with pytest.raises(Failure, match=words):
        expiring(value)
