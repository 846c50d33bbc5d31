"""What the installer is given for a cluster."""

from __future__ import annotations

import tempfile
from collections.abc import Sequence
from pathlib import Path

from .._basics.reference import Reference
from .._basics.release import OFFICIAL_REPOSITORY, Release
from .._model import pools
from .._model.plan import Plan
from .._model.variables import IN_PLACE, AddOns, Secrets
from .._openshift import ignition, install_config, ledger, objects, overrides
from .._openshift.installer import Input, Installer
from .._release import request
from .._release.pull_secret import PLACEHOLDER, PullSecret
from . import clients, node_files, secret_values

_INSIGHTS_TOKEN = "cloud.openshift.com"
# oc-mirror writes these, whose kinds a cluster may never get.
_OF_OPERATORS_FROM_MIRRORS = ("ClusterCatalog", "UpdateService")


def _is_closed_lab(plan: Plan, secrets: Secrets) -> bool:
    """Tell whether the nodes have no route to Red Hat, as when the release is mirrored and there is no proxy."""
    if secrets.proxy or "proxy" in secrets.install_config:
        return False
    _, registries = clients.for_release(plan.settings, secrets)
    return registries.has_mirror(plan.release.image) or registries.has_mirror(Reference.parse(OFFICIAL_REPOSITORY))


def nodes_pull_secret(plan: Plan, secrets: Secrets) -> str:
    """Return the pull secret for the nodes. With its token but no route, insights would fail the cluster's version."""
    if not secrets.pull_secret:
        return PLACEHOLDER
    auths = dict(PullSecret.parse(secrets.pull_secret).auths)
    if _is_closed_lab(plan, secrets):
        auths.pop(_INSIGHTS_TOKEN, None)
    return PullSecret(auths).text


def _installation_disk(plan: Plan) -> str | None:
    """Return the arguments for `coreos-installer install`, to which the installer passes this field as it is.

    Arguments in a MachineConfig would miss the first boot from the disk, which is when Ignition runs.
    """
    if plan.settings.method != IN_PLACE:
        return None
    options = [f"--append-karg {argument}" for argument in node_files.kernel_arguments()]
    return " ".join([*options, "/dev/vda"])


def config_for(plan: Plan, secrets: Secrets, own_keys: Sequence[str] = ()) -> overrides.Config:
    """Return the install-config. `own_keys` are the SSH keys that the collection has made."""
    settings = plan.settings
    options = install_config.Options(
        name=plan.dns_name,
        base_domain=settings.base_domain,
        masters=settings.masters,
        workers=pools.workers_for_routers(settings),
        subnets=list(map(str, plan.network.subnets)),
        # In FIPS mode the first key has to be RSA or ECDSA, as the cluster's own is.
        ssh_keys=[*own_keys, *settings.ssh_keys],
        pull_secret=nodes_pull_secret(plan, secrets),
        ca=settings.ca,
        mirrors=settings.image_mirrors,
        proxy=secrets.proxy,
        no_proxy=settings.no_proxy,
        installation_disk=_installation_disk(plan),
        overrides=overrides.parse(secrets.install_config),
    )
    return install_config.build(options)


def _shapes_the_install(manifest: overrides.Config) -> bool:
    group = str(manifest["apiVersion"]).rpartition("/")[0]
    if not group:
        return manifest["metadata"].get("namespace") in ("openshift-config", "kube-system")
    return group in ("config.openshift.io", "operator.openshift.io", "machineconfiguration.openshift.io")


def users_manifests(addons: AddOns) -> list[overrides.Config]:
    """Return those for the installer. Bootstrap would wait for ever for a kind or a namespace of an operator's."""
    if addons.operators:
        return list(filter(_shapes_the_install, addons.manifests or []))
    return [manifest for manifest in addons.manifests or [] if manifest["kind"] not in _OF_OPERATORS_FROM_MIRRORS]


def ledger_manifests(addons: AddOns) -> list[overrides.Config]:
    """Return the ledger that lists the user's manifests for the installer as added by the collection."""
    references = list(map(objects.reference_to, users_manifests(addons)))
    return [ledger.manifest({"manifests": references})] if references else []


def own_manifests(plan: Plan) -> list[overrides.Config]:
    """Return the manifests that the nodes need. A node in place has no Ignition file of its own to take its files."""
    found = []
    for node in filter(plan.boots_in_place, plan.nodes):
        if needed := node_files.of(plan, node):
            found.append(ignition.machine_config("nics", node.role, needed))
    # Without this a node may register before it has its IPv6 address. Later installers add it themselves.
    if plan.settings.dual_stack and plan.release.parsed_version.minor < (4, 20):
        for role in ("master", "worker"):
            found.append(ignition.machine_config("dual-stack", role, arguments=["ip=dhcp,dhcp6"]))
    return found


def release_override(plan: Plan, built_in: str) -> str | None:
    """Return the release image to force on the installer, or None if the one that is built into it is right."""
    release, settings = plan.release, plan.settings
    if settings.installer:
        return release.pullspec
    # The release's own installer has its digest, under the name by which it was published or extracted.
    place_matters = request.parse(settings.release).image or settings.image_mirrors
    if built_in == release.pullspec or (built_in.endswith(release.digest) and not place_matters):
        return None
    return release.pullspec


def boot_image_stream(release: Release, secrets: Secrets) -> str | None:
    """Return the system to ask the installer for. 4.21 takes osImageStream, but has one boot image for both."""
    if release.parsed_version.minor < (4, 22):
        return None
    stream: str | None = secrets.install_config.get("osImageStream")
    return stream


def try_out(plan: Plan, secrets: Secrets, addons: AddOns) -> None:
    """Let the plan's installer make configs that are thrown away, and fail if it refuses."""
    installer = Installer(plan.installer, secret_values.spellings(secrets, addons))
    config = config_for(plan, secrets)
    override = release_override(plan, installer.identity().image)
    with tempfile.TemporaryDirectory() as folder:
        installer.make_ignition(Path(folder), Input(config, secrets.install_config, users_manifests(addons), override))
