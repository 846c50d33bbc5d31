"""Text tables for people."""

from __future__ import annotations

import itertools
import textwrap
from collections.abc import Sequence


def table(headings: Sequence[str], rows: Sequence[Sequence[object]], wrap: int = 44) -> list[str]:
    """Return aligned lines. Long cells wrap between words, so that paths and URLs stay whole."""
    cells = [
        [textwrap.wrap(str(cell), wrap, break_long_words=False, break_on_hyphens=False) or [""] for cell in row]
        for row in ([heading.upper() for heading in headings], *rows)
    ]
    widths = [max(len(line) for row in cells for line in row[column]) for column in range(len(headings))]
    return [
        "  ".join(part.ljust(width) for part, width in zip(line, widths)).rstrip()
        for row in cells
        for line in itertools.zip_longest(*row, fillvalue="")
    ]
