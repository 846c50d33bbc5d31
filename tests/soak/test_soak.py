"""Kill each job at every task boundary and at seeded random moments. A rerun finishes it, or destroy leaves nothing.

A rerun may be killed in its turn, further on; the last of each chain has to finish. The tests build on each other.
"""

import os
import random
import signal
import subprocess
import time
from pathlib import Path

import pytest
from practice.places import REQUEST_LOG
from support import virt
from support.playbooks import STATE, STORAGE, Play, assert_healthy, footprint, play, ssh
from support.tools import domains, sh, until, virsh

DICE = random.Random(int(os.environ.get("SOAK_SEED", 1)))
KILLS = []
MASTER = "192.168.126.11"
START = [
    "Check that the cluster can start",
    "Bring up the network",
    "Serve the cluster's names",
    "Start the machines",
    "Wait until the cluster is healthy",
]
CHECKS = ["Read the settings", "Check that nothing would stop", "Record the cluster"]
CREATE = [
    CHECKS[0],
    "Resolve the release",
    *CHECKS[1:],
    "Fetch the tools",
    *START[1:3],
    "Make the Ignition configs",
    START[3],
    "Wait for bootstrap",
    "Drop the bootstrap machine",
    "Delete the bootstrap machine",
    "Wait for the install",
    START[4],
]


def foreign_state():
    return (
        virsh("dumpxml", "lab-master-9"),
        virsh("net-dumpxml", "ocplab-lab-x"),
        sh("sha256sum", "/var/lib/libvirt/images/lab-master-0.qcow2"),
    )


@pytest.fixture(scope="module", autouse=True)
def clean():
    """Yield the footprint of a host that has only other people's things."""
    virt.define("lab-master-9", virt.disk(virt.qcow2(Path("/var/lib/libvirt/images/lab-master-0.qcow2"))))
    virsh("net-define", "/dev/stdin", stdin=virt.network_xml("ocplab-lab-x", "10.9.0"))
    before = foreign_state()
    yield footprint()
    assert foreign_state() == before


def kill(playbook, task, within=0.0, **variables):
    """Kill the playbook as this task begins, or at a random moment of the seconds after that."""
    run, delay = Play(playbook, **variables), DICE.uniform(0, within)
    while f": {task}" not in run.output:
        assert run.process.poll() is None, run.output
        time.sleep(0.01)
    time.sleep(delay)
    if run.process.poll() is None:
        KILLS.append(playbook)
        print(f"kill {len(KILLS)}: {playbook}, {delay:.2f} s into '{task}'", flush=True)
        run.kill()
    else:
        run.finish()


def credentials():
    return {path.name: path.read_bytes() for path in (STATE / "lab/auth").iterdir()}


def test_destroy_leaves_nothing_after_a_killed_create_even_if_it_is_killed_too(clean):
    for task in CREATE[3:]:
        kill("create", task, DICE.choice([0, 1.5, 1.5]))
        kill("destroy", "Remove the cluster", 1.8, name="lab")
        play("destroy", name="lab")
        assert footprint() == clean


def test_a_cut_download_a_libvirtd_restart_and_a_stopped_guest(switch):
    sh("rm", "-r", STORAGE / "cache")
    switch("cut-downloads", 5_000_000)
    switch("slow-bootstrap")
    REQUEST_LOG.write_text("")
    run = Play("create").reach("bootstrap, ")
    assert REQUEST_LOG.read_text().count(".qcow2.gz") > 1
    old = int(Path("/run/libvirtd.pid").read_text())
    os.kill(old, signal.SIGTERM)
    until(lambda: not Path(f"/proc/{old}").exists())
    time.sleep(3)
    subprocess.Popen(["libvirtd"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    run.reach("nodes Ready 1/1")
    virsh("destroy", "lab-master-0")
    assert "Domain lab-master-0: it is shut off" in run.finish(fails=True).words
    switch("slow-bootstrap", None)
    play("create")
    assert_healthy(["master-0"])
    play("destroy", name="lab")


def test_create_goes_on_after_each_kill():
    for task in CREATE:
        kill("create", task)
        kill("create", task, 1.5)
    play("create")
    assert_healthy(["master-0"])
    assert play("create").changed == 0


def test_scaling_goes_on_after_each_kill():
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


def test_there_were_at_least_100_kills():
    print({playbook: KILLS.count(playbook) for playbook in dict.fromkeys(KILLS)})
    assert len(KILLS) >= 100
