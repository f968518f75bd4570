"""What all of a maze's animations share."""

from collections.abc import Iterator, Sequence

import numpy as np

from damier.core.language import _
from damier.core.limits import check_limit
from damier.grid.shapes.base import Cells, Grid
from damier.grid.shapes.woven import bridges_over
from damier.maze.draw import Layout
from damier.maze.draw.bridges import HALF_ROAD, Stub
from damier.maze.draw.walls import path_parts
from damier.picture.drawing import Path
from damier.picture.outline import segments
from damier.picture.palette import Colour
from damier.play.pieces import Piece

MAX_CELLS_WATCHED = 300_000
_ABOVE_WALKERS = 5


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
    """Return a line for each `[from, to]` pair of cells, broken at a bridge."""
    ends = layout.centres(steps)
    if layout.roads:
        under = bridges_over(layout.maze.grid, steps) >= 0
        mouths, middles = ends[under], ends[under].mean(axis=1, keepdims=True)
        rails = middles + (mouths - middles) * (HALF_ROAD + width / 2)
        stubs = np.stack([mouths, rails], axis=2).reshape(-1, 2, 2)
        ends = np.concatenate([ends[~under], stubs])
    return [
        Path(segments(ends[part]), None, colour, width)
        for part in path_parts(len(ends))
    ]


def covers(layout: Layout, steps: Cells, trail: Sequence[Path]) -> Iterator[Piece]:
    """Yield the bridges that steps pass under, with the `strokes` that cross them."""
    if not layout.roads:
        return
    for bridge in {*bridges_over(layout.maze.grid, steps).tolist()} - {-1}:
        stubs: list[Stub] = []
        for path in trail:
            assert path.stroke
            ends = path.outline.points.reshape(-1, 2, 2) - layout.centres(bridge)
            crossing = ends[(ends == 0).all(axis=2).any(axis=1)]
            for right, down in crossing.sum(axis=1).round().astype(int).tolist():
                stubs.append((right, down, path.stroke, path.width))
        yield Piece(bridge, *layout.roads.cover(bridge, stubs), layer=_ABOVE_WALKERS)
