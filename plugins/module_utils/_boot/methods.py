"""The ways in which a cluster's first node comes up. Each method is a module with the members of `BootMethod`."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from .._basics.changes import Executor
from .._model.plan import Node, Plan
from .._model.variables import BOOTSTRAP_VM, IN_PLACE
from .._openshift.oc import Oc
from .._store.record import Record
from .._virt.domains import Domain
from . import bootstrap_vm, empty, in_place


class FirstBoot(Protocol):
    """One way to give a machine its first config."""

    def media(self, record: Record, node: Node) -> tuple[Path | None, Path | None]:
        """Return the Ignition file and the CD that a node's domain needs."""

    def lacks_first_boot_file(self, record: Record, node: Node, domain: Domain | None) -> bool:
        """Tell whether a node that is off needs the file with its first config, and does not have it."""

    def write_first_boot_file(self, record: Record, node: Node, config: bytes | None) -> None:
        """Write that file. `config` is the running cluster's config for a later worker, if there is one."""

    def is_half_written(self, record: Record, node: Node) -> bool:
        """Tell whether a node that is off has to start again from an empty disk."""


class BootMethod(FirstBoot, Protocol):
    """One way to boot the first master, and to follow the install that begins so."""

    @property
    def PHASES(self) -> Sequence[str]:
        """The names of an install's phases, in their order."""

    def phase(self, record: Record, stage: str, *, has_api: bool) -> str:
        """Name the present phase. `stage` is what the installer waits for: bootstrap or install."""

    def unfinished_bootstrap(self, oc: Oc) -> str | None:
        """Say why bootstrap has to go on although the installer calls it complete."""

    def clean_up(self, executor: Executor, record: Record) -> None:
        """Delete the files that only bootstrap has needed, once bootstrap is complete."""


METHODS: dict[str, BootMethod] = {BOOTSTRAP_VM: bootstrap_vm, IN_PLACE: in_place}


def of_cluster(plan: Plan) -> BootMethod:
    return METHODS[str(plan.settings.method)]


def of_node(plan: Plan, node: Node) -> FirstBoot:
    """A worker always boots the boot image with an Ignition file, as every node beside a bootstrap VM does."""
    if node.is_spare:
        return empty
    return bootstrap_vm if node.role == "worker" else of_cluster(plan)
