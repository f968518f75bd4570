"""Finding a board at an exact distance from its goal, by hill climbing.

Part of a shortest solution is a shortest solution, so any board that is far
enough will do: its first moves bring it to the distance asked. The search has
a budget of nodes and keeps to the small tables, so it ends alike everywhere.
"""

import random
from collections.abc import Callable, Iterator

from damier.core.budget import Budget
from damier.slide.model import Board
from damier.slide.solve.optimal import small_database_search
from damier.slide.solve.optimal.ida_star import NODES_AT_ONCE, IdaStar
from damier.slide.solve.problem import moves_of, problem_of

_NODES_A_BOARD = 4000  # What setting up a search costs, in nodes.
_MAX_IDLE_STEPS = 150


def board_at(
    length: int, starts: Iterator[Board], chance: random.Random, budget: Budget
) -> Board:
    """Return a board of a shortest solution's length, or raise `ExhaustedError`."""

    def search(board: Board) -> IdaStar:
        budget.spend(_NODES_A_BOARD)
        return small_database_search(problem_of(board)[0], budget)

    def solution(board: Board) -> str:
        ida_star, trail = search(board), None
        while trail is None:
            trail, nodes = ida_star.run(NODES_AT_ONCE)
            budget.spend(nodes)
        return moves_of(problem_of(board)[1].take(trail), board.cols)

    aim = length - 10  # The tables' bound is cheap, and is seldom further off.
    while True:
        board = _hill_climb(next(starts), lambda b: search(b).bound, aim, chance)
        if board.tiles.size <= 12:
            board = _hill_climb(board, lambda b: len(solution(b)), length, chance)
        moves = solution(board)
        if len(moves) >= length:
            return board.apply(moves[: len(moves) - length])
        aim += 1


def _hill_climb(
    board: Board, measure: Callable[[Board], int], enough: int, chance: random.Random
) -> Board:
    """Change a board a little at a time, until it measures enough or stops rising."""
    height, idle = measure(board), 0
    while height < enough and idle < _MAX_IDLE_STEPS:
        other = _mutated(board, chance)
        reached = measure(other)
        idle = 0 if reached > height else idle + 1
        if reached >= height:
            board, height = other, reached
    return board


def _mutated(board: Board, chance: random.Random) -> Board:
    """Make a move or rotate three tiles; either keeps a board solvable."""
    if chance.random() < 0.3:
        return board.apply(chance.choice(board.possible_moves()))
    tiles = board.tiles.copy()
    cells = chance.sample(tiles.ravel().nonzero()[0].tolist(), 3)
    tiles.flat[cells] = tiles.flat[cells[1:] + cells[:1]]
    return Board(tiles, board.goal)
