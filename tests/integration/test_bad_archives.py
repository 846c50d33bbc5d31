"""Archives that are cut off, altered or made to mislead. Python's tarfile writes them, after docs/reference/archives.md."""

import gzip
import hashlib
import io
import json
import shutil
import tarfile
import time
from pathlib import Path

import pytest
from ansible_collections.ocplab.libvirt.plugins.module_utils._store import formats
from practice.places import WEB, WORLD
from support import virt
from support.playbooks import STATE, STORAGE, footprint
from support.steps import LAB, step
from support.tools import domains, sh, virsh
from support.variables import OKD, planned

DISK = "disks/master-0/0.qcow2"
TOOLS = f"tools/{OKD.digest[7:]}"


def image(folder, *options):
    sh("qemu-img", "create", "-f", "qcow2", *options, folder / "disk", "64M")
    return (folder / "disk").read_bytes()


@pytest.fixture
def parts(tmp_path):
    """Return the manifest and the members of an archive that `restore` takes."""
    record = planned(master_vcpus=1, master_memory="256M", master_disk="64M")
    vars(record.history).update(configs_made=1, bootstrapped=1, installed=1)
    document = json.loads(json.dumps(formats.record_document(record)))
    members = {
        "ocplab-secrets.json": b'{"format": 2, "settings": {}}',
        **{
            f"state/{name}": b"{}"
            for name in ("ssh-key", "install/worker.ign", "install/auth/kubeconfig", "install/auth/kubeadmin-password")
        },
        **{f"{TOOLS}/{name}.gz": gzip.compress(b"#!/bin/sh\n") for name in ("oc", "openshift-install")},
        DISK: image(tmp_path),
    }
    return {"format": 1, "saved": time.time(), "architecture": "x86_64", "record": document}, members


def packed(manifest, members, sizes=None):
    names = ["ocplab-archive.json", *members]
    listed = {
        "SHA256SUMS": sum(67 + len(name) for name in names),
        **{name: len(data) for name, data in members.items()},
    }
    head = json.dumps({**manifest, "members": {**listed, **(sizes or {})}}).encode()
    sums = "".join(
        f"{hashlib.sha256(data).hexdigest()}  {name}\n" for name, data in zip(names, [head, *members.values()])
    )
    content = b""
    for name, data in {names[0]: head, "SHA256SUMS": sums.encode(), **members}.items():
        header = tarfile.TarInfo(name)
        header.size = len(data)
        content += header.tobuf(tarfile.GNU_FORMAT) + data + bytes(-len(data) % 512)
    with tarfile.open(fileobj=io.BytesIO(content + bytes(1024))) as archive:
        assert len(archive.getnames()) == len(names) + 1
    return content + bytes(1024)


def restore(content, *, by_url=False, fails=True):
    (WORLD / "web/a.tar").write_bytes(content)
    place = f"{WEB}/a.tar" if by_url else WORLD / "web/a.tar"
    return step("cluster_restore", archive=place, skip_checks=LAB["skip_checks"], fails=fails)["said"]


@pytest.fixture(autouse=True)
def nothing_is_left():
    def everything():
        return footprint(), {path for path in STORAGE.rglob("*") if path.is_file()}

    before = everything()
    yield
    assert everything() == before


def test_the_one_that_the_others_differ_from_is_taken_and_its_programs_serve_no_other_cluster(parts):
    before = set(STORAGE.glob("cache/v1/*/*"))
    restore(packed(*parts), fails=False)
    assert domains() == ["lab-master-0"]
    assert (STATE / "lab/auth/oc").read_bytes() == b"#!/bin/sh\n"
    assert not (STORAGE / "cache/v1" / TOOLS).exists()
    step("cluster_teardown", name="lab")
    sh("rm", "-r", *set(STORAGE.glob("cache/v1/*/*")) - before)


def test_uefi_variables_of_another_firmware_are_left_out_with_a_warning(parts):
    manifest, members = parts
    before = set(STORAGE.glob("cache/v1/*/*"))
    manifest["record"]["plan"]["settings"]["firmware"] = "uefi"
    result = restore(packed(manifest, {**members, "firmware/master-0/nvram.gz": gzip.compress(b"odd")}), fails=False)
    assert "The UEFI variables of master-0 do not fit this host's firmware" in str(result)
    assert not Path("/var/lib/libvirt/qemu/nvram/lab-master-0_VARS.fd").exists()
    step("cluster_teardown", name="lab")
    sh("rm", "-r", *set(STORAGE.glob("cache/v1/*/*")) - before)


@pytest.mark.parametrize("by_url", [False, True])
def test_one_that_is_cut_off_or_altered(parts, by_url):
    whole = packed(*parts)
    for content, reason in [
        (whole[:-2000], "it is cut off or altered"),
        (whole[:700], "it is cut off"),
        (b"<html>" * 200, "it is not a tar file"),
        (whole[:-3000] + b"x" + whole[-2999:], f"{DISK} does not have its checksum"),
        (whole.replace(b"ocplab.test", b"ocplab.evil"), "its manifest does not have its checksum"),
    ]:
        assert reason in restore(content, by_url=by_url)


@pytest.mark.parametrize(
    "name", ["../../etc/cron.d/x", "/etc/passwd", "state/../../x", "state/auth/oc", "disks/../0.qcow2"]
)
def test_a_path_that_leaves_its_folder(parts, name):
    assert "which no archive of a cluster has" in restore(packed(parts[0], {**parts[1], name: b"x"}))


@pytest.mark.parametrize("by_url", [False, True])
def test_a_disk_that_names_another_file(parts, tmp_path, by_url):
    for options, reason in [
        (["-F", "raw", "-b", "/etc/hosts"], "names a backing file"),
        (["-o", f"data_file={tmp_path}/data"], "has a data file"),
    ]:
        assert reason in restore(packed(parts[0], {**parts[1], DISK: image(tmp_path, *options)}), by_url=by_url)


def test_sizes_past_the_limits(parts):
    assert "larger than the limit of 2T" in restore(packed(*parts, {DISK: 2**42}))
    bomb = {"firmware/master-0/nvram.gz": gzip.compress(bytes(65 * 2**20), 1)}
    assert "unpacks to more than 64M" in restore(packed(parts[0], {**bomb, **parts[1]}))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"name": "lab"', '"name": "../lab"'),
        ('"ocplab.test"', '"a\\nb"'),
        ('{"name": "master-0", "size"', '{"name": "../../x", "size"'),
        ('"52:54:c0:a8:7e:0b"', '"x }; flush ruleset"'),
        ('"network": "ocplab-lab"', '"network": "default"'),
        ('"digest": "sha256:', '"digest": "../'),
        ('"masters": 1', '"masters": "1"'),
    ],
)
def test_a_record_that_create_could_not_have_made(parts, old, new):
    text = json.dumps(parts[0])
    assert old in text
    assert "does not describe a cluster" in restore(packed(json.loads(text.replace(old, new)), parts[1]))


def test_a_host_that_does_not_fit(parts):
    manifest, members = parts
    assert "Upgrade the collection" in restore(packed({**manifest, "format": 2}, members))
    said = restore(packed({**manifest, "architecture": "aarch64", "saved": time.time() + 86400}, members))
    for words in ("this host is x86_64", "its certificates are not valid yet"):
        assert words in said


@pytest.mark.parametrize("taken", [{"prefix": "192.168.126"}, {"prefix": "10.9.9", "domain": "lab.ocplab.test"}])
def test_a_subnet_or_a_domain_that_is_taken_gives_a_copy(parts, taken):
    before, tools = footprint(), set(STORAGE.glob("cache/v1/tools/*"))
    virsh("net-define", "/dev/stdin", stdin=virt.network_xml("theirs", **taken))
    restore(packed(*parts), fails=False)
    assert "+ network ocplab-lab_inside" in step("cluster_machines")["changes"]
    assert sh("ip", "-n", "ocplab-lab", "-brief", "-4", "address", "show", "inside").split()[-1] == "192.168.126.1/24"
    assert step("cluster_machines")["changes"] == []
    step("cluster_teardown", name="lab")
    virt.remove("net", "theirs")
    assert footprint() == before
    # The release's tools stay in the cache, as after any cluster.
    for entry in set(STORAGE.glob("cache/v1/tools/*")) - tools:
        shutil.rmtree(entry)


@pytest.mark.parametrize("by_url", [False, True])
def test_a_gzipped_archive_is_named_as_such(parts, by_url):
    assert "it is compressed with gzip. Unpack it with `gzip -d`" in restore(
        gzip.compress(packed(*parts)), by_url=by_url
    )


def test_a_variable_that_the_archives_cluster_cannot_take_is_refused_before_anything_is_copied(parts):
    (WORLD / "web/a.tar").write_bytes(packed(*parts))
    refused = step(
        "cluster_restore",
        archive=WORLD / "web/a.tar",
        skip_checks=LAB["skip_checks"],
        subnet="10.7.0.0/24",
        masters=3,
        fails=True,
    )
    assert [(each["found"].split(":")[0], each["remedy"]) for each in refused["problems"]] == [
        (name, "Leave that variable out: the archive has fixed its value.")
        for name in ("ocplab_masters", "ocplab_subnet")
    ]


@pytest.mark.parametrize("has_record", [True, False])
def test_destroy_takes_the_base_disks_unless_something_else_needs_them(parts, has_record, tmp_path):
    before = set(STORAGE.glob("cache/v1/*/*"))
    restore(packed(*parts), fails=False)
    (base,) = set(STORAGE.glob("cache/v1/images/*")) - before
    virt.define("borrower", virt.disk(virt.qcow2(tmp_path / "theirs.qcow2", base)))
    step("cluster_teardown", name="lab")
    virt.undefine("borrower")
    assert base.exists()
    restore(packed(*parts), fails=False)
    if not has_record:
        (STATE / "lab/ocplab-cluster.json").write_text("{")
    assert f"- {base}" in step("cluster_teardown", name="lab", check=True)["changes"]
    step("cluster_teardown", name="lab")
    assert not base.exists()
    sh("rm", "-r", *set(STORAGE.glob("cache/v1/*/*")) - before)
