"""Scaling, snapshot, revert, save and restore under kills. The tests build on each other."""

import os
from pathlib import Path

from support.killing import HEALTH, KILLS, PLAN, START, kill
from support.playbooks import STATE, STORAGE, assert_healthy, footprint, play, ssh
from support.steps import LAB
from support.tools import domains, module, sh

MASTER = "192.168.126.11"
ARCHIVE = Path("/srv/archives/lab.tar")


def credentials():
    return [(STATE / "lab/auth" / name).read_bytes() for name in ("kubeconfig", "kubeadmin-password", "ssh-key")]


def test_scaling_goes_on_after_each_kill():
    play("create")
    before = credentials()
    for workers in (1, 0):
        for task, within in [
            (PLAN, 0),
            (PLAN, 1),
            (PLAN, 2),
            (START, 0),
            (START, 1),
            (START, 2),
            (START, 4),
            (HEALTH, 2),
        ]:
            for _ in range(2):
                kill("create", task, within, workers=workers)
        play("create", workers=workers)
        assert_healthy(["master-0", "worker-0"][: workers + 1])
        assert domains() == ["lab-master-0", "lab-master-9", "lab-worker-0"][: workers + 2]
    assert sorted(path.name for path in (STORAGE / "clusters/lab").glob("*worker*")) == []
    assert credentials() == before


def test_snapshot_and_revert_go_on_after_each_kill():
    before = credentials()
    for index in range(2):
        snapshot = {"name": "lab", "snapshot": f"s{index}", "snapshot_state": ("present", "latest")[index]}
        ssh(MASTER, f"rm -f /var/data/*; touch /var/data/kept-{index}")
        for within in (0, 2, 3, 4):
            kill("snapshot", "Take or delete", within, **snapshot)
        for task in (START, HEALTH):
            kill("snapshot", task, 1, **snapshot)
        play("snapshot", **snapshot)
        assert_healthy(["master-0"])
    for index in range(2):
        snapshot = {"name": "lab", "snapshot": f"s{index}"}
        for within in (0, 1.5, 2, 2):
            kill("revert", "Return the disks", within, **snapshot)
        for task in (START, HEALTH):
            kill("revert", task, 1, **snapshot)
        play("revert", **snapshot)
        assert_healthy(["master-0"])
        assert ssh(MASTER, "ls /var/data") == f"kept-{index}"
    assert credentials() == before


def kill_saves():
    for task, within in [("Check the file", 0), ("Check the file", 3), (START, 1), *[("Write the archive", 4)] * 4]:
        kill("save", task, within, archive=ARCHIVE, overwrite=True)
        if ARCHIVE.exists():
            assert sh("tar", "-tf", ARCHIVE).endswith(".qcow2")


def test_save_goes_on_after_each_kill_and_destroy_removes_what_it_left(clean):
    ARCHIVE.parent.mkdir(parents=True)
    kill_saves()
    play("save", archive=ARCHIVE, overwrite=True)
    assert os.listdir(ARCHIVE.parent) == [ARCHIVE.name]
    assert [each["name"] for each in module("cluster_info")["clusters"][0]["snapshots"]] == ["s0", "s1"]
    kill("save", "Write the archive", 2, archive=ARCHIVE, overwrite=True, snapshot="s1")
    play("destroy", name="lab")
    assert (os.listdir(ARCHIVE.parent), footprint()) == ([ARCHIVE.name], clean)


def test_restore_goes_on_after_each_kill_and_destroy_leaves_nothing(clean):
    given = {"archive": ARCHIVE, "skip_checks": LAB["skip_checks"]}
    moments = [*(("Check the host", within) for within in (0, 1.5, 2, 3, 4)), (START, 1), (HEALTH, 1)]
    for task, within in moments:
        kill("restore", task, within, **given)
        play("destroy", name="lab")
        assert footprint() == clean
    module("image_cache", max_age="0")
    for task, within in moments:
        kill("restore", task, within, **given)
    play("restore", **given)
    assert_healthy(["master-0"])
    assert ssh(MASTER, "ls /var/data") == "kept-1"
    play("destroy", name="lab")
    assert footprint() == clean


def test_copies_and_reap_go_on_after_each_kill_and_leave_nothing(clean):
    given = {"archive": ARCHIVE, "skip_checks": LAB["skip_checks"], "name": "ws", "copies": 2, "expires": "1s"}
    for within in (1, 2, 3, 4):
        kill("restore", "Make the copies", within, **given)
        kill("reap", "Destroy the expired", 2)
        play("destroy", name="ws", copies=2)
        assert footprint() == clean
    for within in (2, 3, 5, 20, 30, 30, 30):
        kill("restore", "Make the copies", within, **given)
    play("restore", **given)
    for name in ("ws-1", "ws-2"):
        assert_healthy(["master-0"], name)
    for _ in range(3):
        kill("reap", "Destroy the expired", 2)
    play("reap")
    assert footprint() == clean


def test_this_half_made_its_share_of_100_kills():
    print({playbook: KILLS.count(playbook) for playbook in dict.fromkeys(KILLS)})
    assert len(KILLS) >= 65
