"""Input as people type and save it gives the same result as clean input, or a message that names the cause."""

import base64
import json
import pwd
import random
import re
import shutil

import pytest
import yaml
from ansible_collections.ocplab.libvirt.plugins.module_utils._basics import values
from ansible_collections.ocplab.libvirt.plugins.module_utils._basics.errors import Failure
from ansible_collections.ocplab.libvirt.plugins.module_utils._basics.reference import Reference
from ansible_collections.ocplab.libvirt.plugins.module_utils._basics.version import versions
from ansible_collections.ocplab.libvirt.plugins.module_utils._inputs import installer_input
from ansible_collections.ocplab.libvirt.plugins.module_utils._model.interfaces import ENTRY_POINTS
from ansible_collections.ocplab.libvirt.plugins.module_utils._model.variables import VARIABLES
from ansible_collections.ocplab.libvirt.plugins.module_utils._release.pull_secret import PullSecret
from ansible_collections.ocplab.libvirt.plugins.module_utils._virt import dns_records
from ansible_collections.ocplab.libvirt.plugins.plugin_utils import _arguments
from support.samples import CA, CA_KEY, SECRET, oc_mirror_folder
from support.variables import clean, gathered, planned, play_with, proposal

GIB = 2**30
KEY = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIEeJqAXuVSfFUVZkCtBMTdL1ZsmRAyzVBtFxqSKZQlpN me: at #home"
MANIFEST = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "é"}, "data": {"k": "{{ no }}"}}


def problems(**variables):
    try:
        return " ".join(map(str, proposal(**variables).problems.values()))
    except Failure as refusal:
        return str(refusal)


@pytest.mark.parametrize(
    ("name", "typed", "meant"),
    [
        ("name", " Lab-2\r\n", "lab-2"),
        ("name", 42, "42"),
        ("base_domain", "Example.TEST.", "example.test"),
        ("masters", " 3 ", 3),
        ("workers", 2.0, 2),
        ("master_memory", "16 gib", 16 * GIB),
        ("master_memory", "16GB", 16 * GIB),
        ("master_disk", "0.5T", 512 * GIB),
        ("timeout", "1H 30min", 5400),
        ("release", " V4.20.2 ", "4.20.2"),
        ("distribution", "OKD", "okd"),
        ("subnet", "10.1.2.0 / 255.255.255.0", "10.1.2.0/24"),
        ("skip_checks", "KVM, cpu-level", ["cpu_level", "kvm"]),
        ("expose", "False ", False),
        ("ssh_keys", f"\ufeff# mine\r\n {KEY} \r\n\r\n", [KEY]),
        ("install_config", "fips: true\r\n", {"fips": True}),
        (
            "install_config",
            {"FIPS": "no", "controlplane": {"HyperThreading": "disabled "}},
            {"fips": False, "controlPlane": {"hyperthreading": "Disabled"}},
        ),
        (
            "install_config",
            {"networking": {"clusterNetwork": {"CIDR": " 10.8.0.0/14", "hostPrefix": "23"}}},
            {"networking": {"clusterNetwork": [{"cidr": "10.8.0.0/14", "hostPrefix": 23}]}},
        ),
        (
            "no_proxy",
            "*.Corp.Test, registry.test:5000 192.168.*,[::1]:80,",
            [".corp.test", "registry.test", "192.168.0.0/16", "::1"],
        ),
        ("no_proxy", "a.test,*", ["*"]),
        ("no_proxy", "10.0.0.0/255.0.0.0, 10.1.2-3.*", ["10.0.0.0/8", "10.1.2.0/23"]),
        ("no_proxy", "10.0.0.4-10.0.0.8", ["10.0.0.4/30", "10.0.0.8/32"]),
        ("subnet", "10.1.2.*", "10.1.2.0/24"),
        ("subnet", "10.1.2.0 - 10.1.2.127", "10.1.2.0/25"),
        ("packages", "{QEMU-x86_64: qemu-kvm, dig: [a, b]}", {"qemu-x86_64": ["qemu-kvm"], "dig": ["a", "b"]}),
        ("users", '{"Alice": " two  spaces "}', {"Alice": " two  spaces "}),
        ("users", {"alice": "from echo\r\n"}, {"alice": "from echo"}),
        ("install_config", "  fips: false\r\n\r\n  publish: External\r\n", {"fips": False, "publish": "External"}),
        ("operators", "  - a\n  - {name: b, channel: null}\n", [{"name": "a"}, {"name": "b"}]),
        ("manifests", [MANIFEST, "", " "], [MANIFEST]),
        ("proxy", "proxy.test:3128/", "http://proxy.test:3128"),
        ("pull_secret", json.loads(SECRET), PullSecret.parse(SECRET).text),
        ("workers", " ", None),
        ("workers", "__omit_place_holder__1a2b", None),
        ("admins", "[alice, 'bob']", ["alice", "bob"]),
        ("admins", "- y\n- 010\n", ["y", "010"]),
        ("admins", "alice, bob", ["alice", "bob"]),
        ("skip_checks", '["kvm", "Sizes"]', ["kvm", "sizes"]),
        ("no_proxy", "[a.test, .b.test]", ["a.test", ".b.test"]),
        ("logs", "[/a b.log, ~/c.log]", ["/a b.log", "~/c.log"]),
        ("ssh_keys", json.dumps([KEY]), [KEY]),
        ("reset", "ocplab_Proxy, pull_secret_file", ["proxy", "pull_secret"]),
        ("users", "{alice: 010, bob: 2024-01-02}", {"alice": "010", "bob": "2024-01-02"}),
        ("prune_max_age", "6 min", 360),
        ("timeout", "90M", 5400),
        (
            "pull_secret",
            {"auths": {"docker.io": {}, **json.loads(SECRET)["auths"]}, "credsStore": "x"},
            PullSecret.parse(SECRET).text,
        ),
    ],
)
def test_typed_values(name, typed, meant):
    assert clean(name, typed) == meant


@pytest.mark.parametrize(
    ("variable", "setting", "text", "encodings"),
    [
        ("pull_secret_file", "pull_secret", json.dumps(json.loads(SECRET), indent="\t"), ["utf-8-sig", "utf-16"]),
        (
            "manifests",
            "manifests",
            "---\n" + yaml.safe_dump(MANIFEST, allow_unicode=True) + "---\n",
            ["utf-8-sig", "utf-16"],
        ),
        ("ca_file", "ca", "subject=lab\n" + CA + CA_KEY, ["utf-8-sig", "utf-16"]),
        ("ssh_keys", "ssh_keys", f"{KEY}\n", ["utf-8-sig", "utf-16"]),
    ],
    ids=["pull secret", "manifests", "CA", "SSH keys"],
)
def test_saved_files(tmp_path, variable, setting, text, encodings):
    meant = {"pull_secret": PullSecret.parse(SECRET).text, "manifests": [MANIFEST], "ca": CA, "ssh_keys": [KEY]}[
        setting
    ]
    path = tmp_path / "my file.txt"
    for encoding in ("utf-8", *encodings):
        path.write_bytes(text.replace("\n", "\r\n").encode(encoding))
        assert clean(variable, str(path)) == meant


@pytest.mark.parametrize(
    ("variables", "message"),
    [
        ({"masters": 2}, "ocplab_masters must be 1 or 3, not '2'."),
        ({"worker_nics": [{"bridge": " "}]}, "is not the name of a bridge"),
        ({"manifests": "a: !!bool x"}, "not valid YAML"),
        ({"manifests": "a: !!map x"}, "not valid YAML"),
        ({"users": [{"name": ["a"], "password": "x"}]}, "must be one value"),
        ({"name": "my_lab"}, "must be a DNS label"),
        ({"name": "../etc"}, "must be a DNS label"),
        ({"name": "a" * 55}, "at most 54"),
        ({"name": "\u212a8s"}, "must be a DNS label"),
        ({"base_domain": "a.test\nserver=1.1.1.1"}, "must be a DNS name"),
        ({"subnet": "192.168.126.0"}, "must be an IPv4 subnet"),
        ({"subnet": "192.168.126.1/24"}, "Write 192.168.126.0/24"),
        ({"subnet": "10.0.0.0/26", "workers": 13}, "addresses for only 12"),
        ({"master_memory": 16384}, "has no unit"),
        ({"master_memory": "1,5G"}, "must be a size"),
        ({"timeout": 90}, "with a unit"),
        ({"workers": -1}, "from 0 to 200"),
        ({"workers": True}, "must be one value"),
        ({"release": 4.2}, '"4.20"'),
        ({"release": "stable-4.20"}, "OCP cannot be pulled without one"),
        ({"distribution": "ocp"}, "OCP cannot be pulled without one"),
        ({"pull_secret": '{"auths": {"quay.io": {"auth": "<secret-value>"}}}'}, "its entry for quay.io has no"),
        ({"pull_secret": '{"auths": secret-value'}, "not valid JSON (line 1, column 11)"),
        ({"pull_secret_file": '{"auths": "secret-value"}'}, "where a path is needed"),
        ({"pull_secret_file": "/no/file"}, "'/no/file' is not a file on the controller"),
        ({"manifests": "/dev/null"}, "/dev/null is empty"),
        ({"ssh_keys": KEY[:50]}, "not a whole SSH public key"),
        ({"ssh_keys": "-----BEGIN OPENSSH PRIVATE KEY-----\nsecret-value"}, "holds a private key"),
        ({"install_config": {"compute": [{"replicas": 2}]}}, "Set ocplab_workers"),
        ({"install_config": {"basedomain": "other.test"}}, "Set ocplab_base_domain"),
        ({"install_config": {"CONTROLPLANE": {"Replicas": 1}}}, "Set ocplab_masters"),
        ({"install_config": {"networking": {"machinenetwork": []}}}, "Set ocplab_subnet"),
        ({"install_config": {"s\u017fh\u212aey": "secret-value"}}, "Set ocplab_ssh_keys"),
        ({"install_config": {"fips": True, "Fips": False}}, "fips twice"),
        ({"subnet": "10.1.2.1/255.255.255.0"}, "Write 10.1.2.0/24"),
        ({"no_proxy": "10.*.3.4"}, "is not a domain, an address or a subnet"),
        ({"packages": {"qemu": "x"}}, "there is no key qemu"),
        ({"packages": {"dig": "--force"}}, "must be the name of a package"),
        ({"no_proxy": "<local>"}, "is not a domain, an address or a subnet"),
        ({"image_mirrors": [{"source": "docker.io/nginx", "mirrors": "m.test/x"}]}, "Write docker.io/library/nginx"),
        ({"image_mirrors": [{"source": "*.test", "mirrors": "m.test/x"}]}, "has a wildcard"),
        ({"image_mirrors": {"kind": "ImageTagMirrorSet"}}, "holds only ImageTagMirrorSet"),
        ({"install_config": "proxy: [secret-value"}, "not valid YAML (line 1)"),
        ({"manifests": [{"kind": "Secret", "data": "secret-value"}]}, "manifest 1 must have"),
        ({"proxy": "socks5://me:secret-value@proxy"}, "not an http:// URL"),
        ({"mirror_url": "https://me:secret-value@mirror"}, "holds a user name or password"),
        ({"users": {"a:b": "secret-value"}}, "a user's name"),
        ({"skip_checks": "kmv"}, "must be one of kvm,"),
        ({"admins": "[alice, bob"}, "begins or ends with a bracket"),
        ({"pull_secret": {"auths": {"quay.io": {}}, "credsStore": "secret-value"}}, "credential helper"),
        ({"storage_dir": "/srv/a,b"}, "it has a comma"),
        ({"reset": "workers", "workers": 1}, "ocplab_workers is set as well"),
        ({"reset": "name"}, "must be one of release,"),
        ({"manifests": "variant: openshift\nversion: 4.20.0"}, "is a Butane config"),
        ({"fetch_kubeconfig": "/dev/null"}, "is not a directory"),
        ({"state_dir": "state"}, "must be an absolute path"),
        ({"state_dir": "/srv", "storage_dir": "/srv/lab/disks"}, "inside each other"),
    ],
)
def test_bad_values_name_the_cause_and_no_secret(variables, message):
    assert message in problems(**variables)
    assert "secret-value" not in problems(**variables)


def test_oc_mirrors_files_are_taken_as_they_are(tmp_path):
    def document(kind, key, *entries):
        return "---\n" + yaml.safe_dump(
            {"kind": kind, "metadata": {"name": "n"}, "spec": {key: list(entries)}, "status": {}}
        )

    release = {"source": "quay.io/ocp/release", "mirrors": ["m.test/release"]}
    content = {"source": "quay.io/ocp/content", "mirrors": ["m.test/content"]}
    idms, icsp = tmp_path / "idms-oc-mirror.yaml", tmp_path / "imageContentSourcePolicy.yaml"
    idms.write_text(
        document("ImageDigestMirrorSet", "imageDigestMirrors", {**release, "mirrorSourcePolicy": "NeverContactSource"})
        + document("ImageDigestMirrorSet", "imageDigestMirrors", content)
    )
    icsp.write_text(document("ImageContentSourcePolicy", "repositoryDigestMirrors", {**content, "mirrors": ["b.test"]}))
    never = {**release, "sourcePolicy": "NeverContactSource"}
    for form in (str(idms), idms.read_text(), yaml.safe_dump({"imageDigestSources": [never, content]})):
        assert clean("image_mirrors", form) == [never, content]
    both = clean("image_mirrors", f"[{idms}, {icsp}]")
    assert both == [never, {**content, "mirrors": ["m.test/content", "b.test"]}]


@pytest.mark.parametrize(
    "secret",
    [
        "Tr0ub4dor&3",
        "correct-horse-battery",
        "hunter2hunter2 !",
        "sha256~AbCdEfGhIjKlMnOpQrStUvWxYz0123456789abcdefg",
        "dXNlcjpyZWdpc3RyeS1wYXNzd29yZA+/dXNlcjpy",
        "socks5://me:Tr0ub4dor@proxy.test:1080",
        "ghp_0123456789abcdefghijklmnopqrstuvwxyz",
        SECRET,
        json.loads(SECRET),
        {"alice": "Tr0ub4dor"},
        ["Tr0ub4dor&3"],
    ],
)
def test_a_secret_in_the_wrong_variable_is_not_echoed(secret):
    telling = re.findall(r"Tr0ub4dor|horse|hunter2|AbCdEf|dXNlcjpy|abcdefghij", str(secret))
    echoed = {}
    for name in VARIABLES:
        try:
            clean(name, secret)
        except Failure as failure:
            if any(part.lower() in str(failure).lower() for part in telling):
                echoed[name] = str(failure)
    assert telling
    assert echoed == {}


def test_a_whole_install_config_or_its_path_gets_the_variables_that_stand_for_it(tmp_path):
    whole = {
        "apiVersion": "v1",
        "metadata": {"name": "Mine"},
        "baseDomain": "example.test",
        "controlPlane": {"replicas": 3},
        "compute": [{"replicas": 0}],
        "networking": {"machineNetwork": [{"cidr": "10.1.0.0/24"}]},
        "platform": {"none": {}},
        "pullSecret": "secret-value",
    }
    path = tmp_path / "install-config.yaml"
    path.write_text(yaml.safe_dump(whole))
    meant = "Set ocplab_name=mine, ocplab_base_domain=example.test, ocplab_masters=3, ocplab_workers=0, ocplab_subnet=10.1.0.0/24, ocplab_pull_secret_file to"
    for form in (whole, path.read_text(), str(path)):
        assert meant in problems(install_config=form)
        assert "secret-value" not in problems(install_config=form)
    path.write_text("fips: true")
    assert clean("install_config", str(path)) == {"fips": True}


def test_no_file_in_a_directory_of_manifests_is_passed_over_in_silence(tmp_path):
    for name in ("a.yaml", "b.bu", "c.yaml.j2", ".hidden"):
        (tmp_path / name).write_text(yaml.safe_dump(MANIFEST))
    assert f"butane {tmp_path}/b.bu -o {tmp_path}/b.yaml" in problems(manifests=tmp_path)
    other = {**MANIFEST, "metadata": {"name": "b"}}
    (tmp_path / "b.yaml").write_text(yaml.safe_dump(other))
    play = play_with(manifests=tmp_path)
    assert play.get("manifests") == [MANIFEST, other]
    assert play.readers.files.warnings == [
        f"ocplab_manifests: these in {tmp_path} are not YAML or JSON files: c.yaml.j2."
    ]


def test_a_manifest_keeps_what_pyyaml_would_alter():
    text = "apiVersion: v1\nkind: K\nmetadata: {name: x}\nspec: [2024-01-02T03:04:05Z, =, 52:54:00:12:34:56, y, 1e3]"
    assert clean("manifests", text)[0]["spec"] == ["2024-01-02T03:04:05Z", "=", "52:54:00:12:34:56", True, 1000]
    parsed_by_ansible = {**MANIFEST, "spec": yaml.safe_load("2024-01-02T03:04:05Z")}
    assert clean("manifests", parsed_by_ansible)[0]["spec"] == "2024-01-02T03:04:05Z"


def test_a_tilde_on_the_host_is_the_home_of_whoever_logged_in(monkeypatch):
    monkeypatch.setenv("HOME", "/root-under-sudo")
    monkeypatch.setenv("SUDO_UID", "1")
    home = pwd.getpwuid(1).pw_dir
    found = proposal(state_dir="~/a", storage_dir="~/b", installer="~/c", mirror_url="~/d", tools_source="~/e")
    settings = found.settings
    paths = [found.state_dir, settings.storage_dir, settings.installer, settings.mirror_url, settings.tools_source]
    assert paths == [f"{home}/{letter}" for letter in "abcde"]


def test_only_a_near_miss_gets_a_suggestion():
    with pytest.raises(Failure, match=r"ocplab_worker: there is no such variable\. Did you mean ocplab_workers\?"):
        play_with(worker=2).refuse_unknown()
    with pytest.raises(Failure, match=r"there is no such variable\. docs/variables"):
        play_with(my_favourite_colour=2).refuse_unknown()


def test_every_variable_but_the_playbooks_own_is_in_some_roles_spec():
    listed = {name for role in ENTRY_POINTS.values() for names in role.values() for name in names}
    assert listed == VARIABLES.keys() - {"hosts", "report_dir", "result_file"}


def test_no_value_ends_in_a_traceback():
    dice = random.Random(7)
    atoms = [
        None,
        True,
        -1,
        0,
        1.5,
        10**30,
        "",
        " ",
        "x",
        "\0",
        "é²",
        "a: b",
        "[",
        "{}",
        "- 1",
        "/",
        "http://[",
        "a/b:",
        "9" * 5000,
        "*a",
    ]

    def value(depth=2):
        keys = [
            "name",
            "auths",
            "auth",
            "source",
            "mirrors",
            "addresses",
            "networking",
            "clusterNetwork",
            "compute",
            "kind",
            "items",
        ]
        kind = dice.randrange(3) if depth else 0
        if kind == 1:
            return [value(depth - 1) for _ in range(dice.randrange(3))]
        return {key: value(depth - 1) for key in dice.sample(keys, 2)} if kind else dice.choice(atoms)

    refused = 0
    for name in sorted(VARIABLES):
        for each in [*atoms, *(value() for _ in range(25))]:
            try:
                clean(name, each)
            except Failure:
                refused += 1
    assert refused > 1000


def test_versions_compare_as_versions():
    ordered = [
        "4.2.36",
        "4.16.3",
        "4.16.25",
        "4.20.0-ec.9",
        "4.20.0-okd-scos.ec.14",
        "4.20.0-okd-scos.9",
        "4.20.0-okd-scos.10",
        "4.20.0-rc.0",
        "4.20.0",
        "5.0.0",
    ]
    assert list(map(str, versions(random.Random(1).sample(ordered, len(ordered))))) == ordered


def test_credentials_belong_to_the_longest_matching_scope():
    host, path = (base64.b64encode(text).decode() for text in (b"a:host", b"a:path"))
    secret = PullSecret.parse({"auths": {"https://Quay.io:443/v1/": {"auth": host}, "quay.io/org": {"auth": path}}})
    found = [
        secret.auth_for(Reference.parse(f"{each}:1"))
        for each in ("quay.io/org/x", "quay.io/organ/x", "quay.io:8443/org/x", "quay.io.evil.test/x")
    ]
    assert found == [path, host, None, None]


@pytest.mark.parametrize(
    "record",
    [
        {"name": "a.test\n10.0.0.1 b.test", "addresses": ["10.0.0.1"]},
        {"name": "*.a.test,b.test", "addresses": ["10.0.0.1"]},
        {"name": "a.*.test", "addresses": ["10.0.0.1"]},
        {"name": "*", "addresses": ["10.0.0.1"]},
        {"name": "a" * 64, "addresses": ["10.0.0.1"]},
        {"name": "a.test", "addresses": ["10.0.0.010"]},
        {"name": "a.test", "addresses": ["fe80::1%eth0"]},
        {"name": "a.test", "txt": 'lone " quote'},
        {"name": "a.test", "txt": "x\naddress=/#/1.1.1.1"},
        {"name": "a.test", "txt": "x" * 256},
        {"name": "*.a.test", "txt": "x"},
        {"name": "a.test", "srv": [{"target": "b.test", "port": 1}]},
        {"name": "_a._tcp.test", "srv": [{"target": "b.test,1", "port": 1}]},
        {"name": "_a._tcp.test", "srv": [{"target": "b.test", "port": 65536}]},
        {"name": "a.test"},
    ],
)
def test_records_that_could_add_a_record_or_stop_dnsmasq_are_refused(record):
    with pytest.raises(Failure, match=r"[Rr]ecord"):
        dns_records.parse([record])


def test_sizes_and_durations_read_back():
    assert [values.format_size(each) for each in (0, 1023, 1536, 16 * GIB)] == ["0B", "1023B", "1.5K", "16G"]
    assert [values.format_duration(each) for each in (0, 59, 61, 7200, 90000)] == ["0s", "59s", "1m1s", "2h", "1d1h"]


@pytest.mark.parametrize("variables", [{"name": "Lab_1"}, {"state_dir": "state"}])
def test_preflight_does_not_examine_the_default_cluster_in_the_place_of_a_mistyped_one(variables):
    with pytest.raises(Failure, match=f"ocplab_{next(iter(variables))} must be"):
        gathered("cluster_plan", **variables)


@pytest.mark.parametrize(
    ("variables", "message"),
    [
        ({"workers": "many"}, "ocplab_workers must be a whole number from 0 to 200."),
        ({"expose": "sure"}, "ocplab_expose must be true or false."),
        ({"method": "inplace"}, "ocplab_method must be one of in-place, bootstrap. Did you mean in-place?"),
        (
            {"operators": [{"name": "a", "chanel": "b"}]},
            "ocplab_operators: there is no key chanel. Did you mean channel? The keys are: name, channel, catalog, namespace, version, state.",
        ),
        (
            {"worker_nics": [{"netwrok": "san"}]},
            "ocplab_worker_nics: there is no key netwrok. Did you mean network? The keys are: network, bridge.",
        ),
        (
            {"release": "stable-4.12"},
            "ocplab_release: OCP stable-4.12 is too old. The oldest releases that can be installed are OCP 4.14 and OKD 4.19.",
        ),
        (
            {"release": "4.16"},
            "ocplab_release: OKD 4.16 is too old. The oldest releases that can be installed are OCP 4.14 and OKD 4.19. For OCP 4.16, set ocplab_release=stable-4.16 and a pull secret.",
        ),
    ],
)
def test_a_refusal_names_the_variable_and_what_is_allowed_and_nothing_else(variables, message):
    assert problems(**variables) == message


@pytest.mark.parametrize("typed", ["alice; bob", "alice;bob;", "alice, bob"])
def test_a_semicolon_separates_names(typed):
    assert clean("admins", typed) == ["alice", "bob"]


def test_oc_mirrors_folder_serves_as_mirrors_and_as_manifests(tmp_path):
    oc_mirror_folder(tmp_path)
    both = planned(image_mirrors=tmp_path, manifests=tmp_path)
    assert both.plan.settings.image_mirrors == [{"source": "quay.io/okd", "mirrors": ["mirror.test/okd"]}]
    kinds = ["ImageDigestMirrorSet", "ImageTagMirrorSet", "ConfigMap"]
    assert [each["kind"] for each in both.addons.manifests] == [*kinds, "UpdateService"]
    assert [each["kind"] for each in installer_input.users_manifests(both.addons)] == kinds
    for variables, is_warned in (({}, True), ({"manifests": tmp_path}, False)):
        play = play_with(image_mirrors=tmp_path, **variables)
        _arguments.gather("cluster_plan", {"from_variables": True}, play)
        assert (
            "To get the ConfigMap, ImageTagMirrorSet, UpdateService" in str(play.readers.files.warnings)
        ) == is_warned


def test_so_does_a_users_own(data, tmp_path):
    folder = shutil.copytree(data / "users-files/cluster-resources", tmp_path / "copy")
    assert [each["kind"] for each in clean("manifests", folder)] == ["ImageTagMirrorSet", "ConfigMap"]
    assert "holds only ConfigMap, ImageTagMirrorSet" in problems(image_mirrors=folder)
