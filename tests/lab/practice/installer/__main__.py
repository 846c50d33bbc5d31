"""The command line. The first argument is the launcher, into which oc wrote the release's version and image."""

import argparse
import signal
import sys
from pathlib import Path

from ..places import WORLD
from . import create, wait
from .log import Log

COMMANDS = {
    "create manifests": create.manifests,
    "create ignition-configs": create.ignition_configs,
    "wait-for bootstrap-complete": wait.bootstrap_complete,
    "wait-for install-complete": wait.install_complete,
}
REFUSED = {
    "create cluster": "cluster cannot be created with platform set to 'none'",
    "destroy cluster": "no platform configured in metadata",
}


class Build:
    def __init__(self, launcher):
        version, image, architecture = (line.split("\0")[0] for line in Path(launcher).read_text().split("\n")[-4:-1])
        self.version = version or "unreleased-master-9999-g0000000"
        self.image = image or "registry.ci.openshift.org/origin/release:4.20"
        self.architecture = architecture.removeprefix("linux/") or "unknown"
        self.minor = tuple(map(int, (version or "4.20").split(".")[:2]))


def main(launcher, *words):
    parser = argparse.ArgumentParser(prog="openshift-install")
    parser.add_argument("--dir", type=Path, default=Path())
    parser.add_argument("--log-level", default="info", choices=["debug", "info", "warn", "error"])
    parser.add_argument("command", nargs="+")
    arguments = parser.parse_intermixed_args(words)
    build, command = Build(launcher), " ".join(arguments.command)
    if command == "version":
        print(f"{launcher} {build.version}\nbuilt from commit {'0' * 40}\nrelease image {build.image}")
        print(f"release architecture {build.architecture}")
        return
    if command == "coreos print-stream-json":
        print((WORLD / "stream.json").read_text())
        return
    arguments.dir.mkdir(parents=True, exist_ok=True)
    log = Log(arguments.dir, arguments.log_level)
    log("debug", f"OpenShift Installer {build.version}")

    def interrupted(*_):
        log("warning", "Received interrupt signal")
        sys.exit(8)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, interrupted)
    if command not in COMMANDS:
        log.fail(1, REFUSED.get(command, f'Error executing openshift-install: unknown command "{command}"'))
    COMMANDS[command](arguments.dir, log, build)


main(*sys.argv[1:])
