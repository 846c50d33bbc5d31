"""Take secrets out of text before it is shown or saved."""

from __future__ import annotations

import re
from collections.abc import Iterable

MASK = "[removed]"
_SECRETS = [
    r"(-----BEGIN [A-Z ]*PRIVATE KEY-----)(?:[^-]|-(?!----))*",
    r"""((?:password|passwd|\bauth|token|client-key-data|secret)\\*["']? ?[:=] ?\\*["'])[^"'\\\n]+""",
    r"((?:password|token|client-key-data) ?[:=] ?)[^\s\"'\\,]{8,}",
    r"(://[^/\s:@]{0,200}:)[^\s/]{1,200}(?=@)",
    r"(\b(?:Bearer|Basic) )[-\w.~+/=]{16,}",
    r"(\bsha256~)[-\w]+",
    r"(;base64,)[A-Za-z0-9+/=]{16,}",
]
_PATTERNS = [re.compile(each, re.IGNORECASE) for each in _SECRETS]


def redact(text: str, known: Iterable[str] = ()) -> str:
    """`known` are secrets by value. Short ones are left to the patterns, since masking them would garble names."""
    for secret in sorted((each for each in known if len(each) >= 6), key=len, reverse=True):
        text = text.replace(secret, MASK)
    for pattern in _PATTERNS:
        text = pattern.sub(rf"\1{MASK}", text)
    return text
