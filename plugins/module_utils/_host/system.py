"""Small facts about the host's system."""

from __future__ import annotations

import re
import shlex
from pathlib import Path

from .._basics import files, process

UNITS = Path("/etc/systemd/system")


def has_systemd() -> bool:
    return Path("/run/systemd/system").is_dir()


def is_enabled(unit: Path) -> bool:
    return (UNITS / "multi-user.target.wants" / unit.name).exists()


def has_selinux() -> bool:
    return Path("/sys/fs/selinux/enforce").exists()


def units(*names: str) -> dict[str, dict[str, str]]:
    """Return the LoadState, ActiveState and UnitFileState of each systemd unit that exists."""
    if not has_systemd():
        return {}
    shown = process.attempt(["systemctl", "show", "--property=LoadState,ActiveState,UnitFileState", *names]).stdout
    states = {}
    for name, block in zip(names, shown.split("\n\n")):
        state = dict(re.findall(r"(\w+)=(.*)", block))
        if state.get("LoadState") not in (None, "not-found"):
            states[name] = state
    return states


def active_units(*names: str) -> list[str]:
    active = []
    for name, state in units(*names).items():
        if state["ActiveState"] == "active":
            active.append(name)
    return active


def os_release() -> dict[str, str]:
    fields = {}
    for word in shlex.split(files.read(Path("/etc/os-release")), comments=True):
        name, _, value = word.partition("=")
        fields[name] = value
    return fields


def uptime() -> float:
    """Return the seconds since boot: a clock that all processes share, and that no one can set."""
    return float(files.read(Path("/proc/uptime")).split()[0])


def boot_time() -> float:
    return float(re.findall(r"^btime (\d+)", files.read(Path("/proc/stat")), re.MULTILINE)[0])


def open_files() -> dict[tuple[int, int], str]:
    """Return, by inode, the id of a process that has each file open or runs it."""
    found = {}
    for folder in Path("/proc").glob("[0-9]*"):
        try:
            links = [folder / "exe", *(folder / "fd").iterdir()]
        except OSError:
            continue
        for link in links:
            try:
                status = link.stat()
            except OSError:
                continue
            found[status.st_dev, status.st_ino] = folder.name
    return found
