"""Find everything that would stop an install, at once and without changing anything."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from .._basics.errors import Failure
from .._basics.users import User
from .._basics.values import format_duration
from .._host import prerequisites
from .._model import clients, sizes
from .._model.contradictions import missing_pull_secret
from .._model.proposal import Proposal
from .._release import boot_image, request
from .._release.release import Release
from .._release.resolve import Resolver
from .._release.version import host_architecture
from .._virt.connection import connect
from . import confinement, conflicts, devices, install_config, ipv6, resources, storage, subnets
from . import release as release_checks
from .facts import Facts, Problem, Virt

OLDEST_LIBVIRT = 8_000_000
_MOST_CLOCK_ERROR = 300
# By the name that skips each.
_HOST_CHECKS = {
    "kvm": [resources.kvm],
    "cpus": [resources.cpus],
    "memory": [resources.memory],
    "sizes": [resources.sizes],
    "disk": [storage.disk],
    "fsync": [storage.fsync],
    "storage_access": [storage.access, confinement.storage_access],
    "subnet": [subnets.check],
    "ipv6": [ipv6.check],
    "ports": [conflicts.ports, conflicts.zones, conflicts.host_dnsmasq, confinement.ports],
    "networks": [devices.networks],
    "host_devices": [devices.host_devices],
    "firmware": [devices.firmware],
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
        listed += [f"{problem.check}: {problem.found}", f"  Needed: {problem.needed}", f"  Remedy: {problem.remedy}"]
    return listed


def refusal(cluster: str, problems: Sequence[Problem]) -> Failure:
    """Return the failure that goes with a list of problems. It only counts them, since its `lines` have the rest."""
    checks = ", ".join(dict.fromkeys(problem.check for problem in problems))
    return Failure(
        f"Cluster {cluster}",
        f"preflight has found problems with {checks}",
        "Nothing was changed. Apply the remedies in the list above, or name a check in ocplab_skip_checks.",
        problems=[problem._asdict() for problem in problems],
        lines=lines(problems),
    )


def _libvirt(*, will_prepare: bool) -> tuple[Virt, list[Problem]]:
    """Return what libvirt has. That it is absent or stopped is no problem if the host is prepared next."""
    try:
        with connect() as connection:
            virt = Virt.survey(connection)
    except Failure as failure:
        if will_prepare and (prerequisites.units_to_start() or prerequisites.missing_packages()):
            return Virt(), []
        return Virt(), [Problem.of("libvirt", failure, "libvirt's QEMU and network daemons")]
    if virt.version < OLDEST_LIBVIRT:
        found = f"libvirt {virt.version // 1_000_000}.{virt.version // 1000 % 1000}"
        needed = f"{OLDEST_LIBVIRT // 1_000_000}.0 or later"
        return virt, [Problem("libvirt", found, needed, "Use a newer distribution.")]
    if not will_prepare and (missing := prerequisites.missing_packages()):
        found = f"not installed: {', '.join(missing)}"
        return virt, [Problem("libvirt", found, "those packages", "Run the host_prep playbook.")]
    return virt, []


def _clock(other: str, offset: float) -> Iterator[Problem]:
    if abs(offset) <= _MOST_CLOCK_ERROR:
        return
    direction = "behind"
    if offset > 0:
        direction = "ahead of"
    found = f"the host is {format_duration(abs(offset))} {direction} {other}"
    yield Problem("clock", found, "the right time, for certificates", "Set the clock, or enable chrony.")


def _resolve(proposal: Proposal) -> Release | None:
    """Ask the release's sources what the settings mean, unless the record has the answer."""
    if proposal.release or proposal.problems.keys() & _NEEDED_TO_RESOLVE:
        return proposal.release
    settings = proposal.settings
    sources, registries = clients.for_release(settings, proposal.secrets)
    architecture = settings.architecture or host_architecture()
    asked, last_okd = request.parse(settings.release), None
    # A bootstrap VM would take more memory than a workstation has.
    if proposal.prefers_in_place:
        last_okd = sizes.LAST_OKD_IN_PLACE
    return Resolver(sources, registries, asked, settings.distribution, architecture, last_okd).resolve()


def _registry_problems(proposal: Proposal, release: Release) -> Iterator[Problem]:
    if proposal.problems.keys() & {"pull_secret", "pull_secret_file"}:
        return
    if missing := missing_pull_secret(proposal.secrets, release.distribution):
        yield Problem.of("input", missing, "a valid value")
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
    try:
        release.check_age()
    except Failure as failure:
        yield Problem.of("input", failure, "a newer release")
        return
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
        yield Problem.of(check, failure, "a valid value")


def run(proposal: Proposal, owner: User, *, clock_offset: float, will_prepare: bool) -> Report:
    """`clock_offset` is how far the host's clock is ahead of the controller's."""
    virt, skippable = _libvirt(will_prepare=will_prepare)
    release, unresolved = None, []
    try:
        release = _resolve(proposal)
    except Failure as failure:
        unresolved.append(Problem.of("release", failure, "a release that resolves"))
    source = proposal.settings.boot_image_source
    proposal = proposal.for_release(release, can_get_iso=not source or boot_image.has_live_iso(source))
    facts, skipped = Facts(proposal, virt, release), proposal.settings.skip_checks
    # No skipping helps with bad input, with someone else's names, or with a release that cannot be resolved.
    report = Report(facts, [*_input_problems(proposal), *conflicts.names(facts, owner), *unresolved])
    report.warnings += ipv6.warnings(facts)
    for name, host_checks in _HOST_CHECKS.items():
        if name not in skipped:
            for check in host_checks:
                skippable += check(facts)
    skippable += _clock("the controller", clock_offset)
    if report.release and not proposal.progress.booted:
        skippable += _release_problems(report, report.release, owner)
    for problem in skippable:
        if problem.check not in skipped:
            report.problems.append(problem)
    return report
