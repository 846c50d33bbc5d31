"""Bring a cluster's resources to what its plan says, so that its network and its VMs run."""

from __future__ import annotations

import base64
import dataclasses
import json
import time
from collections.abc import Sequence

from .._basics import locks
from .._basics.changes import Executor, alter, unreported
from .._basics.errors import Failure
from .._basics.values import format_size
from .._boot import expiry, methods
from .._model.plan import Plan
from .._openshift import ignition
from .._openshift.oc import ApiFailure, OcCannotRun, reason_for_wait
from .._resources import catalogue, dns_names, node_disks
from .._resources.observed import Observed
from .._run.step import Result, Step
from .._store import access, grants, headroom, marks
from .._store.record import Record
from .._virt import domains, managed_save, networks
from .._virt.connection import connect
from . import guest_clocks, node_removal, spares, stopping


def set_autostart(step: Step, autostart: bool) -> None:
    if autostart != step.plan.settings.autostart:
        step.record.change_plan(settings=dataclasses.replace(step.plan.settings, autostart=autostart))
        step.executor.apply(alter(f"autostart: {autostart}"))


def _refuse_unready(step: Step, *, installing: bool) -> None:
    record = step.record
    record.refuse_half_done()
    if not record.history.bootstrapped and not installing:
        raise Failure(step.subject, "its install has not got past bootstrap", "Run create, which goes on with it.")
    expiry.refuse_if_too_late(record)
    # A dry run has not fetched the images.
    step.executor.apply(unreported(record.refuse_without_images))


def _refuse_without_memory(step: Step, observed: Observed) -> None:
    sizes = [node.memory for node in observed.booting]
    all_vms = domains.survey(observed.hypervisor)
    others = grants.of_others(step.name, step.plan.state_dir, all_vms, networks.survey(observed.hypervisor).values())
    if found := grants.memory_shortage(sizes, all_vms.values(), others):
        cause = f"its {len(sizes)} VMs that are off need {format_size(sum(sizes))}, and there is {found}"
        remedy = "None was started. Stop other guests or clusters, or set ocplab_skip_checks=memory."
        raise Failure(step.subject, cause, remedy)


def _reserve_memory(step: Step, observed: Observed, *, check: bool) -> None:
    """Check and take the memory in one move, so that clusters that start together do not count on the same memory."""
    with locks.host():
        if observed.booting and check:
            _refuse_without_memory(step, observed)
        step.record.history.stopped = False
        if observed.booting:
            step.executor.apply(
                marks.putting(marks.meant_to_run(step.name)), marks.putting(marks.unsettled(step.lock.path))
            )


def _config_for_new_workers(plan: Plan) -> bytes | None:
    """Return the running cluster's Ignition config for a worker. The cluster keeps the CA in it up to date."""
    secret = access.oc(plan).find("secrets", "worker-user-data-managed", "openshift-machine-api")
    if not secret:
        return None
    config = json.loads(base64.b64decode(secret["data"]["userData"]))
    # After an upgrade it may name a spec that the boot image cannot read, although it uses nothing new.
    config["ignition"]["version"] = ignition.SPEC
    return json.dumps(config).encode()


def _postpone_nodes(step: Step, observed: Observed) -> dict[str, str]:
    """Take the nodes that cannot start yet out of `observed.nodes`. Return the reason for each, by its name."""
    reasons = {}
    for node in observed.nodes:
        if (domain := observed.vms.get(node.name)) and domain.state in ("starting", "shutting down"):
            reasons[node.name] = f"it is {domain.state}"
    new_workers = [
        node
        for node in observed.booting
        if node.role == "worker" and step.plan.is_on_boot_image(node) and node_disks.lacks_system_disk(observed, node)
    ]
    if new_workers and step.record.history.installed and not step.check_mode:
        try:
            observed.worker_config = _config_for_new_workers(step.plan)
        except OcCannotRun:
            raise
        except ApiFailure as failure:
            reasons.update({node.name: reason_for_wait(failure) for node in new_workers})
    observed.nodes = [node for node in observed.nodes if node.name not in reasons]
    return reasons


def _has_save_of_another_size(observed: Observed) -> bool:
    """Tell whether a saved guest would go on with other vCPUs or memory than it is to have."""
    for node in observed.plan.own_nodes:
        vm = observed.vms.get(node.name)
        if not vm or vm.state != domains.SAVED:
            continue
        is_resized = observed.record.history.sizes.get(node.disk_name) != [node.vcpus, node.memory]
        if is_resized or managed_save.size(vm) not in (None, (vm.vcpus, vm.memory)):
            return True
    return False


def _finish(step: Step, observed: Observed) -> None:
    """Do what follows the start of the VMs, and remove the bootstrap VM and the spares that are to go."""
    record = step.record
    executor = step.executor
    executor.apply(unreported(lambda: marks.meant_to_run(step.name).unlink(missing_ok=True)))
    if observed.booting and dns_names.is_proved_late():
        executor.apply(unreported(lambda: dns_names.prove_on_host(step.plan, dns_names.wanted(observed))))
    guest_clocks.put_right(step, access.vms(observed.hypervisor, step.plan))
    without_drain = [*(node for node in step.plan.to_remove if node.role == "bootstrap"), *spares.to_delete(step)]
    node_removal.remove_nodes(executor, observed.hypervisor, record, without_drain)
    record.history.running_spares = []
    methods.of_cluster(step.plan).clean_up(executor, record)
    if record.snapshots:
        executor.apply(unreported(lambda: headroom.set_aside(step.plan)))


def start(step: Step, *, installing: bool, skip_checks: Sequence[str] = ()) -> Result | None:
    """Return the pending result while a VM cannot be started yet."""
    _refuse_unready(step, installing=installing)
    with connect() as connection:
        observed = Observed.take(connection, step.record, step.executor.warn)
        if step.call.resume.get("shutting_down") or _has_save_of_another_size(observed):
            if pending := stopping.shut_down(step):
                return pending
            observed = Observed.take(connection, step.record, step.executor.warn)
        _reserve_memory(step, observed, check="memory" not in (*skip_checks, *step.settings.skip_checks))
        postponed = _postpone_nodes(step, observed)
        step.executor.apply(*catalogue.changes(observed))
        _finish(step, observed)
    if postponed and not step.check_mode:
        time.sleep(1)
        return step.pending("start", f"{', '.join(postponed)}: {'; '.join(dict.fromkeys(postponed.values()))}")
    return None


def has_nothing_to_do(record: Record) -> bool:
    """Tell whether the cluster runs with all that it needs on the host, so that `start` can be left out."""
    plan = record.plan
    if record.history.stopped or plan.to_remove or plan.kept_for_snapshots:
        return False
    if any(plan.live_disk(node).exists() for node in plan.with_role("master")):
        return False
    try:
        with connect() as connection:
            observed = Observed.take(connection, record, Executor().warn)
            return not catalogue.changes(observed) and not any(vm.was_interrupted for vm in observed.vms.values())
    except Failure:
        return False
