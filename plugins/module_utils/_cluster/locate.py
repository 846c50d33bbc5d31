"""Find a cluster from its name alone."""

from __future__ import annotations

from pathlib import Path

from .._basics.errors import Failure
from .._virt import networks
from .._virt.connection import connect
from . import record
from .record import Record
from .settings import STATE_DIR


def state_dir(name: str, given: str | None) -> str:
    """A cluster that was made with another state directory names it in its network's metadata."""
    if given or Path(STATE_DIR, name, record.FILE).exists():
        return given or STATE_DIR
    try:
        with connect() as connection:
            network = networks.survey(connection).get(record.network_name(name))
    except Failure:
        return STATE_DIR
    return network.owner.state_dir if network and network.owner else STATE_DIR


def existing(name: str, given_state_dir: str | None) -> Record:
    folder = state_dir(name, given_state_dir)
    found = record.load(folder, name)
    if not found:
        known = ", ".join(record.names_in(folder)) or "none"
        raise Failure(
            f"Cluster {name}", f"it has no record in {folder}", f"Check ocplab_name. The clusters there are: {known}."
        )
    return found


def is_installed(name: str, given_state_dir: str | None) -> bool:
    found = record.load(state_dir(name, given_state_dir), name)
    return bool(found and found.installed)
