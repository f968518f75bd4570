"""How the puzzles of a kind become the rows of a dataset, and come back."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

Row = Mapping[str, Any]
"""Integers, floats, booleans, text, and arrays of one size for a whole dataset."""
Column = NDArray[Any] | tuple[NDArray[Any], NDArray[np.int32]]
"""An array with an entry for each row, where text is bytes; or, if the rows differ
in length, their values end to end and then their lengths."""
Batch = dict[str, Column]


@dataclass(frozen=True)
class Columns:
    """A kind's own columns. It gives `to_row`, `make_batch` or both."""

    from_row: Callable[[Row, Mapping[str, Any]], Any]
    """Returns the puzzle in a row, given the options in the manifest."""
    to_row: Callable[[Any], Row] | None = None
    """Solves and measures a puzzle."""
    make_batch: Callable[[Any, NDArray[np.int64]], Batch] | None = None
    """Makes the rows of some seeds from options, in a kernel that threads can share.
    They include `seed` and a 64-bit `fingerprint`."""
    grids: tuple[str, ...] = ()
    """The columns that hold a value for each cell of `rows` by `cols`."""
    max_count: Callable[[Any], int | None] = lambda _options: None
    """Returns a bound on how many different puzzles some options give, if known."""
    has_kernel: Callable[[Any], bool] = lambda _options: True
    """Tells whether `make_batch` serves some options. If not, `to_row` does."""

    def in_bulk(self, options: Any) -> bool:
        """Tell whether rows come from `make_batch`."""
        return self.make_batch is not None and self.has_kernel(options)


Twin = Callable[[Any, Random], tuple[Any, Row] | None]
"""Takes a puzzle. Returns one that looks like it but is proved to have no solution,
and the columns in which its row differs; or `None`, if none was found."""
Pictures = Callable[[Any, Row, int], tuple[bytes, bytes]]
"""Takes a puzzle, its row and a side in pixels. Returns its PNG and its solution's."""
