"""Have the installer make a cluster's Ignition configs and credentials, and make them again until a VM has booted."""

from __future__ import annotations

import hashlib
import json
import time

from .._basics import files
from .._basics.changes import create, unreported
from .._host import ssh_keys
from .._inputs import clients, installer_input
from .._model.plan import Plan
from .._openshift.installer import Input, Installer
from .._openshift.overrides import Config
from .._release import sigstore
from .._resources import credentials
from .._run import background
from .._run.step import Step
from .._store import access, state_files
from .._store.deletion import Deleter
from .._store.marks import tasks_folder
from .._store.record import Record
from .._virt import usage
from .._virt.connection import connect

# The certificates in the configs last 24 hours, and are renewed from the 16th.
_FRESH_SECONDS = 12 * 3600


def _own_ssh_key(plan: Plan) -> str:
    """Return the public half of the cluster's own key, which is made the first time."""
    path = plan.folder / state_files.SSH_PUBLIC_KEY
    if not path.exists():
        with access.scratch(plan) as folder:
            private, public = ssh_keys.generate(f"ocplab-{plan.name}", folder)
        files.write(plan.folder / state_files.SSH_KEY, private)
        files.write(path, public)
    return path.read_text()


def _fingerprint(record: Record, config: Config) -> str:
    """Return a digest of all that the configs depend on. A change of the settings has discarded them already."""
    plan = record.plan
    inputs = [
        config,
        installer_input.users_manifests(record.addons),
        plan.release.pullspec,
        plan.installer.stat().st_size,
        list(map(str, record.images)),
        record.install.verify_signature,
    ]
    return hashlib.sha256(json.dumps(inputs, sort_keys=True).encode()).hexdigest()


def discard(record: Record) -> None:
    """Delete the old configs, and the machines that were made for them and never ran."""
    plan = record.plan
    background.stop_all(tasks_folder(plan.name))
    deleter = Deleter()
    if any(plan.first_boot_file(node).exists() or plan.system_disk(node).exists() for node in plan.nodes):
        with connect() as connection:
            vms = access.vms(connection, plan).values()
            deleter.usage = usage.survey(connection, [vm.name for vm in vms])
            for vm in vms:
                deleter.domain(vm)
    for node in plan.nodes:
        deleter.files(plan.files_of(node))
    deleter.files(state_files.own_paths(plan.folder, state_files.CONFIGS))
    deleter.fail_if_left(f"Cluster {plan.name}")


def _is_unsigned(record: Record) -> bool:
    """Tell whether to switch the nodes' image policy off. That is only if it cannot be met, as it bars upgrades."""
    if record.install.verify_signature:
        return False
    _, registries = clients.for_release(record.plan.settings, record.secrets)
    return bool(sigstore.missing_signatures(registries, record.plan.release))


def _run_installer(record: Record, given: Input, installer: Installer) -> None:
    """Keep the known files of the installer's output, also after a failure, whose log is wanted."""
    plan = record.plan
    with access.scratch(plan) as folder:
        try:
            installer.make_ignition(folder, given)
        finally:
            files.make_directory(plan.assets, 0o700)
            files.make_directory(plan.assets / "auth", 0o700)
            for name in state_files.INSTALLER_FILES:
                if (folder / name).exists():
                    files.write(plan.assets / name, (folder / name).read_bytes())


def _config(record: Record) -> Config:
    return installer_input.config_for(record.plan, record.secrets, [_own_ssh_key(record.plan)])


def _are_current(record: Record) -> bool:
    history = record.history
    is_fresh = 0 <= time.time() - history.configs_made < _FRESH_SECONDS
    has_inputs = record.plan.installer.exists() and (record.plan.folder / state_files.SSH_PUBLIC_KEY).exists()
    return is_fresh and has_inputs and history.configs_from == _fingerprint(record, _config(record))


def _make(step: Step) -> None:
    record = step.record
    plan = step.plan
    discard(record)
    installer = Installer(plan.installer, access.known_secrets(record))
    override = installer_input.release_override(plan, installer.identity().image)
    manifests = [
        *installer_input.users_manifests(record.addons),
        *installer_input.ledger_manifests(record.addons),
        *installer_input.own_manifests(plan),
    ]
    given = Input(_config(record), record.secrets.install_config, manifests, override, _is_unsigned(record))
    if given.is_unsigned:
        step.executor.warn(
            f"The images of {plan.release.version} lack signatures, so the nodes will not check any. "
            "Such a cluster refuses upgrades."
        )
    _run_installer(record, given, installer)
    record.history.configs_from = _fingerprint(record, _config(record))
    record.history.configs_made = time.time()


def ensure(step: Step) -> None:
    record = step.record
    if record.history.booted:
        return
    if not _are_current(record):
        record.history.configs_from = None
        step.executor.apply(create(f"Ignition configs in {step.plan.assets}", lambda: _make(step)))
    step.executor.apply(unreported(lambda: credentials.publish(step.plan)))
