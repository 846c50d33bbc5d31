"""The first step of `create`: from the variables and the record to a plan that has passed preflight and is stored."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping
from typing import Any

from .._basics import process
from .._basics.changes import unreported
from .._basics.errors import Failure
from .._basics.release import Release
from .._basics.users import User
from .._cluster import worker_volumes
from .._host.ssh_keys import without_comments
from .._inputs import clients
from .._inputs.proposal import Existing, Proposal, propose
from .._machines import configs, downloads, node_removal, spares, starting
from .._model import layout, lifetime
from .._model.operation import Install
from .._model.variable import with_values
from .._preflight import checks, storage, subnets
from .._preflight.facts import Facts
from .._preflight.release import verify_signature
from .._resources import catalogue
from .._resources.observed import Observed
from .._run.step import Result, Step
from .._store import access, grants, locate, ownership
from .._store import record as records
from .._store.record import Record
from .._virt.connection import connect
from . import plan_diff, reserving


def _take_secrets_anew(stored: Record, options: Mapping[str, Any]) -> None:
    """Take the secrets of a cluster that has lost them. Each has to be given or reset, so that none is forgotten."""
    if not vars(stored.secrets).keys() <= {*options, *options.get("reset", ())}:
        stored.refuse_without_secrets()
    stored.secrets = with_values(stored.secrets, options)


def _read_proposal(step: Step, options: Mapping[str, Any]) -> tuple[Proposal, Record | None]:
    """Lay the options over the cluster's record, which is returned too if there is one."""
    problems = {name: Failure(*parts) for name, parts in step.call.input_problems.items()}
    state_dir = locate.state_dir(step.name, step.given_state_dir)
    stored = records.load(state_dir, step.name)
    if stored and stored.lost_secrets:
        _take_secrets_anew(stored, options)
    existing = Existing(stored.plan, stored.history, stored.secrets, stored.addons, stored.install) if stored else None
    keys = step.call.default_ssh_keys
    return propose(step.name, state_dir, existing, options, input_problems=problems, default_ssh_keys=keys), stored


def _owner(step: Step, stored: Record | None) -> User:
    if not stored:
        return ownership.for_new_cluster(step.named_owner)
    ownership.check(step.name, stored.plan.owner, step.named_owner)
    return stored.plan.owner


def _dry_run_grant(record: Record, facts: Facts) -> Result:
    """Return what the cluster would be granted. The action plugin shows that to the run's other dry runs."""
    return {"dry_run_grant": [process.machine(), grants.of(record, facts.virt.domains)]}


def preflight(step: Step, options: Mapping[str, Any]) -> Result:
    """Report what would stop an install, and change nothing."""
    proposal, stored = _read_proposal(step, options)
    owner = _owner(step, stored)
    report = reserving.run_checks(step, proposal, owner, will_prepare=False)
    step.executor.warnings += report.warnings
    lines = [*checks.lines(report.problems), storage.promises(report.facts).line]
    result: Result = {"problems": [problem._asdict() for problem in report.problems], "lines": lines}
    if report.release:
        result["release"] = dataclasses.asdict(report.release)
    if report.problems or not report.release:
        return {**result, "advice": checks.advice(report.problems)}
    lines.insert(0, f"Cluster {step.name}: nothing would stop an install of {report.release.version}.")
    return {**result, **_dry_run_grant(_new_record(step, report.facts, stored, report.release, owner), report.facts)}


def _note_actual_sizes(record: Record, facts: Facts, options: Mapping[str, Any]) -> None:
    """Let the domains be compared with the sizes that this job defines. Other sizes that were set by hand stay."""
    for node in record.plan.nodes:
        vm = facts.virt.domains.get(record.plan.vm_name(node))
        listed = [*options.get("pools", []), *options.get("spares", [])]
        given: Mapping[str, Any] = next((pool for pool in listed if pool["name"] == node.pool), {})
        if not vm or node.disk_name not in record.history.sizes:
            continue
        sizes = list(record.history.sizes[node.disk_name])
        for index, (part, actual) in enumerate(zip(("vcpus", "memory"), vm.next_size)):
            if options.get("exclusive") or part in given or f"{node.pool}_{part}" in options:
                sizes[index] = actual
        record.history.sizes = {**record.history.sizes, node.disk_name: sizes}


def _new_record(step: Step, facts: Facts, stored: Record | None, release: Release, owner: User) -> Record:
    proposal = facts.proposal
    history = dataclasses.replace(proposal.history)
    plan = proposal.plan(release, subnets.choose(facts), owner)
    plan = layout.with_nodes(plan, history, access.files_present(plan))
    former = stored.plan.settings.expires if stored else lifetime.NEVER
    plan = lifetime.with_deadline(plan, former, is_given="expires" in step.options)
    record = Record(plan, history, secrets=proposal.secrets, addons=proposal.addons)
    _note_actual_sizes(record, facts, step.options)
    install = Install(step.exact_timeout, proposal.verify_signature)
    if stored:
        record.snapshots = stored.snapshots
    if stored and stored.upgrade:
        record.operation = stored.upgrade
    elif not history.installed or install != Install():
        record.operation = install
    return record


def _reserve(step: Step, facts: Facts, stored: Record | None, release: Release, owner: User) -> None:
    def discard_configs(old: Record) -> None:
        old.save()
        configs.discard(old)

    def new_record(current_facts: Facts) -> Record:
        record = _new_record(step, current_facts, stored, release, owner)
        if stored and not stored.history.booted and stored.plan.settings != record.plan.settings:
            # The new plan may no longer name the files that were made for the old plan.
            stored.history.configs_from = None
            record.history.configs_from = None
            step.executor.apply(unreported(lambda: discard_configs(stored)))
        return record

    reserving.reserve(step, facts, owner, stored, new_record)


def _refuse_to_lose_data(step: Step, record: Record) -> None:
    plan = record.plan
    if record.history.booted and plan.workers_to_remove:
        worker_volumes.refuse_plan_that_loses_volumes(step, plan)
    spares.refuse_to_lose_data(plan)


def _can_compare_addons(record: Record, facts: Facts) -> bool:
    """Tell whether a dry run can ask the cluster's API how the add-ons differ."""
    return bool(record.history.installed) and all(machine.role != "master" for machine in facts.to_start)


def _list_later_steps(step: Step, facts: Facts) -> None:
    """List what the job's later steps would change. A dry run stores no plan, so those steps cannot list it."""
    record = step.record
    downloads.ensure(step)
    configs.ensure(step)
    if facts.virt.version:
        starting.start(step, installing=True, skip_checks=["memory"])
        if workers := record.plan.workers_to_remove:
            with connect() as connection:
                node_removal.remove_nodes(step.executor, connection, record, workers)
    else:
        step.executor.apply(*catalogue.changes(Observed(record, record.plan.nodes, step.executor.warn)))
    if not _can_compare_addons(record, facts):
        step.executor.apply(*plan_diff.addons(record))


def _result(record: Record, *, is_recorded: bool) -> Result:
    plan, history = record.plan, record.history
    return {
        "name": plan.name,
        "state_dir": plan.state_dir,
        "owner": plan.owner.name,
        "release": dataclasses.asdict(plan.release),
        "subnet": str(plan.network.subnet),
        "nodes": [{"name": node.name, "role": node.role, "address": node.address} for node in plan.nodes],
        "recorded": is_recorded,
        "has_assets": history.booted and record.has_downloads,
        "bootstrapped": bool(history.bootstrapped),
        "installed": bool(history.installed),
        "surplus": [node.name for node in plan.to_remove],
        "addons": record.addons_due,
    }


def ensure(step: Step, options: Mapping[str, Any]) -> Result:
    proposal, stored = _read_proposal(step, options)
    owner = _owner(step, stored)
    if stored:
        stored.refuse_half_done()
        step.use_timeout(stored.install.timeout)
    report = reserving.pass_preflight(step, proposal, owner)
    if not isinstance(report, checks.Report):
        return report
    assert report.release
    proposal = report.facts.proposal
    if stored and stored.history.booted and "ssh_keys" in options and not options.get("exclusive"):
        listed = [*options["ssh_keys"], *options.get("remove_ssh_keys", [])]
        if without_comments(stored.plan.ssh_keys) - without_comments(listed):
            step.executor.warn(
                "The SSH keys that ocplab_ssh_keys no longer lists stay. ocplab_remove_ssh_keys removes keys."
            )
    is_verified = proposal.release and stored and stored.install.verify_signature
    if proposal.verify_signature and not is_verified and report.facts.virt.version:
        sources, registries = clients.for_release(proposal.settings, proposal.secrets)
        verify_signature(sources, registries, proposal.settings, report.release)
    record = _new_record(step, report.facts, stored, report.release, owner)
    if stored and not options.get("discard_volumes"):
        _refuse_to_lose_data(step, record)
    _reserve(step, report.facts, stored, report.release, owner)
    reserving.make_room(step.executor, step.plan, report.facts)
    result = _result(step.record, is_recorded=bool(stored) or not step.check_mode)
    # A dry run has stored no add-ons. An exclusive definition must not be completed from a record.
    result["addons_from_variables"] = bool(options.get("exclusive") or (step.check_mode and step.record.addons_due))
    if step.check_mode:
        if not _can_compare_addons(step.record, report.facts):
            result.update(addons=[], addons_from_variables=False)
        result.update(_dry_run_grant(step.record, report.facts))
        _list_later_steps(step, report.facts)
    return result
