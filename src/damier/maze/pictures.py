"""A maze's pictures in a dataset. Flat squares get whole pixels and five colours."""

import io

import numpy as np

from damier.maze.draw import draw
from damier.maze.model import Maze
from damier.maze.prompt import Characters, characters_of, is_flat_squares
from damier.maze.solve import solve
from damier.picture import palette
from damier.puzzle.columns import Row
from damier.puzzle.pictures import as_drawn, check_room

_MIN_CELL_PIXELS = 2
_COLOURS = {
    " .": palette.WHITE,
    "+-|#": palette.INK,
    "S": palette.GREEN,
    "E": palette.CORAL,
    "*": palette.GOLD,
}
_PALETTE = b"".join(map(palette.channels, _COLOURS.values()))
_INDICES = np.zeros(128, np.uint8)
for _index, _marks in enumerate(_COLOURS):
    _INDICES[[*_marks.encode()]] = _index


def dataset_pictures(maze: Maze, row: Row, pixels: int) -> tuple[bytes, bytes]:
    """Return a maze's PNG, and the same with its row's route."""
    if not is_flat_squares(maze):
        return as_drawn(draw, solve)(maze, row, pixels)
    bare = characters_of(maze)
    route = 2 * np.array(np.divmod(np.array(row["solution"], int), maze.cols)) + 1
    solved = bare.copy()
    solved[tuple(route[:, 1:-1])] = ord("*")
    solved[tuple((route[:, 1:] + route[:, :-1]) // 2)] = ord("*")
    return _png(bare, pixels), _png(solved, pixels)


def _png(drawn: Characters, pixels: int) -> bytes:
    """Widen each character to a cell or a wall, amid margins that are wall."""
    from PIL import Image

    longest = max(drawn.shape) // 2
    check_room(pixels, _MIN_CELL_PIXELS * (longest + 1))
    pitch = pixels // (longest + 1)
    wall = max(1, pitch // 8 * 2)
    indices = _INDICES[drawn]
    for axis in (1, 0):
        cells = drawn.shape[axis] // 2
        widths = [wall, *[pitch - wall, wall] * cells]
        widths[0] += (pixels - sum(widths) + 1) // 2
        widths[-1] += pixels - sum(widths)
        indices = indices.repeat(widths, axis)
    image = Image.fromarray(indices)
    image.putpalette(_PALETTE)
    image.save(file := io.BytesIO(), "PNG", compress_level=2)
    return file.getvalue()
