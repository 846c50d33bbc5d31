"""What is read from a host's memory and disks, and which servers its guests need."""

import os

import pytest
from ansible_collections.ocplab.libvirt.plugins.module_utils._host import hardware
from ansible_collections.ocplab.libvirt.plugins.module_utils._inputs import servers
from ansible_collections.ocplab.libvirt.plugins.module_utils._model.variables import Settings

MEMINFO = "MemTotal:       64000 kB\nMemFree:   1 kB\nMemAvailable:    2000 kB\n"


@pytest.mark.parametrize(
    ("arcstats", "more"),
    [
        ("", 0),
        ("name    type data\nc_min   4    1000\nsize    4    9000\nhdr_size  4  77\nl2_size 4 50000\n", 8000),
        ("c_min   4    1000\nsize    4    400\n", 0),
    ],
)
def test_what_zfs_would_give_back_is_available(arcstats, more):
    assert hardware.available_memory(MEMINFO, arcstats) == 2000 * 1024 + more


def test_the_fsync_probe_times_a_file_with_a_name_and_leaves_none(tmp_path, monkeypatch):
    links = set()
    monkeypatch.setattr(os, "fdatasync", lambda descriptor: links.add(os.fstat(descriptor).st_nlink))
    hardware.fsync_seconds(tmp_path)
    assert links == {1}
    assert list(tmp_path.iterdir()) == []


def test_the_nodes_servers_have_their_default_ports():
    settings = Settings(image_mirrors=[{"source": "quay.io/okd", "mirrors": ["10.0.0.1:5000/okd", "Mirror.lab/okd"]}])
    assert servers.of_nodes(settings, "quay.io/okd/r@sha256:00", "http://me:secret@proxy.lab") == [
        ("10.0.0.1", 5000),
        ("mirror.lab", 443),
        ("proxy.lab", 80),
        ("quay.io", 443),
    ]
