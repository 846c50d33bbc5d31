"""Save a whole cluster to one file: take a snapshot, and then write that out while the cluster runs again."""

from __future__ import annotations

import os
import shlex
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from .._archive import packing
from .._basics import files, values
from .._basics.changes import create, unreported
from .._basics.errors import Failure
from .._machines import downloads, snapshots
from .._run.step import Result, Step, required
from .._store.deletion import Deleter
from .._virt import disks

# It is an ordinary snapshot, so that one which a killed run leaves can be seen and deleted.
_SNAPSHOT = "unfinished-save"


def _target(options: Mapping[str, Any]) -> Path:
    given = required(options, "archive", "it has no default", "PATH")
    if not given.startswith("/"):
        raise Failure("ocplab_archive", "save cannot write to a URL", "Give a path on the lab host.")
    path = Path(given)
    if path.is_dir() or not path.parent.is_dir():
        raise Failure(given, "it is not the place of a file in a directory that exists", "Give one, like /srv/lab.tar.")
    if os.path.lexists(path) and not options.get("overwrite"):
        raise Failure(given, "it exists", "Choose another name, or set ocplab_overwrite=true.")
    return path


def _remove_unfinished_files(step: Step) -> None:
    step.background_task("save").stop()
    deleter = Deleter()
    deleter.files(step.record.unfinished_archive)
    deleter.fail_if_left(step.subject)
    step.record.history.saving_to = None


def _refuse_unwritable(path: Path) -> None:
    try:
        tempfile.TemporaryFile(dir=path.parent).close()
    except OSError as error:
        cause = f"root cannot write there ({error.strerror})"
        raise Failure(str(path.parent), cause, "The cluster was not stopped. Choose another ocplab_archive.") from None


def _refuse_without_room(step: Step, path: Path) -> None:
    """The archive is written beside a copy of one disk at a time. Compression leaves about half of a node's data."""
    plan = step.plan
    data = []
    for disk in filter(Path.exists, (disk for node in plan.members for disk in plan.disk_paths(node))):
        layers = [disk, *map(Path, disks.depends_on(str(disk)))]
        data.append(sum(files.allocated(layer.resolve()) for layer in layers))
    needed = (sum(data) + max(data, default=0) + files.allocated(plan.tools)) // 2
    free = files.free_space(path.parent)
    if free < needed and "disk" not in step.settings.skip_checks:
        cause = f"it has {values.format_size(free)} free, and the archive needs about {values.format_size(needed)}"
        remedy = (
            "The cluster was not stopped. Choose another ocplab_archive, or try anyway with ocplab_skip_checks=disk."
        )
        raise Failure(str(path.parent), cause, remedy)


def prepare(step: Step, options: Mapping[str, Any]) -> Result:
    """Check the place, and take a snapshot unless one is named."""
    path = _target(options)
    step.record.refuse_unfinished()
    step.record.refuse_without_secrets()
    if not step.call.resume:
        _refuse_unwritable(path)
        step.executor.apply(unreported(lambda: _remove_unfinished_files(step)))
        _refuse_without_room(step, path)
        snapshots.warn_of_other_disks(step, "the archive leaves it out")
        if step.plan.spares:
            step.executor.warn("The archive leaves the spare machines out. Give ocplab_spares to restore for new ones.")
    if name := options.get("snapshot"):
        snapshot = snapshots.find_whole(step, name)
        releases = [step.plan.release, snapshot.running or step.plan.release]
    else:
        releases = [step.plan.release, step.plan.current]
    for release in releases:
        is_missing = not step.check_mode and not step.plan.tools_of(release).exists()
        if is_missing and (pending := downloads.ensure_tools(step, release, None)):
            return pending
    if name:
        return {"should_run": False}
    return snapshots.take(step, _SNAPSHOT, "latest")


def _lines(step: Step, path: Path) -> list[str]:
    return [
        f"Cluster {step.name} is saved in {path} ({values.format_size(path.stat().st_size)}).",
        f"  It holds the pull secret and all of the cluster's keys. Only {step.plan.owner.name} can read it.",
        f"  ansible-playbook ocplab.libvirt.restore -e ocplab_archive={shlex.quote(str(path))}",
    ]


def _tidy(step: Step) -> None:
    _remove_unfinished_files(step)
    snapshots.delete(step, _SNAPSHOT)


def write(step: Step, options: Mapping[str, Any]) -> Result:
    """The file gets its name only once it is whole."""
    record, path = step.record, _target(options)
    if step.check_mode:
        step.executor.apply(create(str(path)))
        return {"lines": []}
    if not step.call.resume:
        snapshots.find_whole(step, options.get("snapshot", _SNAPSHOT))
        _remove_unfinished_files(step)
        record.history.saving_to = str(path)
        step.executor.save()
    task, snapshot = step.background_task("save"), record.snapshots[options.get("snapshot", _SNAPSHOT)]
    temporary, scratch = record.unfinished_archive
    try:
        if not step.await_task(
            task, lambda: packing.write(record, snapshot, temporary, scratch, task.report), seconds=10
        ):
            return step.pending_transfer("archive", task)
        temporary.replace(_target(options))
    except Failure:
        _tidy(step)
        raise
    step.executor.apply(create(str(path)))
    _tidy(step)
    return {"lines": _lines(step, path)}
