"""Switch a cluster off gracefully. Only a spare can have its power cut."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Iterator, Sequence
from functools import partial

from .._basics import deadline
from .._basics.bindings import libvirt
from .._basics.changes import Change, alter
from .._basics.errors import Failure
from .._basics.values import format_duration, format_time
from .._openshift.health import ClusterStatus
from .._openshift.oc import ApiFailure
from .._resources import copy_router, firewall, ipv6, lan_access, network, network_services, node_domains
from .._resources.observed import Observed
from .._run import background
from .._run.step import Result, Step
from .._store import access, marks
from .._store.access import note_running_release
from .._store.marks import tasks_folder
from .._store.record import Record
from .._virt import domains
from .._virt.connection import connect
from . import spares

_MAX_SHUTDOWN = 900
_DAY = 86400


def note_while_running(record: Record) -> None:
    """Keep what cannot be asked of a stopped cluster: its release, and when its certificates' signer expires."""
    with connect() as connection:
        if not any(vm.state == "running" for vm in access.vms(connection, record.plan).values()):
            return
    oc = access.oc(record.plan)
    with contextlib.suppress(ApiFailure):
        note_running_release(record, ClusterStatus.take(oc))
        signer = oc.find("secrets", "kube-apiserver-to-kubelet-signer", "openshift-kube-apiserver-operator") or {}
        annotations = signer.get("metadata", {}).get("annotations", {})
        record.history.certificates_until = annotations.get("auth.openshift.io/certificate-not-after")


def _press_power_button(handle: libvirt.virDomain) -> None:
    # A guest that is off by now refuses.
    with contextlib.suppress(libvirt.libvirtError):
        vm = domains.describe(handle)
        if vm.state.startswith(("paused", "suspended")):
            domains.start(vm)
        handle.shutdown()


def _shutdown_changes(observed: Observed, vms: Sequence[domains.Domain]) -> Iterator[Change]:
    """A saved guest has to run before it can shut down, and it needs its network for that."""
    if any(vm.state == domains.SAVED for vm in vms):
        for resource in (network, firewall, lan_access, ipv6, network_services, copy_router):
            yield from resource.changes(observed)
    for vm in vms:
        if vm.state == domains.SAVED:
            yield node_domains.resume(vm, observed.warn)
        yield alter(f"domain {vm.name}: shut down", partial(_press_power_button, vm.handle))


def _refuse_to_wait_on(step: Step, vms: Sequence[domains.Domain]) -> None:
    limit = min(step.timeout, _MAX_SHUTDOWN)
    if step.waited > limit:
        remedy = "Look at its console. `virsh destroy NAME` cuts the power; then run this again."
        raise Failure(
            ", ".join(sorted(vm.name for vm in vms)), f"it did not shut down within {format_duration(limit)}", remedy
        )
    for vm in vms:
        if vm.state == domains.FULL_DISK and step.call.resume:
            remedy = f"Free some space for {step.plan.disks_folder}, and run again."
            raise Failure(f"Domain {vm.name}", f"it cannot shut down, since it is {vm.state}", remedy)


def shut_down(step: Step) -> Result | None:
    """Shut the workers down, then the masters, then the spares. Return the pending result until all are off.

    The power button is pressed at every call, since a guest that is still booting misses it.
    The spares come last, since the cluster would power them on again.
    """
    with connect() as connection:
        observed = Observed.take(connection, step.record, step.executor.warn)
        machines = (*step.plan.nodes, *step.plan.to_remove)
        last = [node.name for node in machines if node.role != "worker"]
        not_off = {name: vm for name, vm in observed.vms.items() if vm.state != "shut off"}
        workers = [vm for name, vm in not_off.items() if name not in last]
        if step.check_mode or not not_off:
            step.executor.apply(*_shutdown_changes(observed, list(not_off.values())))
            return None
        running_spares = {node: not_off[node.name] for node in machines if node.is_spare and node.name in not_off}
        nodes = [vm for vm in not_off.values() if vm not in running_spares.values()]
        vms = workers or nodes or list(running_spares.values())
        history = step.record.history
        history.running_spares = sorted({*history.running_spares, *(spare.name for spare in running_spares)})
        background.stop_all(tasks_folder(step.name))
        _refuse_to_wait_on(step, vms)
        step.executor.apply(*_shutdown_changes(observed, vms))
        if not nodes:
            spares.cut_power_if_deaf(step, running_spares)
        deadline.poll(lambda: not any(vm.handle.isActive() for vm in vms), 2)
    return step.pending("shutdown", f"waiting for {', '.join(sorted(vm.name for vm in vms))}", shutting_down=True)


def is_meant_to_run(step: Step) -> bool:
    """Tell whether the cluster runs, or is off only for the sake of a job."""
    if step.record.history.stopped:
        return False
    with connect() as connection:
        is_running = any(vm.active for vm in access.vms(connection, step.plan).values())
    return is_running or marks.meant_to_run(step.name).exists()


def shut_down_for_a_while(step: Step) -> Result | None:
    """As `shut_down`, but note first whether the cluster is to be started again."""
    if not step.call.resume.get("shutting_down") and is_meant_to_run(step):
        step.executor.apply(marks.putting(marks.meant_to_run(step.name)))
    return shut_down(step)


def _certificate_lines(record: Record) -> list[str]:
    first_rotation = record.history.configs_made + _DAY
    when = "The nodes' certificates expire within 30 days"
    if time.time() < first_rotation:
        when = f"The nodes' first certificates expire at {format_time(first_rotation)}"
    lines = [f"  {when}. After that, use the start playbook, which approves new ones."]
    if record.history.certificates_until:
        lines.append(f"  Start it before {record.history.certificates_until[:10]}, when their signer expires.")
    return lines


def stop(step: Step) -> Result:
    record = step.record
    if not record.history.stopped:
        note_while_running(record)
        record.history.stopped = True
    if pending := shut_down(step):
        return pending
    if step.check_mode:
        return {"lines": []}
    return {"lines": [f"Cluster {step.name} is stopped.", *_certificate_lines(record)]}
