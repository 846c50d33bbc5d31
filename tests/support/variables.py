"""Variables, taken the way that the action plugin and then a module take them. Nothing here needs the lab."""

from ansible.parsing.dataloader import DataLoader
from ansible_collections.ocplab.libvirt.plugins.module_utils._basics.release import Release
from ansible_collections.ocplab.libvirt.plugins.module_utils._basics.users import User
from ansible_collections.ocplab.libvirt.plugins.module_utils._inputs.proposal import Existing, propose
from ansible_collections.ocplab.libvirt.plugins.module_utils._model import layout, options
from ansible_collections.ocplab.libvirt.plugins.module_utils._store.record import Record
from ansible_collections.ocplab.libvirt.plugins.plugin_utils import _arguments
from ansible_collections.ocplab.libvirt.plugins.plugin_utils._play import Play

DIGEST = "sha256:" + "0" * 64
OCP = Release("4.20.2", DIGEST, f"quay.io/openshift-release-dev/ocp-release@{DIGEST}", "ocp", "x86_64")
OKD = Release("4.20.0-okd-scos.10", DIGEST, f"quay.io/okd/scos-release@{DIGEST}", "okd", "x86_64")
SUBNET = "192.168.126.0/24"


def play_with(**variables):
    return Play.of({f"ocplab_{name}": value for name, value in variables.items()}, lambda value: value, DataLoader())


def clean(name, value):
    return play_with(**{name: value}).get(name)


def gathered(module, own=None, **variables):
    return _arguments.gather(module, {"from_variables": True, **(own or {})}, play_with(**variables))


def proposal(stored=None, resolved=OKD, **variables):
    """Return what `create` would make of these variables, and of a record if there is one."""
    arguments = gathered("cluster_plan", **variables)
    given = options.load("cluster_plan", arguments.for_module())
    existing = stored and Existing(stored.plan, stored.history, stored.secrets, stored.addons, stored.install)
    name, state_dir = given.get("name", "lab"), given.get("state_dir", "/var/lib/ocplab")
    found = propose(name, state_dir, existing, given, input_problems=arguments.problems, default_ssh_keys=[])
    return found.for_release(found.release or resolved)


def planned(stored=None, resolved=OKD, /, **variables):
    """Return the record that `create` would store, or raise the first problem."""
    found = proposal(stored, resolved, **variables)
    for failure in found.problems.values():
        raise failure
    plan = layout.with_nodes(
        found.plan(found.release or resolved, {"subnet": found.settings.subnet or SUBNET}, User(1000, 1000)),
        found.history,
    )
    return Record(plan, found.history, secrets=found.secrets, addons=found.addons)
