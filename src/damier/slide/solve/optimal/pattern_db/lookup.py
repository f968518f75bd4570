"""Reading a pattern database, in kernels.

A board is one *word* for each pattern of each view: the pattern's cells, its order,
and its distance from home. Words add up, so one sum gives a view's heuristic.
"""

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import inlined, int64, kernel
from damier.slide.solve.bits import bit_at, count_bits
from damier.slide.solve.indexing import at
from damier.slide.solve.optimal.pattern_db.abstraction import LOW_BITS
from damier.slide.solve.optimal.pattern_db.database import PatternDatabase
from damier.slide.solve.optimal.pattern_db.partitions import MAX_PATTERNS
from damier.slide.solve.prefetch import prefetch
from damier.slide.solve.problem import Cells

Numbers = NDArray[np.int64]

BOARD_WORDS = 2 * MAX_PATTERNS

# Where they start in a word, with room for sums.
_ORDER_SHIFT, _DISTANCE_SHIFT = 28, 48
_CELLS_MASK, _ORDER_MASK = (1 << _ORDER_SHIFT) - 1, 0xFFFF


@kernel
def write_board(
    database: PatternDatabase, homes: Cells, blank: int, board: Numbers
) -> int:
    """Write a board's words, and return its heuristic."""
    bound = 0
    for view in range(len(database.views)):
        mapped, total = database.views[view], 0
        for pattern in range(len(database.layout.size)):
            cells = order = unplaced = 0
            for home in range(len(homes)):
                unplaced |= (database.owner[home] == pattern) << home
            for cell in range(len(homes)):
                tile = 1 << mapped[homes[mapped[cell]]]
                if tile & unplaced:
                    order *= count_bits(unplaced)
                    order += count_bits(unplaced & tile - 1)
                    unplaced ^= tile
                    cells |= 1 << cell
            zone = at(database.zone_at, _zone(database, pattern, cells, mapped[blank]))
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
        start = _first_bit(database, pattern, order)
        nearer = bit_at(database.bits, start + zone) ^ odd ^ 1
        link = links.first[first_zone + zone]
        while True:
            shift = _shift(database, pattern, order, int64(links.shift[link]))
            after = at(database.shifts, shift)
            start = _first_bit(database, pattern, after)
            if bit_at(database.bits, start + links.zone[link]) == nearer:
                break
            link += 1
        zone, order, odd = int64(links.zone[link]), after, odd ^ 1
        distance += 1
    return distance


@inlined
def distance_of(board: Numbers, view: int) -> int:
    """Return the sum of a view's distances."""
    total = 0
    for pattern in range(MAX_PATTERNS):
        total += at(board, view * MAX_PATTERNS + pattern)
    return total >> _DISTANCE_SHIFT


@inlined
def owner_of(board: Numbers, view: int, cell: int) -> int:
    """Return the pattern that has a tile in a cell."""
    owner = 0
    for pattern in range(1, MAX_PATTERNS):
        owner += (at(board, view * MAX_PATTERNS + pattern) >> cell & 1) * pattern
    return owner


@inlined
def begin_lookup(
    database: PatternDatabase, pattern: int, word: int, cell: int, gap: int
) -> tuple[int, int, int]:
    """Begin a look-up, for a tile that slides from a cell into the gap.

    Return a word with no order, as if the tile went away from home; then the places
    of the order and the zone, which are prefetched.
    """
    cells = (word ^ 1 << cell ^ 1 << gap) & _CELLS_MASK
    old, new = count_bits(word & (1 << cell) - 1), count_bits(cells & (1 << gap) - 1)
    row = (old * at(database.layout.size, pattern) + new) * (old != new)
    shift = _shift(database, pattern, word >> _ORDER_SHIFT & _ORDER_MASK, row)
    zone = _zone(database, pattern, cells, cell)
    prefetch(database.shifts, shift)
    prefetch(database.zone_at, zone)
    return cells | (word >> _DISTANCE_SHIFT) + 1 << _DISTANCE_SHIFT, shift, zone


@inlined
def locate_entry(
    database: PatternDatabase, pattern: int, word: int, shift: int, zone: int
) -> tuple[int, int]:
    """Go on with a look-up: return the word with its order, and a prefetched entry."""
    order = at(database.shifts, shift)
    entry = _first_bit(database, pattern, order) + at(database.zone_at, zone)
    prefetch(database.bits, entry >> 6)
    return word | order << _ORDER_SHIFT, entry


@inlined
def finish_lookup(database: PatternDatabase, word: int, entry: int) -> tuple[int, int]:
    """Finish a look-up: return the true word, and 2 if the tile came nearer."""
    # Of the two distances that it may be, only one has the table's bit 1.
    gain = (word >> _DISTANCE_SHIFT ^ bit_at(database.bits, entry) << 1) & 2
    return word - (gain << _DISTANCE_SHIFT), gain


@inlined
def _zone(database: PatternDatabase, pattern: int, cells: int, blank: int) -> int:
    """Return a place in `zone_at`."""
    high = database.high_ranks[np.uint64(pattern), np.uint64(cells >> LOW_BITS)]
    rank = high + at(database.low_ranks, cells & (1 << LOW_BITS) - 1)
    return int64(rank) * len(database.owner) + blank


@inlined
def _shift(database: PatternDatabase, pattern: int, order: int, row: int) -> int:
    """Return a place in `shifts`."""
    layout = database.layout
    return at(layout.first_shift, pattern) + row * at(layout.orders, pattern) + order


@inlined
def _first_bit(database: PatternDatabase, pattern: int, order: int) -> int:
    layout = database.layout
    return at(layout.first_bit, pattern) + order * at(layout.row_bits, pattern)
