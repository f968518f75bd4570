"""One program's marks."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from damier.core.language import Phrase, _
from damier.puzzle.exercise import Attempt
from damier.puzzle.verdict import Verdict


@dataclass(frozen=True)
class Marks:
    """A program's attempt at each puzzle, and their sums."""

    program: str
    attempts: Sequence[Attempt] = field(repr=False)
    note: Phrase | None = field(default=None, repr=False)
    """What failed in the file without costing a mark."""

    @property
    def verdicts(self) -> list[Verdict]:
        """The verdict for each puzzle."""
        return [each.verdict for each in self.attempts]

    @property
    def solved(self) -> int:
        """How many puzzles it got right."""
        return sum(map(bool, self.verdicts))

    @property
    def moves(self) -> int | None:
        """Its moves in all, on the puzzles that it got right."""
        return sum(v.length or 0 for v in self.verdicts if v) if self.solved else None

    @property
    def shortest(self) -> int | None:
        """The fewest moves for those same puzzles, if that is proved for each."""
        fewest = [v.fewest for v in self.verdicts if v and v.length is not None]
        return sum(filter(None, fewest)) if fewest and None not in fewest else None

    @property
    def first_fault(self) -> Phrase | None:
        """Why the first wrong answer is wrong."""
        for number, verdict in enumerate(self.verdicts, 1):
            if verdict.reason and len(self.attempts) == 1:
                return verdict.reason
            if verdict.reason:
                place = _("puzzle {number}", number=number)
                return _("{place}: {cause}", place=place, cause=verdict.reason)
        return None

    def row(self, lang: str = "en") -> dict[str, Any]:
        """Return what `--csv` writes."""
        return {
            "program": self.program,
            "solved": self.solved,
            "puzzles": len(self.attempts),
            "moves": self.moves,
            "shortest": self.shortest,
            "first_fault": self.first_fault and self.first_fault.render(lang),
            "note": self.note and self.note.render(lang),
        }

    def to_json(self, lang: str = "en") -> list[dict[str, Any]]:
        """Return what `--json` prints: an object for each puzzle."""
        return [
            {"program": self.program, "puzzle": number, "status": each.status}
            | each.verdict.to_json(lang)
            | {"shortest": each.verdict.fewest}
            for number, each in enumerate(self.attempts, 1)
        ]
