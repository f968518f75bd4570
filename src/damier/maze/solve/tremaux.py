"""Trémaux's rule: mark each passage, and take none more than twice.

A walker that a new passage brings to a cell it knows turns back. Otherwise it takes
the unmarked passage that lies straightest ahead or, with none left, the one by which
it first came in. Linear in the passages.
"""

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import kernel
from damier.grid.distances import GOAL
from damier.grid.lattice import ALL_SIDES, across, back
from damier.maze.model import Maze
from damier.maze.options.solve import SolveOptions
from damier.maze.solve.compass import bearing, straightest
from damier.maze.solve.walk import (
    Cells,
    Course,
    Record,
    Walk,
    in_legs,
    new_course,
    new_record,
    standing_still,
)


def tremaux(maze: Maze, options: SolveOptions) -> Walk:
    """Walk to an exit, or through every passage and back to the start."""
    course, entries = new_course(maze, options), np.empty(len(maze.cells), np.uint8)
    walker = new_record(cell=course.start, heading=course.heading, retreat=-1)
    first = standing_still(maze).cells
    return Walk(in_legs(lambda leg: _advance(course, entries, walker, leg), first))


@kernel
def _advance(
    course: Course, entries: NDArray[np.uint8], record: Record, leg: Cells
) -> int:
    walker, marks = record[0], course.marks
    for count in range(len(leg)):
        cell = walker["cell"]
        unmarked = course.cells[cell] & ~marks[cell]
        if marks[cell] & GOAL:
            return count
        if walker["retreat"] >= 0:
            side, walker["retreat"] = walker["retreat"], -1
        elif unmarked:
            side = straightest(course.compass, cell, walker["heading"], unmarked)
            other = across(course.lattice, cell, side)
            way_back = back(course.lattice, cell, side)
            if marks[other] & ALL_SIDES:
                walker["retreat"] = way_back
            else:
                entries[other] = way_back
            marks[cell] |= 1 << side
            marks[other] |= 1 << way_back
        elif cell == course.start:
            return count
        else:
            side = entries[cell]
        walker["heading"] = bearing(course.compass, cell, side)
        walker["cell"] = leg[count] = across(course.lattice, cell, side)
    return len(leg)
