"""A board's pictures in a dataset: as it is dealt, and as it must become."""

from functools import lru_cache

from damier.picture.drawing import Drawing
from damier.puzzle.columns import Row
from damier.puzzle.pictures import square_png
from damier.slide.draw import placed
from damier.slide.model import Board
from damier.slide.tiles import TileSet

_MIN_TILE_PIXELS = 16


def dataset_pictures(board: Board, _row: Row, pixels: int) -> tuple[bytes, bytes]:
    """Return a board's PNG and its goal's, with no caption to move the tiles."""
    return _png(board, pixels), _goal_png(board.target, pixels)


def _png(board: Board, pixels: int) -> bytes:
    tiles = TileSet(board)
    tray = tiles.tray()
    drawing = Drawing(tray.width, tray.height, [*tray.shapes, *placed(board, tiles)])
    return square_png(drawing, pixels, _MIN_TILE_PIXELS)


_goal_png = lru_cache(maxsize=16)(_png)
