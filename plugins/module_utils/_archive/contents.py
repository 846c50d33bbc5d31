"""The cluster that an archive describes, as it would be on this host.

Its record ends up in paths, DNS names and firewall rules, so each such value has to be one that `create` could make.
"""

from __future__ import annotations

import dataclasses
import hashlib
import ipaddress
import json
import re
import zlib
from collections.abc import Iterator
from typing import Any

from .._basics import addressing, values
from .._basics.errors import Failure
from .._basics.release import Release
from .._basics.version import DISTRIBUTIONS
from .._model import addresses, names, pools
from .._model.history import History
from .._model.operation import Restore
from .._model.plan import Node, Plan
from .._model.variables import NAT, RECORDED, ROUTED, Settings
from .._store import formats
from .._store.record import Record
from . import layout
from .layout import BadArchive
from .reader import Archive

# These are for the host that the cluster was on. Whoever restores it decides them anew.
OF_THE_HOST = (
    "storage_dir",
    "installer",
    "skip_checks",
    "autostart",
    "expose",
    "expose_zones",
    "host_dnsmasq",
    "open_ports",
    "expires",
)
_GZIP = 31


def _require(holds: object) -> None:
    if not holds:
        raise ValueError


def _check_release(release: Release) -> None:
    _require(re.fullmatch(r"sha256:[0-9a-f]{64}", release.digest) and release.distribution in DISTRIBUTIONS)
    _require(release.image.digest == release.digest and release.parsed_version)


def _check_node(plan: Plan, node: Node, machine: pools.Machine) -> None:
    _require((node.name, node.role, node.pool) == (machine.name, machine.role, machine.pool.name))
    _require(re.fullmatch(r"[a-z][-a-z0-9]{0,40}", node.name) and node.disks and not node.firmware)
    _require(all(isinstance(number, int) and number > 0 for number in (node.vcpus, node.memory)))
    for disk in node.disks:
        _require(re.fullmatch(rf"{node.name}(\.disk-\d+)?(\.\d+)?", disk.name) and 0 < disk.size <= 2**50)
    address = ipaddress.IPv4Address(node.address)
    _require(address in plan.network.subnet and node.mac == addressing.mac_for(address))
    _require(node.nics[0].network == plan.network.name and not node.nics[0].bridge and not node.nics[0].outside)
    _require(all(re.fullmatch(r"56(:[0-9a-f]{2}){5}", nic.mac) for nic in node.extra_nics))


def _check_plan(plan: Plan) -> None:
    settings = plan.settings
    _require(plan.name == plan.dns_name and not plan.is_copy and not settings.spares)
    _require(names.cluster_name(plan.dns_name, "name") == plan.dns_name)
    _require(values.dns_name(settings.base_domain, "domain") == settings.base_domain)
    _require(addresses.subnet(settings.subnet, "subnet") == settings.subnet)
    _require(settings.dual_stack is (settings.subnet6 is not None))
    _require(not settings.dual_stack or addresses.subnet6(settings.subnet6, "subnet6") == settings.subnet6)
    _require(settings.network in (NAT, ROUTED))
    _require(settings.masters in (1, 3) and sum(pool.count for pool in pools.of(settings).values()) == len(plan.nodes))
    for node, machine in zip(plan.nodes, pools.machines(settings, is_bootstrapped=True)):
        _check_node(plan, node, machine)
    for release in {plan.release, plan.current}:
        _check_release(release)


def _on_base(archive: Archive, node: Node) -> Node:
    """Return the node with each disk as an overlay on its image. One that has none was empty, and starts so."""
    disks = []
    for index, disk in enumerate(node.disks):
        name, base = layout.disk_name(node.name, index), None
        if not index or name in archive.members:
            base = archive.member(name).sha256
        disks.append(dataclasses.replace(disk, base=base))
    return dataclasses.replace(node, disks=tuple(disks), devices=())


def _tools_key(archive: Archive, release: Release) -> str:
    """Return their own place in the cache, so that no other cluster of that release is given an archive's programs."""
    sums = [archive.member(layout.program_name(release.digest, program)).sha256 for program in layout.PROGRAMS]
    return hashlib.sha256(" ".join(sums).encode()).hexdigest()


def _settings_here(settings: Settings) -> Settings:
    defaults = {name: RECORDED[name].default for name in OF_THE_HOST}
    own_pools = [pool.copy() for pool in settings.pools]
    for pool in own_pools:
        pool.pop("host_devices", None)
    return dataclasses.replace(settings, pools=own_pools, **defaults)


def _record(archive: Archive, state_dir: str) -> Record:
    document = archive.manifest["record"]
    source = archive.location.split("?")[0]
    if document["format"] > formats.FORMAT:
        raise formats.TooNew(source, "a newer ocplab.libvirt has saved it", "Upgrade the collection.")
    saved, history, *_ = formats.parse_record(document, state_dir, source)
    _check_plan(saved)
    plan = dataclasses.replace(
        saved,
        settings=_settings_here(saved.settings),
        nodes=tuple(_on_base(archive, node) for node in saved.nodes),
        to_remove=(),
        kept_for_snapshots=(),
        archive=archive.id,
        expires_at=None,
        archived_tools={release.digest: _tools_key(archive, release) for release in (saved.release, saved.current)},
    )
    times: dict[str, Any] = {
        name: float(getattr(history, name)) for name in ("configs_made", "bootstrapped", "installed")
    }
    _require(all(times.values()) and float(archive.manifest["saved"]))
    secrets, _ = formats.parse_secrets({**json.loads(archive.read(layout.SECRETS)), "addons": {}}, source)
    return Record(plan, History(**times), Restore(), secrets=secrets)


def record_in(archive: Archive, state_dir: str) -> Record:
    """Return the record. Its id, its owner and the settings for this host are yet to be given."""
    try:
        return _record(archive, state_dir)
    except (BadArchive, formats.TooNew):
        raise
    except (*formats.MALFORMED, Failure):
        raise BadArchive(
            archive.location, "its manifest does not describe a cluster that create could have made"
        ) from None


def unzipped(archive: Archive, name: str, limit: int) -> Iterator[bytes]:
    """Yield the content of a gzipped member in blocks of bounded size, and verify the member at its end."""
    member, total, unpacker, size = archive.member(name), hashlib.sha256(), zlib.decompressobj(_GZIP), 0
    try:
        for block in archive.blocks(member):
            total.update(block)
            pending = block
            while piece := unpacker.decompress(pending, 4 * values.MIB):
                size, pending = size + len(piece), unpacker.unconsumed_tail
                if size > limit:
                    raise BadArchive(archive.location, f"{name} unpacks to more than {values.format_size(limit)}")
                yield piece
    except zlib.error:
        raise BadArchive(archive.location, f"it has been altered: {name} cannot be unpacked") from None
    archive.verify(member, total.hexdigest())


def state_files(archive: Archive) -> dict[str, bytes]:
    """Return the content of the cluster's credentials and configs, by their names in its state directory."""
    for needed in ("ssh-key", "install/worker.ign", "install/auth/kubeconfig", "install/auth/kubeadmin-password"):
        archive.member(f"state/{needed}")
    return {name: archive.read(f"state/{name}") for name in layout.STATE_FILES if f"state/{name}" in archive.members}


def firmware_state(archive: Archive, node: Node) -> dict[str, bytes]:
    state = {}
    for part in ("nvram", "tpm"):
        if (name := layout.firmware_name(node.name, part)) in archive.members:
            state[part] = b"".join(unzipped(archive, name, layout.MAX_FIRMWARE_BYTES))
    return state
