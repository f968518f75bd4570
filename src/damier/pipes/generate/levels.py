"""Boards of a level: the size that it picks, and the grade that reaches it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import islice

from damier.core.errors import OptionError
from damier.core.levels import out_of_reach, rectangle_of
from damier.core.rng import Stream, new_stream
from damier.pipes.generate.generator import Solution, solutions
from damier.pipes.model import Board
from damier.pipes.options import NewOptions
from damier.pipes.stats import SCALE, stats

_CELLS = (12, 20, 30, 42, 64, 100, 132, 196, 289, 484)
_GRADES = ("easy",) * 3 + ("medium",) * 3 + ("hard",) * 4
_MIN_SCORE_A_CELL, _MAX_SCORE_A_CELL = 0.5, 12
_PROBES, _PROBES_TO_PASS = 100, 4
_PROBE_SEED = 1 << 63  # Beyond any seed that a user can give.


def level_size(options: NewOptions, proportion: float | None = None) -> tuple[int, int]:
    """Return the size that a level picks, given a page's height over its width."""
    assert options.level
    rows, cols = rectangle_of(_CELLS[options.level - 1], proportion)
    return max(rows, 3), max(cols, 3)


def solution_at_level(asked: NewOptions, stream: Stream) -> Solution:
    """Return a solution of the level asked, or say which levels can be had."""
    assert asked.level
    if (options := options_at_level(asked, asked.level)) and (
        found := next(_solutions(options, asked.level, stream), None)
    ):
        return found
    raise out_of_reach(lambda n: bool(options_at_level(asked, n)), bool(asked.size))


def options_at_level(asked: NewOptions, level: int) -> NewOptions | None:
    """Return the size and the grade at which to draft, if a level can be had."""
    size = asked.size or level_size(replace(asked, level=level))
    return _graded(replace(asked, size=size, level=None, seed=None), level)


@lru_cache(maxsize=64)
def _graded(options: NewOptions, level: int) -> NewOptions | None:
    """Add a grade at which the level comes often enough that any seed will meet it."""
    (rows, cols), scores = options.dimensions, SCALE.scores(level)
    least, most = _MIN_SCORE_A_CELL * rows * cols, _MAX_SCORE_A_CELL * rows * cols
    if least >= scores.stop or most < scores.start:
        return None
    for grade in dict.fromkeys([_GRADES[level - 1], *_GRADES]):
        try:
            graded = replace(options, difficulty=grade)
        except OptionError:  # The board is too small for it.
            continue
        if scores.start <= least and most < scores.stop:
            return graded if not options.barriers else options
        found = _solutions(graded, level, new_stream(_PROBE_SEED), _PROBES)
        if len([*islice(found, _PROBES_TO_PASS)]) == _PROBES_TO_PASS:
            return graded
    return None


def _solutions(
    options: NewOptions, level: int, stream: Stream, drafts: int | None = None
) -> Iterator[Solution]:
    for tiles, barriers in solutions(options, stream, drafts):
        if stats(Board(tiles, options.rules, options.wrap, barriers)).level == level:
            yield tiles, barriers
