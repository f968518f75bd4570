"""What all of a maze's animations share."""

import numpy as np

from damier.core.language import _
from damier.core.limits import check_limit
from damier.grid.shapes.base import Cells, Grid
from damier.maze.draw import Plan
from damier.picture.drawing import Path
from damier.picture.outline import segments
from damier.picture.palette import Colour

MOST_CELLS_WATCHED = 300_000

_SHAPES_A_PATH = 4000


def check_watchable(grid: Grid) -> None:
    """Refuse a grid too large to be drawn again at every step."""
    check_limit(grid.size, MOST_CELLS_WATCHED, _("cells to watch"))


def tint(plan: Plan, cells: Cells, colour: Colour) -> list[Path]:
    """Return cells painted, overlapping a little so that no seam shows."""
    return [Path(plan.outline(part), colour, colour, 0.03) for part in _parts(cells)]


def strokes(plan: Plan, steps: Cells, colour: Colour, width: float) -> list[Path]:
    """Return a line for each `[from, to]` pair of cells."""
    return [
        Path(segments(plan.centres(part)), None, colour, width)
        for part in _parts(steps)
    ]


def _parts(items: Cells) -> list[Cells]:
    starts = np.arange(0, len(items), _SHAPES_A_PATH)
    return [items[start : start + _SHAPES_A_PATH] for start in starts]
