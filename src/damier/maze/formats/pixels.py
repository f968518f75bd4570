"""Mazes as pictures: black is wall, and white is floor."""

import numpy as np
from numpy.typing import NDArray

from damier.core.errors import InputError
from damier.core.language import _
from damier.core.source import Source
from damier.maze.formats.codes import block_maze
from damier.maze.model import Maze

_SIGNATURES = (b"\x89PNG", b"GIF8", b"\xff\xd8\xff")
_MAX_GREY = 0.02


def is_picture(source: Source) -> bool:
    """Tell whether a file begins as pictures do."""
    return source.data.startswith(_SIGNATURES)


def read_pixels(source: Source) -> Maze:
    """Read a picture whose blocks are one pixel or more, less any white margin."""
    from damier.picture.photos import open_photo

    grey = open_photo(source).convert("L")
    if sum(grey.histogram()[64:192]) > _MAX_GREY * grey.width * grey.height:
        cause = _("this picture is not in black and white blocks")
        raise InputError(cause, source.name)
    walls = _without_margin(np.asarray(grey) < 128)
    # Blocks are square, so one size must divide every run, down and across.
    size = np.gcd(_block_length(walls), _block_length(walls.T))
    return block_maze(walls[::size, ::size].astype(np.uint8, order="C"))


def _without_margin(walls: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Crop to the outer wall, if there is one; loose blocks stay where they are."""
    rows, cols = np.flatnonzero(walls.any(axis=1)), np.flatnonzero(walls.any(axis=0))
    if not len(rows):
        return walls
    inner = walls[rows[0] : rows[-1] + 1, cols[0] : cols[-1] + 1]
    edges = inner[0], inner[-1], inner[:, 0], inner[:, -1]
    walled = not inner.all() and all(edge.mean() > 0.5 for edge in edges)
    return inner if walled else walls


def _block_length(walls: NDArray[np.bool_]) -> int:
    changes = np.flatnonzero((walls[1:] != walls[:-1]).any(axis=1)) + 1
    return int(np.gcd.reduce(changes, initial=len(walls)))
