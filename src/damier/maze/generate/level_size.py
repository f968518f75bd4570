"""The size that a level picks: more cells at each level, as far as a page can hold."""

import math

import numpy as np

from damier.grid.lattice import SOLID
from damier.grid.region import Region
from damier.maze.generate.outline import grid_round
from damier.maze.options import NewOptions

_CELLS = (25, 49, 90, 160, 290, 500, 870, 1500, 2600, 4600)
_MIN_CELLS_WITH_AN_ISLAND = 36
_MAX_WIDTH, _MAX_HEIGHT = 76, 94
"""In corridors: what A4 and 8.5x11 both print, with a book's margins."""
_MIN_LETTERS_ZOOM = 0.4
_MIN_PICTURE_AREA = 80
"""Under these, an outline can no longer be made out."""


def size_in(
    usual: Region, options: NewOptions, proportion: float | None, growth: float = 1
) -> tuple[int, int]:
    """Return a level's rows and columns, given the region that no size would give.

    A circle or an outline keeps its own proportions. Loops are short cuts, which more
    cells make up for.
    """
    assert options.level
    grid, (width, height) = usual.grid, usual.grid.extent
    cells = _CELLS[options.level - 1] * (1 + options.braid) * growth
    cells = max(cells, _MIN_CELLS_WITH_AN_ISLAND * options.islands)
    zoom = math.sqrt(cells / int(np.sum(usual.links != SOLID)))
    outlined = usual.mask is not None or options.mask or options.mask_text
    if not outlined and grid.shape != "circle":
        width = math.sqrt(width * height / (proportion or 1))
        height = width * (proportion or 1)
    zoom = min(zoom, _MAX_WIDTH / width, _MAX_HEIGHT / height)
    if options.mask_text:
        zoom = max(zoom, _MIN_LETTERS_ZOOM)
    elif usual.mask is not None:
        zoom = max(zoom, min(1, math.sqrt(_MIN_PICTURE_AREA / (width * height))))
    if grid.shape == "circle":
        return (max(2, round(zoom * grid.rows)),) * 2
    grid = grid_round(grid.shape, zoom * width, zoom * height)
    return grid.rows, grid.cols
