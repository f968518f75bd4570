"""From the options of size, shape and mask to the region that a maze fills."""

import math
from dataclasses import replace
from functools import lru_cache

from damier.core.errors import OptionError, about_option
from damier.core.language import _
from damier.core.source import Source
from damier.grid.components import Mask, bridged
from damier.grid.letters import LetterChain
from damier.grid.region import Region
from damier.grid.shapes import Grid, new_grid
from damier.grid.silhouette import MAX_CELLS, Silhouette
from damier.picture.icons import icon_shape

_USUAL_SIZES = {
    "square": (15, 15),
    "hex": (15, 13),
    "triangle": (13, 21),
    "circle": (10, 10),
}
_CELLS_ACROSS_A_PICTURE = 36
_CELLS_DOWN_A_LINE = 32
_CELLS_IN_AN_ICON = 480
_MAX_INK_CHANGE = 0.25  # Smoothing that changes more has wiped out a fine pattern.


def region_of(
    shape: str,
    size: tuple[int, int] | None,
    picture: Source | None,
    text: str | None,
    icon: str | None = None,
) -> Region:
    """Return the cells asked for, with a mask's separate parts bridged."""
    if icon is not None:
        return _icon_region(shape, size, icon)
    if picture is None and text is None:
        return Region(new_grid(shape, *(size or _USUAL_SIZES[shape])))
    from damier.grid import fitting, masks  # Pillow and Shapely are slow to import.

    small, chain = False, None
    if picture is not None:
        stencil, zoom = masks.picture_stencil(picture), 1.0
        small = max(stencil.shape) <= masks.MAX_PIXEL_ART_SIDE
        if size is None and not small:
            stencil = masks.trimmed(stencil)
            zoom = _CELLS_ACROSS_A_PICTURE / math.sqrt(stencil.size)
    else:
        zoom = _CELLS_DOWN_A_LINE / masks.TEXT_SIZE
        with about_option("mask_text"):
            stencil, boxes = masks.text_stencil(text or "")
        chain = LetterChain(boxes)
    height, width = stencil.shape
    grid = (
        new_grid(shape, *size)
        if size
        else grid_round(shape, width * zoom, height * zoom)
    )
    # Where each pixel has a cell or more, their corners are meant.
    pixel_art = small and (
        not size or min(grid.extent[0] / width, grid.extent[1] / height) >= 1
    )
    join = chain.join if chain else bridged
    area = None if pixel_art or grid.size > MAX_CELLS else masks.traced(stencil)
    if area is not None and abs(area.area / stencil.sum() - 1) < _MAX_INK_CHANGE:
        region = _region(grid, *fitting.fit(grid, area, (width, height), join))
    else:
        region = _region(grid, join(grid, masks.cut(grid, stencil)))
    return replace(region, end_cells=chain.ends) if chain else region


@lru_cache(maxsize=256)  # A book goes round its icons.
def _icon_region(shape: str, size: tuple[int, int] | None, icon: str) -> Region:
    from damier.grid import fitting

    area = icon_shape(icon)
    _left, _top, width, height = area.bounds
    zoom = math.sqrt(_CELLS_IN_AN_ICON / area.area)
    if size:
        grid = new_grid(shape, *size)
    elif shape == "circle":
        grid = new_grid(shape, math.ceil(fitting.radius(area) * zoom), 1)
    else:
        grid = grid_round(shape, width * zoom, height * zoom)
    return _region(grid, *fitting.fit(grid, area, (width, height)))


def _region(grid: Grid, mask: Mask, silhouette: Silhouette | None = None) -> Region:
    if not mask.any():
        raise OptionError("size", _("too small for any cell to fall in the outline"))
    return (
        Region(grid)
        if mask.sum() == grid.cell_count
        else Region(grid, mask, silhouette)
    )


def grid_round(shape: str, width: float, height: float) -> Grid:
    """Return the grid that best fits a box."""
    if shape == "circle":
        return new_grid(shape, math.ceil(math.hypot(width, height) / 2), 1)
    small, large = new_grid(shape, 2, 2).extent, new_grid(shape, 3, 3).extent
    cols = 2 + (width - small[0]) / (large[0] - small[0])
    rows = 2 + (height - small[1]) / (large[1] - small[1])
    return new_grid(shape, max(1, round(rows)), max(2, round(cols)))
