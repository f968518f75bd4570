"""Beam search: a breadth-first search that keeps only each layer's best boards.

The beam is stratified: each cell of the blank has a quota, so that it stays varied.
A counting sort picks the best, and Zobrist hashing drops boards met lately. Time is
O(width × depth × cells). Children are kept in their parents' order, so four bits a
board are enough to find the way back.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import inlined, kernel
from damier.core.rng import mix
from damier.slide.solve.anytime.blank_potential import blank_potential
from damier.slide.solve.anytime.heuristic import (
    Heuristic,
    arrival_change,
    block_change,
    linear_conflicts,
    pair_change,
)
from damier.slide.solve.anytime.offsets import (
    BLANK,
    SIDES,
    WALL,
    Headings,
    Offsets,
    along,
    component,
    direction,
    moved,
    offsets_of,
)
from damier.slide.solve.bits import ONE, Words, count_bits, lowest_bit
from damier.slide.solve.problem import Problem, Trail, at

_NODE = np.dtype(
    [
        ("key", np.uint64),
        ("score", np.int32),
        ("distance", np.int32),
        ("blank", np.int32),
        ("sides", np.int32),  # Those that have a tile, but for the one just moved.
    ]
)
_CHILD = np.dtype([("move", np.int32), ("score", np.int32), ("bin", np.int32)])
_OFFSETS_A_WORD = 4
_MAX_RANKS = 512
_MAX_GROUPS = 128
_QUOTA = 1.3
"""How many times its even share of the beam a cell of the blank may have."""


class _Layer(NamedTuple):
    """Boards, each a row of `words`: its `offsets`, then its `arrivals`."""

    nodes: NDArray[np.void]
    words: Words
    offsets: Offsets
    arrivals: Headings


class _Selection(NamedTuple):
    """The children of a layer. A `move` is the parent's index times 4, plus a side."""

    children: NDArray[np.void]
    counts: NDArray[np.int32]
    """The children in each bin: by score, then by group of the blank's cells."""
    allowed: NDArray[np.int32]
    """How many more children each group may keep."""
    seen: NDArray[np.uint32]
    """Signatures of the boards met lately."""
    sides: NDArray[np.uint8]
    cells: int
    """The cells, or groups of them, that the blank may be on in one layer."""
    costs: NDArray[np.int32]
    """What is added to a score while choosing, for each cell of the blank."""


class Position(NamedTuple):
    """A board's Manhattan distance, its layer, and its place there."""

    distance: int
    depth: int
    place: int


class BeamSearch:
    """A search for a trail of at most `limit` moves, a layer at a time."""

    def __init__(
        self, problem: Problem, heuristic: Heuristic, width: int, limit: int
    ) -> None:
        self.problem, self._heuristic, self._limit = problem, heuristic, limit
        offsets, arrivals = offsets_of(problem)
        self._area, self.width = offsets.size, width
        # Walls of both kinds lie between a board's offsets and its arrivals.
        first = 2 * offsets.size + heuristic.stride + 2
        self.arrival_bytes = slice(first, first + offsets.size)
        self.layer, self._next = self._new_layer(width), self._new_layer(width)
        self.layer.offsets[: offsets.size] = offsets.ravel()
        self.layer.arrivals[: offsets.size] = arrivals.ravel()
        cells = np.append(offsets, np.full(heuristic.stride + 1, WALL)) != WALL
        steps = [down * heuristic.stride + right for down, right in SIDES]
        sides = np.array([1, 2, 4, 8]) @ [np.roll(cells, -step) for step in steps]
        blank = np.flatnonzero(offsets == BLANK)[0]
        self.layer.nodes[0] = 1, 0, problem.manhattan, blank, sides[blank]
        groups = min(_MAX_GROUPS, 1 << min(offsets.size // 2, width // 16).bit_length())
        self._selection = _Selection(
            np.empty(3 * width + 1, _CHILD),
            np.zeros(min(_MAX_RANKS, 32 + width // 2) * groups, np.int32),
            np.empty(groups, np.int32),
            np.zeros(2 << max(width, 4096).bit_length(), np.uint32),
            np.array(sides, np.uint8),
            min(len(problem.homes) // 2, groups),
            np.zeros(offsets.size, np.int32),
        )
        self._history: list[Words] = []
        self.nearest = Position(problem.manhattan, 0, 0)
        self.size, self.solved = 1, not self.nearest.distance
        self.complete = True
        """Whether no board has been dropped, so that the verdict is a proof."""

    def _new_layer(self, width: int) -> _Layer:
        # The wall below one board is the wall above the next.
        words = np.zeros((width + 1, -(-self.arrival_bytes.stop // 8)), np.uint64)
        arrivals = words.view(np.uint8).ravel()[self.arrival_bytes.start :]
        return _Layer(
            np.empty(width, _NODE), words, words.view(np.uint16).ravel(), arrivals
        )

    def advance(self, layers: int, width: int) -> int:
        """Make some more layers, and return the number of boards that were scored.

        The width may change from call to call, up to the one that the beam has.
        """
        first = self.layer.offsets[: self._area].reshape(-1, self._heuristic.stride)
        self._selection.costs[:] = blank_potential(first).ravel()
        width = min(width, self.width)
        history = np.zeros((layers, -(-max(width, self.size) // 8) * 8), np.uint8)
        made, scored, self.size, self.solved, self.complete = _advance(
            self._heuristic,
            self.layer,
            self._next,
            self._selection,
            self.size,
            width,
            self._limit - self.depth,
            history,
            self.complete,
        )
        self._history.extend(history[:made].view(np.uint64))
        if made % 2:
            self.layer, self._next = self._next, self.layer
        if self.size:
            distances = self.layer.nodes["distance"][: self.size]
            index = int(distances.argmin())
            self.nearest = min(
                self.nearest, Position(int(distances[index]), self.depth, index)
            )
        return scored

    @property
    def depth(self) -> int:
        """The number of moves made."""
        return len(self._history)

    def trail(self) -> Trail:
        """Return the trail to the `nearest` board."""
        steps = [down * self.problem.cols + right for down, right in SIDES]
        index, moves = self.nearest.place, []
        for parentage in reversed(self._history[: self.nearest.depth]):
            index, side = divmod(_nth_bit(parentage, index), 8)
            moves.append(steps[side])
        return np.cumsum([self.problem.blank, *moves[::-1]], dtype=np.int32)


@kernel
def _advance(
    heuristic: Heuristic,
    layer: _Layer,
    into: _Layer,
    selection: _Selection,
    size: int,
    width: int,
    moves_left: int,
    history: NDArray[np.uint8],
    complete: bool,
) -> tuple[int, int, int, bool, bool]:
    """Return the layers made, the boards scored, and `size`, `solved`, `complete`."""
    depth, scored, solved = 0, 0, False
    while depth < len(history) and size and not solved:
        count = _score_children(
            heuristic, layer, size, selection, moves_left - depth - 1
        )
        complete &= count <= width
        chosen = count if complete else _select(selection, count, width)
        size, solved = _build_layer(
            heuristic, layer, into, selection, chosen, history[depth], complete
        )
        layer, into = into, layer
        depth, scored = depth + 1, scored + count
    return depth, scored, size, solved, complete


@inlined
def _score_children(
    heuristic: Heuristic,
    layer: _Layer,
    size: int,
    selection: _Selection,
    moves_left: int,
) -> int:
    """Score the children that may finish in time, and return how many."""
    count = 0
    for index in range(size):
        sides = layer.nodes[index].sides
        for side in range(4):
            selection.children[np.uint64(count)].move = index * 4 + side
            count += sides >> side & 1
    scored, groups = 0, len(selection.allowed)
    for index in range(count):
        move = selection.children[index].move
        parent, side = _parent_and_side(move)
        node, start = layer.nodes[np.uint64(parent)], _start(layer, parent)
        cell, old, new, further = _slide(heuristic, layer, start, node.blank, side)
        home = cell + along(old, heuristic.stride, 1)
        scores = heuristic.offsets[heuristic.edges[np.uint64(home)]]
        score = node.score + at(scores, new) - at(scores, old)
        score += block_change(heuristic, layer.offsets, start + node.blank, side, new)
        score += pair_change(
            heuristic, layer.offsets, start + node.blank, start + cell, new
        )
        heading = at(heuristic.headings[0], new)
        score += arrival_change(heuristic, layer.arrivals, 2 * start + home, heading)
        # Conflicts change only as a tile comes into, or leaves, its own line.
        vertical, place = side & 1 == 0, cell if further > 0 else node.blank
        if component(old if further > 0 else new, vertical) == 0:
            passing = linear_conflicts(
                heuristic, layer.offsets, start, place, old, vertical
            )
            score -= further * passing * heuristic.conflict
        child = selection.children[np.uint64(scored)]
        # In one layer the blank is on only one of two neighbours, so they pair off.
        child.move, child.bin = move, cell >> 1 & groups - 1
        child.score = score + at(selection.costs, cell)
        scored += node.distance + further <= moves_left
    return scored


@inlined
def _select(selection: _Selection, count: int, room: int) -> int:
    """Keep the best children that their groups' quotas allow; return how many."""
    counts, allowed = selection.counts, selection.allowed
    groups = len(allowed)
    best, worst, shift = 1 << 30, -(1 << 30), 0
    for child in selection.children[:count]:
        best, worst = min(best, child.score), max(worst, child.score)
    while worst - best >> shift >= len(counts) // groups:
        shift += 1
    worst = worst - best >> shift if count else -1
    for child in selection.children[:count]:
        child.score -= best
        child.bin += (child.score >> shift) * groups
        counts[np.uint64(child.bin)] += 1
    for group in range(groups):
        allowed[group] = 1 + int(_QUOTA * room / selection.cells)
    rank = 0
    while room and rank <= worst:
        for group in range(groups):
            taken = min(counts[rank * groups + group], allowed[group], room)
            counts[rank * groups + group] = taken
            allowed[group] -= taken
            room -= taken
        rank += 1
    for index in range(rank * groups, (worst + 1) * groups):
        counts[index] = 0
    chosen = 0
    for child in selection.children[:count]:
        taken = counts[np.uint64(child.bin)] > 0
        counts[np.uint64(child.bin)] -= taken
        kept = selection.children[np.uint64(chosen)]
        kept.move, kept.score = child.move, child.score
        chosen += taken
    return chosen


@inlined
def _build_layer(
    heuristic: Heuristic,
    layer: _Layer,
    into: _Layer,
    selection: _Selection,
    count: int,
    parentage: NDArray[np.uint8],
    keep_all: bool,
) -> tuple[int, bool]:
    """Make the chosen children that are new; return how many, and if one is solved."""
    made, words = 0, layer.words.shape[1]
    for child in selection.children[:count]:
        index, side = _parent_and_side(child.move)
        parent, start = np.uint64(index), _start(layer, index)
        node = layer.nodes[parent]
        cell, old, new, further = _slide(heuristic, layer, start, node.blank, side)
        for word in range(words):
            into.words[np.uint64(made), word] = layer.words[parent, word]
        start = _start(layer, made)
        into.offsets[np.uint64(start + node.blank)] = new
        into.offsets[np.uint64(start + cell)] = BLANK
        home = cell + along(old, heuristic.stride, 1)
        into.arrivals[np.uint64(2 * start + home)] = at(heuristic.headings[0], new)
        key = node.key ^ mix(np.uint64(cell << 16 | home))
        key ^= mix(np.uint64(node.blank << 16 | home))
        built = into.nodes[np.uint64(made)]
        built.key, built.blank = key, cell
        built.score = child.score - at(selection.costs, cell)
        built.distance = node.distance + further
        built.sides = at(selection.sides, cell) ^ 1 << (side ^ 2)  # The opposite one.
        slot = key & np.uint64(len(selection.seen) - 1)
        signature = np.uint32(key >> np.uint64(32))
        # Two boards may share a signature, so a proof keeps both.
        is_new = (selection.seen[slot] != signature) | keep_all
        selection.seen[slot] = signature
        if built.distance == 0:
            parentage[parent] |= 1 << side
            return made + 1, True
        parentage[parent] |= is_new << side
        made += is_new
    return made, False


@inlined
def _parent_and_side(move: int) -> tuple[int, int]:
    return move >> 2, move & 3


@inlined
def _start(layer: _Layer, board: int) -> int:
    """Return where a board starts in `offsets`; in `arrivals` it is twice that."""
    return board * int(layer.words.shape[1]) * _OFFSETS_A_WORD


@inlined
def _slide(
    heuristic: Heuristic, layer: _Layer, start: int, blank: int, side: int
) -> tuple[int, int, int, int]:
    """Return a tile's cell, its old and new offsets, and 1 or -1 steps further."""
    down, right = direction(side)
    cell = blank + down * heuristic.stride + right
    old = at(layer.offsets, start + cell)
    return cell, old, moved(old, down, right), 1 if along(old, down, right) >= 0 else -1


@kernel
def _nth_bit(words: Words, rank: int) -> int:
    """Return the place of the set bit that has `rank` others before it."""
    index = 0
    while rank >= count_bits(words[index]):
        rank -= count_bits(words[index])
        index += 1
    word = words[index]
    for _skipped in range(rank):
        word &= word - ONE
    return index * 64 + lowest_bit(word)
