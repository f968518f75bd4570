"""The kernel of IDA*: a depth-first search that expands many boards at a time.

A look-up in a large table waits on memory for longer than all else takes. So a
*batch* of boards leaves the stack together, and each look-up prefetches while the
others compute. Children keep their parents' order, so the board on top is always
both the deepest and the first in the order of moves.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import inlined, int64, kernel
from damier.slide.solve.indexing import at
from damier.slide.solve.optimal.move_pruning import PruningAutomaton
from damier.slide.solve.optimal.pattern_db.database import PatternDatabase
from damier.slide.solve.optimal.pattern_db.lookup import (
    BOARD_WORDS,
    Numbers,
    begin_lookup,
    distance_of,
    finish_lookup,
    locate_entry,
    owner_of,
    write_board,
)
from damier.slide.solve.optimal.pattern_db.partitions import MAX_PATTERNS
from damier.slide.solve.prefetch import PREFETCH_DISTANCE
from damier.slide.solve.problem import Cells, Trail

SOLVED = -1

_MAX_DEPTH = 512
_MAX_BATCH = 64

# A row is a board's words, then these. Its path has two bits a move: the branch.
_STATE, _DEPTH, _PATH = range(BOARD_WORDS, BOARD_WORDS + 3)
_MOVES_A_WORD = 32
ROW_WORDS = _PATH + _MAX_DEPTH // _MOVES_A_WORD
_NO_ROWS = np.empty((0, ROW_WORDS), np.int64)
_BRANCHES = 4
_NODES_A_BATCHED_BOARD = 1024
"""A batch may run past the answer, so it grows only with the work done."""
_MOVE = np.dtype(
    [
        ("word", np.int64),
        ("entry", np.int64),  # A place in `shifts`, then one in `bits`.
        ("zone", np.int32),
        ("row", np.int32),
        ("state", np.int32),
        ("slack", np.int16),  # What is left of the bound, if the tile goes away.
        ("branch", np.uint8),
        ("slot", np.uint8),  # The word that changes.
    ]
)


class Stack(NamedTuple):
    """The boards that wait to be expanded, and room to do so."""

    rows: Numbers
    children: Numbers
    moves: NDArray[np.void]
    trail: Trail
    """The answer, once it is met."""


def new_stack(waiting: Numbers = _NO_ROWS, batch: int = _MAX_BATCH) -> Stack:
    """Return a stack that holds some rows, to be searched in batches up to a size."""
    children = _BRANCHES * max(batch, _MAX_BATCH)
    height = len(waiting) + children + _BRANCHES * _MAX_DEPTH
    rows = np.empty((height, ROW_WORDS), np.int64)
    rows[: len(waiting)] = waiting
    return Stack(
        rows,
        np.empty((children, ROW_WORDS), np.int64),
        np.empty(children, _MOVE),
        np.empty(_MAX_DEPTH, np.int32),
    )


@kernel
def write_root(database: PatternDatabase, homes: Cells, root: Numbers) -> int:
    """Write the row of a first board, and return its lower bound."""
    for word in range(len(root)):
        root[word] = 0
    for cell in range(len(homes)):
        if database.owner[homes[cell]] < 0:
            root[_STATE] = cell
    return write_board(database, homes, root[_STATE], root)


@kernel
def search(
    database: PatternDatabase,
    automaton: PruningAutomaton,
    stack: Stack,
    root: Numbers,
    size: int,
    bounds: tuple[int, int],
    counts: tuple[int, int],
    frontier: int,
) -> tuple[int, int, int]:
    """Return the stack's size (`SOLVED` once it has the trail), the bound and nodes.

    `bounds` and `counts` are the bound and the nodes: now, and at which to stop.
    An empty stack starts from the root. With a `frontier`, the search is breadth-first
    and stops once the stack has that size.
    """
    (bound, end_bound), (nodes, end_nodes) = bounds, counts
    rows, children, moves, trail = stack
    while bound < end_bound and nodes < end_nodes and not 0 < frontier <= size:
        if size == 0:
            size = 1
            _copy(root, rows[0], len(root))
        if rows[size - 1, _DEPTH] == bound:
            _write_trail(automaton, root, rows[size - 1], trail)
            return SOLVED, bound, nodes
        # One at a time, the search needs no more rows than those kept spare.
        room = (len(rows) - size) // _BRANCHES - bound
        batch = max(1, min(size, room, nodes // _NODES_A_BATCHED_BOARD, _MAX_BATCH))
        first = 0 if frontier else size - batch
        words = _PATH + bound // _MOVES_A_WORD + 1
        count = _list_moves(automaton, rows, first, size, moves)
        nodes += count
        for view in range(len(database.views)):
            boards = children if view else rows
            count = _keep_within(
                database, automaton, boards, moves[:count], view, bound
            )
            if view == 0:
                _make_children(rows, moves[:count], children, words)
        _push_children(children, moves[:count], rows[first:], words)
        size = first + count
        if size == 0:
            bound += 2
    return size, bound, nodes


@inlined
def _list_moves(
    automaton: PruningAutomaton,
    rows: Numbers,
    first: int,
    end: int,
    moves: NDArray[np.void],
) -> int:
    """List the moves that are not pruned, from some rows, and return how many."""
    count = 0
    for row in range(first, end):
        state = np.uint64(rows[np.uint64(row), _STATE])
        for branch in range(_BRANCHES):
            move = moves[np.uint64(count)]
            move.row, move.branch = row, branch
            move.state = automaton.successors[state, branch]
            count += move.state >= 0
    return count


@inlined
def _keep_within(
    database: PatternDatabase,
    automaton: PruningAutomaton,
    rows: Numbers,
    moves: NDArray[np.void],
    view: int,
    bound: int,
) -> int:
    """Keep the moves that one view leaves within the bound, and return how many."""
    mapped = database.views[view]
    for index in range(len(moves) + PREFETCH_DISTANCE):
        if index < len(moves):
            move = moves[np.uint64(index)]
            board = rows[np.uint64(move.row)]
            cell = at(mapped, at(automaton.cell, move.state))
            gap = at(mapped, at(automaton.cell, board[_STATE]))
            pattern = owner_of(board, view, cell)
            slot = view * MAX_PATTERNS + pattern
            word, shift, zone = begin_lookup(
                database, pattern, at(board, slot), cell, gap
            )
            move.slack = bound - board[_DEPTH] - distance_of(board, view) - 2
            move.word, move.entry, move.zone, move.slot = word, shift, zone, slot
        if index >= PREFETCH_DISTANCE:
            move = moves[np.uint64(index - PREFETCH_DISTANCE)]
            pattern = move.slot & MAX_PATTERNS - 1
            move.word, move.entry = locate_entry(
                database, pattern, move.word, move.entry, move.zone
            )
    count = 0
    for move in moves:
        word, gain = finish_lookup(database, move.word, move.entry)
        kept = moves[np.uint64(count)]
        count += move.slack + gain >= 0
        kept.word, kept.row, kept.state = word, move.row, move.state
        kept.branch, kept.slot = move.branch, move.slot
    return count


@inlined
def _make_children(
    rows: Numbers, moves: NDArray[np.void], children: Numbers, words: int
) -> None:
    """Give each move a row of its own, in which the first view has moved."""
    for index in range(len(moves)):
        move = moves[index]
        _copy(rows[np.uint64(move.row)], children[index], words)
        children[index, move.slot], move.row = move.word, index


@inlined
def _push_children(
    children: Numbers, moves: NDArray[np.void], rows: Numbers, words: int
) -> None:
    """Write each move's row whole, with its last view, state, depth and path."""
    for index in range(len(moves)):
        move, row = moves[index], rows[index]
        _copy(children[np.uint64(move.row)], row, words)
        word, shift = _branch_at(row[_DEPTH])
        row[word] |= int64(move.branch) << shift
        row[move.slot], row[_STATE] = move.word, move.state
        row[_DEPTH] += 1


@inlined
def _write_trail(
    automaton: PruningAutomaton, root: Numbers, row: Numbers, trail: Trail
) -> None:
    state = trail[0] = root[_STATE]
    for step in range(row[_DEPTH]):
        word, shift = _branch_at(step)
        state = automaton.successors[state, row[word] >> shift & _BRANCHES - 1]
        trail[step + 1] = automaton.cell[state]


@inlined
def _branch_at(step: int) -> tuple[np.uint64, int]:
    """Return the word and the first bit of a step's branch."""
    return np.uint64(_PATH + step // _MOVES_A_WORD), 2 * (step % _MOVES_A_WORD)


@inlined
def _copy(row: Numbers, into: Numbers, words: int) -> None:
    for word in range(_PATH):
        into[word] = row[word]
    for word in range(_PATH, words):
        into[np.uint64(word)] = row[np.uint64(word)]
