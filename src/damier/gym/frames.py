"""The frames of `rgb_array`: a game's own picture, at one size for every episode."""

import numpy as np
from numpy.typing import NDArray

from damier.picture.drawing import Drawing
from damier.picture.palette import WHITE
from damier.picture.png import rasterise
from damier.play.game import Game
from damier.play.pieces import placed

_MIN_SIDE, _MAX_SIDE, _UNIT_PIXELS = 384, 2048, 12
_BLOCK = 16  # Video encoders want whole blocks.


def frame_size(drawing: Drawing) -> tuple[int, int]:
    """Return the width and height, in pixels, that suit a picture."""
    longest = max(drawing.width, drawing.height)
    blocks = min(max(longest * _UNIT_PIXELS, _MIN_SIDE), _MAX_SIDE) / longest / _BLOCK
    across, down = round(drawing.width * blocks), round(drawing.height * blocks)
    return max(1, across) * _BLOCK, max(1, down) * _BLOCK


def frame(game: Game, size: tuple[int, int]) -> NDArray[np.uint8]:
    """Return a game's board and pieces, as `[row, column, colour]`."""
    board = game.background
    shapes = [*board.shapes, *placed(map(game.piece, game.piece_ids()))]
    fitted = Drawing(board.width, board.height, shapes, None).fitted(0, 0, *size)
    page = Drawing(*size, [fitted], board.background or WHITE)
    return np.array(rasterise(page, 1).convert("RGB"))
