"""Which tiles form the disjoint patterns of a board: 6-6-3 or 8-7 on 4x4, say."""

import os
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from damier.core.disk_cache import cache_folder

MAX_PATTERNS = 4

# A letter for each cell names the pattern of the tile that belongs there.
_SMALL_4X4 = "aabb aabb ccbb cccc"
_LARGE_4X4 = "aaaa aaaa bbbb bbbb"
_CORNER_5X5 = "aaabb aaabb cadbb ccddd cccdd"
_CENTRE_5X5 = "aaabb aaabb cc.bb ccddd ccddd"


class Partition(NamedTuple):
    """A board's size, the blank's home, and the homes of each pattern's tiles."""

    rows: int
    cols: int
    home: int
    patterns: tuple[tuple[int, ...], ...]

    def path(self, pattern: Sequence[int]) -> Path:
        """Return where a pattern's table is kept. The 2 is its layout's version."""
        cells = "-".join(map(str, pattern))
        name = f"slide2-{self.rows}x{self.cols}-blank{self.home}-{cells}.table"
        return cache_folder() / name

    @property
    def cached(self) -> bool:
        """Whether every table has a file, sound or not."""
        return all(os.access(self.path(each), os.R_OK) for each in self.patterns)


@lru_cache(maxsize=64)
def partitions(rows: int, cols: int, home: int) -> list[Partition]:
    """Return the ways of splitting a board's tiles, the quickest to build first."""
    tiles = [cell for cell in range(rows * cols) if cell != home]
    if rows == cols == 4:
        maps = [_SMALL_4X4, _LARGE_4X4]
    elif rows == cols == 5:
        maps = [_CENTRE_5X5 if home else _CORNER_5X5]
    else:
        shares = np.array_split(tiles[::-1], -(-len(tiles) // 6))
        patterns = tuple(tuple(share[::-1].tolist()) for share in shares)
        return [Partition(rows, cols, home, patterns)]
    return [Partition(rows, cols, home, _patterns(letters, tiles)) for letters in maps]


def _patterns(letters: str, tiles: list[int]) -> tuple[tuple[int, ...], ...]:
    letters = letters.replace(" ", "")
    names = sorted({letters[tile] for tile in tiles})
    return tuple(tuple(t for t in tiles if letters[t] == name) for name in names)
