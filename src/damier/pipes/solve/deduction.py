"""Reasoning as a person does: always the simplest kind of deduction that applies.

Each level of reasoning has a stack of tiles to look at. A tile that yields nothing
at one level waits for the next, and goes back to the first when a side of it is
decided. The deeper levels see far, so when all stacks are empty they sweep the
board again. Grades, explanations, hints and new puzzles all come from here.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import inlined, kernel
from damier.grid.lattice import SIDE_COUNT, across, nth_side
from damier.pipes.solve.propagation import (
    AGREED,
    CLOSED,
    DONE,
    FACTS,
    FITS,
    IMPOSSIBLE,
    MISFIT,
    PAUSED,
    STALLED,
    Records,
    State,
    decide,
    fitting,
    try_each,
    whole,
)
from damier.pipes.tiles import CROSS, TURNED, Tiles

KINDS = (
    *("fixed", "border", "neighbours", "ends"),
    *("shared-side", "cycle", "isolation"),
    *("lookahead", "guess"),
)
FIXED, BORDER, NEIGHBOURS, ENDS, SHARED_SIDE, CYCLE, ISOLATION, LOOKAHEAD, GUESS = (
    range(len(KINDS))
)
BY_FIT, BY_ENDS, BY_SIDES, BY_NETWORK, BY_TRIAL = range(5)
"""The levels of reasoning."""
GRADES = {"easy": BY_ENDS, "medium": BY_NETWORK, "hard": BY_TRIAL}
"""The deepest level that each grade allows."""
TRIAL_REACH = 8
"""The tiles through which a lookahead follows a supposition."""

PLACED = 0x80
STEP = np.dtype(
    [(name, np.int32) for name in ("cell", "culprit")]
    + [(name, np.uint8) for name in ("kind", "before", "after", "tried", "fault")]
)
_FOCUS = np.dtype(
    [
        (name, np.int64)
        for name in (
            *("depth", "limit", "deepest", "scanned", "placed"),
            *("steps", "swept", "sweepless", "first"),
        )
    ]
    + [("heights", np.int64, BY_TRIAL + 1), ("counts", np.int64, len(KINDS))]
)


class Reasoner(NamedTuple):
    """Where a line of reasoning stands."""

    walls: Tiles
    flags: Tiles  # `PLACED`, and a bit for each level at which the tile waits.
    stacks: NDArray[np.int32]  # [level, height]
    steps: Records  # Empty unless steps are to be told.
    focus: Records


def new_reasoner(walls: Tiles, level: int, telling: bool = False) -> Reasoner:
    """Return a reasoner that goes no deeper than a level."""
    reasoner = Reasoner(
        walls.ravel(),
        np.zeros(walls.size, np.uint8),
        np.empty((level + 1, walls.size), np.int32),
        np.empty(3 * walls.size * telling, STEP),
        np.zeros(1, _FOCUS),
    )
    reasoner.focus["limit"] = level
    return reasoner


def grade_of(level: int) -> str:
    """Return the easiest grade that allows a level."""
    return next(grade for grade, deepest in GRADES.items() if level <= deepest)


@inlined
def wake(reasoner: Reasoner, cell: int, level: int) -> None:
    """Put a tile on a level's stack, unless it is there or placed."""
    at, heights = np.uint64(cell), reasoner.focus[0]["heights"]
    if not reasoner.flags[at] & (PLACED | 1 << level):
        reasoner.flags[at] |= 1 << level
        reasoner.stacks[np.uint64(level), np.uint64(heights[level])] = cell
        heights[level] += 1


@inlined
def _not_facing_an_end(state: State, cell: int, rotations: int) -> int:
    """Drop the rotations that would join two ends into a network of their own."""
    tile = state.tiles[cell]
    if SIDE_COUNT[tile] != 1 or state.tally[0]["needed"] == 1:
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
    rotations = fitting(state, cell)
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
    lasting, acyclic = try_each(state, cell, 1 + reach * (level == BY_TRIAL))
    if level == BY_TRIAL:
        return lasting, LOOKAHEAD
    if AGREED[tile, acyclic] != known:
        return acyclic, CYCLE
    return lasting, ISOLATION


@inlined
def conclude(
    state: State, reasoner: Reasoner, cell: int, rotations: int, kind: int
) -> bool:
    """Take a step, and wake the tiles it touches; `False` is a contradiction."""
    focus, tally = reasoner.focus[0], state.tally[0]
    if len(reasoner.steps):
        step = reasoner.steps[focus["steps"]]
        step["cell"], step["kind"], step["tried"] = cell, kind, tally["tried"]
        step["culprit"], step["fault"] = tally["culprit"], tally["fault"]
        step["before"] = state.known[cell]
        step["after"] = AGREED[state.tiles[cell], rotations]
    if not decide(state, cell, rotations):
        return False
    focus["steps"] += 1
    focus["counts"][kind] += 1
    if not rotations & (rotations - 1):
        reasoner.flags[np.uint64(cell)] |= PLACED
        focus["placed"] += 1
    for index in range(tally["decided"] + 1):
        if index:
            edge = state.trail[index - 1]
            cell = across(state.lattice, edge >> 2, edge & 3)
        wake(reasoner, cell, whole(BY_FIT))
    tally["decided"] = 0
    return True


@inlined
def _sweep(reasoner: Reasoner) -> bool:
    """Wake every tile left, at a deeper level if the last sweep gave nothing."""
    focus = reasoner.focus[0]
    if focus["steps"] == focus["swept"] or focus["depth"] < BY_NETWORK:
        if focus["depth"] == focus["limit"]:
            return False
        focus["depth"] += 1
    focus["swept"] = focus["steps"]
    for cell in range(len(reasoner.flags) - 1, -1, -1):
        wake(reasoner, cell, focus["depth"])
    return True


@kernel
def reason(state: State, reasoner: Reasoner, reach: int | None, budget: int) -> int:
    """Deduce until all is `DONE`, `IMPOSSIBLE` or `STALLED`, or the budget ends.

    `reach` is that of a lookahead. `None` supposes nothing, which is enough for a
    loop up to medium, and leaves half as much to compile.
    """
    focus, size = reasoner.focus[0], len(state.tiles)
    heights, is_net = focus["heights"], len(state.groups) > 0
    for _ in range(budget):
        if focus["placed"] == size:
            return DONE
        if not heights[BY_FIT] and focus["scanned"] < size:
            wake(reasoner, focus["scanned"], whole(BY_FIT))
            focus["scanned"] += 1
            continue
        level = whole(BY_FIT)
        while level <= focus["depth"] and not heights[level]:
            level += 1
        if level > focus["depth"]:
            if focus["sweepless"] or not _sweep(reasoner):
                return STALLED
            continue
        heights[level] -= 1
        cell = whole(reasoner.stacks[np.uint64(level), np.uint64(heights[level])])
        at = np.uint64(cell)
        reasoner.flags[at] &= ~(1 << level)
        if reasoner.flags[at] & PLACED:
            continue
        if is_net or (level != BY_ENDS and level != BY_NETWORK):
            rotations, kind = _examine(state, reasoner, cell, level, reach)
            if not rotations:
                state.tally[0]["culprit"], state.tally[0]["fault"] = cell, MISFIT
                return IMPOSSIBLE
            if level == BY_FIT:
                telling = not rotations & (rotations - 1)
            elif level == BY_ENDS:
                telling = rotations != fitting(state, cell)
            else:
                telling = AGREED[state.tiles[at], rotations] != state.known[at]
            if telling:
                focus["deepest"] = max(focus["deepest"], level)
                if not conclude(state, reasoner, cell, rotations, kind):
                    return IMPOSSIBLE
                continue
        if level < focus["depth"]:
            wake(reasoner, cell, level + 1)
    return PAUSED


@kernel
def next_unplaced(reasoner: Reasoner) -> int:
    """Return the first tile not yet placed, which there must be.

    From here on, only the tiles near a change are looked at again.
    """
    focus = reasoner.focus[0]
    focus["sweepless"] = True
    while reasoner.flags[focus["first"]] & PLACED:
        focus["first"] += 1
    return whole(focus["first"])


@kernel
def guess(state: State, reasoner: Reasoner, cell: int, tile: int) -> None:
    """Place a tile as a known solution has it."""
    rotation = FITS[state.tiles[cell], FACTS[tile, 0]] & CROSS
    conclude(state, reasoner, cell, rotation, whole(GUESS))
