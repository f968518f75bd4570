"""Keeping the first of each puzzle, and knowing when there are too few."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from damier.core.errors import OptionError
from damier.core.jit import kernel
from damier.core.language import _, plural

_SLOTS_A_ROW = 1.5
_FIRST_REVIEW = 512
_SPARE_DRAWS, _DRAWS_A_ROW = 5000, 50
_MARGIN = 3  # Finds that an interval of draws may lack by bad luck.


class TooFewError(OptionError):
    """There are not as many different puzzles as were asked for."""


class Deduplicator:
    """A hash set, with linear probing, of up to `count` fingerprints: 12 bytes each."""

    def __init__(self, count: int) -> None:
        self.count, self.found = count, 0
        self._slots = np.zeros(int(count * _SLOTS_A_ROW) + 1, np.int64)

    def admit(self, fingerprints: NDArray[np.int64]) -> NDArray[np.bool_]:
        """Tell which rows are both new and still wanted, and remember them."""
        fresh = np.zeros(len(fingerprints), np.bool_)
        # Inverted, no fingerprint is 0, which marks an empty slot.
        self.found += _insert(
            self._slots, ~fingerprints, self.count - self.found, fresh
        )
        return fresh


@kernel
def _insert(
    slots: NDArray[np.int64],
    keys: NDArray[np.int64],
    limit: int,
    fresh: NDArray[np.bool_],
) -> int:
    added = 0
    for row in range(len(keys)):
        if added == limit:
            break
        slot = keys[row] % len(slots)
        while slots[slot] and slots[slot] != keys[row]:
            slot = slot + 1 if slot + 1 < len(slots) else 0
        if not slots[slot]:
            slots[slot], fresh[row] = keys[row], True
            added += 1
    return added


class Cursor(NamedTuple):
    """How many draws were examined, and how many rows they gave by the last review."""

    drawn: int = 0
    reviewed: int = 0

    def moved(self, drawn: int, seen: Deduplicator) -> "Cursor":
        """Return the cursor after more draws, or give up if the rest is out of reach.

        New puzzles only get rarer, so the latest interval overrates the draws to come.
        """
        interval = review_interval(self.drawn)
        if drawn < interval.stop or seen.found == seen.count:
            return Cursor(drawn, self.reviewed)
        rate = (seen.found - self.reviewed + _MARGIN) / len(interval)
        needed = drawn + (seen.count - seen.found) / rate
        if needed > _SPARE_DRAWS + _DRAWS_A_ROW * seen.count:
            found = plural(
                "{count} different puzzle", "{count} different puzzles", seen.found
            )
            cause = _(
                "{drawn} draws gave only {found}: ask for fewer, or a larger size",
                drawn=drawn,
                found=found,
            )
            raise TooFewError("count", cause)
        return Cursor(drawn, seen.found)


def review_interval(draw: int) -> range:
    """Return the draws between the two reviews on either side of one.

    Reviews come at fixed draws, so that giving up is as repeatable as the rows.
    """
    interval = range(_FIRST_REVIEW)
    while draw >= interval.stop:
        longer = max(_FIRST_REVIEW, interval.stop // 4)
        interval = range(interval.stop, interval.stop + longer)
    return interval
