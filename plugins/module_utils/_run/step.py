"""What each step of a job works with: the cluster, the run's lock and deadline, and the list of changes."""

from __future__ import annotations

import contextlib
import functools
import hashlib
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .._basics import locks
from .._basics.changes import Executor, unreported
from .._basics.errors import Failure
from .._basics.values import format_duration
from .._host import sleep
from .._model.interfaces import SOURCES
from .._model.plan import Plan
from .._model.variable import with_values
from .._model.variables import DEFAULT_NAME, DEFAULT_TIMEOUT, VARIABLES, Secrets, Settings
from .._store import locate, migration, ownership
from .._store.marks import tasks_folder
from .._store.record import Record
from .background import BackgroundTask
from .lock import Clock, Run, RunLock

Result = dict[str, Any]
# A call that waits returns after this many seconds at the latest, so that progress shows.
_SLICE = 8
# Past the deadline, a call gets this long to say in its own words what it was waiting for.
_GRACE = 10
# A default deadline stays this far ahead of the last progress, up to the longest timeout.
_TIME_AFTER_PROGRESS = 30 * 60
_MAX_DEFAULT_TIMEOUT = 12 * 3600


def required(options: Mapping[str, Any], name: str, why: str, example: str = "NAME") -> Any:
    """Return an option that this job cannot do without."""
    if name not in options:
        raise Failure(f"ocplab_{name}", f"it is not set, and {why}", f"Add -e ocplab_{name}={example}.")
    return options[name]


@dataclass(frozen=True)
class Call:
    """What the action plugin adds to a task's options. It calls a module again for as long as that is `pending`.

    `waited` is the seconds since the task's first call, and `resume` is what the last call wants the next to know.
    `input_problems` has a subject, a cause and a remedy for each option that the controller refused.
    `dry_run_grants` has what this run's other dry runs would have been granted on the same host.
    """

    run: Run
    clock: float
    waited: float = 0.0
    resume: Mapping[str, Any] = field(default_factory=dict)
    input_problems: Mapping[str, list[str]] = field(default_factory=dict)
    default_ssh_keys: list[str] = field(default_factory=list)
    dry_run_grants: list[list[Any]] = field(default_factory=list)


class Step:
    """One call of one of the roles' modules.

    `foreign` is the path that names a cluster made by other means, which has no record and no owner.
    `kept` goes from one call of a task to the next. `notices` are lines to show once, before the progress line.
    """

    def __init__(self, call: Call, options: Mapping[str, Any], *, check_mode: bool) -> None:
        self.call = call
        self.check_mode = check_mode
        self.executor = Executor(check_mode, self._save_record)
        self.name: str = options.get("name", DEFAULT_NAME)
        self.given_state_dir: str | None = options.get("state_dir")
        self.named_owner: str | None = options.get("owner")
        self.foreign: str | None = options.get("asset_dir") or options.get("kubeconfig")
        self.options = options
        self.kept: dict[str, Any] = dict(call.resume.get("kept", {}))
        self.notices: list[str] = []
        # How far the host's clock is ahead of the controller's.
        self.clock_offset = time.time() - call.clock
        self._called = time.monotonic()
        self._given_timeout: int | None = options.get("timeout")
        self._clock = Clock(self._called - call.waited, DEFAULT_TIMEOUT, asleep=sleep.seconds_asleep())
        self.use_timeout(self._given_timeout)
        # Whether this call has taken the lock anew, and whether it ends the job although it was told to keep it.
        self.is_new_job = self.is_last = False

    @property
    def subject(self) -> str:
        return f"Cluster {self.foreign or self.name}"

    def read_record(self) -> Record:
        """Return the cluster's record, for a user who may change it. The step does not save that record."""
        record = locate.existing(self.name, self.given_state_dir)
        ownership.check(self.name, record.plan.owner, self.named_owner)
        return record

    @functools.cached_property
    def record(self) -> Record:
        """The cluster's record, for a user who may change it. Outside check mode it is in the current format."""
        record = self.read_record()
        self.executor.apply(unreported(lambda: migration.migrate(record)))
        return record

    @property
    def has_begun(self) -> bool:
        """Tells a failure of the work itself from a refusal to begin it."""
        return bool(self.foreign) or "record" in vars(self)

    @property
    def plan(self) -> Plan:
        return self.record.plan

    @property
    def settings(self) -> Settings:
        """The cluster's settings, with the sources and the checks to skip that this job was given."""
        recorded = self.plan.settings
        given = self._given(*SOURCES, "boot_image_source")
        return with_values(
            recorded, {**given, "skip_checks": [*recorded.skip_checks, *self.options.get("skip_checks", ())]}
        )

    @property
    def secrets(self) -> Secrets:
        """The cluster's secrets, with those of the sources that this job was given."""
        self.record.refuse_without_secrets()
        return with_values(self.record.secrets, self._given(*SOURCES))

    def _given(self, *names: str) -> dict[str, Any]:
        fields = {VARIABLES[name].field for name in names}
        return {name: value for name, value in self.options.items() if name in fields}

    @property
    def identity(self) -> Result:
        """The options with which a later task names this cluster."""
        return {"name": self.name, "state_dir": self.plan.state_dir, "owner": self.plan.owner.name}

    def _save_record(self) -> None:
        if "record" in vars(self):
            self.record.save()

    @functools.cached_property
    def lock(self) -> RunLock:
        key = self.name
        if self.foreign:
            key = hashlib.sha256(self.foreign.encode()).hexdigest()
        return RunLock(Path(f"/run/ocplab-{key}.lock"), self.foreign or self.name, self.call.run)

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        """Take or renew the run's lock. The job's deadline counts from when the lock was first taken."""
        self.lock.refuse_if_held()
        # This waits for a killed run's last call, which may still be at work.
        with locks.lock_file(self.lock.call_path):
            holder = self.lock.own()
            self.is_new_job = not holder
            if holder:
                self._clock = holder.clock
                self.use_timeout(self._given_timeout)
                self._say_if_the_host_has_slept()
            self.lock.take(self._clock)
            if self.is_new_job:
                sleep.keep_awake(f"A job is running on cluster {self.name}", self.lock.is_ours)
            yield
            self.lock.take(self._clock)

    def _say_if_the_host_has_slept(self) -> None:
        slept = sleep.seconds_asleep() - self._clock.asleep
        if slept > 1:
            self._clock.asleep += slept
            self.notices.append(
                f"The host has slept for {format_duration(round(slept))}. That does not count against the timeout."
            )

    @property
    def timeout(self) -> int:
        return self._clock.timeout

    @property
    def exact_timeout(self) -> int | None:
        """The timeout if the user has given it, to this job or to the job that this one resumes."""
        return self.timeout if self._clock.is_exact else None

    def use_timeout(self, seconds: int | None) -> None:
        """Take a timeout that the user has given. The one that was given to this task comes first."""
        if self._given_timeout is not None:
            seconds = self._given_timeout
        if seconds is not None:
            self._clock.timeout = seconds
            self._clock.is_exact = True

    def raise_default_timeout(self, seconds: int) -> None:
        if not self._clock.is_exact:
            self._clock.timeout = max(self.timeout, min(seconds, _MAX_DEFAULT_TIMEOUT))

    @property
    def is_progressing(self) -> bool:
        """Whether data was moving at the last look, although the progress line may stay the same."""
        return bool(self.kept.get("is_progressing"))

    def note_progress(self, *, is_progressing: bool) -> None:
        """Note whether data is moving. While it is, a default deadline moves on."""
        self.kept["is_progressing"] = is_progressing
        if is_progressing:
            self.raise_default_timeout(int(self.elapsed) + _TIME_AFTER_PROGRESS)

    @property
    def elapsed(self) -> float:
        """The seconds for which the host has been awake since the job began."""
        return self._clock.elapsed

    @property
    def waited(self) -> float:
        """The seconds since this task began."""
        return self.call.waited + time.monotonic() - self._called

    @property
    def should_return(self) -> bool:
        """Tells a waiting step to return, to show progress or to fail."""
        return time.monotonic() - self._called > _SLICE or self.elapsed > self.timeout

    def is_overdue(self) -> bool:
        return self.elapsed > self.timeout + _GRACE and time.monotonic() - self._called > _GRACE

    def background_task(self, name: str) -> BackgroundTask:
        return BackgroundTask(tasks_folder(self.name), name)

    def await_task(self, task: BackgroundTask, work: Callable[[], Any], seconds: float = 2) -> Result | None:
        """Keep a background job going and wait a little for it. Return {"value": ...} once it has ended."""
        # What an earlier run began may have had other settings, or failed for a reason that is gone.
        if task.starter != self.call.run.id or not (task.running or task.has_result):
            task.start(work, self.call.run.id)
        task.wait(seconds)
        return task.collect()

    def _timed_out(self, stage: str, state: str) -> Failure:
        cause = f"ocplab_timeout ({format_duration(self.timeout)}) ran out at the stage '{stage}': {state}"
        remedy = "Everything is left as it is, and another run goes on from here."
        if self.is_progressing:
            remedy = f"Data was still being downloaded or written, so nothing may be wrong. {remedy}"
        return Failure(self.subject, cause, remedy, diagnose=self.has_begun and not self.is_progressing)

    def pending(self, stage: str, state: str, **resume: Any) -> Result:
        """Return the result with which the action plugin shows a line and calls again, or fail if the time is up."""
        if self.elapsed > self.timeout:
            raise self._timed_out(stage, state)
        pending = {
            "stage": stage,
            "state": state,
            "elapsed": self.elapsed,
            "timeout": self.timeout,
            "is_progressing": self.is_progressing,
            "notices": self.notices,
            "resume": {**resume, "kept": self.kept, "shown": [stage, state]},
        }
        return {"pending": pending}

    def pending_transfer(self, stage: str, task: BackgroundTask, **resume: Any) -> Result:
        """As `pending`, for a background job that copies data and reports how much."""
        self.note_progress(is_progressing=[stage, task.progress] != self.call.resume.get("shown"))
        return self.pending(stage, task.progress, **resume)
