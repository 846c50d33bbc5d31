"""One node with a bootstrap VM, from a collection that was installed from its tarball."""

import json
import re
import shlex
import shutil
import stat
import subprocess
import tarfile
import time
from pathlib import Path
from xml.etree import ElementTree as ET

import pytest
from ansible_collections.ocplab.libvirt.plugins.module_utils._basics.changes import Executor, alter
from ansible_collections.ocplab.libvirt.plugins.module_utils._cluster.addons import image_registry
from ansible_collections.ocplab.libvirt.plugins.module_utils._cluster.addons.editing import AddOnEditor
from ansible_collections.ocplab.libvirt.plugins.module_utils._openshift.oc import Oc
from practice.places import CHECKOUT, REQUEST_LOG, WORLD
from support.examples import examples
from support.playbooks import STATE, STORAGE, Play, assert_healthy, conditions, footprint, oc, play, tasks
from support.releases import digest
from support.steps import edit_history, step
from support.tools import dig, domains, module, sh, until, virsh

GATEWAY, MASTER = "192.168.126.1", "192.168.126.11"


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tarball")
    sh("ansible-galaxy", "collection", "build", "--output-path", folder, CHECKOUT)
    environment = {"ANSIBLE_COLLECTIONS_PATH": str(folder / "collections"), "PYTHONPATH": ""}
    sh(
        "ansible-galaxy",
        "collection",
        "install",
        "--offline",
        "--force",
        "-p",
        folder / "collections",
        *folder.glob("*.tar.gz"),
    )
    return {"env": environment}


class TestOneNode:
    """These tests are the stages of one cluster's life."""

    def test_check_mode_says_what_it_would_make_and_makes_nothing(self, installed):
        TestOneNode.before = footprint()
        run = play("create", "--check", "--diff", **installed)
        assert "+ network ocplab-lab, 192.168.126.0/24" in run.output
        assert "+ domain lab-master-0, 192.168.126.11, 1 vCPUs, 256M, bios" in run.output
        assert f"+ disk {STORAGE}/clusters/lab/master-0.qcow2, 1G" in run.output
        assert footprint() == self.before

    def test_without_the_wildcard_authentication_and_console_stay_unavailable(self, installed, switch):
        switch("slow-bootstrap")
        run = Play("create", method="bootstrap", **installed).reach("bootstrap, ")
        second = play("stop", fails=True)
        assert f"it is held by root@localhost (process {run.process.pid})" in second.words
        run.kill()
        assert dig(GATEWAY, "anything.apps.lab.ocplab.test") == [MASTER]
        assert dig(GATEWAY, "api-int.lab.ocplab.test") == ["192.168.126.10", MASTER]
        assert dig(GATEWAY, MASTER, "PTR") == ["master-0.lab.ocplab.test."]
        module("net_dns", network="ocplab-lab", records=[{"name": "*.apps.lab.ocplab.test"}], state="absent")
        until(lambda: conditions("co", "Available").get("ingress") == "True")
        until(lambda: "no such host" in (conditions("co", "Available", field="message")["console"] or ""))
        switch("slow-bootstrap", None)
        assert {name for name, status in conditions("co", "Available").items() if status != "True"} == {
            "authentication",
            "console",
        }
        text = "lookup oauth-openshift.apps.lab.ocplab.test on 172.30.0.10:53: no such host"
        assert text in conditions("co", "Available", field="message")["authentication"]
        assert "1. apps-dns: " in play("doctor", **installed).output

    def test_only_root_and_the_nodes_reach_the_config_server(self):
        def status_for(user):
            curl = ["curl", "-sk", "-o/dev/null", "-w%{http_code}", f"https://{MASTER}:22623/config/worker"]
            return sh(*curl, user=user, check=False)

        assert (status_for(0), status_for(65534)) == ("200", "000")
        sh("nft", "delete", "table", "inet", "ocplab-lab")
        assert status_for(65534) == "200"
        step("cluster_machines", installing=True)
        assert (status_for(0), status_for(65534)) == ("200", "000")

    def test_a_cluster_that_bootstrapped_unobserved_goes_on_after_a_day_and_a_host_reboot(self, installed, switch):
        switch("stuck-operators", "network")
        until(lambda: "complete" in oc("get", "configmap/bootstrap", "-n", "kube-system", "-o", "yaml", check=False))
        for domain in domains():
            virsh("destroy", domain)
        edit_history(configs_made=time.time() - 25 * 3600)
        Play("create", **installed).reach("nodes Ready 1/1; operators outstanding: network").kill()

    def test_a_run_that_times_out_diagnoses_itself_and_leaves_the_vms(self, installed, switch):
        switch("stuck-operators", "network")
        switch("installer-minute", 0.05)
        run = play("create", timeout="25s", fails=True, **installed)
        assert re.search(r"install, \d+s: nodes Ready 1/1; operators outstanding: .*network", run.output)
        assert "ran out at the stage 'install'" in run.words
        assert "was asked again (failed to initialize the cluster: Some cluster operators are still" in run.words
        assert "The likeliest cause is operator-unhealthy" in run.words
        assert domains("--state-running") == ["lab-master-0"]
        # The installer gave up after 2 seconds each time, and was asked again.
        assert (STATE / "lab/install/.openshift_install.log").read_text().count("failed to initialize the cluster") > 1
        with tarfile.open(STATE / "lab/diagnosis.tar.gz") as bundle:
            assert {"openshift_install.log", "lab-master-0.console.log", "objects.json"} <= set(bundle.getnames())

    def test_a_rerun_finishes_it_and_says_how_to_reach_it(self, installed):
        password = (STATE / "lab/auth/kubeadmin-password").read_text()
        run = play("create", **installed)
        assert_healthy(["master-0"])
        assert digest("4.20.0-okd-scos.10") in oc(
            "get", "clusterversion", "version", "-o", "jsonpath={.status.desired.image}"
        )
        assert dig(GATEWAY, "api.lab.ocplab.test") == dig(GATEWAY, "api-int.lab.ocplab.test") == [MASTER]
        assert dig(GATEWAY, "bootstrap.lab.ocplab.test") == []
        assert sorted(path.name for path in (STORAGE / "clusters/lab").iterdir()) == [
            "master-0.ign",
            "master-0.qcow2",
            "ocplab-owner.xml",
        ]
        assert f"export KUBECONFIG={STATE}/lab/auth/kubeconfig" in run.output
        assert f"{STATE}/lab/auth/kubeadmin-password" in run.output
        assert password == (STATE / "lab/auth/kubeadmin-password").read_text()
        assert password not in run.output
        summary = dict(re.findall(r"^  (\w+):? +(.*)$", run.output, re.MULTILINE))
        assert sh("curl", "-sk", summary["Console"]) == "ok lab.ocplab.test"
        assert sh("ssh", *shlex.split(summary["ssh"]), "hostname") == "master-0"
        assert summary["oc"] == f"{STATE}/lab/auth/oc"
        assert "Client Version" in sh(summary["oc"], "version", "--client")
        # The install's own timeout has gone with the operation.
        assert json.loads((STATE / "lab/ocplab-cluster.json").read_text())["operation"] is None

    def test_the_disk_is_thin_and_the_console_is_logged(self):
        definition = ET.fromstring(virsh("dumpxml", "lab-master-0"))
        assert definition.find("devices/disk/backingStore/source").get("file").startswith(f"{STORAGE}/cache/")
        assert "Ignition finished successfully" in Path(definition.find("devices/serial/log").get("file")).read_text()

    def test_credentials_and_disks_are_closed_to_other_users(self):
        for name in ("kubeconfig", "kubeadmin-password", "ssh-key"):
            assert stat.S_IMODE((STATE / "lab/auth" / name).stat().st_mode) == 0o600
        everything = [
            path for root in (STATE / "lab", STORAGE / "clusters/lab") for path in root.rglob("*") if path.is_file()
        ]
        readable = [
            path.name
            for path in everything
            if not subprocess.call(["test", "-r", path], user=65534, group=65534, extra_groups=[])
        ]
        assert readable == ["ocplab-owner.xml"]

    def test_a_second_create_changes_nothing_and_asks_no_mirror_although_the_channel_has_moved(self, installed):
        accepted = WORLD / "web/controller/api/v1/releasestreams/accepted"
        original = accepted.read_text()
        accepted.write_text(original.replace("scos.10", "scos.11"))
        REQUEST_LOG.write_text("")
        try:
            assert play("create", release="Stable", masters=" 1", subnet="", **installed).changed == 0
        finally:
            accepted.write_text(original)
        assert REQUEST_LOG.read_text() == ""
        assert play("create", "--check", "--diff", lab_vars=False).changed == 0

    def test_a_rerun_mends_what_the_host_has_lost_while_the_cluster_runs(self):
        sh("nft", "delete", "table", "inet", "ocplab-lab")
        assert "port 22623: closed" in play("create", "--diff").output
        assert "ocplab-lab" in sh("nft", "list", "tables")

    def test_what_cannot_change_in_place_is_refused_with_both_values(self):
        run = play("create", release="4.19", masters=3, base_domain="other.test", subnet="10.7.0.0/24", fails=True)
        for recorded, requested in [
            ("okd 4.20.0-okd-scos.10", "4.19"),
            (1, 3),
            ("ocplab.test", "other.test"),
            ("192.168.126.0/24", "10.7.0.0/24"),
        ]:
            assert f"has {recorded}, which cannot be changed to {requested} in place" in run.words

    def test_status_doctor_and_prune_leave_a_healthy_cluster_alone(self):
        assert "lab root 4.20.0-okd-scos.10 1+0 running healthy 256M" in play("status").words
        assert "Nothing is wrong" in play("doctor").output
        kept = {Path(each["path"]).parent.name: each["reason"] for each in module("image_cache", max_age="0")["kept"]}
        assert kept["tools"] == "recorded for cluster lab"
        assert kept["images"] == "in use by domain lab-master-0"

    def test_the_examples_that_need_a_cluster(self):
        names = ("node_csr", "cluster_info", "summary", "cluster_assets", "cluster_machines", "cluster_health")
        assert tasks([task for name in names for task in examples(name)]).changed == 0

    def test_check_mode_foretells_the_registrys_volume_of_a_class_that_is_yet_to_come(self):
        editor = AddOnEditor(Oc("oc", STATE / "lab/auth/kubeconfig"), Executor(check_mode=True))
        editor.apply(alter("StorageClass/local-path"), "", "new")
        image_registry.apply(editor, True)
        assert "persistentvolumeclaims/ocplab-image-registry" in [diff["after_header"] for diff in editor.diffs]

    def test_a_tag_alone(self):
        run = play("repair", "--tags", "ocplab_health", admins="nobody-yet")
        assert (run.changed, "is healthy" in run.output, "Apply the add-ons" in run.output) == (0, True, False)
        assert play("repair", "--tags", "ocplab_addons", admins="[alice, bob]").changed == 1
        assert oc("get", "clusterrolebinding/ocplab-admins", "-ojsonpath={.subjects[*].name}") == "alice bob"

    def test_destroy_works_from_libvirts_metadata_and_leaves_only_the_cache(self, installed):
        shutil.copy(WORLD / "ca.crt", STATE / "lab/ocplab-cluster.json")
        assert "it is damaged" in play("create", fails=True).words
        assert "Leftover: domain lab-master-0 has no record" in play("status").words
        existing = footprint()
        predicted = play("destroy", "--check", "--diff", name="lab")
        assert footprint() == existing
        real = play("destroy", "--diff", name="lab", **installed)
        assert [line for line in predicted.output.splitlines() if line[:2] == "- "] == [
            line for line in real.output.splitlines() if line[:2] == "- "
        ]
        assert footprint() == self.before
        assert list((STORAGE / "cache/v1/images").iterdir())
        assert play("destroy", name="lab").changed == 0
