"""What each step of a job works with."""

from __future__ import annotations

import functools
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from .._basics.errors import Failure
from .._basics.jobs import Job
from .._basics.values import format_duration
from . import locate
from .hold import Hold
from .record import Record
from .settings import DEFAULT_NAME, Settings
from .variables import Given

Result = dict[str, Any]
# A call that waits returns after this many seconds at the latest, so that progress shows and the hold is renewed.
SLICE = 8


@dataclass
class Step:
    given: Given
    check: bool
    changes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    called: float = field(default_factory=time.monotonic)

    @functools.cached_property
    def name(self) -> str:
        return str(self.given.get("name", DEFAULT_NAME))

    @property
    def is_foreign(self) -> bool:
        """Is this about a cluster that was made by other means?"""
        return "asset_dir" in self.given or "kubeconfig" in self.given

    @functools.cached_property
    def hold(self) -> Hold:
        place = str(self.given.get("asset_dir") or self.given.get("kubeconfig"))
        return Hold(place.replace("/", "_")[-200:] if self.is_foreign else self.name, self.given.run)

    @functools.cached_property
    def record(self) -> Record:
        return locate.existing(self.name, self.given.get("state_dir"))

    def will(self, change: str) -> bool:
        """Note a change, as `+ made`, `~ altered` or `- removed`, and return whether to carry it out."""
        self.changes.append(change)
        return not self.check

    @property
    def timeout(self) -> int:
        return int(self.given.get("timeout", (Settings() if self.is_foreign else self.record.settings).timeout))

    @property
    def elapsed(self) -> float:
        return time.time() - self.hold.since

    @property
    def slice_is_over(self) -> bool:
        return time.monotonic() - self.called > SLICE

    def await_job(self, job: Job, work: Callable[[], Any], seconds: float = 2) -> Result | None:
        """Keep a job going and wait a little for it. Return {"value": ...} once it has ended."""
        deadline = time.monotonic() + seconds
        # What an earlier run began may have had other settings, or failed for a reason that is gone.
        if job.starter != self.given.run.id or not (job.running or job.has_result):
            job.start(work, self.given.run.id)
        while job.running and time.monotonic() < deadline:
            time.sleep(0.05)
        return job.collect()

    def pending(self, stage: str, state: str) -> Result:
        """Return the result with which the action plugin shows a line and calls again, or fail if the time is up."""
        if self.elapsed > self.timeout:
            raise Failure(
                "The cluster" if self.is_foreign else f"Cluster {self.name}",
                f"ocplab_timeout ({format_duration(self.timeout)}) ran out at the stage '{stage}': {state}",
                "Everything is left as it is, and another run goes on from here.",
                cause_unknown=True,
            )
        return {"pending": {"stage": stage, "state": state, "elapsed": self.elapsed, "timeout": self.timeout}}
