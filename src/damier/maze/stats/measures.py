"""What `maze stats` reports."""

from dataclasses import asdict, dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np

from damier.core.arguments import check_type
from damier.core.language import _
from damier.core.waiting import run_pass
from damier.grid.components import bridged, label_components
from damier.grid.distances import GOAL
from damier.grid.region import Region
from damier.grid.shapes import new_grid
from damier.maze.generate.generator import Generator, Thresholds
from damier.maze.generate.score import (
    RouteScore,
    count_cells,
    measure,
    new_buffers,
    search,
)
from damier.maze.model import Maze
from damier.maze.options import Style
from damier.maze.stats.thin import thin_walled


@dataclass(frozen=True)
class Stats:
    """A maze's measures. The last four are `None` where no route is known."""

    cells: int
    dead_ends: int
    junctions: int
    loops: int
    solution_length: int | None = None
    decisions: int | None = None
    score: int | None = None
    difficulty: str | None = None

    def to_json(self) -> dict[str, Any]:
        """Return what `--json` prints."""
        return asdict(self)


def stats(maze: Maze) -> Stats:
    """Measure a maze, in its own units: cells, or blocks."""
    check_type(maze, Maze)
    measured, graded = run_pass(_("Measuring"), maze.grid.size, _measure, maze)
    if measured.score is None:
        return measured
    return replace(measured, difficulty=_thresholds_of(graded).grade(measured.score))


def _measure(maze: Maze) -> tuple[Stats, Maze]:
    """Return all but the grade, and the maze of cells that the score is for."""
    cells, dead_ends, junctions, passages = count_cells(maze.cells)
    route, reached = _route_score(maze)
    parts = 1 if reached == cells else label_components(maze.grid, maze.cells.copy())[1]
    counts = cells, dead_ends, junctions, passages - cells + parts
    if route is None:
        return Stats(*counts), maze
    length, decisions, score = route
    if maze.blocks:
        # Scores are in cells, two blocks each, so that saving as text keeps them.
        thin = thin_walled(maze)
        thin_route = _route_score(thin)[0] if thin else None
        maze, score = thin or maze, thin_route.score if thin_route else score // 2
    return Stats(*counts, length, decisions, score), maze


def _route_score(maze: Maze) -> tuple[RouteScore | None, int]:
    """Return the score of the way to the nearest exit, and the cells within reach."""
    if maze.start is None:
        return None, -1
    buffers = new_buffers(maze.grid.size)
    reached = search(maze.lattice, maze.cells, maze.start, buffers)
    buffers.marks[list(maze.exits)] |= GOAL
    order = buffers.queue[:reached]
    exits = order[buffers.marks[order] & GOAL > 0]
    if not len(exits):
        return None, reached
    route = measure(maze.lattice, maze.cells, maze.start, int(exits[0]), buffers)
    return route, reached


def _thresholds_of(maze: Maze) -> Thresholds:
    if maze.blocks:
        rows, cols = max(1, maze.rows // 2), max(1, maze.cols // 2)
        return _thresholds("square", rows, cols, None, Style())
    mask = maze.mask
    bits = None if mask is None else np.packbits(mask).tobytes()
    return _thresholds(maze.shape, maze.rows, maze.cols, bits, maze.style)


@lru_cache(maxsize=16)
def _thresholds(
    shape: str, rows: int, cols: int, bits: bytes | None, style: Style
) -> Thresholds:
    grid, mask = new_grid(shape, rows, cols), None
    if bits is not None:
        mask = np.unpackbits(np.frombuffer(bits, np.uint8), count=grid.size) > 0
        mask = bridged(grid, mask)
    return Generator(Region(grid, mask), style).thresholds
