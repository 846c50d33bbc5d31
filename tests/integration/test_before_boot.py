"""create, up to the start of the VMs."""

import base64
import json
import re
import time
from pathlib import Path

import pytest
from support import virt
from support.playbooks import STATE, STORAGE, Play, footprint, play
from support.releases import PULLSPECS, SECRET, own_installer
from support.tools import domains, module, sh, virsh
from support.variables import LAB, given


@pytest.fixture
def cleanup():
    yield
    for folder in STATE.glob("*"):
        play("destroy", name=folder.name)


def bootstrap_file(name, cluster="lab"):
    files = json.loads((STATE / cluster / "install/bootstrap.ign").read_text())["storage"]["files"]
    return next(
        base64.b64decode(each["contents"]["source"].split(",")[1]).decode()
        for each in files
        if each["path"].endswith(name)
    )


def test_a_bad_signature_stops_the_install_before_anything_is_recorded():
    before = footprint()
    assert (
        "by a trusted key"
        in play("create", release="4.20.1", pull_secret=SECRET, signing_key_file="", fails=True).words
    )
    assert footprint() == before


def test_a_source_build_gets_the_override_and_unbooted_configs_are_made_again(tmp_path, cleanup):
    settings = {
        "installer": own_installer(tmp_path),
        "env": {"OPENSHIFT_INSTALL_RELEASE_IMAGE_OVERRIDE": "stale.test/x:1"},
    }
    run = play("create", install_config={"fisp": True}, fails=True, **settings)
    assert "could not be checked" in run.words
    assert "does not know the key fisp" in run.words
    assert (
        "is less than the boot image's"
        in play("create", install_config={}, bootstrap_disk="2M", fails=True, **settings).words
    )
    assert bootstrap_file("release-image") == PULLSPECS["4.20.0-okd-scos.10"]
    first, record = bootstrap_file("root-ca.crt"), STATE / "lab/ocplab-cluster.json"
    record.write_text(json.dumps({**json.loads(record.read_text()), "configs_made": time.time() - 13 * 3600}))
    module("step_ignition", request=given(**LAB).dump())
    assert bootstrap_file("root-ca.crt") != first


def test_create_makes_room_in_its_own_cache_and_survives_a_full_disk(cleanup):
    sh("mount", "-t", "tmpfs", "-o", "size=300M", "tmpfs", "/mnt")
    try:
        old = Path("/mnt/s/cache/v1/images", "0" * 64 + ".qcow2")
        old.parent.mkdir(parents=True)
        sh("fallocate", "-l", "50M", old)
        sh("fallocate", "-l", "200M", "/mnt/not-ours")
        run = play("create", storage_dir="/mnt/s", skip_checks=[*LAB["skip_checks"], "disk"], fails=True)
        assert not old.exists()
        assert "No space left on device. Free some space" in run.words
        Path("/mnt/not-ours").unlink()
        Play("create", lab_vars=False).reach("bootstrap, ").kill()
        assert domains("--state-running") == ["lab-bootstrap", "lab-master-0"]
        play("destroy", name="lab")
        assert not list(Path("/mnt/s/clusters").iterdir())
    finally:
        sh("umount", "--lazy", "/mnt")


def test_clusters_of_different_versions_made_at_once_share_nothing(cleanup):
    runs = [Play("create", name=name, release=release) for name, release in [("a", "4.19"), ("b", "4.20.0-okd-scos.9")]]
    for run in runs:
        run.reach("Start the machines").kill()
    networks = [virsh("net-dumpxml", f"ocplab-{name}") for name in "ab"]
    for pattern in (r"ip address='(.*?)'", r"bridge name='(.*?)'", r"mac(?: address)?='(.*?)'"):
        assert set(re.findall(pattern, networks[0])).isdisjoint(re.findall(pattern, networks[1]))
    assert [bootstrap_file("installer-version", name) for name in "ab"] == ["4.19.0-okd-scos.19", "4.20.0-okd-scos.9"]


def test_a_forced_mismatch_is_named_from_the_bootstrap_journal_and_destroy_lists_what_it_must_leave(tmp_path, cleanup):
    before = footprint()
    mismatched = {
        "installer": own_installer(tmp_path, "4.19.0-okd-scos.19"),
        "skip_checks": [*LAB["skip_checks"], "installer"],
    }
    run = Play("create", timeout="3m", **mismatched).reach("1. release-mismatch: ").kill()
    assert "Evidence: the bootstrap journal: bootkube.sh[2211]: Error: unknown flag: --infra-config-file" in run.output
    overlay = Path("/var/lib/libvirt/images/borrowed.qcow2")
    sh(
        "qemu-img",
        "create",
        "-u",
        "-f",
        "qcow2",
        "-F",
        "qcow2",
        "-b",
        STORAGE / "clusters/lab/master-0.qcow2",
        overlay,
        "1G",
    )
    virt.define("borrower", virt.disk(overlay))
    virt.define("visitor", virt.interface("ocplab-lab", "52:54:00:00:00:77"))
    virsh("start", "visitor", "--paused")
    run = play("destroy", name="lab", fails=True)
    assert "master-0.qcow2 (domain borrower needs it)" in run.words
    assert "network ocplab-lab (domain visitor is running on it)" in run.words
    assert domains() == ["borrower", "visitor"]
    for name in domains():
        virt.undefine(name)
    for path in (overlay, Path("/var/log/libvirt/qemu/visitor.log")):
        path.unlink()
    play("destroy", name="lab")
    assert footprint() == before
