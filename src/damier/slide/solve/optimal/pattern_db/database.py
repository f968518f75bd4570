"""The tables of a partition's patterns, read or built, and packed for a search."""

import logging
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from damier.core.budget import Budget
from damier.core.disk_cache import read_cached, write_cached
from damier.core.language import _
from damier.core.progress import task
from damier.slide.solve.bits import Words, words_for
from damier.slide.solve.optimal.pattern_db.abstraction import (
    LOW_BITS,
    LOW_RANKS,
    Links,
    Zones,
    zones_of,
)
from damier.slide.solve.optimal.pattern_db.breadth_first import fill_table
from damier.slide.solve.optimal.pattern_db.partitions import Partition

MAX_UNCACHED_BYTES = 1 << 22
"""A table of more bytes than this is worth a file."""

log = logging.getLogger(__name__)


class Layout(NamedTuple):
    """For each pattern, its measures, and where its share of each array starts."""

    size: NDArray[np.int64]
    orders: NDArray[np.int64]
    row_bits: NDArray[np.int64]
    first_bit: NDArray[np.int64]
    first_shift: NDArray[np.int64]
    first_zone: NDArray[np.int64]
    home_zone: NDArray[np.int64]


class PatternDatabase(NamedTuple):
    """The `Zones` and distances of all the patterns of a partition, end to end."""

    layout: Layout
    owner: NDArray[np.int64]
    """The pattern of the tile that belongs in each cell; -1 for the blank."""
    views: NDArray[np.int64]
    """Each cell as it is and, where that keeps the goal, across the diagonal."""
    low_ranks: NDArray[np.int32]
    high_ranks: NDArray[np.int32]
    zone_at: NDArray[np.int32]
    parity: NDArray[np.uint8]
    shifts: NDArray[np.uint16]
    links: Links
    bits: Words


def load_database(partition: Partition, budget: Budget) -> PatternDatabase:
    """Read or build a partition's tables. That takes a budget's time, but no work."""
    sizes = [len(pattern) for pattern in partition.patterns]
    shared = {size: zones_of(partition.rows, partition.cols, size) for size in sizes}
    counts = {size: len(zones.links.first) - 1 for size, zones in shared.items()}

    def starts(lengths: Iterable[int]) -> NDArray[np.int64]:
        start = dict(zip(shared, accumulate(lengths, initial=0), strict=False))
        return np.array([start[size] for size in sizes])

    def end_to_end(arrays: Iterable[NDArray[Any]]) -> NDArray[Any]:
        return np.concatenate([*arrays])

    every = shared.values()
    words = np.array([words_for(counts[size]) for size in sizes])
    orders = np.array([shared[size].shifts.shape[1] for size in sizes])
    ends = np.cumsum([0, *(words * orders)])
    patterns = partition.patterns
    homes = [_home_zone(shared[len(each)], each, partition.home) for each in patterns]
    layout = Layout(
        size=np.array(sizes),
        orders=orders,
        row_bits=words * 64,
        first_bit=ends[:-1] * 64,
        first_shift=starts(zones.shifts.size for zones in every),
        first_zone=starts(counts.values()),
        home_zone=np.array(homes),
    )
    bits = np.empty(ends[-1], np.uint64)
    with task(_("Preparing the solver's tables"), len(bits)) as work:
        for index, tiles in enumerate(partition.patterns):
            table = bits[ends[index] : ends[index + 1]].reshape(-1, words[index])
            path, large = partition.path(tiles), table.nbytes > MAX_UNCACHED_BYTES

            def report(share: float, size: int = table.size) -> None:
                work.advance(share * size)
                budget.spend()

            if large and read_cached(path, table.data):
                work.advance(table.size)
                continue
            log.info("building %s", path.stem)
            fill_table(table, shared[len(tiles)], layout.home_zone[index], report)
            if large:
                write_cached(path, table.data)

    first_rank = starts(len(zones.zone_at) for zones in every)
    high_ranks = np.array([shared[size].high_ranks for size in sizes])
    fanout = end_to_end(np.diff(zones.links.first) for zones in every)
    return PatternDatabase(
        layout,
        _owners(partition),
        _views(partition),
        LOW_RANKS,
        (high_ranks + first_rank[:, None]).astype(np.int32),
        end_to_end(zones.zone_at.ravel() for zones in every),
        end_to_end(zones.parity for zones in every),
        end_to_end(zones.shifts.ravel() for zones in every),
        Links(
            np.append(0, fanout).cumsum(dtype=np.int32),
            *map(end_to_end, zip(*(zones.links[1:] for zones in every), strict=True)),
        ),
        bits,
    )


def _home_zone(zones: Zones, tiles: Sequence[int], blank: int) -> int:
    high, low = divmod(sum(1 << tile for tile in tiles), 1 << LOW_BITS)
    return int(zones.zone_at[zones.high_ranks[high] + LOW_RANKS[low], blank])


def _owners(partition: Partition) -> NDArray[np.int64]:
    owners = np.full(partition.rows * partition.cols, -1)
    for index, tiles in enumerate(partition.patterns):
        owners[list(tiles)] = index
    return owners


def _views(partition: Partition) -> NDArray[np.int64]:
    rows, cols, home, _patterns = partition
    cells = np.arange(rows * cols).reshape(rows, cols)
    mirrored = rows == cols and home in cells.diagonal()
    return np.array([cells.ravel(), cells.T.ravel()][: 1 + mirrored])
