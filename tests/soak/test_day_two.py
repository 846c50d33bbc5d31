"""Scaling, snapshot and revert under kills. The tests build on each other."""

from support.killing import CHECKS, KILLS, START, kill
from support.playbooks import STATE, STORAGE, assert_healthy, footprint, play, ssh
from support.tools import domains

MASTER = "192.168.126.11"


def credentials():
    return {path.name: path.read_bytes() for path in (STATE / "lab/auth").iterdir()}


def test_scaling_goes_on_after_each_kill():
    play("create")
    before = credentials()
    for workers, last in [(1, []), (0, ["Drain and remove"])]:
        for task in [*CHECKS, *START[1:4], *last, START[4]]:
            kill("create", task, workers=workers)
            if task not in CHECKS[:2]:
                kill("create", task, 2, workers=workers)
        play("create", workers=workers)
        assert_healthy(["master-0", "worker-0"][: workers + 1])
        assert domains() == ["lab-master-0", "lab-master-9", "lab-worker-0"][: workers + 2]
    assert sorted(path.name for path in (STORAGE / "clusters/lab").glob("*worker*")) == []
    assert credentials() == before


def test_snapshot_and_revert_go_on_after_each_kill(clean):
    before = credentials()
    for index in range(2):
        snapshot = {"name": "lab", "snapshot": f"s{index}"}
        ssh(MASTER, f"rm -f /var/data/*; touch /var/data/kept-{index}")
        for within in (0, 2, 3, 4):
            kill("snapshot", "Take or delete", within, **snapshot)
        for task in START if not index else ():
            kill("snapshot", task, **snapshot)
        play("snapshot", **snapshot)
        assert_healthy(["master-0"])
    for index in range(2):
        snapshot = {"name": "lab", "snapshot": f"s{index}"}
        for within in (0, 1.5, 2, 2):
            kill("revert", "Return the disks", within, **snapshot)
        for task in START if not index else ():
            kill("revert", task, **snapshot)
        play("revert", **snapshot)
        assert_healthy(["master-0"])
        assert ssh(MASTER, "ls /var/data") == f"kept-{index}"
    assert credentials() == before
    play("destroy", name="lab")
    assert footprint() == clean


def test_this_half_made_its_share_of_100_kills():
    print({playbook: KILLS.count(playbook) for playbook in dict.fromkeys(KILLS)})
    assert len(KILLS) >= 47
