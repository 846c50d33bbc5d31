"""Add a CA to a kubeconfig, and leave every other byte of it as it is."""

from __future__ import annotations

import base64
import json
import re
import stat
import urllib.parse
from collections.abc import Iterator
from pathlib import Path

from .._basics import files
from .._basics.changes import Change, alter
from .oc import Oc


def authority_changes(oc: Oc, path: Path, domain: str, authority: str) -> Iterator[Change]:
    """List the change that makes the entries for api.DOMAIN trust this CA too. A link is not followed."""
    if path.is_symlink() or not path.is_file():
        return
    before = after = path.read_bytes()
    for entry in json.loads(Oc(oc.program, path).run("config", "view", "--raw", "--output=json"))["clusters"] or []:
        cluster = entry["cluster"]
        host = cluster.get("tls-server-name") or urllib.parse.urlsplit(cluster.get("server", "")).hostname
        encoded = cluster.get("certificate-authority-data")
        if host == f"api.{domain}" and encoded and authority.encode() not in (trusted := base64.b64decode(encoded)):
            # The lookahead keeps this from matching the start of a longer bundle.
            whole = re.escape(encoded.encode()) + rb"(?![A-Za-z0-9+/=])"
            after = re.sub(whole, base64.b64encode(trusted.rstrip() + b"\n" + authority.encode()), after)
    if after != before:
        status = path.stat()
        owner = (status.st_uid, status.st_gid)
        yield alter(str(path), lambda: files.write(path, after, stat.S_IMODE(status.st_mode), owner))


def with_address(text: str, address: str) -> str:
    """Return an installer's kubeconfig that reaches the API at this address, and still verifies the API's name."""
    return re.sub(
        r"^( +)server: https://(\S+):6443$",
        rf"\1server: https://{address}:6443\n\1tls-server-name: \2",
        text,
        flags=re.MULTILINE,
    )


def with_client(text: str, certificate: str, key: str) -> str:
    """Return an installer's kubeconfig with another client certificate."""
    for field, pem in (("client-certificate-data", certificate), ("client-key-data", key)):
        text = re.sub(rf"{field}: \S+", f"{field}: {base64.b64encode(pem.encode()).decode()}", text)
    return text
