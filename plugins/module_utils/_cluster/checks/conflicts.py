"""Names, subnets and ports that something else already has."""

from __future__ import annotations

import ipaddress
import os
from collections.abc import Iterator
from ipaddress import IPv4Network
from pathlib import Path

from ..._host import balancer, hardware
from ..._openshift.install_config import inner_networks
from ..._virt.ownership import Owner, owner_of_directory
from .. import addresses, record
from ..intent import Intent
from .problem import Problem, Virt


def _is_ours(intent: Intent, owner: Owner | None) -> bool:
    return bool(intent.record and owner and owner.id == intent.record.id)


def _has_content(folder: Path) -> bool:
    return os.path.lexists(folder) and not record.is_unwritten(folder)


def _taken(what: str, owner: Owner | None) -> Problem:
    if owner:
        found = f"{what} belongs to a cluster {owner.cluster} whose state is or was in {owner.state_dir}"
        return Problem(
            "names",
            found,
            "a free name",
            "Set that ocplab_state_dir, destroy that cluster, or choose another ocplab_name.",
        )
    return Problem("names", f"{what} exists and is not the collection's", "a free name", "Choose another ocplab_name.")


def names(intent: Intent, virt: Virt) -> Iterator[Problem]:
    for node in intent.settings.node_names():
        domain = virt.domains.get(f"{intent.name}-{node}")
        if domain and not _is_ours(intent, domain.owner):
            yield _taken(f"domain {domain.name}", domain.owner)
    for network in virt.networks.values():
        if _is_ours(intent, network.owner):
            continue
        if network.name == record.network_name(intent.name):
            yield _taken(f"network {network.name}", network.owner)
        elif network.domain.lower() == f"{intent.name}.{intent.settings.base_domain}":
            yield _taken(f"network {network.name}, which serves {network.domain},", network.owner)
    if not intent.record and _has_content(Path(intent.state_dir, intent.name)):
        yield _taken(f"{intent.state_dir}/{intent.name}", None)
    disks = record.disks_folder(intent.settings.storage_dir, intent.name)
    if _has_content(disks) and not _is_ours(intent, owner_of_directory(disks)):
        yield _taken(str(disks), owner_of_directory(disks))


def _taken_ranges(intent: Intent, virt: Virt) -> list[tuple[IPv4Network, str]]:
    bridges = {each.bridge for each in virt.networks.values()}
    others = [each for each in virt.networks.values() if not _is_ours(intent, each.owner)]
    # A cluster's record is written just before its network is defined.
    recorded = [
        each
        for name in record.names_in(intent.state_dir)
        if name != intent.name and (each := record.load_if_readable(intent.state_dir, name))
    ]
    ranges = {f"{name} ({cidr})": ipaddress.ip_network(cidr) for name, cidr in addresses.RESERVED.items()}
    ranges.update(inner_networks(intent.settings.install_config))
    return [
        *((subnet, f"libvirt network {each.name} ({subnet})") for each in others for subnet in each.subnets),
        *((each.subnet, f"cluster {each.name}") for each in recorded if each.network not in virt.networks),
        *(
            (subnet, f"the host's route {subnet} on {device}")
            for subnet, device in hardware.routes()
            if device not in bridges
        ),
        *((subnet, name) for name, subnet in ranges.items() if isinstance(subnet, IPv4Network)),
    ]


def choose_subnet(intent: Intent, virt: Virt) -> IPv4Network | None:
    """Return the subnet that was asked for, or else the first free one."""
    if intent.settings.subnet:
        return IPv4Network(intent.settings.subnet)
    taken = _taken_ranges(intent, virt)
    return next((each for each in addresses.candidates() if not any(each.overlaps(other) for other, _ in taken)), None)


def subnet(intent: Intent, virt: Virt) -> Iterator[Problem]:
    chosen = choose_subnet(intent, virt)
    if not chosen:
        yield Problem("subnet", "every /24 from 192.168.126.0 on is in use", "a free subnet", "Set ocplab_subnet.")
        return
    overlapped = [(other, name) for other, name in _taken_ranges(intent, virt) if chosen.overlaps(other)]
    # An interface has routes for its own and its broadcast address beside the one for its subnet.
    widest = [name for other, name in overlapped if other.prefixlen < 32] or [name for _, name in overlapped]
    if widest:
        remedy = (
            "Remove what overlaps."
            if intent.record
            else "Set another ocplab_subnet, or leave it out to get a free one."
        )
        yield Problem("subnet", f"{chosen} overlaps {', '.join(dict.fromkeys(widest))}", "a free subnet", remedy)


def ports(intent: Intent, _virt: Virt) -> Iterator[Problem]:
    for port, holder in balancer.port_holders().items() if intent.settings.expose else ():
        yield Problem(
            "ports",
            f"{holder} listens on port {port}",
            "that port, for ocplab_expose",
            "Stop it, or set ocplab_expose=false.",
        )
