"""Pairs of ends to join: a Moving AI scenario, or a table of positions."""

import re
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
_SCENARIO_PLACES = (-4, -5, -2, -3)  # From the end, since a map's name may hold spaces.
_ROW = re.compile(r"row|ligne|(?<![a-z])[sg]?[yr](?![a-z])|(start|goal|end)y")
_COLUMN = re.compile(r"col|(?<![a-z])[sg]?[xc](?![a-z])|(start|goal|end)x")
_EXIT = re.compile(r"to|goal|end|exit|arriv|sortie|2|\bg[xy]\b")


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
            ends = [_whole_numbers(line, places, width) for line in lines]
            return Queries(numbers, np.array(ends).reshape(-1, 2, 2), None)
        rows = [_whole_numbers(line, (-6, -7, *_SCENARIO_PLACES)) for line in lines]
        for line, row in zip(lines, rows, strict=True):
            if row[:2] != [maze.rows, maze.cols] or not NUMBER.fullmatch(
                line.symbols[-1]
            ):
                cause = _(
                    "this is no query on a map of {rows}x{cols}",
                    rows=maze.rows,
                    cols=maze.cols,
                )
                raise line.error(cause)
        published = np.array([float(line.symbols[-1]) for line in lines])
        return Queries(numbers, np.array(rows)[:, 2:].reshape(-1, 2, 2), published)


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


def _whole_numbers(line: Line, places: tuple[int, ...], width: int = 0) -> list[int]:
    symbols = line.symbols
    if len(symbols) != width if width else len(symbols) < 9:
        raise line.error(_("this line has too few values, or too many"))
    for place in places:
        if not re.fullmatch(r"-?\d{1,15}", plain(symbols[place])):
            cause = _('"{word}" is not a whole number', word=symbols[place][:20])
            raise line.error_at(cause, place % len(symbols))
    return [int(plain(symbols[place])) for place in places]
