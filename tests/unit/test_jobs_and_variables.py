"""What a job is given, it applies or refuses, and one vars file serves every playbook."""

import json
import re

import pytest
import yaml
from ansible_collections.ocplab.libvirt.plugins.module_utils._basics.errors import Failure
from ansible_collections.ocplab.libvirt.plugins.module_utils._inputs import clients
from ansible_collections.ocplab.libvirt.plugins.module_utils._model import options
from ansible_collections.ocplab.libvirt.plugins.module_utils._model.interfaces import MODULES
from ansible_collections.ocplab.libvirt.plugins.module_utils._model.variables import ADD_ONS, RECORDED, VARIABLES
from ansible_collections.ocplab.libvirt.plugins.module_utils._run.step import Call, Step
from practice import pki
from practice.places import CHECKOUT
from support.samples import CA, SECRET
from support.variables import clean, gathered, planned, proposal

# Each variable is about one thing. A job has to take every variable about a thing that it works on.
PLACE = {"name", "state_dir", "owner"}
DEFINITION = {*RECORDED, *ADD_ONS, "pull_secret_file", "reset", "verify_signature", "discard_volumes", "exclusive"}
SOURCES = {"mirror_url", "graph_url", "release_controller_url", "okd_download_url", "image_mirrors", "signing_key_file", "pull_secret", "pull_secret_file", "ca_file", "proxy", "no_proxy"}  # fmt: skip
BOOT = {"skip_checks", "prepare_host", "packages"}
REPORT = {"settle_time", "fetch_kubeconfig"}
OTHER_CLUSTER = {"asset_dir", "kubeconfig"}
SNAPSHOT = {"snapshot", "snapshot_state"}
MUST_TAKE = {
    "create": PLACE | DEFINITION | BOOT | REPORT,
    "preflight": PLACE | DEFINITION,
    "restore": PLACE | DEFINITION | BOOT | REPORT | {"archive", "copies"},
    "repair": PLACE | OTHER_CLUSTER | REPORT | {*ADD_ONS, "ssh_keys", "oc", "nodes", "exclusive"},
    "upgrade": PLACE | SOURCES | BOOT | REPORT | {"release", "distribution", "architecture", "verify_signature", "tools_source", "upgrade_snapshot", "snapshot_state"},
    "replace": PLACE | SOURCES | BOOT | REPORT | {"node", "discard_volumes", "boot_image_source"},
    "save": PLACE | SOURCES | BOOT | REPORT | {"archive", "overwrite", "snapshot"},
    "snapshot": PLACE | SNAPSHOT | REPORT | {"prepare_host"},
    "revert": PLACE | BOOT | REPORT | {"snapshot"},
    "start": PLACE | BOOT | REPORT | {"autostart"},
    "stop": PLACE,
    "export": PLACE | {"export_file", "overwrite"},
    "destroy": PLACE | OTHER_CLUSTER | {"storage_dir", "keep_images", "copies"},
    "reap": {"state_dir", "keep_images"},
    "doctor": OTHER_CLUSTER | {"name", "state_dir", "oc", "logs", "diagnosis_rules"},
    "status": {"state_dir", "storage_dir"},
    "prune": {"state_dir", "storage_dir", *(name for name in VARIABLES if name.startswith("prune_"))},
    "host_prep": {"state_dir", "storage_dir", "expose", "firmware", "tpm", "proxy", "no_proxy"},
}  # fmt: skip
# For each variable of a definition, a value that is not its default.
VALUES = {
    **dict.fromkeys(("tpm", "dual_stack", "autostart", "expose", "host_dnsmasq", "storage_class", "image_registry", "default_catalogs"), True),
    **dict.fromkeys(("masters", "workers", "master_vcpus", "worker_vcpus", "bootstrap_vcpus"), 3),
    **{f"{role}_{part}": "333G" for role in ("master", "worker", "bootstrap") for part in ("memory", "disk")},
    **dict.fromkeys(("master_disks", "worker_disks"), "1G"),
    **dict.fromkeys(("master_nics", "worker_nics"), "{bridge: br0}"),
    **dict.fromkeys(("mirror_url", "graph_url", "release_controller_url", "okd_download_url", "tools_source", "boot_image_source", "storage_dir", "installer"), "/srv/other"),
    "network": "routed", "open_ports": "8080", "expires": "2d", "spares": "{name: s, count: 1}",
    "release": "4.21", "distribution": "ocp", "architecture": "multi", "method": "bootstrap", "firmware": "uefi",
    "pools": "{name: a, count: 1}", "disk_cache": "unsafe", "base_domain": "other.test", "subnet": "10.7.0.0/24",
    "subnet6": "fd12::/64", "skip_checks": "disk", "expose_zones": "work", "no_proxy": "a.test", "proxy": "proxy.test",
    **dict.fromkeys(("ssh_keys", "remove_ssh_keys"), "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIEeJqAXuVSfFUVZkCtBMTdL1ZsmRAyzVBtFxqSKZQlpN"),
    "image_mirrors": "{source: a.test, mirrors: b.test}", "pull_secret": SECRET, "install_config": {"fips": False},
    "users": {"a": "b"}, "admins": "a", "storage_image": "a.test/b:1", "operators": "a",
    "manifests": {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "a"}},
}  # fmt: skip


@pytest.fixture
def values(tmp_path):
    (tmp_path / "ca").write_text(CA)
    (tmp_path / "key").write_text("-----BEGIN PGP PUBLIC KEY BLOCK-----")
    cert, key = pki.issue("mine", pki.issue("CA"), names=["*.apps.lab.ocplab.test"]).write(tmp_path / "mine")
    return {
        **VALUES,
        "ca_file": tmp_path / "ca",
        "signing_key_file": tmp_path / "key",
        "tls_cert_file": cert,
        "tls_key_file": key,
    }


def tasks_in(listed, folder):
    for task in listed:
        yield from tasks_in([*task.get("tasks", []), *task.get("block", [])], folder)
        if role := task.get("ansible.builtin.import_role") or task.get("ansible.builtin.include_role"):
            path = CHECKOUT / "roles" / role["name"].rpartition(".")[2] / f"tasks/{role.get('tasks_from', 'main')}.yml"
            yield from tasks_in(yaml.safe_load(path.read_text()), path.parent)
        elif file := task.get("ansible.builtin.import_tasks") or task.get("ansible.builtin.include_tasks"):
            yield task.get("vars", {})
            for name in re.findall(r"\w+\.yml", str(file)):
                yield from tasks_in(yaml.safe_load((folder / name).read_text()), folder)
        else:
            yield {key: value for key, value in task.items() if key not in ("tasks", "block")}


def reading(job):
    """Return the modules to which a job gives the variables, and the variables that its tasks look up."""
    tasks = list(tasks_in(yaml.safe_load((CHECKOUT / f"playbooks/{job}.yml").read_text()), None))
    modules = [
        key.rpartition(".")[2]
        for task in tasks
        for key, value in task.items()
        if isinstance(value, dict) and value.get("from_variables")
    ]
    return modules, set(re.findall(r"ocplab\.libvirt\.setting', '(\w+)", json.dumps(tasks)))


def test_the_table_has_every_job_and_every_variable(values):
    assert {*MUST_TAKE, "selftest"} == {path.stem for path in (CHECKOUT / "playbooks").glob("*.yml")}
    assert set().union(*MUST_TAKE.values()) == VARIABLES.keys() - {"hosts", "timeout", "report_dir", "result_file"}
    assert values.keys() == {*RECORDED, *ADD_ONS}


@pytest.mark.parametrize("job", MUST_TAKE)
def test_a_job_takes_each_variable_about_what_it_does(job):
    modules, looked_up = reading(job)
    assert {*MUST_TAKE[job], "timeout"} <= looked_up.union(*(MODULES[module] for module in modules))


@pytest.mark.parametrize("job", MUST_TAKE)
def test_one_vars_file_serves_every_job(job, values):
    for module in reading(job)[0]:
        assert gathered(module, **values).problems == {}


@pytest.mark.parametrize("name", sorted(OTHER_CLUSTER))
@pytest.mark.parametrize(
    "job", [job for job, taken in MUST_TAKE.items() if taken >= PLACE and not taken >= OTHER_CLUSTER]
)
def test_a_job_that_is_given_someone_elses_cluster_does_not_work_on_lab(job, name):
    with pytest.raises(Failure, match="for clusters made by other means"):
        raise gathered(reading(job)[0][0], **{name: "/srv/theirs"}).problems[name]


@pytest.mark.parametrize("name", [*RECORDED, *ADD_ONS])
def test_a_running_cluster_gets_each_variable_of_a_definition_or_refuses_it(name, values):
    """create and restore both lay their variables over a record in this way."""
    stored = planned()
    stored.history.started["master-0"] = 1.0
    given = {
        each: values[each] for each in VARIABLES if each == name or {each, name} == {"tls_cert_file", "tls_key_file"}
    }
    found, field = proposal(stored, **given), VARIABLES[name].field
    results = [vars(part).get(field) for part in (found.settings, found.secrets, found.addons)]
    assert found.problems or clean(name, values[name]) in results


@pytest.mark.parametrize("module", ["cluster_upgrade", "cluster_worker", "cluster_archive"])
def test_a_job_that_fetches_uses_the_sources_that_it_is_given_and_records_none(module, values):
    given = gathered(module, **{name: values[name] for name in SOURCES - {"pull_secret_file"}})
    step = Step(Call(None, 0), options.load(module, given.for_module()), check_mode=True)
    step.record = planned()
    sources, registries = clients.for_release(step.settings, step.secrets)
    assert {sources.mirror_url, sources.graph_url, sources.release_controller_url, sources.okd_download_url} == {
        "/srv/other"
    }
    assert (sources.web.proxy.url, sources.web.ca, registries.secret.text) == (
        "http://proxy.test",
        CA,
        clean("pull_secret", SECRET),
    )
    assert (registries.mirrors[0]["source"], step.record.plan.settings) == ("a.test", planned().plan.settings)


def test_no_question_of_the_survey_has_a_default_which_would_outrank_the_templates_variables():
    questions = json.loads((CHECKOUT / "examples/awx/survey.json").read_text())["spec"]
    assert [question.get("default") for question in questions] == [None] * 7
