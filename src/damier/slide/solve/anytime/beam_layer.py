"""Making a beam's next layer: score the children, choose among them, make the boards.

The beam is stratified: each cell of the blank has a quota, so that it stays varied.
A counting sort picks the best, and Zobrist hashing drops boards met lately. Threads
can share the first and last steps, which take most of the time.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import inlined, int64, kernel
from damier.core.rng import mix
from damier.slide.solve.anytime.heuristic import (
    Heuristic,
    arrival_change,
    block_change,
    linear_conflicts,
    pair_change,
)
from damier.slide.solve.anytime.offsets import (
    BLANK,
    Headings,
    Offsets,
    along,
    component,
    direction,
    moved,
)
from damier.slide.solve.bits import Words
from damier.slide.solve.indexing import at
from damier.slide.solve.prefetch import PREFETCH_DISTANCE, prefetch

NODE = np.dtype(
    [
        ("key", np.uint64),
        ("score", np.int32),
        ("distance", np.int32),
        ("blank", np.int32),
        ("sides", np.int32),  # Those that have a tile, but for the one just moved.
    ]
)
CHILD = np.dtype(
    [
        ("move", np.int32),
        ("score", np.int32),
        ("bin", np.uint16),
        ("old", np.uint16),  # The tile's offset before it moves.
    ]
)
_OFFSETS_A_WORD, _OFFSETS_A_LINE = 4, 32
_QUOTA = 1.3
"""How many times its even share of the beam a cell of the blank may have."""


class Layer(NamedTuple):
    """Boards, each a row of `words`: its `offsets`, then its `arrivals`."""

    nodes: NDArray[np.void]
    words: Words
    offsets: Offsets
    arrivals: Headings


class Selection(NamedTuple):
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


@kernel
def make_layers(
    heuristic: Heuristic,
    layer: Layer,
    into: Layer,
    selection: Selection,
    size: int,
    width: int,
    moves_left: int,
    history: NDArray[np.uint8],
    complete: bool,
) -> tuple[int, int, int, bool, bool]:
    """Return the layers made, the boards scored, and `size`, `solved`, `complete`."""
    depth, scored, solved = 0, 0, False
    children = selection.children
    while depth < len(history) and size and not solved:
        left = moves_left - depth - 1
        count = score_children(heuristic, layer, selection, children, 0, size, left)
        size, solved, complete = choose(
            heuristic, layer, into, selection, count, width, history[depth], complete
        )
        make_boards(heuristic, layer, into, children, 0, size)
        layer, into = into, layer
        depth, scored = depth + 1, scored + count
    return depth, scored, size, solved, complete


@kernel
def choose(
    heuristic: Heuristic,
    layer: Layer,
    into: Layer,
    selection: Selection,
    count: int,
    width: int,
    backpointers: NDArray[np.uint8],
    complete: bool,
) -> tuple[int, bool, bool]:
    """Keep the best children that are new; return `size`, `solved` and `complete`."""
    complete &= count <= width
    chosen = count if complete else _select(selection, count, width)
    size, solved = _keep_new(
        heuristic, layer, into, selection, chosen, backpointers, complete
    )
    return size, solved, complete


@kernel
def score_children(
    heuristic: Heuristic,
    layer: Layer,
    selection: Selection,
    children: NDArray[np.void],
    first: int,
    end: int,
    moves_left: int,
) -> int:
    """Score some boards' children that may finish in time, and return how many."""
    count = 0
    for index in range(first, end):
        sides = layer.nodes[np.uint64(index)].sides
        for side in range(4):
            children[np.uint64(count)].move = index * 4 + side
            count += sides >> side & 1
    scored, groups = 0, len(selection.allowed)
    for index in range(count):
        move = children[index].move
        parent, side = _parent_and_side(move)
        node, start = layer.nodes[np.uint64(parent)], _start(layer, parent)
        _prefetch_board(layer, parent + 4)
        cell = _beside(heuristic, node.blank, side)
        old = at(layer.offsets, start + cell)
        new, further = _slide(old, side)
        home = _home(heuristic, cell, old)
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
        child = children[np.uint64(scored)]
        # In one layer the blank is on only one of two neighbours, so they pair off.
        child.move, child.old, child.bin = move, old, cell >> 1 & groups - 1
        child.score = score + at(selection.costs, cell)
        scored += node.distance + further <= moves_left
    return scored


@inlined
def _select(selection: Selection, count: int, room: int) -> int:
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
        kept.move, kept.score, kept.old = child.move, child.score, child.old
        chosen += taken
    return chosen


@inlined
def _keep_new(
    heuristic: Heuristic,
    layer: Layer,
    into: Layer,
    selection: Selection,
    count: int,
    backpointers: NDArray[np.uint8],
    keep_all: bool,
) -> tuple[int, bool]:
    """Keep the new children and write their nodes; return how many, and if solved."""
    children, seen, made = selection.children, selection.seen, 0
    for index in range(count + PREFETCH_DISTANCE):
        if index < count:
            built = into.nodes[np.uint64(index)]
            _write_node(heuristic, layer, selection, children[np.uint64(index)], built)
            prefetch(seen, int64(built.key) & len(seen) - 1)
        ready = index - PREFETCH_DISTANCE
        if ready < 0:
            continue
        built, child = into.nodes[ready], children[ready]
        parent, side = _parent_and_side(child.move)
        slot = built.key & np.uint64(len(seen) - 1)
        signature = np.uint32(built.key >> np.uint64(32))
        solved = built.distance == 0
        # Two boards may share a signature, so a proof keeps both.
        is_new = (seen[slot] != signature) | keep_all | solved
        seen[slot] = signature
        into.nodes[np.uint64(made)], children[np.uint64(made)] = built, child
        backpointers[np.uint64(parent)] |= is_new << side
        made += is_new
        if solved:
            return made, True
    return made, False


@inlined
def _write_node(
    heuristic: Heuristic, layer: Layer, selection: Selection, child: Any, built: Any
) -> None:
    parent, side = _parent_and_side(child.move)
    node, old = layer.nodes[np.uint64(parent)], int64(child.old)
    cell = _beside(heuristic, node.blank, side)
    home = _home(heuristic, cell, old)
    key = node.key ^ mix(np.uint64(cell << 16 | home))
    built.key, built.blank = key ^ mix(np.uint64(node.blank << 16 | home)), cell
    built.score = child.score - at(selection.costs, cell)
    built.distance = node.distance + _slide(old, side)[1]
    built.sides = at(selection.sides, cell) ^ 1 << (side ^ 2)  # The opposite one.


@kernel
def make_boards(
    heuristic: Heuristic,
    layer: Layer,
    into: Layer,
    children: NDArray[np.void],
    first: int,
    end: int,
) -> None:
    """Make the boards of some of the children that were kept."""
    for index in range(first, end):
        child, cell = children[np.uint64(index)], into.nodes[np.uint64(index)].blank
        parent, side = _parent_and_side(child.move)
        ahead = children[np.uint64(min(index + PREFETCH_DISTANCE, end - 1))].move
        _prefetch_board(layer, _parent_and_side(ahead)[0])
        for word in range(layer.words.shape[1]):
            into.words[np.uint64(index), word] = layer.words[np.uint64(parent), word]
        start, old = _start(layer, index), int64(child.old)
        new, home = _slide(old, side)[0], _home(heuristic, cell, old)
        into.offsets[np.uint64(start + _beside(heuristic, cell, side ^ 2))] = new
        into.offsets[np.uint64(start + cell)] = BLANK
        into.arrivals[np.uint64(2 * start + home)] = at(heuristic.headings[0], new)


@inlined
def _prefetch_board(layer: Layer, board: int) -> None:
    """Ask for a board's first cache lines: all of a small one."""
    for line in range(4):
        prefetch(layer.offsets, _start(layer, board) + _OFFSETS_A_LINE * line)


@inlined
def _parent_and_side(move: int) -> tuple[int, int]:
    return move >> 2, move & 3


@inlined
def _start(layer: Layer, board: int) -> int:
    """Return where a board starts in `offsets`; in `arrivals` it is twice that."""
    return board * int(layer.words.shape[1]) * _OFFSETS_A_WORD


@inlined
def _beside(heuristic: Heuristic, cell: int, side: int) -> int:
    down, right = direction(side)
    return cell + down * heuristic.stride + right


@inlined
def _home(heuristic: Heuristic, cell: int, offset: int) -> int:
    return cell + along(offset, heuristic.stride, 1)


@inlined
def _slide(old: int, side: int) -> tuple[int, int]:
    """Return the new offset of the tile on a side, and 1 or -1 steps further."""
    down, right = direction(side)
    return moved(old, down, right), 1 if along(old, down, right) >= 0 else -1
