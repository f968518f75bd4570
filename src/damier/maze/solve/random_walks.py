"""The random mouse, which chooses at every step; and a walker that bounces off walls.

The first is a simple random walk: it expects to finish within 2 × passages × the
length of the shortest route. The second may be trapped, which a breadth-first
search over its possible stops proves.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from damier.core.jit import inlined, int64, kernel
from damier.core.language import _
from damier.core.rng import Stream, new_stream
from damier.core.seeds import choose_seed
from damier.grid.distances import GOAL
from damier.grid.lattice import ALL_SIDES, across, unsigned
from damier.grid.trees.carve_state import any_side
from damier.maze.model import Maze
from damier.maze.options import DEFAULT_MAX_STEPS, SolveOptions
from damier.maze.solve.bearings import bearing, straightest
from damier.maze.solve.shortest import find_route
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

_REACHES_EXIT = 1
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
    return _walk(maze, options, _wander)


def bounce(maze: Maze, options: SolveOptions) -> Walk:
    """Go straight on until blocked, and only then take a random open side."""
    return _walk(
        maze, options, _bounce, _Slides(*np.empty((2, len(maze.cells)), np.int32))
    )


def _walk(
    maze: Maze, options: SolveOptions, advance: Callable[..., int], *buffers: _Slides
) -> Walk:
    inputs, stream = walk_input(maze, options), new_stream(choose_seed(options.seed))
    walker = new_record(cell=inputs.start, heading=inputs.heading, stuck=False)
    job = partial(advance, inputs, stream, *buffers, walker)
    limit = options.max_steps or DEFAULT_MAX_STEPS
    cells = in_chunks(job, standing_still(maze).cells, limit)
    if walker["stuck"][0]:
        reason = _("no straight run that the walker can still make meets an exit")
        return Walk(cells, reason)
    reason = _("the walker is still inside; --max-steps gives it longer")
    return Walk(cells, reason, gave_up=True)


@kernel
def _wander(inputs: WalkInput, stream: Stream, record: Record, chunk: Cells) -> int:
    cell = record[0]["cell"]
    for count in range(len(chunk)):
        if inputs.marks[unsigned(cell)] & GOAL:
            return count
        side = any_side(stream, inputs.cells[unsigned(cell)])
        cell = chunk[count] = across(inputs.lattice, cell, side)
    record[0]["cell"] = cell
    return len(chunk)


@kernel
def _bounce(
    inputs: WalkInput, stream: Stream, slides: _Slides, record: Record, chunk: Cells
) -> int:
    walker = record[0]
    for count in range(len(chunk)):
        cell = walker["cell"]
        if inputs.marks[cell] & GOAL:
            return count
        side = straightest(inputs.bearings, cell, walker["heading"], ALL_SIDES)
        if not inputs.cells[cell] >> side & 1:
            if not (
                inputs.marks[cell] & _REACHES_EXIT
                or _can_reach_exit(inputs, slides, cell)
            ):
                walker["stuck"] = True
                return count
            side = any_side(stream, inputs.cells[cell])
            walker["heading"] = bearing(inputs.bearings, cell, side)
        walker["cell"] = chunk[count] = across(inputs.lattice, cell, side)
    return len(chunk)


@inlined
def _slide(inputs: WalkInput, cell: int, side: int) -> int:
    """Return where a straight run ends: against a wall, or on an exit."""
    heading = bearing(inputs.bearings, cell, side)
    while inputs.cells[cell] >> side & 1 and not inputs.marks[cell] & GOAL:
        cell = across(inputs.lattice, cell, side)
        side = straightest(inputs.bearings, cell, heading, ALL_SIDES)
    return cell


@inlined
def _can_reach_exit(inputs: WalkInput, slides: _Slides, cell: int) -> bool:
    """Tell whether slides can lead from a stop to an exit, and mark their stops.

    A slide cannot always be reversed, so each new stop must be asked about. The
    search ends at the first stop already known to reach one, which is seldom far.
    """
    slides.stops[0], slides.origins[0] = cell, -1
    inputs.marks[cell] |= _LISTED
    head, tail, found = 0, 1, -1
    while head < tail and found < 0:
        origin = int64(slides.stops[head])
        for side in range(inputs.bearings.angles.shape[1]):
            stop = _slide(inputs, origin, side)
            if inputs.marks[stop] & (GOAL | _REACHES_EXIT):
                found = head
            elif not inputs.marks[stop] & _LISTED:
                inputs.marks[stop] |= _LISTED
                slides.stops[tail], slides.origins[tail] = stop, head
                tail += 1
        head += 1
    for place in range(tail):
        inputs.marks[slides.stops[place]] ^= _LISTED
    while found >= 0:
        inputs.marks[slides.stops[found]] |= _REACHES_EXIT
        found = slides.origins[found]
    return bool(inputs.marks[cell] & _REACHES_EXIT)
