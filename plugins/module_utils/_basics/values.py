"""Values as people type them. Each parser takes the value and the name to blame if it is bad."""

from __future__ import annotations

import ipaddress
import os
import re
import urllib.parse
from collections.abc import Callable, Iterable
from typing import Any, Union

from .errors import Failure

Address = Union[ipaddress.IPv4Address, ipaddress.IPv6Address]
MIB = 2**20
GIB = 2**30
_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400, "w": 604800}
_PERIOD = r"(\d{1,9}(?:\.\d+)?) *(s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?|w(?:eeks?)?) *"


def shown(value: object) -> str:
    """Quote a bad value for a message."""
    quoted = repr(value)
    return quoted if len(quoted) <= 120 else f"{quoted[:100]}..."


def text(value: object, name: str) -> str:
    if isinstance(value, bool) or not isinstance(value, (str, int, float)):
        raise Failure(name, f"text is needed, not a {type(value).__name__}", "Give one value, in quotes.")
    return str(value).lstrip("\ufeff").strip()


def integer(value: object, name: str, least: int, most: int) -> int:
    match = re.fullmatch(r"\+?([0-9]{1,9})(\.0*)?", text(value, name))
    if not match or not least <= int(match[1]) <= most:
        raise Failure(name, f"{shown(value)} is not a whole number from {least} to {most}", "Give one that is.")
    return int(match[1])


def boolean(value: object, name: str) -> bool:
    word = str(value).strip().lower()
    if word not in ("true", "yes", "on", "1", "false", "no", "off", "0"):
        raise Failure(name, f"{shown(value)} is neither true nor false", "Give one of those.")
    return word in ("true", "yes", "on", "1")


def choice(value: object, name: str, choices: Iterable[str]) -> str:
    word = text(value, name).lower()
    if word not in choices:
        raise Failure(name, f"{shown(value)} is not known", f"Give one of: {', '.join(choices)}.")
    return word


def size(value: object, name: str) -> int:
    """Return bytes. Every unit is binary, so 16G, 16GB and 16GiB are the same."""
    word = text(value, name).lower()
    match = re.fullmatch(r"([0-9]{1,18}(?:\.[0-9]+)?) *(?:([kmgt])i?b?|(b))?", word)
    if not match:
        raise Failure(name, f"{shown(value)} is not a size", "Write it like 16G or 512M.")
    number = float(match[1])
    if not match[2] and not match[3] and 0 < number < MIB:
        raise Failure(name, f"{shown(value)} has no unit", f"Add one, as in {word}G or {word}M.")
    return int(number * (1 << 10 * " kmgt".index(match[2] or " ")))


def duration(value: object, name: str) -> int:
    """Return seconds."""
    word = text(value, name).lower()
    if word != "0" and not re.fullmatch(f"(?:{_PERIOD})+", word):
        raise Failure(name, f"{shown(value)} is not a length of time with a unit", "Write it like 90m, 1h30m or 30d.")
    return int(sum(float(number) * _SECONDS[unit[0]] for number, unit in re.findall(_PERIOD, word)))


def dns_name(value: object, name: str, *, underscores: bool = False) -> str:
    """Return the name in lower case, without a final dot."""
    given = text(value, name)
    word = given.lower().removesuffix(".")
    edge = "a-z0-9_" if underscores else "a-z0-9"
    label = f"[{edge}](?:[-{edge}]{{0,61}}[{edge}])?"
    if len(word) > 253 or not given.isascii() or not re.fullmatch(rf"{label}(?:\.{label})*", word):
        raise Failure(
            name,
            f"{shown(value)} is not a DNS name",
            "Use letters, digits and inner hyphens: at most 63 between dots and 253 in all.",
        )
    return word


def address(value: object, name: str) -> Address:
    word = text(value, name)
    try:
        if "%" not in word:
            return ipaddress.ip_address(word)
    except ValueError:
        pass
    raise Failure(name, f"{shown(value)} is not an IP address", "Write it like 192.168.126.11 or fd00::11.")


def host_path(value: object, name: str) -> str:
    path = os.path.expanduser(text(value, name))
    if not os.path.isabs(path) or not path.isprintable():
        raise Failure(name, f"{shown(value)} is not an absolute path", "Give the full path on the lab host.")
    return os.path.normpath(path)


def location(value: object, name: str) -> str:
    """Return an http or https URL without a final slash, or a path on the lab host."""
    word = text(value, name)
    if word.startswith(("/", "~", "file:///")):
        return host_path(word.removeprefix("file://"), name)
    if re.match(r"[^/]*//[^/]*@", word):
        raise Failure(name, "the URL holds a user name or password", "Give a URL that needs none, or a local copy.")
    try:
        url = urllib.parse.urlsplit(word)
        if url.scheme in ("http", "https") and url.hostname and url.port != 0 and re.fullmatch(r"[!-~]+", word):
            return url.geturl().rstrip("/")
    except ValueError:
        pass
    raise Failure(name, f"{shown(value)} is not an http or https URL or an absolute path", "Give one of those.")


def items(value: object, name: str, parse: Callable[[Any, str], Any] = text) -> list[Any]:
    """Read a list, or text with commas or white space between its items."""
    parts = value if isinstance(value, list) else re.split(r"[\s,]+", text(value, name))
    return [parse(part, name) for part in parts if part != ""]


def format_size(count: float) -> str:
    power = min(max(int(count).bit_length() - 1, 0) // 10, 4)
    return f"{count / 1024**power:.1f}".removesuffix(".0") + "BKMGT"[power]


def format_duration(seconds: float) -> str:
    whole = max(int(seconds), 0)
    for big, small in ("dh", "hm", "ms"):
        if whole >= _SECONDS[big]:
            rest = whole % _SECONDS[big] // _SECONDS[small]
            return f"{whole // _SECONDS[big]}{big}" + (f"{rest}{small}" if rest else "")
    return f"{whole}s"
