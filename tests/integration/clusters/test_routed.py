"""A cluster with addresses on the office's LAN, as a laptop there sees it."""

import re
from pathlib import Path

import pytest
from practice.places import CACHE
from support import office
from support.playbooks import STATE, assert_healthy, footprint, play, ssh
from support.steps import LAB
from support.tools import sh

pytestmark = pytest.mark.slow
ROUTED = {"network": "routed", "subnet": "10.20.1.0/26"}
MASTER, WORKER, DOMAIN = "10.20.1.11", "10.20.1.51", "lab.10-20-1-11.sslip.io"
FETCHED = Path("/tmp/fetched")


@pytest.fixture(scope="class", autouse=True)
def lan():
    with office.lan():
        before = footprint()
        yield
        play("destroy", name="lab")
        assert footprint() == before


def assert_the_laptop_logs_in(home):
    ca = FETCHED / "localhost-lab.ca.crt"
    password = (STATE / "lab/auth/kubeadmin-password").read_text().strip()
    login = [
        "oc",
        "login",
        f"https://api.{DOMAIN}:6443",
        "-u",
        "kubeadmin",
        "-p",
        password,
        f"--certificate-authority={ca}",
    ]
    assert "Login successful" in office.at("laptop", "env", f"HOME={home}", *login)
    assert (
        office.at("laptop", "curl", "-sS", "--cacert", ca, f"https://console-openshift-console.apps.{DOMAIN}")
        == f"ok {DOMAIN}"
    )


def listen_on_the_master(port):
    ssh("master-0", f"setsid nc -ll -p {port} -e true </dev/null >/dev/null 2>&1 & sleep 1")


class TestRouted:
    """These tests are the stages of one cluster's life."""

    def test_the_laptop_logs_in_with_the_fetched_files(self, tmp_path):
        run = play("create", base_domain="sslip.io", fetch_kubeconfig=FETCHED, **ROUTED)
        assert "Other machines need no DNS work" in run.output
        office.use_hosts_file((FETCHED / "localhost-lab.hosts").read_text())
        assert_the_laptop_logs_in(tmp_path)
        assert not play("create", base_domain="sslip.io", fetch_kubeconfig=FETCHED, **ROUTED).changed

    def test_only_the_open_ports_answer_and_22623_never(self):
        listen_on_the_master(2379)
        ports = (22, 443, 2379, 10250, 22623)
        assert all(sh("bash", "-c", f"exec 3<>/dev/tcp/{MASTER}/{port} && echo yes") for port in ports)
        assert [port for port in ports if office.reaches(MASTER, port)] == [22, 443]
        play("create", open_ports="2000-30000")
        assert [port for port in ports if office.reaches(MASTER, port)] == [2379, 10250]
        play("create", reset="open_ports")

    def test_the_lans_dhcp_server_is_the_only_one_that_the_laptop_hears(self):
        ask = "busybox udhcpc -i eth0 -n -q -t 5 -s /bin/true 2>&1"
        offers = office.at("laptop", "sh", "-c", f"PATH={CACHE}/debs/root/bin:{CACHE}/debs/root/usr/bin:$PATH; {ask}")
        assert set(re.findall(r"lease of \S+ obtained from ([\d.]+)", offers)) == {office.ROUTER}

    def test_scaling_and_a_revert_change_the_addresses_that_answer(self):
        play("snapshot", snapshot="one")
        play("create", workers=1)
        assert office.reaches(WORKER, 22)
        play("revert", name="lab", snapshot="one")
        assert (office.answers_arp(WORKER), office.reaches(MASTER, 6443)) == (False, True)

    def test_a_restored_cluster_is_routed_again(self, tmp_path):
        play("save", archive=tmp_path / "lab.tar")
        play("destroy", name="lab")
        play("restore", archive=tmp_path / "lab.tar", skip_checks=LAB["skip_checks"])
        assert_the_laptop_logs_in(tmp_path)
        play("destroy", name="lab")

    def test_a_static_route_and_a_bootstrap_vm(self):
        office.at("router", "ip", "route", "add", "10.30.0.0/24", "via", office.HOST)
        play("create", network="routed", subnet="10.30.0.0/24", method="bootstrap")
        assert_healthy(["master-0"])
        assert [office.reaches("10.30.0.11", port) for port in (6443, 22623)] == [True, False]
        assert sh("ip", "neighbour", "show", "proxy") == ""
