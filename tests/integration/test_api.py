"""node_csr and the fix-ups against a real API server, with the real CRDs where the shared data has them."""

import base64
import itertools
import json
import random
import re
import uuid

import pytest
from ansible_collections.ocplab.libvirt.plugins.module_utils._basics.changes import Executor
from ansible_collections.ocplab.libvirt.plugins.module_utils._basics.errors import Failure
from ansible_collections.ocplab.libvirt.plugins.module_utils._cluster.addons.catalogue import CATALOGUE
from ansible_collections.ocplab.libvirt.plugins.module_utils._cluster.addons.editing import AddOnEditor
from ansible_collections.ocplab.libvirt.plugins.module_utils._openshift.editor import Editor
from ansible_collections.ocplab.libvirt.plugins.module_utils._openshift.oc import Oc
from cryptography import x509
from practice import pki
from practice.api import CONFIG, CSRS, Api, b64, now, unb64
from practice.control_plane import ControlPlane
from practice.objects import OKD_HUB, create_objects, enabled_catalogs
from practice.passwords import bcrypt
from practice.places import CHECKOUT
from support.playbooks import Play
from support.tools import module, sh, until
from support.variables import clean

NODES = [
    {"name": "worker-0", "addresses": ["192.168.126.51"]},
    {"name": "Worker-1.c.test.", "addresses": ["192.168.126.52"]},
]
CLIENT = ("kube-apiserver-client-kubelet", ["digital signature", "client auth"])
SERVING = ("kubelet-serving", ["digital signature", "server auth"])


@pytest.fixture(scope="module")
def plane(tmp_path_factory):
    ca = pki.issue("ca")
    plane = ControlPlane(tmp_path_factory.mktemp("api") / "plane", ca, ["api.c.test"], itertools.count(19000))
    plane.start()
    plane.kubeconfig.write_text(
        plane.kubeconfig.read_text().replace("    server:", "    tls-server-name: api.c.test\n    server:")
    )
    plane.user = lambda name, *groups: plane.api.acting_as(pki.issue(name, ca, organisations=groups))
    create_objects(
        plane.api, "c.test", ca.cert, scheduler={"mastersSchedulable": False}, version={"clusterID": str(uuid.uuid4())}
    )
    subjects = [{"kind": "Group", "name": "system:authenticated"}]
    role = {"kind": "ClusterRole", "name": "system:node-bootstrapper"}
    plane.api.create(
        "/apis/rbac.authorization.k8s.io/v1/clusterrolebindings", "anyone-may-ask", roleRef=role, subjects=subjects
    )
    yield plane
    plane.stop()


@pytest.fixture
def api(plane):
    # The server closes a connection that has been idle for long.
    plane.api.connection = plane.bootstrapper.connection = None
    yield plane.api
    for path in (CSRS, "/api/v1/nodes"):
        plane.api.call("DELETE", path)


def ask(client: Api, kind, node, names=(), organisations=("system:nodes",), usages=None):
    return client.file_csr(pki.request(f"system:node:{node}", organisations, names).cert, kind[0], usages or kind[1])


def node_csr(plane, **options):
    return module("node_csr", kubeconfig=plane.kubeconfig, **{"nodes": NODES, **options})


def apply(plane, check_mode=False, *, exclusive=False, warnings=None, **addons):
    editor = AddOnEditor(Oc("oc", plane.kubeconfig), Executor(check_mode), is_exclusive=exclusive)
    for name, value in addons.items():
        CATALOGUE[name].apply(editor, value)
    if warnings is not None:
        warnings += editor.executor.warnings
    return editor.diffs


def states(api):
    return {each["metadata"]["name"]: bool(each.get("status")) for each in api.items(CSRS)}


def test_only_a_kubelets_own_requests_are_approved(plane, api):
    boot, worker = plane.bootstrapper, plane.user("system:node:worker-0", "system:nodes")
    own = ["worker-0", "worker-0.c.test", "192.168.126.51"]
    good = [
        ask(boot, CLIENT, "worker-0"),
        ask(boot, CLIENT, "worker-0.c.test", usages=[*CLIENT[1], "key encipherment"]),
        ask(boot, CLIENT, "worker-1"),
        ask(worker, SERVING, "worker-0", own),
    ]
    name = "system:serviceaccount:openshift-machine-config-operator:node-bootstrapper"
    lookalike = Api.from_kubeconfig(plane.kubeconfig)
    lookalike.headers.update({"Impersonate-User": name, "Impersonate-Group": "other"})
    bad = {
        ask(boot, ("kube-apiserver-client", CLIENT[1]), "worker-0"): "its signer",
        ask(plane.user("mallory"), CLIENT, "worker-0"): "not the node bootstrapper",
        ask(lookalike, CLIENT, "worker-0"): "groups",
        ask(boot, CLIENT, "worker-0", usages=[*CLIENT[1], "server auth"]): "usages",
        ask(boot, CLIENT, "worker-0", organisations=["system:nodes", "system:masters"]): "organisations",
        ask(boot, CLIENT, "worker-0", ["worker-0"]): "no alternative names",
        ask(boot, CLIENT, "worker-00"): "not one of the expected nodes",
        ask(boot, CLIENT, "worker-0.evil.test"): "not one of the expected nodes",
        boot.file_csr(pki.request("admin").cert, *CLIENT): "is not a node's",
        ask(worker, SERVING, "worker-1", ["worker-1"]): "its requester",
        ask(plane.user("system:node:worker-0"), SERVING, "worker-0", own): "groups",
        ask(worker, SERVING, "worker-0", own, organisations=["other"]): "organisations",
        ask(worker, SERVING, "worker-0"): "must have an alternative name",
        ask(worker, SERVING, "worker-0", [*own, "api.c.test"]): "api.c.test does not belong",
        ask(worker, SERVING, "worker-0", ["192.168.126.52"]): "192.168.126.52 does not belong",
        ask(worker, SERVING, "worker-0", [x509.RFC822Name("worker-0@c.test")]): "does not belong",
    }
    denied = ask(boot, CLIENT, "worker-0")
    sh("oc", "--kubeconfig", plane.kubeconfig, "adm", "certificate", "deny", denied)
    before = states(api)
    assert sorted(node_csr(plane, check=True)["approved"]) == sorted(good)
    assert states(api) == before
    result = node_csr(plane, diff=True)
    assert f"{good[0]}: Approved" in result["diff"]["after"]
    reasons = {each["name"]: each["reason"] for each in result["refused"]}
    assert {name: words in reasons[name] for name, words in bad.items()} == dict.fromkeys(reasons, True)
    assert states(api) == {**dict.fromkeys([*good, denied], True), **dict.fromkeys(bad, False)}
    until(lambda: all(api.get(f"{CSRS}/{name}")["status"].get("certificate") for name in good))
    assert not node_csr(plane)["changed"]


def test_a_silent_node_may_get_a_new_identity_and_a_live_one_may_not(plane, api):
    for name, heard in [("worker-0", "2020-01-01T00:00:00Z"), ("worker-1.c.test", now())]:
        api.create("/api/v1/nodes", name)
        api.set_status(
            f"/api/v1/nodes/{name}", {"conditions": [{"type": "Ready", "status": "True", "lastHeartbeatTime": heard}]}
        )
    expired, impostor = (ask(plane.bootstrapper, CLIENT, name) for name in ("worker-0", "worker-1"))
    result = node_csr(plane)
    assert (result["approved"], [each["name"] for each in result["refused"]]) == ([expired], [impostor])


def test_node_csr_names_what_is_missing(plane):
    assert "no such program" in node_csr(plane, oc="/no/oc", fails=True)["msg"]
    assert "no such file" in module("node_csr", kubeconfig="/no/kubeconfig", nodes=[], fails=True)["msg"]


def test_fixups_change_only_what_differs_and_keep_the_rest(plane, api):
    other = {"name": "corp", "type": "HTPasswd", "mappingMethod": "claim", "htpasswd": {"fileData": {"name": "corp"}}}
    api.call("PATCH", f"{CONFIG}/oauths/cluster", {"spec": {"identityProviders": [other]}})
    api.create(
        "/api/v1/namespaces/openshift-config/secrets", "ocplab-htpasswd", data={"htpasswd": b64("old:$2y$hash\n")}
    )
    manifests = [
        {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "mine"}},
        {
            "apiVersion": "v1",
            "kind": "Secret",
            "metadata": {"name": "s", "namespace": "mine"},
            "stringData": {"k": "manifest-secret"},
        },
    ]

    def run(check=False, password="pass: wörd"):
        addons = {"users": {"alice": password}, "admins": ["alice"], "image_registry": True, "default_catalogs": False}
        return apply(plane, check, **addons, manifests=manifests)

    predicted = run(check=True)
    assert run() == predicted
    assert len(predicted) == 7
    assert not any(secret in json.dumps(predicted) for secret in ("$2y$", "pass:", "manifest-secret"))
    assert run() == []
    providers = api.get(f"{CONFIG}/oauths/cluster")["spec"]["identityProviders"]
    assert [each["name"] for each in providers] == ["corp", "ocplab"]
    lines = (
        base64.b64decode(api.get("/api/v1/namespaces/openshift-config/secrets/ocplab-htpasswd")["data"]["htpasswd"])
        .decode()
        .split()
    )
    assert lines[0] == "old:$2y$hash"
    assert lines[1] == "alice:" + bcrypt("pass: wörd", lines[1][6:])
    assert sh("oc", "--kubeconfig", plane.kubeconfig, "auth", "can-i", "*", "*", "--as=alice") == "yes"
    registry = api.get("/apis/imageregistry.operator.openshift.io/v1/configs/cluster")["spec"]
    assert (registry["managementState"], registry["storage"]) == ("Managed", {"emptyDir": {}})
    assert api.get(f"{CONFIG}/operatorhubs/cluster")["spec"] == {"disableAllDefaultSources": True}
    assert api.get("/api/v1/namespaces/mine/secrets/s")["data"] == {"k": b64("manifest-secret")}
    assert len(run(password="another")) == 1


def thing(kind, name, namespace="git", **fields):
    return {"apiVersion": "v1", "kind": kind, "metadata": {"name": name, "namespace": namespace}, **fields}


def test_a_change_by_hand_is_shown_field_by_field_and_undone(plane, api):
    manifests = [
        thing("Namespace", "drift"),
        thing("ConfigMap", "colours", "drift", data={"sky": "blue", "grass": "green"}),
        thing("Secret", "login", "drift", stringData={"word": "swordfish"}),
        thing("Service", "with-defaults", "drift", spec={"ports": [{"port": 80}]}),
    ]
    apply(plane, manifests=manifests)
    assert apply(plane, True, manifests=manifests) == []

    api.call("PATCH", "/api/v1/namespaces/drift/configmaps/colours", {"data": {"sky": "red", "theirs": "stays"}})
    api.call("PATCH", "/api/v1/namespaces/drift/secrets/login", {"data": {"word": b64("hunter2")}})
    shown = apply(plane, True, manifests=manifests)
    assert [(each["before"], each["after"]) for each in shown] == [
        ('data.sky: "red"\n', 'data.sky: "blue"\n'),
        ("data.word: (the old value, not shown)\n", "data.word: (the new value, not shown)\n"),
    ]
    assert apply(plane, manifests=manifests) == shown
    colours = api.get("/api/v1/namespaces/drift/configmaps/colours")["data"]
    assert colours == {"sky": "blue", "grass": "green", "theirs": "stays"}


def test_an_exclusive_definition_removes_only_what_was_added_and_no_data(plane, api):
    api.call("DELETE", "/api/v1/namespaces/kube-system/secrets/ocplab-added", allow=[404])
    api.create("/api/v1/namespaces/default/configmaps", "theirs")
    room = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}
    kept, owner = thing("ConfigMap", "kept"), thing("ConfigMap", "owns-a-volume")
    manifests = [
        kept,
        owner,
        thing("Namespace", "git"),
        thing("ConfigMap", "goes"),
        thing("ConfigMap", "theirs", "default"),
    ]
    apply(plane, manifests=[*manifests, thing("PersistentVolumeClaim", "data", spec=room)])
    reference = {**api.get("/api/v1/namespaces/git/configmaps/owns-a-volume")["metadata"], **owner}
    reference = {key: reference[key] for key in ("apiVersion", "kind", "name", "uid")}
    api.create(
        "/api/v1/namespaces/git/persistentvolumeclaims", "owned", spec=room, metadata={"ownerReferences": [reference]}
    )

    def names():
        return {each["metadata"]["name"] for each in api.items("/api/v1/configmaps")}

    before, warnings = names(), []
    apply(plane, old_manifests=[kept])
    apply(plane, True, exclusive=True, old_manifests=[kept])
    assert names() == before
    apply(plane, exclusive=True, warnings=warnings, old_manifests=[kept])
    assert before - names() == {"goes"}
    assert warnings == [
        "Removing manifests deletes no data. These stay: ConfigMap/owns-a-volume, Namespace/git, PersistentVolumeClaim/data."
    ]


def test_a_ledger_of_format_1_opens_whole(plane, api):
    path, sample = "/api/v1/namespaces/kube-system/secrets", CHECKOUT / "tests/unit/stored/1/added.json"
    api.call("DELETE", f"{path}/ocplab-added", allow=[404])
    api.create(path, "ocplab-added", data={"added.json": b64(sample.read_text())})
    api.create("/api/v1/namespaces/default/configmaps", "listed")
    apply(plane, exclusive=True, old_manifests=[])
    assert "listed" not in [each["metadata"]["name"] for each in api.items("/api/v1/configmaps")]
    assert '"users": ["alice"]' in unb64(api.get(f"{path}/ocplab-added")["data"]["added.json"])
    api.call("DELETE", f"{path}/ocplab-added")


def test_one_refused_manifest_among_many_is_named(plane, api):
    manifests = [thing("ConfigMap", f"many-{number}", "default") for number in range(60)]
    manifests[57]["dta"] = {}
    with pytest.raises(Failure, match=r"^Manifest ConfigMap/many-57: .*dta"):
        apply(plane, manifests=manifests)
    assert api.get("/api/v1/namespaces/default/configmaps/many-59")


@pytest.mark.parametrize("is_okd", [True, False])
def test_the_default_catalogs_go_and_come_back(plane, api, is_okd):
    path = f"{CONFIG}/operatorhubs/cluster"
    api.call("PATCH", path, [{"op": "replace", "path": "/spec", "value": OKD_HUB if is_okd else {}}])
    desired = {"version": "4.20.0-okd-scos.1" if is_okd else "4.20.0", "image": "i"}
    status = {"desired": desired, "availableUpdates": [], "observedGeneration": 1, "versionHash": "h"}
    api.set_status(f"{CONFIG}/clusterversions/version", status)
    shipped = enabled_catalogs(api.get(path)["spec"])
    for enabled, changes, expected in [(True, 0, shipped), (False, 1, []), (False, 0, []), (True, 1, shipped)]:
        diffs = apply(plane, default_catalogs=enabled)
        assert (len(diffs), enabled_catalogs(api.get(path)["spec"])) == (changes, expected)


def test_a_wait_names_an_oc_that_cannot_run(plane, tmp_path):
    (tmp_path / "oc").write_bytes(b"\x7fELF for another CPU")
    (tmp_path / "oc").chmod(0o755)
    run = Play("repair", kubeconfig=plane.kubeconfig, oc=tmp_path / "oc").finish(fails=True)
    assert "it cannot run on this host" in run.words


def test_an_edit_is_made_again_if_someone_else_wrote_meanwhile(plane, api):
    rivals = [{"metadata": {"labels": {"rival": "was-here"}}}]

    def edit(item):
        item["spec"]["mastersSchedulable"] = True
        if rivals:
            api.call("PATCH", f"{CONFIG}/schedulers/cluster", rivals.pop())

    Editor(Oc("oc", plane.kubeconfig), Executor(check_mode=False)).edit(
        "schedulers.config.openshift.io", "cluster", edit
    )
    saved = api.get(f"{CONFIG}/schedulers/cluster")
    assert (saved["spec"]["mastersSchedulable"], saved["metadata"]["labels"]) == (True, {"rival": "was-here"})


def test_a_misspelt_field_fails(data, plane):
    manifest = {
        "apiVersion": "config.openshift.io/v1",
        "kind": "Scheduler",
        "metadata": {"name": "cluster"},
        "spec": {"masterSchedulable": True},
    }
    with pytest.raises(Failure, match="masterSchedulable"):
        apply(plane, manifests=[manifest])
    with pytest.raises(Failure, match="masterSchedulable"):
        editor = Editor(Oc("oc", plane.kubeconfig), Executor(check_mode=False))
        editor.edit("schedulers.config.openshift.io", "cluster", lambda item: item.update(spec=manifest["spec"]))


@pytest.mark.parametrize(
    "content",
    [
        {"stringData": {"pin": 73915482}},
        {"stringData": {"pin": ["73915482 hunter\nswordfish"]}},
        {"stringData": {"pin": {"inner": "swordfish"}}},
        {"stringData": "swordfish"},
        {"stringdata": {"pin": "swordfish"}},
        {"data": {"pin": "swordfish!"}},
        {"type": "kubernetes.io/dockerconfigjson", "stringData": {".dockerconfigjson": "swordfish"}},
    ],
)
def test_a_refused_secret_is_named_without_its_value(plane, content):
    with pytest.raises(Failure, match=r"^Manifest Secret/bad: ") as caught:
        apply(plane, manifests=[{"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "bad"}, **content}])
    assert not re.search("73915482|hunter|swordfish", str(caught.value))


def test_a_manifest_is_read_as_oc_reads_it(tmp_path):
    """Random words in a seeded mix, as keys too, and the real oc as the judge."""
    words = (
        "2024-01-02T03:04:05Z 2024-01-02 = 52:54:00:12:34:56 1:30 y N on Off tRUE ~ null 08 010 0o17 0x1F 0b11 "
        "1_000 1e3 1.0 1.50 .5 +1 -0 1. 9223372036854775807 1e999 0x 1e 1.2.3 _1 - + . '010' \"y\" !!str 5"
    )
    values = re.findall(r"!!str \S+|\S+", words.replace(" - ", " "))
    dice = random.Random(5)
    values += ["".join(dice.choices("0178_.:eEx+-", k=dice.randint(2, 5))).rstrip(":") or "0" for _ in range(400)]
    values = [value for value in values if value != "-"]
    path = tmp_path / "thing.yaml"
    path.write_text(
        "apiVersion: a.test/v1\nkind: Thing\nmetadata: {name: x, labels: {a: b}}\nspec:\n"
        "  keys: {y: a, 1: b, 010: c, 2024-01-02: d}\n  base: &base {a: 1}\n  merged: {<<: *base, b: 2}\n"
        "  binary: !!binary aGk=\n  text: |+\n    kept\n\n  values:\n" + "".join(f"  - {value}\n" for value in values)
    )
    theirs = json.loads(sh("oc", "label", "--local", "--filename", path, "--output=json", "--overwrite", "a=b"))
    (ours,) = clean("manifests", str(path))
    for value, mine, its in zip(values, ours["spec"].pop("values"), theirs["spec"].pop("values"), strict=True):
        assert (mine, isinstance(mine, (str, bool))) == (its, isinstance(its, (str, bool))), value
    assert ours == theirs


def test_repair_on_another_platform_takes_its_machines_and_diagnoses_the_wait(plane, api):
    group = "machine.openshift.io/v1beta1"
    machines = f"/apis/{group}/namespaces/openshift-machine-api/machines"
    api.create(machines, "ovirt-worker-x", apiVersion=group, kind="Machine", spec={})
    api.set_status(f"{machines}/ovirt-worker-x", {"addresses": [{"type": "InternalIP", "address": "10.1.1.1"}]})
    ours, stranger = (ask(plane.bootstrapper, CLIENT, name) for name in ("ovirt-worker-x", "worker-0"))
    run = Play("repair", kubeconfig=plane.kubeconfig, timeout="1m").reach("No progress for a while. The wait goes on")
    assert run.process.poll() is None
    assert states(api) == {ours: True, stranger: False}
    assert "nodes Ready 0/1 (not ovirt-worker-x)" in run.kill().output
    assert f"{stranger}: worker-0 is not one of the expected nodes" in run.output
    listed = Play("repair", kubeconfig=plane.kubeconfig, nodes="[{name: worker-0}]")
    until(lambda: states(api)[stranger])
    listed.kill()
