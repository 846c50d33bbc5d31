from pathlib import Path

import pytest
from support import virt
from support.playbooks import footprint
from support.tools import sh, virsh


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
