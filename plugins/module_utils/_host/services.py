"""Small programs that run on the host for as long as a cluster exists.

Each service is a directory with a shell script. systemd runs the script, also after a reboot. On a host without
systemd the script is a detached process.
"""

from __future__ import annotations

import contextlib
import os
import signal
import subprocess
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from .._basics import deadline, files, locks, process
from .._basics.changes import Change, remove
from . import system

FOLDER = Path("/etc/ocplab/services")
_STOP_SECONDS = 10


@dataclass(frozen=True)
class Service:
    """One such program. Its files are `run`, perhaps `undo`, and any that those two need.

    `run` must not end. `undo` takes back what `run` has done to the host. Both start in the service's directory.
    """

    name: str

    @property
    def folder(self) -> Path:
        return FOLDER / self.name

    @property
    def _unit(self) -> Path:
        return system.UNITS / f"{self.name}.service"

    @property
    def _pid_file(self) -> Path:
        return Path(f"/run/{self.name}.pid")

    @property
    def log(self) -> str:
        """Where people find the service's messages."""
        return f"`journalctl -u {self.name}`" if system.has_systemd() else f"{self.folder}/log"

    def _pid(self) -> int | None:
        pid, _, began = files.read(self._pid_file).partition(" ")
        return int(pid) if pid and process.began(int(pid)) == began else None

    @property
    def is_running(self) -> bool:
        if system.has_systemd():
            return system.is_enabled(self._unit) and bool(system.active_units(self._unit.name))
        return bool(self._pid())

    def _stop(self) -> None:
        if self._unit.exists():
            process.run(["systemctl", "stop", self._unit.name], self._unit.name)
        if pid := self._pid():
            os.killpg(pid, signal.SIGKILL)
            deadline.poll(lambda: not self._pid(), _STOP_SECONDS, pause=0.01)
        if (self.folder / "undo").exists():
            process.attempt(["sh", "undo"], cwd=self.folder)

    def _start_unit(self, description: str) -> None:
        """The unit runs before the guests resume at boot, and until they have shut down."""
        unit = f"""[Unit]
Description={description}
After=network.target
Before=libvirt-guests.service
StartLimitIntervalSec=0

[Service]
WorkingDirectory={self.folder}
ExecStart=/bin/sh run
Restart=always
RestartSec=2

[Install]
WantedBy=multi-user.target
"""
        files.write(self._unit, unit, 0o644)
        process.run(["systemctl", "enable", "--now", self._unit.name], self._unit.name, f"See {self.log}.")

    def _start_process(self) -> None:
        with (self.folder / "log").open("w") as log:
            started = subprocess.Popen(
                ["sh", "run"],
                cwd=self.folder,
                env={"PATH": "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        files.write(self._pid_file, f"{started.pid} {process.began(started.pid)}")

    def restart(self, description: str, contents: Mapping[str, str]) -> None:
        """Run the service with these files."""
        self._stop()
        # A directory that another cluster's `destroy` has found empty may go at any moment.
        with locks.host():
            files.make_directory(self.folder, 0o700)
        for name, text in contents.items():
            files.write(self.folder / name, text)
        if system.has_systemd():
            self._start_unit(description)
        else:
            self._start_process()

    def is_current(self, contents: Mapping[str, str]) -> bool:
        """Tell whether the service runs with these files."""
        return all(files.read(self.folder / name) == text for name, text in contents.items()) and self.is_running

    def _remove(self) -> None:
        self._stop()
        if self._unit.exists():
            process.run(["systemctl", "disable", "--no-reload", self._unit.name], self._unit.name)
            self._unit.unlink()
            process.attempt(["systemctl", "daemon-reload"])
        self._pid_file.unlink(missing_ok=True)
        files.remove_scratch(self.folder)
        with locks.host(), contextlib.suppress(OSError):
            FOLDER.rmdir()
            FOLDER.parent.rmdir()

    def removal(self) -> Iterator[Change]:
        if self.folder.exists():
            yield remove(f"service {self.name}", self._remove)
