"""The work that threads, processes and clusters share out.

A seed stands for an endless series of *draws*, each a puzzle with a seed of its
own. A dataset is the first `count` different puzzles of that series, so it does
not matter who makes which draws, nor how many at a time.
"""

import hashlib
import time
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from damier.core.errors import OptionError
from damier.core.language import _
from damier.core.options import Options
from damier.core.progress import task
from damier.puzzle.columns import Batch, Column, Columns, Row

Timed = tuple[Batch, float]
"""The rows of some draws, with no column if no draw gave any; and the seconds taken."""
Maker = Callable[[range], Timed]


class Series(NamedTuple):
    """All that the draws depend on. Workers are sent this, and look up no kind."""

    generate: Callable[..., Any]
    fingerprint: Callable[[Any], bytes]
    columns: Columns
    options: Options
    seed: int

    def make(self, draws: range) -> Timed:
        """Make, solve and measure the puzzles of some draws."""
        began = time.perf_counter()
        stream = np.random.PCG64(self.seed).advance(draws.start)
        seeds = _signed(stream.random_raw(len(draws)))
        if self.columns.make_batch:
            batch = self.columns.make_batch(self.options, seeds)
        else:
            rows = self._rows(draws, seeds)
            batch = {name: _column(rows, name) for name in rows[0]} if rows else {}
        if batch:
            batch["fingerprint"] = _signed(np.asarray(batch["fingerprint"]))
        return batch, time.perf_counter() - began

    def _rows(self, draws: range, seeds: NDArray[np.int64]) -> list[Row]:
        """Return the rows of some seeds, made one by one.

        The first draw shows that the options can be met. After it, a seed with which
        the generator gives up is only bad luck, and is skipped.
        """
        assert self.columns.to_row
        options = self.options.changed()
        rows: list[Row] = []
        with task(_("Making puzzles")) as work:
            for draw, seed in zip(draws, work.track(seeds), strict=True):
                try:
                    puzzle = self.generate(**options, seed=int(seed))
                except OptionError:
                    if draw == 0:
                        raise
                    continue
                digest = hashlib.blake2b(self.fingerprint(puzzle), digest_size=8)
                fingerprint = np.uint64(int.from_bytes(digest.digest()))
                row = self.columns.to_row(puzzle)
                rows.append({**row, "seed": seed, "fingerprint": fingerprint})
        return rows


def _column(rows: list[Row], name: str) -> Column:
    """Gather one value of each row. Python's integers take 32 bits."""
    values = [row[name] for row in rows]
    if isinstance(values[0], str):
        return np.array([text.encode() for text in values], np.bytes_)
    return np.array(values, np.int32 if type(values[0]) is int else None)


def _signed(words: NDArray[np.uint64]) -> NDArray[np.int64]:
    """Keep 63 bits, since many readers have no unsigned 64-bit type."""
    return (words >> np.uint64(1)).astype(np.int64)
