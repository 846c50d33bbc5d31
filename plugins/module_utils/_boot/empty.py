"""A spare machine's way to boot: it has none of its own. Whoever uses its BMC gives it a CD."""

from __future__ import annotations

from pathlib import Path

from .._model.plan import Node
from .._store.record import Record
from .._virt.domains import Domain


def media(record: Record, node: Node) -> tuple[Path | None, Path | None]:
    return None, None


def lacks_first_boot_file(record: Record, node: Node, domain: Domain | None) -> bool:
    return False


def write_first_boot_file(record: Record, node: Node, config: bytes | None) -> None:
    """There is no such file."""


def is_half_written(record: Record, node: Node) -> bool:
    """What is on the disk is the user's."""
    return False
