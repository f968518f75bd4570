"""How an attempt to solve a puzzle ended."""

from enum import StrEnum


class Status(StrEnum):
    """A verdict, equal to the string that `--json` prints."""

    SOLVED = "solved"
    UNSOLVABLE = "unsolvable"  # Proved.
    STUCK = "stuck"  # A solution exists, but this method will never find it.
    GAVE_UP = "gave-up"  # A limit was reached.

    def __repr__(self) -> str:
        return repr(self.value)
