"""The work that threads, processes and clusters share out.

A seed stands for an endless series of *draws*, each a puzzle with a seed of its
own. A dataset is the first `count` different puzzles of that series, so it does
not matter who makes which draws, nor how many at a time.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from damier.core.digests import short_digests
from damier.core.errors import OptionError
from damier.core.language import _
from damier.core.options import Options
from damier.core.progress import task
from damier.puzzle.columns import Batch, Column, Columns


class Series(NamedTuple):
    """The draws of one set of options."""

    generate: Callable[..., Any]
    fingerprint: Callable[[Any], bytes]
    columns: Columns
    options: Options
    seed: int

    def make(self, draws: range) -> Batch:
        """Make, solve and measure the puzzles of some draws; with none, no column."""
        seeds = self._seeds(draws)
        if self.columns.in_bulk(self.options):
            assert self.columns.make_batch
            batch = self.columns.make_batch(self.options, seeds)
        else:
            batch = self._one_by_one(draws, seeds)
        if batch:
            batch["fingerprint"] = _signed(np.asarray(batch["fingerprint"]))
        return batch

    def ranks(self, draws: range, seeds: NDArray[np.int64]) -> NDArray[np.intp]:
        """Return the places, among some draws, of those that gave these seeds."""
        return np.flatnonzero(np.isin(self._seeds(draws), seeds))

    def _seeds(self, draws: range) -> NDArray[np.int64]:
        stream = np.random.PCG64(self.seed).advance(draws.start)
        return _signed(stream.random_raw(len(draws)))

    def _one_by_one(self, draws: range, seeds: NDArray[np.int64]) -> Batch:
        """Return the rows of some seeds.

        The first draw shows that the options can be met. After it, a seed with which
        the generator gives up is only bad luck, and is skipped.
        """
        assert self.columns.to_row
        options, puzzles = self.options.changed(), {}
        with task(_("Making puzzles")) as work:
            for draw, seed in zip(draws, work.track(seeds.tolist()), strict=True):
                try:
                    puzzles[seed] = self.generate(**options, seed=seed)
                except OptionError:
                    if draw == 0:
                        raise
        if not puzzles:
            return {}
        rows = list(map(self.columns.to_row, puzzles.values()))
        return {
            **{name: _column([row[name] for row in rows]) for name in rows[0]},
            "seed": np.array(list(puzzles), np.int64),
            "fingerprint": short_digests(map(self.fingerprint, puzzles.values())),
        }


def text_column(values: list[str]) -> NDArray[np.bytes_]:
    """Gather a text of each row."""
    return np.array([text.encode() for text in values], np.bytes_)


def _column(values: list[Any]) -> Column:
    """Gather one value of each row. Python's integers take 32 bits."""
    if isinstance(values[0], str):
        return text_column(values)
    return np.array(values, np.int32 if type(values[0]) is int else None)


def _signed(words: NDArray[np.uint64]) -> NDArray[np.int64]:
    """Keep 63 bits, since many readers have no unsigned 64-bit type."""
    return (words >> np.uint64(1)).astype(np.int64)
