"""What the collection reads and writes on the host, apart from libvirt's objects."""

import json
import random
import shutil
import time
from pathlib import Path
from xml.etree import ElementTree as ET

import pytest
from ansible_collections.ocplab.libvirt.plugins.module_utils._basics import process
from ansible_collections.ocplab.libvirt.plugins.module_utils._basics.errors import Failure
from ansible_collections.ocplab.libvirt.plugins.module_utils._cluster import hold, record, snapshot_store
from ansible_collections.ocplab.libvirt.plugins.module_utils._cluster.variables import Run
from ansible_collections.ocplab.libvirt.plugins.module_utils._host import hardware
from ansible_collections.ocplab.libvirt.plugins.module_utils._host.hosts_file import with_block
from ansible_collections.ocplab.libvirt.plugins.module_utils._virt import domains
from ansible_collections.ocplab.libvirt.plugins.module_utils._virt.ownership import Owner, owner_of, owner_of_directory
from support.tools import sh

STORED = Path(__file__).with_name("stored")


def test_hosts_blocks_come_and_go_without_a_trace():
    dice = random.Random(3)
    for _ in range(200):
        lines = dice.choices(
            ["127.0.0.1 localhost\n", "# caf\udce9\r\n", "\n", "10.0.0.1 a # ocplab lab-22\n"], k=dice.randrange(5)
        )
        text = original = "".join(lines) + dice.choice(["", "10.0.0.2 no-line-end"])
        for cluster in dice.choices(["lab", "lab-2"], k=4):
            text = with_block(text, cluster, {f"api.{cluster}": [f"10.1.0.{dice.randrange(9)}"]})
            assert text.count(f" api.{cluster} ") == 1
        assert with_block(with_block(text, "lab", {}), "lab-2", {}) == original


def test_a_line_that_someone_typed_inside_the_block_stays():
    text = with_block("", "lab", {"api.lab": ["10.0.0.1"]}).replace("# END", "10.0.0.9 mine\n# END")
    assert with_block(text, "lab", {}) == "10.0.0.9 mine\n"


@pytest.mark.parametrize("architecture", ["x86_64", "aarch64"])
def test_a_kvm_domain_has_the_hosts_cpu_and_keeps_text_as_text(architecture, tmp_path):
    odd = Path("/srv/a '\"<b>&, c")
    owner = Owner("lab", "id", str(odd), "/storage")
    text = domains.definition(
        domains.Machine("lab-master-0", 2, 2**30, odd, odd, "n", "52:54:00:00:00:01"), owner, architecture, kvm=True
    )
    (tmp_path / "domain.xml").write_text(text)
    root = ET.fromstring(text)
    assert (root.get("type"), root.find("cpu").get("mode")) == ("kvm", "host-passthrough")
    assert root.find("devices/disk/source").get("file") == root.find("sysinfo/entry").get("file") == str(odd)
    assert owner_of(root) == owner
    assert (
        "lab-master-0"
        in sh("virsh", "-c", "test:///default", "define", "--validate", tmp_path / "domain.xml", check=False)
        or architecture != "x86_64"
    )
    root.find("uuid").text = "a clone's"
    assert owner_of(root) is None


def test_cpu_levels():
    nehalem = {"cx16", "lahf_lm", "popcnt", "sse4_1", "sse4_2", "ssse3"}
    assert hardware.missing_flags(2, nehalem) == []
    assert "avx2" in hardware.missing_flags(3, nehalem)


def test_a_hold_from_another_machine_lapses(monkeypatch):
    far, near = Run("AWX job 7", "elsewhere", 1, "0", 0), Run("me", process.machine(), 1, process.began(1), 0)
    with hold.Hold("unit", far).taken():
        pass
    with pytest.raises(Failure, match=r"held by AWX job 7 .* 30 seconds after it"), hold.Hold("unit", near).taken():
        pass
    later = time.time() + hold.LAPSE
    monkeypatch.setattr(time, "time", lambda: later)
    with hold.Hold("unit", near, keep=False).taken():
        pass
    assert not Path("/run/ocplab-unit.hold").exists()


def test_format_1_opens_whole():
    """The files in stored/ are as the first release wrote them. They are never edited."""
    found = record.load(str(STORED / "1"), "lab")
    original = json.loads((STORED / "1/lab/ocplab-cluster.json").read_text())
    reread = json.loads(json.dumps(found.as_document()))
    assert {key: reread["settings"][key] for key in original["settings"]} == original.pop("settings")
    assert {key: reread[key] for key in original} == original
    assert [node.name for node in snapshot_store.load_all(found)["first"].record.members] == ["master-0"]
    assert owner_of_directory(STORED / "1/lab") == Owner("lab", found.id, "/var/lib/ocplab", found.settings.storage_dir)
    assert str(found.tools) == f"{found.settings.storage_dir}/cache/v1/tools/{found.release.digest[7:]}"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"format": 1', '"format": 2', "from a newer ocplab.libvirt"),
        ('"nodes"', '"x"', "damaged"),
        ("{", "", "damaged"),
    ],
)
def test_a_damaged_or_newer_record_says_so(tmp_path, old, new, message):
    path = shutil.copytree(STORED / "1/lab", tmp_path / "lab") / record.FILE
    path.write_text(path.read_text().replace(old, new, 1))
    with pytest.raises(record.Unreadable, match=message):
        record.load(str(tmp_path), "lab")
