"""What the host's CPU, memory, disk and routes can offer."""

from __future__ import annotations

import fcntl
import ipaddress
import json
import os
import platform
import re
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

from .._basics import files, process
from .._basics.values import Subnet

_KVM_CREATE_VM = 0xAE01
_LEVELS = {
    2: "cx16 lahf_lm popcnt sse4_1 sse4_2 ssse3",
    3: "abm avx avx2 bmi1 bmi2 f16c fma movbe xsave",
}


def cpu_flags() -> set[str]:
    found = re.search(r"^flags\s*:(.*)", files.read(Path("/proc/cpuinfo")), re.MULTILINE)
    if not found:
        return set()
    return set(found[1].split())


def kvm_problem() -> str | None:
    """Say why KVM does not work, if it does not. libvirt lists it whenever /dev/kvm exists, so this makes a VM."""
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
    missing = []
    for lower_level in range(2, level + 1):
        missing += sorted(set(_LEVELS[lower_level].split()) - flags)
    return missing


def available_memory(meminfo: str, arcstats: str) -> int:
    """Return the bytes that a new guest can have. ZFS gives its cache back on demand, but Linux counts it as used."""
    arc = dict(re.findall(r"^(size|c_min)\s+\d+\s+(\d+)", arcstats, re.MULTILINE))
    reclaimable = max(int(arc.get("size", 0)) - int(arc.get("c_min", 0)), 0)
    return int(re.findall(r"MemAvailable:\s+(\d+) kB", meminfo)[0]) * 1024 + reclaimable


def memory() -> tuple[int, int]:
    """Return the total and the available bytes."""
    meminfo = files.read(Path("/proc/meminfo"))
    total = int(re.findall(r"MemTotal:\s+(\d+) kB", meminfo)[0]) * 1024
    return total, available_memory(meminfo, files.read(Path("/proc/spl/kstat/zfs/arcstats")))


def disable_copy_on_write(path: Path) -> None:
    """Switch copy-on-write off for an empty file, or for a directory's new files. Only btrfs has that switch."""
    process.attempt(["chattr", "+C", path])


def fsync_seconds(directory: Path) -> float:
    """Time writes like etcd's, for at most a second. Return the 90th percentile."""
    samples: list[float] = []
    # ZFS and older btrfs flush nothing for a file with no name.
    with tempfile.NamedTemporaryFile(prefix=".ocplab-fsync-", dir=directory, buffering=0) as file:
        disable_copy_on_write(Path(file.name))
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


def ask_ip(version: int, *arguments: str) -> list[dict[str, Any]]:
    """Return what the program `ip` lists for an address family."""
    done = process.attempt(["ip", "-json", f"-{version}", *arguments])
    listed: list[dict[str, Any]] = json.loads(done.stdout or "[]")
    return listed


def routes(version: int) -> list[tuple[Subnet, str]]:
    """Return each route's destination and device, in all tables, except those that stand for the whole internet."""
    found = []
    for route in ask_ip(version, "route", "show", "table", "all"):
        destination = ipaddress.ip_network(route["dst"].replace("default", "0.0.0.0/0"), strict=False)
        if destination.prefixlen >= {4: 8, 6: 16}[version]:
            found.append((destination, route.get("dev", "no device")))
    return found


def own_addresses(*device: str) -> set[str]:
    """Return the host's IPv4 addresses, or those of one interface."""
    found: set[str] = set()
    for link in ask_ip(4, "address", "show", *device):
        found.update(address["local"] for address in link.get("addr_info", ()) if address)
    return found


def outward_address(version: int) -> str | None:
    """Return the address that other machines are likeliest to reach this host at."""
    default_devices = [route.get("dev") for route in ask_ip(version, "route", "show", "default")]
    links = ask_ip(version, "address", "show", "scope", "global")
    links.sort(key=lambda link: link.get("ifname") not in default_devices)
    for link in links:
        if link.get("ifname", "lo").startswith(("virbr", "docker", "lo")):
            continue
        for address in link["addr_info"]:
            if address and not address.get("temporary"):
                return str(address["local"])
    return None
