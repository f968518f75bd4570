"""The counting argument: connectors must pair off, which is a flow.

Each tile is one or two *sockets*, each of which must use so many of its sides. An
end or a tee is one socket. A corner is an upright and a level one, which is exact. A
straight is top-or-left and bottom-or-right, which also lets it bend: there the flow
can refute a board, but may not solve it. Black cells of a chessboard send, and white
ones receive.

On a torus with an odd side, like colours meet along a *seam*. The flow keeps off the
seam, and the chessboard is moved until all is paired. That refutes nothing: a proof
there comes from the flow in which every cell both sends and receives.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import inlined, kernel
from damier.grid.lattice import SIDE_COUNT, across
from damier.pipes.model import Board
from damier.pipes.solve.propagation import (
    Cells,
    State,
    neighbours,
    undecided_sides,
    whole,
)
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
_SEAMS = 12
_SPLITS = {CORNER: (TOP | BOTTOM, LEFT | RIGHT), STRAIGHT: (TOP | LEFT, BOTTOM | RIGHT)}
SOCKETS = np.array([_SPLITS.get(shape, (CROSS, 0)) for shape in SHAPES], np.uint8)
"""`SOCKETS[tile, half]` is the sides of a socket, whose number is `cell * 2 + half`."""


class Flow(NamedTuple):
    """A pairing of connectors, so far: two arrays by cell, the rest by socket."""

    free: Tiles  # The sides that the flow may use.
    sent: Tiles  # The sides by which it sends.
    spare: Tiles  # What a socket has still to send,
    lacking: Tiles  # and to receive.
    roots: NDArray[np.int32]  # 1 + the spare socket from which a sender was reached.
    ways: Tiles  # The side by which it would send less + 4 * the side on from there.
    queue: NDArray[np.int32]


class Pairing:
    """The connectors of some cells, as many as possible of which face another.

    `tiles` has the sides in use at each cell. They need not have its tile's shape.
    """

    def __init__(
        self, board: Board, state: State, cells: Cells, tick: Callable[[], None]
    ) -> None:
        self.board, self.state, self.cells, self.tick = board, state, cells, tick
        self.two_coloured = not board.wrap or board.rows % 2 == board.cols % 2 == 0
        self.tiles: Tiles = state.known[cells] & np.uint8(CROSS)
        self.random = np.random.default_rng(0)
        self._others = [neighbours(state.lattice, cells, side) for side in range(4)]
        self._sockets = SOCKETS[state.tiles[cells]]
        degrees = SIDE_COUNT[state.tiles[cells], None]
        self._room = np.where(self._sockets == CROSS, degrees, self._sockets != 0)
        self._is_black = self._colours(0, 0)

    def unpaired(self) -> tuple[int, int]:
        """Return the connectors left to pair on black cells, and on white ones."""
        return self._unpaired(self.tiles)

    def extend(self) -> Cells:
        """Pair off more, and return the cells left with a connector.

        If the state has learnt more since the last call, the pairs it allows are kept.
        """
        opened, free = self._knowledge()
        used, black = self.tiles & free, self._is_black
        used &= ~self._overfull(opened | used)
        if not self.two_coloured:
            towards_black = self._facing(black * _ALL)
            seam = free & np.where(black, towards_black, ~towards_black)
            used &= ~self._surplus(opened | used, seam)
            free &= ~seam
        sent = self._flow(opened | used, free, used & free, black, ~black)[0]
        self.tiles = opened | used & ~free | sent | self._facing(sent) & free
        left: Cells = self.cells[np.add(*self._needs(self.tiles).T) > 0]
        if len(left) and not self.two_coloured:
            self._is_black = self._colours(
                *self.random.integers(self.board.tiles.shape)
            )
        return left

    def complete(self) -> Cells:
        """Pair off all that can be, moving the seams of a torus as often as needed."""
        for _ in range(1 if self.two_coloured else _SEAMS):
            left = self.extend()
            if not len(left):
                break
        return left

    def stranded(self) -> Cells:
        """Complete the pairing, and return cells which prove that none is whole."""
        left = self.complete()
        if self.two_coloured or not len(left):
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
        """Return pairs to undo, so that no socket uses too many sides."""
        overfull = SIDE_COUNT[self._sockets & tiles[:, None]] > self._room
        sides: Tiles = np.bitwise_or(*(self._sockets * overfull).T)
        return sides | self._facing(sides)

    def _surplus(self, tiles: Tiles, seam: Tiles) -> Tiles:
        """Return pairs on the seam to undo, so that each colour has as much to pair."""
        black, white = self._unpaired(tiles)
        short = self._is_black == (black < white)
        pairs = np.flatnonzero((tiles & seam & (BOTTOM | RIGHT) != 0) & short)
        chosen = self.random.permutation(pairs)[: abs(black - white) // 2]
        sides = np.zeros_like(tiles)
        sides[chosen] = (tiles & seam)[chosen] & (BOTTOM | RIGHT)
        return sides | self._facing(sides)

    def _unpaired(self, tiles: Tiles) -> tuple[int, int]:
        needs = np.add(*self._needs(tiles).T)
        black = int((needs * self._is_black).sum())
        return black, int(needs.sum()) - black

    def _knowledge(self) -> tuple[Tiles, Tiles]:
        """Return each cell's sides that are known open, and those undecided."""
        known = self.state.known[self.cells]
        return known & _ALL, undecided_sides(known)

    def _needs(self, tiles: Tiles) -> Tiles:
        """Return how many more sides each socket must use."""
        needs: Tiles = self._room - SIDE_COUNT[self._sockets & tiles[:, None]]
        return needs

    def _facing(self, sides: Tiles) -> Tiles:
        """Return each cell's sides across which one of `sides` lies, border aside."""
        spread, found = np.zeros(len(self.state.tiles), np.uint8), np.zeros_like(sides)
        spread[self.cells] = sides
        for side, others in enumerate(self._others):
            found |= (spread.take(others, mode="clip") >> (side ^ 2) & 1) << side
        return found

    def _flow(
        self, tiles: Tiles, free: Tiles, used: Tiles, sends: Mask, takes: Mask
    ) -> tuple[Tiles, Cells]:
        """Return what each cell sends in the largest flow, and those with more to."""
        cells, size, needs = self.cells, len(self.state.tiles), self._needs(tiles)
        usable, sent = np.zeros((2, size), np.uint8)
        usable[cells], sent[cells] = free, used * sends
        spare, lacking = np.zeros((2, size, 2), np.uint8)
        spare[cells], lacking[cells] = needs * sends[:, None], needs * takes[:, None]
        flow = Flow(
            usable,
            sent,
            spare.ravel(),
            lacking.ravel(),
            np.zeros(2 * size, np.int32),
            np.empty(2 * size, np.uint8),
            np.empty(2 * len(cells), np.int32),
        )
        sources = np.flatnonzero(flow.spare)
        while augment(self.state, flow, sources):
            sources = sources[flow.spare[sources] > 0]
            self.tick()
        self.tick()
        return sent[cells], (sources >> 1).astype(np.int32)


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
    sides &= flow.free[taker >> 1]
    for side in range(4):
        if sides >> side & 1:
            cell = across(state.lattice, taker >> 1, side)
            if flow.sent[cell] >> (side ^ 2) & 1:
                rival = _socket(state, cell, side ^ 2)
                if flow.roots[rival] == 0:
                    flow.roots[rival] = root + 1
                    flow.ways[rival] = side ^ 2 | way_in << 2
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
        sides &= flow.free[cell]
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
