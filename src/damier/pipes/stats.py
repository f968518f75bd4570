"""Measuring a board: how hard it is, and what makes it the same as another."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from damier.core.arguments import check_type
from damier.core.digests import digests, each_as_bytes
from damier.core.jit import kernel
from damier.core.levels import Scale
from damier.pipes.model import Board
from damier.pipes.solve.deduction import (
    GUESS,
    KINDS,
    Reasoner,
    deduce_all,
    grade_of,
    new_reasoner,
)
from damier.pipes.solve.propagation import new_state
from damier.pipes.solve.slices import DONE, solving
from damier.pipes.solve.solver import solve_and_count
from damier.pipes.symmetry import turn_upright
from damier.pipes.tiles import Tiles

EFFORTS = dict(zip(KINDS, (0, 1, 1, 2, 4, 8, 8, 40, 40), strict=True))
"""What one deduction of each kind adds to the score."""
_EFFORTS = np.array([*EFFORTS.values()])
GUESSWORK = "guesswork"
SCALE = Scale((14, 23, 38, 62, 100, 180, 330, 580, 1000))


@dataclass(frozen=True)
class Stats:
    """What it takes to solve a board.

    `difficulty` is a grade, or `guesswork` if deduction leaves some tiles
    `undecided`, or `unsolvable`, which has no `level`. `solutions` counts up to 2.
    """

    rows: int
    cols: int
    rules: str
    wrap: bool
    solutions: int
    difficulty: str
    score: int
    deductions: Mapping[str, int]
    undecided: int
    level: int | None

    def to_json(self) -> dict[str, Any]:
        """Return what `stats --json` prints."""
        return {**vars(self), "deductions": dict(self.deductions)}


def stats(board: Board) -> Stats:
    """Grade a board by the deepest kind of deduction that it needs."""
    check_type(board, Board)
    # Which deduction comes first depends on the order of cells, and so would the score.
    shapes, walls = _upright(board)
    barriers = None if board.barriers is None else walls
    upright = Board(shapes, board.rules, board.wrap, barriers)
    reasoner = new_reasoner(walls)
    progress = reasoner.progress[0]
    with solving() as budget:
        if deduce_all(new_state(upright), reasoner, budget) == DONE:
            solutions, difficulty = 1, grade_of(progress["deepest"])
        else:
            solutions = solve_and_count(board, 2, budget).solutions or 0
            difficulty = GUESSWORK if solutions else "unsolvable"
    deductions = dict(zip(KINDS[:-1], progress["counts"].tolist(), strict=False))
    undecided = board.tiles.size - int(progress["placed"])
    score = score_of(reasoner)
    return Stats(
        board.rows,
        board.cols,
        board.rules,
        board.wrap,
        solutions,
        difficulty,
        score,
        deductions,
        undecided,
        SCALE.level(score) if solutions else None,
    )


@kernel
def score_of(reasoner: Reasoner) -> int:
    """Return the effort of the deductions made, and of guessing the tiles left."""
    progress = reasoner.progress[0]
    score: int = _EFFORTS[GUESS] * (len(reasoner.flags) - progress["placed"])
    for kind in range(GUESS):
        score += _EFFORTS[kind] * progress["counts"][kind]
    return score


def _upright(board: Board) -> tuple[Tiles, Tiles]:
    """Return the shapes and the walls of a board's upright view."""
    shapes, walls = np.empty((2, *sorted(board.tiles.shape)), np.uint8)
    given = board.tiles.flatten(), board.walls().ravel()
    turn_upright(*given, board.cols, shapes.ravel(), walls.ravel())
    return shapes, walls


def fingerprint(board: Board) -> bytes:
    """Return 16 bytes that boards share if their solutions do, turned or mirrored.

    Each tile's shape is read, not its rotation: shapes decide the solutions, and
    the solution the shapes. Barriers are left out, since they only help.
    """
    check_type(board, Board)
    return fingerprints(_upright(board)[0][None])[0]


def fingerprints(shapes: Tiles) -> list[bytes]:
    """Return the fingerprints of upright shapes, given by board, row and column."""
    size = repr(shapes.shape[1:]).encode()
    return digests((each + size for each in each_as_bytes(shapes)), 16)
