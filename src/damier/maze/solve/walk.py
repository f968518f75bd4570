"""What the methods share: the maze as they are given it, and the walk they return."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from damier.core.language import Phrase, _
from damier.core.progress import task
from damier.grid.distances import GOAL
from damier.grid.lattice import Lattice, Sides
from damier.maze.model import Maze
from damier.maze.options import SolveOptions
from damier.maze.solve.bearings import BearingTable, bearing_table, first_heading

Cells = NDArray[np.int32]
Record = NDArray[np.void]
"""A walker's named fields, which a kernel keeps from one chunk to the next."""
Step = TypeVar("Step", bound=np.generic)

_FIRST_CHUNK = 1 << 12
_MAX_CHUNK = 1 << 21


class WalkInput(NamedTuple):
    """A maze as a walker's kernel reads it."""

    lattice: Lattice
    bearings: BearingTable
    cells: Sides
    marks: NDArray[np.uint8]  # `GOAL` on each exit; the other bits are the walker's.
    start: int
    heading: int


class Walk(NamedTuple):
    """The cells that a method went through, and why it stopped short of an exit."""

    cells: Cells
    reason: Phrase | None = None
    gave_up: bool = False
    cost: float | None = None
    filled: Cells | None = None
    turned: NDArray[np.float32] | None = None
    touching: NDArray[np.bool_] | None = None


def start_of(maze: Maze) -> int:
    """Return the start of a maze that is known to have one."""
    assert maze.start_cell is not None
    return maze.start_cell


def standing_still(maze: Maze) -> Walk:
    """Return the walk of a method that sees at once that there is no route."""
    return Walk(np.array([start_of(maze)], np.int32))


def exit_marks(maze: Maze) -> NDArray[np.uint8]:
    """Return a byte for each cell, which is `GOAL` on the exits."""
    marks = np.zeros(len(maze.cells), np.uint8)
    marks[list(maze.exit_cells)] = GOAL
    return marks


def walk_input(maze: Maze, options: SolveOptions) -> WalkInput:
    """Put a walker at the start."""
    start, bearings = start_of(maze), bearing_table(maze.grid)
    heading = first_heading(bearings, start, int(maze.cells[start]), options.heading)
    return WalkInput(
        maze.lattice, bearings, maze.cells, exit_marks(maze), start, heading
    )


def new_record(**fields: int) -> Record:
    """Return one record of whole numbers."""
    return np.array([tuple(fields.values())], [(name, np.int64) for name in fields])


def in_chunks(
    advance: Callable[[NDArray[Step]], int],
    first: NDArray[Step],
    limit: int | None = None,
) -> NDArray[Step]:
    """Return `first`, then the steps that `advance` writes until a chunk is not full.

    Between two chunks Python can show progress and notice Ctrl-C.
    """
    chunks, size, walked = [first], _FIRST_CHUNK, 0
    with task(_("Walking"), limit) as work:
        while walked != limit:
            chunk = np.empty(min(size, limit - walked) if limit else size, first.dtype)
            count = advance(chunk)
            chunks.append(chunk[:count])
            if count < len(chunk):
                break
            walked += count
            size = min(4 * size, _MAX_CHUNK)
            work.advance(count)
    return np.concatenate(chunks)
