"""What the collection writes and reads, held against OpenShift's real schemas, streams and dumps."""

import copy
import itertools
import json
import re
import subprocess
from pathlib import Path

import jsonschema
import pytest
import yaml
from ansible_collections.ocplab.libvirt.plugins.filter.address_plan import address_plan
from ansible_collections.ocplab.libvirt.plugins.module_utils._basics.errors import Failure
from ansible_collections.ocplab.libvirt.plugins.module_utils._basics.release import Release
from ansible_collections.ocplab.libvirt.plugins.module_utils._inputs import installer_input
from ansible_collections.ocplab.libvirt.plugins.module_utils._openshift import csr, overrides
from ansible_collections.ocplab.libvirt.plugins.module_utils._openshift.health import ClusterStatus
from ansible_collections.ocplab.libvirt.plugins.module_utils._openshift.installer import Installer
from ansible_collections.ocplab.libvirt.plugins.module_utils._openshift.nodes import Expected
from ansible_collections.ocplab.libvirt.plugins.module_utils._openshift.oc import Oc, reason_for_wait
from ansible_collections.ocplab.libvirt.plugins.module_utils._release.boot_image import LIVE_ISO, BootImage
from support.samples import CA, SECRET
from support.variables import OCP, planned

EXTRAS = {
    "pull_secret": SECRET,
    "ca_file": "ca.pem",
    "proxy": "http://me:pw@proxy.test:3128",
    "no_proxy": "*.corp.test, 10.0.0.0/8",
    "image_mirrors": [{"source": "quay.io/okd", "mirrors": ["mirror.test:5000/okd"]}],
    "install_config": {
        "fips": True,
        "compute": [{"hyperthreading": "Disabled"}],
        "networking": {"serviceNetwork": ["172.31.0.0/16"]},
    },
}


@pytest.fixture(autouse=True)
def beside_a_ca_file(tmp_path, monkeypatch):
    (tmp_path / "ca.pem").write_text(CA)
    monkeypatch.chdir(tmp_path)


def config(**variables):
    record = planned(None, OCP, name="no", **variables)
    return installer_input.config_for(record.plan, record.secrets, ["ssh-ed25519 AAAA own"])


def closed(schema):
    """Make unknown keys errors, where the installer only warns. The type `Any` is the generator's, not JSON Schema's."""
    if isinstance(schema, dict):
        schema = {key: closed(value) for key, value in schema.items() if (key, value) != ("type", "Any")}
        if schema.get("type") == "object" and "properties" in schema:
            schema.setdefault("additionalProperties", False)
    return schema


def test_every_install_config_is_valid_against_every_real_schema(data):
    paths = list(data.glob("schema/*.yaml"))
    assert len(paths) == 3
    for path in paths:
        definition = yaml.load(path.read_text(), yaml.CSafeLoader)
        validator = jsonschema.Draft4Validator(closed(definition["spec"]["versions"][0]["schema"]["openAPIV3Schema"]))
        for (masters, workers), count in itertools.product([(1, 0), (1, 2), (3, 0), (3, 2)], range(len(EXTRAS) + 1)):
            written = config(masters=masters, workers=workers, **dict(list(EXTRAS.items())[:count]))
            validator.validate(yaml.safe_load(yaml.safe_dump(written)))
        assert not validator.is_valid(config(install_config={"networking": {"netwroktype": "x"}}))


def test_install_config_always_has_what_people_forget():
    written = config(masters=3, **{**EXTRAS, "install_config": {"networking": {"networkType": ""}}})
    assert written["networking"]["networkType"] == "OVNKubernetes"
    assert written["networking"]["machineNetwork"] == [{"cidr": "192.168.126.0/24"}]
    assert (written["controlPlane"]["replicas"], written["compute"][0]["replicas"]) == (3, 0)
    assert written["sshKey"].startswith("ssh-ed25519 AAAA own")
    assert written["proxy"]["noProxy"] == ".no.ocplab.test,192.168.126.0/24,.corp.test,10.0.0.0/8"
    assert (written["additionalTrustBundle"], written["additionalTrustBundlePolicy"]) == (
        CA,
        "Always",
    )


def test_the_right_boot_image_is_chosen_from_every_real_stream(data):
    paths = list(data.glob("stream/*.json"))
    assert len(paths) == 8
    for path, architecture in itertools.product(paths, ("x86_64", "aarch64", "ppc64le", "s390x")):
        image = BootImage.from_stream(path.read_text(), architecture)
        assert image.url.endswith(f"-qemu.{architecture}.qcow2.{'xz' if 'fcos' in path.name else 'gz'}")
        after = path.read_text().split(f'"{image.url}"')[1]
        assert after.split('"uncompressed-sha256": "')[1][:64] == image.sha256
        iso = BootImage.from_stream(path.read_text(), architecture, LIVE_ISO)
        assert re.search(rf"-live(-iso)?\.{architecture}\.iso$", iso.url)
        assert path.read_text().split(f'"{iso.url}"')[1].split('"sha256": "')[1][:64] == iso.sha256
    with pytest.raises(Failure, match="no boot image for riscv64"):
        BootImage.from_stream(paths[0].read_text(), "riscv64")


def dump(data, name):
    documents = [
        yaml.load((data / f"cluster/{name}-{part}.yaml").read_text(), yaml.CSafeLoader) for part in ("cv", "co", "node")
    ]
    items = [item for document in documents for item in document.get("items", [document])]
    return items, [Expected(item["metadata"]["name"]) for item in items if item["kind"] == "Node"]


def test_health_of_real_clusters(data):
    items, nodes = dump(data, "not-upgrading")
    assert ClusterStatus(items).is_healthy(nodes)
    for name, outstanding in [
        ("4.16.0-single-node", {"kube-apiserver", "network"}),
        ("4.14.1-degraded", {"etcd", "machine-config"}),
    ]:
        view = ClusterStatus(dump(data, name)[0])
        assert not view.version_is_done
        assert outstanding <= set(view.outstanding_operators)


def test_what_is_absent_unknown_or_stale_is_not_healthy(data):
    items, nodes = dump(data, "not-upgrading")
    for gone in ("ClusterOperator", "ClusterVersion", "Node", "console"):
        assert not ClusterStatus(
            [item for item in items if gone not in (item["kind"], item["metadata"]["name"])]
        ).is_healthy(nodes)
    unknown = copy.deepcopy(items)
    operator = next(item for item in unknown if item["metadata"]["name"] == "storage")
    next(each for each in operator["status"]["conditions"] if each["type"] == "Degraded")["status"] = "Unknown"
    assert ClusterStatus(unknown).outstanding_operators == ["storage"]
    assert ClusterStatus(items).unready([Expected(nodes[0].name, started=2e9)]) == [nodes[0].name]


def test_a_real_users_request_is_not_approved(data):
    assert csr.refusal(
        json.loads((data / "cluster/csr-not-a-node-v1beta1.json").read_text()), [Expected("worker-0")], lambda _: False
    )


def test_the_address_plan():
    assert address_plan("192.168.126.0/24", "1", 1) == [
        {"name": "bootstrap", "role": "bootstrap", "address": "192.168.126.10", "mac": "52:54:c0:a8:7e:0a"},
        {"name": "master-0", "role": "master", "address": "192.168.126.11", "mac": "52:54:c0:a8:7e:0b"},
        {"name": "worker-0", "role": "worker", "address": "192.168.126.51", "mac": "52:54:c0:a8:7e:33"},
    ]
    both = address_plan("10.168.126.0/24", 3, 200) + address_plan("192.168.126.0/24", 3, 200)
    assert len({each["mac"] for each in both}) == len({each["address"] for each in both}) == 408


@pytest.mark.parametrize(
    ("version", "distribution", "level"),
    [("4.22.1", "ocp", 2), ("5.0.0", "ocp", 3), ("4.19.0-okd-scos.1", "okd", 2), ("4.20.0-okd-scos.1", "okd", 3)],
)
def test_the_cpu_level_follows_the_nodes_system(version, distribution, level):
    assert Release(version, "", "", distribution, "x86_64").cpu_level() == level


def test_every_key_of_the_real_schemas_is_known(data):
    for path in data.glob("schema/*.yaml"):
        schema = yaml.load(path.read_text(), yaml.CSafeLoader)["spec"]["versions"][0]["schema"]["openAPIV3Schema"]
        keys = dict.fromkeys(schema["properties"])
        for part in ("networking", "controlPlane", "proxy", "capabilities"):
            keys[part] = dict.fromkeys(schema["properties"][part]["properties"], {})  # noqa: RUF024
        assert list(overrides.misspelt_keys({key: value or {} for key, value in keys.items()})) == []
    assert list(overrides.misspelt_keys({"networking": {"netwrokType": "x"}})) == [("netwrokType", "networkType")]


@pytest.mark.parametrize(
    ("variables", "keeps_token"),
    [
        ({}, True),
        ({"image_mirrors": {"source": "docker.io", "mirrors": "m.test"}}, True),
        ({"image_mirrors": {"source": "quay.io", "mirrors": "m.test"}}, False),
        ({"image_mirrors": {"source": "quay.io", "mirrors": "m.test"}, "proxy": "proxy.test:3128"}, True),
    ],
)
def test_only_a_closed_lab_loses_the_insights_token(variables, keeps_token):
    secret = {"auths": {"cloud.openshift.com": {"auth": "YTpi"}, "quay.io": {"auth": "YTpi"}}}
    auths = json.loads(config(pull_secret=secret, **variables)["pullSecret"])["auths"]
    assert ("cloud.openshift.com" in auths, "quay.io" in auths) == (keeps_token, True)


def version_view(failing, *states):
    conditions = [{"type": "Failing", "status": "True", "message": failing}]
    status = {"conditions": conditions, "history": [{"state": state} for state in states]}
    return ClusterStatus([{"kind": "ClusterVersion", "status": status}])


def test_only_insights_alone_is_excused_and_never_in_the_middle_of_an_upgrade():
    alone = "Cluster operator insights is not available"
    assert version_view(alone, "Completed", "Completed").version_is_done
    assert version_view(alone, "Partial").version_is_done
    assert not version_view(alone, "Partial", "Completed").version_is_done
    assert not version_view("Cluster operators dns, insights are not available", "Completed").version_is_done


@pytest.mark.parametrize(
    ("state", "desired", "by_hand"), [("Done", "a", True), ("Working", "b", False), ("Done", "b", False)]
)
def test_a_cordon_for_an_update_is_waited_out(state, desired, by_hand):
    notes = {"state": state, "currentConfig": "a", "desiredConfig": desired}
    metadata = {
        "name": "n",
        "annotations": {f"machineconfiguration.openshift.io/{key}": each for key, each in notes.items()},
    }
    view = ClusterStatus([{"kind": "Node", "metadata": metadata, "spec": {"unschedulable": True}}])
    assert len(view.cordoned([Expected("n")])) == 1
    assert bool(view.lasting_obstacle([Expected("n")])) == by_hand


def ended(tmp_path, status, log):
    """Return what the collection makes of a wait that ends with this status and console output."""
    (tmp_path / "log").write_text(log)
    (tmp_path / "installer").write_text(f"#!/bin/sh\ncat {tmp_path}/log >&2\nexit {status}\n")
    (tmp_path / "installer").chmod(0o755)
    try:
        return "again", Installer(tmp_path / "installer").wait_for("event", tmp_path)
    except Failure as failure:
        return "fails", failure.cause


@pytest.mark.parametrize(
    ("situation", "outcome", "reason"),
    [
        ("bootstrap-refused", "again", "6443: connect: connection refused"),
        ("install-refused", "again", "failed to initialize the cluster: timed out waiting for the condition"),
        ("install-operators-unstable", "again", "These cluster operators were not stable: [kube-apiserver]"),
        ("install-no-ingress-cert", "fails", 'configmaps "default-ingress-cert" not found'),
    ],
)
def test_the_real_installers_failed_waits(data, tmp_path, situation, outcome, reason):
    status = json.loads((data / "installer/logs/index.json").read_text())[situation]["exit"]
    found = ended(tmp_path, status, (data / f"installer/logs/{situation}.console.log").read_text())
    assert (found[0], reason in found[1], "troubleshooting" in found[1]) == (outcome, True, False)


@pytest.mark.parametrize(
    ("status", "error", "outcome"),
    [
        (5, "Bootstrap failed to complete: context deadline exceeded", "again"),
        (5, "Bootstrap failed to complete: x509: certificate signed by unknown authority", "fails"),
        (6, "failed to initialize the cluster: Cluster operator dns is not available", "again"),
        (
            6,
            'fetching a configmap: Get "https://api.lab.test:6443/api": dial tcp: connect: connection refused',
            "again",
        ),
        (6, "FIPS was enabled, but the master pool has it off", "fails"),
        (7, "These cluster operators were not stable: [dns]", "again"),
        (1, "loading kubeconfig: no such file", "fails"),
    ],
)
def test_only_a_wait_that_can_mend_is_repeated(tmp_path, status, error, outcome):
    found = ended(tmp_path, status, f"level=error msg=Some advice\nlevel=error msg={error}\n")
    assert (found[0], found[1].endswith(error)) == (outcome, True)


@pytest.mark.parametrize(
    ("error", "line"),
    [
        ("Unable to connect to the server: dial tcp 10.0.0.1:6443: connect: no route to host", "does not answer yet"),
        ("error: You must be logged in to the server (Unauthorized)", "does not accept the kubeconfig"),
        ("Unable to connect to the server: x509: certificate signed by unknown authority", "oc says: Unable"),
        ('error: the server doesn\'t have a resource type "clusterversions"', "oc says: error: the server"),
    ],
)
def test_a_wait_says_what_oc_said_unless_the_api_is_just_away(error, line):
    failure = Oc("oc", Path("kubeconfig")).failure(subprocess.CompletedProcess([], 1, "", error))
    assert line in reason_for_wait(failure)
