"""Testing a doubtful reading, so that no board is called unsolvable by mistake."""

from collections.abc import Iterable

from damier.core.status import Status
from damier.pipes.model import Board
from damier.pipes.solve import solve


def are_solvable(boards: Iterable[Board]) -> bool:
    """Tell whether a reading gives boards that all have a solution."""
    return all(solve(board).status == Status.SOLVED for board in boards)
