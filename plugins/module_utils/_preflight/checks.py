"""Find everything that would stop an install, at once and without changing anything."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from .._basics.errors import Failure
from .._basics.release import Release
from .._basics.users import User
from .._basics.values import format_duration
from .._basics.version import host_architecture
from .._host import prerequisites
from .._inputs import clients
from .._inputs.contradictions import missing_pull_secret
from .._inputs.proposal import Proposal
from .._model import sizes
from .._release import boot_image, request
from .._release.resolve import Resolver
from .._store.grants import Grant
from .._virt.connection import connect
from . import confinement, conflicts, devices, install_config, ipv6, lan, resources, storage, subnets
from . import release as release_checks
from .facts import Caution, Facts, Problem, Virt

OLDEST_LIBVIRT = 8_000_000
_MAX_CLOCK_ERROR = 300
# By the name that skips each.
_HOST_CHECKS: dict[str, list[Callable[[Facts], Iterable[Problem | Caution]]]] = {
    "kvm": [resources.kvm],
    "cpus": [resources.cpus],
    "memory": [resources.memory],
    "sizes": [resources.sizes, resources.in_place],
    "disk": [storage.disk],
    "fsync": [storage.fsync],
    "storage_access": [storage.access, confinement.storage_access],
    "subnet": [subnets.check],
    "lan": [lan.check],
    "ipv6": [ipv6.check, ipv6.cautions],
    "ports": [conflicts.ports, conflicts.zones, conflicts.host_dnsmasq, confinement.ports],
    "networks": [devices.networks],
    "host_devices": [devices.host_devices],
    "firmware": [devices.firmware],
}
_SIZES = ("master_{}", "worker_{}", "bootstrap_{}", "pools")
# A refused variable has its default in the proposal. These checks would then judge a value that nobody asked for.
_READS = {
    "cpus": [name.format("vcpus") for name in _SIZES],
    "memory": [name.format("memory") for name in _SIZES],
    "disk": [*(name.format("disk") for name in _SIZES), "storage_dir"],
    "fsync": ["storage_dir", "disk_cache"],
    "storage_access": ["storage_dir"],
    "subnet": ["subnet", "subnet6", "network"],
    "lan": ["subnet", "network"],
}
# A release cannot be resolved while one of these is bad.
_NEEDED_TO_RESOLVE = (
    "release", "distribution", "architecture", "pull_secret", "pull_secret_file", "ca_file", "proxy", "no_proxy",
    "image_mirrors", "mirror_url", "graph_url", "release_controller_url", "okd_download_url",
)  # fmt: skip


@dataclass
class Report:
    """There is a `release` whenever there are no problems."""

    facts: Facts
    problems: list[Problem]
    warnings: list[str] = field(default_factory=list)

    @property
    def release(self) -> Release | None:
        return self.facts.release


def lines(problems: Sequence[Problem]) -> list[str]:
    listed = []
    for problem in problems:
        listed.append(f"{problem.check}: {problem.found}")
        if problem.needed:
            listed.append(f"  Needed: {problem.needed}")
        if problem.remedy:
            listed.append(f"  Remedy: {problem.remedy}")
    return listed


def advice(problems: Sequence[Problem]) -> str:
    """Say what to do about a list of problems. Skipping is offered only for the checks that can be skipped."""
    text = "Correct the problems in the list above."
    if skippable := dict.fromkeys(problem.check for problem in problems if problem.can_skip):
        text += f" ocplab_skip_checks can pass over these checks, at your own risk: {', '.join(skippable)}."
    return text


def refusal(cluster: str, problems: Sequence[Problem]) -> Failure:
    """Return the failure that goes with a list of problems. It only counts them, since its `lines` have the rest."""
    checks = ", ".join(dict.fromkeys(problem.check for problem in problems))
    return Failure(
        f"Cluster {cluster}",
        f"preflight has found problems with {checks}",
        f"Nothing was changed. {advice(problems)}",
        problems=[problem._asdict() for problem in problems],
        lines=lines(problems),
    )


def _libvirt(proposal: Proposal, *, will_prepare: bool) -> tuple[Virt, list[Problem]]:
    """Return what libvirt has. That it is absent or stopped is no problem if the host is prepared next."""
    needs = [*prerequisites.basic_needs(), *(["htpasswd"] if proposal.has_passwords else [])]
    try:
        with connect() as connection:
            virt = Virt.survey(connection)
    except Failure as failure:
        if will_prepare and (prerequisites.units_to_start() or prerequisites.missing_packages(needs)):
            return Virt(), []
        return Virt(), [Problem.of("libvirt", failure, "libvirt's QEMU and network daemons")]
    if virt.version < OLDEST_LIBVIRT:
        found = f"libvirt {virt.version // 1_000_000}.{virt.version // 1000 % 1000}"
        needed = f"{OLDEST_LIBVIRT // 1_000_000}.0 or later"
        return virt, [Problem("libvirt", found, needed, "Use a newer distribution.")]
    if not will_prepare and (missing := prerequisites.missing_packages(needs)):
        found = f"not installed: {', '.join(missing)}"
        return virt, [Problem("libvirt", found, "those packages", "Run the host_prep playbook.")]
    return virt, []


def _clock(other: str, offset: float) -> Iterator[Problem]:
    if abs(offset) <= _MAX_CLOCK_ERROR:
        return
    direction = "behind"
    if offset > 0:
        direction = "ahead of"
    found = f"the host is {format_duration(abs(offset))} {direction} {other}"
    yield Problem("clock", found, "the right time, for certificates", "Set the clock, or enable chrony.")


def _resolve(proposal: Proposal, warnings: list[str]) -> Release | None:
    """Ask the release's sources what the settings mean, unless the record has the answer."""
    if proposal.release or proposal.problems.keys() & _NEEDED_TO_RESOLVE:
        return proposal.release
    settings = proposal.settings
    sources, registries = clients.for_release(settings, proposal.secrets)
    return Resolver(
        sources,
        registries,
        request.parse(settings.release),
        settings.distribution,
        settings.architecture or host_architecture(),
        last_okd=sizes.LAST_OKD_IN_PLACE if proposal.prefers_in_place else None,
        for_install=True,
        warnings=warnings,
    ).resolve()


def _registry_problems(proposal: Proposal, release: Release) -> Iterator[Problem]:
    if proposal.problems.keys() & {"pull_secret", "pull_secret_file"}:
        return
    if missing := missing_pull_secret(proposal.secrets, release.distribution):
        yield Problem.of_input(missing)
        return
    if {"release", "pull_secret"} <= set(proposal.settings.skip_checks):
        return
    sources, registries = clients.for_release(proposal.settings, proposal.secrets)
    pull_problems = list(release_checks.pull(registries, release))
    yield from pull_problems
    if proposal.verify_signature and not pull_problems:
        yield from release_checks.signature_tags(registries, release)
    if sources.web.clock_offsets:
        yield from _clock("the registry", sources.web.clock_offsets[0])


def _release_problems(report: Report, release: Release, owner: User) -> Iterator[Problem]:
    proposal = report.facts.proposal
    yield from release_checks.is_installable(release)
    yield from release_checks.cpu_level(release, proposal.secrets)
    if proposal.settings.installer:
        yield from release_checks.installer(proposal.settings.installer, release, report.warnings)
    chosen = subnets.choose(report.facts)
    if all(chosen.values()):
        plan = proposal.plan(release, chosen, owner)
        yield from install_config.problems(plan, proposal.secrets, proposal.addons)
    yield from _registry_problems(proposal, release)


def _input_problems(proposal: Proposal) -> Iterator[Problem]:
    for name, failure in proposal.problems.items():
        check = name.removesuffix("_file")
        if check not in ("pull_secret", "ssh_keys", "release"):
            check = "input"
        yield Problem.of_input(failure, check)


def host_findings(facts: Facts, names: Iterable[str]) -> Iterator[Problem | Caution]:
    """Make these checks of the host, except those that are skipped and those whose input was refused."""
    refused = facts.proposal.problems.keys()
    for name in names:
        if name not in facts.proposal.settings.skip_checks and refused.isdisjoint(
            ["skip_checks", *_READS.get(name, ())]
        ):
            for check in _HOST_CHECKS[name]:
                yield from check(facts)


def run(
    proposal: Proposal, owner: User, *, clock_offset: float, will_prepare: bool, dry_run_grants: Sequence[Grant] = ()
) -> Report:
    """`clock_offset` is how far the host's clock is ahead of the controller's."""
    virt, libvirt_problems = _libvirt(proposal, will_prepare=will_prepare)
    release = None
    warnings: list[str] = []
    problems = []
    try:
        release = _resolve(proposal, warnings)
    except Failure as failure:
        problems.append(Problem.of_input(failure, "release"))
    if release and not proposal.release and release.too_old:
        problems.append(Problem.of_input(release.too_old, "release"))
        release = None
    source = proposal.settings.boot_image_source
    can_get_iso = not source or boot_image.has_live_iso(source)
    proposal = proposal.for_release(release, can_get_iso=can_get_iso, host_cpus=os.cpu_count() or 1)
    facts = Facts(proposal, virt, release, dry_run_grants)
    report = Report(facts, [*problems, *_input_problems(proposal), *conflicts.names(facts, owner)], warnings)

    findings = [*libvirt_problems, *host_findings(facts, _HOST_CHECKS), *_clock("the controller", clock_offset)]
    if release and not proposal.history.booted:
        findings += _release_problems(report, release, owner)
    for finding in findings:
        if isinstance(finding, Caution):
            report.warnings.append(finding.text)
        elif finding.check not in proposal.settings.skip_checks:
            report.problems.append(finding)
    return report
