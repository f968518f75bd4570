"""Pairs of ends to join: a Moving AI scenario, or a table of positions."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from damier.core.errors import InputError, located
from damier.core.language import _
from damier.core.limits import check_limit
from damier.core.rows import NUMBER, Line, clean_lines, plain
from damier.core.source import Source
from damier.maze.model import Maze

MAX_QUERIES = 5_000_000

_SCENARIO = re.compile(r"version\s+1(\.0)?", re.IGNORECASE)
_SCENARIO_PLACES = (-6, -7, -4, -5, -2, -3)
"""The map's size, then the ends: from the right, since its name may hold spaces."""
_ROW = re.compile(r"row|ligne|(?<![a-z])[sg]?[yr](?![a-z])|(start|goal|end)y")
_COLUMN = re.compile(r"col|(?<![a-z])[sg]?[xc](?![a-z])|(start|goal|end)x")
_EXIT = re.compile(r"to|goal|end|exit|arriv|sortie|2|\bg[xy]\b")
_MAX_DIGITS = 15
_MISCOUNTED = _("this line has too few values, or too many")


class Queries(NamedTuple):
    """Each query's line, its ends as `[query, start or exit, row or column]`."""

    lines: list[int]
    ends: NDArray[np.int64]
    published: NDArray[np.float64] | None
    """The lengths that a scenario gives, which are for diagonal steps."""


def read_queries(source: Source, maze: Maze) -> Queries:
    """Read the queries on a maze."""
    with located(source.name):
        check_limit(source.text.count("\n"), MAX_QUERIES, _("lines"))
        lines = [
            line for line in clean_lines(source.text) if line.bare and not line.is_rule
        ]
        first = next((n for n, line in enumerate(lines) if _has_numbers(line)), None)
        if first is None:
            raise InputError(_("there is no query in this file"))
        titles, lines = lines[:first], lines[first:]
        numbers = [line.number for line in lines]
        if not any(_SCENARIO.fullmatch(title.bare) for title in titles):
            places, width = _places(titles, lines[0])
            ends = [_table_row(line, places, width) for line in lines]
            return Queries(numbers, np.array(ends).reshape(-1, 2, 2), None)
        size = [maze.rows, maze.cols]
        rows, published = zip(
            *(_scenario_row(line, size) for line in lines), strict=True
        )
        return Queries(numbers, np.array(rows).reshape(-1, 2, 2), np.array(published))


def _has_numbers(line: Line) -> bool:
    """Tell a query, even a mistyped one, from a title or from headings."""
    numbers = sum(bool(NUMBER.fullmatch(symbol)) for symbol in line.symbols)
    return numbers > 2 or 2 * numbers > len(line.symbols)


def _places(titles: list[Line], first: Line) -> tuple[tuple[int, ...], int]:
    """Return where the two rows and columns stand, and how many values a line has."""
    width = len(first.symbols)
    headings = re.split("[,;\t]", titles[-1].text.lower()) if titles else []
    headings = headings if len(headings) > 1 else "".join(headings).split()
    if len(headings) != width:  # An empty column has no symbol.
        headings = [name for name in headings if name.strip(' "')]
    order = sorted(
        range(len(headings)), key=lambda at: bool(_EXIT.search(headings[at]))
    )
    rows, cols = (
        [place for place in order if axis.search(headings[place])]
        for axis in (_ROW, _COLUMN)
    )
    if len(rows) == len(cols) == 2:
        return (rows[0], cols[0], rows[1], cols[1]), len(headings)
    if width != 4:
        raise first.error(
            _(
                "expected four numbers, or headings that name them: "
                "from_row, from_col, to_row, to_col"
            )
        )
    return (0, 1, 2, 3), width


def _table_row(line: Line, places: tuple[int, ...], width: int) -> list[int]:
    if len(symbols := line.symbols) != width:
        raise line.error(_MISCOUNTED)
    return [_whole_number(line, symbols, place) for place in places]


def _scenario_row(line: Line, size: list[int]) -> tuple[list[int], float]:
    """Return a query's ends, and its published length."""
    if len(symbols := line.symbols) < 9:
        raise line.error(_MISCOUNTED)
    row = [_whole_number(line, symbols, place) for place in _SCENARIO_PLACES]
    if row[:2] != size or not NUMBER.fullmatch(symbols[-1]):
        raise line.error(
            _("this is no query on a map of {rows}x{cols}", rows=size[0], cols=size[1])
        )
    return row[2:], float(symbols[-1])


def _whole_number(line: Line, symbols: Sequence[str], place: int) -> int:
    word = symbols[place]
    digits = word if word.isdecimal() else plain(word)
    if len(digits) > _MAX_DIGITS or not digits.removeprefix("-").isdecimal():
        cause = _('"{word}" is not a whole number', word=word[:20])
        raise line.error_at(cause, place % len(symbols))
    return int(digits)
