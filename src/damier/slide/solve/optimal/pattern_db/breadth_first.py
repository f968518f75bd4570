"""A pattern's distance from home in each of its places, in one bit a place.

Only the pattern's own moves are counted, so the distances of patterns that share
no tile add up to a lower bound. A move changes a distance by exactly 1: whoever
knows the distance before it needs only bit 1 of the distance after it.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import inlined, kernel
from damier.slide.solve.optimal.pattern_db.abstraction import Links, Zones
from damier.slide.solve.problem import whole

Words = NDArray[np.uint64]
Shifts = NDArray[np.uint16]

_ONE = np.uint64(1)
_WORDS_AT_ONCE = 1 << 20


class _Flood(NamedTuple):
    """A breadth-first search, with a row of bits for each zone and a bit an order.

    Moves link zones of opposite parity, so one array holds two layers.
    """

    layer: Words
    layer_sizes: NDArray[np.int32]
    unseen: Words
    table: Words


def fill_table(
    table: Words, zones: Zones, home: int, jobs: int, report: Callable[[float], None]
) -> None:
    """Write the distances from order 0 of zone `home`, reporting each share done.

    The table has a row for each order. Half of all moves keep the order, so a
    search then often finds the next bit close to the last.
    """
    _transpose(_bits_by_zone(zones, home, jobs, report), table)


def _bits_by_zone(
    zones: Zones, home: int, jobs: int, report: Callable[[float], None]
) -> Words:
    count, orders = len(zones.parity), zones.shifts.shape[1]
    table = np.zeros((words_for(count) * 64, words_for(orders)), np.uint64)
    flood = _Flood(
        np.zeros_like(table), np.zeros(count, np.int32), np.empty_like(table), table
    )
    flood.unseen[:] = ~np.uint64(0)
    flood.unseen[:, -1] >>= np.uint64(-orders % 64)
    flood.layer[home, 0] = flood.layer_sizes[home] = 1
    flood.unseen[home, 0] ^= _ONE
    odd = zones.parity ^ zones.parity[home]
    pieces = -(-table.size // _WORDS_AT_ONCE)
    sides = [np.array_split(np.flatnonzero(odd == side), pieces) for side in (0, 1)]
    depth, found = 0, 1

    def spread(targets: NDArray[np.intp]) -> int:
        return _spread(flood, zones.links, zones.shifts, targets, depth)

    with ThreadPoolExecutor(jobs) as pool:
        while found:
            depth, found = depth + 1, 0
            for places in (pool.map if pieces > 1 else map)(spread, sides[depth % 2]):
                found += places
                report(places / (count * orders))
    return table


def words_for(bits: int) -> int:
    """Return the number of words that hold some bits."""
    return -(-bits // 64)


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
def _spread(
    flood: _Flood, links: Links, shifts: Shifts, targets: NDArray[np.intp], depth: int
) -> int:
    """Find the places of some zones that lie at a depth, and return their number."""
    total = 0
    for zone in targets:
        new, unseen, table = flood.layer[zone], flood.unseen[zone], flood.table[zone]
        for word in range(len(new)):
            new[word] = 0
        for link in range(links.first[zone], links.first[zone + 1]):
            if links.there[link] == 0 and flood.layer_sizes[links.zone[link]]:
                source = flood.layer[links.zone[link]]
                for word in range(len(new)):
                    new[word] |= source[word]
        left = 0
        for word in range(len(new)):
            left += count_bits(unseen[word] & ~new[word])
        for link in range(links.first[zone], links.first[zone + 1]):
            size = flood.layer_sizes[links.zone[link]]
            if links.there[link] and size and left:
                source = flood.layer[links.zone[link]]
                if size < left:
                    _push(source, new, shifts[links.back[link]])
                else:
                    _pull(source, new, unseen, shifts[links.there[link]])
        found = 0
        for word in range(len(new)):
            new[word] &= unseen[word]
            unseen[word] ^= new[word]
            table[word] |= new[word] * np.uint64(depth >> 1 & 1)
            found += count_bits(new[word])
        flood.layer_sizes[zone] = found
        total += found
    return total


@inlined
def _push(source: Words, new: Words, shift: Shifts) -> None:
    """Mark the order that each order of the last layer leads to."""
    for word in range(len(source)):
        bits = source[word]
        while bits:
            order = shift[np.uint64(word * 64 + count_bits(~bits & (bits - _ONE)))]
            new[order >> 6] |= _ONE << np.uint64(order & 63)
            bits &= bits - _ONE


@inlined
def _pull(source: Words, new: Words, unseen: Words, shift: Shifts) -> None:
    """Mark each unseen order that leads to the last layer."""
    for word in range(len(source)):
        bits, marks = unseen[word] & ~new[word], new[word]
        while bits:
            place = count_bits(~bits & (bits - _ONE))
            order = shift[np.uint64(word * 64 + place)]
            marks |= np.uint64(bit_at(source, order)) << np.uint64(place)
            bits &= bits - _ONE
        new[word] = marks


@inlined
def bit_at(words: Words, index: int) -> int:
    """Return one bit of an array."""
    word = words[np.uint64(index >> 6)]
    return whole(word >> np.uint64(index & 63) & _ONE)


@inlined
def count_bits(bits: int | np.uint64) -> int:
    """Count the bits that are set, in a form that compiles to one instruction."""
    pairs, nibbles = np.uint64(0x5555555555555555), np.uint64(0x3333333333333333)
    word = np.uint64(bits)
    word -= word >> _ONE & pairs
    word = (word & nibbles) + (word >> np.uint64(2) & nibbles)
    word = (word + (word >> np.uint64(4))) & np.uint64(0x0F0F0F0F0F0F0F0F)
    return whole(word * np.uint64(0x0101010101010101) >> np.uint64(56))
