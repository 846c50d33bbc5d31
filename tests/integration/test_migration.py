"""Clusters, snapshots and archives that earlier releases have made, taken through their life by this release."""

import json

import pytest
from practice.places import CHECKOUT, PASSWORD
from support.playbooks import STATE, STORAGE, assert_healthy, footprint, play, ssh
from support.releases import SECRET
from support.steps import LAB
from support.tools import domains, sh

FORMAT_1, FORMAT_2 = "3e089cc", "9ef2500"
GIT = ("git", "-c", "safe.directory=*", "-C", CHECKOUT)


def checked_out(commit, tmp_path):
    """Return the arguments with which `play` runs the collection as it was at this commit."""
    if not sh(*GIT, "rev-parse", "--verify", "--quiet", f"{commit}^{{commit}}", check=False):
        pytest.skip(f"this clone's history does not reach back to {commit}")
    folder = tmp_path / "ansible_collections/ocplab/libvirt"
    folder.mkdir(parents=True)
    sh(*GIT, "archive", f"--output={tmp_path}/old.tar", commit)
    sh("tar", "-xf", tmp_path / "old.tar", "-C", folder)
    return {"env": {"ANSIBLE_COLLECTIONS_PATH": str(tmp_path), "PYTHONPATH": ""}, "settle_time": None}


def stored():
    paths = [*(STATE / "lab").rglob("*"), STORAGE / "clusters/lab/ocplab-owner.xml"]
    return {str(path.relative_to(path.parents[1])): path.read_bytes() for path in paths if path.is_file()}


@pytest.mark.slow
def test_format_1_is_rerun_scaled_reverted_and_destroyed(tmp_path):
    old = checked_out(FORMAT_1, tmp_path)
    before, auth = footprint(), json.loads(SECRET)["auths"].popitem()[1]["auth"].encode()
    play("create", pull_secret=SECRET, **old)
    play("create", workers=1, **old)
    key = ["-i", STATE / "lab/auth/ssh-key", "-oStrictHostKeyChecking=no", "-oUserKnownHostsFile=/dev/null"]
    sh("ssh", *key, "core@192.168.126.51", "touch /var/data/mark")
    play("snapshot", snapshot="old", **old)
    play("create", workers=0, **old)
    format_1 = stored()
    assert auth in format_1["snapshots/old.json"]

    assert "Snapshot of lab: old" in play("status").output
    for playbook, *options in (["doctor"], ["preflight"], ["prune"], ["create", "--check"], ["revert", "--check"]):
        play(playbook, *options, name="lab", snapshot="old")
    assert stored() == format_1

    run = play("create", "--diff", pull_secret=SECRET)
    changes = [line for line in run.output.splitlines() if line[:2] in ("+ ", "- ", "~ ")]
    assert changes == [
        *(f"+ {STATE}/lab/auth/{name}" for name in ("ssh_config", "nodes.json", "ca.crt", "oc")),
        "~ port 22623: closed to all but root and the nodes",
    ]
    holders = {name for name, content in stored().items() if auth in content}
    assert holders == {"lab/ocplab-secrets.json", "install/.openshift_install_state.json"}
    assert PASSWORD not in run.output
    assert "newer ocplab.libvirt" in play("stop", fails=True, **old).words

    play("create", workers=1)
    assert ssh("worker-0", "ls /var/data") == ""
    play("revert", name="lab", snapshot="old")
    assert_healthy(["master-0", "worker-0"])
    assert (ssh("worker-0", "ls /var/data"), domains()) == ("mark", ["lab-master-0", "lab-worker-0"])
    play("destroy", name="lab")
    assert footprint() == before


def test_destroy_needs_no_migration(tmp_path):
    old = checked_out(FORMAT_1, tmp_path)
    before = footprint()
    assert "is less than the boot image's" in play("create", master_disk="2M", fails=True, **old).words
    play("destroy", name="lab")
    assert footprint() == before


@pytest.mark.slow
def test_format_2_is_rerun_scaled_reverted_restored_and_destroyed(tmp_path):
    old = checked_out(FORMAT_2, tmp_path)
    before, archive = footprint(), tmp_path / "lab.tar"
    play("create", workers=1, **old)
    ssh("worker-0", "touch /var/data/mark")
    play("snapshot", snapshot="old", **old)
    play("save", snapshot="old", archive=archive, **old)
    format_2 = stored()
    assert "Snapshot of lab: old" in play("status").output
    play("create", "--check")
    assert stored() == format_2

    run = play("create", "--diff")
    assert [line for line in run.output.splitlines() if line[:2] in ("+ ", "- ", "~ ")] == [
        f"+ {STATE}/lab/auth/nodes.json",
        f"+ {STATE}/lab/auth/ca.crt",
    ]
    assert json.loads((STATE / "lab/ocplab-cluster.json").read_text())["format"] == 3
    assert "newer ocplab.libvirt" in play("stop", fails=True, **old).words
    play("create", workers=0)
    play("revert", name="lab", snapshot="old")
    assert ssh("worker-0", "ls /var/data") == "mark"
    play("destroy", name="lab")
    play("restore", archive=archive, skip_checks=LAB["skip_checks"])
    assert_healthy(["master-0", "worker-0"])
    assert ssh("worker-0", "ls /var/data") == "mark"
    play("destroy", name="lab")
    assert footprint() == before
