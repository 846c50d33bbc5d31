"""The playbooks, run as a user runs them."""

import contextlib
import json
import os
import re
import signal
import subprocess
import tempfile
import threading
import time
from pathlib import Path

from .tools import domains, networks, sh

STATE = Path("/var/lib/ocplab")
OTHER_STATE = Path("/srv/state")
STORAGE = Path("/var/lib/libvirt/images/ocplab")
# A QEMU without a guest's name is libvirt's own, which it starts now and then to ask what QEMU can do.
OUR_PROCESSES = r"practice\.installer|AnsiballZ|qemu-system\S* -name guest=[^,]+|haproxy|swtpm socket|monitor link|redfish_service|--interface=inside"


class Play:
    """Keyword arguments are ocplab_ variables. They are passed in a file, so that none is in a process's arguments."""

    def __init__(
        self,
        playbook,
        *options,
        program="ansible-playbook",
        env=None,
        cwd="/",
        lab_vars=None,
        settle_time="0s",
        **variables,
    ):
        self.folder = tempfile.TemporaryDirectory()
        given, self.log = Path(self.folder.name, "vars.json"), Path(self.folder.name, "output")
        # The lab's operators report at once, unless a test makes them late.
        variables = {"settle_time": settle_time, **variables} if settle_time else variables
        given.write_text(json.dumps({f"ocplab_{name}": value for name, value in variables.items()}, default=str))
        if lab_vars or (lab_vars is None and playbook in ("create", "preflight")):
            options = ("-e", f"@{os.environ['OCPLAB_LAB_VARS']}", *options)
        target = playbook if "/" in str(playbook) else f"ocplab.libvirt.{playbook}"
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [program, target, *options, "-e", f"@{given}"],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                cwd=cwd,
                env={**os.environ, **(env or {})},
            )

    @property
    def output(self):
        return self.log.read_text()

    def reach(self, text):
        deadline = time.monotonic() + 600
        while text not in self.output and self.process.poll() is None and time.monotonic() < deadline:
            time.sleep(0.1)
        assert text in self.output, self.output
        return self

    def kill(self):
        """Kill the run and all that it is waiting for, as a lost controller or a cancelled job would."""

        def family(pid):
            with contextlib.suppress(OSError):
                os.kill(pid, signal.SIGSTOP)
                children = [
                    each
                    for task in Path(f"/proc/{pid}/task").iterdir()
                    for each in (task / "children").read_text().split()
                ]
                return [pid, *(each for child in children for each in family(int(child)))]
            return []

        for pid in family(self.process.pid) if self.process.poll() is None else ():
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        self.process.wait()
        return self

    def finish(self, *, fails=False):
        # A wait with a timeout looks only every 50 ms, which would show in the benchmarks.
        limit = threading.Timer(900, self.kill)
        limit.daemon = True
        limit.start()
        self.process.wait()
        limit.cancel()
        assert self.process.returncode != -signal.SIGKILL, f"It did not end:\n{self.output}"
        assert "Traceback" not in self.output, self.output
        assert bool(self.process.returncode) == fails, self.output
        return self

    @property
    def changed(self):
        return sum(map(int, re.findall(r" changed=(\d+)", self.output)))

    @property
    def words(self):
        return " ".join(self.output.replace('\\"', '"').split())


def play(playbook, *options, fails=False, **settings):
    return Play(playbook, *options, **settings).finish(fails=fails)


def tasks(listed, *options, **settings):
    with tempfile.NamedTemporaryFile("w", suffix=".yml") as file:
        json.dump([{"hosts": "localhost", "gather_facts": False, "tasks": listed}], file, default=str)
        file.flush()
        return play(file.name, *options, **settings)


def credentials(cluster):
    return (OTHER_STATE if (OTHER_STATE / cluster).exists() else STATE) / cluster / "auth"


def oc(*arguments, cluster="lab", **options):
    return sh("oc", "--kubeconfig", credentials(cluster) / "kubeconfig", "--cache-dir=/dev/null", *arguments, **options)


def conditions(kind, condition_type, cluster="lab", field="status"):
    """Return one condition of each object, by name; nothing while the API is away."""
    items = json.loads(oc("get", kind, "-o", "json", cluster=cluster, check=False) or "{}").get("items", [])
    found = {each["metadata"]["name"]: each.get("status", {}).get("conditions", []) for each in items}
    return {
        name: next((each.get(field) for each in listed if each["type"] == condition_type), None)
        for name, listed in found.items()
    }


def assert_healthy(nodes, cluster="lab"):
    ready = conditions("nodes", "Ready", cluster)
    assert {name: ready.get(name) for name in nodes} == dict.fromkeys(nodes, "True")
    assert set(conditions("co", "Available", cluster).values()) == {"True"}
    assert conditions("clusterversion", "Available", cluster) == {"version": "True"}


def running_commands():
    """Return the command line of each process, without those that have ended and wait to be reaped."""
    rows = [line.split(None, 1) for line in sh("ps", "-eww", "-o", "state=,args=").splitlines()]
    return [command for state, command in rows if state != "Z" and not command.startswith("[")]


def footprint():
    """Return all that a cluster could leave on the host, the cache aside."""
    roots = [
        STATE,
        OTHER_STATE,
        "/var/lib/libvirt/images",
        "/var/lib/libvirt/dnsmasq",
        "/var/lib/libvirt/qemu/nvram",
        "/var/lib/libvirt/swtpm",
        "/var/log/swtpm",
        "/var/log/libvirt/qemu",
        "/etc/libvirt",
        "/etc/ocplab",
    ]
    paths = {path for root in roots for path in Path(root).rglob("*")} | set(Path("/run").glob("*ocplab*"))
    # libvirt makes its own directories when it first needs them.
    ours = [path for path in paths if not path.is_dir() or path.parent in (STATE, OTHER_STATE, STORAGE / "clusters")]
    return {
        "files": sorted(str(path) for path in ours if not path.is_relative_to(STORAGE / "cache")),
        "domains": domains(),
        "networks": networks(),
        "hosts": Path("/etc/hosts").read_text(),
        "links": re.findall(r"^\S+", sh("ip", "-brief", "link"), re.MULTILINE),
        "rules": [line for line in sh("iptables-save").splitlines() if re.search("virbr|ocplab", line)],
        "proxied": sh("ip", "neighbour", "show", "proxy"),
        "namespaces": re.findall(r"ocplab\S+", sh("ip", "netns", "list")),
        "tables": re.findall(r"ocplab\S+", sh("nft", "list", "tables")),
        "processes": [found[0] for line in running_commands() if (found := re.search(OUR_PROCESSES, line))],
    }


def ssh(node, command, user="core", **options):
    return sh("ssh", "-F", credentials("lab") / "ssh_config", "-l", user, node, command, **options)
