"""Remove everything that a cluster owns, and nothing else."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from .._basics import files, jobs
from .._basics.bindings import libvirt
from .._basics.errors import Failure
from .._host import balancer, firewall, prerequisites, resolver
from .._virt import domains, networks, usage
from .._virt.connection import connect
from .._virt.ownership import TAG_FILE, owner_of_directory
from . import record
from .legacy import IMAGES, Legacy
from .removal import Removal
from .settings import STATE_DIR, STORAGE_DIR
from .step import Result, Step
from .variables import Given

_NODE = re.compile(r"bootstrap|(master|worker)-\d+")


def _remove_disks(removal: Removal, folder: Path, is_node: Callable[[str], object], used: usage.Usage) -> None:
    """A node's files begin with its name: its disk, its Ignition file, and overlays on the disk."""
    contents = [each for each in files.children(folder) if each.name.strip(".").removesuffix(".new") != TAG_FILE]
    ours = [each for each in contents if is_node(each.name.lstrip(".").partition(".")[0]) and not each.is_dir()]
    before = len(removal.left)
    removal.remove_files(ours, used)
    if len(removal.left) > before:
        return
    if strangers := [each.name for each in contents if each not in ours]:
        removal.step.warnings.append(
            f"{folder} stays, since it holds files that are not the cluster's: {', '.join(strangers)}"
        )
        removal.remove(str(folder / TAG_FILE), files.remove, folder / TAG_FILE)
    else:
        removal.remove(str(folder), files.remove, folder)


def _remove_state(folder: Path) -> None:
    """The record goes last, so that a run that is killed meanwhile still knows the folder as ours."""
    for path in sorted(files.children(folder), key=lambda each: each.name == record.FILE):
        files.remove(path)
    folder.rmdir()


def _remove_from_host(removal: Removal, name: str) -> None:
    step = removal.step
    with removal.trying("the host's DNS entries"):
        step.changes += [f"- the host's DNS entries in {place}" for place in resolver.remove(name, check=step.check)]
    with removal.trying("the firewall's rules"):
        step.changes += [
            f"- {tool} rules" for tool in firewall.admit_bridge(record.network_name(name), None, check=step.check)
        ]
    with removal.trying("HAProxy's configuration"):
        step.changes += ["- HAProxy's configuration"] * balancer.ensure(name, None, check=step.check)


@dataclass(frozen=True)
class _Belongings:
    """What libvirt's metadata and the record say is the cluster's. Either is enough."""

    domains: list[domains.Domain]
    networks: list[networks.Network]
    state_folders: list[Path]
    disk_folders: list[Path]
    nodes: set[str] | None
    logs: list[Path]

    @classmethod
    def find(cls, connection: libvirt.virConnect | None, name: str, given: Given) -> _Belongings:
        all_domains, all_networks = (
            (domains.survey(connection), networks.survey(connection)) if connection else ({}, {})
        )
        ours = [each for each in all_domains.values() if each.owner and each.owner.cluster == name]
        nets = [each for each in all_networks.values() if each.owner and each.owner.cluster == name]
        owners = set(filter(None, [*(each.owner for each in ours), *(each.owner for each in nets)]))
        state_dirs = {each.state_dir for each in owners} or {given.get("state_dir", STATE_DIR)}
        if "state_dir" in given and (elsewhere := state_dirs - {given.get("state_dir")}):
            cause = f"its state is in {elsewhere.pop()}, not in {given.get('state_dir')}, so it may be someone else's"
            raise Failure(
                f"Cluster {name}", cause, "Nothing was removed. Leave ocplab_state_dir out if you mean that one."
            )
        records = list(filter(None, (record.load_if_readable(each, name) for each in state_dirs)))
        storage_dirs = {each.storage_dir for each in (*owners, *(each.owner for each in records))}
        stems = {stem for each in records for stem in (*each.retired_stems, *(node.stem for node in each.nodes))}
        nodes = {stem.partition(".")[0] for stem in stems}
        logged = {*(each.name for each in ours), *({f"{name}-{node}" for node in nodes} - set(all_domains))}

        def holds_disks(folder: Path) -> bool:
            owner = owner_of_directory(folder)
            return owner.state_dir in state_dirs if owner else bool(storage_dirs) and record.is_unwritten(folder)

        def holds_state(folder: Path) -> bool:
            return (folder / record.FILE).exists() or (bool(owners) and folder.is_dir()) or record.is_unwritten(folder)

        disks = (record.disks_folder(each, name) for each in storage_dirs or [given.get("storage_dir", STORAGE_DIR)])
        return cls(
            ours,
            nets,
            list(filter(holds_state, (Path(each, name) for each in state_dirs))),
            list(filter(holds_disks, disks)),
            nodes if records else None,
            [path for each in sorted(logged) for path in domains.logs(each)],
        )


def _destroy_own(step: Step, connection: libvirt.virConnect | None, name: str) -> None:
    removal, subject = Removal(step), f"Cluster {name}"
    found = _Belongings.find(connection, name, step.given)
    ignored = [each.name for each in found.domains]
    used = usage.survey(connection, ignored) if connection and found.disk_folders else usage.Usage()
    for folder in () if step.check else found.state_folders:
        jobs.stop_all(folder / "jobs")
    removal.remove_domains(found.domains)
    removal.fail_if_left(subject)
    removal.remove_files(found.logs, usage.Usage())
    for folder in found.disk_folders:
        _remove_disks(removal, folder, _NODE.fullmatch if found.nodes is None else found.nodes.__contains__, used)
    _remove_from_host(removal, name)
    for network in found.networks:
        removal.spare_if_shared(network, found.domains)
    # The record, and last of all the network's metadata, are what lead another run to whatever is left.
    removal.fail_if_left(subject)
    for folder in found.state_folders:
        removal.remove(str(folder), _remove_state, folder)
    removal.fail_if_left(subject)
    for network in found.networks:
        removal.remove_network(network)
    removal.fail_if_left(subject)


def _destroy_legacy(step: Step, connection: libvirt.virConnect, legacy: Legacy) -> None:
    """The asset directory is the user's, and stays."""
    removal, subject = Removal(step), f"Cluster {legacy.infra_id}"
    ours = [each for each in domains.survey(connection).values() if legacy.has_domain(each.name)]
    used = usage.survey(connection, [each.name for each in ours])
    removal.remove_domains(ours)
    removal.fail_if_left(subject)
    removal.remove_files([path for each in ours for path in domains.logs(each.name)], usage.Usage())
    pools = usage.pool_folders(connection)
    # Before 4.2 the volumes were in the default pool.
    folders = dict.fromkeys([*map(Path, pools.values()), IMAGES / legacy.infra_id])
    removal.remove_files(
        [path for folder in folders for path in files.children(folder) if legacy.has_volume(path.name)], used
    )
    if network := networks.survey(connection).get(legacy.infra_id):
        removal.spare_if_shared(network, ours)
    removal.fail_if_left(subject)
    folder = Path(pools.get(legacy.infra_id, IMAGES / legacy.infra_id))
    if strangers := [each.name for each in files.children(folder) if not legacy.has_volume(each.name)]:
        step.warnings.append(f"{folder} and its pool stay, since they hold other volumes: {', '.join(strangers)}")
    else:
        if legacy.infra_id in pools:
            removal.remove(
                f"pool {legacy.infra_id}", networks.remove, connection.storagePoolLookupByName(legacy.infra_id)
            )
        if folder.is_dir() and folder.name == legacy.infra_id:
            removal.remove(str(folder), Path.rmdir, folder)
    if network:
        removal.remove_network(network)
    removal.fail_if_left(subject)


def destroy(step: Step) -> Result:
    step.hold.keep = False
    if step.is_foreign:
        legacy = Legacy.from_assets(step.given.need("asset_dir", "a kubeconfig does not say what to remove"))
        if not legacy or "name" in step.given:
            cause = "ocplab_name is set as well" if legacy else "its cluster is not on the installer's libvirt platform"
            raise Failure(
                "ocplab_asset_dir", cause, "Nothing was removed. Name exactly one cluster that lives on this host."
            )
        name = legacy.infra_id
        with connect() as connection:
            _destroy_legacy(step, connection, legacy)
    else:
        name = step.given.need("name", "destroy has no default")
        with connect() if prerequisites.has_libvirt() else contextlib.nullcontext() as connection:
            _destroy_own(step, connection, name)
    outcome = "is removed" if step.changes else "has nothing on this host"
    return {"lines": [] if step.check else [f"Cluster {name} {outcome}."]}
