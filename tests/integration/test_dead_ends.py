"""A full disk, lost secrets and a record from a later release each leave a way on. No guest has to run for that."""

import json
import re
import shutil
from pathlib import Path

import pytest
from ansible_collections.ocplab.libvirt.plugins.module_utils._store import record
from support.playbooks import STATE, footprint
from support.releases import SECRET
from support.steps import LAB, edit_history, step, switched_off_cluster
from support.tools import domains, module, sh, until, virsh

SMALL = Path("/var/lib/libvirt/images/small")


@pytest.fixture(autouse=True)
def nothing_is_left():
    before = footprint()
    yield
    step("cluster_teardown", name="lab")
    sh("umount", "--lazy", SMALL, check=False)
    assert footprint() == before


def installed_cluster(**variables):
    where = switched_off_cluster(**variables)
    edit_history(state_dir=where["state_dir"], bootstrapped=1, installed=1)
    step("cluster_plan", state_dir=where["state_dir"])
    step("cluster_machines", remove_surplus=True)
    virsh("destroy", "lab-master-0")


def fill_the_disk():
    sh("bash", "-c", f"cat /dev/zero >>{SMALL}/filler", check=False)
    assert shutil.disk_usage(SMALL).free == 0


def write_to_the_disk(mebibytes):
    sh("qemu-io", "-c", f"write -P 7 100M {mebibytes}M", SMALL / "disks/clusters/lab/master-0.qcow2")


@pytest.mark.slow
def test_on_a_full_disk_a_snapshot_can_be_reverted_to_and_deleted():
    sh("mount", "--mkdir", "-t", "tmpfs", "-o", "size=600M,mode=755", "tmpfs", SMALL)
    installed_cluster(storage_dir=SMALL / "disks", state_dir=SMALL / "state", skip_checks=[*LAB["skip_checks"], "disk"])
    step("cluster_snapshot", snapshot="first")
    write_to_the_disk(80)
    fill_the_disk()
    step("cluster_snapshot", name="lab", snapshot="first", revert=True)
    assert shutil.disk_usage(SMALL).free > 60 * 2**20

    write_to_the_disk(40)
    (SMALL / "filler").unlink()
    step("cluster_snapshot", snapshot="second")
    write_to_the_disk(40)
    fill_the_disk()
    virsh("start", "lab-master-0")
    until(lambda: domains("--state-paused"))
    assert step("cluster_snapshot", snapshot="second", snapshot_state="absent")["snapshots"] == ["first"]
    assert shutil.disk_usage(SMALL).free > 30 * 2**20
    step("cluster_machines")
    assert domains("--state-running") == ["lab-master-0"]


def test_save_checks_its_place_before_it_stops_anything():
    installed_cluster()
    virsh("start", "lab-master-0")
    for options, words in (
        ("ro", "root cannot write there (Read-only file system)"),
        ("size=1M", "it has 1M free, and the archive needs about"),
    ):
        sh("mount", "--mkdir", "-t", "tmpfs", "-o", options, "tmpfs", SMALL)
        refused = step("cluster_archive", state="prepared", archive=SMALL / "lab.tar", fails=True)
        sh("umount", SMALL)
        assert (words in refused["msg"], refused["changes"]) == (True, [])


def test_without_its_secrets_a_cluster_is_listed_stopped_started_and_spared_and_create_takes_them_anew():
    installed_cluster(pull_secret=SECRET)
    (STATE / "lab/ocplab-secrets.json").unlink()
    found = module("cluster_info")
    assert ([each["name"] for each in found["clusters"]], found["leftovers"]) == (["lab"], [])
    assert "ocplab-secrets.json: it is missing" in str(found["warnings"])
    assert "recorded for cluster lab" in str(module("image_cache", max_age="0")["kept"])
    step("cluster_machines", state="stopped")
    step("cluster_snapshot", snapshot="first")
    step("cluster_machines")
    for refused in (
        step("cluster_archive", state="prepared", archive="/srv/a.tar", fails=True),
        step("cluster_plan", pull_secret=SECRET, fails=True),
    ):
        assert "name in ocplab_reset those that the cluster never had" in refused["msg"]
    step("cluster_plan", pull_secret=SECRET, reset="proxy, install_config")
    assert json.loads(record.load(str(STATE), "lab").secrets.pull_secret) == json.loads(SECRET)


def test_a_record_from_a_later_release_is_called_too_new_and_nobody_is_told_to_destroy_it():
    step("cluster_plan", **LAB)
    path = STATE / "lab/ocplab-cluster.json"
    original = path.read_text()
    path.write_text(original.replace('"masters"', '"motd": "hello", "masters"'))
    for said in (json.dumps(module("cluster_info")), step("cluster_plan", fails=True)["msg"]):
        assert ("it is too new" in said, re.search("damaged|destroy|No clusters", said)) == (True, None)
    assert step("preflight_info", **LAB, name="other")["problems"] == []
    path.write_text(original)
