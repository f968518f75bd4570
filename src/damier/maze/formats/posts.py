"""Mazes of posts and dashes: `+---+`, or micromouse's `o---o`."""

import re
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from damier.core.errors import InputError
from damier.core.language import Phrase, _
from damier.core.rows import Line
from damier.maze.formats.codes import EMPTY, WALL, Codes, thin_maze
from damier.maze.formats.legend import (
    FLOOR,
    MARKS,
    Legend,
    ends_among,
    known_codes,
    overridden,
    state_legend,
    told_legend,
    with_advice,
)
from damier.maze.formats.symbols import UNKNOWN, Symbols
from damier.maze.model import Maze

_POST, _DASH, _BAR = 16, 32, 64
_STRUCTURE = dict.fromkeys("+oO", _POST) | {"-": _DASH, "|": _BAR} | FLOOR
_MEANINGS = _STRUCTURE | MARKS
_ROUTE = "*·•^v<>←↑→↓"
_LEGEND = _("a post is + or o, a wall - or |, the start S, and an exit E or G")
_FENCE = re.compile(r"[+oO]-+[+oO]|^\s*[+oO] +[+oO]\s*$")


def has_posts(lines: Sequence[Line]) -> bool:
    """Tell whether some line has a wall between two posts."""
    return any(_FENCE.search(line.text) for line in lines[:9])


def read_posts(drawn: Symbols, notes: str, given: Mapping[str, int]) -> Maze:
    """Read a maze whose lines are, in turn, posts and dashes, then bars and cells."""
    filled = np.flatnonzero(drawn.ids.any(axis=1)).tolist()
    rows = _with_trimmed_rows([drawn.lines[row] for row in filled])
    signs = np.zeros((len(rows), drawn.ids.shape[1]), np.uint8)
    signs[[bool(row.text) for row in rows]] = _signs(drawn, notes, given)[filled]
    posts = np.flatnonzero((signs[::2] == _POST).any(axis=0))
    if len(rows) % 2 == 0 or len(rows) < 3 or len(posts) < 2:
        raise rows[-1].error(_("the maze must begin and end with a line of posts"))
    # Each character's column of codes: even at a post, and odd between two.
    columns = np.arange(signs.shape[1])
    owners = (
        np.searchsorted(posts, columns) + np.searchsorted(posts, columns, "right") - 1
    )
    _check_places(rows, signs, owners, 2 * len(posts) - 1)
    firsts = np.searchsorted(owners, np.arange(2 * len(posts) - 1))
    if len(np.unique(firsts)) < len(firsts):
        crowded = int(posts[np.diff(posts).argmin()])
        row = 2 * int((signs[::2, crowded] == _POST).argmax())
        raise rows[row].error(_("this sign is out of line with the posts"), crowded)
    merged = np.bitwise_or.reduceat(signs, firsts, axis=1)
    codes = merged % _POST | (merged >= _POST).view(np.uint8)
    codes[::2, ::2] |= WALL

    def blame(cause: Phrase, row: int, col: int) -> InputError:
        return rows[row].error(cause, int(firsts[col]))

    return thin_maze(codes, blame)


def _signs(drawn: Symbols, notes: str, given: Mapping[str, int]) -> Codes:
    """Return the code of each sign. Inside a cell, any other is an end or a route."""
    told = told_legend(drawn, notes, given, _MEANINGS)
    legend: Legend = overridden(_MEANINGS, told)
    if drawn.coded(legend).max() == UNKNOWN:
        legend = _STRUCTURE | dict.fromkeys(_ROUTE, EMPTY) | told
        marks = [each for each in drawn.counts if each not in legend]
        legend |= ends_among(drawn, marks, told)
    plain = {each: code for each, code in legend.items() if each not in _STRUCTURE}
    try:
        signs = known_codes(drawn, legend, _LEGEND)
    except InputError as error:
        raise with_advice(error, drawn, legend) from None
    if legend != overridden(_MEANINGS, dict(given)):
        state_legend(drawn, plain)
    return signs


def _with_trimmed_rows(rows: Sequence[Line]) -> list[Line]:
    """Put back the line, all spaces, of a row of cells that has no wall."""
    whole = list(rows[:1])
    for row in rows[1:]:
        if row.number > whole[-1].number + 1 and all(
            re.match(r"\s*[+oO]", line.text) for line in (row, whole[-1])
        ):
            whole.append(row._replace(text="", number=row.number - 1))
        whole.append(row)
    return whole


def _check_places(
    rows: Sequence[Line], signs: Codes, owners: NDArray[np.intp], width: int
) -> None:
    """Refuse a sign out of its place, where a slip would change the maze."""
    fence, at_post = (np.arange(len(rows)) % 2 == 0)[:, None], owners % 2 == 0
    misplaced = (
        ((signs == _POST) & ~fence)
        | ((signs == _DASH) & ~fence)
        | ((signs == _BAR) & ~at_post)
        | ((signs != 0) & ((owners < 0) | (owners >= width)))
    )
    if misplaced.any():
        row, col = divmod(int(misplaced.argmax()), signs.shape[1])
        raise rows[row].error(_("this sign is out of line with the posts"), col)
