"""Many questions about one puzzle: how far it is from one place to another."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from damier.core.status import Status


class Query(NamedTuple):
    """Two positions, and the shortest length between them if there is a route."""

    start: Sequence[int]
    end: Sequence[int]
    length: float | None

    def to_json(self) -> dict[str, Any]:
        """Return what `--json` prints."""
        status = Status.UNSOLVABLE if self.length is None else Status.SOLVED
        return {
            "status": status,
            "from": self.start,
            "to": self.end,
            "length": self.length,
        }


def queries_csv(queries: Sequence[Query]) -> str:
    """Return a table that reads back as the same queries; no route is `inf`."""
    lines = (
        f"{row},{col},{to_row},{to_col},{'inf' if length is None else length}\n"
        for (row, col), (to_row, to_col), length in queries
    )
    return "from_row,from_col,to_row,to_col,length\n" + "".join(lines)
