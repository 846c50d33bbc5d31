"""A bare host with each firewall, from a fresh create through a reload and a reboot to start and destroy.

The nodes' mirror is a port of the host, as in most disconnected labs. The cluster is dual stack, so it needs DHCPv6 too.
"""

import re
from pathlib import Path

import pytest
from practice.places import ADDRESS
from support.host import INSTALL, console_from_outside, fit_libvirt_to_a_container, on_host, play, reboot, resolve
from support.steps import LAB
from support.tools import sh, until

HOST, MASTER = "198.51.100.2", "192.168.126.11"
MIRROR = "registry.practice.test"
MIRRORS = [{"source": f"{ADDRESS}:5000/okd", "mirrors": [f"{MIRROR}:5000/okd"]}]
RULES = {
    "ufw": "ufw show added; iptables -S | grep ufw-user",
    "firewalld": "firewall-cmd --list-all-zones; firewall-cmd --permanent --list-all-zones",
}
AUTOSTART_NETWORKS = "for each in $(virsh net-list --name); do virsh net-autostart $each; done"


@pytest.fixture(scope="module", autouse=True)
def prepared_host():
    play("host_prep", expose=True)
    fit_libvirt_to_a_container()
    # Two ports of the host lead to the lab's registry. Only the first is named as a mirror.
    on_host(f"""
        printf '[Socket]\\nListenStream=5000\\nListenStream=5001\\n[Install]\\nWantedBy=sockets.target\\n' >/etc/systemd/system/mirror.socket
        printf '[Service]\\nExecStart=/usr/lib/systemd/systemd-socket-proxyd {ADDRESS}:5000\\n' >/etc/systemd/system/mirror.service
        systemctl enable --now mirror.socket
        echo {HOST} {MIRROR} >>/etc/hosts
    """)
    # The stand-in for bootkube pulls from outside the host.
    with Path("/etc/hosts").open("a") as hosts:
        hosts.write(f"{ADDRESS} {MIRROR}\n")


def guest_reaches(port, address=HOST, cluster="lab"):
    ssh = f"ssh -F /var/lib/ocplab/{cluster}/auth/ssh_config master-0"
    answer = on_host(f"{ssh} 'nc -w 3 {address} {port} -e true && echo yes || echo no' </dev/null")
    return answer == "yes"


def assert_open_as_asked():
    assert (guest_reaches(5000), guest_reaches(5001)) == (True, False)
    until(lambda: console_from_outside() == "ok lab.ocplab.test")


def live_through_a_reload_and_a_reboot(reload):
    play("create", expose=True, dual_stack=True, image_mirrors=MIRRORS)
    assert_open_as_asked()
    assert play("create").changed == 0
    on_host(reload)
    assert_open_as_asked()
    reboot()
    play("start")
    assert_open_as_asked()


def test_ufw_with_systemd_resolved_whose_hook_starts_nobodys_network():
    on_host(f"""
        {INSTALL} systemd-resolved ufw
        systemctl restart systemd-resolved
        ufw allow 22/tcp && ufw --force enable
        virsh net-autostart default
        virsh net-destroy default || true
        virsh pool-define-as theirs dir --target /srv && virsh pool-autostart theirs
    """)
    before = on_host(RULES["ufw"])
    play("create", "--tags=ocplab_boot", dual_stack=True, image_mirrors=MIRRORS)
    assert on_host("virsh net-list --name; virsh pool-list --name").split() == ["ocplab-lab"]
    on_host("virsh net-autostart --disable default")
    live_through_a_reload_and_a_reboot("ufw reload")
    assert resolve() == MASTER
    play("destroy", name="lab")
    assert on_host(RULES["ufw"]) == before


class TestFirewalld:
    """As on EL: NetworkManager writes resolv.conf, and runs no dnsmasq. The tests build on each other."""

    def test_its_life(self):
        on_host(f"""
            ufw disable || true
            systemctl mask --now systemd-resolved
            rm -f /etc/resolv.conf
            mkdir -p /etc/NetworkManager/conf.d
            printf '[main]\\nrc-manager=file\\nsystemd-resolved=false\\n' >/etc/NetworkManager/conf.d/dns.conf
            {INSTALL} network-manager firewalld
            nmcli connection add con-name uplink type ethernet ifname eth0 ipv4.method manual ipv4.addresses {HOST}/24 ipv4.gateway 198.51.100.1 ipv4.dns 198.51.100.1
            nmcli connection up uplink
            firewall-cmd --permanent --zone=drop --add-source=203.0.113.0/25
            firewall-cmd --permanent --zone=external --add-source=203.0.113.128/25
            firewall-cmd --reload
            systemctl restart libvirtd
        """)
        TestFirewalld.before = on_host(RULES["firewalld"])
        live_through_a_reload_and_a_reboot("firewall-cmd --reload")

    def test_start_gives_a_bridge_its_zone_if_libvirt_started_before_firewalld(self):
        on_host("firewall-cmd --zone=libvirt --remove-interface=virbr-c0a87e00")
        assert not guest_reaches(5000)
        assert "put in firewalld's zone libvirt" in play("start", "--diff").output
        assert_open_as_asked()

    def test_a_closed_zone_opens_only_when_it_is_named(self):
        def opened():
            zones = ("drop", "external", "public")
            return [zone for zone in zones if "6443" in on_host(f"firewall-cmd --zone={zone} --list-rich-rules")]

        assert opened() == ["public"]
        assert "a zone that firewalld lacks" in play("create", expose_zones="extrnal", fails=True).words
        assert "extrnal" not in on_host("cat /var/lib/ocplab/lab/ocplab-cluster.json")
        play("create", expose_zones=" External")
        assert opened() == ["external", "public"]

    def test_dnsmasq_is_offered_and_is_not_switched_on_beside_another_server(self):
        assert "ocplab_host_dnsmasq=true" in play("start").output
        assert resolve() == ""
        on_host("systemd-run --unit=other-dns dnsmasq -k --bind-interfaces --listen-address=127.0.0.1 --no-resolv")
        assert "another program has port 53" in play("create", host_dnsmasq=True, fails=True).words
        assert re.findall(r"nameserver (\S+)", on_host("cat /etc/resolv.conf")) == ["198.51.100.1"]
        play("start")
        on_host("systemctl stop other-dns")
        assert "ocplab_host_dnsmasq" not in play("create", host_dnsmasq=True).output
        assert resolve() == MASTER

    def test_destroy_restores_the_rules_and_the_resolver_even_while_firewalld_is_off(self):
        on_host("systemctl stop firewalld")
        play("destroy", name="lab")
        on_host("systemctl start firewalld")
        assert on_host(RULES["firewalld"]) == self.before
        until(lambda: re.findall(r"nameserver (\S+)", on_host("cat /etc/resolv.conf")) == ["198.51.100.1"], 10)
        assert on_host("find /etc -xdev -name '*ocplab*'") == ""


@pytest.mark.parametrize("firewall", ["firewalld", "ufw"])
def test_a_routed_cluster_lasts_through_a_reload_a_reboot_and_a_dead_uplink(firewall):
    """The lab itself is the laptop on this host's LAN."""
    node = "198.51.100.75"

    def reaches(port):
        return sh("bash", "-c", f"timeout 3 bash -c 'exec 3<>/dev/tcp/{node}/{port}' && echo yes", check=False) == "yes"

    def assert_as_asked():
        sh("ip", "neighbour", "flush", "dev", "to-host")
        until(lambda: reaches(6443))
        assert (reaches(22623), guest_reaches(5000), guest_reaches(5001)) == (False, True, False)

    if firewall == "ufw":
        on_host("systemctl disable --now firewalld; ufw allow 22/tcp; ufw --force enable; systemctl restart libvirtd")
    before = on_host(RULES[firewall])
    # The lab's API server is outside the host, so it needs the kubelet's port.
    play("create", network="routed", subnet="198.51.100.64/26", open_ports="6443, 10250", image_mirrors=MIRRORS)
    assert_as_asked()
    assert not play("create").changed
    on_host("ufw reload" if firewall == "ufw" else "firewall-cmd --reload")
    assert_as_asked()
    on_host("ip link set eth0 down; sleep 1; ip link set eth0 up; sleep 2; ip route replace default via 198.51.100.1")
    assert_as_asked()
    on_host("virsh autostart lab-master-0; virsh net-autostart ocplab-lab")
    reboot()
    assert_as_asked()
    play("destroy", name="lab")
    assert on_host(RULES[firewall]) == before
    assert (
        on_host("find /etc -xdev -name '*ocplab*'; ip neighbour show proxy; nft list tables | grep ocplab || true")
        == ""
    )


def test_a_bmc_and_a_copy_last_through_a_reboot():
    def bmc_answers(user="root"):
        login = "admin:$(sudo cat /var/lib/ocplab/lab/auth/bmc-password)"
        url = "https://192.168.126.1:8623/redfish/v1/Systems/lab-spoke-0"
        return "PowerState" in on_host(f"curl -sk -m5 -u {login} {url}", user=user, check=False)

    on_host(f"{INSTALL} ufw; ufw allow 22/tcp; ufw --force enable")
    before = on_host(RULES["ufw"])
    play("create", image_mirrors=MIRRORS, spares=[{"name": "spoke", "count": 1, "memory": "256M"}])
    assert (bmc_answers(), bmc_answers("tester"), guest_reaches(8623, "192.168.126.1")) == (True, False, True)
    play("save", archive="/srv/lab.tar")
    on_host(AUTOSTART_NETWORKS)
    reboot()
    until(bmc_answers)
    assert not bmc_answers("tester")
    play("destroy", name="lab")

    # The lab's API server cannot reach a copy's kubelet on this host. So the copy boots, but does not get healthy.
    run = play(
        "restore", archive="/srv/lab.tar", name="copy", timeout="30s", skip_checks=LAB["skip_checks"], fails=True
    )
    assert "copy-master-0" in on_host("virsh list"), run.output
    on_host(f"virsh autostart copy-master-0; {AUTOSTART_NETWORKS}")
    # By default libvirtd may stop before libvirt-guests, and then nothing shuts the guest down.
    on_host("""
        printf '[Unit]\\nAfter=libvirtd.service\\n' | systemctl edit --stdin libvirt-guests.service
        systemctl start libvirt-guests.service
    """)
    reboot()
    journal = on_host("journalctl --boot=-1 --unit=libvirt-guests --unit=ocplab-router-copy")
    assert journal.index("Shutdown of guest copy-master-0 complete") < journal.index("Stopping ocplab-router-copy")
    # The guest opens this port only when it has reached the lab, so that shows the way in and the way out.
    probe = "timeout 3 bash -c 'exec 3<>/dev/tcp/192.168.255.11/6443' && echo open"
    until(lambda: on_host(probe, check=False), 90)
    play("destroy", name="copy")
    assert (on_host(RULES["ufw"]), on_host("find /etc -xdev -name '*ocplab*'")) == (before, "")
