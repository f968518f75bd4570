"""What solving a board found."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from damier.core.arguments import check_type, foreign_result
from damier.core.language import Phrase, _, plural
from damier.core.status import Status
from damier.pipes.model import Board, Position, hex_rows
from damier.pipes.tiles import Tiles, turns_between


@dataclass(frozen=True)
class Deduction:
    """One step of reasoning about the tile at a position.

    `tile` is the rotation that it must have, or `None` where the step decides
    only some of its sides.
    """

    kind: str
    position: Position
    tile: int | None
    words: Phrase

    def to_json(self, lang: str = "en") -> dict[str, Any]:
        """Return an entry of `explanation`."""
        return {
            "kind": self.kind,
            "position": list(self.position),
            "tile": None if self.tile is None else f"{self.tile:X}",
            "text": self.words.render(lang),
        }


@dataclass(frozen=True)
class Result:
    """A verdict on a board, with its solution or the reason for having none.

    `place` is the tile at fault, where one is known. `solutions` and
    `explanation` are there only if they were asked for; `counted_all` says that
    there are no more solutions.
    """

    status: Status
    board: Board
    solution: Board | None = None
    solutions: int | None = None
    reason: Phrase | None = None
    place: Position | None = None
    counted_all: bool = False
    explanation: Sequence[Deduction] | None = field(default=None, compare=False)

    @property
    def rows(self) -> list[str] | None:
        """The solution, as a string of hex digits for each row."""
        return hex_rows(self.solution.tiles) if self.solution else None

    @property
    def turns(self) -> Tiles | None:
        """The fewest clockwise quarter turns that put each tile right."""
        if self.solution is None:
            return None
        return turns_between(self.board.tiles, self.solution.tiles)

    @property
    def summary(self) -> Phrase:
        """The verdict in a few words."""
        if self.turns is None:
            return _("Gave up") if self.status == Status.GAVE_UP else _("No solution")
        solved = plural(
            "Solved in {count} quarter turn",
            "Solved in {count} quarter turns",
            int(self.turns.sum()),
        )
        if self.solutions is None:
            return solved
        found = plural("{count} solution", "{count} solutions", self.solutions)
        if not self.counted_all:
            found = _("at least {found}", found=found)
        return _("{solved}; {found}", solved=solved, found=found)

    def to_json(self, lang: str = "en") -> dict[str, Any]:
        """Return what `--json` prints."""
        turns = self.turns
        fields: dict[str, Any] = {
            "status": self.status.value,
            "rows": self.rows,
            "turns": None if turns is None else turns.tolist(),
        }
        if self.solutions is not None:
            fields["solutions"] = self.solutions
        if self.reason:
            fields["reason"] = self.reason.render(lang)
        if self.place:
            fields["place"] = list(self.place)
        if self.explanation is not None:
            fields["explanation"] = [step.to_json(lang) for step in self.explanation]
        return fields


def shown(board: Board, result: Result | None) -> Board:
    """Return what a picture or text of a result shows: its solution, if any."""
    if result is None:
        return board
    check_type(result, Result)
    if result.board.tiles.shape != board.tiles.shape:
        raise foreign_result()
    return result.solution or result.board
