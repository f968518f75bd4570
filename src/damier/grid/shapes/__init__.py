"""The four shapes of grid."""

from damier.core.arguments import whole_pair
from damier.core.errors import InputError
from damier.core.language import _
from damier.core.limits import check_limit
from damier.grid.lattice import MAX_CELLS
from damier.grid.shapes.base import Grid
from damier.grid.shapes.circle import CircleGrid, ring_length
from damier.grid.shapes.hexagon import HexGrid
from damier.grid.shapes.square import SquareGrid
from damier.grid.shapes.triangle import TriangleGrid

__all__ = ["CircleGrid", "Grid", "HexGrid", "SquareGrid", "TriangleGrid", "new_grid"]

SHAPES: dict[str, type[Grid]] = {
    "square": SquareGrid,
    "hex": HexGrid,
    "triangle": TriangleGrid,
    "circle": CircleGrid,
}


def new_grid(shape: str, rows: int, cols: int) -> Grid:
    """Return a grid within the limits. A circle has `rows` rings, whatever `cols`."""
    if shape not in SHAPES:
        raise InputError(_("the shape must be one of {names}", names=", ".join(SHAPES)))
    rows, cols = whole_pair((rows, cols))
    if min(rows, cols) < 1:
        raise InputError(_("a maze needs at least one row and one column"))
    if shape == "circle":
        check_limit(rows, MAX_CELLS, _("cells"))
        cols = ring_length(rows - 1)
    check_limit(rows * cols, MAX_CELLS, _("cells"))
    return SHAPES[shape](rows, cols)
