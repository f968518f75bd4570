"""The boards of the Phineloops course project: two sides, then a tile a line.

A tile is its shape, from 0 to 5, and its clockwise quarter turns.
"""

import re

import numpy as np

from damier.core.errors import InputError
from damier.core.language import _
from damier.core.limits import check_limit
from damier.core.notices import notify
from damier.pipes.formats.doubt import are_solvable
from damier.pipes.model import MAX_CELLS, Board
from damier.pipes.options import ReadOptions
from damier.pipes.tiles import BLANK, BOTTOM, CROSS, LEFT, RIGHT, TOP, TURNED

_SHAPES = np.array([BLANK, TOP, TOP | BOTTOM, LEFT | TOP | RIGHT, CROSS, TOP | RIGHT])
_HEAD = re.compile(
    r"\s*+(?:[#/].*+\s++)*+([0-9]{1,5})[ \t]*+\n\s*+([0-9]{1,5})[ \t]*+\n\s*+"
    r"(?=[0-5][ \t]+[0-3][ \t]*(?:\n|$))"
)
_STRAY = re.compile(r"(?m)^(?![ \t]*+(?:[0-5][ \t]+[0-3][ \t]*)?$)")


def read_phineloops(text: str, options: ReadOptions) -> Board | None:
    """Read a text that begins with two lone numbers and a tile."""
    if not (head := _HEAD.match(text)):
        return None
    if stray := _STRAY.search(text, head.end()):
        cause = _("expected a shape from 0 to 5, then turns from 0 to 3")
        raise InputError(cause, line=text.count("\n", 0, stray.start()) + 1)
    sides = int(head[1]), int(head[2])
    check_limit(sides[0] * sides[1], MAX_CELLS, _("cells"))
    digits = text[head.end() :].encode().translate(None, b" \t\n")
    shapes, turns = (np.frombuffer(digits, np.uint8) - ord("0")).reshape(-1, 2).T
    if len(shapes) != sides[0] * sides[1]:
        cause = _(
            "this Phineloops board has {found} tiles, but its size needs {needed}",
            found=len(shapes),
            needed=sides[0] * sides[1],
        )
        raise InputError(cause)
    tiles = TURNED[_SHAPES[shapes], turns]
    board, other = (options.applied(Board(tiles.reshape(side, -1))) for side in sides)
    # Its programs differ on whether the height or the width comes first.
    if board.rows != board.cols and not are_solvable([board]) and are_solvable([other]):
        board = other
    notify(
        _(
            "read as a Phineloops board of {rows} rows of {cols}",
            rows=board.rows,
            cols=board.cols,
        )
    )
    return board
