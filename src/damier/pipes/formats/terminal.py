"""Boards in box-drawing characters. Without barriers, they can be read back."""

import numpy as np

from damier.pipes.model import Board
from damier.pipes.tiles import BOTTOM, GLYPHS, LEFT, RIGHT, TOP, Tiles


def to_terminal(board: Board) -> str:
    """Return a board's tiles, under a header for each rule that is not the default."""
    headers = ["# rules: net"] * (board.rules == "net") + ["# wrap"] * board.wrap
    glyphs = np.array(list(GLYPHS))[board.tiles]
    if board.barriers is None:
        lines = glyphs.view(f"U{board.cols}").ravel().tolist()
    else:
        lines = _spread(glyphs.tolist(), board.tiles, board.barriers)
    return "\n".join(headers + lines)


def _spread(glyphs: list[list[str]], tiles: Tiles, barriers: Tiles) -> list[str]:
    """Return lines with room between the tiles, where the barriers go."""
    rows, cols = tiles.shape
    canvas = np.full((2 * rows + 1, 4 * cols + 1), " ")
    canvas[1::2, 2::4] = glyphs
    canvas[1::2, 1::4][tiles & LEFT != 0] = "─"
    canvas[1::2, 3::4][tiles & RIGHT != 0] = "─"
    upright = np.hstack([barriers[:, :1] & LEFT, barriers & RIGHT]) != 0
    level = np.vstack([barriers[:1] & TOP, barriers & BOTTOM]) != 0
    canvas[2:-1:2, 2::4][(tiles[:-1] & BOTTOM != 0) & (tiles[1:] & TOP != 0)] = "│"
    canvas[1::2, 4:-1:4][(tiles[:, :-1] & RIGHT != 0) & (tiles[:, 1:] & LEFT != 0)] = (
        "─"
    )
    canvas[1::2, ::4][upright] = "█"
    for start in (1, 2, 3):
        canvas[::2, start::4][level] = "■"
    return ["".join(line).rstrip() for line in canvas.tolist()]
