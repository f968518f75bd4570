"""Rows of text, from whichever file they came."""

import re
from collections.abc import Iterable
from typing import NamedTuple
from unicodedata import normalize

MAX_LINES = 100_000
MAX_COLUMNS = 100
_INVISIBLE = re.compile(
    r"\x1b\[[\d;]*m|[\0-\b\x0e-\x1b\x7f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0f\ufeff]"
)


class Row(NamedTuple):
    """A line's number, and its cells that hold something, by column from 0."""

    line: int
    cells: dict[int, str]


class Table(NamedTuple):
    """The rows that hold something, in a text file or on a sheet."""

    rows: list[Row]
    sheet: str = ""
    width: int = MAX_COLUMNS
    """A cell beyond this comes from a comma that should have been quoted."""
    ordered: bool = False
    """Whether the format puts the question first, and then the answer."""


def rows_of(lines: Iterable[tuple[int, Iterable[str]]]) -> list[Row]:
    """Return numbered lines without blank cells, odd spaces and invisible marks."""
    rows = []
    for line, texts in lines:
        cells = {
            column: cell
            for column, text in zip(range(MAX_COLUMNS), texts, strict=False)
            if (cell := " ".join(normalize("NFC", _INVISIBLE.sub("", text)).split()))
        }
        if cells:
            rows.append(Row(line, cells))
    return rows
