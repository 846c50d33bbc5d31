"""openshift-install."""

from __future__ import annotations

import json
import re
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .._basics import files, process
from .._basics.bindings import yaml
from .._basics.errors import Failure
from .redact import redact

LOG = ".openshift_install.log"
# The exit statuses of a wait that timed out or was interrupted. The cluster itself carries on.
_WAIT_AGAIN = (5, 6, 7, 8)


@dataclass(frozen=True)
class Identity:
    version: str
    image: str


@dataclass(frozen=True)
class Installer:
    """`secrets` are kept out of messages: the installer quotes the values that it refuses."""

    program: Path
    secrets: Sequence[str] = field(default=(), repr=False)

    def _attempt(self, *arguments: str | Path, override: str | None = None) -> subprocess.CompletedProcess[str]:
        environment = process.direct_environment()
        if override:
            environment["OPENSHIFT_INSTALL_RELEASE_IMAGE_OVERRIDE"] = override
        return process.attempt([self.program, *arguments], env=environment, timeout=None)

    def _failure(self, what: str, done: subprocess.CompletedProcess[str], remedy: str) -> Failure:
        errors = re.findall(r"^level=(?:error|fatal) msg=(.*)", done.stderr, re.MULTILINE) or done.stderr.splitlines()
        return Failure(
            str(self.program), f"`{what}` failed: {redact(' '.join(errors[-5:]), self.secrets)[:1500]}", remedy
        )

    def _output(self, what: str) -> str:
        done = self._attempt(*what.split())
        if done.returncode:
            raise self._failure(what, done, "Check that this is an openshift-install that runs on the lab host.")
        return done.stdout

    def identity(self) -> Identity:
        text = self._output("version")
        image = re.search(r"^release image (\S+)", text, re.MULTILINE)
        if not image:
            raise Failure(
                str(self.program), "its `version` names no release image", "Give the path of an openshift-install."
            )
        return Identity(text.splitlines()[0].removeprefix(str(self.program)).strip(), image[1])

    def boot_images(self) -> str:
        return self._output("coreos print-stream-json")

    def _create(self, target: str, directory: Path, override: str | None) -> None:
        done = self._attempt("create", target, "--dir", directory, override=override)
        remedy = "Correct ocplab_install_config or ocplab_manifests, and run again."
        if done.returncode:
            raise self._failure(f"create {target}", done, remedy)
        # Most versions only warn about a misspelt key, and then install without it.
        if unknown := re.search(r'unknown field \\?"([^"\\]*)', done.stderr):
            raise Failure("ocplab_install_config", f"this installer does not know the key {unknown[1]}", remedy)

    def make_ignition(
        self, directory: Path, config: dict[str, Any], manifests: Sequence[dict[str, Any]], override: str | None
    ) -> None:
        """Fill an empty directory. `override` is the release image, where the installer's own is not the one wanted."""
        files.write(directory / "install-config.yaml", yaml.safe_dump(config, sort_keys=False))
        if manifests:
            self._create("manifests", directory, override)
            for number, manifest in enumerate(manifests):
                files.write(directory / "openshift" / f"99_ocplab_{number:04}.json", json.dumps(manifest))
        self._create("ignition-configs", directory, override)

    def wait_for(self, event: str, directory: Path) -> bool:
        """Return whether the event came before the installer's own time ran out."""
        done = self._attempt("wait-for", event, "--dir", directory)
        if done.returncode > 0 and done.returncode not in _WAIT_AGAIN:
            raise self._failure(f"wait-for {event}", done, f"See {directory / LOG}, and run again.")
        if done.returncode:
            # Some errors end a wait at once; do not ask the API again straight away.
            time.sleep(1)
        return not done.returncode
