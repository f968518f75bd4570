"""Making boards."""

import math
import random
from dataclasses import replace
from itertools import count
from typing import Any

import numpy as np

from damier.core.budget import Budget, ExhaustedError
from damier.core.errors import OptionError
from damier.core.language import _
from damier.core.levels import MAX_SCORE, out_of_reach
from damier.core.options import with_size
from damier.core.progress import task
from damier.core.seeds import choose_seed
from damier.slide.generate.exact_length import board_at
from damier.slide.generate.message import lettered, size_for
from damier.slide.generate.numbered import MAX_CELLS, drawn_tiles
from damier.slide.model import MAX_LISTED_MOVES, OPPOSITES, Board, exits, solved_board
from damier.slide.options import DEFAULT_SIZE, NewOptions
from damier.slide.stats import SCALE, grade_limits, mean_manhattan, stats

_MAX_NODES = 100_000_000
_LEVEL_SIZES = ((2, 3), *[(3, 3)] * 3, (3, 4), (4, 4), (4, 5), (5, 5), (6, 6), (7, 7))
_MAX_MOVES_ON_2X2 = 6
_TRIES, _QUICK_TRIES = 4, 40  # Shuffles among which to find one that hides a message.


def generate(rows: int | None = None, cols: int | None = None, **options: Any) -> Board:
    """Make a solvable board that is not solved; by default, any with equal chance."""
    asked = NewOptions.build(with_size(rows, cols, options))
    goal = solved_board(*size_of(asked), asked.goal)
    seed = choose_seed(asked.seed)
    if is_numbered(asked):
        return Board(drawn_tiles(goal, np.array([seed]))[0], goal.goal)
    chance = random.Random(seed)
    if not asked.message:
        return _shuffled(goal, asked, chance)
    if not (asked.scramble or asked.moves or asked.difficulty or asked.level):
        asked = replace(asked, scramble=2 * goal.tiles.size + 1)
    tries = _QUICK_TRIES if 0 < (asked.scramble or 0) <= MAX_LISTED_MOVES else _TRIES
    return lettered(
        lambda: _shuffled(goal, asked, chance), tries, asked.message, chance
    )


def _shuffled(goal: Board, asked: NewOptions, chance: random.Random) -> Board:
    if asked.scramble:
        return _scrambled(goal, asked.scramble, chance)
    if asked.moves:
        return _at_distance(goal, asked.moves, chance)
    if asked.difficulty:
        return _graded(goal, asked.difficulty, chance)
    if asked.level:
        return _at_level(goal, asked.level, chance)
    return _uniform(goal, chance)


def is_numbered(options: NewOptions) -> bool:
    """Tell whether options ask for any small board, which a number then picks."""
    chosen = options.scramble or options.moves or options.difficulty or options.level
    return not (chosen or options.message) and math.prod(size_of(options)) <= MAX_CELLS


def size_of(options: NewOptions) -> tuple[int, int]:
    """Return the size of the board that options ask for."""
    usual = size_for(options.message) if options.message else DEFAULT_SIZE
    return options.size or (level_size(options) if options.level else usual)


def level_size(
    options: NewOptions, _proportion: float | None = None
) -> tuple[int, int]:
    """Return the size that a level picks: nearly square, on any page."""
    assert options.level
    return _LEVEL_SIZES[options.level - 1]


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
    easy, medium = grade_limits(goal.rows, goal.cols)
    if difficulty == "hard":
        return _scoring(goal, medium + 1, MAX_SCORE, chance, uniform=True)
    least, most = (easy // 2 + 1, easy) if difficulty == "easy" else (easy + 1, medium)
    return _scoring(goal, least, most, chance)


def _at_level(goal: Board, level: int, chance: random.Random) -> Board:
    """Return a board of a level, if a fair share of random boards are that long."""
    mean = mean_manhattan(goal.rows, goal.cols)
    longest = _MAX_MOVES_ON_2X2 if goal.tiles.size == 4 else 1.45 * mean + 8

    def allows(level: int) -> bool:
        return SCALE.scores(level).start <= longest

    if not allows(level):
        raise out_of_reach(allows, sized=True)
    scores = SCALE.scores(level)
    least, most = max(scores.start, 2), min(scores.stop - 1, int(2 * longest))
    return _scoring(goal, least, most, chance, least > mean and most > 1.5 * mean)


def _scoring(
    goal: Board, least: int, most: int, chance: random.Random, uniform: bool = False
) -> Board:
    """Try boards until one has such a score, lengthening or shortening the shuffle."""
    length = 0.0 if uniform else chance.randint(least, most)
    with task(_("Shuffling")) as work:
        while True:
            if uniform:
                board = _uniform(goal, chance)
            else:
                board = goal.apply(_walk(goal, round(length), chance))
            score = stats(board).score
            if least <= score <= most:
                return board
            length *= (least + most + 1) / (2 * score + 1)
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
