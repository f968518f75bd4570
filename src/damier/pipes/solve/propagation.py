"""What is known of a board, and the constraint propagation that all else shares.

Knowledge is about sides. A cell's byte holds the sides *known open* in its low four
bits and those *known closed* in its high four, and both cells at an edge agree. A set
of *rotations* is four bits, one for each number of quarter turns from the tile as it
lies. Under net rules, tiles joined by open sides form *groups*, in a union-find
without path compression, so that every decision can be undone.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import inlined, kernel
from damier.grid.lattice import SIDE_COUNT, Lattice, across
from damier.pipes.model import Board
from damier.pipes.tiles import CROSS, SIDES, TURNED, Tiles, rim

Records = NDArray[Any]
Cells = NDArray[np.int32]
whole = cast(Callable[[Any], int], np.int64)
"""Widen a number, or a kernel is compiled again for each constant and width."""

OPEN, CLOSED = 0x01, 0x10
"""Shifted by a side's number, the bit that says it is open or closed."""

DONE, PAUSED, IMPOSSIBLE, STALLED = range(4)
"""How a kernel ends. After `PAUSED` it must be called again."""
SLICE = 300_000
"""The steps that a kernel takes before it pauses, so that Ctrl-C is heard."""

MISFIT, CYCLE_CLOSED, CUT_OFF = range(3)
"""The ways in which a tile can be at fault."""

FACTS = (TURNED | (TURNED ^ CROSS) << 4).astype(np.uint8)
"""`FACTS[tile, turns]` is the knowledge that puts a tile in one rotation."""


def _tables() -> tuple[Tiles, Tiles]:
    bits = 1 << np.arange(4, dtype=np.uint8)
    distinct = (TURNED[:, :, None] == TURNED[:, None]).argmax(2) == np.arange(4)
    agrees = np.arange(256, dtype=np.uint8)[:, None] & ~FACTS[:, None] == 0
    fits = ((agrees & distinct[:, None]) * bits).sum(2, dtype=np.uint8)
    chosen = np.arange(16)[:, None] & bits != 0
    return fits, np.bitwise_and.reduce(np.where(chosen, FACTS[:, None], 255), 2)


FITS, AGREED = _tables()
"""`FITS[tile, known]` gives rotations, `AGREED[tile, rotations]` what they share."""

_GROUP = np.dtype([(name, np.int32) for name in ("leader", "size", "loose")])
_TALLY = np.dtype(
    [
        (name, np.int64)
        for name in ("decided", "joins", "needed", "culprit", "fault", "tried")
    ]
)


class State(NamedTuple):
    """A board's tiles, flat, and what is known of them."""

    lattice: Lattice
    tiles: Tiles
    known: Tiles
    trail: NDArray[np.int32]  # `cell * 4 + side` for each edge decided.
    groups: Records  # `loose` counts connectors not yet joined. Empty for a loop.
    absorbed: NDArray[np.int32]  # The leader that each join deposed.
    tally: Records


def new_state(board: Board) -> State:
    """Return the state in which only the border and the barriers are known."""
    size = board.tiles.size
    joinable = size * (board.rules == "net")
    state = State(
        lattice_of(board),
        board.tiles.flatten(),
        np.empty(size, np.uint8),
        np.empty(2 * size, np.int32),
        np.empty(joinable, _GROUP),
        np.empty(joinable, np.int32),
        np.zeros(1, _TALLY),
    )
    forget(state, board.walls().ravel())
    return state


def lattice_of(board: Board) -> Lattice:
    """Return a square lattice. On a torus, a cell's pattern is its sides on the rim."""
    cols = board.cols
    steps = np.array([[-cols, -1, cols, 1]], np.int32)
    backs = np.array([[2, 3, 0, 1]], np.uint8)
    if not board.wrap:
        return Lattice(steps, backs, np.empty(0, np.int32), cols)
    spans = np.array([board.rows, cols, board.rows, cols], np.int32)
    on_rim = np.arange(16)[:, None] & SIDES != 0
    patterns = rim(board.rows, cols).ravel().astype(np.int32)
    steps = np.where(on_rim, steps * (1 - spans), steps)
    return Lattice(steps, backs.repeat(16, 0), patterns, cols)


def neighbours(
    lattice: Lattice, cells: NDArray[np.integer], sides: NDArray[np.integer] | int
) -> NDArray[np.int32]:
    """Return the cell across a side, for many cells at once."""
    patterns = lattice.patterns[cells] if len(lattice.patterns) else 0
    found: NDArray[np.int32] = cells + lattice.steps[patterns, sides]
    return found


def undecided_sides(known: Tiles) -> Tiles:
    """Return the sides known neither open nor closed, for many cells at once."""
    return (~(known | known >> 4) & CROSS).astype(np.uint8, copy=False)


@kernel
def forget(state: State, walls: Tiles) -> None:
    """Go back to knowing only the walls."""
    tally = state.tally[0]
    tally["decided"], tally["joins"], tally["needed"] = 0, 0, -1
    for cell in range(len(walls)):
        state.known[cell] = walls[cell] * CLOSED
    for cell in range(len(state.groups)):
        group = state.groups[cell]
        group["leader"], group["size"] = cell, 1
        group["loose"] = SIDE_COUNT[state.tiles[cell]]
        tally["needed"] += state.tiles[cell] != 0


@inlined
def undecided(state: State, cell: int) -> int:
    """Return the sides of a cell that are known neither open nor closed."""
    known = whole(state.known[np.uint64(cell)])
    return ~(known | known >> 4) & CROSS


@inlined
def fitting(state: State, cell: int) -> int:
    """Return the rotations of a tile that agree with what is known."""
    at = np.uint64(cell)
    return whole(FITS[state.tiles[at], state.known[at]])


@inlined
def leader_of(groups: Records, cell: int) -> int:
    """Return the cell that stands for a cell's group."""
    while groups[np.uint64(cell)]["leader"] != cell:
        cell = groups[np.uint64(cell)]["leader"]
    return cell


@inlined
def _join(state: State, cell: int, other: int) -> bool:
    """Merge two groups, and tell whether they can still be part of one tree."""
    groups, tally = state.groups, state.tally[0]
    large, small = leader_of(groups, cell), leader_of(groups, other)
    if large == small:
        tally["fault"] = CYCLE_CLOSED
        state.absorbed[tally["joins"]] = -1
        return False
    if groups[large]["size"] < groups[small]["size"]:
        large, small = small, large
    groups[small]["leader"] = large
    groups[large]["size"] += groups[small]["size"]
    groups[large]["loose"] += groups[small]["loose"] - 2
    state.absorbed[tally["joins"]] = small
    tally["fault"] = CUT_OFF
    return bool(groups[large]["loose"] > 0 or groups[large]["size"] > tally["needed"])


@inlined
def decide(state: State, cell: int, rotations: int) -> bool:
    """Learn the sides on which some rotations agree; `False` is a contradiction."""
    known, tally, at = state.known, state.tally[0], np.uint64(cell)
    facts = AGREED[state.tiles[at], np.uint64(rotations)]
    for side in range(4):
        fact = (facts & ~known[at]) >> side & (OPEN | CLOSED)
        if not fact:
            continue
        tally["culprit"], tally["fault"] = cell, MISFIT
        if known[at] >> side & (OPEN | CLOSED):  # It faces itself, on a thin torus.
            return False
        other = across(state.lattice, cell, side)
        known[at] |= fact << side
        known[np.uint64(other)] |= fact << (side ^ 2)
        state.trail[np.uint64(tally["decided"])] = cell * 4 + side
        tally["decided"] += 1
        if fact == OPEN and len(state.groups):
            sound = _join(state, cell, other)
            tally["joins"] += 1
            if not sound:
                return False
    return True


@kernel
def assume(state: State, cell: int, rotations: int, reach: int) -> bool:
    """Restrict a tile, and follow what that forces, through at most `reach` tiles.

    This is arc consistency, breadth first. `False` is a contradiction.
    """
    tally = state.tally[0]
    head = tally["decided"]
    while rotations:
        at = np.uint64(cell)
        if AGREED[state.tiles[at], np.uint64(rotations)] != state.known[at]:
            reach -= 1
            if reach < 0:
                return True
            if not decide(state, cell, rotations):
                return False
        if head == tally["decided"]:
            return True
        edge = state.trail[np.uint64(head)]
        head += 1
        cell = across(state.lattice, edge >> 2, edge & 3)
        rotations = fitting(state, cell)
    tally["culprit"], tally["fault"] = cell, MISFIT
    return False


@kernel
def undo(state: State, mark: int) -> None:
    """Take back decisions until only `mark` are left on the trail."""
    known, groups, tally = state.known, state.groups, state.tally[0]
    for index in range(tally["decided"] - 1, mark - 1, -1):
        cell, side = state.trail[index] >> 2, state.trail[index] & 3
        if len(groups) and known[cell] >> side & OPEN:
            tally["joins"] -= 1
            if state.absorbed[tally["joins"]] >= 0:
                small = groups[state.absorbed[tally["joins"]]]
                groups[small["leader"]]["size"] -= small["size"]
                groups[small["leader"]]["loose"] -= small["loose"] - 2
                small["leader"] = state.absorbed[tally["joins"]]
        known[cell] &= ~((OPEN | CLOSED) << side)
        known[across(state.lattice, cell, side)] &= ~((OPEN | CLOSED) << (side ^ 2))
    tally["decided"] = mark


@inlined
def try_each(state: State, cell: int, reach: int) -> tuple[int, int]:
    """Suppose each rotation in turn: return those that last, and that close no cycle.

    The tally is left with the last one to fail, as `tried`, and with its fault.
    """
    lasting = acyclic = rotations = fitting(state, cell)
    tally = state.tally[0]
    last_fault, last_culprit = MISFIT, cell
    for turns in range(4):
        if rotations >> turns & 1:
            mark = tally["decided"]
            if not assume(state, cell, 1 << turns, reach):
                last_fault, last_culprit = tally["fault"], tally["culprit"]
                tally["tried"] = TURNED[state.tiles[cell], turns]
                lasting ^= 1 << turns
                acyclic ^= (last_fault == CYCLE_CLOSED) << turns
            undo(state, mark)
    tally["fault"], tally["culprit"] = last_fault, last_culprit
    return lasting, acyclic


@kernel
def probe(state: State, cells: Cells, reach: int) -> int:
    """Rule out, for good, the rotations that fail within `reach` tiles.

    Return how many edges that decides, or -1 for a contradiction.
    """
    tally, decided = state.tally[0], 0
    for index in range(len(cells)):
        cell = whole(cells[index])
        if not assume(state, cell, try_each(state, cell, reach)[0], len(state.trail)):
            return -1
        decided += tally["decided"]
        tally["decided"] = 0
    return decided


@kernel
def settle(state: State, start: int, stop: int) -> bool:
    """Propagate for good from each cell of a range; `False` is a contradiction."""
    for cell in range(start, stop):
        rotations = fitting(state, cell)
        if AGREED[state.tiles[cell], rotations] != state.known[cell]:
            if not assume(state, cell, rotations, len(state.trail)):
                return False
            state.tally[0]["decided"] = 0
    return True
