"""IDA*, or iterative-deepening A* (Korf, 1985), over a pattern database.

A depth-first search drops each board whose moves so far, plus its heuristic, pass a
bound, and starts again with the bound 2 higher. The heuristic is the greater of the
board's and its mirror image's. Time is exponential in the length, and memory linear.

Moves are tried in one fixed order, so the answer is the first of the shortest
whichever database guides the search. A board is held as one word for each pattern
of each view: the pattern's cells, its order, and its distance from home.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import inlined, int64, kernel
from damier.slide.solve.bits import bit_at, count_bits
from damier.slide.solve.optimal.move_pruning import PruningAutomaton, pruning_automaton
from damier.slide.solve.optimal.pattern_db.abstraction import LOW_BITS
from damier.slide.solve.optimal.pattern_db.database import PatternDatabase
from damier.slide.solve.optimal.pattern_db.partitions import MAX_PATTERNS
from damier.slide.solve.problem import Cells, Problem, Trail, at

Numbers = NDArray[np.int64]

NODES_AT_ONCE = 500_000

_MAX_DEPTH = 512
# Where they start in a word, with room for sums.
_ORDER_SHIFT, _DISTANCE_SHIFT = 28, 48
_CELLS_MASK, _ORDER_MASK = (1 << _ORDER_SHIFT) - 1, 0xFFFF


class _Stack(NamedTuple):
    """The boards along the present trail, and the steps that wait to be tried."""

    boards: Numbers
    trail: Trail
    depth: Numbers
    state: Numbers
    word: Numbers
    """The new word of the pattern that the step moves."""
    pattern: Numbers


class IdaStar:
    """A search that can be paused. No solution is shorter than `bound`."""

    def __init__(
        self, problem: Problem, database: PatternDatabase, bound: int = 0
    ) -> None:
        self.database = database
        self._automaton = pruning_automaton(problem.rows, problem.cols)
        boards = np.empty((_MAX_DEPTH, 2 * MAX_PATTERNS), np.int64)
        waiting = np.empty((4, 3 * _MAX_DEPTH), np.int64)
        self._stack = _Stack(boards, np.empty(_MAX_DEPTH, np.int32), *waiting)
        self._top = 0
        self.bound = max(bound, _set_root(database, self._stack, problem.homes))

    def run(self, max_nodes: int) -> tuple[Trail | None, int]:
        """Search about so many nodes: return the answer, if met, and their count."""
        self._top, self.bound, nodes = _search(
            self.database,
            self._automaton,
            self._stack,
            self._top,
            self.bound,
            max_nodes,
        )
        solved = self._top < 0
        return self._stack.trail[: self.bound + 1].copy() if solved else None, nodes

    def solve_each(self, homes: Cells, trails: Trail) -> None:
        """Solve many small problems of this one's size and goal, with no pause.

        Each has a row of `homes`, and one of `trails` in which its last cell repeats.
        """
        _solve_each(self.database, self._automaton, self._stack, homes, trails)


@kernel
def _solve_each(
    database: PatternDatabase,
    automaton: PruningAutomaton,
    stack: _Stack,
    homes: Cells,
    trails: Trail,
) -> None:
    for index in range(len(homes)):
        bound, top = _set_root(database, stack, homes[index]), int64(0)
        while top >= 0:
            top, bound, _nodes = _search(
                database, automaton, stack, top, bound, int64(NODES_AT_ONCE)
            )
        for step in range(trails.shape[1]):
            trails[index, step] = stack.trail[min(step, bound)]


@kernel
def _set_root(database: PatternDatabase, stack: _Stack, homes: Cells) -> int:
    """Write the first board, and return its lower bound."""
    board, bound = stack.boards[0], 0
    for index in range(len(board)):
        board[index] = 0
    for cell in range(len(homes)):
        if database.owner[homes[cell]] < 0:
            stack.trail[0] = cell
    for view in range(len(database.views)):
        seen, total = database.views[view], 0
        for pattern in range(len(database.layout.size)):
            cells = order = unplaced = 0
            for home in range(len(homes)):
                unplaced |= (database.owner[home] == pattern) << home
            for cell in range(len(homes)):
                tile = 1 << seen[homes[seen[cell]]]
                if tile & unplaced:
                    order *= count_bits(unplaced)
                    order += count_bits(unplaced & tile - 1)
                    unplaced ^= tile
                    cells |= 1 << cell
            zone = _zone(database, pattern, cells, seen[stack.trail[0]])
            distance = _distance_home(database, pattern, zone, order)
            word = cells | order << _ORDER_SHIFT | distance << _DISTANCE_SHIFT
            board[view * MAX_PATTERNS + pattern] = word
            total += distance
        bound = max(bound, total)
    return bound


@inlined
def _distance_home(
    database: PatternDatabase, pattern: int, zone: int, order: int
) -> int:
    """Count the moves home, always taking one that the bits show to be nearer."""
    links, first_zone = database.links, database.layout.first_zone[pattern]
    home = database.layout.home_zone[pattern]
    odd = int64(
        database.parity[first_zone + zone] != database.parity[first_zone + home]
    )
    distance = 0
    while order or zone != home:
        nearer = _bit(database, pattern, zone, order) ^ odd ^ 1
        link = links.first[first_zone + zone]
        while True:
            after = _shifted(database, pattern, order, int64(links.there[link]))
            if _bit(database, pattern, links.zone[link], after) == nearer:
                break
            link += 1
        zone, order, odd = int64(links.zone[link]), after, odd ^ 1
        distance += 1
    return distance


@kernel
def _search(
    database: PatternDatabase,
    automaton: PruningAutomaton,
    stack: _Stack,
    top: int,
    bound: int,
    max_nodes: int,
) -> tuple[int, int, int]:
    """Return the steps left on the stack (-1 once solved), the bound and the nodes."""
    nodes = 0
    while nodes < max_nodes:
        depth, state, fits = 0, at(stack.trail, 0), True
        if top:
            top -= 1
            depth, state = at(stack.depth, top), at(stack.state, top)
            stack.trail[np.uint64(depth)] = at(automaton.cell, state)
            fits = depth + _take_step(database, stack, top, depth) <= bound
        if fits:
            if depth == bound:
                return -1, bound, nodes
            board, blank = stack.boards[np.uint64(depth)], at(automaton.cell, state)
            total = _total(board, 0)
            for branch in range(4):
                after = automaton.successors[np.uint64(state), branch]
                if after < 0:
                    break
                cell, slot = at(automaton.cell, after), np.uint64(top)
                pattern = _owner(board, 0, cell)
                word = _moved(database, pattern, board[pattern], cell, blank)
                stack.depth[slot], stack.state[slot] = depth + 1, after
                stack.pattern[slot], stack.word[slot] = pattern, word
                # Adding the test, rather than branching on it, overlaps the look-ups.
                top += (
                    depth + (total + word - board[pattern] >> _DISTANCE_SHIFT) < bound
                )
                nodes += 1
        if top == 0:
            bound += 2
    return top, bound, nodes


@inlined
def _take_step(database: PatternDatabase, stack: _Stack, step: int, depth: int) -> int:
    """Make the board that a step leads to, and return its mirror image's distance."""
    board, before = stack.boards[np.uint64(depth)], stack.boards[np.uint64(depth - 1)]
    for slot in range(2 * MAX_PATTERNS):
        board[slot] = before[slot]
    board[np.uint64(at(stack.pattern, step))] = at(stack.word, step)
    if len(database.views) == 1:
        return 0
    cell = at(database.views[1], at(stack.trail, depth))
    gap = at(database.views[1], at(stack.trail, depth - 1))
    pattern = _owner(before, MAX_PATTERNS, cell)
    old = at(before, MAX_PATTERNS + pattern)
    word = _moved(database, pattern, old, cell, gap)
    board[np.uint64(MAX_PATTERNS + pattern)] = word
    return _total(before, MAX_PATTERNS) + word - old >> _DISTANCE_SHIFT


@inlined
def _total(board: Numbers, first: int) -> int:
    total = 0
    for pattern in range(MAX_PATTERNS):
        total += board[first + pattern]
    return total


@inlined
def _owner(board: Numbers, first: int, cell: int) -> int:
    """Return the pattern that has a tile in a cell."""
    owner = 0
    for pattern in range(1, MAX_PATTERNS):
        owner += (board[first + pattern] >> cell & 1) * pattern
    return owner


@inlined
def _moved(
    database: PatternDatabase, pattern: int, word: int, cell: int, gap: int
) -> int:
    """Return a pattern's word once its tile has slid from a cell into the gap."""
    cells = (word ^ 1 << cell ^ 1 << gap) & _CELLS_MASK
    old, new = count_bits(word & (1 << cell) - 1), count_bits(cells & (1 << gap) - 1)
    row = (old * database.layout.size[pattern] + new) * (old != new)
    order = _shifted(database, pattern, word >> _ORDER_SHIFT & _ORDER_MASK, row)
    bit = _bit(database, pattern, _zone(database, pattern, cells, cell), order)
    further = (word >> _DISTANCE_SHIFT) + 1
    # Of the two distances that it may be, only one has the table's bit 1.
    distance = further - 2 * ((further >> 1 ^ bit) & 1)
    return cells | order << _ORDER_SHIFT | distance << _DISTANCE_SHIFT


@inlined
def _zone(database: PatternDatabase, pattern: int, cells: int, blank: int) -> int:
    rank = database.high_ranks[pattern, cells >> LOW_BITS]
    rank += database.low_ranks[cells & (1 << LOW_BITS) - 1]
    return int64(database.zone_at[np.uint64(rank), np.uint64(blank)])


@inlined
def _shifted(database: PatternDatabase, pattern: int, order: int, row: int) -> int:
    start = database.layout.first_shift[pattern] + row * database.layout.orders[pattern]
    return int64(database.shifts[np.uint64(start + order)])


@inlined
def _bit(database: PatternDatabase, pattern: int, zone: int, order: int) -> int:
    start = (
        database.layout.first_bit[pattern] + order * database.layout.row_bits[pattern]
    )
    return bit_at(database.bits, start + zone)
