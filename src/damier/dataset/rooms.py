"""What a dataset needs from the `rows` room of a puzzle package."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import Any, Protocol, cast, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from damier.core.options import Options

Column = NDArray[Any] | tuple[NDArray[Any], NDArray[np.int32]]
"""An array with an entry for each row, where text is ASCII bytes; or, if the rows
differ in length, their values end to end and then their lengths."""
Columns = dict[str, Column]


class Room(Protocol):
    """What every room offers."""

    GRIDS: Sequence[str]
    """The columns that hold a value for each cell."""

    def puzzle(self, row: Mapping[str, Any], options: Mapping[str, Any], /) -> Any:
        """Return the puzzle in a row, given the options in the manifest."""


@runtime_checkable
class BulkRoom(Protocol):
    """A room whose kernel makes a whole batch, so that threads can share the work."""

    def batch(self, options: Options, seeds: NDArray[np.int64], /) -> Columns:
        """Return rows with their `seed` and their 64-bit `fingerprint`."""


class PlainRoom(Protocol):
    """A room that is handed puzzles made one by one."""

    def columns(self, puzzles: Sequence[Any], /) -> Columns:
        """Solve and measure some puzzles."""


@runtime_checkable
class CountingRoom(Protocol):
    """A room that knows beforehand when too much is asked."""

    def most_puzzles(self, options: Options, /) -> int:
        """Return a number that the count of different puzzles cannot exceed."""


def room_of(kind: str) -> Room:
    """Return the module `damier.<kind>.rows`."""
    return cast(Room, import_module(f"damier.{kind}.rows"))
