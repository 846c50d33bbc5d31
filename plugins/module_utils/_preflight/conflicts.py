"""Names, directories and ports that something else already has."""

from __future__ import annotations

import os
import socket
from collections.abc import Iterator
from pathlib import Path

from .._basics import files
from .._basics.cluster_tag import ClusterTag
from .._basics.errors import Failure
from .._basics.users import User
from .._host import balancer, firewalld, ipv6, network_manager, resolver
from .._model.plan import disks_folder, inside_network_name, network_name
from .._store import state_files
from .._virt.networks import Network
from .._virt.ownership import DirectoryTag
from .facts import Facts, Problem


def _taken(what: str, owner: ClusterTag | None = None) -> Problem:
    if not owner:
        found, remedy = f"{what} exists and is not the collection's", "Choose another ocplab_name."
    else:
        found = f"{what} belongs to a cluster {owner.cluster} whose state is or was in {owner.state_dir}"
        remedy = "Set that ocplab_state_dir, destroy that cluster, or choose another ocplab_name."
    return Problem("names", found, "a free name", remedy, can_skip=False)


def _is_someone_elses(folder: Path, *allowed_uids: int) -> bool:
    """Tell whether a path cannot be used as a directory of ours. What `destroy` has left in one does not count."""
    if not folder.is_dir():
        return os.path.lexists(folder)
    return bool(files.children(folder)) and folder.stat().st_uid not in (0, *allowed_uids)


def _state_folder(folder: Path, owner: User) -> Iterator[Problem]:
    for path in state_files.own_paths(folder, state_files.ALL_BUT_THE_RECORD):
        if os.path.lexists(path):
            yield _taken(str(path))
            return
    if _is_someone_elses(folder):
        yield _taken(str(folder))
    elif _is_someone_elses(folder / "auth", owner.uid):
        yield _taken(str(folder / "auth"))


def network_with_the_domain(facts: Facts) -> Network | None:
    """Return another network that serves the cluster's domain to the host. A copy serves its domain only to itself."""
    proposal, networks = facts.proposal, facts.virt.networks
    for network in networks.values():
        is_other = not facts.is_own(network.tag) and network.name != network_name(proposal.name)
        is_copy = proposal.is_copy or inside_network_name(network.name) in networks
        if is_other and not is_copy and network.domain.lower() == f"{proposal.name}.{proposal.settings.base_domain}":
            return network
    return None


def names(facts: Facts, owner: User) -> Iterator[Problem]:
    proposal = facts.proposal
    for machine in proposal.machines:
        domain = facts.domain_of(machine)
        if domain and not facts.is_own(domain.tag):
            yield _taken(f"domain {domain.name}", domain.tag)
    for network in facts.virt.networks.values():
        if facts.is_own(network.tag):
            continue
        if network.name == network_name(proposal.name):
            yield _taken(f"network {network.name}", network.tag)
    if other := network_with_the_domain(facts):
        yield _taken(f"network {other.name}, which serves {other.domain},", other.tag)
    if not proposal.existing:
        yield from _state_folder(Path(proposal.state_dir, proposal.name), owner)
    disks = disks_folder(proposal.settings.storage_dir, proposal.name)
    tag = DirectoryTag.read(disks)
    if tag and not facts.is_own(tag.cluster_tag):
        yield _taken(str(disks), tag.cluster_tag)
    elif not tag and _is_someone_elses(disks):
        yield _taken(str(disks))


def ports(facts: Facts) -> Iterator[Problem]:
    if not facts.proposal.settings.expose:
        return
    # An IPv6 socket on all addresses takes the IPv4 ones too.
    family = socket.AF_INET
    if facts.proposal.settings.dual_stack and ipv6.is_in_kernel():
        family = socket.AF_INET6
    for port, holder in balancer.port_holders(family).items():
        remedy = "Stop it, or set ocplab_expose=false."
        yield Problem("ports", f"{holder} listens on port {port}", "that port, for ocplab_expose", remedy)


def zones(facts: Facts) -> Iterator[Problem]:
    settings = facts.proposal.settings
    try:
        if settings.expose:
            firewalld.refuse_unreachable(settings.expose_zones)
    except Failure as failure:
        yield Problem.of("ports", failure, "a firewalld zone to open")


def host_dnsmasq(facts: Facts) -> Iterator[Problem]:
    try:
        if facts.proposal.settings.host_dnsmasq and resolver.kind() == resolver.HOSTS:
            network_manager.refuse_unfit()
    except Failure as failure:
        yield Problem.of("ports", failure, "a NetworkManager that can run its dnsmasq")
