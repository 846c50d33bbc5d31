"""Copies of one cluster run beside their original. Each has its own API, data and credentials."""

import base64
import json
import os
import re
import subprocess
from pathlib import Path

import pytest
from support import office, virt
from support.logins import log_in
from support.playbooks import STATE, assert_healthy, footprint, oc, play
from support.releases import SECRET
from support.steps import LAB
from support.tools import domains, module, sh, until, virsh

pytestmark = pytest.mark.slow
ARCHIVE, FETCHED = Path("/srv/lab.tar"), Path("/tmp/fetched")
RESTORE = {"archive": ARCHIVE, "skip_checks": LAB["skip_checks"]}
ALL = ("lab", "ws-1", "ws-2")
CONSOLE = "https://console-openshift-console.apps.lab.ocplab.test"


def on(cluster, command, *options, **more):
    return sh("ssh", "-F", STATE / cluster / "auth/ssh_config", *options, "master-0", command, **more)


def address_of(cluster):
    return module("cluster_info", name=cluster)["clusters"][0]["nodes"][0]["address"]


def reaches(cluster, address, port):
    return on(cluster, f"nc -w 3 {address} {port} -e true && echo yes || echo no") == "yes"


def password_of(cluster):
    return (STATE / cluster / "auth/kubeadmin-password").read_text().strip()


@pytest.fixture(scope="class", autouse=True)
def host():
    with office.lan():
        before = footprint()
        yield
        assert footprint() == before


class TestCopies:
    """These tests are the stages of one workshop."""

    def test_preflight_counts_all_copies_and_check_mode_makes_none(self):
        play("create", expires="2d")
        on("lab", "echo original >/var/data/file")
        play("save", archive=ARCHIVE)
        assert '"expires_at": null' in json.dumps(json.loads(sh("tar", "-xOf", ARCHIVE, "ocplab-archive.json")))
        before = footprint()
        checked = [name for name in LAB["skip_checks"] if name != "memory"]
        refusal = play(
            "restore", archive=ARCHIVE, name="ws", copies=100, master_memory="8G", skip_checks=checked, fails=True
        )
        assert "800G for master-0 of 100 copies" in refusal.words
        listed = play("restore", "--check", "--diff", name="ws", copies=2, **RESTORE).output
        assert re.findall(r"network ocplab-ws-\d, (\S+)", listed) == ["192.168.255.0/24", "192.168.254.0/24"]
        assert footprint() == before

    def test_one_that_fails_does_not_stop_the_other_and_a_rerun_makes_it(self):
        virt.define("ws-1-master-0")
        given = {"name": "ws", "copies": 2, "fetch_kubeconfig": FETCHED, "pull_secret": SECRET, **RESTORE}
        run = play("restore", fails=True, **given)
        assert "Cluster ws-2 is healthy" in run.output
        assert "domain ws-1-master-0 exists and is not the collection's" in run.words
        virt.undefine("ws-1-master-0")
        process = virsh("domid", "ws-2-master-0")
        TestCopies.summary = play("restore", **given).output
        assert virsh("domid", "ws-2-master-0") == process
        for cluster in ALL:
            assert_healthy(["master-0"], cluster)
        assert not play("restore", **given).changed

    def test_a_change_to_one_copy_leaves_the_others_as_they_were(self):
        oc("create", "configmap", "mine", cluster="ws-1")
        on("ws-1", "echo changed >/var/data/file")
        assert ["mine" in oc("get", "configmaps", cluster=cluster) for cluster in ALL] == [False, True, False]
        assert [on(cluster, "cat /var/data/file") for cluster in ALL] == ["original", "changed", "original"]
        assert {on(cluster, "cat /run/address") for cluster in ALL} == {"192.168.126.11"}
        secret = oc("get", "secret/pull-secret", "-n", "openshift-config", "-ojsonpath={.data.*}", cluster="ws-1")
        assert json.loads(base64.b64decode(secret)) == json.loads(SECRET)

    def test_a_copy_has_a_route_out_and_none_to_another_copy(self):
        with subprocess.Popen(["ip", "netns", "exec", "laptop", "python", "-m", "http.server", "8000"]) as server:
            until(lambda: reaches("ws-1", office.LAPTOP, 8000), 20)
            server.kill()
        assert not reaches("ws-1", address_of("ws-2"), 22)

    def test_no_other_clusters_credentials_work_on_a_copy(self, tmp_path):
        there = [f"--server=https://{address_of('ws-1')}:6443", "--tls-server-name=api-int.lab.ocplab.test"]
        assert [bool(oc(*there, "get", "nodes", cluster=cluster, check=False)) for cluster in ALL] == [
            False,
            True,
            False,
        ]
        options = [
            "ssh",
            "-F/dev/null",
            "-oBatchMode=yes",
            "-oStrictHostKeyChecking=no",
            "-oUserKnownHostsFile=/dev/null",
        ]
        logins = [
            sh(*options, "-i", STATE / cluster / "auth/ssh-key", f"core@{address_of('ws-1')}", "hostname", check=False)
            for cluster in ALL
        ]
        assert logins == ["", "master-0", ""]

        summary = self.summary[self.summary.index("Cluster ws-1 is healthy") :]
        command = re.search(r"ssh -F \S+ -N -D (\d+) master-0", summary)
        with subprocess.Popen(command[0].split()) as proxy:
            curl = [
                "curl",
                "-s",
                "--socks5-hostname",
                f"localhost:{command[1]}",
                "--cacert",
                STATE / "ws-1/auth/ca.crt",
            ]
            until(lambda: sh(*curl, CONSOLE, check=False), 20)
            accepted = [not log_in(summary, password_of(cluster), tmp_path).returncode for cluster in ALL]
            # The handed-out kubeconfig works through the proxy too, as it has to on a laptop.
            through = {**os.environ, "HTTPS_PROXY": f"socks5://localhost:{command[1]}"}
            listed = sh(
                "oc", f"--kubeconfig={FETCHED}/localhost-ws-1/kubeconfig", "get", "configmaps", env=through, check=False
            )
            proxy.kill()
        assert (accepted, "mine" in listed) == ([False, True, False], True)

    def test_the_fetched_folder_works_as_it_is(self):
        folder = FETCHED / "localhost-ws-1"
        assert sh("ssh", "-F", "ssh_config", "master-0", "cat /var/data/file", cwd=folder) == "changed"
        assert "-N -D" in (folder / "README.txt").read_text()

    def test_a_copy_is_a_cluster_like_any_other(self, tmp_path):
        play("destroy", name="ws-2")
        play("snapshot", name="ws-1", snapshot="one")
        play("create", name="ws-1", workers=1, users={"alice": "hers"}, lab_vars=False)
        assert_healthy(["master-0", "worker-0"], "ws-1")
        (tmp_path / "ocplab.yml").write_text("plugin: ocplab.libvirt.nodes")
        assert (
            sh("ansible", "-i", tmp_path / "ocplab.yml", "worker-0.ws-1", "-m", "raw", "-a", "hostname").count(
                "worker-0"
            )
            > 1
        )
        assert module("cluster_info", name="ws-1")["clusters"][0]["health"] == "healthy"
        play("doctor", name="ws-1", result_file=tmp_path / "result")
        assert json.loads((tmp_path / "result").read_text())["findings"] == {"localhost": []}
        play("revert", name="ws-1", snapshot="one")
        play("stop", name="ws-1")
        for network in ("ocplab-ws-1", "ocplab-ws-1_inside"):
            virsh("net-destroy", network)
        play("start", name="ws-1")
        assert on("ws-1", "cat /var/data/file") == "changed"

    def test_routed_copies_are_reached_from_the_lan_and_not_from_each_other(self, tmp_path):
        play("save", name="ws-1", snapshot="one", archive=ARCHIVE, overwrite=True)
        play("destroy", name="ws", copies=2)
        play("stop", name="lab")
        given = {"network": "routed", "subnet": "10.20.1.0/26", "expires": "1s", "fetch_kubeconfig": FETCHED}
        play("restore", name="room", copies=2, **given, **RESTORE)
        folder = FETCHED / "localhost-room-2"
        office.use_hosts_file((folder / "hosts").read_text())
        login = re.search(r"oc login .*", (folder / "README.txt").read_text())[0].split()
        done = office.at("laptop", "env", f"HOME={tmp_path}", *login, "-p", password_of("room-2"), cwd=folder)
        assert "Login successful" in done
        assert "mine" in office.at("laptop", "oc", "--kubeconfig=kubeconfig", "get", "configmaps", cwd=folder)
        assert [office.reaches(address_of("room-1"), port) for port in (22, 22623)] == [True, False]
        assert not reaches("room-2", address_of("room-1"), 22)

    def test_reap_takes_only_what_has_expired(self):
        assert re.search(r"lab .* in 1d23h", play("status").output)
        play("reap")
        assert domains() == ["lab-master-0"]
        play("destroy", name="lab")
