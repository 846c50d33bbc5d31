"""A cluster's definition is applied, edited, compared with the cluster, and exported."""

import json
import re
from pathlib import Path

import pytest
from practice.places import SWITCHES
from support.logins import log_in
from support.playbooks import footprint, oc, play, ssh
from support.tools import sh, until, virsh

pytestmark = pytest.mark.slow
KEYS = Path("/tmp/keys")
COLOURS = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "colours"}, "data": {"sky": "blue"}}
DEFINITION = {
    "users": {"alice": "her-password", "bob": "his-password"},
    "admins": ["alice", "bob"],
    "ssh_keys": [KEYS / "alice.pub", KEYS / "bob.pub"],
    "storage_class": True,
    "image_registry": True,
    "default_catalogs": True,
    "operators": [{"name": "widgets", "version": "1.9.0"}],
    "manifests": [COLOURS],
    "master_vcpus": 1,
}


def installed():
    return oc("get", "subscriptions", "-A", "-ojsonpath={..status.installedCSV}")


def keys_on_the_node():
    return {
        name
        for name in ("alice", "bob")
        if (KEYS / f"{name}.pub").read_text().split()[1] in ssh("master-0", "cat .ssh/authorized_keys")
    }


@pytest.fixture(scope="class", autouse=True)
def day_two_operators():
    before = footprint()
    (SWITCHES / "day-two-operators").touch()
    KEYS.mkdir()
    for name in ("alice", "bob"):
        sh("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", KEYS / name)
    yield
    (SWITCHES / "day-two-operators").unlink()
    play("destroy", name="lab")
    assert footprint() == before


class TestInGit:
    """These tests are the stages of one cluster's life."""

    def test_the_result_file_has_the_cluster_and_an_unchanged_file_shows_no_drift(self, tmp_path):
        TestInGit.summary = play("create", result_file=tmp_path / "result", **DEFINITION).output
        result = json.loads((tmp_path / "result").read_text())
        assert (result["ocplab"]["localhost"]["lab"]["login_user"], result["failures"]) == ("alice", {})
        for exclusive in (False, True):
            run = play("create", "--check", "--diff", exclusive=exclusive, **DEFINITION)
            assert not run.changed, run.output

    def test_changes_by_hand_are_shown_without_secrets_and_undone(self):
        oc("patch", "configmap/colours", "-p", '{"data": {"sky": "red"}}')
        oc("delete", "clusterrolebinding", "ocplab-admins")
        virsh("setvcpus", "lab-master-0", "2", "--config", "--maximum")
        virsh("setvcpus", "lab-master-0", "2", "--config")
        edited = {**DEFINITION, "users": {**DEFINITION["users"], "alice": "her-new-password"}}
        shown = play("create", "--check", "--diff", **edited).output
        for line in (
            '-data.sky: "red"',
            '+data.sky: "blue"',
            "ocplab-admins",
            "(it has 2, 256M)",
            "alice, with a new password",
        ):
            assert line in shown, shown
        assert not re.search(r"her-|his-|\$2y", shown)
        assert "red" in oc("get", "configmap/colours", "-oyaml")
        play("create", **DEFINITION)
        assert not play("create", "--check", **DEFINITION).changed

    def test_the_exported_file_changes_nothing(self, tmp_path):
        file = tmp_path / "lab.yml"
        assert "also supply: ocplab_users, ocplab_manifests" in play("export", export_file=file).output
        assert not play("export", export_file=file).changed
        assert "@sha256:" in file.read_text()
        run = play("create", "--diff", "-e", f"@{file}", lab_vars=False)
        assert not run.changed, run.output
        file.write_text("mine")
        assert "it exists, and has other content" in play("export", export_file=file, fails=True).words
        assert file.read_text() == "mine"

    def test_an_operator_stays_on_its_version_until_another_is_given(self):
        until(lambda: "install-widgets.v1.10.0" in oc("get", "installplans", "-A"))
        play("repair", operators=DEFINITION["operators"])
        assert installed() == "widgets.v1.9.0"
        play("repair", operators=[{"name": "widgets", "version": "v1.10.0"}])
        assert installed() == "widgets.v1.10.0"
        assert (
            "but the cluster runs widgets.v1.10.0"
            in play("repair", operators=DEFINITION["operators"], fails=True).words
        )
        assert (
            "It has: 1.11.0, 1.10.0, 1.9.0"
            in play("repair", operators=[{"name": "widgets", "version": "2"}], fails=True).words
        )
        play("repair", operators=[{"name": "widgets", "version": "latest"}])
        assert installed() == "widgets.v1.11.0"

    def test_a_removed_user_has_neither_password_nor_token(self, tmp_path):
        summary = self.summary.replace("=alice", "=bob")
        assert not log_in(summary, "his-password", tmp_path).returncode
        as_bob = ["oc", f"--kubeconfig={tmp_path}/.kube/config", "get", "namespaces"]
        assert "default" in sh(*as_bob)
        play("repair", users={"bob": {"state": "absent"}}, remove_ssh_keys=KEYS / "bob.pub")
        assert sh(*as_bob, check=False) == ""
        assert "401" in log_in(summary, "his-password", tmp_path).stdout
        assert ("bob" in oc("get", "clusterrolebinding/ocplab-admins", "-oyaml"), keys_on_the_node()) == (
            False,
            {"alice"},
        )
        assert not log_in(self.summary, "her-password", tmp_path).returncode

    def test_a_storage_class_in_use_is_refused(self):
        run = play("repair", storage_class=False, fails=True)
        assert "it is in use by the claim openshift-image-registry/ocplab-image-registry" in run.words
        assert "local-path" in oc("get", "storageclass")

    def test_an_exclusive_definition_takes_the_rest_away_and_lists_the_data(self):
        oc("create", "configmap", "theirs")
        rest = {"exclusive": True, "users": {"alice": "her-password"}, "ssh_keys": [], "storage_class": True}
        foretold = play("create", "--check", "--diff", **rest).output
        run = play("create", "--diff", **rest)
        assert sorted(re.findall(r"^- .*", foretold, re.MULTILINE)) == sorted(
            re.findall(r"^- .*", run.output, re.MULTILINE)
        )
        for staying in (
            "Namespace/widgets",
            "CustomResourceDefinition/widgets.widgets.test",
            "PersistentVolumeClaim/ocplab-image-registry",
        ):
            assert staying in run.words
        assert (installed(), oc("get", "csv", "-A", "-oname"), keys_on_the_node()) == ("", "", set())
        assert oc("get", "configmaps", "-oname") == "configmap/theirs"
        assert oc("get", "configs.imageregistry/cluster", "-ojsonpath={.spec.managementState}") == "Removed"
        assert not play("create", **rest).changed

        oc("delete", "pvc/ocplab-image-registry", "-n", "openshift-image-registry")
        # The lab's provisioner does not delete a released volume.
        oc("delete", "persistentvolumes", "--all")
        play("repair", storage_class=False)
        assert oc("get", "storageclass", "-oname") == ""
