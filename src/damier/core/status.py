"""How an attempt to solve a puzzle ended."""

from enum import StrEnum
from typing import Any, Protocol, runtime_checkable

from damier.core.language import Phrase, _


class Status(StrEnum):
    """A verdict, equal to the string that `--json` prints."""

    SOLVED = "solved"
    UNSOLVABLE = "unsolvable"  # Proved.
    STUCK = "stuck"  # A solution exists, but this method will never find it.
    GAVE_UP = "gave-up"  # A limit was reached.
    FAILED = "failed"  # Somebody's own program raised an error, or broke a rule.

    def __repr__(self) -> str:
        return repr(self.value)


@runtime_checkable
class Outcome(Protocol):
    """What every puzzle's `solve` returns."""

    @property
    def status(self) -> Status:
        """How the attempt ended."""

    @property
    def summary(self) -> Phrase:
        """The same, in a few words."""

    @property
    def reason(self) -> Phrase | None:
        """Why it is not solved."""

    def to_json(self, lang: str = "en") -> dict[str, Any]:
        """Return what `--json` prints."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a search. `result` is the best answer by then."""

    def __init__(self, result: Outcome) -> None:
        self.result = result


def verdict(result: Outcome) -> Phrase:
    """Return a result's summary, with its reason if it has one."""
    if result.reason is None:
        return result.summary
    return _("{place}: {cause}", place=result.summary, cause=result.reason)
