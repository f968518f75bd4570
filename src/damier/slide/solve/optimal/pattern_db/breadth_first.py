"""Filling a pattern's table, by breadth-first search backwards from the goal.

Layers are bit sets, so a move that keeps the order advances 64 states at once. For
the others it is direction-optimising: it pushes from a small layer, and pulls into
a small unseen set. Time is O(states × depth), and memory three bits a state.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import inlined, kernel
from damier.core.waiting import cores
from damier.slide.solve.bits import (
    ONE,
    Words,
    bit_at,
    count_bits,
    lowest_bit,
    words_for,
)
from damier.slide.solve.optimal.pattern_db.abstraction import Links, Zones

Shifts = NDArray[np.uint16]

_WORDS_AT_ONCE = 1 << 20


class _Frontier(NamedTuple):
    """A breadth-first search, with a row of bits for each zone and a bit an order.

    Moves link zones of opposite parity, so one array holds two layers.
    """

    layer: Words
    layer_sizes: NDArray[np.int32]
    unseen: Words
    table: Words


def fill_table(
    table: Words, zones: Zones, home: int, report: Callable[[float], None]
) -> None:
    """Write the distances from order 0 of zone `home`, reporting each share done.

    The table has a row for each order. Half of all moves keep the order, so a
    search then often finds the next bit close to the last.
    """
    _transpose(_bits_by_zone(zones, home, report), table)


def _bits_by_zone(zones: Zones, home: int, report: Callable[[float], None]) -> Words:
    count, orders = len(zones.parity), zones.shifts.shape[1]
    table = np.zeros((words_for(count) * 64, words_for(orders)), np.uint64)
    frontier = _Frontier(
        np.zeros_like(table), np.zeros(count, np.int32), np.empty_like(table), table
    )
    frontier.unseen[:] = ~np.uint64(0)
    frontier.unseen[:, -1] >>= np.uint64(-orders % 64)
    frontier.layer[home, 0] = frontier.layer_sizes[home] = 1
    frontier.unseen[home, 0] ^= ONE
    odd = zones.parity ^ zones.parity[home]
    pieces = -(-table.size // _WORDS_AT_ONCE)
    sides = [np.array_split(np.flatnonzero(odd == side), pieces) for side in (0, 1)]
    depth, found = 0, 1

    def expand(targets: NDArray[np.intp]) -> int:
        return _expand(frontier, zones.links, zones.shifts, targets, depth)

    with ThreadPoolExecutor(cores()) as pool:
        while found:
            depth, found = depth + 1, 0
            for states in (pool.map if pieces > 1 else map)(expand, sides[depth % 2]):
                found += states
                report(states / (count * orders))
    return table


@kernel
def _transpose(source: Words, into: Words) -> None:
    """Exchange the rows and columns of a matrix of bits; `source` is spoilt."""
    for block in range(into.shape[1]):
        rows = source[64 * block : 64 * block + 64]
        # In each square of 64 by 64, swap the far quarters, then those within each.
        half, mask = 32, np.uint64(0xFFFFFFFF)
        while half:
            for row in range(64):
                for word in range(0 if row & half else rows.shape[1]):
                    upper, lower = rows[row, word], rows[row + half, word]
                    change = (upper >> np.uint64(half) ^ lower) & mask
                    rows[row, word] = upper ^ change << np.uint64(half)
                    rows[row + half, word] = lower ^ change
            half >>= 1
            mask ^= mask << np.uint64(half)
        for order in range(len(into)):
            into[order, block] = rows[order & 63, order >> 6]


@kernel
def _expand(
    frontier: _Frontier,
    links: Links,
    shifts: Shifts,
    targets: NDArray[np.intp],
    depth: int,
) -> int:
    """Find the states of some zones that lie at a depth, and return their number."""
    total = 0
    for zone in targets:
        new, unseen = frontier.layer[zone], frontier.unseen[zone]
        table = frontier.table[zone]
        for word in range(len(new)):
            new[word] = 0
        for link in range(links.first[zone], links.first[zone + 1]):
            if links.shift[link] == 0 and frontier.layer_sizes[links.zone[link]]:
                source = frontier.layer[links.zone[link]]
                for word in range(len(new)):
                    new[word] |= source[word]
        left = 0
        for word in range(len(new)):
            left += count_bits(unseen[word] & ~new[word])
        for link in range(links.first[zone], links.first[zone + 1]):
            size = frontier.layer_sizes[links.zone[link]]
            if links.shift[link] and size and left:
                source = frontier.layer[links.zone[link]]
                if size < left:
                    _push(source, new, shifts[links.inverse_shift[link]])
                else:
                    _pull(source, new, unseen, shifts[links.shift[link]])
        found = 0
        for word in range(len(new)):
            new[word] &= unseen[word]
            unseen[word] ^= new[word]
            table[word] |= new[word] * np.uint64(depth >> 1 & 1)
            found += count_bits(new[word])
        frontier.layer_sizes[zone] = found
        total += found
    return total


@inlined
def _push(source: Words, new: Words, shift: Shifts) -> None:
    """Mark the order that each order of the last layer leads to."""
    for word in range(len(source)):
        bits = source[word]
        while bits:
            order = shift[np.uint64(word * 64 + lowest_bit(bits))]
            new[order >> 6] |= ONE << np.uint64(order & 63)
            bits &= bits - ONE


@inlined
def _pull(source: Words, new: Words, unseen: Words, shift: Shifts) -> None:
    """Mark each unseen order that leads to the last layer."""
    for word in range(len(source)):
        bits, marks = unseen[word] & ~new[word], new[word]
        while bits:
            place = lowest_bit(bits)
            order = shift[np.uint64(word * 64 + place)]
            marks |= np.uint64(bit_at(source, order)) << np.uint64(place)
            bits &= bits - ONE
        new[word] = marks
