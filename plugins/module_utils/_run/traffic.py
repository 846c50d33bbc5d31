"""What a cluster's guests have downloaded and written. That shows progress while their API says nothing new."""

from __future__ import annotations

import contextlib
import time
from typing import NamedTuple

from .._basics.values import MIB, format_size
from .._model.plan import Plan
from .._store import access
from .._virt import domains, networks
from .._virt.connection import Unavailable, connect
from .step import Step

_SAMPLE_SECONDS = 5
# Each second, a cluster that is stuck downloads less than this, and each of its nodes writes less than this.
_DOWNLOAD_RATE = 128 * 1024
_WRITE_RATE = 8 * MIB


class Traffic(NamedTuple):
    """The counters of all guests, in bytes, at one moment of the host's monotonic clock."""

    moment: float
    downloaded: int
    written: int

    def __str__(self) -> str:
        return f"downloaded {format_size(self.downloaded)}, written {format_size(self.written)}"


def _measure(plan: Plan) -> Traffic:
    written = 0
    with contextlib.suppress(Unavailable), connect() as connection:
        written = sum(map(domains.bytes_written, access.vms(connection, plan).values()))
    return Traffic(time.monotonic(), networks.bytes_to_guests(plan.network.bridge), written)


def follow(step: Step) -> None:
    """Read the counters, and tell the step whether they have moved since the last sample."""
    now = _measure(step.plan)
    sample = Traffic(*step.kept.setdefault("traffic", now))
    seconds = now.moment - sample.moment
    if seconds < _SAMPLE_SECONDS:
        return
    step.kept["traffic"] = now
    is_downloading = now.downloaded - sample.downloaded > _DOWNLOAD_RATE * seconds
    is_writing = now.written - sample.written > _WRITE_RATE * len(step.plan.own_nodes) * seconds
    step.note_progress(is_progressing=is_downloading or is_writing)


def latest(step: Step) -> Traffic:
    """Return the last sample that `follow` has taken."""
    return Traffic(*step.kept["traffic"])
