"""Iterative-deepening A* over pattern tables.

Ways are tried in one fixed order, so the answer is the first of the shortest
whichever tables guide the search. A board is held as one word for each pattern
of each view: the pattern's cells, its order, and its distance from home.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import inlined, kernel
from damier.slide.solve.optimal.move_pruning import Automaton
from damier.slide.solve.optimal.pattern_db.abstraction import LOW_BITS
from damier.slide.solve.optimal.pattern_db.breadth_first import bit_at, count_bits
from damier.slide.solve.optimal.pattern_db.database import MAX_PATTERNS, Tables
from damier.slide.solve.problem import Cells, Problem, Trail, at, whole

Numbers = NDArray[np.int64]

_DEEPEST = 512
_ORDER, _DISTANCE = 28, 48  # Where they start in a word, with room for sums.
_CELLS = (1 << _ORDER) - 1


class _Stack(NamedTuple):
    """The boards along the present trail, and the steps that wait to be tried."""

    boards: Numbers
    trail: Trail
    depth: Numbers
    state: Numbers
    word: Numbers
    """The new word of the pattern that the step moves."""
    pattern: Numbers


class Deepening:
    """A search that can be paused. No solution is shorter than `bound`."""

    def __init__(
        self, problem: Problem, tables: Tables, automaton: Automaton, bound: int = 0
    ) -> None:
        self._tables, self._automaton = tables, automaton
        boards = np.empty((_DEEPEST, 2 * MAX_PATTERNS), np.int64)
        waiting = np.empty((4, 3 * _DEEPEST), np.int64)
        self._stack = _Stack(boards, np.empty(_DEEPEST, np.int32), *waiting)
        self._top = 0
        self.bound = max(bound, _enter(tables, self._stack, problem.homes))

    def run(self, budget: int) -> tuple[Trail | None, int]:
        """Search about `budget` nodes: return the answer, if met, and the nodes."""
        self._top, self.bound, nodes = _deepen(
            self._tables, self._automaton, self._stack, self._top, self.bound, budget
        )
        solved = self._top < 0
        return self._stack.trail[: self.bound + 1].copy() if solved else None, nodes


@kernel
def _enter(tables: Tables, stack: _Stack, homes: Cells) -> int:
    """Write the first board, and return its lower bound."""
    board, bound = stack.boards[0], 0
    for index in range(len(board)):
        board[index] = 0
    for cell in range(len(homes)):
        if tables.owner[homes[cell]] < 0:
            stack.trail[0] = cell
    for view in range(len(tables.views)):
        seen, total = tables.views[view], 0
        for pattern in range(len(tables.pattern.size)):
            cells = order = unplaced = 0
            for home in range(len(homes)):
                unplaced |= (tables.owner[home] == pattern) << home
            for cell in range(len(homes)):
                tile = 1 << seen[homes[seen[cell]]]
                if tile & unplaced:
                    order *= count_bits(unplaced)
                    order += count_bits(unplaced & tile - 1)
                    unplaced ^= tile
                    cells |= 1 << cell
            zone = _zone(tables, pattern, cells, seen[stack.trail[0]])
            distance = _descend(tables, pattern, zone, order)
            word = cells | order << _ORDER | distance << _DISTANCE
            board[view * MAX_PATTERNS + pattern] = word
            total += distance
        bound = max(bound, total)
    return bound


@inlined
def _descend(tables: Tables, pattern: int, zone: int, order: int) -> int:
    """Count the moves home, always taking one that the bits show to be nearer."""
    links, first_zone = tables.links, tables.pattern.first_zone[pattern]
    home = tables.pattern.home_zone[pattern]
    odd = whole(tables.parity[first_zone + zone] != tables.parity[first_zone + home])
    distance = 0
    while order or zone != home:
        nearer = _bit(tables, pattern, zone, order) ^ odd ^ 1
        link = links.first[first_zone + zone]
        while True:
            after = _shifted(tables, pattern, order, whole(links.there[link]))
            if _bit(tables, pattern, links.zone[link], after) == nearer:
                break
            link += 1
        zone, order, odd = whole(links.zone[link]), after, odd ^ 1
        distance += 1
    return distance


@kernel
def _deepen(
    tables: Tables,
    automaton: Automaton,
    stack: _Stack,
    top: int,
    bound: int,
    budget: int,
) -> tuple[int, int, int]:
    """Return the steps left on the stack (-1 once solved), the bound and the nodes."""
    nodes = 0
    while nodes < budget:
        depth, state, fits = 0, at(stack.trail, 0), True
        if top:
            top -= 1
            depth, state = at(stack.depth, top), at(stack.state, top)
            stack.trail[np.uint64(depth)] = at(automaton.cell, state)
            fits = depth + _take_step(tables, stack, top, depth) <= bound
        if fits:
            if depth == bound:
                return -1, bound, nodes
            board, blank = stack.boards[np.uint64(depth)], at(automaton.cell, state)
            total = _total(board, 0)
            for way in range(4):
                after = automaton.ways[np.uint64(state), way]
                if after < 0:
                    break
                cell, slot = at(automaton.cell, after), np.uint64(top)
                pattern = _owner(board, 0, cell)
                word = _moved(tables, pattern, board[pattern], cell, blank)
                stack.depth[slot], stack.state[slot] = depth + 1, after
                stack.pattern[slot], stack.word[slot] = pattern, word
                # Adding the test, rather than branching on it, overlaps the look-ups.
                top += depth + (total + word - board[pattern] >> _DISTANCE) < bound
                nodes += 1
        if top == 0:
            bound += 2
    return top, bound, nodes


@inlined
def _take_step(tables: Tables, stack: _Stack, step: int, depth: int) -> int:
    """Make the board that a step leads to, and return its mirror image's distance."""
    board, before = stack.boards[np.uint64(depth)], stack.boards[np.uint64(depth - 1)]
    for slot in range(2 * MAX_PATTERNS):
        board[slot] = before[slot]
    board[np.uint64(at(stack.pattern, step))] = at(stack.word, step)
    if len(tables.views) == 1:
        return 0
    cell = at(tables.views[1], at(stack.trail, depth))
    gap = at(tables.views[1], at(stack.trail, depth - 1))
    pattern = _owner(before, MAX_PATTERNS, cell)
    old = at(before, MAX_PATTERNS + pattern)
    word = _moved(tables, pattern, old, cell, gap)
    board[np.uint64(MAX_PATTERNS + pattern)] = word
    return _total(before, MAX_PATTERNS) + word - old >> _DISTANCE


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
def _moved(tables: Tables, pattern: int, word: int, cell: int, gap: int) -> int:
    """Return a pattern's word once its tile has slid from a cell into the gap."""
    cells = (word ^ 1 << cell ^ 1 << gap) & _CELLS
    old, new = count_bits(word & (1 << cell) - 1), count_bits(cells & (1 << gap) - 1)
    row = (old * tables.pattern.size[pattern] + new) * (old != new)
    order = _shifted(tables, pattern, word >> _ORDER & 0xFFFF, row)
    bit = _bit(tables, pattern, _zone(tables, pattern, cells, cell), order)
    further = (word >> _DISTANCE) + 1
    distance = further - 2 * ((further >> 1 ^ bit) & 1)
    return cells | order << _ORDER | distance << _DISTANCE


@inlined
def _zone(tables: Tables, pattern: int, cells: int, blank: int) -> int:
    rank = tables.high_ranks[pattern, cells >> LOW_BITS]
    rank += tables.low_ranks[cells & (1 << LOW_BITS) - 1]
    return whole(tables.zone_at[np.uint64(rank), np.uint64(blank)])


@inlined
def _shifted(tables: Tables, pattern: int, order: int, row: int) -> int:
    start = tables.pattern.first_shift[pattern] + row * tables.pattern.orders[pattern]
    return whole(tables.shifts[np.uint64(start + order)])


@inlined
def _bit(tables: Tables, pattern: int, zone: int, order: int) -> int:
    start = tables.pattern.first_bit[pattern] + order * tables.pattern.row_bits[pattern]
    return bit_at(tables.bits, start + zone)
