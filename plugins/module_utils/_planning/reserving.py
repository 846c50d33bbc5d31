"""The path that `create` and `restore` share: preflight, and reserving a name, a subnet and room on the host."""

from __future__ import annotations

import os
from collections.abc import Callable
from pathlib import Path

from .._basics import files, locks
from .._basics.changes import Executor, remove
from .._basics.errors import Failure
from .._basics.users import User
from .._host import hardware, prerequisites
from .._inputs import servers
from .._inputs.proposal import Proposal
from .._machines import host_prep
from .._model.plan import Plan
from .._model.variable import with_values
from .._model.variables import Secrets
from .._preflight import checks, conflicts, storage
from .._preflight.facts import Facts, Problem, Virt
from .._prune import pruning
from .._prune.policy import Policy
from .._resources import network
from .._resources.observed import Observed
from .._run.step import Result, Step
from .._store import migration
from .._store.grants import Grant
from .._store.record import Record
from .._virt.connection import connect
from .._virt.ownership import DirectoryTag
from . import plan_diff


def _is_host_ready(facts: Facts) -> bool:
    settings = facts.proposal.settings
    has_packages = not prerequisites.missing_packages(host_prep.needs(settings))
    has_storage = Path(settings.storage_dir).is_dir() and not host_prep.unlabelled_storage(settings)
    return bool(facts.virt.version) and has_packages and has_storage


def _refuse_if_taken(facts: Facts, owner: User) -> None:
    """Look again, under the host's lock, since another cluster may have come since preflight."""
    shared = ["memory", "disk"] if facts.proposal.existing else ["memory", "disk", "subnet"]
    problems = list(conflicts.names(facts, owner))
    problems += [found for found in checks.host_findings(facts, shared) if isinstance(found, Problem)]
    if problems:
        raise checks.refusal(facts.proposal.name, problems)


def store(record: Record) -> None:
    """Write the record, and then make the directory of disks, so that `destroy` finds whatever a killed run made."""
    plan = record.plan
    if record.history.booted and not plan.disks_folder.is_dir():
        remedy = "Mount or move it back, or put a link there. If the disks are lost, destroy the cluster."
        raise Failure(str(plan.disks_folder), "the directory of the cluster's disks is gone", remedy)
    files.make_directory(plan.folder, 0o711)
    _open_if_empty(plan.folder)
    migration.migrate(record)
    files.make_directory(plan.disks_folder, 0o711)
    _open_if_empty(plan.disks_folder)
    tag = DirectoryTag.read(plan.disks_folder)
    if not tag:
        hardware.disable_copy_on_write(plan.disks_folder)
    record.tag_disks(tag)


def _open_if_empty(folder: Path) -> None:
    """Let the owner and QEMU pass through a directory that a killed run, or the user, has made for the cluster."""
    if not os.listdir(folder):
        folder.chmod(0o711)


def make_room(executor: Executor, plan: Plan, facts: Facts) -> None:
    """Prune the collection's own cache if the disk is short, and say if the thin disks could outgrow it."""
    needed = storage.space_needed(facts) + storage.granted(facts, plan.cache.storage_dir)
    if facts.virt.version and files.free_space(plan.cache.storage_dir) < needed:
        verdicts = pruning.run(
            [plan.cache.root],
            Policy(min_free=needed),
            state_dir=plan.state_dir,
            storage_dir=plan.settings.storage_dir,
            needed=facts.proposal.cache_entries,
            check_mode=executor.check_mode,
        )
        for verdict in verdicts.removed:
            executor.apply(remove(verdict["path"]))
    if facts.to_create and (promises := storage.promises(facts)).can_fill_it:
        executor.warn(promises.line)


def run_checks(step: Step, proposal: Proposal, owner: User, *, will_prepare: bool) -> checks.Report:
    earlier = [Grant(*fields) for fields in step.call.dry_run_grants]
    return checks.run(
        proposal, owner, clock_offset=step.clock_offset, will_prepare=will_prepare, dry_run_grants=earlier
    )


def pass_preflight(
    step: Step, proposal: Proposal, owner: User, revise: Callable[[list[Problem]], list[Problem]] = list
) -> checks.Report | Result:
    """Fail unless the proposal passes preflight, and prepare the host. `revise` may add and reword problems.

    Return the pending result if libvirt has only just been installed. The next call is a new process, which can use it.
    """
    may_prepare = step.options.get("prepare_host", True) and not step.call.resume.get("is_prepared")
    report = run_checks(step, proposal, owner, will_prepare=may_prepare)
    if problems := revise(report.problems):
        raise checks.refusal(step.name, problems)
    proposal = report.facts.proposal
    if may_prepare and not _is_host_ready(report.facts):
        # A restored cluster's own proxy may be out of this host's reach.
        secrets = with_values(Secrets(), step.options) if proposal.archived else proposal.secrets
        host_prep.prepare(step, proposal.state_dir, proposal.settings, secrets)
        if not report.facts.virt.version and not step.check_mode:
            return step.pending("host", "it is prepared", is_prepared=True)
    if may_prepare and proposal.has_passwords:
        host_prep.install(step, ["htpasswd"], servers.proxy(proposal.settings, proposal.secrets))
    step.executor.warnings += report.warnings
    return report


def reserve(
    step: Step, checked: Facts, owner: User, stored: Record | None, new_record: Callable[[Facts], Record]
) -> None:
    """Store a record and define its network, while no other run can take the same name or subnet.

    `new_record` gets the host's facts as they are under the lock. The record becomes the step's.
    """
    if step.check_mode:
        step.record = new_record(checked)
        step.executor.apply(*plan_diff.changes(stored, step.record))
        return
    with connect() as connection, locks.host():
        facts = Facts(checked.proposal, Virt.survey(connection))
        _refuse_if_taken(facts, owner)
        record = new_record(facts)
        store(record)
        step.record = record
        observed = Observed.take(connection, record, step.executor.warn)
        step.executor.apply(*plan_diff.changes(stored, record), *network.changes(observed))
