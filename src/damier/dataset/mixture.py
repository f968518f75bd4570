"""A dataset's draws: those of each combination of options in turn, with their extras.

As with one series, the rows of a draw depend on its number alone.
"""

import time
from collections.abc import Callable, Iterable
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from damier.core.errors import OptionError
from damier.core.language import _
from damier.core.options import Options
from damier.core.progress import task
from damier.dataset import tables
from damier.dataset.draws import Series
from damier.dataset.extras import Extras
from damier.dataset.ranges import combinations
from damier.puzzle.kind import AnyKind

Timed = tuple[pa.Table | None, float]
"""The rows of some draws, if they gave any; and the seconds taken."""
Maker = Callable[[range], Timed]

_STRATUM = 100
_PROBES = 100


class Mixture(NamedTuple):
    """All that the draws depend on. Workers are sent this, and look up no kind."""

    series: tuple[Series, ...]
    extras: Extras
    ragged: bool = False
    """Whether puzzles differ in size, and so their lists of cells in length."""

    @property
    def holds_gil(self) -> bool:
        """Whether further cores need further processes."""
        in_bulk = all(each.columns.in_bulk(each.options) for each in self.series)
        return self.extras.hold_gil or not in_bulk

    def make(self, draws: range) -> Timed:
        """Make the rows of some draws, in order."""
        began, count = time.perf_counter(), len(self.series)
        parts, places = [], []
        for first in draws[:count]:
            series, start = self.series[first % count], first // count
            own = range(start, start + len(range(first, draws.stop, count)))
            if (table := self._rows(series, own)) is None:
                continue
            parts.append(tables.ragged(table) if self.ragged else table)
            if count > 1:
                seeds = tables.integers(table, "seed")
                places.append(first + count * series.ranks(own, seeds))
        rows = pa.concat_tables(parts) if parts else None
        if rows is not None and places:
            rows = rows.take(tables.to_arrow(np.concatenate(places).argsort()))
        return rows, time.perf_counter() - began

    def _rows(self, series: Series, draws: range) -> pa.Table | None:
        batch = series.make(draws)
        if batch and (share := self.extras.asked.unsolvable):
            made = draws.start + series.ranks(draws, np.asarray(batch["seed"]))
            wanted = [_quantile(series.seed, draw) < share for draw in made.tolist()]
            batch = self.extras.with_twins(batch, wanted)
        return self.extras.table(batch) if batch and len(batch["seed"]) else None


def mix(
    kind: AnyKind, ranged: Options, extras: Extras, seed: int
) -> tuple[Mixture, pa.Table]:
    """Return the mixture that options ask for, and a row of each combination.

    So what cannot be made fails before any writing. A size may lack some of the levels
    in a range, as long as every value of every range is met.
    """
    assert kind.grading
    shared = kind.generate, kind.grading.fingerprint, extras.columns
    choices, probe = combinations(ranged), Mixture((), extras)
    series, samples, refused = list[Series](), [], []
    met: set[tuple[str, Any]] = set()
    with task(_("Trying the options"), len(choices)) as work:
        for choice in work.track(choices):
            own = Random(f"{seed} {choice}").getrandbits(63) if series else seed
            try:
                each = Series(*shared, kind.new_options(**vars(ranged) | choice), own)
                samples.append(_first_row(probe._rows(each, d) for d in _probes()))
            except OptionError as error:
                refused.append((choice, error))
                continue
            series.append(each)
            met.update(choice.items())
    for choice, refusal in refused:
        if not (series and met.issuperset(choice.items())):
            raise refusal
    ragged = any(each.schema != samples[0].schema for each in samples)
    sample = pa.concat_tables(map(tables.ragged, samples) if ragged else samples)
    return Mixture(tuple(series), extras, ragged), sample


def _probes() -> Iterable[range]:
    return (range(draw, draw + 1) for draw in range(_PROBES))


def _first_row(attempts: Iterable[pa.Table | None]) -> pa.Table:
    for table in attempts:
        if table is not None:
            return table
    cause = _("puzzles this small or easy would show that they have no solution")
    raise OptionError("unsolvable", cause)


def _quantile(seed: int, draw: int) -> float:
    """Return a number from 0 to 1, by stratified sampling: shares come out exact."""
    return _stratum(seed, draw // _STRATUM)[draw % _STRATUM]


@lru_cache(maxsize=64)
def _stratum(seed: int, number: int) -> list[float]:
    chance = Random(f"unsolvable {seed} {number}")
    offset = chance.random()
    return [(n + offset) / _STRATUM for n in chance.sample(range(_STRATUM), _STRATUM)]
