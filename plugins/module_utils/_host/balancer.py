"""A HAProxy of the collection's own, with its own configuration and unit, that lets other machines reach clusters."""

from __future__ import annotations

import os
import re
import signal
import socket
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .._basics import files, locks, process
from .._basics.errors import Failure
from . import firewall, system

# 22623 serves Ignition configs, with their secrets, to anyone who asks. It is never among these.
PORTS = (6443, 443, 80)
NAME = "ocplab-haproxy"
# HAProxy reads the files of a directory in order: the front ends, and then one file for each cluster.
FOLDER = Path("/etc/ocplab/haproxy")
UNIT = Path(f"/etc/systemd/system/{NAME}.service")
PID_FILE = Path(f"/run/{NAME}.pid")
_FRONT = FOLDER / "00-front.cfg"
_SETTINGS = """global
  user haproxy
  group haproxy
defaults
  timeout connect 3s
  timeout client 1h
  timeout server 1h
  retries 3
  option redispatch 1
"""


@dataclass(frozen=True)
class Site:
    domain: str
    masters: Sequence[str]
    nodes: Sequence[str]

    @property
    def backends(self) -> str:
        """Every node is a candidate for the routers, and the health checks find those that run one."""
        ready = "  option httpchk GET /readyz\n"
        parts = [f"# {self.domain}\n"]
        for port, addresses in zip(PORTS, (self.masters, self.nodes, self.nodes)):
            parts += [
                f"backend {self.domain}:{port}\n  mode {'http' if port == 80 else 'tcp'}\n",
                ready * (port == 6443),
            ]
            extra = " check-ssl verify none" * (port == 6443)
            parts += [
                f"  server {address} {address}:{port} check inter 2s fall 2 rise 1{extra}\n" for address in addresses
            ]
        return "".join(parts)


def _front(domains: Sequence[str]) -> str:
    tls = "  mode tcp\n  tcp-request inspect-delay 5s\n  tcp-request content accept if { req.ssl_hello_type 1 }\n"
    tests = {
        6443: "req.ssl_sni -i api.{}",
        443: "req.ssl_sni -i -m end .apps.{}",
        80: "req.hdr(host),field(1,:) -i -m end .apps.{}",
    }
    parts = [_SETTINGS]
    for port, test in tests.items():
        parts += [
            f"frontend port:{port}\n  bind :{port}\n",
            "  mode http\n  timeout http-request 10s\n" if port == 80 else tls,
        ]
        parts += [f"  use_backend {domain}:{port} if {{ {test.format(domain)} }}\n" for domain in domains]
    return "".join(parts)


def _pid() -> int | None:
    pid = files.read(PID_FILE).strip()
    return int(pid) if pid.isdigit() and str(FOLDER) in files.read(Path(f"/proc/{pid}/cmdline")) else None


def port_holders() -> dict[int, str]:
    """Return who else listens on the ports that the balancer needs."""
    if _pid():
        return {}
    holders = {}
    for port in PORTS:
        with socket.socket() as probe:
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            try:
                probe.bind(("", port))
            except OSError:
                listed = process.attempt(["ss", "-Hltnp", f"sport = :{port}"]).stdout
                found = re.search(r'"([^"]+)",pid=(\d+)', listed)
                holders[port] = f"{found[1]} (process {found[2]})" if found else "another program"
    return holders


def _run() -> None:
    for port, holder in port_holders().items():
        raise Failure(f"Port {port}", f"{holder} listens on it", "Stop that, or set ocplab_expose=false.")
    haproxy, pid = process.which("haproxy") or "haproxy", _pid()
    process.run([haproxy, "-c", "-q", "-f", FOLDER], "HAProxy", "Run the host_prep playbook with ocplab_expose=true.")
    command = f"{haproxy} -f {FOLDER} -p {PID_FILE}"
    if not system.has_systemd():
        process.run([*command.split(), "-D", *(["-sf", str(pid)] if pid else [])], "HAProxy")
        return
    unit = (
        "[Unit]\nDescription=Access to ocplab clusters\nAfter=network.target\n"
        f"[Service]\nType=notify\nExecStart={command} -Ws\nExecReload=/bin/kill -USR2 $MAINPID\nRestart=on-failure\n"
        "[Install]\nWantedBy=multi-user.target\n"
    )
    files.write(UNIT, unit, 0o644)
    remedy = f"See `journalctl -u {NAME}`. Under SELinux, HAProxy needs `setsebool -P haproxy_connect_any on`."
    for action in ("enable", "reload-or-restart"):
        process.run(["systemctl", action, UNIT.name], UNIT.name, remedy)


def _shut_down() -> None:
    if UNIT.exists():
        process.run(["systemctl", "disable", "--now", UNIT.name], UNIT.name)
        UNIT.unlink()
        process.attempt(["systemctl", "daemon-reload"])
    while pid := _pid():
        os.kill(pid, signal.SIGTERM)
        time.sleep(0.05)
    PID_FILE.unlink(missing_ok=True)
    firewall.open_ports(NAME, (), check=False)
    files.remove(FOLDER)
    if not files.children(FOLDER.parent):
        FOLDER.parent.rmdir()


def ensure(cluster: str, site: Site | None, *, check: bool) -> bool:
    """Serve this cluster, or without a site no longer. The balancer exists only while it serves one."""
    if not site and not FOLDER.exists():
        return False
    with locks.mutex(NAME):
        path = FOLDER / f"cluster-{cluster}.cfg"
        sites = {each: files.read(each) for each in FOLDER.glob("cluster-*.cfg") if each != path}
        sites.update({path: site.backends} if site else {})
        front = _front(sorted((text.split()[1] for text in sites.values()), key=lambda domain: (-len(domain), domain)))
        # The running process is up to date if it began after the last change of a file.
        current = _pid() and all(each.stat().st_mtime <= PID_FILE.stat().st_mtime for each in FOLDER.glob("*.cfg"))
        stale = files.read(path) != sites.get(path, "") or files.read(_FRONT) != front or (bool(site) and not current)
        if check:
            return stale
        if not sites:
            _shut_down()
            return True
        if stale:
            files.make_directory(FOLDER, 0o755)
            if site:
                files.write(path, site.backends, 0o644)
            files.write(_FRONT, front, 0o644)
            if not site:
                path.unlink(missing_ok=True)
            _run()
            PID_FILE.touch()
        return bool(site and firewall.open_ports(NAME, PORTS, check=False)) or stale
