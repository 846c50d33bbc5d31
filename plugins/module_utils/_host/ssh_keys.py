"""SSH keys."""

from __future__ import annotations

import base64
import re
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from .._basics import process
from .._basics.errors import Failure

KEY = re.compile(r"((?:ssh|ecdsa|sk)-[-\w.@]+)\s+([A-Za-z0-9+/]+=*)(?:[ \t]+(.*))?")


def _is_whole(kind: str, encoded: str) -> bool:
    """Tell whether a key was pasted whole. It is a run of fields, each after its length; the first is its kind."""
    try:
        rest = base64.b64decode(encoded)
    except ValueError:
        return False
    fields = []
    while len(rest) >= 4 and len(rest) >= (end := 4 + int.from_bytes(rest[:4], "big")):
        fields.append(rest[4:end])
        rest = rest[end:]
    return not rest and len(fields) >= 2 and fields[0] == kind.encode()


def public_keys(texts: Sequence[str], name: str) -> list[str]:
    """Read the keys in these texts, one to a line, as in a .pub file."""
    text = "\n".join(texts)
    if "PRIVATE KEY" in text or "PuTTY-User-Key" in text:
        raise Failure(name, "it holds a private key", "Give the public one, from the .pub file.")
    keys: list[str] = []
    for line in map(str.strip, text.splitlines()):
        if not line or line.startswith("#"):
            continue
        number = len(keys) + 1
        match = KEY.fullmatch(line)
        if not match or not _is_whole(match[1], match[2]):
            raise Failure(name, f"entry {number} is not a whole SSH public key", "Give the one line of a .pub file.")
        keys.append(" ".join(filter(None, match.groups())))
    return list(dict.fromkeys(keys))


def without_comments(keys: Iterable[str]) -> set[str]:
    """Return each key's kind and content. Another comment does not make another key."""
    return {" ".join(key.split()[:2]) for key in keys if key.strip()}


def generate(comment: str, scratch: Path) -> tuple[str, str]:
    """Return a new private and public key. ECDSA also works on nodes in FIPS mode."""
    with tempfile.TemporaryDirectory(dir=scratch) as folder:
        path = Path(folder, "key")
        process.run(["ssh-keygen", "-q", "-t", "ecdsa", "-N", "", "-C", comment, "-f", path], "The cluster's SSH key")
        return path.read_text(), path.with_suffix(".pub").read_text().strip()
