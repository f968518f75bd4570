"""The abstract states of a pattern, numbered by a perfect hash, and their moves.

A state is a zone and an order. The zone says which cells the tiles hold, and in
which connected part of the other cells the blank is. The order is the rank of
the tiles' permutation, read row by row. A sideways move keeps the order, and an
upright one shifts one tile past a few others.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from damier.slide.solve.problem import neighbours

Masks = NDArray[np.int32]
"""Sets of cells, a bit a cell."""

LOW_BITS = 10
LOW_MASKS = np.arange(1 << LOW_BITS, dtype=np.int32)
LOW_RANKS = np.zeros(1 << LOW_BITS, np.int32)
"""A short mask's rank among those with as many bits."""
for _bits in range(LOW_BITS + 1):
    LOW_RANKS[np.bitwise_count(LOW_MASKS) == _bits] = range(math.comb(LOW_BITS, _bits))


class Links(NamedTuple):
    """The moves out of each zone: those from `first[zone]` to `first[zone + 1]`."""

    first: NDArray[np.int32]
    zone: NDArray[np.int32]
    shift: NDArray[np.uint8]
    """The row of `shifts` that changes the order; row 0 keeps it."""
    inverse_shift: NDArray[np.uint8]
    """The row that undoes that change."""


class Zones(NamedTuple):
    """All that is common to the patterns of one size."""

    high_ranks: NDArray[np.int32]
    """Added to `LOW_RANKS`, gives a mask's rank."""
    zone_at: NDArray[np.int32]
    """The zone, by the mask's rank and the blank's cell."""
    parity: NDArray[np.uint8]
    """For each zone, a bit that every move flips."""
    shifts: NDArray[np.uint16]
    """Row `old * size + new` holds each order, once a tile has changed its rank."""
    links: Links


@lru_cache(maxsize=8)
def zones_of(rows: int, cols: int, size: int) -> Zones:
    """Return the zones of `size` tiles on a board of 25 cells at most."""
    cells = rows * cols
    lows = LOW_MASKS[: 1 << cells]
    by_bits = [lows[np.bitwise_count(lows) == bits] for bits in range(size + 1)]
    groups = [
        high << LOW_BITS | by_bits[size - high.bit_count()]
        if high.bit_count() <= size
        else lows[:0]
        for high in range(1 << max(0, cells - LOW_BITS))
    ]
    high_ranks = np.cumsum([0, *map(len, groups)], dtype=np.int32)[:-1]
    masks = np.concatenate(groups)
    ranks, parts = _free_parts(masks, rows, cols)
    zone_at = np.zeros((len(masks), cells), np.int32)
    for cell in range(cells):
        holding = np.flatnonzero(parts >> cell & 1)
        zone_at[ranks[holding], cell] = holding

    held, moves = masks[ranks], []
    for blank, around in enumerate(neighbours(rows, cols)):
        for cell in around:
            zone = np.flatnonzero(parts >> blank & held >> cell & 1)
            before = held[zone]
            after = before ^ (1 << cell | 1 << blank)
            rank = high_ranks[after >> LOW_BITS] + LOW_RANKS[after % len(LOW_RANKS)]
            old = np.bitwise_count(before & (1 << cell) - 1)
            new = np.bitwise_count(after & (1 << blank) - 1)
            shift = (old * size + new) * (old != new)
            inverse_shift = (new * size + old) * (old != new)
            moves.append((zone, zone_at[rank, cell], shift, inverse_shift))
    source, *columns = map(np.concatenate, zip(*moves, strict=True))
    by_zone = np.argsort(source, kind="stable")
    first = np.cumsum([0, *np.bincount(source).tolist()], dtype=np.int32)
    links = Links(first, *(column[by_zone] for column in columns))
    dark = sum(1 << cell for cell in range(cells) if sum(divmod(cell, cols)) % 2)
    parity = np.bitwise_count(held & dark) % 2
    return Zones(high_ranks, zone_at, parity, _shifts(size), links)


def _free_parts(masks: Masks, rows: int, cols: int) -> tuple[Masks, Masks]:
    """Return each connected part of the cells outside a mask, and that mask's rank."""
    first_column = sum(1 << row * cols for row in range(rows))
    ranks, free = np.arange(len(masks), dtype=np.int32), masks ^ (1 << rows * cols) - 1
    owners, parts = [], []
    while len(free):
        part, grown = free & 0, free & -free
        while not np.array_equal(part, grown):
            part = grown
            sideways = (part << 1 & ~first_column) | (part & ~first_column) >> 1
            grown = (part | sideways | part << cols | part >> cols) & free
        owners.append(ranks)
        parts.append(part)
        ranks, free = ranks[part != free], (free ^ part)[part != free]
    return np.concatenate(owners), np.concatenate(parts)


def _shifts(size: int) -> NDArray[np.uint16]:
    orders = np.arange(math.factorial(size), dtype=np.int32)
    swaps = []
    for place in range(size - 1):
        # Swapping two neighbours changes only their digits of the Lehmer code.
        high, low = math.factorial(size - 1 - place), math.factorial(size - 2 - place)
        left, right = orders // high % (size - place), orders % high // low
        change = (right + (left <= right) - left) * high
        swaps.append(orders + change + (left - (left > right) - right) * low)
    shifts = np.empty((size, size, len(orders)), np.uint16)
    for old in range(size):
        shifts[old, old] = orders
        for new in range(old + 1, size):
            shifts[old, new] = swaps[new - 1][shifts[old, new - 1]]
        for new in reversed(range(old)):
            shifts[old, new] = swaps[new][shifts[old, new + 1]]
    return shifts.reshape(size * size, -1)
