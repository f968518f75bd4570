"""The deductions that solve a board, in order, and hints drawn from them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import overload

import numpy as np
from numpy.typing import ArrayLike

from damier.core.arguments import check_type
from damier.core.budget import Budget
from damier.core.language import _
from damier.pipes.links import obeys_rules
from damier.pipes.model import Board
from damier.pipes.result import Deduction, Result
from damier.pipes.solve import words
from damier.pipes.solve.deduction import (
    KINDS,
    deduce_all,
    guess,
    new_reasoner,
    next_unplaced,
)
from damier.pipes.solve.propagation import (
    Records,
    lattice_of,
    neighbours,
    new_state,
    undecided_sides,
)
from damier.pipes.solve.slices import IMPOSSIBLE, STALLED, solving
from damier.pipes.solve.solver import solve_and_count
from damier.pipes.tiles import CROSS


class Explanation(Sequence[Deduction]):
    """Deductions, kept as an array and put into words only when asked for."""

    def __init__(self, board: Board, steps: Records) -> None:
        self.board, self.steps = board, steps
        self.placing = undecided_sides(steps["after"]) == 0

    def __len__(self) -> int:
        return len(self.steps)

    @overload
    def __getitem__(self, index: int) -> Deduction: ...
    @overload
    def __getitem__(self, index: slice) -> list[Deduction]: ...
    def __getitem__(self, index: int | slice) -> Deduction | list[Deduction]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        step = self.steps[index]
        return Deduction(
            KINDS[step["kind"]],
            divmod(int(step["cell"]), self.board.cols),
            int(step["after"] & CROSS) if self.placing[index] else None,
            words.deduction(self.board, step),
        )


def explained(result: Result, budget: Budget) -> tuple[Result, Explanation]:
    """Reason as far as possible; where that stalls, choose as the solution does.

    If reasoning meets a contradiction, the result that is returned points at it.
    """
    board = result.board
    state = new_state(board)
    reasoner = new_reasoner(board.walls(), trace=True)
    while (end := deduce_all(state, reasoner, budget)) == STALLED and result.solution:
        cell = next_unplaced(reasoner)
        guess(state, reasoner, cell, int(result.solution.tiles.flat[cell]))
        budget.spend()
    if end == IMPOSSIBLE and result.place:
        cell, fault = state.conflict()
        cause = words.contradiction(board, cell, fault)
        result = replace(result, reason=cause, place=divmod(cell, board.cols))
    steps = reasoner.steps[: reasoner.progress[0]["steps"]]
    explanation = Explanation(board, steps.copy())
    return replace(result, explanation=explanation), explanation


def hint(board: Board, tiles: ArrayLike | None = None) -> Deduction | None:
    """Return the first deduction that the tiles, as they now lie, do not yet obey.

    All that it rests on is already right on the board. There is none if the tiles
    are solved, or cannot be. The work is kept for the next hint on the same board.
    """
    check_type(board, Board)
    present = board if tiles is None else board.with_tiles(tiles)
    explanation = _explanation(board)
    if explanation is None or obeys_rules(present):
        return None
    steps = explanation.steps
    wrong = present.tiles.ravel()[steps["cell"]] != steps["after"] & CROSS
    index = int((wrong & explanation.placing).argmax())
    found = explanation[index]
    earlier = _premise(explanation, index)
    if earlier is None:
        return found
    return replace(
        found, words=_("{first} {second}", first=earlier.words, second=found.words)
    )


@lru_cache(maxsize=1)
def _explanation(board: Board) -> Explanation | None:
    with solving() as budget:
        result = solve_and_count(board, 1, budget)
        return explained(result, budget)[1] if result.solution else None


def _premise(explanation: Explanation, index: int) -> Deduction | None:
    """Return the last step that decided a side of a tile, yet placed no tile."""
    earlier = np.flatnonzero(~explanation.placing[:index])
    steps, cell = explanation.steps[earlier], explanation.steps["cell"][index]
    lattice = lattice_of(explanation.board)
    bearing = steps["cell"] == cell
    learnt = CROSS & ~undecided_sides(steps["after"] & ~steps["before"])
    for side in range(4):
        decided = learnt >> side & 1 != 0
        bearing |= decided & (neighbours(lattice, steps["cell"], side) == cell)
    return explanation[int(earlier[bearing][-1])] if bearing.any() else None
