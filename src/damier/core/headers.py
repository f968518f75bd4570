"""The numbers that stand round a grid: its size above, and a table's index."""

import re
from collections.abc import Sequence
from string import ascii_uppercase

from damier.core.language import _
from damier.core.notices import notify
from damier.core.rows import Line, plain

Rows = Sequence[Sequence[str]]

_NUMBERS = re.compile(r"[0-9]{1,9}(?:(?:[\s,;]+|\s*[xX×]\s*)[0-9]{1,9}){0,5}")
_MAX_HEADER_LINES = 3
_MIN_INDEX = 4  # Fewer numbers in a run may well be cells.


def size_header(lines: Sequence[Line], rows: Rows) -> tuple[int, list[int]]:
    """Return how many lines give the size of the rows below, and their other numbers.

    The size is `R C`, `C R`, `RxC` or one side, on one line or two. A line as long as
    the rows is a row.
    """
    numbers: list[int] = []
    for count, line in enumerate(lines[:_MAX_HEADER_LINES], 1):
        if count == len(lines) or not _NUMBERS.fullmatch(line.bare):
            break
        height, width = len(rows) - count, len(rows[-1])
        numbers += map(int, re.findall("[0-9]+", line.bare))
        if len(rows[count - 1]) == width or len(rows[count]) != width:
            continue
        if sorted(numbers[:2]) == sorted([height, width]):
            return count, numbers[2:]
        if numbers == [height] == [width]:
            return count, []
    return 0, []


def without_index(
    lines: Sequence[Line], rows: Rows, least: int = _MIN_INDEX
) -> tuple[Sequence[Line], Rows]:
    """Drop the headings and row numbers of a spreadsheet or of pandas, and say so."""
    if len(rows) < 2 or not all(rows) or len(lines[0].symbols) < 2:
        return lines, rows
    cornered = len(rows[0]) == len(rows[1]) - 1  # The index has no heading.
    if is_count(rows[0], 2 if cornered else least) or _is_lettered(rows[0]):
        notify(_("line {line} was read as column headings", line=lines[0].number))
        lines, rows = lines[1:], rows[1:]
    else:
        cornered = False
    if is_count([row[0] for row in rows], 2 if cornered else least):
        notify(_("the first column was read as row numbers"))
        rows = [row[1:] for row in rows]
    return lines, rows


def is_count(symbols: Sequence[str], least: int) -> bool:
    """Tell whether some symbols, at `least`, count up from 0 or 1."""
    return len(symbols) >= least and any(
        all(plain(each) == str(number) for number, each in enumerate(symbols, first))
        for first in (0, 1)
    )


def _is_lettered(symbols: Sequence[str]) -> bool:
    start = "".join(symbols[: len(ascii_uppercase)]).upper()
    return len(start) > 2 and ascii_uppercase.startswith(start)
