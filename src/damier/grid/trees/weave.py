"""Weaving: tunnelling under the straight corridors of a spanning tree of squares.

Each tunnel closes a loop. Kruskal's algorithm then makes a tree again: it takes the
bridges and tunnels first, and the old passages after them, so the maze keeps the look
of the algorithm that carved it. n α(n) for n cells.

The state's lattice gains the tunnels. Its links lose the sides that lead over and
under each bridge, so that whatever comes next leaves those as they are.
"""

import math

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import inlined, int64, kernel
from damier.core.rng import shuffle
from damier.grid.lattice import BOTTOM, LEFT, RIGHT, SIDE_COUNT, TOP, Sides, across
from damier.grid.shapes.woven import LEVEL, UPRIGHT, WovenGrid
from damier.grid.trees.carve_state import CarveState
from damier.grid.trees.kruskal import root, unite

_INNER = LEVEL | UPRIGHT
_RANKS = 4


def has_room(links: Sides, spared: int) -> bool:
    """Tell whether any cell but `spared` has the four neighbours of a bridge."""
    return bool(np.count_nonzero(links == _INNER) > (links[spared] == _INNER))


def weavable(state: CarveState) -> CarveState:
    """Return a state on squares with a lattice and links for `weave` to change."""
    size, cols = len(state.links), state.lattice.cols
    lattice = WovenGrid(size // cols, cols, bytes(size)).lattice
    return state._replace(lattice=lattice, links=state.links.copy())


@kernel
def weave(state: CarveState, share: float, spared: int) -> int:
    """Try a bridge on a share of the straight cells but `spared`; count those built."""
    size = len(state.cells)
    parents, straights = state.scratch[:size], state.scratch[size:]
    count = built = 0
    for cell in range(size):
        parents[cell], straights[count] = -1, cell
        straight = state.cells[cell] == LEVEL or state.cells[cell] == UPRIGHT
        count += straight and state.links[cell] == _INNER and cell != spared
    shuffle(state.stream, straights[:count])
    for cell in straights[: math.ceil(share * count)]:
        # A cell beside a bridge has lost a link to it.
        if state.links[cell] == _INNER:
            built += _build(state, parents, cell)
    _cut_loops(state, parents, state.scratch[size:])
    return built


@kernel
def unweave(state: CarveState) -> None:
    """Put back the plain lattice and links, for another tree to be carved."""
    steps, _backs, tunnels, _cols = state.lattice
    for mouth in range(len(tunnels)):
        for under in range(BOTTOM, RIGHT + 1):
            if tunnels[mouth] >> under & 1:
                bridge = mouth + steps[0, under]
                state.links[bridge] = _INNER
                for side in range(4):
                    state.links[bridge + steps[0, side]] |= 1 << (side ^ 2)
        tunnels[mouth] = 0


@inlined
def _build(state: CarveState, parents: NDArray[np.int32], cell: int) -> bool:
    """Make a cell a bridge, unless bridges and tunnels alone would form a loop."""
    over, under = (LEFT, TOP) if state.cells[cell] == LEVEL else (TOP, LEFT)
    along, aside = state.lattice.steps[0, over], state.lattice.steps[0, under]
    end, far_end = root(parents, cell + along), root(parents, cell - along)
    mouth, far_mouth = root(parents, cell + aside), root(parents, cell - aside)
    if end == far_end or mouth == far_mouth:
        return False
    if mouth in (end, far_end) and far_mouth in (end, far_end):
        return False
    unite(parents, cell, end)
    unite(parents, cell, far_end)
    unite(parents, mouth, far_mouth)
    state.links[cell] = 0
    for side in range(4):
        other, way_back = cell + state.lattice.steps[0, side], 1 << (side ^ 2)
        state.links[other] &= ~way_back
        if side & 1 == under:
            state.cells[other] |= way_back
            state.lattice.patterns[other] |= way_back
    return True


@inlined
def _cut_loops(
    state: CarveState, parents: NDArray[np.int32], passages: NDArray[np.int32]
) -> None:
    """Wall up one passage of each loop: one of those that rank highest."""
    cells, count = state.cells, 0
    for rank in range(_RANKS):
        first = count
        for cell in range(len(cells)):
            for side in range(BOTTOM, RIGHT + 1):
                if (cells[cell] & state.links[cell]) >> side & 1:
                    passages[count] = cell * 8 + side
                    count += (
                        _rank(state, cell, across(state.lattice, cell, side)) == rank
                    )
        shuffle(state.stream, passages[first:count])
    for passage in passages[:count]:
        cell, side = passage >> 3, passage & 7
        other = across(state.lattice, cell, side)
        if not unite(parents, cell, other):
            cells[cell] ^= 1 << side
            cells[other] ^= 1 << (side ^ 2)


@inlined
def _rank(state: CarveState, cell: int, other: int) -> int:
    """Return how readily a passage is walled up: least, if it is a bridge's way on."""
    rank = 1
    for end in (int64(cell), int64(other)):
        if SIDE_COUNT[state.cells[end]] > 2:
            rank += 1  # A junction is not left a dead end.
        elif state.cells[end] & ~state.links[end]:
            return 0
    return rank
