"""Beam search: at each move, keep only the boards that the judge likes best.

Each cell of the blank has a quota, so that the beam stays varied. Children are
kept in their parents' order, so four bits a board are enough to find the way back.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import inlined, kernel
from damier.core.rng import mix
from damier.slide.solve.anytime.heuristic import (
    BLANK,
    SIDES,
    WALL,
    Judge,
    Kinds,
    Ways,
    arrival_change,
    blank_costs,
    block_change,
    conflicts,
    direction,
    home_of,
    pair_change,
    ways_of,
)
from damier.slide.solve.optimal.pattern_db.breadth_first import count_bits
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
_MAX_GRADES = 512
_MAX_GROUPS = 128
_QUOTA = 1.3
"""How many times its even share of the beam a cell of the blank may have."""


class _Layer(NamedTuple):
    """Boards, each a row of `words`: its `ways`, then its `arrivals`."""

    nodes: NDArray[np.void]
    words: NDArray[np.uint64]
    ways: Ways
    arrivals: Kinds


class _Choice(NamedTuple):
    """The children of a layer. A `move` is the parent's index times 4, plus a side."""

    children: NDArray[np.void]
    counts: NDArray[np.int32]
    """The children in each bin: by grade, then by group of the blank's cells."""
    allowed: NDArray[np.int32]
    """How many more children each group may keep."""
    seen: NDArray[np.uint32]
    """Marks of the boards met lately."""
    sides: NDArray[np.uint8]
    cells: int
    """The cells, or groups of them, that the blank may be on in one layer."""
    costs: NDArray[np.int32]
    """What is added to a score while choosing, for each cell of the blank."""


class Mark(NamedTuple):
    """A board's Manhattan distance, its layer, and its place there."""

    distance: int
    depth: int
    place: int


class Beam:
    """A search for a trail of at most `limit` moves, a layer at a time."""

    def __init__(self, problem: Problem, judge: Judge, width: int, limit: int) -> None:
        self._problem, self._judge, self._limit = problem, judge, limit
        ways, arrivals = ways_of(problem)
        self._area, self.width = ways.size, width
        first = 2 * ways.size + judge.stride + 2  # Walls of both kinds lie between.
        self._bytes = slice(first, first + ways.size)
        self._layer, self._next = self._new_layer(width), self._new_layer(width)
        self._layer.ways[: ways.size] = ways.ravel()
        self._layer.arrivals[: ways.size] = arrivals.ravel()
        cells = np.append(ways, np.full(judge.stride + 1, WALL)) != WALL
        steps = [down * judge.stride + right for down, right in SIDES]
        sides = np.array([1, 2, 4, 8]) @ [np.roll(cells, -step) for step in steps]
        blank = np.flatnonzero(ways == BLANK)[0]
        self._layer.nodes[0] = 1, 0, problem.manhattan, blank, sides[blank]
        groups = min(_MAX_GROUPS, 1 << min(ways.size // 2, width // 16).bit_length())
        self._choice = _Choice(
            np.empty(3 * width + 1, _CHILD),
            np.zeros(min(_MAX_GRADES, 32 + width // 2) * groups, np.int32),
            np.empty(groups, np.int32),
            np.zeros(2 << max(width, 4096).bit_length(), np.uint32),
            np.array(sides, np.uint8),
            min(len(problem.homes) // 2, groups),
            np.zeros(ways.size, np.int32),
        )
        self._history: list[NDArray[np.uint64]] = []
        self.nearest = Mark(problem.manhattan, 0, 0)
        self.size, self.solved = 1, not self.nearest.distance
        self.complete = True
        """Whether no board has been dropped, so that the verdict is a proof."""

    def _new_layer(self, width: int) -> _Layer:
        # The wall below one board is the wall above the next.
        words = np.zeros((width + 1, -(-self._bytes.stop // 8)), np.uint64)
        arrivals = words.view(np.uint8).ravel()[self._bytes.start :]
        return _Layer(
            np.empty(width, _NODE), words, words.view(np.uint16).ravel(), arrivals
        )

    def advance(self, layers: int, width: int) -> int:
        """Make some more layers, and return the number of boards that were judged.

        The width may change from call to call, up to the one that the beam has.
        """
        first = self._layer.ways[: self._area].reshape(-1, self._judge.stride)
        self._choice.costs[:] = blank_costs(first).ravel()
        width = min(width, self.width)
        history = np.zeros((layers, -(-max(width, self.size) // 8) * 8), np.uint8)
        made, judged, self.size, self.solved, self.complete = _advance(
            self._judge,
            self._layer,
            self._next,
            self._choice,
            self.size,
            width,
            self._limit - self.depth,
            history,
            self.complete,
        )
        self._history.extend(history[:made].view(np.uint64))
        if made % 2:
            self._layer, self._next = self._next, self._layer
        if self.size:
            distances = self._layer.nodes["distance"][: self.size]
            index = int(distances.argmin())
            self.nearest = min(
                self.nearest, Mark(int(distances[index]), self.depth, index)
            )
        return judged

    @property
    def depth(self) -> int:
        """The number of moves made."""
        return len(self._history)

    def boards(self, indices: NDArray[np.integer]) -> tuple[Ways, Kinds]:
        """Return some boards of the present layer, as `ways_of` would."""
        rows, area = self._layer.words[indices], self._area
        shape = len(indices), -1, self._judge.stride
        arrivals = rows.view(np.uint8)[:, self._bytes]
        return rows.view(np.uint16)[:, :area].reshape(shape), arrivals.reshape(shape)

    def scores(self) -> NDArray[np.int32]:
        """Return the scores of the present layer, all shifted alike."""
        return self._layer.nodes["score"][: self.size]

    def trail(self) -> Trail:
        """Return the trail to the `nearest` board."""
        steps = [down * self._problem.cols + right for down, right in SIDES]
        index, moves = self.nearest.place, []
        for born in reversed(self._history[: self.nearest.depth]):
            index, side = divmod(_nth_bit(born, index), 8)
            moves.append(steps[side])
        return np.cumsum([self._problem.blank, *moves[::-1]], dtype=np.int32)


@kernel
def _advance(
    judge: Judge,
    layer: _Layer,
    into: _Layer,
    choice: _Choice,
    size: int,
    width: int,
    moves_left: int,
    history: NDArray[np.uint8],
    complete: bool,
) -> tuple[int, int, int, bool, bool]:
    """Return the layers made, the boards judged, and `size`, `solved`, `complete`."""
    depth, judged, solved = 0, 0, False
    while depth < len(history) and size and not solved:
        count = _judge_children(judge, layer, size, choice, moves_left - depth - 1)
        complete &= count <= width
        chosen = count if complete else _choose(choice, count, width)
        size, solved = _make(
            judge, layer, into, choice, chosen, history[depth], complete
        )
        layer, into = into, layer
        depth, judged = depth + 1, judged + count
    return depth, judged, size, solved, complete


@inlined
def _judge_children(
    judge: Judge, layer: _Layer, size: int, choice: _Choice, moves_left: int
) -> int:
    """Score the children that may finish in time, and return how many."""
    count = 0
    for index in range(size):
        sides = layer.nodes[index].sides
        for side in range(4):
            choice.children[np.uint64(count)].move = index * 4 + side
            count += sides >> side & 1
    judged, groups = 0, len(choice.allowed)
    for index in range(count):
        move = choice.children[index].move
        node, side = layer.nodes[np.uint64(move >> 2)], move & 3
        start = (move >> 2) * layer.words.shape[1] * 4
        cell, old, new, further = _slide(judge, layer, start, node.blank, side)
        home = home_of(judge, cell, old)
        ways = judge.ways[judge.edges[np.uint64(home)]]
        score = node.score + at(ways, new) - at(ways, old)
        score += block_change(judge, layer.ways, start + node.blank, side, new)
        score += pair_change(judge, layer.ways, start + node.blank, start + cell, new)
        kind = at(judge.kinds[0], new)
        score += arrival_change(judge, layer.arrivals, 2 * start + home, kind)
        # Conflicts change only as a tile comes into, or leaves, its own line.
        upright, place = side & 1 == 0, cell if further > 0 else node.blank
        if (old if further > 0 else new) >> 8 * upright & 255 == 128:
            passing = conflicts(judge, layer.ways, start, place, old, upright)
            score -= further * passing * judge.conflict
        child = choice.children[np.uint64(judged)]
        # In one layer the blank is on only one of two neighbours, so they pair off.
        child.move, child.bin = move, cell >> 1 & groups - 1
        child.score = score + at(choice.costs, cell)
        judged += node.distance + further <= moves_left
    return judged


@inlined
def _choose(choice: _Choice, count: int, room: int) -> int:
    """Keep the best children that their groups' quotas allow; return how many."""
    counts, allowed, groups = choice.counts, choice.allowed, len(choice.allowed)
    best, worst, grain = 1 << 30, -(1 << 30), 0
    for child in choice.children[:count]:
        best, worst = min(best, child.score), max(worst, child.score)
    while worst - best >> grain >= len(counts) // groups:
        grain += 1
    worst = worst - best >> grain if count else -1
    for child in choice.children[:count]:
        child.score -= best
        child.bin += (child.score >> grain) * groups
        counts[np.uint64(child.bin)] += 1
    for group in range(groups):
        allowed[group] = 1 + int(_QUOTA * room / choice.cells)
    grade = 0
    while room and grade <= worst:
        for group in range(groups):
            taken = min(counts[grade * groups + group], allowed[group], room)
            counts[grade * groups + group] = taken
            allowed[group] -= taken
            room -= taken
        grade += 1
    for index in range(grade * groups, (worst + 1) * groups):
        counts[index] = 0
    chosen = 0
    for child in choice.children[:count]:
        taken = counts[np.uint64(child.bin)] > 0
        counts[np.uint64(child.bin)] -= taken
        kept = choice.children[np.uint64(chosen)]
        kept.move, kept.score = child.move, child.score
        chosen += taken
    return chosen


@inlined
def _make(
    judge: Judge,
    layer: _Layer,
    into: _Layer,
    choice: _Choice,
    count: int,
    born: NDArray[np.uint8],
    keep_all: bool,
) -> tuple[int, bool]:
    """Make the chosen children that are new; return how many, and if one is solved."""
    made, words = 0, layer.words.shape[1]
    for child in choice.children[:count]:
        parent, side = np.uint64(child.move >> 2), child.move & 3
        node, start = layer.nodes[parent], (child.move >> 2) * words * 4
        cell, old, new, further = _slide(judge, layer, start, node.blank, side)
        for word in range(words):
            into.words[np.uint64(made), word] = layer.words[parent, word]
        start = made * words * 4
        into.ways[np.uint64(start + node.blank)] = new
        into.ways[np.uint64(start + cell)] = BLANK
        home = home_of(judge, cell, old)
        into.arrivals[np.uint64(2 * start + home)] = at(judge.kinds[0], new)
        key = node.key ^ mix(np.uint64(cell << 16 | home))
        key ^= mix(np.uint64(node.blank << 16 | home))
        young = into.nodes[np.uint64(made)]
        young.key, young.blank = key, cell
        young.score = child.score - at(choice.costs, cell)
        young.distance = node.distance + further
        young.sides = at(choice.sides, cell) ^ 1 << (side ^ 2)
        slot = key & np.uint64(len(choice.seen) - 1)
        mark = np.uint32(key >> np.uint64(32))
        is_new = (choice.seen[slot] != mark) | keep_all  # Two boards may share a mark.
        choice.seen[slot] = mark
        if young.distance == 0:
            born[parent] |= 1 << side
            return made + 1, True
        born[parent] |= is_new << side
        made += is_new
    return made, False


@inlined
def _slide(
    judge: Judge, layer: _Layer, start: int, blank: int, side: int
) -> tuple[int, int, int, int]:
    """Return a tile's cell, its ways before and after sliding, and 1 or -1 further."""
    down, right = direction(side)
    cell = blank + down * judge.stride + right
    old = at(layer.ways, start + cell)
    ahead = ((old >> 8) - 128) * down + ((old & 255) - 128) * right
    return cell, old, old + down * 256 + right, 1 if ahead >= 0 else -1


@kernel
def _nth_bit(words: NDArray[np.uint64], rank: int) -> int:
    """Return the place of the set bit that has `rank` others before it."""
    index = 0
    while rank >= count_bits(words[index]):
        rank -= count_bits(words[index])
        index += 1
    word = words[index]
    for _skipped in range(rank):
        word &= word - np.uint64(1)
    return index * 64 + count_bits(~word & (word - np.uint64(1)))
