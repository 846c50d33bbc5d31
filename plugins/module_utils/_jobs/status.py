"""Everything of the collection's on one host. It changes nothing, not even a record's format."""

from __future__ import annotations

import time
from collections.abc import Collection, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from .._basics import files
from .._basics.cluster_tag import ClusterTag
from .._basics.errors import Failure
from .._basics.tables import table
from .._basics.values import format_duration, format_size
from .._cluster import summary
from .._host import hosts_file, prerequisites
from .._openshift.health import ClusterStatus
from .._openshift.oc import ApiFailure, OcCannotRun
from .._prune import entries
from .._store import access, locate, space
from .._store import record as records
from .._store.access import note_running_release
from .._store.formats import TooNew
from .._store.record import Record
from .._virt import domains, legacy, networks, usage
from .._virt.connection import connect
from .._virt.ownership import tag_of_directory

Facts = dict[str, Any]
_HEADINGS = ("cluster", "owner", "version", "nodes", "power", "health", "memory", "disk", "age", "expires", "url")


def _power(vms: Sequence[domains.Domain], wanted: int) -> str:
    states = [vm.state for vm in vms]
    for state in (domains.FULL_DISK, "paused by a disk error", "paused", "suspended", "crashed"):
        if state in states:
            return f"{states.count(state)} of {wanted} {state}"
    running = states.count("running")
    if not running:
        return "stopped"
    if running < wanted:
        return f"{running} of {wanted} running"
    return "running"


def _observe(record: Record, vms: Sequence[domains.Domain]) -> Facts:
    """Return the health of a cluster that has a running VM and, if its API says so, the release that it runs."""
    not_healthy, no_answer = "installing", "installing"
    if record.history.installed:
        not_healthy, no_answer = "unhealthy", "no answer"
    try:
        status = ClusterStatus.take(access.oc(record.plan), seconds=8)
    except OcCannotRun:
        return {"health": "unknown: its oc cannot run"}
    except ApiFailure:
        return {"health": no_answer}
    nodes = access.expected(record, record.plan.members, vms)
    observed: Facts = {"health": "healthy"}
    if not status.is_healthy(nodes):
        observed["health"] = f"{not_healthy}: {status.describe(nodes)}"
    if record.history.installed and (distrust := access.distrust(record.plan, status)):
        observed["health"] = f"unhealthy: {distrust}"
    note_running_release(record, status)
    observed["upgrading_to"] = record.unfinished_upgrade.version if record.unfinished_upgrade else status.upgrading_to
    if update := status.last_completed_update:
        observed.update(version=update["version"], digest=update["image"].partition("@")[2])
    return observed


def _describe(record: Record, all_vms: Sequence[domains.Domain]) -> Facts:
    plan = record.plan
    vms = [vm for vm in all_vms if vm.tag and vm.tag.id == plan.id]
    snapshots = []
    for snapshot in record.snapshots.values():
        created = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(snapshot.created))
        snapshots.append({"name": snapshot.name, "created": created, "workers": snapshot.workers})
    facts = {
        **summary.facts(record),
        "masters": plan.settings.masters,
        "workers": len(plan.with_role("worker")),
        "subnet": str(plan.network.subnet),
        "subnet6": plan.settings.subnet6,
        "power": _power([vm for vm in vms if vm.name not in map(plan.vm_name, plan.spares)], len(plan.own_nodes)),
        "health": "-",
        "memory_bytes": sum(vm.memory for vm in vms),
        "disk_bytes": files.allocated(plan.disks_folder.resolve()),
        "age_seconds": int(time.time() - plan.created),
        "seconds_left": max(int(plan.expires_at - time.time()), 0) if plan.expires_at else None,
        "outside_subnet": plan.outside_subnet,
        "snapshots": snapshots,
        "upgrading_to": record.unfinished_upgrade.version if record.unfinished_upgrade else None,
    }
    states = {vm.name: vm.state for vm in vms}
    for spare in facts["spares"]:
        spare["power"] = states.get(f"{plan.name}-{spare['name']}", "not defined")
    if any(states.get(plan.vm_name(node)) == "running" for node in plan.own_nodes):
        facts.update(_observe(record, vms))
    elif not record.history.installed:
        facts["health"] = "unfinished"
    return facts


def _time_left(cluster: Facts) -> str:
    if cluster["seconds_left"] is None:
        return "never"
    return f"in {format_duration(cluster['seconds_left'])}" if cluster["seconds_left"] else "expired"


def _cluster_lines(clusters: Sequence[Facts]) -> list[str]:
    if not clusters:
        return []
    rows, notes = [], []
    for cluster in clusters:
        shape = f"{cluster['masters']}+{cluster['workers']}"
        row = [cluster["name"], cluster["owner"], cluster["version"], shape, cluster["power"], cluster["health"]]
        sizes = [format_size(cluster["memory_bytes"]), format_size(cluster["disk_bytes"])]
        rows.append(
            [*row, *sizes, format_duration(cluster["age_seconds"]), _time_left(cluster), cluster["console_url"]]
        )
        if cluster["is_copy"]:
            notes.append(f"Copy {cluster['name']}: its master is at {cluster['nodes'][0]['address']}")
        if cluster["upgrading_to"]:
            notes.append(f"Upgrade of {cluster['name']}: to {cluster['upgrading_to']}, not finished")
        for spare in cluster["spares"]:
            notes.append(f"Spare of {cluster['name']}: {spare['name']}, {spare['address']}, {spare['power']}")
        for snapshot in cluster["snapshots"]:
            about = f"{snapshot['name']}, {snapshot['created']}, {snapshot['workers']} workers"
            notes.append(f"Snapshot of {cluster['name']}: {about}")
    return [*table(_HEADINGS, rows, wrap=34), *notes]


def _storage(storage_dirs: Sequence[str]) -> tuple[list[Facts], list[Facts], list[str]]:
    """Return each directory's cache, its thin disks, and both as text."""
    caches, disks, lines = [], [], []
    for storage_dir in storage_dirs:
        root = Path(storage_dir, "cache")
        found = list(entries.entries(root.resolve(), root))
        kinds, size = [entry.kind for entry in found], sum(entry.size for entry in found)
        images, tools = kinds.count("image"), kinds.count("tools")
        caches.append({"path": str(root), "bytes": size, "images": images, "tools": tools})
        lines.append(f"Cache {root}: {images} images, {tools} sets of tools, {format_size(size)}")
        promises = space.survey(Path(storage_dir))
        figures = {"promised_bytes": promises.promised, "written_bytes": promises.written, "free_bytes": promises.free}
        disks.append({"path": storage_dir, **figures})
        if promises.promised:
            lines.append(promises.line)
    return caches, disks, lines


def _from_libvirt() -> tuple[list[domains.Domain], dict[str, ClusterTag], list[str]]:
    """Return all domains, the owner of each domain and network that has one, and the old installer's leftovers."""
    vms, tagged, leftovers = [], {}, []
    if not prerequisites.has_libvirt():
        return [], {}, []
    with connect() as connection:
        for vm in domains.survey(connection).values():
            vms.append(vm)
            if vm.tag:
                tagged[f"domain {vm.name}"] = vm.tag
        for network in networks.survey(connection).values():
            if network.tag:
                tagged[f"network {network.name}"] = network.tag
        if files.children(legacy.IMAGES):
            for path in legacy.orphans(usage.survey(connection)):
                leftovers.append(f"{path} is used by no domain; prune with ocplab_prune_orphans=true removes it")
    return vms, tagged, leftovers


def _load_records(state_dir: str, tagged: Mapping[str, ClusterTag]) -> tuple[list[Record], dict[str, Failure]]:
    """Return every cluster's record in the order of the names, and by name why a record cannot be read."""
    by_id = {}
    unreadable = {}
    for folder, name in locate.places(state_dir, tagged.values()):
        try:
            if record := records.load(folder, name):
                by_id[record.plan.id] = record
        except Failure as failure:
            unreadable[name] = failure
    return sorted(by_id.values(), key=lambda record: record.plan.name), unreadable


def _strays(tagged: Mapping[str, ClusterTag], known: Sequence[Record], too_new: Collection[str]) -> list[str]:
    """Name what has no record. A cluster whose record is too new to read has one, and is not to be destroyed."""
    ids, names = {record.plan.id for record in known}, {record.plan.name for record in known}
    strays = {}
    for what, owner in tagged.items():
        if owner.id not in ids:
            strays[what] = owner.cluster
    for name in set(hosts_file.clusters()) - names:
        strays[f"the block for {name} in /etc/hosts"] = name
    strays = {what: name for what, name in strays.items() if name not in too_new}
    return [f"{what} has no record; destroy with ocplab_name={name} removes it" for what, name in strays.items()]


def survey(state_dir: str, storage_dir: str, only: str | None) -> Facts:
    """Clusters with other directories than these are found through libvirt's metadata."""
    vms, tagged, orphans = _from_libvirt()
    storage_dirs = sorted({storage_dir, *(owner.storage_dir for owner in tagged.values())})
    for folder in storage_dirs:
        for path in files.children(Path(folder, "clusters")):
            if owner := tag_of_directory(path):
                tagged[str(path)] = owner
    known, unreadable = _load_records(state_dir, tagged)
    wanted = [record for record in known if only in (None, record.plan.name)]
    # Each running cluster's API may take seconds to answer.
    with ThreadPoolExecutor(8) as pool:
        clusters = list(pool.map(lambda record: _describe(record, vms), wanted))
    too_new = {name: failure for name, failure in unreadable.items() if isinstance(failure, TooNew)}
    damaged = [str(failure) for name, failure in unreadable.items() if name not in too_new]
    leftovers = [*damaged, *_strays(tagged, known, too_new), *orphans]
    warnings = [*map(str, too_new.values()), *(str(record.lost_secrets) for record in wanted if record.lost_secrets)]
    caches, disks, storage_lines = _storage(storage_dirs)
    lines = [*_cluster_lines(clusters), *(f"Cluster {name}: its record cannot be read." for name in unreadable)]
    lines = [*(lines or ["No clusters."]), *storage_lines, *(f"Leftover: {text}" for text in leftovers)]
    found = {"clusters": clusters, "cache": caches, "storage": disks, "leftovers": leftovers}
    return {**found, "lines": lines, "warnings": warnings}
