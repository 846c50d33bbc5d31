"""What is wrong with values that are each fine alone."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from .._basics.errors import Failure
from .._basics.release import Release
from .._basics.version import host_architecture, too_old
from .._model import addresses, pools
from .._model.variable import PREFIX
from .._model.variables import IN_PLACE, ROUTED, AddOns, Secrets, Settings
from .._openshift import routes
from .._release import request

# The variable to blame, the cause and the remedy.
_Refusal = tuple[str, str, str]


def missing_pull_secret(secrets: Secrets, distribution: str | None) -> Failure | None:
    if distribution != "ocp" or secrets.pull_secret:
        return None
    remedy = (
        "Get one at console.redhat.com/openshift/install/pull-secret and set ocplab_pull_secret_file, or install OKD."
    )
    return Failure("ocplab_pull_secret", "it is not set, and OCP cannot be pulled without one", remedy)


def unfit_certificate(certificate: Mapping[str, Any], domain: str) -> Failure | None:
    names = certificate["names"]
    if routes.covers_apps(names, domain) or routes.covers_api(names, domain):
        return None
    cause = f"its alternative names are {', '.join(names) or 'none'}"
    return Failure("ocplab_tls_cert_file", cause, f"Give one for *.apps.{domain}, for api.{domain} or for both.")


def _of_machines(settings: Settings) -> Iterator[_Refusal]:
    if settings.method == IN_PLACE and settings.masters > 1:
        yield "method", "only a lone master can bootstrap in place", "Leave it out, or set ocplab_masters=1."
    if settings.firmware not in (None, "uefi") and host_architecture() == "aarch64":
        yield "firmware", "aarch64 nodes boot only with uefi", "Leave it out."
    if settings.architecture not in (None, "multi", host_architecture()):
        cause = f"this host is {host_architecture()}, and its VMs have its CPU"
        yield "architecture", cause, "Leave it out, or set it to multi."


def _of_network(name: str, settings: Settings) -> Iterator[_Refusal]:
    most = addresses.most_workers(settings.subnet)
    if settings.workers + sum(pool["count"] for pool in (*settings.pools, *settings.spares)) > most:
        cause = f"the subnet has addresses for only {most}, those of all pools included"
        yield "workers", cause, "Use a larger ocplab_subnet."
    if settings.subnet6 and not settings.dual_stack:
        yield "subnet6", "it is set, but ocplab_dual_stack is false", "Leave one of them out."
    if settings.network == ROUTED and not settings.subnet:
        remedy = "Give a free block of the host's LAN, or a subnet that the LAN's router sends to this host."
        yield "subnet", "it is not set, and a routed network has no default", remedy
    if settings.network == ROUTED and settings.dual_stack:
        cause = "a routed network has only IPv4, since the LAN would need a route for the IPv6 subnet too"
        yield "dual_stack", cause, "Leave it out, or use ocplab_expose=true in the place of ocplab_network."
    if len(f"{name}.{settings.base_domain}") > 184:
        yield "base_domain", "it leaves no room for the names of routes", "Shorten it."


def _of_spares(name: str, settings: Settings) -> Iterator[_Refusal]:
    for kind in settings.spares:
        if kind["name"] in [pool["name"] for pool in settings.pools]:
            yield "spares", f"ocplab_pools has the name {kind['name']} too", "Rename one of them."
        if kind.get("cluster") == name:
            yield "spares", f"{name} is this cluster's own name", "Give the name of the cluster that is yet to be made."
        if kind.get("firmware", "uefi") != "uefi" and host_architecture() == "aarch64":
            yield "spares", "aarch64 machines boot only with uefi", "Leave the firmware out."


def of_copy(settings: Settings) -> dict[str, Failure]:
    """Return, by variable, what a copy cannot have."""
    found = {}
    if settings.spares:
        cause = "their BMC runs on the host, which cannot fetch a copy's media by the copy's own names and addresses"
        found["spares"] = Failure("ocplab_spares", cause, "Give them to a cluster that is not a copy.")
    for name in ("expose", "host_dnsmasq"):
        if vars(settings)[name]:
            remedy = "Leave it out. To reach copies from the LAN, restore them with ocplab_network=routed."
            found[name] = Failure(PREFIX + name, "it goes by a cluster's DNS names, which copies share", remedy)
    for pool in pools.of(settings).values():
        if pool.count and pool.nics:
            cause = "all copies would be on that network, with the same MAC addresses"
            remedy = (
                "Make copies of a cluster without extra NICs. This cluster can be restored only under its own name."
            )
            found["nics"] = Failure(pool.variable("nics"), cause, remedy)
    return found


def _of_directories(state: Path, storage: Path) -> Iterator[_Refusal]:
    is_state_in_storage = state.is_relative_to(storage / "cache") or storage / "clusters" in state.parents
    if storage.is_relative_to(state) or is_state_in_storage:
        cause = f"the cluster's state, {state}, and its storage, {storage}, would lie inside each other"
        yield "storage_dir", cause, "Use separate directories."
    if "," in str(storage):
        cause = "it has a comma, at which QEMU would cut the path of each node's Ignition config"
        yield "storage_dir", cause, "Use a path without one; a link to this directory will do."


def find(
    folder: Path, dns_name: str, settings: Settings, secrets: Secrets, addons: AddOns, release: Release | None
) -> dict[str, Failure]:
    """Return the failures by variable. `folder` is the cluster's own in the state directory."""
    asked = request.parse(settings.release)
    distribution = release.distribution if release else settings.distribution or asked.distribution
    found = {}
    minor = None if release else asked.named_minor
    if minor and (failure := too_old(asked.text, minor, distribution or "okd")):
        found["release"] = failure
    elif failure := missing_pull_secret(secrets, distribution):
        found["pull_secret"] = failure
    if addons.tls_cert and (failure := unfit_certificate(addons.tls_cert, f"{dns_name}.{settings.base_domain}")):
        found["tls_cert_file"] = failure
    for name, cause, remedy in (
        *_of_machines(settings),
        *_of_network(dns_name, settings),
        *_of_spares(dns_name, settings),
        *_of_directories(folder, Path(settings.storage_dir)),
    ):
        found[name] = Failure(PREFIX + name, cause, remedy)
    return found
