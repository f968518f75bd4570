"""What a pupil may write for mazes: a robot's walk, a solver, or a generator."""

from functools import lru_cache, partial
from typing import Any

import numpy as np

from damier.core.arguments import as_array
from damier.core.errors import DamierError, InputError
from damier.core.language import _
from damier.core.status import Status
from damier.maze import robot
from damier.maze.answers import CHECKING
from damier.maze.formats.codes import block_maze, to_codes
from damier.maze.formats.passages import from_passages
from damier.maze.formats.walls import from_walls
from damier.maze.model import Maze
from damier.maze.options import SolveOptions
from damier.maze.solve.robots import judge_walk, world_of
from damier.maze.stats.flaws import find_flaw
from damier.maze.watch import watch_passages, watch_solving
from damier.puzzle.answers import claims_unsolvable
from damier.puzzle.exercise import Attempt, Check, Exercise, Output, attempt, failure
from damier.puzzle.verdict import Verdict


def _judge_robot(maze: Maze, output: Output, check: Check) -> Attempt:
    result = judge_walk(maze, "walk", output)
    animation = partial(watch_solving, maze, result)
    claim = isinstance(output.value, str) and claims_unsolvable(output.value)
    if claim and result.status != Status.SOLVED:
        return attempt(check(maze, output.value))
    cells = maze.cells_at(result.path)
    moves = np.stack([cells[:-1], cells[1:]], axis=1)
    if result.reason is None:
        verdict = CHECKING.rated(Verdict(maze, len(moves), moves=moves))
    else:
        assert result.trace
        bumped, side = result.trace.bumped, result.trace.facing
        fault = (int(cells[-1]), *([side] if bumped and side is not None else []))
        verdict = Verdict(maze, len(moves), result.reason, len(cells), moves, fault)
    return Attempt(verdict, result.status, animation)


@lru_cache(maxsize=256)
def _as_blocks(maze: Maze) -> Maze:
    return maze if maze.blocks else block_maze(to_codes(maze))


def _judge_route(maze: Maze, output: Output, check: Check) -> Attempt:
    """Take a route through the coded grid that was given, or through its cells."""
    if failed := failure(maze, output):
        return failed
    verdict = check(_as_blocks(maze), output.value)
    if not verdict and not maze.blocks:
        in_cells = check(maze, output.value)
        if in_cells or len(in_cells.moves) > len(verdict.moves):
            verdict = in_cells
    return attempt(verdict)


def _grid(maze: Maze) -> dict[str, object]:
    if maze.shape != "square" or maze.woven:
        raise InputError(_("this maze does not fit a grid: write walk(robot) instead"))
    return {"grid": to_codes(maze).tolist()}


def _judge_generator(given: Maze, output: Output, _check: Check) -> Attempt:
    """Take passages in order, or wall lists, of a perfect maze of the given size."""
    if failed := failure(given, output):
        return failed
    rows, cols, animation = given.rows, given.cols, None
    returned: Any = output.value
    try:
        value = as_array(returned)
        if value.shape[2:] == (4,):
            made = from_walls(value)
        else:
            made = from_passages(returned, rows, cols)
            animation = partial(watch_passages, value, rows, cols)
        if (made.rows, made.cols) != (rows, cols):
            raise InputError(_("the maze is not {rows}x{cols}", rows=rows, cols=cols))
    except DamierError as error:
        return attempt(Verdict(given, reason=error.cause))
    flaw = find_flaw(made)
    fault = tuple(
        map(made.cell, [flaw.sealed] if flaw.sealed else (flaw.loop or ())[:1])
    )
    passages = int(np.bitwise_count(made.cells).sum()) // 2
    verdict = Verdict(made, passages, flaw.words, fault=fault)
    return attempt(verdict)._replace(animation=animation)


EXERCISES = (
    Exercise(
        ("robot",),
        lambda maze: {"robot": world_of(maze, SolveOptions())},
        ("walk", "marcher", "parcourir"),
        _judge_robot,
        robot.__file__,
    ),
    Exercise(("grid",), _grid, judge=_judge_route),
    Exercise(
        ("rows", "cols"),
        lambda maze: {"rows": maze.rows, "cols": maze.cols},
        ("generate", "generer", "générer"),
        _judge_generator,
    ),
)
