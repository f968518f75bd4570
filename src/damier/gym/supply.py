"""An endless queue of puzzles: the draws of a dataset that fall in one split.

They are made ahead, in batches. Their order depends on the seed alone.
"""

from typing import cast

import numpy as np
from numpy.typing import NDArray

from damier.core.errors import OptionError
from damier.core.language import _
from damier.dataset.draws import Series
from damier.dataset.options import Shares
from damier.dataset.splits import split_ranks
from damier.gym.simulator import Arrays, Simulator

_MAX_BATCH, _MAX_BATCH_CELLS = 1024, 1 << 18
_MISSES_A_SHARE = 100
"""Give up after this many times the draws that one puzzle of the split should take."""


class Supply:
    """The first states of the puzzles that a seed stands for."""

    def __init__(
        self, simulator: Simulator, shares: Shares, split: str | None, seed: int
    ) -> None:
        self._simulator, self._seed = simulator, seed
        self._shares, self._split = shares, split
        self._ready: Arrays = {}
        self._taken = self._made = self._misses = 0
        self._drawn = 1  # Bad luck on draw 0 would be an error; on others, a miss.

    def fill(self, state: Arrays, slots: NDArray[np.intp]) -> None:
        """Put the next puzzles in some slots of a state."""
        while len(slots):
            while self._taken == self._made:
                self._make_more(len(slots))
            first = self._taken
            self._taken = min(first + len(slots), self._made)
            now, slots = slots[: self._taken - first], slots[self._taken - first :]
            for name, values in self._ready.items():
                state[name][now] = values[first : self._taken]

    def empty_state(self, count: int) -> Arrays:
        """Return a state with slots for `fill`."""
        while self._taken == self._made:
            self._make_more(count)
        return {
            name: np.empty((count, *values.shape[1:]), values.dtype)
            for name, values in self._ready.items()
        }

    def _make_more(self, wanted: int) -> None:
        """Make a batch. They double in size, so that a short run wastes little."""
        simulator, kind = self._simulator, self._simulator.kind
        assert kind.grading
        most = max(1, min(_MAX_BATCH, _MAX_BATCH_CELLS // simulator.cell_count))
        draws = range(self._drawn, self._drawn + min(max(wanted, self._drawn), most))
        makers = kind.generate, kind.grading.fingerprint, simulator.columns()
        rows = Series(*makers, simulator.options, self._seed).make(draws)
        self._drawn, self._taken, self._made = draws.stop, 0, 0
        if rows:
            self._ready = self._in_split(cast(Arrays, rows))
            self._made = len(self._ready["codes"])
        self._misses = 0 if self._made else self._misses + len(draws)
        share = dict(self._shares).get(self._split or "", 1)
        if self._misses * share > _MISSES_A_SHARE:
            cause = _(
                "{drawn} draws gave no puzzle to play: ask for a larger size",
                drawn=self._misses,
            )
            raise OptionError("split" if self._split else "size", cause)

    def _in_split(self, rows: Arrays) -> Arrays:
        states = self._simulator.first_states(rows)
        if self._split is None:
            return states
        rank = list(dict(self._shares)).index(self._split)
        kept = split_ranks(self._shares, rows["fingerprint"]) == rank
        return {name: values[kept] for name, values in states.items()}
