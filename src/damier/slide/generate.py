"""Making boards."""

import random
from typing import Any

import numpy as np

from damier.core.options import with_size
from damier.core.seeds import choose_seed
from damier.slide.model import OPPOSITES, Board, exits, solved_board
from damier.slide.options import NewOptions


def generate(rows: int | None = None, cols: int | None = None, **options: Any) -> Board:
    """Make a solvable board that is not solved; by default, any with equal chance."""
    asked = NewOptions.build(with_size(rows, cols, options))
    goal = solved_board(*asked.size, asked.goal)
    chance = random.Random(choose_seed(asked.seed))
    if asked.scramble:
        moves = _walk(goal, asked.scramble, chance)
        return Board(goal.apply(moves).tiles, goal.goal, moves)
    return _uniform(goal, chance)


def _uniform(goal: Board, chance: random.Random) -> Board:
    tiles = list(range(goal.tiles.size))
    while True:
        chance.shuffle(tiles)
        board = Board(np.reshape(tiles, goal.tiles.shape), goal.goal)
        if board.solvable and not board.solved:
            return board


def _walk(start: Board, length: int, chance: random.Random) -> str:
    ways, blank = exits(start.rows, start.cols), int(start.tiles.argmin())
    moves = [""]
    for _step in range(length):
        back = moves[-1].translate(OPPOSITES)
        moves.append(chance.choice([move for move in ways[blank] if move != back]))
        blank = ways[blank][moves[-1]]
    return "".join(moves)
