"""The size that a level picks: more cells at each level, as far as a page can hold."""

import math

import numpy as np

from damier.grid.lattice import SOLID
from damier.grid.region import Region
from damier.maze.generate.outline import grid_round

_CELLS = (25, 49, 90, 160, 290, 500, 870, 1500, 2600, 4600)
_MAX_WIDTH, _MAX_HEIGHT = 76, 94
"""In corridors: what A4 and 8.5x11 both print, with a book's margins."""
_MIN_LETTERS_ZOOM = 0.4
_MIN_PICTURE_AREA = 80
"""Under these, an outline can no longer be made out."""


def size_in(
    usual: Region, level: int, proportion: float | None, letters: bool
) -> tuple[int, int]:
    """Return a level's rows and columns, given the region that no size would give.

    A circle or an outline keeps its own proportions.
    """
    grid = usual.grid
    width, height = grid.extent
    area = width * height * _CELLS[level - 1] / int(np.sum(usual.links != SOLID))
    if letters:
        area = max(area, width * height * _MIN_LETTERS_ZOOM**2)
    elif usual.mask is not None:
        area = max(area, min(width * height, _MIN_PICTURE_AREA))
    free = usual.mask is None and not letters and grid.shape != "circle"
    tallness = (proportion or 1) if free else height / width
    width = min(math.sqrt(area / tallness), _MAX_WIDTH, _MAX_HEIGHT / tallness)
    if grid.shape == "circle":
        return (max(2, round(width / 2)),) * 2
    grid = grid_round(grid.shape, width, width * tallness)
    return grid.rows, grid.cols
