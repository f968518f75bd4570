"""What every method returns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from damier.core.language import Phrase, _, plural
from damier.core.status import Status

Positions = NDArray[np.int32]
"""Rows of `[row, column]`."""


def positions_of(cells: NDArray[np.int32], cols: int) -> Positions:
    """Return the row and column of each cell."""
    positions = np.empty((len(cells), 2), np.int32)
    rows = cells // np.int32(cols)
    positions[:, 0], positions[:, 1] = rows, cells - rows * np.int32(cols)
    positions.flags.writeable = False
    return positions


class Trace(NamedTuple):
    """What a pupil's robot did besides moving. A step is the moves made by then."""

    shown: Sequence[tuple[int, Mapping[str, str]]] = ()
    """Steps, each with the variables shown from then on."""
    marks: Sequence[tuple[int, int, str | None]] = ()
    """Steps, each with a cell and its mark's text; `None` erases."""
    facing: int | None = None
    """The side that it faced in the end."""
    bumped: bool = False


@dataclass(frozen=True, eq=False)
class Result:
    """A method's walk, and how it ended."""

    method: str
    status: Status
    path: Positions = field(repr=False)
    """Every cell walked, from the start."""
    length: int | float
    """The number of moves or, with diagonal steps, their cost."""
    reason: Phrase | None = field(default=None, repr=False)
    filled: Positions | None = field(default=None, repr=False)
    """For `dead-end-fill`, the cells in the order filled."""
    turned: NDArray[np.float32] | None = field(default=None, repr=False)
    """With a hand on the wall: degrees turned to the left in all, at each cell."""
    touching: NDArray[np.bool_] | None = field(default=None, repr=False)
    """With a hand on the wall: whether each cell was reached by following one."""
    unit: str | None = field(default=None, repr=False)
    """`"pixels"` in a picture that has no square grid."""
    trace: Trace | None = field(default=None, repr=False)
    """Only where the method is somebody's own function."""

    @property
    def summary(self) -> Phrase:
        """One line on how it ended, without the reason."""
        moves = len(self.path) - 1
        if self.status == Status.UNSOLVABLE:
            return _("Unsolvable")
        if self.status == Status.STUCK:
            return plural(
                "Stuck after {count} move", "Stuck after {count} moves", moves
            )
        if self.status == Status.FAILED:
            return plural(
                "Failed after {count} move", "Failed after {count} moves", moves
            )
        if self.status == Status.GAVE_UP:
            return plural(
                "Gave up after {count} move", "Gave up after {count} moves", moves
            )
        if self.unit:
            count = round(self.length)
            return plural("Solved in {count} pixel", "Solved in {count} pixels", count)
        if isinstance(self.length, float):
            return _("Solved at a cost of {cost:.6f}", cost=self.length)
        return plural("Solved in {count} move", "Solved in {count} moves", moves)

    @property
    def cells_seen(self) -> int:
        """How many different cells were walked on or filled."""
        path = self.path if self.filled is None else np.vstack([self.path, self.filled])
        seen = np.zeros(path.max(axis=0) + 1, np.bool_)
        seen[*path.T] = True
        return int(np.count_nonzero(seen))

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Result)
            and (self.method, self.status) == (other.method, other.status)
            and np.array_equal(self.path, other.path)
        )

    def __hash__(self) -> int:
        return hash((self.method, self.status, self.path.tobytes()))

    def to_json(self, lang: str = "en") -> dict[str, Any]:
        """Return what `--json` prints."""
        return {
            key: value.tolist() if isinstance(value, np.ndarray) else value
            for key, value in self.fields(lang).items()
        }

    def fields(self, lang: str = "en") -> dict[str, Any]:
        """Do as `to_json`, but leave positions as arrays: lists take far more room."""
        fields = {
            "status": self.status,
            "method": self.method,
            "length": self.length,
            "unit": self.unit,
            "reason": self.reason and self.reason.render(lang),
            "path": self.path,
            "filled": self.filled,
        }
        return {key: value for key, value in fields.items() if value is not None}
