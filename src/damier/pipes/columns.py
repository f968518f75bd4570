"""Solved boards as the rows of a dataset, and a row back into a board."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from damier.core.digests import short_digests
from damier.core.jit import inlined, kernel
from damier.core.levels import MAX_SCORE
from damier.core.rng import new_stream
from damier.pipes.generate import generate
from damier.pipes.generate.drafting import Drafting, next_solution
from damier.pipes.generate.generator import new_drafting
from damier.pipes.generate.levels import options_at_level
from damier.pipes.generate.random_edges import scramble
from damier.pipes.model import Board
from damier.pipes.options import NewOptions
from damier.pipes.result import shown
from damier.pipes.solve import solve
from damier.pipes.solve.deduction import (
    BY_LOOKAHEAD,
    LOOKAHEAD_REACH,
    Reasoner,
    deduce,
    grade_of,
    new_reasoner,
    restart,
)
from damier.pipes.solve.propagation import Records, State, new_state, record_type
from damier.pipes.solve.slices import DONE
from damier.pipes.stats import GUESSWORK, SCALE, fingerprints, score_of, stats
from damier.pipes.symmetry import turn_upright
from damier.pipes.tiles import Tiles, turns_between
from damier.puzzle.columns import Batch, Columns, Row

_MAX_CELLS_IN_BULK = 250_000
"""A larger board is made alone, since a batch cannot be cancelled."""
_NO_PAUSE = 1 << 60
_STALLED_DEPTH = BY_LOOKAHEAD + 1
_GRADES = np.array([*map(grade_of, range(_STALLED_DEPTH)), GUESSWORK], np.bytes_)
_FACTS = record_type(int64="seed", int32="score depth")


class _Output(NamedTuple):
    """Where some boards are written, a row each."""

    tiles: Tiles
    walls: Tiles
    solutions: Tiles
    shapes: Tiles  # Upright.
    facts: Records


def _make_batch(options: NewOptions, seeds: NDArray[np.int64]) -> Batch:
    """Return the boards that `generate` makes from some seeds, solved and measured."""
    asked, scores = _prepare(options)
    (rows, cols), upright_size = asked.dimensions, sorted(asked.dimensions)
    drafting = new_drafting(asked, new_stream(0))
    upright = Board(np.zeros(upright_size, np.uint8), asked.rules, asked.wrap)
    grader = new_state(upright), new_reasoner(upright.walls())
    grids = np.empty((4, len(seeds), rows * cols), np.uint8)
    made = _Output(grids[0], grids[1], grids[2], grids[3], np.empty(len(seeds), _FACTS))
    count = _fill(made, seeds, drafting, *grader, scores.start, scores.stop)
    (tiles, walls, solutions, shapes), facts = grids[:, :count], made.facts[:count]
    return {
        "rows": np.full(count, rows, np.int32),
        "cols": np.full(count, cols, np.int32),
        "tiles": tiles,
        "barriers": walls & ~drafting.border,
        "solution": solutions,
        "turns": turns_between(tiles, solutions),
        "score": facts["score"],
        "difficulty": _GRADES[facts["depth"]],
        "level": SCALE.levels(facts["score"]),
        "seed": facts["seed"],
        "fingerprint": short_digests(fingerprints(shapes.reshape(-1, *upright_size))),
    }


@lru_cache(maxsize=2)
def _prepare(options: NewOptions) -> tuple[NewOptions, range]:
    """Return the options at which to draft, and the scores to keep."""
    if options.difficulty or options.level:
        generate(**replace(options, seed=0).changed())  # Raises if out of reach.
    if not options.level:
        return options, range(MAX_SCORE)
    graded = options_at_level(options, options.level)
    assert graded
    return graded, SCALE.scores(options.level)


@kernel
def _fill(
    made: _Output,
    seeds: NDArray[np.int64],
    drafting: Drafting,
    upright: State,
    grader: Reasoner,
    least: int,
    too_high: int,
) -> int:
    """Make a board for each seed that gives one, and return how many."""
    count, stream = 0, drafting.draft.stream
    solution, walls = drafting.state.tiles, drafting.reasoner.walls
    for seed in seeds:
        stream[0], drafting.draft.job[0]["drafts"] = seed, 0
        while next_solution(drafting, _NO_PAUSE) == DONE:
            cols = drafting.state.lattice.cols
            turn_upright(solution, walls, cols, upright.tiles, grader.walls)
            depth, score = _grade(upright, grader)
            if least <= score < too_high:
                scramble(solution, made.tiles[count], stream)
                _copy(walls, made.walls[count])
                _copy(solution, made.solutions[count])
                _copy(upright.tiles, made.shapes[count])
                facts = made.facts[count]
                facts["seed"], facts["score"], facts["depth"] = seed, score, depth
                count += 1
                break
    return count


@inlined
def _grade(upright: State, grader: Reasoner) -> tuple[int, int]:
    """Return the deepest level of reasoning that a board needs, and its score."""
    restart(upright, grader)
    done = deduce(upright, grader, LOOKAHEAD_REACH, _NO_PAUSE) == DONE
    return grader.progress[0]["deepest"] if done else _STALLED_DEPTH, score_of(grader)


@inlined
def _copy(source: Tiles, target: Tiles) -> None:
    for cell in range(len(source)):
        target[cell] = source[cell]


def _has_kernel(options: NewOptions) -> bool:
    rows, cols = options.dimensions
    return not options.text and rows * cols <= _MAX_CELLS_IN_BULK


def _to_row(board: Board) -> Row:
    measures, solved = stats(board), shown(board, solve(board)).tiles
    barriers = board.barriers
    return {
        "rows": board.rows,
        "cols": board.cols,
        "tiles": board.tiles,
        "barriers": np.zeros(solved.shape, np.uint8) if barriers is None else barriers,
        "solution": solved,
        "turns": turns_between(board.tiles, solved).astype(np.uint8),
        "score": measures.score,
        "difficulty": measures.difficulty,
        "level": measures.level,
    }


def _from_row(row: Row, options: Mapping[str, Any]) -> Board:
    size = row["rows"], row["cols"]
    tiles, barriers = np.reshape(row["tiles"], size), np.reshape(row["barriers"], size)
    return Board(tiles, options["rules"], options["wrap"], barriers)


COLUMNS = Columns(
    _from_row,
    _to_row,
    _make_batch,
    grids=("tiles", "barriers", "solution", "turns"),
    max_count=lambda options: 1 if options.text else None,
    has_kernel=_has_kernel,
)
