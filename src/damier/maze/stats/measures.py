"""What `maze stats` reports."""

from dataclasses import asdict, dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np

from damier.core.language import _
from damier.core.waiting import run_pass
from damier.grid.distances import GOAL
from damier.grid.parts import bridged, number_parts
from damier.grid.region import Region
from damier.grid.shapes import new_grid
from damier.maze.generate.effort import Effort, census, measure, new_survey, search
from damier.maze.generate.generator import Generator, Scale
from damier.maze.model import Maze
from damier.maze.options.new import Style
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
    measured, graded = run_pass(_("Measuring"), maze.grid.size, _measure, maze)
    if measured.score is None:
        return measured
    return replace(measured, difficulty=_scale_of(graded).grade(measured.score))


def _measure(maze: Maze) -> tuple[Stats, Maze]:
    """Return all but the grade, and the maze of cells that the score is for."""
    cells, dead_ends, junctions, passages = census(maze.cells)
    effort, reached = _effort(maze)
    parts = 1 if reached == cells else number_parts(maze.grid, maze.cells.copy())[1]
    counts = cells, dead_ends, junctions, passages - cells + parts
    if effort is None:
        return Stats(*counts), maze
    length, decisions, score = effort
    if maze.blocks:
        # Scores are in cells, two blocks each, so that saving as text keeps them.
        thin = thin_walled(maze)
        thin_effort = _effort(thin)[0] if thin else None
        maze, score = thin or maze, thin_effort.score if thin_effort else score // 2
    return Stats(*counts, length, decisions, score), maze


def _effort(maze: Maze) -> tuple[Effort | None, int]:
    """Return the effort of reaching the nearest exit, and the cells within reach."""
    if maze.start is None:
        return None, -1
    survey = new_survey(maze.grid.size)
    reached = search(maze.lattice, maze.cells, maze.start, survey)
    survey.marks[list(maze.exits)] |= GOAL
    order = survey.queue[:reached]
    exits = order[survey.marks[order] & GOAL > 0]
    if not len(exits):
        return None, reached
    return measure(maze.lattice, maze.cells, maze.start, int(exits[0]), survey), reached


def _scale_of(maze: Maze) -> Scale:
    if maze.blocks:
        rows, cols = max(1, maze.rows // 2), max(1, maze.cols // 2)
        return _scale("square", rows, cols, None, Style())
    mask = maze.mask
    bits = None if mask is None else np.packbits(mask).tobytes()
    return _scale(maze.shape, maze.rows, maze.cols, bits, maze.style)


@lru_cache(maxsize=16)
def _scale(shape: str, rows: int, cols: int, bits: bytes | None, style: Style) -> Scale:
    grid, mask = new_grid(shape, rows, cols), None
    if bits is not None:
        mask = np.unpackbits(np.frombuffer(bits, np.uint8), count=grid.size) > 0
        mask = bridged(grid, mask)
    return Generator(Region(grid, mask), style).scale
