"""Open the archive that a job's options name, and say what the archive holds."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from .._basics.values import format_time
from .._inputs import clients
from .._model.variable import with_values
from .._model.variables import STATE_DIR, Secrets, Settings
from .._run.step import Result, Step, required
from . import contents, unpacking
from .reader import Archive


def archive_in(options: Mapping[str, Any]) -> Archive:
    location = required(options, "archive", "it has no default", "PATH")
    sources, _ = clients.for_release(with_values(Settings(), options), with_values(Secrets(), options))
    return Archive(sources.web, location)


def describe(_step: Step, options: Mapping[str, Any]) -> Result:
    """Say which cluster an archive holds, once its head has passed every check."""
    archive = archive_in(options)
    plan = contents.record_in(archive, STATE_DIR).plan
    unpacking.check_disks(archive, plan)
    facts = {"name": plan.name, "domain": plan.domain, "subnet": plan.settings.subnet, "version": plan.current.version}
    facts.update(name_here=options.get("name", plan.name))
    return {
        **facts,
        "copies": options.get("copies", 0),
        "nodes": [node.name for node in plan.nodes],
        "saved": format_time(archive.manifest["saved"]),
    }
