"""Preflight, and what create refuses before a VM exists."""

import json
import os
import re
import socket
import time

from ansible_collections.ocplab.libvirt.plugins.module_utils._cluster.checks import problem, resources
from ansible_collections.ocplab.libvirt.plugins.module_utils._cluster.intent import Intent
from practice.places import CHECKOUT, REGISTRY
from support import virt
from support.playbooks import footprint, play
from support.releases import PULLSPECS, SECRET, digest, own_installer
from support.tools import module, sh, virsh
from support.variables import LAB, given

WRONG_SECRET = json.dumps({"auths": {"other.test": {"auth": "YTpi"}}})


def problems(tag="4.20.0-okd-scos.10", clock=0, **variables):
    """Run the step alone, and return what it finds by check."""
    request = json.loads(given(**{**LAB, **variables}).dump())
    request["run"]["clock"] += clock
    resolved = {
        "version": tag.removesuffix("-x86_64"),
        "digest": digest(tag),
        "pullspec": PULLSPECS[tag],
        "distribution": "okd" if "okd" in tag else "ocp",
        "architecture": "x86_64",
    }
    result = module("step_preflight_info", request=json.dumps(request), resolved=resolved, fails=None)
    assert "problems" in result or not result.get("failed"), result
    return {each["check"]: f"{each['found']} | {each['needed']}" for each in result.get("problems", [])}


def test_all_problems_come_in_one_table_and_nothing_is_made(tmp_path):
    before = footprint()
    virt.define("lab-master-0")
    (tmp_path / "closed").mkdir(0o700)
    try:
        run = play(
            "create", skip_checks=[], masters=2, release="4.30", master_memory="900G", subnet="10.128.0.0/24",
            storage_dir=tmp_path / "closed/disks", ssh_keys="ssh-rsa AAAA", fails=True,
        )  # fmt: skip
    finally:
        virt.undefine("lab-master-0")
    assert re.search(r"CHECK +FOUND +NEEDED +REMEDY", run.output)
    listed = set(re.findall(r"^\[localhost\] (\w+) ", run.output, re.MULTILINE))
    assert listed >= {"input", "ssh_keys", "release", "kvm", "memory", "sizes", "storage_access", "subnet", "names"}
    assert footprint() == before
    assert not (tmp_path / "closed/disks").exists()


def test_preflight_alone_passes_and_changes_nothing():
    before = footprint()
    run = play("preflight")
    assert (run.changed, footprint()) == (0, before)
    assert "nothing would stop an install of 4.20.0-okd-scos.10" in run.output


def test_bad_input_to_other_playbooks():
    assert "destroy has no default" in play("destroy", fails=True).output
    assert "Did you mean ocplab_name?" in play("stop", nmae="other", fails=True).output


def test_a_subnet_may_overlap_nothing():
    virsh("net-define", "/dev/stdin", stdin=virt.network_xml("stopped", "192.168.126"))
    sh("ip", "route", "add", "blackhole", "192.168.127.0/24", "table", "52")
    try:
        for subnet, owner in [
            ("192.168.126.0/25", "libvirt network stopped"),
            ("192.168.0.0/16", "the host's route 192.168.127.0/24"),
            ("100.64.1.0/24", "OVN's join"),
            ("172.30.0.0/24", "service network"),
        ]:
            assert owner in problems(subnet=subnet)["subnet"]
        assert "+ network ocplab-lab, 192.168.128.0/24" in play("create", "--check", "--diff").output
    finally:
        virt.remove("net", "stopped")
        sh("ip", "route", "flush", "table", "52")


def test_the_host_is_measured(tmp_path):
    virt.define("greedy")
    virsh("start", "greedy", "--paused")
    sh("mount", "-t", "tmpfs", "-o", "size=1G", "tmpfs", "/mnt")
    try:
        with socket.create_server(("", 443)):
            found = problems(
                clock=3600,
                skip_checks="sizes",
                master_vcpus=200,
                master_memory="9T",
                storage_dir="/mnt/disks",
                expose=True,
            )
    finally:
        virt.undefine("greedy")
        sh("umount", "/mnt")
    assert "256M is running guests'" in found["memory"]
    assert "the bootstrap VM included" in found["memory"]
    assert "200, for the largest VM" in found["cpus"]
    assert "1G free for /mnt/disks" in found["disk"]
    assert "behind the controller" in found["clock"]
    assert f"(process {os.getpid()}) listens on port 443" in found["ports"]


def test_a_slow_disk_is_named(monkeypatch):
    monkeypatch.setattr(os, "fdatasync", lambda _: time.sleep(0.2))
    (found,) = resources.fsync(Intent.read(given(storage_dir="/var/lib/libvirt/images/new")), problem.Virt())
    assert re.fullmatch(r"an fsync takes \d{3,} ms on the disk of /var/lib/libvirt/images", found.found)


def test_the_release_is_tried_before_any_download(tmp_path):
    assert problems("4.20.2-x86_64", pull_secret=SECRET) == {}
    assert f"{REGISTRY}/private/content@" in problems("4.20.2-x86_64", pull_secret=WRONG_SECRET)["pull_secret"]
    assert "OCP cannot be pulled without one" in problems("4.20.2-x86_64")["input"]
    assert "too old" in problems("4.15.0-0.okd-2024-03-10-010116")["input"]
    assert "not trusted" in problems(ca_file=None)["release"]
    for version in ("4.19.0-okd-scos.19", "4.20.2"):
        assert re.search(
            f"{version}.*4.20.0-okd-scos.10", problems(installer=own_installer(tmp_path, version))["installer"]
        )


def test_make_cluster_says_at_once_that_this_host_cannot():
    output = sh("bash", "-c", "make cluster 2>&1; echo status $?", cwd=CHECKOUT)
    assert all(words in output for words in ("There is no /dev/kvm", "make demo", "status 2"))
    with_kvm = "mount -t tmpfs tmpfs /dev && touch /dev/{kvm,null} && echo vmx >/dev/cpu && mount --bind /dev/cpu /proc/cpuinfo"
    output = sh("unshare", "--mount", "bash", "-c", f"{with_kvm}; make cluster 2>&1; echo status $?", cwd=CHECKOUT)
    assert all(words in output for words in ("There is no route to", "make demo", "status 2"))
