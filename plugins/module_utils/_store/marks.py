"""Empty files that say something about a cluster. They outlast a killed run, but not a reboot of the host."""

from __future__ import annotations

from pathlib import Path

from .._basics import files
from .._basics.changes import Change, unreported


def tasks_folder(cluster: str) -> Path:
    """Return where a cluster's marks are, and where its background jobs keep their files."""
    return Path(f"/run/ocplab-{cluster}.jobs")


def meant_to_run(cluster: str) -> Path:
    """Return the mark of a cluster that a job is about to start. Its memory stays granted meanwhile."""
    return tasks_folder(cluster) / "restart"


def put(mark: Path) -> None:
    files.make_directory(mark.parent, 0o700)
    mark.touch()


def putting(mark: Path) -> Change:
    return unreported(lambda: put(mark))


def unsettled(lock: Path) -> Path:
    """Return the mark of a cluster that has booted or got an add-on, and has not stayed healthy for a while since.

    It lies beside the cluster's lock, which a cluster made by other means has too.
    """
    return lock.with_suffix(".unsettled")


def reaping(name: str) -> Path:
    """Return the file that says which cluster of this name reap has begun to destroy."""
    return Path(f"/run/ocplab-{name}.reaping")
