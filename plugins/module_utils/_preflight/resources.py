"""Whether the host's CPUs and memory can carry the VMs that are yet to start."""

from __future__ import annotations

import os
import platform
from collections.abc import Iterator

from .._basics.values import GIB, format_size
from .._host import hardware
from .._model import pools
from .._model.sizes import (
    default_memory_in_place,
    installs_in_place,
    least_memory_in_place,
    minimum,
    minimum_to_install,
)
from .._model.variables import IN_PLACE
from .._store.grants import memory_shortage
from .facts import Caution, Facts, Problem

_VCPUS_PER_CPU = 4


def kvm(facts: Facts) -> Iterator[Problem]:
    if platform.machine() not in ("x86_64", "aarch64"):
        yield Problem("kvm", f"a {platform.machine()} host", "x86_64 or aarch64", "Use another host.")
    if facts.to_start and (found := hardware.kvm_problem()):
        remedy = "Enable virtualisation in the firmware, or nested virtualisation if this host is a VM."
        yield Problem("kvm", found, "working KVM", remedy)


def cpus(facts: Facts) -> Iterator[Problem]:
    starting = [machine.size.vcpus for machine in facts.to_start]
    count = os.cpu_count() or 1
    if not starting:
        return
    running = sum(domain.vcpus for domain in facts.virt.domains.values() if domain.active)
    total = running + sum(starting)
    if max(starting) > count:
        remedy = "Use a larger host, or fewer vCPUs. One node needs 4 from release 4.22 on, and 8 before."
        yield Problem("cpus", f"{count} CPUs", f"{max(starting)}, for the largest VM", remedy)
    elif total > count * _VCPUS_PER_CPU:
        needed = f"one for every {_VCPUS_PER_CPU} of {total} vCPUs ({running} running now)"
        yield Problem("cpus", f"{count} CPUs", needed, "Stop other guests, or use fewer nodes.")


def _smallest_cluster(facts: Facts) -> str:
    """Say how to get a cluster that needs only 16G."""
    variables = "ocplab_master_memory=16G"
    if len(facts.proposal.machines) > 1:
        variables += " ocplab_masters=1 ocplab_workers=0 ocplab_method=in-place"
    if least_memory_in_place(facts.release) > 16 * GIB:
        variables += " and release 4.21 or later"
    return f"The smallest cluster is one node that needs 16G, with {variables}."


def memory(facts: Facts) -> Iterator[Problem]:
    starting = [machine.size.memory for machine in facts.to_start]
    if starting and (found := memory_shortage(starting, facts.virt.domains.values(), facts.grants)):
        names = dict.fromkeys(machine.name for machine in facts.to_start)
        needed = f"{format_size(sum(starting))} for {', '.join(names)}"
        if facts.proposal.count > 1:
            needed += f" of {facts.proposal.count} copies"
        remedy = "Close other programs, or stop other guests or clusters."
        if not facts.proposal.history.booted and sum(starting) > 16 * GIB:
            remedy += f" {_smallest_cluster(facts)}"
        yield Problem("memory", found, needed, remedy)


def sizes(facts: Facts) -> Iterator[Problem]:
    proposal = facts.proposal
    for pool in {machine.pool.name: machine.pool for machine in proposal.machines}.values():
        role, size = pool.role, pool.size
        if role == pools.SPARE:
            continue
        least = minimum(role, proposal.settings.masters, facts.release)
        if not proposal.history.bootstrapped:
            least = minimum_to_install(role, proposal.settings, facts.release)
        for part, write in (("vcpus", str), ("memory", format_size), ("disk", format_size)):
            has, needs = getattr(size, part), getattr(least, part)
            if has < needs:
                found = f"{pool.variable(part)} is {write(has)}"
                remedy = f"Set it to {write(needs)} or more."
                if role == "master" and part == "memory" and has >= 16 * GIB:
                    remedy += " From release 4.21 on, one node installs in place with 16G."
                yield Problem("sizes", found, f"at least {write(needs)}", remedy)


def in_place(facts: Facts) -> Iterator[Caution]:
    proposal = facts.proposal
    if proposal.settings.method != IN_PLACE or proposal.history.booted:
        return
    has = proposal.settings.master_memory or 0
    safe = default_memory_in_place(facts.release)
    if least_memory_in_place(facts.release) <= has < safe:
        yield Caution(
            f"One node has installed in place with {format_size(has)}, but the live system can run out of memory. "
            f"If it does, destroy the cluster and use ocplab_master_memory={format_size(safe)}."
        )
    if facts.release and not installs_in_place(facts.release):
        yield Caution(f"{facts.release.version} is not known to install in place. ocplab_method=bootstrap is safer.")
