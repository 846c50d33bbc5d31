"""Make a cluster again from an archive: preflight, its disks into the cache, and then its record, files and VMs.

The variables of `create` are then laid over that cluster, as `create` would do.
"""

from __future__ import annotations

import dataclasses
import os
import time
import uuid
from collections.abc import Iterator, Mapping
from typing import Any

from .._archive import contents, unpacking
from .._archive.reader import Archive
from .._basics import files
from .._basics.changes import create
from .._basics.errors import Failure
from .._basics.values import format_time
from .._basics.version import host_architecture
from .._inputs import clients
from .._inputs.proposal import Existing, Proposal, propose
from .._model import layout
from .._model.operation import Restore
from .._model.variable import with_values
from .._model.variables import STATE_DIR, AddOns, Secrets, Settings
from .._planning import plan_diff, planning, reserving
from .._preflight import checks
from .._preflight import release as release_checks
from .._preflight.facts import Facts, Problem, Virt
from .._resources import catalogue, credentials, node_disks, node_domains
from .._resources.observed import Observed
from .._run.step import Result, Step, required
from .._store import access, locate, ownership
from .._store import record as records
from .._store.record import Record
from .._virt import firmware
from .._virt.connection import connect

_MAX_CLOCK_ERROR = 300
# These say how this host reaches the archive, and are not the cluster's.
_FOR_THE_DOWNLOAD = ("ca", "proxy", "no_proxy")


def _open(options: Mapping[str, Any]) -> Archive:
    location = required(options, "archive", "it has no default", "PATH")
    sources, _ = clients.for_release(with_values(Settings(), options), with_values(Secrets(), options))
    return Archive(sources.web, location)


def describe(_step: Step, options: Mapping[str, Any]) -> Result:
    """Say which cluster an archive holds, once its head has passed every check."""
    archive = _open(options)
    plan = contents.record_in(archive, STATE_DIR).plan
    unpacking.check_disks(archive, plan)
    if options.get("name", plan.name) != plan.name:
        cause = f"the archive holds the cluster {plan.name}, whose certificates have that name in them"
        raise Failure("ocplab_name", cause, "Leave it out.")
    facts = {"name": plan.name, "domain": plan.domain, "subnet": plan.settings.subnet, "version": plan.current.version}
    return {**facts, "nodes": [node.name for node in plan.nodes], "saved": format_time(archive.manifest["saved"])}


def _record_here(step: Step, archive: Archive, options: Mapping[str, Any]) -> tuple[Record, bool]:
    """Return the record, and whether it is stored already, by an earlier run with this archive."""
    state_dir = locate.state_dir(step.name, step.given_state_dir)
    record, stored = contents.record_in(archive, state_dir), records.load(state_dir, step.name)
    if record.plan.name != step.name:
        raise Failure("name", f"the archive holds the cluster {record.plan.name}", "Give that name.")
    if stored:
        ownership.check(step.name, stored.plan.owner, step.named_owner)
        if stored.plan.archive != archive.id:
            remedy = "Nothing was changed. Destroy that cluster first, or restore on another host."
            raise Failure(step.subject, "this host has a cluster of that name", remedy)
        return stored, True
    settings = with_values(
        record.plan.settings, {name: options[name] for name in (*contents.OF_THE_HOST, "network") if name in options}
    )
    owner = ownership.for_new_cluster(step.named_owner)
    record.change_plan(id=str(uuid.uuid4()), created=time.time(), owner=owner, settings=settings)
    return record, False


def _misfits(archive: Archive, record: Record) -> Iterator[Problem]:
    """Yield what keeps this host from running that cluster, beside what would stop an install."""
    plan, saved = record.plan, archive.manifest["saved"]
    if archive.manifest.get("architecture") != host_architecture():
        yield Problem("architecture", f"this host is {host_architecture()}", "that of the archive", "Use another host.")
    if "cpu_level" not in plan.settings.skip_checks:
        yield from release_checks.cpu_level(plan.current, record.secrets)
    if time.time() < saved - _MAX_CLOCK_ERROR and "clock" not in plan.settings.skip_checks:
        needed = f"a time after {format_time(saved)}, or its certificates are not valid yet"
        yield Problem("clock", f"the host says {format_time(time.time())}", needed, "Set the clock, or enable chrony.")
    for name in set(record.disk_file_names()).intersection(access.files_present(plan)):
        yield Problem("names", f"{plan.disks_folder / name} exists", "a free name", "Move it away.")


def _for_the_cluster(options: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if name not in _FOR_THE_DOWNLOAD}


def _proposal(archive: Archive, record: Record, options: Mapping[str, Any]) -> Proposal:
    """Return the archive's cluster with this job's variables, as one that is new to this host."""
    plan = record.plan
    booted = dataclasses.replace(record.history, started={node.disk_name: 1.0 for node in plan.nodes})
    archived = Existing(plan, booted, record.secrets, AddOns())
    proposal = propose(
        plan.name, plan.state_dir, archived, _for_the_cluster(options), input_problems={}, default_ssh_keys=[]
    )
    return dataclasses.replace(
        proposal,
        existing=None,
        archived=booted,
        to_unpack=sum(entry.size for entry in unpacking.missing(archive, plan)),
        cache_entries=[*record.tools, *record.images],
    ).for_release(plan.release)


def _reworded(problem: Problem) -> Problem:
    """Return a problem with a remedy that works for a cluster from an archive."""
    if problem.check == "subnet" or (problem.check == "names" and "ocplab_name" in problem.remedy):
        return problem._replace(remedy="Remove that, or use another host: a cluster's name and subnet are fixed.")
    if not problem.can_skip and "destroy the cluster" in problem.remedy:
        return problem._replace(remedy="Leave that variable out: the archive has fixed its value.")
    return problem


def _pass_preflight(step: Step, archive: Archive, record: Record, options: Mapping[str, Any]) -> Result | None:
    """Return the pending result if the host had to be prepared first."""

    def revise(problems: list[Problem]) -> list[Problem]:
        return list(map(_reworded, [*problems, *_misfits(archive, record)]))

    report = reserving.pass_preflight(step, _proposal(archive, record, options), record.plan.owner, revise)
    if not isinstance(report, checks.Report):
        return report
    reserving.make_room(step.executor, record.plan, report.facts)
    return None


def _unpack(step: Step, archive: Archive, record: Record, options: Mapping[str, Any]) -> Result | None:
    if not unpacking.missing(archive, record.plan) and not step.call.resume.get("is_unpacking"):
        return None
    task = step.background_task("unpack")
    # The job cannot share this process's connection.
    outcome = step.await_task(task, lambda: unpacking.unpack(_open(options), record.plan, task.report), seconds=5)
    if not outcome:
        return step.pending_transfer("archive", task, is_unpacking=True)
    for entry in outcome["value"]:
        step.executor.apply(create(entry))
    return None


def _reserve(step: Step, archive: Archive, record: Record, options: Mapping[str, Any]) -> None:
    def with_cache_entries(_: Facts) -> Record:
        if gone := unpacking.missing(archive, record.plan):
            raise Failure(str(gone[0].path), "it was pruned just now", "Run again.")
        for entry in (*record.tools, *record.images):
            os.utime(entry)
        return record

    reserving.reserve(
        step, Facts(_proposal(archive, record, options), Virt()), record.plan.owner, None, with_cache_entries
    )


def _make_files_and_machines(step: Step, archive: Archive, record: Record, state: Mapping[str, bytes]) -> None:
    plan = record.plan
    for folder in (plan.assets, plan.assets / "auth"):
        files.make_directory(folder, 0o700)
    for name, content in state.items():
        files.write(plan.folder / name, content)
    credentials.publish(plan)
    with connect() as connection:
        observed = Observed.take(connection, record, step.executor.warn)
        step.executor.apply(*node_disks.changes(observed), *node_domains.definitions(observed))
        vms = access.vms(connection, plan)
        for node in plan.nodes:
            definition, parts = vms[node.name].definition, contents.firmware_state(archive, node)
            if "nvram" in parts and not firmware.takes_variables(definition, parts["nvram"]):
                step.executor.warn(
                    f"The UEFI variables of {node.name} do not fit this host's firmware, and start afresh."
                )
                del parts["nvram"]
            firmware.write(definition, parts)
    record.history.started = {node.disk_name: time.time() for node in plan.nodes}
    record.operation = None
    step.executor.save()


def _list_later_steps(step: Step, archive: Archive, record: Record, options: Mapping[str, Any]) -> None:
    """List what the cluster would have on this host. A dry run has unpacked nothing, so no later step can."""
    proposal = _proposal(archive, record, options)
    plan = layout.with_nodes(dataclasses.replace(record.plan, settings=proposal.settings), proposal.history)
    wanted = Record(plan, record.history, secrets=proposal.secrets, addons=proposal.addons)
    observed = Observed(wanted, plan.nodes, step.executor.warn)
    step.executor.apply(*plan_diff.changes(None, wanted), *catalogue.changes(observed), *plan_diff.addons(wanted))


def _restore(
    step: Step,
    archive: Archive,
    record: Record,
    state: Mapping[str, bytes],
    options: Mapping[str, Any],
    *,
    is_stored: bool,
) -> Result | None:
    """Return the pending result until the cluster is there as the archive has it."""
    if pending := _unpack(step, archive, record, options):
        return pending
    if not is_stored:
        _reserve(step, archive, record, options)
    if record.operation != Restore():
        step.executor.warn(f"Cluster {step.name} was restored from this archive before, and keeps its present disks.")
        return None
    step.record = record
    reserving.store(record)
    _make_files_and_machines(step, archive, record, state)
    had_devices = any(
        "host_devices" in pool for pool in archive.manifest["record"]["plan"]["settings"].get("pools", [])
    )
    if had_devices and "pools" not in options:
        step.executor.warn("The nodes are without the other host's PCI devices. Give ocplab_pools to create again.")
    return None


def ensure(step: Step, options: Mapping[str, Any]) -> Result:
    archive = _open(options)
    record, is_stored = _record_here(step, archive, options)
    state = contents.state_files(archive)
    unpacking.check_disks(archive, record.plan)
    is_checked = is_stored or step.call.resume.get("is_unpacking")
    if not is_checked and (pending := _pass_preflight(step, archive, record, options)):
        return pending
    if step.check_mode:
        for entry in unpacking.missing(archive, record.plan):
            step.executor.apply(create(str(entry.path)))
    elif pending := _restore(step, archive, record, state, options, is_stored=is_stored):
        return pending
    if step.check_mode and record.operation == Restore():
        _list_later_steps(step, archive, record, options)
        return {"name": step.name, "state_dir": record.plan.state_dir, "owner": record.plan.owner.name}
    return planning.ensure(step, _for_the_cluster(options))
