"""The one scale that all puzzles share: 1 for a small child, to 10 for an evening."""

import math
from bisect import bisect_right
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from damier.core.errors import OptionError, not_both
from damier.core.language import _
from damier.core.options import Options, option
from damier.core.values import Integer

LEVELS = range(1, 11)
LEVEL = Integer(LEVELS[0], LEVELS[-1])
MAX_SCORE = 2**31 - 1


class Scale(NamedTuple):
    """The scores at which a kind's levels 2 to 10 begin."""

    starts: tuple[int, ...]

    def level(self, score: int) -> int:
        """Return the level of a score."""
        return 1 + bisect_right(self.starts, score)

    def levels(self, scores: NDArray[np.integer]) -> NDArray[np.int32]:
        """Return the level of each score."""
        return (1 + np.searchsorted(self.starts, scores, side="right")).astype(np.int32)

    def scores(self, level: int) -> range:
        """Return the scores of a level."""
        return range(*(0, *self.starts, MAX_SCORE)[level - 1 : level + 1])


def level_option() -> Any:
    """Declare `level`."""
    help = _("From 1, for a small child, to 10, an evening’s work. It picks the size.")
    return option(None, LEVEL, _("Level"), help)


def check_one_of(options: Options, *names: str) -> None:
    """Refuse more than one of the options that each set how hard a puzzle is."""
    given = [name for name in names if vars(options)[name]]
    if len(given) > 1:
        raise not_both(given[1], given[0])


def out_of_reach(allows: Callable[[int], bool], sized: bool) -> OptionError:
    """Return the error that names the levels allowed, by a size or by other options."""
    levels = ", ".join(str(level) for level in LEVELS if allows(level))
    if not levels:
        return OptionError("level", _("no level can be chosen with these options"))
    if sized:
        cause = _("the levels that this size allows are: {levels}", levels=levels)
    else:
        cause = _("the levels that these options allow are: {levels}", levels=levels)
    return OptionError("level", cause)


def rectangle_of(cells: float, proportion: float | None) -> tuple[int, int]:
    """Return the rows and columns of about so many cells, given height over width."""
    shape = proportion or 1
    rows = max(2, round(math.sqrt(cells * shape)))
    return rows, max(2, round(cells / rows))
