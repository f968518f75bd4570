"""What solving a board gives."""

from dataclasses import dataclass, field
from typing import Any

from damier.core.language import Phrase, _, plural
from damier.core.status import Status
from damier.slide.model import GOALS, Board
from damier.slide.notation import spell_moves


@dataclass(frozen=True)
class Result:
    """An answer, and what is proved about it.

    `moves` has a letter a move, the way that the tile goes, whatever `notation`
    is used in print. No solution is shorter than `lower_bound`. A proof that was
    asked for and ran out of time gives `gave-up`, with the best moves found.
    """

    board: Board = field(repr=False)
    status: Status
    moves: str = ""
    lower_bound: int | None = None
    nodes: int = field(default=0, compare=False)
    notation: str = field(default="letters", repr=False)

    @property
    def length(self) -> int | None:
        """The number of moves, if there is a solution."""
        return None if self.status == Status.UNSOLVABLE else len(self.moves)

    @property
    def optimal(self) -> bool:
        """Whether it is proved that no solution is shorter."""
        return len(self.moves) == self.lower_bound

    @property
    def spelled(self) -> str:
        """The moves in the notation asked for."""
        return spell_moves(self.board, self.moves, self.notation)

    @property
    def reason(self) -> Phrase | None:
        """Why the board is not solved as asked."""
        if self.status == Status.GAVE_UP:
            return _("the search ended before this answer was proved shortest")
        return why_unsolvable(self.board) if self.length is None else None

    @property
    def summary(self) -> Phrase:
        """The verdict in a few words, with the goal that it holds for."""
        return with_goal(self.tally, self.board)

    @property
    def tally(self) -> Phrase:
        """The verdict alone, for where the goal is in sight."""
        if self.length is None:
            return _("No solution")
        if self.optimal:
            return plural(
                "{count} move, the fewest possible",
                "{count} moves, the fewest possible",
                self.length,
            )
        return _(
            "{length} moves; at least {bound} are needed",
            length=self.length,
            bound=self.lower_bound,
        )

    def to_json(self, lang: str = "en") -> dict[str, Any]:
        """Return what `--json` prints."""
        fields = {
            "status": self.status.value,
            "moves": None if self.length is None else self.spelled,
            "length": self.length,
            "optimal": self.optimal,
            "lower_bound": self.lower_bound,
            "nodes": self.nodes,
            "goal": self.board.goal,
        }
        if self.notation != "letters":
            fields["notation"] = self.notation
        if reason := self.reason:
            fields["reason"] = reason.render(lang)
        return fields


def with_goal(verdict: Phrase, board: Board) -> Phrase:
    """Name the goal of a verdict, since courses differ on it."""
    return _("{verdict} (goal: {goal})", verdict=verdict, goal=board.goal)


def why_unsolvable(board: Board) -> Phrase:
    """Explain an unsolvable board, and name the goals that it could reach."""
    reason = _(
        "its parity is wrong: however the tiles slide, two of them end up swapped"
    )
    others = [f"--goal {goal}" for goal in GOALS if Board(board.tiles, goal).solvable]
    if not others:
        return reason
    goals: Phrase | str = others[0]
    if len(others) > 1:
        goals = _("{one} or {other}", one=others[0], other=others[-1])
    return _("{reason}; it can be solved with {goals}", reason=reason, goals=goals)
