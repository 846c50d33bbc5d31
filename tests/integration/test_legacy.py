"""A cluster as the installer's old libvirt platform left it: stuck on authentication and console."""

import json
import shutil
from pathlib import Path

import pytest
import yaml
from practice.places import PASSWORD
from support import virt
from support.playbooks import footprint, play
from support.releases import CA, PULLSPECS, SECRET, own_installer
from support.tools import dig, domains, networks, sh, until, virsh

VERSION, DOMAIN, GATEWAY = "4.15.0-0.okd-2024-03-10-010116", "test1.tt.testing", "192.168.140.1"
IMAGES = Path("/var/lib/libvirt/openshift-images")


def build(assets):
    """Make by hand what that installer's Terraform made. Return the infraID."""
    config = {
        "apiVersion": "v1",
        "metadata": {"name": "test1"},
        "baseDomain": "tt.testing",
        "platform": {"libvirt": {"URI": "qemu+tcp://192.168.122.1/system"}},
        "controlPlane": {"replicas": 1},
        "compute": [{"replicas": 1}],
        "pullSecret": SECRET,
        "additionalTrustBundle": CA,
    }
    (assets / "install-config.yaml").write_text(yaml.safe_dump(config))
    sh(own_installer(assets, VERSION, PULLSPECS[VERSION]), "create", "ignition-configs", "--dir", assets)
    infra = json.loads((assets / "metadata.json").read_text())["infraID"]
    machines = {"bootstrap": 10, "master-0": 11, "worker-0-x7k2p": 51}
    dhcp = "".join(
        f"<host mac='52:54:00:00:01:{last}' name='{infra}-{name}' ip='192.168.140.{last}'/>"
        for name, last in machines.items()
    )
    dns = "".join(virt.host(f"192.168.140.{last}", f"api.{DOMAIN}", f"api-int.{DOMAIN}") for last in (10, 11))
    virsh(
        "net-define",
        "/dev/stdin",
        stdin=virt.network_xml(infra, "192.168.140", domain=DOMAIN, dns=dns, dhcp=dhcp, extra="<forward/>"),
    )
    virsh("net-start", infra)
    base = virt.bootable(IMAGES / infra / f"{infra}-base")
    virsh("pool-define-as", infra, "dir", "--target", base.parent)
    for name, last in machines.items():
        ignition = shutil.copy(assets / f"{name.split('-')[0]}.ign", base.with_name(f"{infra}-{name}.ign"))
        devices = virt.disk(virt.qcow2(base.with_name(f"{infra}-{name}"), base)) + virt.interface(
            infra, f"52:54:00:00:01:{last}"
        )
        virt.define(f"{infra}-{name}", devices, extra=virt.ignition(ignition))
        virsh("start", f"{infra}-{name}")
    return infra


@pytest.mark.slow
def test_repair_makes_it_healthy_and_destroy_removes_it(tmp_path):
    before, hosts = footprint(), Path("/etc/hosts")
    infra = build(tmp_path)
    hosts.write_text(f"{before['hosts']}192.168.140.11 api.{DOMAIN}\n")

    def oc(*arguments):
        return sh("oc", "--kubeconfig", tmp_path / "auth/kubeconfig", "--cache-dir=/dev/null", *arguments, check=False)

    until(lambda: "Pending" in oc("get", "csr") and "no such host" in oc("get", "co/console", "-o", "json"), 400)
    virt.undefine(f"{infra}-bootstrap")
    assert "authentication, console" in oc("get", "clusterversion", "-o", "json")
    findings = play("doctor", asset_dir=tmp_path).output
    assert "1. apps-dns: " in findings
    assert PASSWORD not in findings
    dnsmasq = Path(f"/run/libvirt/network/{infra}.pid").read_text()

    play("repair", "--check", "--diff", asset_dir=tmp_path)
    assert "Pending" in oc("get", "csr")
    assert len(dig(GATEWAY, f"api.{DOMAIN}")) == 2
    play("repair", asset_dir=tmp_path)
    assert set(oc("get", "co,nodes", "-o", "jsonpath={..conditions[?(@.type=='Available')].status}").split()) == {
        "True"
    }
    assert oc("get", "nodes").count(" Ready ") == 2
    assert dig(GATEWAY, f"api.{DOMAIN}") == dig(GATEWAY, f"api-int.{DOMAIN}") == ["192.168.140.11"]
    assert dig(GATEWAY, f"canary-openshift-ingress-canary.apps.{DOMAIN}") == ["192.168.140.51"]
    assert Path(f"/run/libvirt/network/{infra}.pid").read_text() == dnsmasq
    assert play("repair", asset_dir=tmp_path).changed == 0

    for name in domains():
        virsh("destroy", name)
    virsh("net-destroy", infra)
    virt.define(f"{infra}-master-notes")
    virsh("pool-define-as", f"{infra}2", "dir", "--target", "/mnt")
    play("destroy", asset_dir=tmp_path)
    assert (domains(), networks(), virsh("pool-list", "--all", "--name")) == (
        [f"{infra}-master-notes"],
        [],
        f"{infra}2",
    )
    assert not list(IMAGES.iterdir())
    assert play("destroy", asset_dir=tmp_path).changed == 0
    virt.undefine(f"{infra}-master-notes")
    virt.remove("pool", f"{infra}2")
    hosts.write_text(before["hosts"])
