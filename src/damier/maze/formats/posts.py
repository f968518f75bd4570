"""Mazes of posts and dashes: `+---+`, or micromouse's `o---o`."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from damier.core.errors import InputError
from damier.core.language import Phrase, _
from damier.core.rows import Line
from damier.maze.formats.characters import BLANK, FLOOR, MARKS, to_array
from damier.maze.formats.codes import WALL, Codes, thin_maze
from damier.maze.model import Maze

_POST, _DASH, _BAR = 16, 32, 64
_MEANINGS = dict.fromkeys("+oO", _POST) | {"-": _DASH, "|": _BAR} | FLOOR | MARKS
_LEGEND = _("a post is + or o, a wall - or |, the start S, and an exit E or G")
_FENCE = re.compile(r"[+oO]-+[+oO]|^\s*[+oO] +[+oO]\s*$")


def has_posts(lines: Sequence[Line]) -> bool:
    """Tell whether some line has a wall between two posts."""
    return any(_FENCE.search(line.text) for line in lines[:9])


def read_posts(lines: Sequence[Line]) -> Maze:
    """Read a maze whose lines are, in turn, posts and dashes, then bars and cells."""
    rows = _with_trimmed_rows([line for line in lines if line.text.strip(BLANK)])
    signs = to_array(rows, _MEANINGS, _LEGEND)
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
