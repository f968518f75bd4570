"""Constraint propagation: arc consistency, in the manner of AC-3, with a trail.

Knowledge is about sides. A cell's byte holds the sides *known open* in its low four
bits and those *known closed* in its high four, and both cells at an edge agree. A
tile's *domain* is the set of *rotations* that fit it: four bits, one for each number
of quarter turns from the tile as it lies. An edge is decided once, by a look-up, so
propagation is O(n) in the tiles.

Under net rules, tiles joined by open sides form *groups*, in a union-find by size.
It has no path compression, so that a decision can be undone, and costs O(log n).
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import inlined, int64, kernel
from damier.grid.lattice import SIDE_COUNT, Lattice, across
from damier.pipes.model import Board
from damier.pipes.tiles import CROSS, SIDES, TURNED, Tiles, rim

Records = NDArray[Any]
Cells = NDArray[np.int32]

OPEN, CLOSED = 0x01, 0x10
"""Shifted by a side's number, the bit that says it is open or closed."""

MISFIT, CYCLE_CLOSED, CUT_OFF = range(3)
"""The ways in which a tile can be at fault."""

FACTS = (TURNED | (TURNED ^ CROSS) << 4).astype(np.uint8)
"""`FACTS[tile, turns]` is the knowledge that puts a tile in one rotation."""


def _domain_tables() -> tuple[Tiles, Tiles]:
    bits = 1 << np.arange(4, dtype=np.uint8)
    distinct = (TURNED[:, :, None] == TURNED[:, None]).argmax(2) == np.arange(4)
    agrees = np.arange(256, dtype=np.uint8)[:, None] & ~FACTS[:, None] == 0
    fits = ((agrees & distinct[:, None]) * bits).sum(2, dtype=np.uint8)
    chosen = np.arange(16)[:, None] & bits != 0
    return fits, np.bitwise_and.reduce(np.where(chosen, FACTS[:, None], 255), 2)


FITS, AGREED = _domain_tables()
"""`FITS[tile, known]` gives rotations, `AGREED[tile, rotations]` what they share."""


def record_type(**fields: str) -> np.dtype[np.void]:
    """Return a record's dtype, given for each type the names of its fields."""
    return np.dtype([(name, kind) for kind in fields for name in fields[kind].split()])


_GROUP = record_type(int32="parent size loose")
_TALLY = record_type(int64="decided joins tree_edges culprit fault tried")


class State(NamedTuple):
    """A board's tiles, flat, and what is known of them."""

    lattice: Lattice
    tiles: Tiles
    known: Tiles
    trail: NDArray[np.int32]  # `cell * 4 + side` for each edge decided.
    groups: Records  # `loose` counts connectors not yet joined. Empty for a loop.
    absorbed: NDArray[np.int32]  # The root that each union put under another.
    tally: Records  # How much of `trail` and `absorbed` is used; the last conflict.

    def conflict(self) -> tuple[int, int]:
        """Return the cell at which the last contradiction was met, and its fault."""
        return int(self.tally[0]["culprit"]), int(self.tally[0]["fault"])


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
    reset(state, board.walls().ravel())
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
def reset(state: State, walls: Tiles) -> None:
    """Go back to knowing only the walls."""
    tally = state.tally[0]
    tally["decided"], tally["joins"], tally["tree_edges"] = 0, 0, -1
    for cell in range(len(walls)):
        state.known[cell] = walls[cell] * CLOSED
    for cell in range(len(state.groups)):
        group = state.groups[cell]
        group["parent"], group["size"] = cell, 1
        group["loose"] = SIDE_COUNT[state.tiles[cell]]
        tally["tree_edges"] += state.tiles[cell] != 0


@inlined
def undecided(state: State, cell: int) -> int:
    """Return the sides of a cell that are known neither open nor closed."""
    known = int64(state.known[np.uint64(cell)])
    return ~(known | known >> 4) & CROSS


@inlined
def domain(state: State, cell: int) -> int:
    """Return the rotations of a tile that agree with what is known."""
    at = np.uint64(cell)
    return int64(FITS[state.tiles[at], state.known[at]])


@inlined
def find_root(groups: Records, cell: int) -> int:
    """Return the root of a cell's group."""
    while groups[np.uint64(cell)]["parent"] != cell:
        cell = groups[np.uint64(cell)]["parent"]
    return cell


@inlined
def _union(state: State, cell: int, other: int) -> bool:
    """Merge two groups, and tell whether they can still be part of one tree."""
    groups, tally = state.groups, state.tally[0]
    large, small = find_root(groups, cell), find_root(groups, other)
    if large == small:
        tally["fault"] = CYCLE_CLOSED
        state.absorbed[tally["joins"]] = -1
        return False
    if groups[large]["size"] < groups[small]["size"]:
        large, small = small, large
    groups[small]["parent"] = large
    groups[large]["size"] += groups[small]["size"]
    groups[large]["loose"] += groups[small]["loose"] - 2
    state.absorbed[tally["joins"]] = small
    tally["fault"] = CUT_OFF
    merged = groups[large]
    return bool(merged["loose"] > 0 or merged["size"] > tally["tree_edges"])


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
            sound = _union(state, cell, other)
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
        rotations = domain(state, cell)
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
                groups[small["parent"]]["size"] -= small["size"]
                groups[small["parent"]]["loose"] -= small["loose"] - 2
                small["parent"] = state.absorbed[tally["joins"]]
        known[cell] &= ~((OPEN | CLOSED) << side)
        known[across(state.lattice, cell, side)] &= ~((OPEN | CLOSED) << (side ^ 2))
    tally["decided"] = mark


@inlined
def probe_tile(state: State, cell: int, reach: int) -> tuple[int, int]:
    """Suppose each rotation in turn: return those that last, and that close no cycle.

    This is singleton arc consistency, cut short at `reach` tiles. The tally is
    left with the last one to fail, as `tried`, and with its fault.
    """
    lasting = acyclic = rotations = domain(state, cell)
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
    """Rule out for good, by failed-literal probing, what fails within `reach` tiles.

    Return how many edges that decides, or -1 for a contradiction.
    """
    tally, decided = state.tally[0], 0
    for index in range(len(cells)):
        cell = int64(cells[index])
        if not assume(state, cell, probe_tile(state, cell, reach)[0], len(state.trail)):
            return -1
        decided += tally["decided"]
        tally["decided"] = 0
    return decided


@kernel
def propagate(state: State, start: int, stop: int) -> bool:
    """Propagate for good from each cell of a range; `False` is a contradiction."""
    for cell in range(start, stop):
        rotations = domain(state, cell)
        if AGREED[state.tiles[cell], rotations] != state.known[cell]:
            if not assume(state, cell, rotations, len(state.trail)):
                return False
            state.tally[0]["decided"] = 0
    return True
