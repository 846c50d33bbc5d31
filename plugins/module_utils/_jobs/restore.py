"""Make a cluster again from an archive: preflight, its disks into the cache, and then its record, files and VMs.

The variables of `create` are then laid over that cluster, as `create` would do.
"""

from __future__ import annotations

import contextlib
import dataclasses
import os
import time
import uuid
from collections.abc import Iterator, Mapping
from typing import Any

from .._archive import contents, unpacking
from .._archive.opening import archive_in
from .._archive.reader import Archive
from .._basics import files, process
from .._basics.changes import create, unreported
from .._basics.errors import Failure
from .._basics.values import format_time
from .._basics.version import host_architecture
from .._cluster import handover
from .._inputs.proposal import Existing, Proposal, propose
from .._model import layout, lifetime
from .._model.operation import Restore
from .._model.plan import Plan
from .._model.variable import with_values
from .._model.variables import NAT, ROUTED, AddOns
from .._planning import plan_diff, planning, reserving
from .._preflight import checks, conflicts, subnets
from .._preflight import release as release_checks
from .._preflight.facts import Facts, Problem, Virt
from .._resources import catalogue, credentials, node_disks, node_domains
from .._resources.observed import Observed
from .._run.step import Result, Step
from .._store import access, grants, locate, ownership
from .._store import record as records
from .._store.deletion import Deleter
from .._store.grants import Grant
from .._store.record import Record
from .._virt import firmware
from .._virt.connection import connect

_MAX_CLOCK_ERROR = 300
# These say how this host reaches the archive, and are not the cluster's.
_FOR_THE_DOWNLOAD = ("ca", "proxy", "no_proxy")


def _survey() -> Virt:
    """Preflight says what is wrong with a libvirt that does not answer."""
    with contextlib.suppress(Failure), connect() as connection:
        return Virt.survey(connection)
    return Virt()


def _outside_range(plan: Plan, options: Mapping[str, Any]) -> str | None:
    """Return the subnet from which copies are to take their outside addresses, if the user has given one."""
    subnet: str | None = options.get("subnet")
    return None if subnet == plan.settings.subnet else subnet


def _has_to_be_a_copy(step: Step, archive: Archive, record: Record, options: Mapping[str, Any]) -> bool:
    plan = record.plan
    if step.name != plan.name or "copies" in options:
        return True
    if plan.settings.network == ROUTED and _outside_range(plan, options):
        return True
    facts = Facts(_proposal(archive, record, options), _survey())
    return bool(conflicts.network_with_the_domain(facts) or list(checks.host_findings(facts, ["subnet"])))


def _record_here(step: Step, archive: Archive, options: Mapping[str, Any]) -> tuple[Record, bool]:
    """Return the record, and whether it is stored already, by an earlier run with this archive."""
    state_dir = locate.state_dir(step.name, step.given_state_dir)
    record, stored = contents.record_in(archive, state_dir), records.load(state_dir, step.name)
    if record.plan.name != step.name and "name" not in options:
        raise Failure("name", f"the archive holds the cluster {record.plan.name}", "Give that name, or a copy's name.")
    if stored:
        ownership.check(step.name, stored.plan.owner, step.named_owner)
        if stored.plan.archive != archive.id:
            remedy = "Nothing was changed. Give another ocplab_name to get a copy, or destroy that cluster first."
            raise Failure(step.subject, "this host has a cluster of that name", remedy)
        return stored, True
    given = {name: options[name] for name in (*contents.OF_THE_HOST, "network") if name in options}
    owner = ownership.for_new_cluster(step.named_owner)
    settings = with_values(record.plan.settings, given)
    record.change_plan(id=str(uuid.uuid4()), created=time.time(), owner=owner, settings=settings)
    record.plan = lifetime.with_deadline(record.plan, lifetime.NEVER, is_given=True)
    if _has_to_be_a_copy(step, archive, record, options):
        record.change_plan(settings=with_values(settings, {"network": options.get("network", NAT)}))
        # The whole range stands for the outside subnet, until a part of the range is reserved.
        whole = _outside_range(record.plan, options) or record.plan.settings.subnet
        record.plan = layout.under_name(record.plan, step.name, whole)
    return record, False


def _with_outside_subnet(record: Record, facts: Facts) -> Record:
    if record.plan.is_copy:
        free = subnets.free_for_copies(facts)
        if not free:
            raise Failure(f"Cluster {record.plan.name}", "no outside subnet is free", "Give a larger ocplab_subnet.")
        record.plan = layout.under_name(record.plan, record.plan.name, str(free[0]))
    return record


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


def _files_in_the_way(record: Record) -> Iterator[Problem]:
    plan = record.plan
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
        outside=_outside_range(plan, options),
    ).for_release(plan.release)


def _reworded(problem: Problem) -> Problem:
    """Return a problem with a remedy that works for a cluster from an archive."""
    if not problem.can_skip and "destroy the cluster" in problem.remedy:
        return problem._replace(remedy="Leave that variable out: the archive has fixed its value.")
    if problem.check == "lan":
        return problem._replace(remedy=f"{problem.remedy} To keep the cluster off the LAN, set ocplab_network=nat.")
    return problem


def _pass_preflight(
    step: Step, archive: Archive, record: Record, options: Mapping[str, Any], count: int = 1
) -> Result | None:
    """Return the pending result if the host had to be prepared first."""

    def revise(problems: list[Problem]) -> list[Problem]:
        found = [*problems, *_misfits(archive, record), *_files_in_the_way(record)]
        # A name that is taken stops only one of many copies, when that copy reserves its name.
        return [_reworded(problem) for problem in found if problem.check != "names" or "copies" not in options]

    proposal = dataclasses.replace(_proposal(archive, record, options), count=count)
    report = reserving.pass_preflight(step, proposal, record.plan.owner, revise)
    if not isinstance(report, checks.Report):
        return report
    reserving.make_room(step.executor, record.plan, report.facts)
    return None


def _unpack(step: Step, archive: Archive, record: Record, options: Mapping[str, Any]) -> Result | None:
    if not unpacking.missing(archive, record.plan) and not step.call.resume.get("is_unpacking"):
        return None
    task = step.background_task("unpack")
    # The job cannot share this process's connection.
    outcome = step.await_task(task, lambda: unpacking.unpack(archive_in(options), record.plan, task.report), seconds=5)
    if not outcome:
        return step.pending_transfer("archive", task, is_unpacking=True)
    for entry in outcome["value"]:
        step.executor.apply(create(entry))
    return None


def _reserve(step: Step, archive: Archive, record: Record, options: Mapping[str, Any]) -> None:
    def with_cache_entries(facts: Facts) -> Record:
        if problems := list(_files_in_the_way(record)):
            raise checks.refusal(step.name, problems)
        if gone := unpacking.missing(archive, record.plan):
            raise Failure(str(gone[0].path), "it was pruned just now", "Run again.")
        for entry in (*record.tools, *record.images):
            os.utime(entry)
        return _with_outside_subnet(record, facts)

    reserving.reserve(
        step, Facts(_proposal(archive, record, options), Virt()), record.plan.owner, None, with_cache_entries
    )


def _make_files_and_machines(step: Step, archive: Archive, record: Record, state: Mapping[str, bytes]) -> None:
    plan = record.plan
    for folder in (plan.assets, plan.assets / "auth"):
        files.make_directory(folder, 0o700)
    for name, content in state.items():
        files.write(plan.folder / name, content)
    if plan.is_copy:
        # A run that was killed here has made other credentials.
        Deleter().files(plan.auth / name for name in ("kubeconfig", "kubeadmin-password", "ssh-key"))
        handover.make_own_credentials(plan)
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


def _list_later_steps(step: Step, archive: Archive, record: Record, options: Mapping[str, Any]) -> Result:
    """List what the cluster would have on this host. A dry run has unpacked nothing, so no later step can."""
    proposal = _proposal(archive, record, options)
    facts = Facts(proposal, _survey(), dry_run_grants=[Grant(*fields) for fields in step.call.dry_run_grants])
    plan = dataclasses.replace(_with_outside_subnet(record, facts).plan, settings=proposal.settings)
    wanted = Record(
        layout.with_nodes(plan, proposal.history), record.history, secrets=proposal.secrets, addons=proposal.addons
    )
    observed = Observed(wanted, wanted.plan.nodes, step.executor.warn)
    step.executor.apply(*plan_diff.changes(None, wanted), *catalogue.changes(observed), *plan_diff.addons(wanted))
    identity = {"name": step.name, "state_dir": plan.state_dir, "owner": plan.owner.name}
    return {**identity, "dry_run_grant": [process.machine(), grants.of(wanted, facts.virt.domains)]}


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
        which = "A copy" if "copies" in options else f"Cluster {step.name}"
        step.executor.warn(f"{which} was restored from this archive before, and keeps its present disks.")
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


def _list_unpacking(step: Step, archive: Archive, record: Record) -> None:
    for entry in unpacking.missing(archive, record.plan):
        step.executor.apply(create(str(entry.path)))


def prepare_copies(step: Step, count: int) -> Result | None:
    """Return the pending result until this many new copies have passed preflight, and the archive is in the cache."""
    archive = archive_in(step.options)
    record, _ = _record_here(step, archive, step.options)
    unpacking.check_disks(archive, record.plan)
    is_checked = step.call.resume.get("is_unpacking")
    if not is_checked and (pending := _pass_preflight(step, archive, record, step.options, count)):
        return pending
    if step.check_mode:
        _list_unpacking(step, archive, record)
        return None
    return _unpack(step, archive, record, step.options)


def ensure(step: Step, options: Mapping[str, Any], *, is_prepared: bool = False) -> Result:
    """`is_prepared` says that `prepare_copies` has run."""
    archive = archive_in(options)
    record, is_stored = _record_here(step, archive, options)
    state = contents.state_files(archive)
    unpacking.check_disks(archive, record.plan)
    is_checked = is_prepared or is_stored or step.call.resume.get("is_unpacking")
    if not is_checked and (pending := _pass_preflight(step, archive, record, options)):
        return pending
    if step.check_mode and not is_prepared:
        _list_unpacking(step, archive, record)
    if step.check_mode and record.operation == Restore():
        return _list_later_steps(step, archive, record, options)
    if not step.check_mode and (pending := _restore(step, archive, record, state, options, is_stored=is_stored)):
        return pending
    result = planning.ensure(step, _for_the_cluster(options))
    if "pull_secret" in options and "pending" not in result:
        step.executor.apply(unreported(lambda: handover.ask_for_pull_secret(step.record)))
    return result
