"""From variables and a record to a plan."""

import dataclasses
import json

import pytest
from ansible_collections.ocplab.libvirt.plugins.module_utils._basics.errors import Failure
from ansible_collections.ocplab.libvirt.plugins.module_utils._model import layout
from ansible_collections.ocplab.libvirt.plugins.module_utils._model import sizes as size_rules
from ansible_collections.ocplab.libvirt.plugins.module_utils._model.history import Snapshot
from ansible_collections.ocplab.libvirt.plugins.module_utils._model.plan import default_firmware
from ansible_collections.ocplab.libvirt.plugins.module_utils._model.variables import RECORDED, Settings
from ansible_collections.ocplab.libvirt.plugins.module_utils._release.boot_image import BootImage, has_live_iso
from ansible_collections.ocplab.libvirt.plugins.module_utils._store import formats
from support.samples import SECRET
from support.variables import OCP, OKD, planned, proposal

GIB = 2**30


def booted(**variables):
    record = planned(**variables)
    record.history.started = {node.disk_name: 1.0 for node in record.plan.nodes}
    return record


def sizes(record):
    return {node.name: (node.vcpus, node.memory // GIB, node.disks[0].size // GIB) for node in record.plan.nodes}


def test_sizes_default_to_the_documented_minimums():
    assert sizes(planned(method="bootstrap")) == {"bootstrap": (4, 8, 100), "master-0": (8, 16, 120)}
    three = sizes(planned(masters=3, workers=1))
    assert (three["master-2"], three["worker-0"]) == ((4, 16, 100), (2, 8, 100))


@pytest.mark.parametrize(
    ("version", "variables", "method", "memory"),
    [
        ("4.14.9", {}, "in-place", 16),
        ("4.18.9", {"workers": 2}, "in-place", 16),
        ("4.19.0", {}, "in-place", 20),
        ("5.0.1", {}, "in-place", 20),
        ("4.22.0-okd-scos.1", {}, "in-place", 20),
        ("5.0.0-okd-scos.1", {}, "bootstrap", 16),
        ("5.0.0-okd-scos.1", {"method": " In-Place"}, "in-place", 20),
        ("4.20.2", {"masters": 3}, "bootstrap", 16),
        ("4.20.2", {"master_memory": "16G"}, "in-place", 16),
        ("4.20.2", {"master_memory": "32G"}, "in-place", 32),
    ],
)
def test_the_method_and_the_memory_follow_the_release(version, variables, method, memory):
    release = dataclasses.replace(OKD if "okd" in version else OCP, version=version)
    record = planned(None, release, **variables)
    assert (record.plan.settings.method, sizes(record)["master-0"][1]) == (method, memory)
    assert ("bootstrap" in sizes(record)) == (method == "bootstrap")


def test_defaults_follow_another_release_until_a_vm_has_booted_and_choices_stay():
    later = dataclasses.replace(OKD, version="5.0.0-okd-scos.1")
    for first, expected in [({}, ("bootstrap", 16)), ({"master_memory": "32G"}, ("bootstrap", 32))]:
        found = proposal(planned(**first), later, release=later.version).settings
        assert (found.method, found.master_memory // GIB) == expected
    chosen = proposal(planned(method="bootstrap"), OKD, release="4.21.0-okd-scos.1").settings
    assert chosen.method == "bootstrap"


def test_the_default_firmware_may_be_named_later():
    assert planned(booted(), firmware=default_firmware()).plan.settings.firmware is None


def test_only_a_lone_master_boots_in_place():
    with pytest.raises(Failure, match="ocplab_method: only a lone master"):
        planned(masters=3, method="in-place")


def test_a_source_of_images_serves_both_kinds_and_counts_for_in_place_only_with_an_iso(tmp_path):
    iso, disk = BootImage("https://r.test/live.iso", ""), BootImage("https://r.test/q.qcow2.gz", "")
    assert [image.located("http://m.test/a/Mine.ISO") for image in (iso, disk)] == [
        "http://m.test/a/Mine.ISO",
        "http://m.test/a/q.qcow2.gz",
    ]
    (tmp_path / "mine").touch()
    assert [image.located(f"{tmp_path}/mine") for image in (iso, disk)] == [f"{tmp_path}/live.iso", f"{tmp_path}/mine"]
    assert not any(map(has_live_iso, [str(tmp_path), f"{tmp_path}/mine", "http://m.test/a"]))
    (tmp_path / "live.iso").touch()
    assert all(map(has_live_iso, [str(tmp_path), "http://m.test/a/Mine.ISO"]))


def test_a_plan_is_frozen_and_has_no_secret():
    secret = {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "s"}, "stringData": {"k": "planted"}}
    record = planned(
        pull_secret=SECRET,
        proxy="http://me:planted@proxy.test:3128",
        install_config={"proxy": {"httpProxy": "http://me:planted@proxy.test"}},
        users={"alice": "planted"},
        manifests=[secret],
    )
    stored = json.dumps(formats.record_document(formats.StoredCluster(record.plan, record.history, None, {})))
    for text in (stored, repr(record.plan), repr(record), repr(record.secrets), repr(record.addons)):
        assert "planted" not in text
        assert json.loads(SECRET)["auths"]["registry.test"]["auth"] not in text
    assert json.dumps(formats.secrets_document(record.secrets, record.addons)).count("planted") == 4
    with pytest.raises(dataclasses.FrozenInstanceError):
        record.plan.settings.workers = 1


def test_what_is_not_set_keeps_its_record_and_reset_returns_it_to_the_default():
    changed = {"workers": 2, "master_memory": "32G", "expose": True, "mirror_url": "/m", "pull_secret": SECRET}
    before = booted(**changed)
    same = planned(before)
    assert (same.plan, vars(same.secrets)) == (before.plan, vars(before.secrets))
    after = planned(before, reset=list(changed))
    assert (after.plan.settings, after.secrets.pull_secret) == (planned().plan.settings, None)
    assert [node.name for node in after.plan.to_remove] == ["worker-0", "worker-1"]


@pytest.mark.parametrize(
    ("name", "first", "second"),
    [("masters", 3, 1), ("base_domain", "a.test", "b.test"), ("storage_dir", "/a", "/b")],
)
def test_what_can_never_change(name, first, second):
    for change in ({name: second}, {"reset": name}):
        with pytest.raises(Failure, match=f"ocplab_{name}: cluster lab has {first}, which cannot be changed"):
            planned(planned(**{name: first}), **change)


@pytest.mark.parametrize(
    ("name", "first", "second"),
    [
        ("proxy", "me:planted@a.test:1", "b.test:1"),
        ("master_disk", "200G", "300G"),
        ("worker_disk", "200G", "300G"),
        ("install_config", {"fips": False}, {"fips": True}),
        ("no_proxy", "a.test", "b.test"),
    ],
)
def test_what_can_change_only_until_a_vm_has_booted(name, first, second):
    def value(record):
        return {**vars(record.plan.settings), **vars(record.secrets)}[RECORDED[name].field]

    assert value(planned(planned(workers=1, **{name: first}), **{name: second})) == value(planned(**{name: second}))
    before = booted(workers=1, **{name: first})
    assert value(planned(before, **{name: first})) == value(before)
    for change in ({name: second}, {"reset": name}):
        with pytest.raises(Failure, match="cannot be changed") as caught:
            planned(before, **change)
        assert "planted" not in str(caught.value)


def test_a_used_disk_keeps_its_size_and_new_workers_may_have_another():
    none_left = planned(booted(workers=1), workers=0, worker_disk="200G")
    assert none_left.plan.to_remove[0].disks[0].size == 100 * GIB
    assert sizes(planned(booted(method="bootstrap"), workers=1, worker_disk="200G", bootstrap_disk="1T")) == {
        "bootstrap": (4, 8, 100),
        "master-0": (8, 16, 120),
        "worker-0": (2, 8, 200),
    }


def test_a_new_node_takes_no_file_that_is_there_or_retired():
    record = planned(workers=2, method="bootstrap")
    plan = dataclasses.replace(record.plan, nodes=record.plan.nodes[:2], kept_for_snapshots=record.plan.nodes[2:3])
    again = layout.with_nodes(plan, record.history, ["worker-0.2.ign", "worker-1.qcow2", "master-0.qcow2"])
    assert [node.disk_name for node in again.members] == ["master-0", "worker-0.3", "worker-1.2"]
    assert [node.address for node in again.members] == [node.address for node in record.plan.members]


def test_a_revert_brings_back_the_nodes_with_todays_sizes():
    then = booted(workers=1)
    snapshot = Snapshot("s", "tag", 1.0, tuple(then.plan.members))
    now = planned(then, workers=0, worker_memory="12G", master_vcpus=10)
    now.history.bootstrapped = 1
    now.change_plan(to_remove=(), kept_for_snapshots=now.plan.to_remove)
    now.plan = layout.as_at(snapshot, now.plan, now.history)
    assert sizes(now) == {"master-0": (10, 20, 120), "worker-0": (2, 12, 100)}
    assert (now.plan.settings.workers, now.plan.kept_for_snapshots) == (1, ())


@pytest.mark.parametrize("version", ["4.18.9", "4.20.2", "4.21.3", "4.22.0-okd-scos.10", "5.0.0-okd-scos.1"])
def test_asking_for_less_memory_never_needs_more(version):
    release = dataclasses.replace(OKD if "okd" in version else OCP, version=version)
    needs = [
        sum(node.memory for node in planned(None, release, master_memory=f"{size}G").plan.nodes)
        for size in range(14, 25)
    ]
    assert needs == sorted(needs)


@pytest.mark.parametrize(
    ("version", "host_cpus", "vcpus"), [("4.21.3", 4, 8), ("4.22.1", 2, 4), ("4.22.1", 6, 6), ("4.22.1", 64, 8)]
)
def test_from_4_22_one_node_fits_the_hosts_cpus(version, host_cpus, vcpus):
    settings = size_rules.with_defaults(Settings(), dataclasses.replace(OCP, version=version), host_cpus=host_cpus)
    assert settings.master_vcpus == vcpus


def test_in_place_drops_a_recorded_release_that_is_not_known_to_install_so():
    stored = planned(None, dataclasses.replace(OKD, version="5.0.0-okd-scos.1"), method="bootstrap")
    again = proposal(stored, method="in-place")
    assert (again.release, again.prefers_in_place) == (None, True)
