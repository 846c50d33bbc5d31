"""image_cache and prune against real files, domains, snapshots and pools."""

import fcntl
import os
import shutil
import subprocess
import time
from pathlib import Path

import pytest
from support import virt
from support.playbooks import play
from support.tools import module, sh, virsh

MIB = 2**20


@pytest.fixture
def cache():
    root = Path("/var/lib/libvirt/images/prune-test")
    (root / "cache").mkdir(parents=True)
    yield root / "cache"
    for name in ("user", "chain", "snapped", "by-volume", "saved"):
        virt.undefine(name)
    for name in ("volumes", "old-abcde", "used-abcde"):
        virt.remove("pool", name)
    shutil.rmtree(root)


def aged(path, days, size=MIB):
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        path.write_bytes(b"x" * size)
    os.utime(path, (time.time() - days * 86400,) * 2)
    return path


def prune(cache, **options):
    """Check mode has to predict the run exactly, and change nothing."""
    options = {"paths": [cache], **options}
    before = sorted(cache.parent.rglob("*"))
    predicted = module("image_cache", check=True, **options)
    assert sorted(cache.parent.rglob("*")) == before
    result = module("image_cache", **options)
    assert all(result[key] == predicted[key] for key in ("removed", "kept", "freed_bytes", "changed"))
    assert not any(os.path.lexists(each["path"]) for each in result["removed"])
    assert all(os.path.lexists(each["path"]) and each["reason"] for each in result["kept"])
    return result


def names(entries):
    return [Path(each["path"]).name for each in entries]


def reasons(result):
    return {Path(each["path"]).name: each["reason"] for each in result["kept"]}


@pytest.mark.parametrize(
    ("policy", "removed"),
    [
        ({}, []),
        ({"max_age": "15 Days"}, [30, 20]),
        ({"max_size": "3m"}, [30]),
        ({"keep_latest": "1"}, [30, 20, 10]),
        ({"max_age": "1h", "keep_latest": 3}, [30]),
        ({"min_free": "1M"}, []),
        ({"min_free": "900T"}, [30, 20, 10, 1]),
    ],
)
def test_policies_remove_the_least_recently_used_first(cache, policy, removed):
    for days in (10, 30, 1, 20):
        aged(cache / f"{days}.qcow2", days)
    aged(cache / "half.qcow2.tmp", 0)
    result = prune(cache, **policy)
    assert names(result["removed"]) == ["half.qcow2.tmp", *(f"{days}.qcow2" for days in removed)]
    assert result["freed_bytes"] == MIB * (1 + len(removed))


def test_min_free_stops_when_there_is_enough(cache):
    sh("mount", "-t", "tmpfs", "-o", "size=10M", "tmpfs", cache)
    try:
        for days in (1, 2, 3, 4):
            aged(cache / f"{days}.iso", days, 2 * MIB)
        assert names(prune(cache, min_free="5M")["removed"]) == ["4.iso", "3.iso"]
    finally:
        sh("umount", cache)


def test_bytes_are_those_allocated_and_a_read_counts_as_a_use(cache):
    with (cache / "sparse.qcow2").open("wb") as file:
        file.write(b"x" * MIB)
        file.truncate(1000 * MIB)
    aged(cache / "sparse.qcow2", 50)
    os.utime(aged(cache / "read.qcow2", 50), (time.time(), 1))
    result = prune(cache, max_age="30d")
    assert (names(result["removed"]), result["freed_bytes"]) == (["sparse.qcow2"], MIB)


def test_every_cache_layout_is_known_by_default(cache, monkeypatch):
    home, md5 = cache / ".cache", "0123456789abcdef" * 2
    monkeypatch.setenv("HOME", str(cache))
    monkeypatch.setenv("XDG_CACHE_HOME", str(cache / "xdg"))
    known = [
        home / "openshift-install/libvirt/image" / md5,
        home / "openshift-install/libvirt/http" / md5,
        home / "openshift-installer/image_cache" / md5,
        cache / "xdg/openshift-installer/image_cache/rhcos-49.84.202107010027-0-qemu.x86_64.qcow2",
        home / "agent/image_cache/coreos-x86_64.iso",
        home / "agent/files_cache/libnmstate.so.2",
        home / "imagebased/image_cache/rhcos-live.x86_64.iso",
        cache / "cache/v1/images" / f"{md5 * 2}.qcow2",
        cache / "cache/v1/tools" / (md5 * 2),
    ]
    aged(known[-1] / "oc", 9)
    for path in known:
        aged(path, 9)
    others = [aged(home / "browser/download.iso", 9), aged(home / "agent/image_cache/notes.txt", 9)]
    assert sorted(
        each["path"] for each in prune(cache, paths=None, storage_dir=cache, max_age="1d")["removed"]
    ) == sorted(map(str, known))
    assert not prune(cache, paths=[home, cache], max_age="0")["removed"]
    assert all(path.exists() for path in others)


def test_nothing_that_anything_depends_on_is_removed(cache):
    outside = cache.parent
    base, middle = virt.qcow2(cache / "base.qcow2"), virt.qcow2(cache / "middle.qcow2", "base.qcow2")
    (outside / "link").symlink_to(cache)
    virt.define("chain", virt.disk(virt.qcow2(outside / "top.qcow2", outside / "link" / middle.name)))
    virt.define(
        "user",
        virt.disk(virt.qcow2(cache / "disk.qcow2")) + virt.disk(aged(cache / "cd.iso", 9), "cdrom", "sda"),
        boot=f"<kernel>{aged(cache / 'kernel.img', 9)}</kernel>",
        extra=virt.ignition(aged(cache / "config.raw", 9)),
    )
    virt.define("snapped", virt.disk(virt.qcow2(outside / "then.qcow2", virt.qcow2(cache / "of-snapshot.qcow2"))))
    virsh("snapshot-create-as", "snapped", "then")
    virsh("detach-disk", "snapped", "vda", "--config")
    virsh("pool-define-as", "volumes", "dir", "--target", outside / "volumes")
    virt.qcow2(outside / "volumes/volume.qcow2", virt.qcow2(cache / "of-volume.qcow2"))
    virsh("pool-start", "volumes")
    virt.define("by-volume")
    virsh("start", "by-volume")
    virsh("attach-disk", "by-volume", virt.qcow2(cache / "hot.qcow2"), "vdb", "--subdriver", "qcow2", "--live")
    virt.define("saved")
    virsh("start", "saved")
    virsh("attach-disk", "saved", virt.qcow2(cache / "of-save.qcow2"), "vdb", "--subdriver", "qcow2", "--live")
    virsh("managedsave", "saved")
    virsh("pool-destroy", "volumes")
    (cache / "elsewhere.qcow2").symlink_to(aged(outside / "precious/file.qcow2", 9))
    (cache / "image_cache").symlink_to(outside / "precious")
    for name in ("notes.txt", "notes.tmp", "coming.iso.tmp", "stale.iso.lock", "unused.qcow2"):
        aged(cache / name, 9)
    with (cache / "coming.iso.lock").open("w") as lock, aged(cache / "open.iso", 9).open() as file:
        fcntl.flock(lock, fcntl.LOCK_EX)
        reader = subprocess.Popen(["sleep", "600"], stdin=file)
        file.close()
        result = prune(cache, max_age="0")
        reader.kill()
    virsh("managedsave-remove", "saved")
    assert names(result["removed"]) == ["stale.iso.lock", "unused.qcow2"]
    why = reasons(result)
    assert why["of-save.qcow2"] == "in use by domain saved"
    assert why[base.name] == why[middle.name] == "in use by domain chain"
    assert {why[name] for name in ("disk.qcow2", "cd.iso", "kernel.img", "config.raw")} == {"in use by domain user"}
    assert why["of-snapshot.qcow2"] == "in use by snapshot then of domain snapped"
    assert why["of-volume.qcow2"] == f"in use by volume {outside}/volumes/volume.qcow2"
    assert why["hot.qcow2"] == "in use by domain by-volume"
    assert why["coming.iso.tmp"] == "a download is in progress"
    assert why["open.iso"] == f"in use by process {reader.pid}"
    assert (outside / "precious/file.qcow2").exists()


def test_nothing_is_removed_when_use_cannot_be_found_out(cache):
    old = aged(cache / "old.qcow2", 9)
    assert (
        "qemu+unix"
        in module("image_cache", paths=[cache], max_age="0", uri="qemu+unix:///system?socket=/run/none", fails=True)[
            "msg"
        ]
    )
    aged(cache.parent / "state/lab/ocplab-cluster.json", 0, 10)
    assert (
        "damaged"
        in module("image_cache", paths=[cache], max_age="0", state_dir=cache.parent / "state", fails=True)["msg"]
    )
    assert "has no unit" in module("image_cache", paths=[cache], max_size="10", fails=True)["msg"]
    assert old.exists()


def test_unused_installer_directories_are_reported_and_removed_only_on_request(cache):
    root = cache.parent / "openshift-images"
    for name in ("old-abcde", "used-abcde"):
        master = virt.qcow2(root / name / f"{name}-master-0", virt.qcow2(root / name / f"{name}-base"))
        virsh("pool-define-as", name, "dir", "--target", root / name)
    virsh("pool-start", "old-abcde")
    virt.define("user", virt.disk(master))
    aged(root / "documents/thesis.txt", 9)
    reported = prune(cache, orphans_path=root, max_age="0")
    assert (names(reported["orphans"]), reported["removed"]) == (["documents", "old-abcde"], [])
    assert names(prune(cache, orphans_path=root, remove_orphans=True)["removed"]) == ["old-abcde"]
    assert virsh("pool-list", "--all", "--name").split() == ["used-abcde"]


def test_the_prune_playbook(cache):
    old, new = aged(cache / "old.qcow2", 40), aged(cache / "new.qcow2", 2)
    run = play("prune", prune_paths=f" {cache} ", prune_max_age="30D", prune_keep_latest="", prune_orphans="false")
    assert (old.exists(), new.exists()) == (False, True)
    assert f"removed 1M {old} not used for more than 30d" in run.words


def test_images_that_the_user_keeps_in_the_collections_cache_stay(cache):
    ours = aged(cache / "v1/images" / f"{'a' * 64}.qcow2", 9)
    tools = aged(cache / "v1/tools" / ("b" * 64) / "notes.txt", 9)
    theirs = [aged(cache / name, 9) for name in ("fedora.qcow2", "v1/rhel.iso", "v1/images/mine.qcow2", "x.iso.tmp")]
    for paths in (None, [cache], [cache.parent], [cache / "v1"], [cache / "v1/images"]):
        predicted = module("image_cache", check=True, paths=paths, storage_dir=cache.parent, max_age="0")
        assert names(predicted["removed"]) == [ours.name]
    prune(cache, max_age="0")
    assert [path.exists() for path in (ours, tools, *theirs)] == [False, *[True] * 5]


def test_a_neighbours_bad_disk_holds_back_only_what_it_may_depend_on(cache):
    named, unnamed = (aged(virt.qcow2(cache / f"{name}.qcow2"), 9) for name in ("named", "unnamed"))
    broken = cache.parent / "broken.vmdk"
    broken.write_text(f'# Disk DescriptorFile\nparentFileNameHint="{named}"\nRW 2048 SPARSE "lost.vmdk"\n')
    virt.define("user", virt.disk(broken))
    assert names(prune(cache, max_age="0")["removed"]) == [unnamed.name]

    # Reading this file gives an I/O error.
    virt.define("chain", virt.disk("/proc/self/mem"))
    aged(virt.qcow2(unnamed), 9)
    aged(cache / "cd.iso", 9)
    result = prune(cache, max_age="0")
    assert names(result["removed"]) == ["cd.iso"]
    assert "domain chain, whose /proc/self/mem cannot be read" in reasons(result)[unnamed.name]


def test_an_age_that_may_mean_months_is_refused(cache):
    old = aged(cache / "old.qcow2", 9)
    assert "Write 180d or 6min" in module("image_cache", paths=[cache], max_age="6M", fails=True)["msg"]
    assert "Write 180d or 6min" in play("prune", prune_paths=cache, prune_max_age="6m", fails=True).words
    assert old.exists()
