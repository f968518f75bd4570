"""The counting argument: connectors must pair off, which is a flow.

Each tile is one or two *sockets*, each of which must use so many of its sides. An
end or a tee is one socket. A corner is an upright and a level one, which is exact. A
straight is top-or-left and bottom-or-right, which also lets it bend: there the flow
can refute a board, but may not solve it. Black cells of a chessboard send, and white
ones receive. A torus with an odd side has no such colouring, so there every cell
does both.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import inlined, kernel
from damier.grid.lattice import SIDE_COUNT, across
from damier.pipes.model import Board
from damier.pipes.solve.state import State, neighbours, undecided, whole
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

_SPLITS = {CORNER: (TOP | BOTTOM, LEFT | RIGHT), STRAIGHT: (TOP | LEFT, BOTTOM | RIGHT)}
SOCKETS = np.array([_SPLITS.get(shape, (CROSS, 0)) for shape in SHAPES], np.uint8)
"""`SOCKETS[tile, half]` is the sides of a socket, whose number is `cell * 2 + half`."""


class Flow(NamedTuple):
    """A pairing of connectors, so far. All but `sent` are indexed by socket."""

    sent: Tiles  # The sides by which each cell sends.
    spare: Tiles  # What a socket has still to send,
    lacking: Tiles  # and to receive.
    roots: NDArray[np.int32]  # 1 + the spare socket from which a sender was reached.
    ways: Tiles  # The side by which it would send less + 4 * the side on from there.
    queue: NDArray[np.int32]


class Pairing:
    """The flow among the undecided sides of some cells."""

    def __init__(self, board: Board, state: State, cells: NDArray[np.int32]) -> None:
        self.state, self.cells = state, cells
        tiles, size = state.tiles[cells], len(state.tiles)
        sides = SOCKETS[tiles]
        needs = np.where(sides == CROSS, SIDE_COUNT[tiles, None], sides != 0)
        needs -= SIDE_COUNT[sides & state.known[cells, None]]
        is_black = np.add(*np.divmod(cells, board.cols)) % 2 == 0
        self.black, self.white = int(needs[is_black].sum()), int(needs[~is_black].sum())
        self.two_coloured = not board.wrap or board.rows % 2 == board.cols % 2 == 0
        sends = is_black | (not self.two_coloured)
        takes = ~is_black | (not self.two_coloured)
        spare, lacking = np.zeros((2, size, 2), np.uint8)
        spare[cells[sends]], lacking[cells[takes]] = needs[sends], needs[takes]
        firsts = 2 * np.sort(cells).astype(np.int64)
        self.sockets = np.stack([firsts, firsts + 1], 1).ravel()
        self.flow = Flow(
            np.zeros(size, np.uint8),
            spare.ravel(),
            lacking.ravel(),
            np.zeros(2 * size, np.int32),
            np.empty(2 * size, np.uint8),
            np.empty(2 * len(cells), np.int32),
        )

    def complete(self, tick: Callable[[], None]) -> NDArray[np.int64]:
        """Pair off all that can be, and return the cells left with a connector."""
        sources: NDArray[np.int64] = self.sockets[self.flow.spare[self.sockets] > 0]
        while augment(self.state, self.flow, sources):
            sources = sources[self.flow.spare[sources] > 0]
            tick()
        return sources >> 1

    def tiles(self) -> Tiles:
        """Return the sides in use at each cell. They need not have its tile's shape."""
        known, sent = self.state.known[self.cells], self.flow.sent
        tiles = (known & CROSS | sent[self.cells]).astype(np.uint8)
        for side in range(4 * self.two_coloured):
            free = np.flatnonzero(~(known | known >> 4) >> side & 1)
            others = neighbours(self.state.lattice, self.cells[free], side)
            tiles[free] |= (sent[others] >> (side ^ 2) & 1) << side
        return tiles


@inlined
def _socket(state: State, cell: int, side: int) -> int:
    return cell * 2 + whole(SOCKETS[state.tiles[cell], 1] >> side & 1)


@inlined
def _reroute(state: State, flow: Flow, socket: int, side: int) -> None:
    """Send by one more side, and shift the flow all the way back to a spare socket."""
    root = flow.roots[socket] - 1
    flow.spare[root] -= 1
    flow.sent[socket >> 1] |= 1 << side
    while socket != root:
        dropped, back = flow.ways[socket] & 3, flow.ways[socket] >> 2
        flow.sent[socket >> 1] ^= 1 << dropped
        taker = across(state.lattice, socket >> 1, dropped)
        sender = across(state.lattice, taker, back)
        flow.sent[sender] |= 1 << (back ^ 2)
        socket = _socket(state, sender, back ^ 2)


@inlined
def _reach_rivals(
    state: State, flow: Flow, taker: int, way_in: int, root: int, size: int
) -> int:
    """Queue the other senders into a full socket, and return the queue's length."""
    sides = SOCKETS[state.tiles[taker >> 1], taker & 1]
    sides &= undecided(state, taker >> 1)
    for side in range(4):
        if sides >> side & 1:
            cell = across(state.lattice, taker >> 1, side)
            if flow.sent[cell] >> (side ^ 2) & 1:
                rival = _socket(state, cell, side ^ 2)
                if flow.roots[rival] == 0:
                    flow.roots[rival], flow.ways[rival] = (
                        root + 1,
                        side ^ 2 | way_in << 2,
                    )
                    flow.queue[size] = rival
                    size += 1
    return size


@kernel
def augment(state: State, flow: Flow, sources: NDArray[np.int64]) -> int:
    """Grow a tree from each spare socket at once, each until it finds a taker.

    Return how many found one. If none did, the flow is as large as can be.
    """
    size, head, found = len(sources), 0, 0
    for index in range(size):
        root = sources[index]
        flow.queue[index], flow.roots[root], flow.ways[root] = root, root + 1, 0
    while head < size:
        socket = whole(flow.queue[head])
        head += 1
        cell, root = socket >> 1, flow.roots[socket] - 1
        if flow.ways[root]:  # This tree has had its turn.
            continue
        sides = SOCKETS[state.tiles[cell], socket & 1] & ~flow.sent[cell]
        sides &= undecided(state, cell)
        for side in range(4):
            if sides >> side & 1:
                taker = _socket(state, across(state.lattice, cell, side), side ^ 2)
                if flow.lacking[taker]:
                    flow.lacking[taker] -= 1
                    _reroute(state, flow, socket, side)
                    flow.ways[root] = 1
                    found += 1
                    break
                size = _reach_rivals(state, flow, taker, side ^ 2, root, size)
    for index in range(size):
        flow.roots[flow.queue[index]] = 0
    return found
