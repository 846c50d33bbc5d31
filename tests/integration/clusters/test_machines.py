"""Extra disks and NICs, pools, firmware and `replace`, seen from inside the guests."""

import json
import re
import time
from pathlib import Path

import pytest
from practice.api import now
from practice.places import CACHE, CHECKOUT
from support import virt
from support.playbooks import STORAGE, assert_healthy, conditions, footprint, oc, play, ssh
from support.releases import SECRET
from support.tools import dig, domains, module, sh, until, virsh

pytestmark = pytest.mark.slow

DISKS = STORAGE / "clusters/lab"
POOL = {
    "name": "store",
    "count": 1,
    "disks": ["64M"],
    "nics": [{"bridge": "br-san"}],
    "labels": {"node-role.kubernetes.io/infra": ""},
    "taints": ["example.com/store=yes:NoSchedule"],
}


def nodes():
    return {node["name"]: node for node in module("cluster_info")["clusters"][0]["nodes"]}


def device(node, number=0):
    """Return the name of the disk to which udev would link the path that the collection gives."""
    wwn = nodes()[node]["disks"][number]["path"].removeprefix("/dev/disk/by-id/wwn-0x")
    return until(lambda: ssh(node, f"grep -lx naa.{wwn} /sys/block/sd*/device/wwid", check=False)).split("/")[3]


def write(node, text, number=0):
    ssh(node, f"echo {text} | dd of=/dev/{device(node, number)} conv=sync,fsync", user="root")


def read(node, number=0):
    return ssh(node, f"head -c 512 /dev/{device(node, number)} | tr -d '\\0'", user="root")


def san_address(node):
    return until(lambda: re.findall(r"inet (10\.9\.0\.\d+)", ssh(node, "/bin/ip address")))[0]


@pytest.fixture(scope="class")
def san():
    """A network whose DHCP offers a default route and a name server, as a LAN's does."""
    dhcp = "<range start='10.9.0.50' end='10.9.0.99'/>"
    extra = "<forward mode='nat'/><bridge name='br-san' stp='off'/>"
    virsh("net-create", "/dev/stdin", stdin=virt.network_xml("san", "10.9.0", dhcp=dhcp, extra=extra))
    # libvirt writes this when the first guest comes.
    Path("/var/lib/libvirt/dnsmasq/br-san.macs").write_text("[]")
    yield footprint()
    virt.remove("net", "san")


class TestMachines:
    """These tests are the stages of one cluster's life."""

    def test_what_is_missing_is_named_and_nothing_is_made(self, san):
        pool = {**POOL, "nics": [{"bridge": "lo"}], "host_devices": ["0000:7f:1f.7"]}
        run = play("create", master_nics=[{"network": "nas"}], pools=[pool], fails=True)
        assert "ocplab_master_nics: libvirt has no network nas" in run.words
        assert "ocplab_pools (store, nics): the host has no bridge lo" in run.words
        assert "0000:7f:1f.7, for store-0: the host has no such device" in run.words
        assert footprint() == san

    def test_only_workers_may_be_on_a_network_where_the_config_server_cannot_be_closed(self, san):
        direct = "<network><name>direct</name><forward mode='bridge'><interface dev='br-san'/></forward></network>"
        virsh("net-create", "/dev/stdin", stdin=direct)
        nics = [{"network": "direct"}]
        run = play("preflight", master_nics=nics, worker_nics=nics, workers=1, fails=True)
        virt.remove("net", "direct")
        assert "ocplab_master_nics: libvirt's network direct has no Linux bridge" in run.words
        assert "ocplab_worker_nics" not in run.words

    def test_the_guests_see_empty_ssds_at_the_paths_in_the_summary(self, san):
        run = play("create", master_disks=["32M"], master_nics=[{"network": "san"}], pools=[POOL])
        assert_healthy(["master-0", "store-0"])
        for node, sectors in [("master-0", 65536), ("store-0", 131072)]:
            assert f"Disk of {node}: {nodes()[node]['disks'][0]['path']}" in run.output
            seen = ssh(node, f"cd /sys/block/{device(node)}; cat size queue/rotational")
            assert (seen.split(), read(node)) == ([str(sectors), "0"], "")
        assert (DISKS / "store-0.disk-1.qcow2").stat().st_size < 2**20
        assert play("create", lab_vars=False).changed == 0

    def test_a_neighbour_is_reached_over_the_extra_nic_which_takes_nothing_over(self):
        master = san_address("master-0")
        for node, facts in nodes().items():
            san_address(node)
            assert "default via 192.168.126.1 dev eth0" in ssh(node, "/bin/ip route")
            assert "10.9.0.1" not in ssh(node, "cat /etc/resolv.conf")
            assert ssh(node, "cat /sys/class/net/eth1/address") == facts["nics"][0]["mac"]
            assert (
                ssh(node, "cat /sysroot/etc/default/nodeip-configuration", user="root") == "NODEIP_HINT=192.168.126.1"
            )
            assert oc("get", "node", node, "-ojsonpath={.status.addresses[0].address}") == facts["address"]
        ports = f"for port in 6443 22623; do nc -w 2 {master} $port -e true && echo $port; done; true"
        assert ssh("store-0", ports) == "6443"

    def test_a_pool_has_its_labels_and_taints(self):
        node = json.loads(oc("get", "node/store-0", "-ojson"))
        assert node["metadata"]["labels"]["node-role.kubernetes.io/infra"] == ""
        assert node["spec"]["taints"] == [{"key": "example.com/store", "value": "yes", "effect": "NoSchedule"}]

    def test_the_inventory_reaches_the_nodes_directly_and_through_their_host(self, tmp_path, monkeypatch):
        local = CHECKOUT / "examples/inventories/nodes.ocplab.yml"
        assert "store-0.lab | CHANGED | rc=0 >>\nstore-0" in sh(
            "ansible", "-i", local, "pool_store:&with_disks", "-m", "raw", "-a", "hostname"
        )

        # The lab host is this lab again, behind a real sshd.
        key = "/var/lib/ocplab/lab/auth/ssh-key"
        sh("sh", "-c", f"useradd --system sshd; mkdir -p /run/sshd; ssh-keygen -y -f {key} >{tmp_path}/keys")
        sshd = f"{CACHE}/debs/root/usr/sbin/sshd -i -f /dev/null -h {key} -o StrictModes=no -o UsePAM=yes -o AuthorizedKeysFile={tmp_path}/keys"
        (tmp_path / "config").write_text(f"ProxyCommand {sshd}\nIdentityFile {key}\nUserKnownHostsFile /dev/null\n")
        remote = tmp_path / "big.ocplab.yml"
        settings = {
            "lab_hosts": ["root@big"],
            "ssh_args": f"-F {tmp_path}/config",
            "keyed_groups": [{"key": "node_role"}],
        }
        remote.write_text(json.dumps({"plugin": "ocplab.libvirt.nodes", **settings}))
        assert "Host key verification failed" in sh("sh", "-c", f"ansible-inventory -i {remote} --list 2>&1").replace(
            "\n", " "
        )
        # So AWX runs every job.
        monkeypatch.setenv("ANSIBLE_HOST_KEY_CHECKING", "False")
        listed = json.loads(sh("ansible-inventory", "-i", remote, "--list", "--export"))
        assert listed["cluster_lab"]["hosts"] == ["master-0.lab.big", "store-0.lab.big"]
        assert listed["_worker"]["hosts"] == listed["cluster_lab_store"]["hosts"] == ["store-0.lab.big"]
        pinged = sh("ansible", "-i", remote, "_master", "--private-key", key, "-m", "raw", "-a", "hostname")
        assert "master-0.lab.big | CHANGED | rc=0 >>\nmaster-0" in pinged

    def test_a_running_node_gets_a_disk_and_a_revert_covers_them_all(self):
        write("store-0", "before")
        play("snapshot", snapshot="one")
        write("store-0", "after")
        process, more = virsh("domid", "lab-store-0"), [{**POOL, "disks": ["128M", "16M"]}]
        foretold = play("create", "--check", "--diff", pools=more, lab_vars=False)
        assert f"~ disk {DISKS}/store-0.disk-1.qcow2: 128M" in foretold.output, foretold.output
        assert f"+ disk {DISKS}/store-0.disk-2.qcow2, 16M" in foretold.output, foretold.output
        assert not (DISKS / "store-0.disk-2.qcow2").exists()
        play("create", pools=more, lab_vars=False)
        write("store-0", "later", 1)
        assert (virsh("domid", "lab-store-0"), read("store-0")) == (process, "after")
        until(lambda: ssh("store-0", f"cat /sys/block/{device('store-0')}/size") == "262144")
        assert "would lose data" in play("create", pools=[POOL], lab_vars=False, fails=True).words
        play("revert", name="lab", snapshot="one")
        assert (read("store-0"), read("store-0", 1)) == ("before", "")
        assert ssh("store-0", f"cat /sys/block/{device('store-0')}/size") == "262144"

    def test_there_are_slots_for_what_users_attach(self):
        for letter in "bcde":
            path = virt.qcow2(Path(f"/var/lib/libvirt/images/mine/{letter}.qcow2"))
            virsh("attach-disk", "lab-store-0", path, f"vd{letter}", "--subdriver=qcow2", "--persistent")
        until(lambda: len(ssh("store-0", "ls -d /sys/block/vd*").split()) == 5)

    def test_replace_gives_a_fresh_system_and_keeps_the_rest(self):
        assert "Its workers are: store-0" in play("replace", node="master-0", fails=True).words
        ssh("store-0", "touch /var/data/old")
        write("store-0", "kept")
        before, old = nodes(), oc("get", "node/store-0", "-ojsonpath={.metadata.uid}")
        oc("run", "bare", "--image=x", "--overrides", '{"spec": {"nodeName": "store-0"}}')
        assert "the drain failed" in play("replace", node="store-0", fails=True).words
        assert ssh("store-0", "ls /var/data") == "old"
        virsh("destroy", "lab-store-0")
        play("replace", node="Store-0")
        assert_healthy(["master-0", "store-0"])
        assert (nodes(), ssh("store-0", "ls /var/data"), read("store-0")) == (before, "", "kept")
        node = json.loads(oc("get", "node/store-0", "-ojson"))
        assert (node["metadata"]["uid"] == old, node["spec"]["taints"][0]["key"]) == (False, "example.com/store")
        assert (virsh("domblklist", "lab-store-0").count("/mine/"), bool(san_address("store-0"))) == (4, True)

    def test_replace_drains_a_resumed_worker_whose_clock_is_behind(self):
        ssh("store-0", f"date -s @{int(time.time()) - 86400}", user="root")
        until(lambda: conditions("nodes", "Ready", field="lastHeartbeatTime")["store-0"] < now(-80000))
        virsh("managedsave", "lab-store-0")
        virsh("start", "lab-store-0")
        oc("run", "also-bare", "--image=x", "--overrides", '{"spec": {"nodeName": "store-0"}}')
        assert "the drain failed" in play("replace", node="store-0", fails=True).words
        oc("delete", "pod/also-bare", "--force")

    def test_a_revert_brings_back_the_replaced_system(self):
        play("revert", name="lab", snapshot="one")
        assert read("store-0") == "before"
        assert sorted(path.name for path in DISKS.glob("store-0*.qcow2")) == [
            "store-0.disk-1.qcow2",
            "store-0.disk-2.qcow2",
            "store-0.qcow2",
        ]

    def test_destroy_leaves_the_network_and_the_users_disks(self, san):
        play("destroy", name="lab")
        sh("rm", *(f"/var/lib/libvirt/images/mine/{letter}.qcow2" for letter in "bcde"))
        assert footprint() == san


SECURE_BOOT = "/sys/firmware/efi/efivars/SecureBoot-8be4df61-93ca-11d2-aa0d-00e098032b8c"
VARIABLE = "/sys/firmware/efi/efivars/Mine-11111111-2222-3333-4444-555555555555"
# TPM2_NV_DefineSpace of one index, by the owner, and TPM2_NV_ReadPublic of it.
DEFINE_INDEX = "80020000002d0000012a40000001000000094000000900000000000000000e0150000{}000b0002000200000008"
READ_INDEX = "80010000000e000001690150000{}"


def in_firmware(script):
    mount = "until mount | grep -q efivarfs; do mount -t efivarfs none /sys/firmware/efi/efivars || sleep 1; done"
    return ssh("master-0", f"{mount}; {script}", user="root")


def tpm_accepts(command):
    reply = in_firmware(
        f"exec 3<>/dev/tpm0; echo {command} | xxd -r -p >/tmp/c; cat /tmp/c >&3; dd bs=4096 count=1 <&3 | xxd -p"
    )
    return reply[12:20] == "00000000"


@pytest.mark.parametrize(("firmware", "state"), [("uefi", ""), ("secure-boot", "01")])
def test_uefi_variables_and_the_tpm_go_with_snapshots_and_destroy(firmware, state):
    before = footprint()
    hardware = {"firmware": firmware, "tpm": True, "disk_cache": "unsafe", "master_memory": "512M"}
    play("create", release="4.20.2", pull_secret=SECRET, **hardware)
    assert in_firmware(f"tail -c 1 {SECURE_BOOT} | xxd -p").removeprefix("00") == state
    in_firmware(f"printf '\\7\\0\\0\\0before' >{VARIABLE}")
    assert tpm_accepts(DEFINE_INDEX.format(1))
    play("snapshot", snapshot="one")
    in_firmware(f"printf '\\7\\0\\0\\0after' >{VARIABLE.replace('Mine', 'Later')}")
    assert tpm_accepts(DEFINE_INDEX.format(2))
    assert "cache='unsafe'" in virsh("dumpxml", "lab-master-0")
    assert "gets its new disk cache at its next start" in play("create", disk_cache="safe", lab_vars=False).words
    play("revert", name="lab", snapshot="one")
    assert in_firmware(f"tail -c +5 {VARIABLE}; ls /sys/firmware/efi/efivars | grep Later; true") == "before"
    assert [tpm_accepts(READ_INDEX.format(index)) for index in (1, 2)] == [True, False]
    assert "cache=" not in virsh("dumpxml", "lab-master-0")
    play("destroy", name="lab")
    assert footprint() == before


def test_routers_keep_off_tainted_nodes_and_each_pool_scales_alone():
    def wildcard():
        addresses = dig("192.168.126.1", "x.apps.lab.ocplab.test")
        return [name for name, node in nodes().items() if node["address"] in addresses]

    store, apps = {"name": "store", "count": 1}, {"name": "apps", "count": 1}
    play("create", masters=3, pools=[store, apps])
    before = nodes()
    assert wildcard() == ["store-0", "apps-0"]
    store["taints"] = POOL["taints"]
    play("create", pools=[store, apps])
    assert [name for name in wildcard() if "master" not in name] == ["apps-0"]
    assert "store-0" not in oc("get", "pods", "-n", "openshift-ingress", "-ojsonpath={..nodeName}")
    play("create", pools=[{**store, "count": 0}, {**apps, "count": 2}])
    assert (nodes()["apps-0"], "lab-store-0" in domains()) == (before["apps-0"], False)
    assert wildcard()[3:] == ["apps-0", "apps-1"]
    play("replace", node="apps-0")
    assert_healthy(["apps-0", "apps-1"])
    play("destroy", name="lab")


@pytest.mark.parametrize(
    ("example", "node", "options"),
    [
        ("storage-lab", "storage-0", "storage_nodes=1"),
        ("virtualization-lab", "virt-0", "virt_nodes=1 virt_vcpus=1 virt_memory=256M vm_network=san"),
    ],
)
def test_the_examples(san, example, node, options):
    play(CHECKOUT / f"examples/playbooks/{example}.yml", "-e", options, lab_vars=True)
    assert_healthy([node])
    assert read(node) == ""
    play("destroy", name="lab")
