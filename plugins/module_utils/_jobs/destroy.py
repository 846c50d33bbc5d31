"""Remove everything that is on record as a cluster's, and list what else lies in its directories."""

from __future__ import annotations

import contextlib
from pathlib import Path

from .._basics import files
from .._basics.bindings import libvirt
from .._basics.changes import unreported
from .._basics.errors import Failure
from .._host import prerequisites
from .._resources import catalogue, owned
from .._resources import foreign as foreign_teardown
from .._resources.owned import OwnedResources
from .._run import background
from .._run.step import Result, Step
from .._store import marks, ownership
from .._store.deletion import Deleter
from .._store.marks import tasks_folder
from .._virt import usage
from .._virt.connection import connect
from .._virt.legacy import Legacy
from .._virt.ownership import DirectoryTag


def _begin(step: Step, found: OwnedResources) -> None:
    """End the background tasks, and write down the disks' names, which may be known only from the domains."""
    background.stop_all(tasks_folder(step.name))
    files.remove_scratch(tasks_folder(step.name))
    marks.unsettled(step.lock.path).unlink(missing_ok=True)
    for folder, tag in found.disks.items():
        present = DirectoryTag.read(folder)
        if present and not present.file_names:
            # On a full disk the names are still known to this run.
            with contextlib.suppress(OSError):
                tag.write(folder)


def _warn_of_moved_directories(step: Step, found: OwnedResources) -> None:
    if not found.vms:
        return
    again = "If you have moved that directory, run destroy again with"
    if not found.disks:
        step.executor.warn(f"The disks are not in {found.tags[0].storage_dir}. {again} ocplab_storage_dir.")
    if not any(map(Path.is_dir, found.state_folders)):
        step.executor.warn(f"The record is not in {found.tags[0].state_dir}. {again} ocplab_state_dir.")


def _destroy_own(
    step: Step, connection: libvirt.virConnect | None, storage_dir: str | None, *, keep_images: bool
) -> list[Path]:
    found = owned.find(connection, step.name, state_dir=step.given_state_dir, storage_dir=storage_dir)
    if found.owner:
        ownership.check(step.name, found.owner, step.named_owner)
    _warn_of_moved_directories(step, found)
    deleter = Deleter(step.executor)
    if connection and found.disks:
        deleter.usage = usage.survey(connection, [vm.name for vm in found.vms])
    found.keep_images = keep_images
    step.executor.apply(unreported(lambda: _begin(step, found)))
    catalogue.delete(found, deleter)
    step.executor.apply(unreported(lambda: marks.reaping(step.name).unlink(missing_ok=True)))
    return found.other_files


def _result(step: Step, name: str, others: list[Path]) -> Result:
    lines = []
    if not step.executor.lines:
        lines.append(f"Cluster {name} has nothing on this host.")
    elif not step.check_mode:
        lines.append(f"Cluster {name} is removed.")
    if others:
        lines += ["These are not the cluster's, and stay:", *(f"  {path}" for path in others)]
    return {"kept": list(map(str, others)), "lines": lines}


def destroy(step: Step, storage_dir: str | None, *, keep_images: bool) -> Result:
    if not prerequisites.has_libvirt():
        return _result(step, step.name, _destroy_own(step, None, storage_dir, keep_images=keep_images))
    with connect() as connection:
        return _result(step, step.name, _destroy_own(step, connection, storage_dir, keep_images=keep_images))


def destroy_foreign(step: Step, asset_dir: str) -> Result:
    legacy = Legacy.from_assets(asset_dir)
    if not legacy:
        remedy = "Nothing was removed. Name a cluster that lives on this host."
        raise Failure("ocplab_asset_dir", "its cluster is not on the installer's libvirt platform", remedy)
    with connect() as connection:
        return _result(step, legacy.infra_id, foreign_teardown.destroy(connection, legacy, step.executor))
