"""A cluster is saved in this lab, and restored in others that can reach no registry or mirror."""

import json
import os
import re
import stat
from pathlib import Path

import pytest
from ansible_collections.ocplab.libvirt.plugins.module_utils._prune import pruning
from practice.places import REQUEST_LOG, WEB, WORLD
from support.labs import Host
from support.playbooks import STATE, STORAGE, Play, assert_healthy, footprint, oc, play, ssh
from support.steps import LAB, step
from support.tools import domains, install_haproxy, module, sh, until

ARCHIVE = Path("/srv/archives/my lab.tar")
CHECKS = {"skip_checks": LAB["skip_checks"]}
DISK = "dd of=/dev/sda conv=sync,fsync"


def images():
    return {path: path.stat().st_ino for path in (STORAGE / "cache/v1/images").iterdir()}


@pytest.fixture
def other_hosts(tmp_path):
    """Yield a function that makes bare hosts with the archive, and returns them with their inventory."""
    made = []

    def make(count):
        sh("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", tmp_path / "key")
        made.extend(Host(tmp_path) for _ in range(count))
        for host in made:
            sh("cp", ARCHIVE, host.root / "srv/lab.tar")
            sh(
                *host.enter,
                "iptables",
                "-I",
                "INPUT",
                "-p",
                "tcp",
                "-m",
                "multiport",
                "--dports",
                "5000,5001,8080",
                "-j",
                "REJECT",
            )
            (host.root / "run/lab/switches/certificates-expired").touch()
        listed = {f"host-{number}": host.variables for number, host in enumerate(made)}
        (tmp_path / "hosts.json").write_text(json.dumps({"class": {"hosts": listed}}))
        return made, tmp_path / "hosts.json"

    yield make
    for host in made:
        host.process.kill()


class TestArchive:
    """These tests are the stages of one cluster's life."""

    def test_a_running_cluster_is_saved_and_runs_again_before_the_file_is_written(self):
        TestArchive.before = footprint()
        ARCHIVE.parent.mkdir(parents=True)
        play("create", master_disks="16M", owner="nobody", autostart=True)
        oc("create", "configmap", "mine")
        until(lambda: "sda" in ssh("master-0", "ls /dev"))
        ssh("master-0", f"echo mine >/var/data/file; echo extra | {DISK}", user="root")
        sh("virsh", "blockresize", "lab-master-0", "sdb", "32M")
        run = Play("save", archive=ARCHIVE, owner="nobody").reach("Write the archive")
        assert (domains("--state-running"), ARCHIVE.exists()) == (["lab-master-0"], False)
        assert "It holds the pull secret and all of the cluster's keys" in run.finish().output
        assert (stat.S_IMODE(ARCHIVE.stat().st_mode), ARCHIVE.owner(), os.listdir(ARCHIVE.parent)) == (
            0o600,
            "nobody",
            [ARCHIVE.name],
        )
        assert module("cluster_info")["clusters"][0]["snapshots"] == []
        assert "it exists. Choose another name" in play("save", archive=ARCHIVE, owner="nobody", fails=True).words

    def test_standard_tools_open_it(self, tmp_path):
        sh("tar", "-xf", ARCHIVE, "-C", tmp_path)
        assert sh("sha256sum", "--check", "SHA256SUMS", cwd=tmp_path).count("OK") > 8
        sh("qemu-img", "check", tmp_path / "disks/master-0/0.qcow2")
        assert json.loads((tmp_path / "ocplab-archive.json").read_text())["record"]["plan"]["name"] == "lab"

    def test_a_cluster_that_exists_is_never_overwritten(self):
        assert (
            "this host has a cluster of that name" in play("restore", archive=ARCHIVE, owner="nobody", fails=True).words
        )
        play("destroy", name="lab", owner="nobody")

    @pytest.mark.parametrize("count", [1, pytest.param(2, marks=pytest.mark.slow)])
    def test_another_host_gets_the_api_objects_and_the_nodes_files(self, other_hosts, count):
        hosts, inventory = other_hosts(count)
        given = {"users": {"alice": "hers"}, "master_memory": "300M", "subnet": "192.168.126.0/24", **CHECKS}
        run = play("restore", "-i", inventory, "--diff", hosts="class", archive="/srv/lab.tar", **given)
        assert run.output.count("--username=alice") == count
        assert len(re.findall(r"CSR \S+: approved", run.output)) == 2 * count
        for host in hosts:
            assert "mine" in host.oc("lab", "get", "configmaps")
            on_node = [*host.enter, "ssh", "-F", "/var/lib/ocplab/lab/auth/ssh_config", "root@master-0"]
            assert sh(*on_node, "cat /var/data/file; head -c 5 /dev/sda").split() == ["mine", "extra"]
            assert (host.root / "var/lib/ocplab/lab/auth/kubeconfig").owner() == "root"
            assert sh(*host.enter, "virsh", "-q", "list", "--autostart") == ""
            assert "307200 KiB" in sh(*host.enter, "virsh", "dominfo", "lab-master-0")

    def test_from_a_url_through_cuts_and_a_second_time_with_no_copy(self, switch):
        sh("cp", ARCHIVE, WORLD / "web/lab.tar")
        switch("cut-downloads", 20_000_000)
        before = images()
        assert (
            "+ domain lab-master-0" in play("restore", "--check", "--diff", archive=f"{WEB}/lab.tar", **CHECKS).output
        )
        assert (images(), footprint()) == (before, self.before)
        step("cluster_restore", archive=f"{WEB}/lab.tar", **CHECKS)
        first = images()
        assert [stat.S_IMODE(path.stat().st_mode) for path in first.keys() - before.keys()] == [0o400, 0o400]
        assert {
            Path(each["path"]) for each in module("image_cache", max_age="0")["removed"]
        } & first.keys() <= before.keys()
        first = images()
        step("cluster_teardown", name="lab", keep_images=True)
        cached = [*first, *(STORAGE / "cache/v1/tools").iterdir()]
        assert (
            pruning.unused_bytes(str(STATE), str(STORAGE), cached),
            pruning.unused_bytes(str(STATE), str(STORAGE), []) > 0,
        ) == (0, True)
        REQUEST_LOG.write_text("")
        step("cluster_restore", archive=f"{WEB}/lab.tar", **CHECKS)
        assert (images(), REQUEST_LOG.read_text().count("GET")) == (first, 1)
        assert (STORAGE / "clusters/lab/master-0.qcow2").stat().st_size < 2**20
        install_haproxy()
        again = step("cluster_restore", archive=ARCHIVE, expose=True, **CHECKS)
        assert ("~ expose: False -> True" in again["changes"], "keeps its present disks" in again["said"]) == (
            True,
            True,
        )
        step("cluster_restore", archive=ARCHIVE, expose=False, **CHECKS)

    @pytest.mark.slow
    def test_it_then_scales_and_takes_snapshots_and_a_snapshot_can_be_saved(self, tmp_path):
        assert "/nowhere" in play("create", workers=1, boot_image_source="/nowhere", lab_vars=False, fails=True).words
        play("create", workers=0, lab_vars=False)
        step("cluster_plan", reset="boot_image_source")
        assert "was restored from this archive before" in play("restore", archive=ARCHIVE, **CHECKS).words
        play("restore", archive=ARCHIVE, workers=1, **CHECKS)
        assert_healthy(["master-0", "worker-0"])
        play("snapshot", snapshot="two")
        play("create", workers=0, lab_vars=False)
        process = sh("virsh", "domid", "lab-master-0")
        play("save", snapshot="two", archive=ARCHIVE, overwrite=True)
        assert sh("virsh", "domid", "lab-master-0") == process
        play("destroy", name="lab")
        play("restore", archive=ARCHIVE, **CHECKS)
        assert_healthy(["master-0", "worker-0"])
        module("image_cache", max_age="0")
        step("cluster_plan", boot_image_source="/nowhere")
        assert "/nowhere" in play("replace", node="worker-0", fails=True).words
        assert_healthy(["master-0", "worker-0"])
        step("cluster_plan", reset="boot_image_source")
        play("replace", node="worker-0")

    def test_destroy_and_prune_leave_nothing(self):
        play("destroy", name="lab")
        assert [path for path in images() if stat.S_IMODE(path.stat().st_mode) == 0o400] == []
        module("image_cache", max_age="0")
        assert (images(), footprint()) == ({}, self.before)
