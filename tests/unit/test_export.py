"""A definition that `export` writes changes nothing on its cluster, and makes the same cluster elsewhere."""

import dataclasses
import random

import pytest
from ansible.parsing.dataloader import DataLoader
from ansible_collections.ocplab.libvirt.plugins.module_utils._jobs import export
from ansible_collections.ocplab.libvirt.plugins.module_utils._model.variables import AddOns
from ansible_collections.ocplab.libvirt.plugins.plugin_utils import _vars_file
from support.samples import CA, SECRET
from support.variables import OKD, planned

KEY = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIEeJqAXuVSfFUVZkCtBMTdL1ZsmRAyzVBtFxqSKZQlpN"
CHOICES = {
    "workers": [1, 3],
    "masters": [3],
    "master_memory": ["16385M", "1.5T"],
    "worker_disk": ["101G"],
    "master_disks": ["1G, 1500M"],
    "worker_nics": ["[{bridge: 'no'}]"],
    "pools": [
        "[{name: a, count: 2, memory: 9000M, disks: [1G], labels: {x: '010', y: 'on'}, taints: ['k=1:NoSchedule']}]"
    ],
    "firmware": ["uefi"],
    "spares": ["{name: s, count: 2, memory: 17G, cluster: spoke1, firmware: bios}"],
    "tpm": [True],
    "subnet": ["10.7.0.0/24"],
    "base_domain": ["other.test"],
    "ssh_keys": [f"{KEY} {{{{ me }}}}: #1"],
    "ca_file": [CA],
    "image_mirrors": ["{source: a.test, mirrors: b.test}"],
    "no_proxy": ["10.1.*, .a.test"],
    "proxy": ["proxy.test:3128"],
    "install_config": [{"fips": True}],
    "storage_dir": ["/srv/my disks"],
    "autostart": [True],
}


def text_of(record):
    result = export.describe(record)
    return _vars_file.text("A cluster", result["definition"], result["to_supply"])


def variables_in(text):
    return {name.removeprefix("ocplab_"): value for name, value in DataLoader().load(text).items()}


@pytest.mark.parametrize("seed", range(25))
def test_the_definition_gives_the_same_plan_again(seed):
    dice = random.Random(seed)
    stored = planned(**{name: dice.choice(CHOICES[name]) for name in dice.sample(sorted(CHOICES), dice.randint(0, 12))})
    stored.history.started = {node.disk_name: 1.0 for node in stored.plan.nodes}
    variables = variables_in(text_of(stored))

    for exclusive in (False, True):
        again = planned(stored, exclusive=exclusive, **variables)
        assert (again.plan, again.secrets) == (stored.plan, stored.secrets)
    elsewhere = planned(**variables)
    pinned = dataclasses.replace(stored.plan.settings, release=OKD.pullspec, distribution="okd")
    assert (elsewhere.plan.settings, elsewhere.secrets) == (pinned, stored.secrets)


def test_secrets_are_named_and_not_written():
    proxy = {"httpProxy": "http://me:swordfish@proxy.test"}
    stored = planned(pull_secret=SECRET, install_config={"proxy": proxy})
    stored.change_plan(
        addons=AddOns(users={"alice": ""}, admins=["alice"], manifests=[], operators=[{"name": "a", "version": "1.10"}])
    )
    text = text_of(stored)
    assert "swordfish" not in text
    assert "auths" not in text
    assert text.endswith(
        "#   ocplab_pull_secret_file: your pull secret\n#   ocplab_install_config: the keys proxy\n"
        "#   ocplab_users: a password for each of alice\n#   ocplab_manifests: your manifests, which may hold secrets\n"
    )
    assert variables_in(text)["operators"] == [{"name": "a", "version": "1.10"}]
    assert "swordfish" not in text_of(planned(proxy="http://me:swordfish@proxy.test"))


def test_an_exclusive_definition_returns_what_it_leaves_out_to_the_default():
    stored = planned(workers=2, master_memory="30G", autostart=True, tpm=True, pools="{name: a, count: 1}")
    stored.history.started = {node.disk_name: 1.0 for node in stored.plan.nodes}
    assert planned(stored).plan == stored.plan
    plan = planned(stored, exclusive=True, workers=1).plan
    assert [node.name for node in plan.to_remove] == ["worker-1", "a-0"]
    assert (plan.settings.master_memory, plan.settings.autostart, plan.settings.tpm) == (20 * 2**30, False, True)
