"""What all of a maze's animations share."""

from damier.core.language import _
from damier.core.limits import check_limit
from damier.grid.shapes.base import Cells, Grid
from damier.maze.draw import Layout
from damier.maze.draw.walls import path_parts
from damier.picture.drawing import Path
from damier.picture.outline import segments
from damier.picture.palette import Colour

MAX_CELLS_WATCHED = 300_000


def check_watchable(grid: Grid) -> None:
    """Refuse a grid too large to be drawn again at every step."""
    check_limit(grid.size, MAX_CELLS_WATCHED, _("cells to watch"))


def tint(layout: Layout, cells: Cells, colour: Colour) -> list[Path]:
    """Return cells painted, overlapping a little so that no seam shows."""
    return [
        Path(layout.outline(cells[part]), colour, colour, 0.03)
        for part in path_parts(len(cells))
    ]


def strokes(layout: Layout, steps: Cells, colour: Colour, width: float) -> list[Path]:
    """Return a line for each `[from, to]` pair of cells."""
    return [
        Path(segments(layout.centres(steps[part])), None, colour, width)
        for part in path_parts(len(steps))
    ]
