"""A cluster as it is stored on the lab host: its plan, history, operation, snapshots and secrets."""

from __future__ import annotations

import copy
import dataclasses
import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .._basics import files
from .._basics.errors import Failure
from .._basics.release import Release
from .._model.history import History, Snapshot
from .._model.operation import Install, Operation, Restore, Revert, Upgrade
from .._model.plan import Node, Plan
from .._model.variables import AddOns, Secrets
from .._virt.ownership import DirectoryTag
from . import format_1, formats
from .formats import Unreadable
from .state_files import HANDOVER, RECORD, SECRETS


def _write_if_changed(path: Path, document: formats.Document) -> None:
    text = json.dumps(document, indent=1)
    if files.read(path) != text:
        files.write(path, text)


@dataclass(repr=False)
class Record:
    """One stored cluster, in memory. Jobs change it freely, and the executor saves it.

    `addons` are those that have been asked for and have not yet taken effect. Snapshots are oldest first.
    `lost_secrets` says what is wrong with the file of secrets, if it cannot be read. Most jobs need no secret.
    """

    plan: Plan
    history: History = field(default_factory=History)
    operation: Operation | None = None
    snapshots: dict[str, Snapshot] = field(default_factory=dict)
    secrets: Secrets = field(default_factory=Secrets)
    addons: AddOns = field(default_factory=AddOns)
    lost_secrets: Unreadable | None = None
    # The values at the last `save`.
    _saved: object = field(default=None, compare=False)

    @property
    def addons_due(self) -> list[str]:
        """The names of the add-ons that have been asked for."""
        return [name for name, value in vars(self.addons).items() if value is not None]

    def change_plan(self, **new_values: Any) -> None:
        self.plan = dataclasses.replace(self.plan, **new_values)

    def needs_live_disk(self, node: Node) -> bool:
        """Tell whether a node bootstraps itself, and is not yet known to run from its disk."""
        return self.plan.boots_in_place(node) and not self.history.bootstrapped

    @property
    def bootstrapping_node(self) -> Node | None:
        """The machine that bootstraps the cluster: the bootstrap VM, or a master on its live system."""
        for node in self.plan.nodes:
            if node.role == "bootstrap" or self.needs_live_disk(node):
                return node
        return None

    @property
    def needs_live_iso(self) -> bool:
        return any(map(self.needs_live_disk, self.plan.nodes))

    @property
    def needs_boot_image(self) -> bool:
        """Whether any node's disk is, or will be, an overlay on the boot image."""
        plan = self.plan
        # A node that is no longer wanted may never have been made.
        left_over = [node for node in (*plan.to_remove, *plan.kept_for_snapshots) if plan.system_disk(node).exists()]
        return any(map(plan.is_on_boot_image, (*plan.nodes, *left_over)))

    @property
    def images(self) -> list[Path]:
        """The entries of the cache that the nodes need. One that has not been chosen yet does not exist."""
        needed = []
        if self.needs_live_iso:
            needed.append(self.plan.cache.live_iso(str(self.history.live_iso)))
        if self.needs_boot_image:
            needed.append(self.plan.cache.image(str(self.history.boot_image)))
        for node in self.plan.all_nodes:
            needed += self.plan.base_disks(node)
        return needed

    @property
    def has_downloads(self) -> bool:
        return all(map(Path.exists, [self.plan.tools / "oc", self.plan.oc, *self.images]))

    @property
    def install(self) -> Install:
        """The variables that an unfinished `create` was given, or their defaults."""
        return self.operation if isinstance(self.operation, Install) else Install()

    @property
    def upgrade(self) -> Upgrade | None:
        return self.operation if isinstance(self.operation, Upgrade) else None

    @property
    def wanted_release(self) -> Release | None:
        """The release of a planned upgrade, until the cluster reports that it runs that release."""
        if self.upgrade and self.upgrade.release.digest != self.plan.current.digest:
            return self.upgrade.release
        return None

    @property
    def unfinished_upgrade(self) -> Release | None:
        """The release that the cluster has been asked for. The masters may run it already, while the workers do not."""
        return self.upgrade.release if self.upgrade and self.upgrade.began else None

    def set_upgrade_began(self, moment: float) -> None:
        """Note when the cluster was asked for the upgrade. With 0, note that the cluster has no such request."""
        if self.upgrade:
            self.operation = dataclasses.replace(self.upgrade, began=moment)

    @property
    def unfinished_archive(self) -> list[Path]:
        """The two files that a run of `save` writes beside its archive."""
        if not self.history.saving_to:
            return []
        path = Path(self.history.saving_to)
        return [path.with_name(f".{path.name}.{self.plan.id[:8]}.{suffix}") for suffix in ("part", "disk")]

    @property
    def tools(self) -> list[Path]:
        """The entries of the cache with the tools of each release that the cluster has, or may go or return to."""
        plan = self.plan
        releases = [
            plan.release,
            plan.running,
            self.wanted_release,
            *(each.running for each in self.snapshots.values()),
        ]
        return [plan.tools_of(release) for release in releases if release]

    def is_in_a_snapshot(self, node: Node) -> bool:
        for snapshot in self.snapshots.values():
            if any(member.disk_name == node.disk_name for member in snapshot.nodes):
                return True
        return False

    def files_in_use(self) -> set[Path]:
        """Return the files that a node or a snapshot needs. A replaced node shares its extra disks with the new one."""
        plan, paths = self.plan, set()
        for node in (*plan.nodes, *plan.to_remove, *filter(self.is_in_a_snapshot, plan.kept_for_snapshots)):
            paths.update(plan.files_of(node))
        return paths

    def disk_file_names(self) -> tuple[str, ...]:
        """Return the names of all files that the cluster has, or is about to make, in its directory of disks."""
        plan, names = self.plan, []
        for node in plan.all_nodes:
            names += [path.name for path in plan.files_of(node)]
        return tuple(dict.fromkeys(names))

    @property
    def has_handover(self) -> bool:
        """Whether a restored cluster has yet to get its own credentials or pull secret."""
        return any((self.plan.folder / name).exists() for name in HANDOVER)

    def refuse_half_done(self) -> None:
        """Fail after a job that was cut short while the disks were in no usable state."""
        if isinstance(self.operation, Restore):
            raise Failure(f"Cluster {self.plan.name}", "its restore was cut short", "Run restore again, or destroy it.")
        if isinstance(self.operation, Revert):
            name = self.operation.snapshot
            cause = f"a revert to {name} was cut short, so its disks may be from different times"
            raise Failure(f"Cluster {self.plan.name}", cause, f"Run revert again with ocplab_snapshot={name}.")

    def refuse_unfinished(self) -> None:
        self.refuse_half_done()
        if not self.history.installed or self.plan.to_remove or self.has_handover:
            raise Failure(f"Cluster {self.plan.name}", "its install or scaling is not finished", "Run create first.")

    def refuse_without_secrets(self) -> None:
        if self.lost_secrets:
            raise self.lost_secrets

    def refuse_without_images(self) -> None:
        """Fail unless the cache has the images under the nodes' disks, without which those cannot be opened."""
        if self.needs_boot_image and not self.history.boot_image:
            remedy = "Run create, which fetches it, or give create the former number of workers."
            raise Failure(f"Cluster {self.plan.name}", "the boot image for its new nodes has not been fetched", remedy)
        for image in self.images:
            if not image.exists():
                remedy = (
                    "Run create, which fetches it; for a restored cluster's own, run restore. "
                    "If only new workers need it, you can also give create their former number."
                )
                raise Failure(str(image), "the image under the nodes' disks is gone", remedy)

    def save(self) -> None:
        """Write what has changed. The secrets go first, so that no record is ever without them."""
        plan = self.plan
        cluster = formats.StoredCluster(plan, self.history, self.operation, dict(self.snapshots))
        if self._saved == (cluster, self.secrets, self.addons):
            return
        if not self.lost_secrets:
            _write_if_changed(plan.folder / SECRETS, formats.secrets_document(self.secrets, self.addons))
        _write_if_changed(plan.folder / RECORD, formats.record_document(cluster))
        tag = DirectoryTag.read(plan.disks_folder)
        if tag and tag.cluster_tag.id == plan.id:
            self.tag_disks(tag)
        self._saved = (cluster._replace(history=copy.deepcopy(self.history)), self.secrets, self.addons)

    def tag_disks(self, present: DirectoryTag | None) -> None:
        tag = DirectoryTag(self.plan.tag, self.disk_file_names())
        if tag != present:
            tag.write(self.plan.disks_folder)


def _load_secrets(record: Record) -> None:
    path = record.plan.folder / SECRETS
    remedy = (
        "Restore the file from a backup. Or run create with ocplab_pull_secret, ocplab_proxy and ocplab_install_config "
        "as they were, and name in ocplab_reset those that the cluster never had."
    )
    try:
        record.secrets, record.addons = formats.parse_secrets(
            formats.read(path, formats.SECRETS_FORMAT, remedy), str(path)
        )
    except Unreadable as failure:
        record.lost_secrets = failure
    except formats.MALFORMED:
        record.lost_secrets = Unreadable(str(path), "it is damaged", remedy)


def load(state_dir: str, name: str) -> Record | None:
    """Return a cluster's record, or None if there is none. An older format is converted in memory only."""
    folder = Path(state_dir, name)
    if not (folder / RECORD).exists():
        return None
    remedy = f"Restore it from a backup, or remove the cluster: destroy -e ocplab_name={name} works without it."
    damaged = Unreadable(str(folder / RECORD), "it is damaged, or a copy of another cluster's record", remedy)
    document = formats.read(folder / RECORD, formats.FORMAT, remedy)
    source = str(folder / RECORD)
    try:
        if document["format"] == 1:
            document, secrets = format_1.upgraded(document, folder)
            record = Record(*formats.parse_record(document, state_dir, source), *formats.parse_secrets(secrets, source))
        else:
            record = Record(*formats.parse_record(document, state_dir, source))
            _load_secrets(record)
        if record.plan.name != name or not record.plan.network.subnet:
            raise damaged
    except formats.MALFORMED:
        raise damaged from None
    return record


def load_if_readable(state_dir: str, name: str) -> Record | None:
    """Return a cluster's record, or None if there is none or it is damaged."""
    try:
        return load(state_dir, name)
    except Unreadable:
        return None


def names_in(state_dir: str) -> list[str]:
    """Return the clusters that have a record in this directory."""
    return sorted(path.parent.name for path in Path(state_dir).glob(f"*/{RECORD}"))
