"""The Kubernetes client: a release's own oc."""

from __future__ import annotations

import json
import re
import subprocess
import urllib.parse
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .._basics import process
from .._basics.errors import Failure
from . import manifests
from .redact import redact

Item = dict[str, Any]
_NO_VERDICT = re.compile(
    r"Unable to connect to the server|connection to the server .* was refused|dial tcp|connection reset|\bEOF\b"
    r"|http2: |TLS handshake timeout|deadline exceeded|Client\.Timeout|no answer within|etcdserver: "
    r"|\((ServiceUnavailable|InternalError|Timeout|ServerTimeout|TooManyRequests|Conflict|Unauthorized)\)"
    r"|currently unable to handle the request|apiserver is shutting down"
)


class ApiFailure(Failure):
    """The API did not do as asked. A wait rides these out."""


class ApiAway(ApiFailure):
    """The API gave no verdict on the request, so the same one may work later."""


class NotYet(ApiFailure):
    """The cluster lacks something that may still come, such as a catalog or a CRD."""


class OcCannotRun(ApiFailure):
    """The program did not start, which no wait mends."""


def condition(item: Item, kind: str) -> Item:
    """Return an object's condition of this type; empty if it has none."""
    conditions: list[Item] = (item.get("status") or {}).get("conditions") or []
    for entry in conditions:
        if entry.get("type") == kind:
            return entry
    return {}


def is_serving(pod: Item) -> bool:
    return condition(pod, "Ready").get("status") == "True" and not pod["metadata"].get("deletionTimestamp")


def reason_for_wait(failure: ApiFailure) -> str:
    """Say in a progress line why a look at the cluster failed."""
    if re.search(r"Unauthorized|must be logged in", failure.cause):
        return "the API does not accept the kubeconfig"
    if isinstance(failure, ApiAway) and "x509: " not in failure.cause:
        return "the API does not answer yet"
    return f"oc says: {failure.cause[:300]}"


def name_of(item: Item) -> str:
    return str(item["metadata"]["name"])


@dataclass(frozen=True)
class Oc:
    """With a `server_name`, that name's certificate is asked for in place of the one that the kubeconfig names.

    `addresses` are the nodes of a cluster whose names the host does not resolve. The first address is a master's.
    """

    program: str
    kubeconfig: Path
    server_name: str | None = None
    addresses: tuple[str, ...] = ()

    def check(self) -> None:
        if not process.which(self.program):
            raise Failure(self.program, "there is no such program on the lab host", "Give the path of oc.")
        if not self.kubeconfig.is_file():
            raise Failure(
                str(self.kubeconfig), "there is no such file on the lab host", "Give the path of a kubeconfig."
            )

    def command(self, *arguments: str, seconds: int) -> list[str]:
        # oc goes on without a cache that it cannot write, so it leaves nothing in anyone's home.
        options = [f"--kubeconfig={self.kubeconfig}", "--cache-dir=/dev/null", f"--request-timeout={seconds}s"]
        if self.server_name:
            options.append(f"--tls-server-name={self.server_name}")
        if self.addresses:
            options.append(f"--server=https://{self.addresses[0]}:6443")
        return [self.program, *options, *arguments]

    def attempt(self, *arguments: str, stdin: str = "", seconds: int = 10) -> subprocess.CompletedProcess[str]:
        command = self.command(*arguments, seconds=seconds)
        return process.attempt(command, stdin=stdin, env=process.direct_environment(), timeout=2 * seconds)

    def failure(self, done: subprocess.CompletedProcess[str], mask: Callable[[str], str] = str) -> ApiFailure:
        """Return a failed call as an error of the right kind. `mask` takes out the secrets that the call was given."""
        lines = []
        for line in redact(mask(done.stderr)).splitlines():
            if line.strip() and "memcache.go" not in line:
                lines.append(line)
        cause = " ".join(lines[-3:])[:800] or f"oc ended with status {done.returncode}"
        if done.returncode in (126, 127) or "GLIBC_" in cause:
            remedy = (
                "Use an oc for this host's CPU; for an old glibc, that of openshift-client-linux-ARCH-rhel8.tar.gz."
            )
            if not process.which(self.program):
                remedy = "For a cluster of the collection's, run create, which fetches it again."
            return OcCannotRun(self.program, f"it cannot run on this host ({cause})", remedy)
        subject, remedy = f"The cluster of {self.kubeconfig}", "Correct that and run again; doctor may say more."
        if _NO_VERDICT.search(done.stderr):
            return ApiAway(subject, cause, remedy)
        # While an aggregated API restarts, its kinds are missing from discovery.
        if "doesn't have a resource type" in done.stderr:
            return NotYet(subject, cause, remedy)
        return ApiFailure(subject, cause, remedy)

    def run(self, *arguments: str, stdin: str = "", seconds: int = 10) -> str:
        done = self.attempt(*arguments, stdin=stdin, seconds=seconds)
        if done.returncode:
            raise self.failure(done)
        return done.stdout

    def items(self, kinds: str, *arguments: str, seconds: int = 10) -> list[Item]:
        found: list[Item] = json.loads(self.run("get", kinds, *arguments, "--output=json", seconds=seconds))["items"]
        return found

    def find(self, kind: str, name: str, namespace: str = "default") -> Item | None:
        text = self.run("get", kind, name, f"--namespace={namespace}", "--ignore-not-found", "--output=json")
        if not text.strip():
            return None
        item: Item = json.loads(text)
        return item

    def save(self, item: Item) -> None:
        """Write an object back, or create it. Unlike a patch, this fails on a misspelt field or a stale read."""
        verb = "create"
        if "resourceVersion" in item["metadata"]:
            verb = "replace"
        done = self.attempt(verb, "--validate=strict", "--filename=-", stdin=json.dumps(item))
        if done.returncode:
            raise self.failure(done, manifests.masker(item))

    def domain(self) -> str | None:
        """Return the cluster's domain, if the kubeconfig names its API as api.DOMAIN."""
        clusters = json.loads(self.run("config", "view", "--minify", "--output=json"))["clusters"]
        if not clusters:
            return None
        cluster = clusters[0]["cluster"]
        host = cluster.get("tls-server-name") or urllib.parse.urlsplit(cluster.get("server", "")).hostname or ""
        label, _, domain = host.lower().partition(".")
        if label not in ("api", "api-int"):
            return None
        return domain
