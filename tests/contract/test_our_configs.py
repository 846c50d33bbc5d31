"""What the collection writes for the installer, and its preflight, held against the installer's own verdict."""

import contextlib
import dataclasses
import json
import random
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from ansible_collections.ocplab.libvirt.plugins.module_utils._basics.errors import Failure
from ansible_collections.ocplab.libvirt.plugins.module_utils._basics.release import Release
from ansible_collections.ocplab.libvirt.plugins.module_utils._inputs import installer_input
from ansible_collections.ocplab.libvirt.plugins.module_utils._openshift import overrides
from ansible_collections.ocplab.libvirt.plugins.module_utils._openshift.installer import Input, as_yaml
from ansible_collections.ocplab.libvirt.plugins.module_utils._openshift.installer import Installer as OurRunner
from ansible_collections.ocplab.libvirt.plugins.module_utils._preflight import install_config as preflight
from ansible_collections.ocplab.libvirt.plugins.module_utils._release import live_iso
from practice import ignition
from practice.bootkube import Assets
from practice.places import CACHE
from support.installers import IMAGE, PLACEHOLDERS, Installer, filled, patched
from support.samples import oc_mirror_folder
from support.variables import planned

RELEASE = Release("5.0.0", IMAGE.split("@")[1], IMAGE, "ocp", "x86_64")
GOOD = [
    {"networking": {"networkType": "ovnkubernetes"}},
    {"networking": {"networkType": "Cilium", "clusterNetwork": [{"cidr": "10.8.0.0/14"}]}},
    {"networking": {"clusterNetwork": [{"cidr": "10.8.0.0/14", "hostPrefix": "24"}]}},
    {
        "networking": {
            "serviceNetwork": "100.64.0.0/16",
            "ovnKubernetesConfig": {"ipv4": {"internalJoinSubnet": "100.70.0.0/16"}},
        }
    },
    {"controlplane": {"architecture": "x86_64", "hyperthreading": "disabled"}},
    {"compute": [{"name": "worker", "platform": {}}]},
    {"capabilities": {"baselineCapabilitySet": "none", "additionalEnabledCapabilities": ["ingress", "Console"]}},
    {"featureSet": "CustomNoUpgrade", "featureGates": ["Example=true"]},
    {"proxy": {"httpsProxy": "https://proxy.test", "noProxy": "A.test, 10.*"}},
    {"osImageStream": "rhel-9", "cpuPartitioningMode": "allnodes", "fips": "false"},
]
BAD = [
    {"networking": {"networkType": "openshiftsdn"}},
    {"networking": {"clusterNetworkMTU": 1400}},
    {"networking": {"serviceNetwork": ["172.30.0.0/16", "fd02::/112"]}},
    {"networking": {"serviceNetwork": ["172.30.0.0/16", "172.31.0.0/16"]}},
    {"networking": {"serviceNetwork": ["10.129.0.0/16"]}},
    {"networking": {"serviceNetwork": ["100.88.0.0/16"]}},
    {"networking": {"clusterNetwork": [{"cidr": "10.8.0.0/14"}]}},
    {
        "networking": {
            "clusterNetwork": [{"cidr": "10.8.0.0/14", "hostPrefix": 23}, {"cidr": "10.16.0.0/14", "hostPrefix": 24}]
        }
    },
    {"compute": [{"architecture": "arm64"}]},
    {"compute": [{"name": "infra"}]},
    {"controlPlane": {"platform": {"aws": {}}}},
    {"capabilities": {"baselineCapabilitySet": "v4.15"}},
    {"capabilities": {"additionalEnabledCapabilities": ["Build"]}},
    {"featureSet": "OKD"},
    {"featureGates": ["Example=true"]},
    {"proxy": {"httpProxy": "http://10.128.0.9:3128"}},
    {"proxy": {"noProxy": "a.test"}},
    {"additionalTrustBundle": "<CA_NEGATIVE_SERIAL>"},
    {"osImageStream": "centos-10"},
    {"fips": True},
    {"publish": "Internal"},
    {"fipps": False},
]


def record_for(release=RELEASE, **variables):
    return planned(None, release, storage_dir="/no/cache", **variables)


def config_of(record):
    return installer_input.config_for(record.plan, record.secrets)


def problems_of(record):
    return preflight.problems(record.plan, record.secrets, record.addons)


def verdicts(module, folder, **variables):
    """Return whether preflight, and whether the installer, takes these variables."""
    record = record_for(**variables)
    done = Installer(module, folder).run("create manifests", as_yaml(config_of(record)))
    return not problems_of(record), not done.returncode


def each_verdict(module, folder, configs, **variables):
    with ThreadPoolExecutor(2) as pool:
        found = pool.map(
            lambda pair: verdicts(module, folder / str(pair[0]), install_config=pair[1], **variables),
            enumerate(filled(configs)),
        )
        return dict(zip(map(json.dumps, configs), found))


def test_good_configs_pass_both_and_the_installer_refuses_the_bad_ones(installer_module, tmp_path):
    found = list(each_verdict(installer_module, tmp_path, [*GOOD, *BAD]).values())
    assert found[: len(GOOD)] == [(True, True)] * len(GOOD)
    assert [by_installer for _, by_installer in found[len(GOOD) :]] == [False] * len(BAD)


def test_the_same_holds_for_dual_stack(installer_module, tmp_path):
    pods = {"cidr": "10.8.0.0/14", "hostPrefix": 24}
    good = [
        {"clusterNetwork": [pods], "serviceNetwork": "172.31.0.0/16"},
        {
            "clusterNetwork": [pods, {"cidr": "FD10::/56", "hostPrefix": 64}],
            "serviceNetwork": ["172.31.0.0/16", "fd20::/108"],
        },
    ]
    bad = [
        {"clusterNetwork": [pods, {"cidr": "fd10::/48", "hostPrefix": 60}]},
        {"clusterNetwork": [pods, {"cidr": "fd98::/48", "hostPrefix": 64}]},
        {"clusterNetwork": [{"cidr": "fd10::/48", "hostPrefix": 64}]},
        {"serviceNetwork": ["172.30.0.0/16", "fd20::/64"]},
        {"serviceNetwork": ["172.30.0.0/16", "fd20::/112", "fd21::/112"]},
        {"serviceNetwork": ["172.30.0.0/16", "fd01::/112"]},
    ]
    configs = [{"networking": each} for each in (*good, *bad)]
    found = each_verdict(installer_module, tmp_path, configs, subnet6="fd12::/64")
    assert list(found.values())[: len(good)] == [(True, True)] * len(good)
    assert [by_installer for _, by_installer in found.values()][len(good) :] == [False] * len(bad)


def test_preflight_refuses_no_combination_that_the_installer_takes(installer_module, tmp_path):
    dice = random.Random(11)
    pairs = [patched(dice.choice(GOOD), dice.choice(GOOD + BAD[:8])) for _ in range(20)]
    found = each_verdict(installer_module, tmp_path, pairs)
    assert {config: pair for config, pair in found.items() if pair == (False, True)} == {}
    assert {by_installer for _, by_installer in found.values()} == {True, False}


def test_a_recorded_config_whose_meaning_is_plain_is_put_right(data, installer_module, tmp_path):
    """Each is given as a user would give it: mirrors in their own variable, and the rest in ocplab_install_config."""
    cases = filled(json.loads((data / "installer/configs.json").read_text())["cases"])
    passed = 0
    for number, case in enumerate(each for each in cases if each["exit"] and each.get("change")):
        change = dict(case["change"])
        variables = {"image_mirrors": change.pop("imageDigestSources", None), "install_config": change}
        with contextlib.suppress(Failure):
            if not problems_of(record_for(**variables)):
                passed += verdicts(installer_module, tmp_path / str(number), **variables) == (True, True)
    # These are the ones whose meaning is plain, such as capitals in noProxy.
    assert passed >= 8


def test_our_own_hint_is_accepted(installer_module, tmp_path):
    assert verdicts(installer_module, tmp_path, install_config=overrides.EXAMPLE) == (True, True)


@pytest.fixture
def runner(installer):
    """The collection's own way to run this installer."""
    program = installer.folder / "run"
    installer.run("version")
    program.write_text(
        f'#!/bin/sh\nexec python -m practice.{installer.module} {installer.folder}/openshift-install "$@"\n'
    )
    program.chmod(0o755)
    return OurRunner(program, ["proxy-password"])


def make(runner, folder, **variables):
    record = record_for(**variables)
    shutil.rmtree(folder)
    folder.mkdir()
    runner.make_ignition(folder, Input(config_of(record), record.secrets.install_config, record.addons.manifests or []))
    (config,) = folder.glob("bootstrap*.ign")
    return Assets(ignition.files_of(config))


def test_in_place_the_script_gets_our_arguments_and_the_config_fits_the_iso(runner, installer):
    script = make(runner, installer.assets, method="in-place").files["/usr/local/bin/install-to-disk.sh"]
    command = "coreos-installer install -n -i /opt/openshift/master.ign --append-karg console=ttyS0 /dev/vda"
    assert command in map(str.strip, script.splitlines())
    config, worker = sorted(installer.assets.glob("*.ign"))
    assert (config.name, worker.name) == ("bootstrap-in-place-for-live-iso.ign", "worker.ign")
    assert len(live_iso.patches(CACHE / "guest.iso", config.read_bytes(), [])[0].content) == 256 * 1024


def test_with_a_bootstrap_vm_the_installer_hears_nothing_of_in_place(runner, installer):
    assets = make(runner, installer.assets, method="bootstrap")
    assert (assets.is_in_place, "bootstrapInPlace" in assets.config) == (False, False)


def test_dual_stack_has_both_families_in_each_network_and_the_installer_adds_the_argument(runner, installer):
    assets = make(runner, installer.assets, subnet6="fd12::/64", proxy="http://proxy.test:3128")
    networking = assets.config["networking"]
    assert [each["cidr"] for each in networking["machineNetwork"]] == ["192.168.126.0/24", "fd12::/64"]
    assert [each["cidr"] for each in networking["clusterNetwork"]] == ["10.128.0.0/14", "fd01::/48"]
    assert networking["serviceNetwork"] == ["172.30.0.0/16", "fd02::/112"]
    direct = assets.manifest("manifests/cluster-proxy-01-config.yaml")["status"]["noProxy"].split(",")
    assert {"fd12::/64", "fd01::/48", "fd02::/112"} <= set(direct)
    for role in ("master", "worker"):
        assert ["ip=dhcp,dhcp6"] in [spec.get("kernelArguments") for spec in assets.machine_configs(role)]


@pytest.mark.parametrize("name", ["y", "n", "08", "1e3"])
def test_a_name_arrives_as_it_is(runner, installer, name):
    assert make(runner, installer.assets, name=name).domain == f"{name}.ocplab.test"


def test_text_and_policies_arrive_as_they_are_and_a_lone_master_is_schedulable(runner, installer):
    manifest = {
        "apiVersion": "v1",
        "kind": "ConfigMap",
        "metadata": {"name": "n"},
        "data": {"k": "é\x85\x7f\u2028\U0001f511"},
    }
    mirror = {"source": "source.test/ocp", "mirrors": ["mirror.test/ocp"], "sourcePolicy": "NeverContactSource"}
    assets = make(runner, installer.assets, workers=2, manifests=[manifest], image_mirrors=[mirror])
    assert assets.manifest("openshift/99_ocplab_0000.json") == manifest
    (entry,) = assets.manifest("manifests/image-digest-mirror-set.yaml")["spec"]["imageDigestMirrors"]
    assert entry["mirrorSourcePolicy"] == "NeverContactSource"
    assert assets.manifest("manifests/cluster-scheduler-02-config.yml")["spec"]["mastersSchedulable"]


def test_a_refusal_has_the_whole_reason_and_the_variable_and_no_secret(runner, installer, tmp_path):
    (tmp_path / "ca.pem").write_text(PLACEHOLDERS["<CA>"] * 6 + PLACEHOLDERS["<CA_NEGATIVE_SERIAL>"])
    with pytest.raises(Failure) as caught:
        make(runner, installer.assets, ca_file=tmp_path / "ca.pem", proxy="http://me:proxy-password@10.128.0.9:3128")
    assert caught.value.subject == "ocplab_ca_file, ocplab_proxy"
    assert "x509: negative serial number" in caught.value.cause
    assert "proxy value is part of the cluster networks" in caught.value.cause
    assert "proxy-password" not in str(caught.value)
    assert len(caught.value.cause) < 600


@pytest.mark.parametrize("kind", ["DNS", "FeatureGate", "Infrastructure", "Ingress", "Network", "Proxy", "Scheduler"])
def test_a_second_copy_of_an_installers_manifest_is_refused(runner, installer, kind):
    manifest = {"apiVersion": "config.openshift.io/v1", "kind": kind, "metadata": {"name": "cluster"}}
    with pytest.raises(Failure, match=r"^ocplab_manifests: .*multiple manifests"):
        make(runner, installer.assets, manifests=[manifest])


@pytest.mark.parametrize(
    ("version", "variables", "is_refused"),
    [
        ("4.14.9", {"install_config": {"networking": {"networkType": "OpenShiftSDN"}}}, False),
        ("4.15.9", {"install_config": {"networking": {"networkType": "OpenShiftSDN"}}}, True),
        ("4.18.9", {"install_config": filled({"additionalTrustBundle": "<CA_NEGATIVE_SERIAL>"})}, False),
        ("4.19.9", {"install_config": filled({"additionalTrustBundle": "<CA_NEGATIVE_SERIAL>"})}, True),
        ("4.15.9", {"install_config": {"capabilities": {"baselineCapabilitySet": "None"}}}, False),
        ("4.16.9", {"install_config": {"capabilities": {"baselineCapabilitySet": "v4.18"}}}, True),
        ("4.20.9", {"install_config": {"osImageStream": "rhel-9"}}, True),
        (
            "4.20.9",
            {"image_mirrors": {"source": "a.test", "mirrors": "b.test", "sourcePolicy": "NeverContactSource"}},
            True,
        ),
        (
            "4.20.9",
            {"image_mirrors": {"source": "a.test", "mirrors": "b.test", "sourcePolicy": "AllowContactingSource"}},
            False,
        ),
    ],
)
def test_older_releases_have_their_own_rules(tmp_path, version, variables, is_refused):
    """One real binary cannot play an older one, so this is the stand-in's reading of their source."""
    record = record_for(dataclasses.replace(RELEASE, version=version), **variables)
    old = Installer("installer", tmp_path, (version, IMAGE, "linux/amd64"))
    done = old.run("create manifests", as_yaml(config_of(record)))
    assert bool(done.returncode or "unknown field" in done.stderr) == is_refused
    assert is_refused or not problems_of(record)


PROXY_WITH_PERCENT = "http://me%40corp:p%25ss@proxy.test:3128"
SYSTEMD_ENVIRONMENT = "/etc/systemd/system.conf.d/10-default-env.conf"


def test_a_percent_sign_in_the_proxys_login_is_escaped_for_systemd_once(runner, installer):
    if installer.module == "installer":
        installer.stamp = ("4.14.9", IMAGE, "linux/amd64")
        installer.run(
            "create ignition-configs", as_yaml(config_of(record_for(proxy=PROXY_WITH_PERCENT, method="bootstrap")))
        )
        assert PROXY_WITH_PERCENT in ignition.files_of(installer.assets / "bootstrap.ign")[SYSTEMD_ENVIRONMENT]
    text = make(runner, installer.assets, proxy=PROXY_WITH_PERCENT).files[SYSTEMD_ENVIRONMENT]
    assert text.count('_PROXY="http://me%%40corp:p%%25ss@proxy.test:3128"') == 2


def test_the_installer_takes_oc_mirrors_folder(runner, installer, tmp_path):
    (tmp_path / "cluster-resources").mkdir()
    oc_mirror_folder(tmp_path / "cluster-resources")
    record = record_for(image_mirrors=tmp_path / "cluster-resources", manifests=tmp_path / "cluster-resources")
    assert problems_of(record) == []
    runner.make_ignition(installer.assets, Input(config_of(record), {}, installer_input.users_manifests(record.addons)))
    assert "mirrored-release-signatures" in str(ignition.files_of(next(installer.assets.glob("bootstrap*.ign"))))
