"""A pupil's function as a method: the robot's world, and the verdict on its walk.

It is never `stuck`. That takes a proof that the walk repeats, and a function may hold
any state where the robot cannot see it.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np

from damier.core.errors import UnusedOptionError
from damier.core.language import Phrase, _, plural
from damier.core.status import Status
from damier.core.tracebacks import describe
from damier.maze.model import Maze
from damier.maze.options import DEFAULT_MAX_STEPS, SolveOptions
from damier.maze.robot import MAX_SHOWN, MAX_SHOWN_LENGTH, Driver, Robot, RobotStopped
from damier.maze.solve.bearings import ABSENT, FULL_TURN
from damier.maze.solve.result import Result, Trace, positions_of
from damier.maze.solve.walk import Cells, walk_input
from damier.puzzle.exercise import Output
from damier.puzzle.faults import TIMEOUT, ProgramFault

Program = Callable[[Robot], object]
OPTIONS = ("heading", "max_steps", "from_", "to")
"""The solving options that apply to a function."""

_MIN_STEP_LIMIT = 10_000


def world_of(maze: Maze, options: SolveOptions) -> dict[str, Any]:
    """Return all that a robot needs of a maze with ends, as plain data."""
    maze.require_cells()
    inputs, lattice = walk_input(maze, options), maze.lattice
    # A walk at random needs about the square of the cells.
    limit = min(max(2 * maze.grid.size**2, _MIN_STEP_LIMIT), DEFAULT_MAX_STEPS)
    return {
        "cols": maze.cols,
        "cells": maze.cells.tobytes(),
        "start": inputs.start,
        "exits": maze.exit_cells,
        "facing": inputs.bearings.of_cell(inputs.start).index(inputs.heading),
        "steps": lattice.steps.tolist(),
        "backs": lattice.backs.tolist(),
        "patterns": lattice.patterns.tolist(),
        "bearings": [
            [None if angle == ABSENT else angle * 360 / FULL_TURN for angle in row]
            for row in inputs.bearings.angles.tolist()
        ],
        "bearing_rows": inputs.bearings.rows.tolist(),
        "max_steps": options.max_steps or limit,
    }


def run_program(maze: Maze, function: Program, options: SolveOptions) -> Result:
    """Let a function steer a robot, in this process."""
    for name in options.changed().keys() - {*OPTIONS}:
        raise UnusedOptionError(name, _("this does nothing for your own function"))
    driver, error = Driver(world_of(maze, options)), None
    try:
        function(driver.subject)
    except (Exception, SystemExit, RobotStopped) as raised:
        error = raised
    fault = None
    if cause := driver.stopped or error:
        own_file = ""
        with suppress(AttributeError):
            own_file = function.__code__.co_filename
        fault = ProgramFault.read(describe(cause), own_file)
    name = getattr(function, "__name__", "walk")
    return judge_walk(maze, name, Output(None, fault, driver.record(detailed=True)))


def judge_walk(maze: Maze, name: str, output: Output) -> Result:
    """Return the result of a recorded walk, which ends at the first exit on it."""
    fault = output.fault
    try:
        record = output.record or {"path": [maze.start_cell], "facing": None}
        claimed = np.array(record["path"], np.int32).ravel()
        trace = _trace(maze, record, bool(fault and fault.message == "wall"))
    except (ArithmeticError, LookupError, TypeError, ValueError, AttributeError):
        claimed, trace = np.empty(0, np.int32), Trace()
    cells = _legal_part(maze, claimed)
    arrivals = np.flatnonzero(np.isin(cells, maze.exit_cells))
    if len(arrivals):
        cells, trace = cells[: arrivals[0] + 1], trace._replace(bumped=False)
        status, reason = Status.SOLVED, None
    elif not np.array_equal(cells, claimed):
        status, trace = Status.FAILED, trace._replace(facing=None, bumped=False)
        reason = _(
            "the robot leaves {place} otherwise than by forward()",
            place=_position(maze, cells),
        )
    else:
        status, reason = _ending(maze, cells, fault)
    path = positions_of(cells, maze.cols)
    return Result(name, status, path, len(cells) - 1, reason, trace=trace)


def _legal_part(maze: Maze, cells: Cells) -> Cells:
    """Return a walk as far as its first step that no open side allows."""
    if not len(cells) or cells[0] != maze.start_cell:
        return np.array([maze.start_cell], np.int32)
    here = cells[:-1].clip(0, maze.grid.size - 1).astype(np.int64)
    legal, sides = np.zeros(len(here), np.bool_), maze.cells[here]
    for side in range(maze.grid.side_count):
        legal |= (sides >> side & 1 > 0) & (maze.grid.across(here, side) == cells[1:])
    return cells if legal.all() else cells[: legal.argmin() + 1]


def _trace(maze: Maze, record: dict[str, Any], bumped: bool) -> Trace:
    def text(value: object) -> str:
        return "".join(filter(str.isprintable, str(value)[:MAX_SHOWN_LENGTH]))

    facing = record["facing"]
    return Trace(
        [
            (int(step), {text(k): text(v) for k, v in [*shown.items()][:MAX_SHOWN]})
            for step, shown in record.get("shown", ())
        ],
        [
            (int(step), range(maze.grid.size)[cell], mark and text(mark))
            for step, cell, mark in record.get("marks", ())
        ],
        None if facing is None else range(maze.grid.side_count)[facing],
        bumped,
    )


def _position(maze: Maze, cells: Cells) -> str:
    """Name a walk's last cell as `robot.position` does."""
    return str(maze.position(cells[-1]))


def _ending(
    maze: Maze, cells: Cells, fault: ProgramFault | None
) -> tuple[Status, Phrase]:
    place = _position(maze, cells)
    if fault is None:
        cause = _(
            "the function ends with the robot at {place}, not on an exit", place=place
        )
        return Status.FAILED, cause
    if fault.type != RobotStopped.__name__:
        return Status.GAVE_UP if fault.type == TIMEOUT else Status.FAILED, fault.words
    if fault.message == "wall":
        cause = _("the robot walks into a wall at {place}", place=place)
        return Status.FAILED, fault.located(cause)
    if fault.message == "not called":
        cause = _("a question to the robot needs its (), as in robot.wall_ahead()")
        return Status.FAILED, fault.located(cause)
    if fault.message == "steps":
        cause = plural(
            "still inside after {moves} moves, the last half of them on {count} cell",
            "still inside after {moves} moves, the last half of them on {count} cells",
            len(np.unique(cells[len(cells) // 2 :])),
            moves=len(cells) - 1,
        )
    else:
        cause = _(
            "the robot stays at {place}, in a loop that never moves it", place=place
        )
    return Status.GAVE_UP, fault.located(cause)
