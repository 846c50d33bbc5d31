"""Take a host from minimal to ready, and leave the rest of it as it is."""

from __future__ import annotations

from pathlib import Path

from .._basics import files, process
from .._host import prerequisites, system
from .._virt.connection import connect
from .intent import Intent
from .step import Result, Step


def ensure(step: Step) -> Result:
    """Return the packages that are missing, for the role to install. Once there are none, do the rest."""
    intent = Intent.read(step.given)
    for key in ("state_dir", "storage_dir", "expose"):
        if key in intent.problems:
            raise intent.problems[key]
    missing = prerequisites.missing_packages(haproxy=intent.settings.expose)
    result = {"packages": missing, "family": prerequisites.family()}
    if missing and not step.check:
        return result
    step.changes += [f"+ package {name}" for name in missing]
    for unit in prerequisites.units_to_start():
        if step.will(f"~ {unit}: enabled and started"):
            process.run(["systemctl", "enable", "--now", unit], unit, f"See `journalctl -u {unit}`.")
    # Anyone may pass through these, but each cluster's own files are closed to all but their owner.
    state, storage = Path(intent.state_dir), Path(intent.settings.storage_dir)
    if not state.is_dir() and step.will(f"+ {state}"):
        files.make_directory(state, 0o755)
    if not storage.is_dir() and step.will(f"+ {storage}"):
        files.make_directory(storage, 0o711)
        if system.has_selinux():
            process.run(["chcon", "--type=virt_image_t", storage], str(storage))
    if not step.check:
        with connect() as connection:
            connection.listAllNetworks()
    return result
