"""Write the record, and claim the cluster's name and subnet on the host."""

from __future__ import annotations

import dataclasses
import importlib.util
import os
import time
import uuid
from collections.abc import Mapping
from typing import Any

from .._basics import files, locks
from .._basics.errors import Failure
from .._basics.values import format_size
from .._release.cache import no_pruning
from .._release.release import Release
from .._virt.connection import connect
from .._virt.ownership import owner_of_directory
from . import network, preflight, remote
from .checks import conflicts
from .checks.problem import Virt
from .checks.release import verify_signature
from .intent import Intent, show
from .record import Record
from .step import Result, Step


def _new_record(intent: Intent, release: Release, virt: Virt) -> Record:
    """The credentials will belong to the user who ran the playbook."""
    user = int(os.environ.get("SUDO_UID", 0)), int(os.environ.get("SUDO_GID", 0))
    settings = dataclasses.replace(intent.settings, subnet=str(conflicts.choose_subnet(intent, virt)))
    return Record(intent.name, intent.state_dir, str(uuid.uuid4()), time.time(), user, settings, release)


def _describe(step: Step, before: Record | None, after: Record) -> None:
    settings = after.settings
    if not before:
        step.will(f"+ record and credentials in {after.folder}")
    if not before or before.release != after.release:
        step.will(f"+ release {after.release.version}, {after.release.pullspec}")
    for key, value in vars(settings).items():
        if before and (old := getattr(before.settings, key)) != value:
            step.will(f"~ {key}: {show(key, old)} -> {show(key, value)}")
    if step.check:
        _foretell(step, before, after)


def _foretell(step: Step, before: Record | None, after: Record) -> None:
    """The later steps work from the record, so in check mode they cannot see what it would bring about."""
    settings = after.settings
    had, has = before.settings.node_names() if before else {}, settings.node_names()
    if not before:
        step.will(f"+ network {after.network}, {after.subnet}, and the host's DNS for {after.domain}")
    for name, role in has.items():
        if name not in had:
            vcpus, memory, disk = settings.size(role)
            step.will(f"+ domain {after.name}-{name}: {vcpus} vCPUs, {format_size(memory)}, a {format_size(disk)} disk")
    if after.fixups_due and not before:
        step.will(f"+ fix-ups: {', '.join(after.fixups_due)}")
    for name in had.keys() - has.keys():
        step.will(f"- domain {after.name}-{name}, after a drain")


def _store(record: Record) -> None:
    """The record comes first, so that `destroy` finds whatever a killed run has made."""
    files.make_directory(record.folder, 0o711)
    with no_pruning():
        record.save()
        files.make_directory(record.disks, 0o711)
        record.owner.mark(record.disks)
    for folder in (record.folder, record.disks):
        folder.chmod(0o711)


def run(step: Step, resolved: Mapping[str, Any] | None) -> Result:
    intent = Intent.read(step.given)
    for failure in intent.problems.values():
        raise failure
    before, release = intent.record, preflight.chosen_release(intent, resolved)
    if not release:
        raise Failure(f"Cluster {intent.name}", "another run removed it just now", "Run again.")
    if before:
        before.refuse_half_reverted()
    bare = step.check and not importlib.util.find_spec("libvirt")
    if not intent.release and not bare:
        verify_signature(*remote.clients(intent.settings), intent.settings, release)
    if bare:
        record = _updated(intent, release, Virt())
        _describe(step, before, record)
    else:
        with locks.mutex("The host's subnets"), connect() as connection:
            virt = Virt.survey(connection)
            # Another cluster may have come since preflight, and no skipping makes someone else's domain ours.
            found = [*conflicts.names(intent, virt), *(() if before else conflicts.subnet(intent, virt))]
            preflight.refuse(
                intent,
                [each for each in found if each.check == "names" or each.check not in intent.settings.skip_checks],
            )
            record = _updated(intent, release, virt)
            _describe(step, before, record)
            if not step.check:
                if not before or record.as_document() != before.as_document() or not owner_of_directory(record.disks):
                    _store(record)
                network.define(step, connection, record)
    settings = record.settings
    return {
        "recorded": bool(before) or not step.check,
        "subnet": settings.subnet,
        "masters": settings.masters,
        "workers": settings.workers,
        "booted": record.booted,
        "has_downloads": record.booted
        and (record.tools / "oc").exists()
        and record.cache.image(str(record.boot_image)).exists(),
    }


def _updated(intent: Intent, release: Release, virt: Virt) -> Record:
    before = intent.record
    record = (
        dataclasses.replace(before, settings=intent.settings, release=release)
        if before
        else _new_record(intent, release, virt)
    )
    # They wait in the record, so that a resumed install gets them even if it does not mention them.
    record.fixups_due = {**record.fixups_due, **intent.fixups}
    return record
