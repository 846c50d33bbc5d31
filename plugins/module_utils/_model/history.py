"""A cluster's history and its snapshots. Times are seconds since 1970."""

from __future__ import annotations

from dataclasses import dataclass, field

from .._basics.release import Release
from .plan import Node
from .variables import AddOns, PoolSettings


@dataclass
class History:
    """The facts about a cluster's past that cannot be observed while it is off."""

    # The SHA-256 of the boot image and of the live ISO, once one is needed and the installer has named it.
    boot_image: str | None = None
    live_iso: str | None = None
    configs_made: float = 0.0
    # A digest of all that went into the Ignition configs.
    configs_from: str | None = None
    # When each node was last started, and the vCPUs and memory that its domain was last given, by its disk's name.
    started: dict[str, float] = field(default_factory=dict)
    sizes: dict[str, list[int]] = field(default_factory=dict)
    bootstrapped: float = 0.0
    installed: float = 0.0
    stopped: bool = False
    # The spares that a job has shut down, and that the next start powers on again.
    running_spares: list[str] = field(default_factory=list)
    certificates_until: str | None = None
    # The archive that `save` has begun to write. Its two temporary files stay on record until they are deleted.
    saving_to: str | None = None
    # The release that was last seen running. An upgrade by other means makes it differ from the plan's.
    running_version: str | None = None
    running_digest: str | None = None

    @property
    def booted(self) -> bool:
        """Once a VM has run, the Ignition configs are final."""
        return bool(self.started)

    def start_of(self, node: Node) -> float:
        return self.started.get(node.disk_name, 0.0)


@dataclass(frozen=True)
class Snapshot:
    """A moment of a whole cluster. Each of its nodes' disks has an internal qcow2 snapshot with its `tag`.

    `pools` and `spares` are those settings as they were, for the nodes of a pool that has gone since.
    `running` and `addons` are the plan's.
    """

    name: str
    tag: str
    created: float
    nodes: tuple[Node, ...]
    pools: list[PoolSettings] = field(default_factory=list)
    running: Release | None = None
    addons: AddOns = field(default_factory=AddOns)
    spares: list[PoolSettings] = field(default_factory=list)
    running_spares: list[str] = field(default_factory=list)

    @property
    def workers(self) -> int:
        return [node.role for node in self.nodes].count("worker")
