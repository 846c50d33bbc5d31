"""A host that has only Python."""

from support.host import PACKAGES_BEFORE, on_host, packages, play


def test_check_mode_and_preflight_work_and_change_nothing():
    before = packages()
    PACKAGES_BEFORE.write_text("\n".join(before))
    assert "+ package libvirt-daemon-system" in play("host_prep", "--check", "--diff").output
    foretold = play("create", "--check", "--diff").output
    assert "+ package python3-libvirt" in foretold
    assert "+ domain lab-master-0" in foretold
    assert "install python3-libvirt" in play("preflight", fails=True).words
    assert play("destroy", name="lab").changed == 0
    assert packages() == before
    assert on_host("ls -d /var/lib/ocplab /var/lib/libvirt", check=False) == ""
