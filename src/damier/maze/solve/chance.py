"""The two walkers that leave it to chance: at every step, or at every wall."""

from typing import NamedTuple

import numpy as np

from damier.core.jit import inlined, kernel
from damier.core.language import _
from damier.core.rng import Stream, new_stream
from damier.core.seeds import choose_seed
from damier.grid.distances import GOAL
from damier.grid.lattice import ALL_SIDES, across, signed, unsigned
from damier.grid.trees.carve_state import any_side
from damier.maze.model import Maze
from damier.maze.options.solve import DEFAULT_MAX_STEPS, SolveOptions
from damier.maze.solve.compass import bearing, straightest
from damier.maze.solve.shortest import find_route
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

_HOPEFUL = 1
"""A mark on a cell from which some series of slides touches an exit."""
_LISTED = 2


class _Slides(NamedTuple):
    """A search through the cells at which a bouncing walker can stop."""

    stops: Cells
    origins: Cells  # The place in `stops` from which each was reached.


def random_walk(maze: Maze, options: SolveOptions) -> Walk:
    """Take a random open side at every step. Given time, this finds any route."""
    if find_route(maze) is None:
        return standing_still(maze)
    course, stream = new_course(maze, options), new_stream(choose_seed(options.seed))
    walker = new_record(cell=course.start)
    cells = in_legs(
        lambda leg: _wander(course, stream, walker, leg),
        standing_still(maze).cells,
        options.max_steps or DEFAULT_MAX_STEPS,
    )
    return _out_of_steps(cells)


def bounce(maze: Maze, options: SolveOptions) -> Walk:
    """Go straight on until blocked, and only then take a random open side."""
    course, stream = new_course(maze, options), new_stream(choose_seed(options.seed))
    walker = new_record(cell=course.start, heading=course.heading, stuck=False)
    slides = _Slides(*np.empty((2, len(maze.cells)), np.int32))
    cells = in_legs(
        lambda leg: _bounce(course, stream, slides, walker, leg),
        standing_still(maze).cells,
        options.max_steps or DEFAULT_MAX_STEPS,
    )
    if walker["stuck"][0]:
        return Walk(
            cells, _("no straight run that the walker can still make meets an exit")
        )
    return _out_of_steps(cells)


def _out_of_steps(cells: Cells) -> Walk:
    reason = _("the walker is still inside; --max-steps gives it longer")
    return Walk(cells, reason, gave_up=True)


@kernel
def _wander(course: Course, stream: Stream, record: Record, leg: Cells) -> int:
    cell = record[0]["cell"]
    for count in range(len(leg)):
        if course.marks[unsigned(cell)] & GOAL:
            return count
        side = any_side(stream, course.cells[unsigned(cell)])
        cell = leg[count] = across(course.lattice, cell, side)
    record[0]["cell"] = cell
    return len(leg)


@kernel
def _bounce(
    course: Course, stream: Stream, slides: _Slides, record: Record, leg: Cells
) -> int:
    walker = record[0]
    for count in range(len(leg)):
        cell = walker["cell"]
        if course.marks[cell] & GOAL:
            return count
        side = straightest(course.compass, cell, walker["heading"], ALL_SIDES)
        if not course.cells[cell] >> side & 1:
            if not (course.marks[cell] & _HOPEFUL or _find_hope(course, slides, cell)):
                walker["stuck"] = True
                return count
            side = any_side(stream, course.cells[cell])
            walker["heading"] = bearing(course.compass, cell, side)
        walker["cell"] = leg[count] = across(course.lattice, cell, side)
    return len(leg)


@inlined
def _slide(course: Course, cell: int, side: int) -> int:
    """Return where a straight run ends: against a wall, or on an exit."""
    heading = bearing(course.compass, cell, side)
    while course.cells[cell] >> side & 1 and not course.marks[cell] & GOAL:
        cell = across(course.lattice, cell, side)
        side = straightest(course.compass, cell, heading, ALL_SIDES)
    return cell


@inlined
def _find_hope(course: Course, slides: _Slides, cell: int) -> bool:
    """Tell whether slides can lead from a stop to an exit, and mark their stops.

    A slide cannot always be reversed, so each new stop must be asked about. The
    search ends at the first stop already known to be hopeful, which is seldom far.
    """
    slides.stops[0], slides.origins[0] = cell, -1
    course.marks[cell] |= _LISTED
    head, tail, found = 0, 1, -1
    while head < tail and found < 0:
        origin = signed(slides.stops[head])
        for side in range(course.compass.bearings.shape[1]):
            stop = _slide(course, origin, side)
            if course.marks[stop] & (GOAL | _HOPEFUL):
                found = head
            elif not course.marks[stop] & _LISTED:
                course.marks[stop] |= _LISTED
                slides.stops[tail], slides.origins[tail] = stop, head
                tail += 1
        head += 1
    for place in range(tail):
        course.marks[slides.stops[place]] ^= _LISTED
    while found >= 0:
        course.marks[slides.stops[found]] |= _HOPEFUL
        found = slides.origins[found]
    return bool(course.marks[cell] & _HOPEFUL)
