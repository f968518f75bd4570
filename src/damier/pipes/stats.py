"""Measuring a board: how hard it is, and what makes it the same as another."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from damier.core.arguments import check_type
from damier.core.levels import Scale
from damier.pipes.model import Board
from damier.pipes.solve.deduction import KINDS, deduce_all, grade_of, new_reasoner
from damier.pipes.solve.propagation import new_state
from damier.pipes.solve.slices import DONE, solving
from damier.pipes.solve.solver import solve_and_count
from damier.pipes.tiles import SHAPES, Tiles, symmetries

EFFORTS = dict(zip(KINDS, (0, 1, 1, 2, 4, 8, 8, 40, 40), strict=True))
"""What one deduction of each kind adds to the score."""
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
    upright = _upright(board)
    reasoner = new_reasoner(upright.walls())
    progress = reasoner.progress[0]
    with solving() as budget:
        if deduce_all(new_state(upright), reasoner, budget) == DONE:
            solutions, difficulty = 1, grade_of(progress["deepest"])
        else:
            solutions = solve_and_count(board, 2, budget).solutions or 0
            difficulty = "guesswork" if solutions else "unsolvable"
    deductions = dict(zip(KINDS[:-1], progress["counts"].tolist(), strict=False))
    undecided = board.tiles.size - int(progress["placed"])
    score = sum(EFFORTS[kind] * count for kind, count in deductions.items())
    score += EFFORTS["guess"] * undecided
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


def _upright(board: Board) -> Board:
    """Return one board for all that differ by turning or mirroring.

    Which deduction comes first depends on the order of cells, and so would the score.
    """
    if board.barriers is None:
        return Board(_least_view(SHAPES[board.tiles]), board.rules, board.wrap)
    pairs = zip(symmetries(board.tiles), symmetries(board.barriers), strict=True)
    tiles, barriers = min(
        ((SHAPES[tiles], barriers) for tiles, barriers in pairs),
        key=lambda pair: (pair[0].shape, pair[0].tobytes(), pair[1].tobytes()),
    )
    return Board(tiles, board.rules, board.wrap, barriers)


def _least_view(shapes: Tiles) -> Tiles:
    """Return the first in order of the eight ways to turn or mirror some shapes."""
    views = (
        view[::down, ::right]
        for view in (shapes, shapes.T)
        for down in (1, -1)
        for right in (1, -1)
    )
    return min(views, key=lambda view: (view.shape, view.tobytes()))


def fingerprint(board: Board) -> bytes:
    """Return 16 bytes that boards share if their solutions do, turned or mirrored.

    Each tile's shape is read, not its rotation: shapes decide the solutions, and
    the solution the shapes. Barriers are left out, since they only help.
    """
    check_type(board, Board)
    least = _least_view(SHAPES[board.tiles])
    digest = hashlib.blake2b(least.tobytes(), digest_size=16)
    digest.update(repr(least.shape).encode())
    return digest.digest()
