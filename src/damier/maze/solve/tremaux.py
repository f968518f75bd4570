"""Trémaux's algorithm: a depth-first search on foot, taking no passage thrice.

A walker that a new passage brings to a cell it knows turns back. Otherwise it takes
the unmarked passage that lies straightest ahead or, with none left, the one by which
it first came in. Linear in the passages.
"""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import kernel
from damier.grid.distances import GOAL
from damier.grid.lattice import ALL_SIDES, across, back
from damier.maze.model import Maze
from damier.maze.options import SolveOptions
from damier.maze.solve.bearings import bearing, straightest
from damier.maze.solve.walk import (
    Cells,
    Record,
    Walk,
    WalkInput,
    in_chunks,
    new_record,
    standing_still,
    walk_input,
)


def tremaux(maze: Maze, options: SolveOptions) -> Walk:
    """Walk to an exit, or through every passage and back to the start."""
    inputs, entries = walk_input(maze, options), np.empty(len(maze.cells), np.uint8)
    walker = new_record(cell=inputs.start, heading=inputs.heading, retreat=-1)
    advance = partial(_advance, inputs, entries, walker)
    return Walk(in_chunks(advance, standing_still(maze).cells))


@kernel
def _advance(
    inputs: WalkInput, entries: NDArray[np.uint8], record: Record, chunk: Cells
) -> int:
    walker, marks = record[0], inputs.marks
    for count in range(len(chunk)):
        cell = walker["cell"]
        unmarked = inputs.cells[cell] & ~marks[cell]
        if marks[cell] & GOAL:
            return count
        if walker["retreat"] >= 0:
            side, walker["retreat"] = walker["retreat"], -1
        elif unmarked:
            side = straightest(inputs.bearings, cell, walker["heading"], unmarked)
            other = across(inputs.lattice, cell, side)
            way_back = back(inputs.lattice, cell, side)
            if marks[other] & ALL_SIDES:
                walker["retreat"] = way_back
            else:
                entries[other] = way_back
            marks[cell] |= 1 << side
            marks[other] |= 1 << way_back
        elif cell == inputs.start:
            return count
        else:
            side = entries[cell]
        walker["heading"] = bearing(inputs.bearings, cell, side)
        walker["cell"] = chunk[count] = across(inputs.lattice, cell, side)
    return len(chunk)
