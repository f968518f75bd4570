"""Deduction as a person does it: always the simplest kind that applies.

This is constraint propagation in levels, from arc consistency to a bounded
lookahead, each with a stack of tiles to look at. A tile that yields nothing at one
level waits for the next, and goes back to the first when a side of it is decided.
The deeper levels see far, so when all stacks are empty they sweep the board again,
in about O(n) a sweep. Grades, explanations, hints and new puzzles all come from here.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from damier.core.budget import Budget
from damier.core.jit import inlined, int64, kernel
from damier.grid.lattice import SIDE_COUNT, across, nth_side
from damier.pipes.solve.propagation import (
    AGREED,
    CLOSED,
    FACTS,
    FITS,
    MISFIT,
    Records,
    State,
    decide,
    domain,
    probe_tile,
    record_type,
    reset,
)
from damier.pipes.solve.slices import DONE, IMPOSSIBLE, PAUSED, STALLED, run_sliced
from damier.pipes.tiles import CROSS, TURNED, Tiles

KINDS = (
    *("fixed", "border", "neighbours", "ends"),
    *("shared-side", "cycle", "isolation"),
    *("lookahead", "guess"),
)
FIXED, BORDER, NEIGHBOURS, ENDS, SHARED_SIDE, CYCLE, ISOLATION, LOOKAHEAD, GUESS = (
    range(len(KINDS))
)
BY_FIT, BY_ENDS, BY_SIDES, BY_NETWORK, BY_LOOKAHEAD = range(5)
"""The levels of reasoning."""
GRADES = {"easy": BY_ENDS, "medium": BY_NETWORK, "hard": BY_LOOKAHEAD}
"""The deepest level that each grade allows."""
LOOKAHEAD_REACH = 8
"""The tiles through which a lookahead follows a supposition."""

_PLACED = 0x80
_STEP = record_type(int32="cell culprit", uint8="kind before after tried fault")
_FIELDS = record_type(int64="depth limit deepest scanned placed steps swept near first")
_ARRAYS = [("heights", np.int64, BY_LOOKAHEAD + 1), ("counts", np.int64, len(KINDS))]
_PROGRESS = np.dtype([*_FIELDS.descr, *_ARRAYS])


class Reasoner(NamedTuple):
    """Where a line of reasoning stands."""

    walls: Tiles
    flags: Tiles  # `_PLACED`, and a bit for each level at which the tile waits.
    stacks: NDArray[np.int32]  # [level, height]
    steps: Records  # The trace, or empty if none is kept.
    progress: Records


def new_reasoner(
    walls: Tiles, level: int = BY_LOOKAHEAD, trace: bool = False
) -> Reasoner:
    """Return a reasoner that goes no deeper than a level."""
    reasoner = Reasoner(
        walls.ravel(),
        np.zeros(walls.size, np.uint8),
        np.empty((level + 1, walls.size), np.int32),
        np.empty(3 * walls.size * trace, _STEP),
        np.zeros(1, _PROGRESS),
    )
    reasoner.progress["limit"] = level
    return reasoner


@inlined
def restart(state: State, reasoner: Reasoner) -> None:
    """Go back to knowing only the walls, with no step taken."""
    reset(state, reasoner.walls)
    for cell in range(len(reasoner.flags)):
        reasoner.flags[cell] = 0
    progress = reasoner.progress[0]
    progress["depth"] = progress["deepest"] = progress["scanned"] = 0
    progress["placed"] = progress["steps"] = progress["swept"] = 0
    progress["near"] = progress["first"] = 0
    for level in range(len(progress["heights"])):
        progress["heights"][level] = 0
    for kind in range(len(progress["counts"])):
        progress["counts"][kind] = 0


def deduce_all(state: State, reasoner: Reasoner, budget: Budget) -> int:
    """Deduce until all is `DONE`, `IMPOSSIBLE` or `STALLED`."""
    return run_sliced(budget.spend, deduce, state, reasoner, LOOKAHEAD_REACH)


def grade_of(level: int) -> str:
    """Return the easiest grade that allows a level."""
    return next(grade for grade, deepest in GRADES.items() if level <= deepest)


@inlined
def schedule(reasoner: Reasoner, cell: int, level: int) -> None:
    """Put a tile on a level's stack, unless it is there or placed."""
    at, heights = np.uint64(cell), reasoner.progress[0]["heights"]
    if not reasoner.flags[at] & (_PLACED | 1 << level):
        reasoner.flags[at] |= 1 << level
        reasoner.stacks[np.uint64(level), np.uint64(heights[level])] = cell
        heights[level] += 1


@inlined
def _not_facing_an_end(state: State, cell: int, rotations: int) -> int:
    """Drop the rotations that would join two ends into a network of their own."""
    tile = state.tiles[cell]
    if SIDE_COUNT[tile] != 1 or state.tally[0]["tree_edges"] == 1:
        return rotations
    for turns in range(4):
        if rotations >> turns & 1:
            other = across(state.lattice, cell, nth_side(TURNED[tile, turns], 0))
            rotations ^= (SIDE_COUNT[state.tiles[other]] == 1) << turns
    return rotations


@inlined
def _examine(
    state: State, reasoner: Reasoner, cell: int, level: int, reach: int | None
) -> tuple[int, int]:
    """Return the rotations that a level of reasoning leaves, and the kind of step."""
    rotations = domain(state, cell)
    tile, known = state.tiles[np.uint64(cell)], state.known[np.uint64(cell)]
    if level == BY_FIT:
        if tile == 0 or tile == CROSS:
            return rotations, FIXED
        walled = FITS[tile, np.uint64(reasoner.walls[np.uint64(cell)] * CLOSED)]
        return rotations, BORDER if walled == rotations else NEIGHBOURS
    if level == BY_ENDS:
        return _not_facing_an_end(state, cell, rotations), ENDS
    if level == BY_SIDES:
        return rotations, SHARED_SIDE
    if reach is None:
        return rotations, SHARED_SIDE
    lasting, acyclic = probe_tile(state, cell, 1 + reach * (level == BY_LOOKAHEAD))
    if level == BY_LOOKAHEAD:
        return lasting, LOOKAHEAD
    if AGREED[tile, acyclic] != known:
        return acyclic, CYCLE
    return lasting, ISOLATION


@inlined
def _conclude(
    state: State, reasoner: Reasoner, cell: int, rotations: int, kind: int
) -> bool:
    """Take a step, and schedule the tiles it touches; `False` is a contradiction."""
    progress, tally = reasoner.progress[0], state.tally[0]
    if len(reasoner.steps):
        step = reasoner.steps[progress["steps"]]
        step["cell"], step["kind"], step["tried"] = cell, kind, tally["tried"]
        step["culprit"], step["fault"] = tally["culprit"], tally["fault"]
        step["before"] = state.known[cell]
        step["after"] = AGREED[state.tiles[cell], rotations]
    if not decide(state, cell, rotations):
        return False
    progress["steps"] += 1
    progress["counts"][kind] += 1
    if not rotations & (rotations - 1):
        reasoner.flags[np.uint64(cell)] |= _PLACED
        progress["placed"] += 1
    for index in range(tally["decided"] + 1):
        if index:
            edge = state.trail[index - 1]
            cell = across(state.lattice, edge >> 2, edge & 3)
        schedule(reasoner, cell, BY_FIT)
    tally["decided"] = 0
    return True


@inlined
def _sweep(reasoner: Reasoner) -> bool:
    """Schedule every tile left, at a deeper level if the last sweep gave nothing."""
    progress = reasoner.progress[0]
    if progress["steps"] == progress["swept"] or progress["depth"] < BY_NETWORK:
        if progress["depth"] == progress["limit"]:
            return False
        progress["depth"] += 1
    progress["swept"] = progress["steps"]
    for cell in range(len(reasoner.flags) - 1, -1, -1):
        schedule(reasoner, cell, progress["depth"])
    return True


@kernel
def deduce(state: State, reasoner: Reasoner, reach: int | None, steps: int) -> int:
    """Take one slice of the work of `deduce_all`.

    `reach` is that of a lookahead. `None` supposes nothing, which is enough for a
    loop up to medium, and leaves half as much to compile.
    """
    progress, size = reasoner.progress[0], len(state.tiles)
    heights, is_net = progress["heights"], len(state.groups) > 0
    for _ in range(steps):
        if progress["placed"] == size:
            return DONE
        if not heights[BY_FIT] and progress["scanned"] < size:
            schedule(reasoner, progress["scanned"], BY_FIT)
            progress["scanned"] += 1
            continue
        level = BY_FIT
        while level <= progress["depth"] and not heights[level]:
            level += 1
        if level > progress["depth"]:
            if progress["near"] or not _sweep(reasoner):
                return STALLED
            continue
        heights[level] -= 1
        cell = int64(reasoner.stacks[np.uint64(level), np.uint64(heights[level])])
        at = np.uint64(cell)
        reasoner.flags[at] &= ~(1 << level)
        if reasoner.flags[at] & _PLACED:
            continue
        if is_net or (level != BY_ENDS and level != BY_NETWORK):
            rotations, kind = _examine(state, reasoner, cell, level, reach)
            if not rotations:
                state.tally[0]["culprit"], state.tally[0]["fault"] = cell, MISFIT
                return IMPOSSIBLE
            if level == BY_FIT:
                narrowed = not rotations & (rotations - 1)
            elif level == BY_ENDS:
                narrowed = rotations != domain(state, cell)
            else:
                narrowed = AGREED[state.tiles[at], rotations] != state.known[at]
            if narrowed:
                progress["deepest"] = max(progress["deepest"], level)
                if not _conclude(state, reasoner, cell, rotations, kind):
                    return IMPOSSIBLE
                continue
        if level < progress["depth"]:
            schedule(reasoner, cell, level + 1)
    return PAUSED


@kernel
def next_unplaced(reasoner: Reasoner) -> int:
    """Return the first tile not yet placed, which there must be.

    From here on, only the tiles near a change are looked at again.
    """
    progress = reasoner.progress[0]
    progress["near"] = True
    while reasoner.flags[progress["first"]] & _PLACED:
        progress["first"] += 1
    return int64(progress["first"])


@kernel
def guess(state: State, reasoner: Reasoner, cell: int, tile: int) -> None:
    """Place a tile as a known solution has it."""
    rotation = FITS[state.tiles[cell], FACTS[tile, 0]] & CROSS
    _conclude(state, reasoner, cell, rotation, GUESS)
