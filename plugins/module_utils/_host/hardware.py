"""What the host's CPU, memory, disk and routes can offer."""

from __future__ import annotations

import fcntl
import json
import os
import platform
import re
import subprocess
import tempfile
import time
from ipaddress import IPv4Network
from pathlib import Path

from .._basics import files, process

_KVM_CREATE_VM = 0xAE01
_LEVELS = {
    2: "cx16 lahf_lm popcnt sse4_1 sse4_2 ssse3",
    3: "abm avx avx2 bmi1 bmi2 f16c fma movbe xsave",
}


def cpu_flags() -> set[str]:
    found = re.search(r"^flags\s*:(.*)", files.read(Path("/proc/cpuinfo")), re.MULTILINE)
    return set(found[1].split()) if found else set()


def kvm_problem() -> str | None:
    """libvirt lists KVM whenever /dev/kvm exists, so look at the CPU and make a VM."""
    if platform.machine() == "x86_64" and not cpu_flags() & {"vmx", "svm"}:
        return "the CPU has no vmx or svm flag"
    try:
        with open("/dev/kvm", "r+b", buffering=0) as device:
            os.close(fcntl.ioctl(device, _KVM_CREATE_VM, 0))
    except OSError as error:
        return f"/dev/kvm: {error.strerror}"
    return None


def missing_flags(level: int, flags: set[str]) -> list[str]:
    """Return what these CPU flags lack of an x86-64 level."""
    return [flag for each, needed in _LEVELS.items() if each <= level for flag in needed.split() if flag not in flags]


def memory() -> tuple[int, int]:
    """Return the total and the available bytes."""
    sizes = dict(re.findall(r"(\w+):\s+(\d+) kB", files.read(Path("/proc/meminfo"))))
    return int(sizes["MemTotal"]) * 1024, int(sizes["MemAvailable"]) * 1024


def fsync_seconds(directory: Path) -> float:
    """Time writes like etcd's, for at most a second, in a file with no name. Return the 90th percentile."""
    samples: list[float] = []
    with tempfile.TemporaryFile(dir=directory, buffering=0) as file:
        while len(samples) < 50 and sum(samples) < 1:
            file.write(os.urandom(2300))
            started = time.monotonic()
            os.fdatasync(file.fileno())
            samples.append(time.monotonic() - started)
    return sorted(samples)[len(samples) * 9 // 10]


def closed_directory(path: Path, user: int, group: int) -> Path | None:
    """Return the first directory on the way to this path that the user cannot enter. The kernel judges."""
    real = files.nearest_existing(path).resolve()
    for directory in reversed([real, *real.parents]):
        test = ["/bin/sh", "-c", 'test -x "$0"', str(directory)]
        if directory.stat().st_mode & 0o111 != 0o111 and subprocess.call(test, user=user, group=group, extra_groups=[]):
            return directory
    return None


def routes() -> list[tuple[IPv4Network, str]]:
    """Return each route's destination and device, in all tables, except those that stand for the whole internet."""
    listed = json.loads(process.attempt(["ip", "-json", "-4", "route", "show", "table", "all"]).stdout or "[]")
    found = [
        (IPv4Network(each["dst"], strict=False), each.get("dev", "no device"))
        for each in listed
        if each["dst"] != "default"
    ]
    return [(network, device) for network, device in found if network.prefixlen >= 8]


def outward_address() -> str | None:
    """Return the address that other machines are likeliest to reach this host at."""
    defaults = json.loads(process.attempt(["ip", "-json", "-4", "route", "show", "default"]).stdout or "[]")
    links = json.loads(process.attempt(["ip", "-json", "-4", "address", "show", "scope", "global"]).stdout or "[]")
    links = [link for link in links if not link.get("ifname", "lo").startswith(("virbr", "docker", "lo"))]
    links.sort(key=lambda link: link["ifname"] not in [route.get("dev") for route in defaults])
    return next((str(each["local"]) for link in links for each in link["addr_info"] if each), None)
