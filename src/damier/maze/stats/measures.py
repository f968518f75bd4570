"""What `maze stats` reports."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from damier.core.arguments import as_array, check_type
from damier.core.language import _
from damier.core.options import DIFFICULTY
from damier.core.waiting import run_pass
from damier.grid.components import label_components
from damier.grid.shapes import new_grid
from damier.maze.formats.walls import from_walls
from damier.maze.generate.score import (
    SCALE,
    Course,
    RouteScore,
    SearchBuffers,
    centres_of,
    count_cells,
    distance,
    fill_distances,
    grade_rank,
    measure,
    new_buffers,
    par,
    search,
)
from damier.maze.model import Maze, Position
from damier.maze.solve import solve
from damier.maze.stats.flaws import Flaw, find_flaw
from damier.maze.stats.thin import thin_walled

GRADES = tuple(DIFFICULTY.labels)


@dataclass(frozen=True)
class Stats:
    """A maze's measures. Those of its route are `None` where none is known.

    A maze of pixels has only the length of its solution.
    """

    cells: int | None = None
    dead_ends: int | None = None
    junctions: int | None = None
    loops: int | None = None
    solution_length: int | None = None
    decisions: int | None = None
    score: int | None = None
    difficulty: str | None = None
    level: int | None = None
    unit: str | None = None
    perfect: bool | None = None
    """Whether there is exactly one route between any two cells."""
    sealed: Position | None = field(default=None, compare=False)
    """A cell that is cut off from the rest, if there is one."""
    loop: tuple[Position, ...] | None = field(default=None, compare=False)
    """Failing that, the cells round one of its loops."""

    def to_json(self) -> dict[str, Any]:
        """Return what `--json` prints."""
        optional = "unit", "sealed", "loop"
        return {k: v for k, v in vars(self).items() if v or k not in optional}


class _Scored(NamedTuple):
    """A maze's route, and the usual score of such a maze."""

    route: RouteScore
    par: float


def stats(maze: Maze | list[list[list[int]]]) -> Stats:
    """Measure a maze in its own units, cells or blocks; but score it in cells.

    Wall lists may stand for the maze.
    """
    if isinstance(maze, list) and as_array(maze).ndim == 3:
        maze = from_walls(maze)
    check_type(maze, Maze)
    assert isinstance(maze, Maze)
    if maze.in_pixels:
        ended = maze.start_cell is not None and maze.exit_cells
        length = round(solve(maze).length) if ended else None
        return Stats(solution_length=length, unit="pixels")
    return run_pass(_("Measuring"), maze.grid.size, _measure, maze)


def _measure(maze: Maze) -> Stats:
    cells, dead_ends, junctions, passages = count_cells(maze.cells)
    scored, reached = _score(maze)
    parts = 1 if reached == cells else label_components(maze.grid, maze.cells.copy())[1]
    loops = passages - cells + parts
    perfect = bool(parts == 1 and not loops)
    sealed, loop = Flaw() if perfect else find_flaw(maze)
    counts = Stats(
        cells, dead_ends, junctions, loops, perfect=perfect, sealed=sealed, loop=loop
    )
    if scored is None:
        return counts
    length, decisions, score = scored.route
    if maze.blocks:
        # A cell is two blocks, so that saving as text keeps the score.
        thin = thin_walled(maze)
        if in_cells := thin and _score(thin)[0]:
            scored, score = in_cells, in_cells.route.score
        else:
            score //= 2
    return replace(
        counts,
        solution_length=length,
        decisions=decisions,
        score=score,
        difficulty=GRADES[grade_rank(score, scored.par)],
        level=SCALE.level(score),
    )


def _score(maze: Maze) -> tuple[_Scored | None, int]:
    """Score the way to the nearest exit, and count the cells within reach."""
    if maze.start_cell is None:
        return None, -1
    buffers, start = new_buffers(maze.grid.size), maze.start_cell
    reached = search(maze.lattice, maze.cells, start, buffers)
    within = buffers.marks > 0
    exits = _nearest_exits(maze, start, reached, buffers)
    if not exits:
        return None, reached
    cells = maze.cells * within
    loops = count_cells(cells).passages - reached + 1
    grid, centres = new_grid(maze.shape, maze.rows, maze.cols), centres_of(maze.grid)
    links = grid.links(None if maze.blocks or reached == grid.cell_count else within)
    unit = 2 if maze.blocks else 1

    def to(exit_: int) -> _Scored:
        course = Course(maze.lattice, cells, centres, start, exit_)
        direct = distance(grid.lattice, links, start, exit_, buffers)
        usual = par(reached // unit, direct // unit, loops / reached)
        return _Scored(measure(course, loops > 0, buffers), usual)

    return min(map(to, exits), key=lambda each: (each.route.score, each.par)), reached


def _nearest_exits(
    maze: Maze, start: int, reached: int, buffers: SearchBuffers
) -> list[int]:
    """After a search, return the exits fewest moves away, then nearest in a line."""
    exits = np.array(
        [cell for cell in maze.exit_cells if buffers.marks[cell]], np.int64
    )
    if len(exits) > 1:
        fill_distances(maze.lattice, reached, buffers)
        exits = exits[buffers.depths[exits] == buffers.depths[exits].min()]
        gaps = np.hypot(*(maze.grid.centres(exits) - maze.grid.centres(start)).T)
        exits = exits[np.isclose(gaps, gaps.min(), rtol=1e-9)]
    return list(exits.tolist())
