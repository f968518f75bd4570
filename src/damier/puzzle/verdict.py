"""What checking an answer gives."""

from dataclasses import dataclass, field
from typing import Any

from damier.core.language import Phrase, _


@dataclass(frozen=True, eq=False)
class Verdict:
    """Whether an answer is right and, if not, its first fault. True if it is right."""

    puzzle: Any = field(repr=False)
    length: int | None = None
    """How many moves the answer has; `None` if it has none that could be read."""
    reason: Phrase | None = None
    """Why it is wrong."""
    step: int | None = None
    """The move at fault, from 1; for a board or a layout, the place, row by row."""
    moves: Any = field(default=(), repr=False)
    """The moves that the rules allowed, as far as the fault: rows of numbers."""
    fault: tuple[int, ...] = field(default=(), repr=False)
    """What to mark, in numbers that the puzzle's drawing and its game understand."""
    optimal: bool | None = None
    """Whether a right answer is a shortest one; `None` where that is not known."""
    fewest: int | None = None
    """The length of a shortest answer, if a right one led to finding that out."""

    @property
    def correct(self) -> bool:
        """Whether the answer is right."""
        return self.reason is None

    @property
    def summary(self) -> Phrase:
        """The verdict in a few words, without the reason."""
        if not self.correct:
            return _("Wrong")
        if self.length is None:
            return _("Correct: there is no solution")
        if self.optimal:
            return _("Correct, and as short as can be")
        if self.fewest is not None:
            return _(
                "Correct, in {length} moves where {fewest} would do",
                length=self.length,
                fewest=self.fewest,
            )
        return _("Correct") if self.optimal is None else _("Correct, but not shortest")

    @property
    def words(self) -> Phrase:
        """The summary, with the reason if there is one."""
        if self.reason is None:
            return self.summary
        return _("{place}: {cause}", place=self.summary, cause=self.reason)

    def to_json(self, lang: str = "en") -> dict[str, Any]:
        """Return what `--json` prints."""
        return {
            "correct": self.correct,
            "length": self.length,
            "optimal": self.optimal,
            "step": self.step,
            "reason": self.reason and self.reason.render(lang),
        }

    def __bool__(self) -> bool:
        return self.correct

    def __repr__(self) -> str:
        fields = ", ".join(f"{key}={value!r}" for key, value in self.to_json().items())
        return f"Verdict({fields})"


def place_name(cell: int, cols: int) -> Phrase:
    """Name a cell as sentences do, counting from 1."""
    return _("row {row}, column {column}", row=cell // cols + 1, column=cell % cols + 1)
