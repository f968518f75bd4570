"""Checking an answer on the rules alone; a solver only says how good a right one is."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from damier.core.language import Phrase, _
from damier.core.options import Options
from damier.core.status import Status
from damier.play.rules import Move, Rules
from damier.puzzle.directions import whole_numbers
from damier.puzzle.verdict import Verdict


@dataclass(frozen=True)
class Checking:
    """How a kind's answers are read and judged."""

    judge: Callable[[Any, str, Any], Verdict]
    """Takes a puzzle, an answer's text and the options; `InputError` if unreadable."""
    key: str = "moves"
    """The field of a result's JSON that holds its answer."""
    options: type[Options] = Options
    bounds: Callable[[Verdict], tuple[int, int]] | None = None
    """Returns, given a right answer, lengths between which a shortest one lies."""
    status: Callable[[Any], Status] | None = None
    """Says whether a puzzle has a solution, where that is quicker than finding one."""
    premise: Callable[[Any], Phrase] | None = None
    """Says what a puzzle's answers are judged against, where users may differ."""
    require: Callable[[Any], None] = lambda _puzzle: None
    """Refuses a puzzle that no answer could be judged on."""

    def rated(self, verdict: Verdict) -> Verdict:
        """Add to a right answer's verdict what is proved about its length."""
        if not (verdict.correct and self.bounds and verdict.length is not None):
            return verdict
        low, high = self.bounds(verdict)
        known = verdict.length == low or verdict.length > high
        optimal = verdict.length == low if known else None
        return replace(verdict, optimal=optimal, fewest=low if low == high else None)


def judge_claim(puzzle: Any, status: Status) -> Verdict:
    """Judge the answer `unsolvable`, given how solving the puzzle ended."""
    reasons = {
        Status.UNSOLVABLE: None,
        Status.GAVE_UP: _("the search ended before it could prove that unsolvable"),
    }
    return Verdict(puzzle, reason=reasons.get(status, _("this puzzle has a solution")))


def judge_moves(rules: Rules[Any], text: str) -> Verdict:
    """Judge an answer that lists the numbers of the rules' own moves."""
    numbers, size = whole_numbers(text), len(next(iter(rules.legal_moves()), (0,)))
    moves: list[Move] = [
        tuple(numbers[at : at + size]) for at in range(0, len(numbers), size)
    ]
    for step, move in enumerate(moves, 1):
        if not rules.allows(move):
            reason = _("move {step} cannot be made", step=step)
            return Verdict(rules.puzzle, len(moves), reason, step, moves[: step - 1])
        rules.apply(move)
    if rules.won:
        return Verdict(rules.puzzle, len(moves), moves=moves)
    reason = _("the moves end before the puzzle is solved")
    return Verdict(rules.puzzle, len(moves), reason, len(moves) + 1, moves)
