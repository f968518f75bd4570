"""From the options of size, shape and mask to the region that a maze fills."""

import math

from damier.core.errors import OptionError, about_option
from damier.core.language import _
from damier.core.source import Source
from damier.grid.components import bridged
from damier.grid.region import Region
from damier.grid.shapes import Grid, new_grid

_USUAL_SIZES = {
    "square": (15, 15),
    "hex": (15, 13),
    "triangle": (13, 21),
    "circle": (10, 10),
}
_CELLS_ACROSS_A_PICTURE = 36
_CELLS_DOWN_A_LINE = 32


def region_of(
    shape: str, size: tuple[int, int] | None, picture: Source | None, text: str | None
) -> Region:
    """Return the cells asked for, with a mask's separate parts bridged."""
    if picture is None and text is None:
        return Region(new_grid(shape, *(size or _USUAL_SIZES[shape])))
    from damier.grid import masks  # Pillow is slow to import.

    if picture is not None:
        stencil, zoom = masks.picture_stencil(picture), 1.0
        if size is None and max(stencil.shape) > masks.MAX_PIXEL_ART_SIDE:
            stencil = masks.trimmed(stencil)
            zoom = _CELLS_ACROSS_A_PICTURE / math.sqrt(stencil.size)
    else:
        zoom = _CELLS_DOWN_A_LINE / masks.TEXT_SIZE
        with about_option("mask_text"):
            stencil = masks.text_stencil(text or "")
    if size:
        grid = new_grid(shape, *size)
    else:
        height, width = stencil.shape
        grid = _grid_round(shape, width * zoom, height * zoom)
    mask = masks.cut(grid, stencil)
    if not mask.any():
        raise OptionError("size", _("too small for any cell to fall in the outline"))
    mask = bridged(grid, mask)
    return Region(grid, None if mask.sum() == grid.cell_count else mask)


def _grid_round(shape: str, width: float, height: float) -> Grid:
    """Return the grid that best fits a box."""
    if shape == "circle":
        return new_grid(shape, math.ceil(math.hypot(width, height) / 2), 1)
    small, large = new_grid(shape, 2, 2).extent, new_grid(shape, 3, 3).extent
    cols = 2 + (width - small[0]) / (large[0] - small[0])
    rows = 2 + (height - small[1]) / (large[1] - small[1])
    return new_grid(shape, max(1, round(rows)), max(2, round(cols)))
