"""htpasswd files with bcrypt, which is all that OpenShift reads."""

from __future__ import annotations

import os
import re
import tempfile
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor

from .._basics import process, values
from .._basics.errors import Failure


def user_name(value: object, name: str) -> str:
    word = values.text(value, name)
    if not re.fullmatch(r"[^\s:/%#-][^\s:/%]{0,252}", word) or not word.isprintable() or word in (".", "..", "~"):
        raise Failure(name, "a user's name is empty, or has a space or one of : / %", "Choose another name.")
    if re.search(r"""^[\[{"']|[\]}"']$""", word):
        raise Failure(name, "a user's name begins or ends with a bracket or a quote", "Write a list like [alice, bob].")
    return word


def _password(value: object, name: str, number: int) -> str:
    """Read one user's value. The name is not quoted in a refusal, since name and password may have been swapped."""
    if isinstance(value, Mapping):
        given = {str(key).strip().lower(): inner for key, inner in value.items()}
        if given.keys() - {"name", "password", "state"}:
            remedy = "Write it like {alice: PASSWORD}, or {alice: {state: absent}}."
            raise Failure(name, f"user number {number} has another key than password and state", remedy)
        if values.choice(given.get("state") or "present", f"{name} (state)", ("present", "absent")) == "absent":
            return ""
        value = given.get("password")
    # `echo` and a YAML block add a line end, which no login form could send.
    if isinstance(value, str):
        value = value.rstrip("\r\n")
    if not isinstance(value, str) or not 0 < len(value.encode()) <= 72 or re.search(r"[\0\r\n]", value):
        cause = f"the password of user number {number} is not text of 1 to 72 bytes in one line"
        raise Failure(name, cause, "Choose another, and put it in quotes.")
    return value


def users(value: object, name: str) -> dict[str, str]:
    """Read {name: password}, or a list of {name, password}. A user with `state: absent` gets an empty password."""
    if isinstance(value, list) and all(isinstance(each, Mapping) and "name" in each for each in value):
        value = {user_name(each["name"], name): each for each in value}
    if not isinstance(value, Mapping):
        raise Failure(name, "it is not a mapping of names to passwords", "Write it like {alice: PASSWORD}.")
    passwords = {}
    for number, user in enumerate(value, 1):
        password = _password(value[user], name, number)
        passwords[user_name(user, name)] = password
    return passwords


def _fits(password: str, hashed: str) -> bool:
    with tempfile.NamedTemporaryFile("w") as file:
        file.write(f"user:{hashed}\n")
        file.flush()
        return not process.attempt(["htpasswd", "-vi", file.name, "user"], stdin=password).returncode


def _hashed(password: str) -> str:
    done = process.attempt(["htpasswd", "-niB", "-C10", "user"], stdin=password)
    if done.returncode:
        remedy = "Install apache2-utils or httpd-tools on the lab host, or run with ocplab_prepare_host=true."
        raise Failure("ocplab_users", f"the passwords cannot be hashed ({done.stderr.strip()})", remedy)
    return done.stdout.strip().removeprefix("user:")


def hashes(content: str) -> dict[str, str]:
    """Return the hash of each user in a file."""
    entries = (line.partition(":") for line in content.splitlines())
    return {user: hashed.strip() for user, _, hashed in entries if hashed}


def text(hashes_by_user: Mapping[str, str]) -> str:
    return "".join(f"{user}:{hashed}\n" for user, hashed in hashes_by_user.items())


def updated(present: Mapping[str, str], passwords: Mapping[str, str]) -> dict[str, str]:
    """Return the hashes with these users. Other users stay, and so does a hash that still fits its password."""

    def hash_of(user: str) -> str:
        if user in present and _fits(passwords[user], present[user]):
            return present[user]
        return _hashed(passwords[user])

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return {**present, **dict(zip(passwords, pool.map(hash_of, passwords)))}
