"""Find whatever `oc` or the cluster would refuse of an upgrade, before the cluster is stopped for its snapshot."""

from __future__ import annotations

import contextlib
import dataclasses
import itertools

from .._basics.errors import Failure
from .._basics.release import Release
from .._basics.version import Version, host_architecture, versions
from .._inputs import clients
from .._openshift import upgrade_path
from .._openshift.health import ClusterStatus
from .._preflight import checks
from .._preflight import release as release_checks
from .._release import signature
from .._release.payload import Image
from .._run.step import Step
from .._store import access


def refuse_wrong_direction(current: Version, target: Version) -> None:
    if target.order < current.order:
        remedy = "To go back, revert to a snapshot; status lists them."
        raise Failure("ocplab_release", f"{target} is older than the cluster's {current}", remedy)
    following = upgrade_path.next_minor(current.minor)
    next_text = f'"{following[0]}.{following[1]}"'
    if target.semver_order < current.semver_order:
        cause = f"the cluster would take {target} for a downgrade from {current}, since it sorts words after numbers"
        raise Failure("ocplab_release", cause, f"Upgrade to {next_text}, or make a new cluster.")
    if target.minor not in (current.minor, following, (current.minor[0], current.minor[1] + 1)):
        cause = f"from {current} to {target} would skip a minor version"
        raise Failure("ocplab_release", cause, f"Upgrade to {next_text} first.")


def refuse_unready_cluster(step: Step, status: ClusterStatus, current: Version, target: Version) -> None:
    refuse_wrong_direction(current, target)
    oc = access.oc(step.plan)
    nodes = access.expected(step.record, step.plan.members)
    if obstacle := status.lasting_obstacle(nodes):
        raise obstacle
    objections = [
        *upgrade_path.objections(oc, status.version, current.minor, target.minor),
        *upgrade_path.held_pools(oc),
    ]
    if not status.is_healthy(nodes):
        objections.append(f"It is not healthy: {status.describe(nodes)}")
    if objections:
        remedy = "Nothing was changed. Deal with what is listed above, and run again."
        raise Failure(step.subject, f"it cannot be upgraded to {target} now", remedy, lines=objections)
    step.executor.warnings += upgrade_path.known_risks(status.version, str(target))


def refuse_unfit_release(step: Step, target: Release) -> None:
    """Fail unless the nodes can pull the release and run it."""
    _, registries = clients.for_release(step.settings, step.secrets)
    problems = [*release_checks.is_installable(target), *release_checks.cpu_level(target, step.record.secrets)]
    pull_problems = list(release_checks.pull(registries, target))
    problems += pull_problems or release_checks.signature_tags(registries, target)
    if problems := [problem for problem in problems if problem.check not in step.settings.skip_checks]:
        raise checks.refusal(step.name, problems)


def _tested_starts(step: Step, target: Release) -> list[str]:
    """Return the versions from which the upgrade is a known one. The graph is made from the release's own list."""
    sources, registries = clients.for_release(step.settings, step.secrets)
    if target.distribution == "ocp":
        with contextlib.suppress(Failure):
            return sources.versions_leading_to(target.parsed_version, target.architecture)
    with contextlib.suppress(Failure):
        return Image.find(registries, target.image, host_architecture()).previous_versions
    return []


def untested_path(step: Step, current: Version, target: Release) -> str | None:
    """Say so if the update graph has no path for this upgrade."""
    starts = versions(_tested_starts(step, target))
    if current in starts:
        return None
    text = f"The update graph has no path from {current} to {target.version}, so nobody has tested this upgrade."
    if later := [version for version in starts if version.order > current.order]:
        text += f" It has one from {later[0]}."
    return text


def accepted_signature(
    step: Step, status: ClusterStatus, asked: str, target: Release, *, is_required: bool
) -> bytes | None:
    """Return a signature of the release that the cluster's own keys verify. Without one, fail if `is_required`."""
    sources, registries = clients.for_release(step.settings, step.secrets)
    official = None
    if is_required:
        settings = dataclasses.replace(step.settings, release=asked)
        official = release_checks.verify_signature(sources, registries, settings, target)
    cluster = upgrade_path.verification(access.oc(step.plan), status.version, target.digest)
    if not cluster:
        return official
    stores = cluster.stores
    if step.settings.mirror_url:
        stores = [signature.mirror_store(sources), *stores]
    at_hand = filter(None, [official, *cluster.signatures])
    for candidate in itertools.chain(at_hand, signature.in_stores(sources, target, stores)):
        if signature.signed_digest(candidate, "", cluster.keys) == target.digest:
            return candidate
    if not is_required:
        return None
    cause = (
        f"the cluster would refuse it: no signature that the cluster's keys verify is in it, or at {', '.join(stores)}"
    )
    remedy = (
        "Nothing was changed. In a closed lab, apply the signature's ConfigMap that oc-mirror has written. "
        "If the release is unsigned or the cluster's key has expired, set ocplab_verify_signature=false."
    )
    raise Failure(f"Release {target.version}", cause, remedy)
