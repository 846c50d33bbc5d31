"""One run at a time for each cluster, although a run is many short module calls.

A file names the run that holds the cluster. If the lab host can see that run's process, the hold ends with it.
Otherwise every call renews the hold, and it lapses when they stop.
"""

from __future__ import annotations

import contextlib
import dataclasses
import json
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from .._basics import files, locks, process
from .._basics.errors import Failure
from .._basics.values import format_duration
from .variables import Run

LAPSE = 30


@dataclass
class Hold:
    cluster: str
    run: Run
    since: float = 0.0
    keep: bool = True

    @property
    def _path(self) -> Path:
        return Path(f"/run/ocplab-{self.cluster}.hold")

    def _examine(self) -> float | None:
        """Return since when this run has held the cluster, or fail if another holds it."""
        try:
            saved = json.loads(files.read(self._path))
            holder, since, renewed = Run(**saved["run"]), float(saved["since"]), float(saved["renewed"])
        except (ValueError, KeyError, TypeError):
            return None
        if holder.id == self.run.id:
            return since
        visible = holder.machine == process.machine()
        if process.began(holder.pid) == holder.began if visible else time.time() - renewed < LAPSE:
            raise Failure(
                f"Cluster {self.cluster}",
                f"it is held by {holder.who} (process {holder.pid}), for {format_duration(time.time() - since)} now",
                f"Wait for that run, or end it. Its hold ends {'with it' if visible else f'{LAPSE} seconds after it'}.",
            )
        return None

    def _renew(self) -> None:
        saved = {"run": dataclasses.asdict(self.run), "since": self.since, "renewed": time.time()}
        files.write(self._path, json.dumps(saved))

    @contextlib.contextmanager
    def taken(self) -> Iterator[None]:
        """Hold the cluster for one call. A failure ends the run, and so the hold."""
        self._examine()
        # This waits for a killed run's last call, which may still be at work.
        with locks.mutex(f"Cluster {self.cluster}"):
            self.since = self._examine() or time.time()
            self._renew()
            try:
                yield
            except BaseException:
                self.keep = False
                raise
            finally:
                if self.keep:
                    self._renew()
                else:
                    self._path.unlink(missing_ok=True)
