"""Which tiles form the patterns of a board, and their tables, packed for a search."""

import logging
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from damier.core.language import _
from damier.core.progress import task
from damier.slide.solve.cache import is_cached, read_table, write_table
from damier.slide.solve.optimal.pattern_db.abstraction import (
    LOW_BITS,
    LOW_RANKS,
    Links,
    Zones,
    zones_of,
)
from damier.slide.solve.optimal.pattern_db.breadth_first import (
    Words,
    fill_table,
    words_for,
)

MAX_PATTERNS = 4
LARGEST_UNCACHED = 1 << 22
"""A table of more bytes than this is worth a file."""

# A letter for each cell names the pattern of the tile that belongs there.
_SMALL_4X4 = "aabb aabb ccbb cccc"
_LARGE_4X4 = "aaaa aaaa bbbb bbbb"
_CORNER_5X5 = "aaabb aaabb cadbb ccddd cccdd"
_CENTRE_5X5 = "aaabb aaabb cc.bb ccddd ccddd"

log = logging.getLogger(__name__)


class Plan(NamedTuple):
    """A board's size, the blank's home, and the homes of each pattern's tiles."""

    rows: int
    cols: int
    home: int
    patterns: tuple[tuple[int, ...], ...]

    def name(self, pattern: Sequence[int]) -> str:
        """Name a pattern's table. The 2 is the version of its layout."""
        cells = "-".join(map(str, pattern))
        return f"slide2-{self.rows}x{self.cols}-blank{self.home}-{cells}"

    @property
    def cached(self) -> bool:
        """Whether every table seems to be in the cache."""
        return all(is_cached(self.name(pattern)) for pattern in self.patterns)


class Pattern(NamedTuple):
    """For each pattern, its measures, and where its share of each array starts."""

    size: NDArray[np.int64]
    orders: NDArray[np.int64]
    row_bits: NDArray[np.int64]
    first_bit: NDArray[np.int64]
    first_shift: NDArray[np.int64]
    first_zone: NDArray[np.int64]
    home_zone: NDArray[np.int64]


class Tables(NamedTuple):
    """The `Zones` and distances of all the patterns of a plan, end to end."""

    pattern: Pattern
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


@lru_cache(maxsize=64)
def plans(rows: int, cols: int, home: int) -> list[Plan]:
    """Return the ways of splitting a board's tiles, the quickest to build first."""
    tiles = [cell for cell in range(rows * cols) if cell != home]
    if rows == cols == 4:
        maps = [_SMALL_4X4, _LARGE_4X4]
    elif rows == cols == 5:
        maps = [_CENTRE_5X5 if home else _CORNER_5X5]
    else:
        shares = np.array_split(tiles[::-1], -(-len(tiles) // 6))
        patterns = tuple(tuple(share[::-1].tolist()) for share in shares)
        return [Plan(rows, cols, home, patterns)]
    return [Plan(rows, cols, home, _patterns(letters, tiles)) for letters in maps]


def _patterns(letters: str, tiles: list[int]) -> tuple[tuple[int, ...], ...]:
    letters = letters.replace(" ", "")
    names = sorted({letters[tile] for tile in tiles})
    return tuple(tuple(t for t in tiles if letters[t] == name) for name in names)


def make_tables(plan: Plan, jobs: int, check: Callable[[], None]) -> Tables:
    """Read or build a plan's tables. `check` is called often, and may raise."""
    sizes = [len(pattern) for pattern in plan.patterns]
    shared = {size: zones_of(plan.rows, plan.cols, size) for size in sizes}
    counts = {size: len(zones.links.first) - 1 for size, zones in shared.items()}

    def starts(lengths: Iterable[int]) -> NDArray[np.int64]:
        start = dict(zip(shared, accumulate(lengths, initial=0), strict=False))
        return np.array([start[size] for size in sizes])

    def joined(arrays: Iterable[NDArray[Any]]) -> NDArray[Any]:
        return np.concatenate([*arrays])

    every = shared.values()
    words = np.array([words_for(counts[size]) for size in sizes])
    orders = np.array([shared[size].shifts.shape[1] for size in sizes])
    ends = np.cumsum([0, *(words * orders)])
    pattern = Pattern(
        size=np.array(sizes),
        orders=orders,
        row_bits=words * 64,
        first_bit=ends[:-1] * 64,
        first_shift=starts(zones.shifts.size for zones in every),
        first_zone=starts(counts.values()),
        home_zone=np.array(
            [_home_zone(shared[len(each)], each, plan.home) for each in plan.patterns]
        ),
    )
    bits = np.empty(ends[-1], np.uint64)
    with task(_("Preparing the solver's tables"), len(bits)) as work:
        for index, tiles in enumerate(plan.patterns):
            table = bits[ends[index] : ends[index + 1]].reshape(-1, words[index])
            name, large = plan.name(tiles), table.nbytes > LARGEST_UNCACHED

            def report(share: float, size: int = table.size) -> None:
                work.advance(share * size)
                check()

            if large and read_table(name, table):
                work.advance(table.size)
                continue
            log.info("building %s", name)
            fill_table(
                table, shared[len(tiles)], pattern.home_zone[index], jobs, report
            )
            if large:
                write_table(name, table)

    first_rank = starts(len(zones.zone_at) for zones in every)
    high_ranks = np.array([shared[size].high_ranks for size in sizes])
    fanout = joined(np.diff(zones.links.first) for zones in every)
    return Tables(
        pattern,
        _owners(plan),
        _views(plan),
        LOW_RANKS,
        (high_ranks + first_rank[:, None]).astype(np.int32),
        joined(zones.zone_at for zones in every),
        joined(zones.parity for zones in every),
        joined(zones.shifts.ravel() for zones in every),
        Links(
            np.append(0, fanout).cumsum(dtype=np.int32),
            *map(joined, zip(*(zones.links[1:] for zones in every), strict=True)),
        ),
        bits,
    )


def _home_zone(zones: Zones, tiles: Sequence[int], blank: int) -> int:
    high, low = divmod(sum(1 << tile for tile in tiles), 1 << LOW_BITS)
    return int(zones.zone_at[zones.high_ranks[high] + LOW_RANKS[low], blank])


def _owners(plan: Plan) -> NDArray[np.int64]:
    owners = np.full(plan.rows * plan.cols, -1)
    for index, tiles in enumerate(plan.patterns):
        owners[list(tiles)] = index
    return owners


def _views(plan: Plan) -> NDArray[np.int64]:
    cells = np.arange(plan.rows * plan.cols).reshape(plan.rows, plan.cols)
    mirrored = plan.rows == plan.cols and plan.home in cells.diagonal()
    return np.array([cells.ravel(), cells.T.ravel()][: 1 + mirrored])
