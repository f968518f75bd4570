"""Max flow: connectors must pair off, which is a bipartite b-matching.

Each tile is one or two *nodes*, each of which must use so many of its sides. An end
or a tee is one node. A corner is an upright and a level one, which is exact. A
straight is top-or-left and bottom-or-right, which also lets it bend: there the flow
is a relaxation, which can refute a board but may not solve it. Black cells of a
chessboard send, and white ones receive. Augmenting paths are found by multi-source
breadth-first search: O(n) a phase, and at worst O(n) phases.

On a torus with an odd side, like colours meet along a *seam*. The flow keeps off the
seam, and the chessboard is moved until all is matched. That refutes nothing: a proof
there comes from the bipartite double cover, where every cell sends and receives.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from damier.core.budget import Budget
from damier.core.jit import inlined, int64, kernel
from damier.core.rng import mix
from damier.grid.lattice import SIDE_COUNT, across
from damier.pipes.model import Board
from damier.pipes.solve.propagation import Cells, State, neighbours, undecided_sides
from damier.pipes.tiles import (
    BOTTOM,
    CORNER,
    CROSS,
    LEFT,
    RIGHT,
    SHAPES,
    STRAIGHT,
    TOP,
    Tiles,
)

Mask = NDArray[np.bool_]
_ALL = np.uint8(CROSS)
_MAX_SEAM_MOVES = 12
_SPLITS = {CORNER: (TOP | BOTTOM, LEFT | RIGHT), STRAIGHT: (TOP | LEFT, BOTTOM | RIGHT)}
NODE_SIDES = np.array([_SPLITS.get(shape, (CROSS, 0)) for shape in SHAPES], np.uint8)
"""`NODE_SIDES[tile, half]` is the sides of the node numbered `cell * 2 + half`."""


class MaxFlow(NamedTuple):
    """A matching of connectors, so far: two arrays by cell, the rest by node."""

    free: Tiles  # The sides that the flow may use.
    sent: Tiles  # The sides by which it sends.
    supply: Tiles  # What a node has still to send,
    demand: Tiles  # and to receive.
    roots: NDArray[np.int32]  # 1 + the source from which a sender was reached.
    ways: Tiles  # The side by which it would send less + 4 * the side on from there.
    queue: NDArray[np.int32]


class Matching:
    """The connectors of some cells, as many as possible of which face another.

    `tiles` has the sides in use at each cell. They need not have its tile's shape.
    """

    def __init__(
        self, board: Board, state: State, cells: Cells, budget: Budget
    ) -> None:
        self.board, self.state, self.cells, self.budget = board, state, cells, budget
        self.bipartite = not board.wrap or board.rows % 2 == board.cols % 2 == 0
        self.tiles: Tiles = state.known[cells] & np.uint8(CROSS)
        self.random = np.random.default_rng(0)
        self._others = [neighbours(state.lattice, cells, side) for side in range(4)]
        self._sides = NODE_SIDES[state.tiles[cells]]
        degrees = SIDE_COUNT[state.tiles[cells], None]
        self._capacity = np.where(self._sides == CROSS, degrees, self._sides != 0)
        self._is_black = self._colours(0, 0)

    def unmatched_by_colour(self, tiles: Tiles) -> tuple[int, int]:
        """Return the connectors that `tiles` leave out, on black cells and on white."""
        needs = np.add(*self._needs(tiles).T)
        black = int((needs * self._is_black).sum())
        return black, int(needs.sum()) - black

    def extend(self) -> Cells:
        """Match more, and return the cells left with a connector.

        If the state has learnt more since the last call, the pairs it allows are kept.
        """
        opened, free = self._knowledge()
        used, black = self.tiles & free, self._is_black
        used &= ~self._overfull(opened | used)
        if not self.bipartite:
            towards_black = self._facing(black * _ALL)
            seam = free & np.where(black, towards_black, ~towards_black)
            used &= ~self._surplus(opened | used, seam)
            free &= ~seam
        sent = self._flow(opened | used, free, used & free, black, ~black)[0]
        self.tiles = opened | used & ~free | sent | self._facing(sent) & free
        left: Cells = self.cells[np.add(*self._needs(self.tiles).T) > 0]
        if len(left) and not self.bipartite:
            top, start = self.random.integers(self.board.tiles.shape)
            self._is_black = self._colours(top, start)
        return left

    def maximise(self) -> Cells:
        """Match all that can be, moving the seams of a torus as often as needed."""
        for _ in range(1 if self.bipartite else _MAX_SEAM_MOVES):
            left = self.extend()
            if not len(left):
                break
        return left

    def unmatchable(self) -> Cells:
        """Maximise the matching, and return cells which prove that none is perfect."""
        left = self.maximise()
        if self.bipartite or not len(left):
            return left
        opened, free = self._knowledge()
        every = np.ones(len(self.cells), bool)
        return self._flow(opened, free, np.zeros_like(free), every, every)[1]

    def misshapen(self) -> Mask:
        """Return which cells use sides that their tile could not."""
        wrong: Mask = SHAPES[self.tiles] != SHAPES[self.state.tiles[self.cells]]
        return wrong

    def _colours(self, top: int, left: int) -> Mask:
        """Return the black cells of a chessboard that starts anywhere, and wraps."""
        rows, cols = self.board.tiles.shape
        down, right = (self.cells // cols - top) % rows, (self.cells - left) % cols
        black: Mask = (down + right) % 2 == 0
        return black

    def _overfull(self, tiles: Tiles) -> Tiles:
        """Return pairs to undo, so that no node uses too many sides."""
        overfull = SIDE_COUNT[self._sides & tiles[:, None]] > self._capacity
        sides: Tiles = np.bitwise_or(*(self._sides * overfull).T)
        return sides | self._facing(sides)

    def _surplus(self, tiles: Tiles, seam: Tiles) -> Tiles:
        """Return pairs on the seam to undo, so that each colour has as much to pair."""
        black, white = self.unmatched_by_colour(tiles)
        short = self._is_black == (black < white)
        pairs = np.flatnonzero((tiles & seam & (BOTTOM | RIGHT) != 0) & short)
        chosen = self.random.permutation(pairs)[: abs(black - white) // 2]
        sides = np.zeros_like(tiles)
        sides[chosen] = (tiles & seam)[chosen] & (BOTTOM | RIGHT)
        return sides | self._facing(sides)

    def _knowledge(self) -> tuple[Tiles, Tiles]:
        """Return each cell's sides that are known open, and those undecided."""
        known = self.state.known[self.cells]
        return known & _ALL, undecided_sides(known)

    def _needs(self, tiles: Tiles) -> Tiles:
        """Return how many more sides each node must use."""
        needs: Tiles = self._capacity - SIDE_COUNT[self._sides & tiles[:, None]]
        return needs

    def _facing(self, sides: Tiles) -> Tiles:
        """Return each cell's sides across which one of `sides` lies, border aside."""
        spread, found = np.zeros(len(self.state.tiles), np.uint8), np.zeros_like(sides)
        spread[self.cells] = sides
        for side, others in enumerate(self._others):
            found |= (spread.take(others, mode="clip") >> (side ^ 2) & 1) << side
        return found

    def _flow(
        self, tiles: Tiles, free: Tiles, used: Tiles, sends: Mask, receives: Mask
    ) -> tuple[Tiles, Cells]:
        """Return what each cell sends in a maximum flow, and those with more to."""
        cells, size, needs = self.cells, len(self.state.tiles), self._needs(tiles)
        usable, sent = np.zeros((2, size), np.uint8)
        usable[cells], sent[cells] = free, used * sends
        supply, demand = np.zeros((2, size, 2), np.uint8)
        supply[cells], demand[cells] = needs * sends[:, None], needs * receives[:, None]
        flow = MaxFlow(
            usable,
            sent,
            supply.ravel(),
            demand.ravel(),
            np.zeros(2 * size, np.int32),
            np.empty(2 * size, np.uint8),
            np.empty(2 * len(cells), np.int32),
        )
        # In reading order, all would be pushed one way, which tilts the matching.
        sources = self.random.permutation(np.flatnonzero(flow.supply))
        while augment(self.state, flow, sources):
            sources = sources[flow.supply[sources] > 0]
            self.budget.spend()
        self.budget.spend()
        return sent[cells], (np.sort(sources) >> 1).astype(np.int32)


@inlined
def _node(state: State, cell: int, side: int) -> int:
    return cell * 2 + int64(NODE_SIDES[state.tiles[cell], 1] >> side & 1)


@inlined
def _flip_path(state: State, flow: MaxFlow, node: int, side: int) -> None:
    """Send by one more side, and flip the augmenting path back to its source."""
    root = flow.roots[node] - 1
    flow.supply[root] -= 1
    flow.sent[node >> 1] |= 1 << side
    while node != root:
        dropped, back = flow.ways[node] & 3, flow.ways[node] >> 2
        flow.sent[node >> 1] ^= 1 << dropped
        receiver = across(state.lattice, node >> 1, dropped)
        sender = across(state.lattice, receiver, back)
        flow.sent[sender] |= 1 << (back ^ 2)
        node = _node(state, sender, back ^ 2)


@inlined
def _queue_senders(
    state: State, flow: MaxFlow, receiver: int, way_in: int, root: int, size: int
) -> int:
    """Queue the other senders into a full node, and return the queue's length."""
    sides = NODE_SIDES[state.tiles[receiver >> 1], receiver & 1]
    sides &= flow.free[receiver >> 1]
    for side in range(4):
        if sides >> side & 1:
            cell = across(state.lattice, receiver >> 1, side)
            if flow.sent[cell] >> (side ^ 2) & 1:
                sender = _node(state, cell, side ^ 2)
                if flow.roots[sender] == 0:
                    flow.roots[sender] = root + 1
                    flow.ways[sender] = side ^ 2 | way_in << 2
                    flow.queue[size] = sender
                    size += 1
    return size


@kernel
def augment(state: State, flow: MaxFlow, sources: NDArray[np.int64]) -> int:
    """Grow a tree from each source at once, each until it has an augmenting path.

    Return how many found one. If none did, the flow is maximum.
    """
    size, head, found = len(sources), 0, 0
    for index in range(size):
        root = sources[index]
        flow.queue[index], flow.roots[root], flow.ways[root] = root, root + 1, 0
    while head < size:
        node = int64(flow.queue[head])
        head += 1
        cell, root = node >> 1, flow.roots[node] - 1
        if flow.ways[root]:  # This tree has had its turn.
            continue
        sides = NODE_SIDES[state.tiles[cell], node & 1] & ~flow.sent[cell]
        sides &= flow.free[cell]
        # The same side first would tilt the matching, and lengthen later paths.
        first = int64(mix(np.uint64(node)) >> np.uint64(62))
        for turn in range(4):
            side = first ^ turn
            if sides >> side & 1:
                receiver = _node(state, across(state.lattice, cell, side), side ^ 2)
                if flow.demand[receiver]:
                    flow.demand[receiver] -= 1
                    _flip_path(state, flow, node, side)
                    flow.ways[root] = 1
                    found += 1
                    break
                size = _queue_senders(state, flow, receiver, side ^ 2, root, size)
    for index in range(size):
        flow.roots[flow.queue[index]] = 0
    return found
