"""Dual-stack clusters, on a host that has its own IPv6 from router advertisements."""

import ipaddress
import json

import pytest
from practice import pki
from practice.api import b64
from practice.places import ADDRESS, PROXY_PORT
from support import uplink
from support.playbooks import STATE, Play, assert_healthy, conditions, footprint, oc, play, ssh
from support.releases import SECRET
from support.steps import LAB, step
from support.tools import dig, install_haproxy, module, sh, until, virsh

pytestmark = pytest.mark.slow

DOMAIN, GATEWAY = "lab.ocplab.test", "192.168.126.1"


def address6(last):
    return module("cluster_info", name="lab")["clusters"][0]["subnet6"].replace("/64", str(last))


def registered(node):
    return oc("get", f"node/{node}", '-ojsonpath={.status.addresses[?(@.type=="InternalIP")].address}').split()


@pytest.fixture(scope="class", autouse=True)
def host_with_ipv6():
    with uplink.advertised():
        before = footprint()
        yield
        play("destroy", name="lab")
        assert (footprint(), uplink.host_settings(), uplink.has_default_route()) == (before, ["0", "1", False], True)


class TestDualStack:
    """These tests are the stages of one cluster's life. Its release's installer adds no kernel argument."""

    def test_one_variable_gives_each_node_both_addresses_and_the_host_keeps_its_own(self):
        install_haproxy()
        run = play("create", dual_stack="Yes", workers=1, release="4.14.9", pull_secret=SECRET, expose=True)
        assert f"default route of {uplink.LINK}. So accept_ra becomes 2" in run.words
        assert f"*.apps.{DOMAIN}. AAAA {uplink.own_address()}" in run.output
        assert f"{uplink.own_address()} api.{DOMAIN}" in (STATE / "lab/auth/hosts").read_text()
        assert ipaddress.ip_address(address6(1)) in ipaddress.ip_network("fd00::/8")
        assert registered("master-0") == ["192.168.126.11", address6(11)]
        assert registered("worker-0") == ["192.168.126.51", address6(51)]
        assert (uplink.host_settings(), uplink.has_default_route()) == (["1", "2", True], True)
        assert play("create", lab_vars=False).changed == 0

    def test_the_names_have_both_families(self):
        for name in ("master-0", "api", "api-int", "anything.apps"):
            assert dig(GATEWAY, f"{name}.{DOMAIN}", "AAAA") == [address6(11)]
        assert dig(address6(1), address6(51), "PTR") == [f"worker-0.{DOMAIN}."]
        assert address6(11) in sh("getent", "ahostsv6", f"api.{DOMAIN}")

    def test_a_guest_reaches_the_api_a_route_and_a_server_beyond_the_nat(self):
        get = "GET / HTTP/1.0\\r\\nHost: {}\\r\\n\\r\\n"
        ask = "(printf '{}'; sleep 2) | nc {} {}"
        route = get.format(f"console-openshift-console.apps.{DOMAIN}")
        assert f"ok {DOMAIN}" in ssh("worker-0", ask.format(route, address6(11), 80))
        assert "HTTP request to an HTTPS server" in ssh("worker-0", ask.format(get.format("api"), address6(11), 6443))
        assert ssh("worker-0", f"wget -qO- http://[{uplink.SERVER}]/") == uplink.own_address()

    def test_other_machines_reach_it_over_ipv6_and_no_one_but_root_reaches_the_config_server(self):
        through_host = ["curl", "-sk", "--max-time", "5", "--connect-to", f"::[{uplink.own_address()}]:"]
        assert sh(*uplink.BEYOND, *through_host, f"https://oauth-openshift.apps.{DOMAIN}") == f"ok {DOMAIN}"
        fetch = ["curl", "-sk", "--max-time", "5", f"https://[{address6(11)}]:22623/config/worker"]
        assert "ignition" in sh(*fetch)
        assert sh(*fetch, user="nobody", check=False) == ""

    def test_a_serving_request_with_a_strangers_ipv6_address_is_refused(self):
        node = ["--as=system:node:worker-0", "--as-group=system:nodes"]
        for last in (51, 11):
            request = pki.request("system:node:worker-0", names=["worker-0", "192.168.126.51", address6(last)])
            spec = {"signerName": "kubernetes.io/kubelet-serving", "usages": ["digital signature", "server auth"]}
            spec["request"] = b64(request.cert)
            csr = {"apiVersion": "certificates.k8s.io/v1", "kind": "CertificateSigningRequest", "spec": spec}
            oc("create", "-f-", *node, stdin=json.dumps({**csr, "metadata": {"name": f"for-{last}"}}))
        assert f"its alternative name {address6(11)} does not belong to worker-0" in play("repair").words
        approved = conditions("csr", "Approved")
        assert (approved["for-51"], approved["for-11"]) == ("True", None)

    def test_a_worker_that_goes_takes_its_names_and_its_lease_along(self):
        gone = address6(51)
        play("create", workers=0, expose=False, lab_vars=False)
        until(lambda: not dig(GATEWAY, f"worker-0.{DOMAIN}", "AAAA"), 10)
        assert gone not in virsh("net-dumpxml", "ocplab-lab") + virsh("net-dhcp-leases", "ocplab-lab")

    def test_pools_replace_snapshots_and_restore_keep_both_families(self, tmp_path):
        play("create", pools=[{"name": "edge", "count": 1}], lab_vars=False)
        addresses = registered("edge-0")
        assert addresses == ["192.168.126.254", address6(254)]
        play("snapshot", snapshot="edge")
        play("replace", node="edge-0")
        play("revert", name="lab", snapshot="edge")
        play("save", archive=tmp_path / "lab.tar")
        play("destroy", name="lab")
        assert uplink.host_settings() == ["0", "1", False]
        sh("ip", "route", "add", "unreachable", f"{addresses[1]}/128")
        as_copy = play("restore", archive=tmp_path / "lab.tar", skip_checks=LAB["skip_checks"])
        assert "This is a copy" in as_copy.words
        assert (registered("edge-0"), uplink.host_settings()) == (addresses, ["0", "1", False])
        assert f"{addresses[1]}/" in ssh("edge-0", "ip -6 address")
        play("destroy", name="lab")
        sh("ip", "route", "delete", "unreachable", f"{addresses[1]}/128")
        restored = play("restore", archive=tmp_path / "lab.tar", skip_checks=LAB["skip_checks"])
        assert "So accept_ra becomes 2 there" in restored.words
        assert (registered("edge-0"), dig(GATEWAY, f"edge-0.{DOMAIN}", "AAAA")) == (addresses, addresses[1:])


class TestWithABootstrapVm:
    def test_the_bootstrap_vm_has_its_address_beside_a_proxy(self, switch):
        switch("slow-bootstrap")
        proxy = f"http://me:proxy-password@{ADDRESS}:{PROXY_PORT}"
        run = Play("create", subnet6="FD12:3456:789A::/64", method="bootstrap", proxy=proxy).reach("] bootstrap, ")
        assert dig(GATEWAY, f"api-int.{DOMAIN}", "AAAA") == ["fd12:3456:789a::10", "fd12:3456:789a::11"]
        until(lambda: "fd12:3456:789a::10/" in virsh("net-dhcp-leases", "ocplab-lab"))
        switch("slow-bootstrap", None)
        run.finish()
        assert_healthy(["master-0"])
        assert dig(GATEWAY, f"api-int.{DOMAIN}", "AAAA") == ["fd12:3456:789a::11"]
        assert dig(GATEWAY, f"bootstrap.{DOMAIN}", "AAAA") == []


class TestTheLabFailsAWrongProduct:
    def test_without_the_duid_there_is_no_lease_and_without_the_argument_a_node_has_ipv4_alone(self):
        step("cluster_plan", **{**LAB, "release": "4.14.9"}, pull_secret=SECRET, dual_stack=True, method="bootstrap")
        step("cluster_assets")
        path = STATE / "lab/install/bootstrap.ign"
        config = json.loads(path.read_text())
        config["storage"]["files"] = [each for each in config["storage"]["files"] if "99_ocplab" not in each["path"]]
        path.write_text(json.dumps(config))
        step("cluster_machines", installing=True)
        until(lambda: "master-0" in conditions("nodes", "Ready"))
        assert (registered("master-0"), conditions("nodes", "Ready")) == (["192.168.126.11"], {"master-0": "False"})
        until(lambda: "address6" in ssh("master-0", "ls /run"))
        forget = "killall dhclient; rm /run/address6 /run/leases6; ip -6 address flush dev eth0 scope global"
        ask_again = f"{forget}; timeout 10 lease6 >/dev/null 2>&1; ls /run"
        assert "address6" in ssh("master-0", ask_again, user="root")
        assert "address6" not in ssh("master-0", f"rm /sysroot/etc/NetworkManager/conf.d/*; {ask_again}", user="root")
