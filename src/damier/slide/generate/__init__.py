"""Making boards."""

import random
from itertools import count
from typing import Any

import numpy as np

from damier.core.budget import Budget, ExhaustedError
from damier.core.errors import OptionError
from damier.core.language import _
from damier.core.options import with_size
from damier.core.progress import task
from damier.core.seeds import choose_seed
from damier.slide.generate.exact_length import board_at
from damier.slide.model import OPPOSITES, Board, exits, solved_board
from damier.slide.options import NewOptions
from damier.slide.stats import grade_limits, stats

_MAX_NODES = 100_000_000


def generate(rows: int | None = None, cols: int | None = None, **options: Any) -> Board:
    """Make a solvable board that is not solved; by default, any with equal chance."""
    asked = NewOptions.build(with_size(rows, cols, options))
    goal = solved_board(*asked.size, asked.goal)
    chance = random.Random(choose_seed(asked.seed))
    if asked.scramble:
        return _scrambled(goal, asked.scramble, chance)
    if asked.moves:
        return _at_distance(goal, asked.moves, chance)
    if asked.difficulty:
        return _graded(goal, asked.difficulty, chance)
    return _uniform(goal, chance)


def _uniform(goal: Board, chance: random.Random) -> Board:
    tiles = list(range(goal.tiles.size))
    while True:
        chance.shuffle(tiles)
        board = Board(np.reshape(tiles, goal.tiles.shape), goal.goal)
        if board.solvable and not board.solved:
            return board


def _scrambled(goal: Board, length: int, chance: random.Random) -> Board:
    if goal.tiles.size == 4 and length % 12 == 0:
        cause = _("every 12 moves bring a 2x2 board back to its goal")
        raise OptionError("scramble", cause)
    while True:
        moves = _walk(goal, length, chance)
        if not (board := goal.apply(moves)).solved:
            return Board(board.tiles, goal.goal, moves)


def _at_distance(goal: Board, length: int, chance: random.Random) -> Board:
    starts = (goal.apply(_walk(goal, 2 * length + more, chance)) for more in count())
    try:
        with task(_("Shuffling")) as work:
            return board_at(length, starts, chance, Budget(work, max_work=_MAX_NODES))
    except ExhaustedError:
        cause = _(
            "no {rows}x{cols} board that needs {length} moves was found: try fewer",
            rows=goal.rows,
            cols=goal.cols,
            length=length,
        )
        raise OptionError("moves", cause) from None


def _graded(goal: Board, difficulty: str, chance: random.Random) -> Board:
    """Try boards until one has a grade, lengthening or shortening the shuffle."""
    easy, medium = grade_limits(goal.rows, goal.cols)
    least, most = (easy // 2 + 1, easy) if difficulty == "easy" else (easy + 1, medium)
    length = float(chance.randint(least, most))
    with task(_("Shuffling")) as work:
        while True:
            if difficulty == "hard":
                board = _uniform(goal, chance)
            else:
                board = goal.apply(_walk(goal, round(length), chance))
            grade = stats(board)
            if grade.difficulty == difficulty and grade.score >= least:
                return board
            length *= (least + most + 1) / (2 * grade.score + 1)
            length = min(max(length, least), 8 * most)
            work.advance()


def _walk(start: Board, length: int, chance: random.Random) -> str:
    """Return random moves, none of which undoes the one before."""
    ways, blank = exits(start.rows, start.cols), int(start.tiles.argmin())
    moves = [""]
    for _step in range(length):
        back = moves[-1].translate(OPPOSITES)
        moves.append(chance.choice([move for move in ways[blank] if move != back]))
        blank = ways[blank][moves[-1]]
    return "".join(moves)
