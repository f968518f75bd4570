"""Iterative repair: changing a solution until deduction alone finds it.

A *round* reasons about the whole board. Where it stalls, an undecided edge is
changed and reasoning goes on from there, so a round takes linear time. A change may
undermine an earlier deduction, so rounds repeat until one changes nothing: that one
proves the solution unique, and grades it. Each needs far fewer changes than the last.

A net is kept as a rooted spanning tree. It changes by an edge exchange: an edge is
added, and another is taken from the fundamental cycle that this closes.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import inlined, kernel
from damier.core.rng import Stream, below
from damier.grid.lattice import SIDE_COUNT, across
from damier.grid.trees.carve_state import any_side
from damier.pipes.solve.deduction import (
    BY_FIT,
    Reasoner,
    deduce,
    guess,
    next_unplaced,
    schedule,
)
from damier.pipes.solve.propagation import (
    Records,
    State,
    find_root,
    record_type,
    undecided,
)
from damier.pipes.solve.slices import PAUSED, STALLED
from damier.pipes.tiles import CROSS, Tiles

ROOT = 4
STUCK = 2
"""A tile is stuck if changes at it fail, or if the next round stalls there again."""
_TRIES = 12
_MAX_WALK = 30
_JOB = record_type(int64="drafts rounds paused changes cell tries")


class Draft(NamedTuple):
    """A solution being changed. Its tiles are those of the reasoner's state."""

    stream: Stream
    stalls: Tiles  # How many rounds have stalled at each tile, up to `STUCK`.
    job: Records


class Tree(NamedTuple):
    """A net's solution, rooted. A loop passes `None`, and compiles none of this."""

    parents: Tiles  # The side towards the root.
    visits: NDArray[np.int32]  # The last walk that passed through each cell.
    walks: NDArray[np.int64]  # One number: how many there have been.


def new_draft(stream: Stream, size: int) -> Draft:
    """Return a draft that has not stalled yet."""
    return Draft(stream, np.zeros(size, np.uint8), np.zeros(1, _JOB))


def new_tree(size: int) -> Tree:
    """Return room for a tree."""
    return Tree(
        np.empty(size, np.uint8), np.zeros(size, np.int32), np.zeros(1, np.int64)
    )


@inlined
def _toggle(state: State, reasoner: Reasoner, cell: int, side: int) -> None:
    """Add an edge to the solution, or take it away."""
    for _ in range(2):
        state.tiles[cell] ^= 1 << side
        if len(state.groups):
            change = 1 if state.tiles[cell] >> side & 1 else -1
            state.groups[find_root(state.groups, cell)]["loose"] += change
        schedule(reasoner, cell, BY_FIT)
        cell, side = across(state.lattice, cell, side), side ^ 2


@inlined
def _common_ancestor(
    state: State, tree: Tree, cell: int, other: int, steps: int
) -> int:
    """Climb from two cells in turn; return where they meet, or -1 if it is far."""
    tree.walks[0] += 2
    stamp = tree.walks[0]
    for _ in range(2 * steps):
        if tree.visits[cell] == stamp ^ 1:
            return cell
        tree.visits[cell] = stamp
        if tree.parents[cell] != ROOT:
            cell = across(state.lattice, cell, tree.parents[cell] & 3)
        cell, other, stamp = other, cell, stamp ^ 1
    return -1


@inlined
def _exchange_edges(
    state: State,
    reasoner: Reasoner,
    stream: Stream,
    tree: Tree,
    cell: int,
    side: int,
    steps: int,
) -> None:
    """Add an edge to the tree, and drop an undecided one from the cycle, if any."""
    other = across(state.lattice, cell, side)
    top = _common_ancestor(state, tree, cell, other, steps)
    if top < 0:
        return
    # Of the undecided edges nearest the new one, at most two on each side.
    chosen, choices, hanging, hung_side = cell, 0, cell, side
    for _ in range(2):
        climber, nearby = cell, 0
        while climber != top and nearby < 2:
            up = tree.parents[climber] & 3
            if undecided(state, climber) >> up & 1:
                nearby += 1
                choices += 1
                if not below(stream, choices):
                    chosen, hanging, hung_side = climber, cell, side
            climber = across(state.lattice, climber, up)
        cell, side = across(state.lattice, cell, side), side ^ 2
    if not choices:
        return
    _toggle(state, reasoner, hanging, hung_side)
    _toggle(state, reasoner, chosen, tree.parents[chosen] & 3)
    while True:  # The branch that came loose now hangs the other way round.
        up, tree.parents[hanging] = tree.parents[hanging] & 3, hung_side
        if hanging == chosen:
            return
        hanging, hung_side = across(state.lattice, hanging, up), up ^ 2


@kernel
def change(
    state: State,
    reasoner: Reasoner,
    draft: Draft,
    tree: Tree | None,
    cell: int,
    tries: int,
) -> None:
    """Change an undecided edge of a tile or, after some tries, of one nearby."""
    for _ in range(below(draft.stream, 1 + tries // 2)):
        side = any_side(draft.stream, undecided(state, cell))
        cell = across(state.lattice, cell, side)
    sides = undecided(state, cell)
    if tree is None:
        if not tries and SIDE_COUNT[state.tiles[cell]] == 1:  # Not a blank, at first.
            sides &= ~state.tiles[cell]
        _toggle(state, reasoner, cell, any_side(draft.stream, sides))
    elif sides & ~state.tiles[cell]:
        side = any_side(draft.stream, sides & ~state.tiles[cell])
        _exchange_edges(
            state, reasoner, draft.stream, tree, cell, side, _MAX_WALK << tries
        )


@kernel
def repair(
    state: State,
    reasoner: Reasoner,
    draft: Draft,
    tree: Tree | None,
    reach: int | None,
    steps: int,
) -> int:
    """Go on with a round until it is `DONE`, or its steps are taken."""
    job, progress = draft.job[0], reasoner.progress[0]
    stop = progress["steps"] + steps
    while progress["steps"] < stop:
        outcome = deduce(state, reasoner, reach, steps)
        if outcome != STALLED:
            return outcome
        cell = next_unplaced(reasoner)
        job["tries"] = job["tries"] + 1 if job["changes"] and cell == job["cell"] else 0
        job["cell"] = cell
        job["changes"] += 1
        if not job["tries"] and draft.stalls[cell] < STUCK:
            draft.stalls[cell] += 1
        if job["tries"] < _TRIES:
            change(state, reasoner, draft, tree, cell, job["tries"])
        else:
            draft.stalls[cell] = STUCK
            guess(state, reasoner, cell, state.tiles[cell] & CROSS)
    return PAUSED
