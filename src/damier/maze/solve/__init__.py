"""Finding the way out: one table of methods, which all take and return the same."""

import logging
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from damier.core.arguments import check_type
from damier.core.errors import InputError, OptionError, about_option
from damier.core.language import _
from damier.core.status import Status
from damier.grid.lattice import SOLID
from damier.maze.backdrop import PixelBackdrop
from damier.maze.model import Maze, Position
from damier.maze.options import CompareOptions, SolveOptions, unused_options
from damier.maze.solve.centre_line import centre_line
from damier.maze.solve.dead_end_filling import dead_end_fill
from damier.maze.solve.random_walks import bounce, random_walk
from damier.maze.solve.result import Result, positions_of
from damier.maze.solve.robots import OPTIONS, Program, run_program
from damier.maze.solve.shortest import find_route, shortest
from damier.maze.solve.tremaux import tremaux
from damier.maze.solve.walk import Walk
from damier.maze.solve.wall_follower import LEFT_HAND, RIGHT_HAND, follow_wall

__all__ = ["METHODS", "Result", "compare", "solve", "with_ends"]

METHODS: dict[str, Callable[[Maze, SolveOptions], Walk]] = {
    "shortest": shortest,
    "random": random_walk,
    "bounce": bounce,
    "wall-left": partial(follow_wall, hand=LEFT_HAND, pledge=False),
    "wall-right": partial(follow_wall, hand=RIGHT_HAND, pledge=False),
    "pledge-left": partial(follow_wall, hand=LEFT_HAND, pledge=True),
    "pledge-right": partial(follow_wall, hand=RIGHT_HAND, pledge=True),
    "tremaux": tremaux,
    "dead-end-fill": dead_end_fill,
}
"""A method gives a reason unless its own failure proves that there is no route."""

_NO_ROUTE = _("no route leads from the start to an exit")

log = logging.getLogger(__name__)


def solve(maze: Maze, /, **options: Any) -> Result:
    """Walk from the start to any exit. The options are those of `SolveOptions`.

    `method` may also be a function, which is given a `Robot` to steer.
    """
    if callable(options.get("method")):
        return _solve_by(options.pop("method"), maze, CompareOptions.build(options))
    chosen = SolveOptions.build(options)
    maze = with_ends(maze, chosen.from_, chosen.to)
    if isinstance(maze.backdrop, PixelBackdrop):
        for name in {"method", "diagonal"}.intersection(chosen.changed()):
            with about_option(name):
                maze.require_cells()
        walk = centre_line(maze, maze.backdrop)
    else:
        walk = METHODS[chosen.method](maze, chosen)
    if walk.cells[-1] in maze.exit_cells:
        status, reason = Status.SOLVED, None
    elif walk.reason is None or find_route(maze) is None:
        status = Status.UNSOLVABLE
        reason = _NO_ROUTE
    else:
        status = Status.GAVE_UP if walk.gave_up else Status.STUCK
        reason = walk.reason
    log.info("%s: %s after %d moves", chosen.method, status, len(walk.cells) - 1)
    return Result(
        chosen.method,
        status,
        positions_of(walk.cells, maze.cols),
        len(walk.cells) - 1 if walk.cost is None else walk.cost,
        reason,
        None if walk.filled is None else positions_of(walk.filled, maze.cols),
        walk.turned,
        walk.touching,
        "pixels" if maze.in_pixels else None,
    )


def _solve_by(function: Program, maze: Maze, options: SolveOptions) -> Result:
    maze = with_ends(maze, options.from_, options.to)
    result = run_program(maze, function, options)
    if result.status == Status.GAVE_UP and find_route(maze) is None:
        return replace(result, status=Status.UNSOLVABLE, reason=_NO_ROUTE)
    return result


def compare(
    maze: Maze, methods: Iterable[str | Program] = METHODS, /, **options: Any
) -> list[Result]:
    """Solve with several methods, each given the options that apply to it."""
    chosen = [m if callable(m) else SolveOptions(method=m).method for m in methods]
    ignored = [
        {*SolveOptions.declared()} - {*OPTIONS}
        if callable(m)
        else {*unused_options([m])}
        for m in chosen
    ]
    # An option that none of the methods takes goes to all, so that it is refused.
    refused = set.intersection(*ignored) if ignored else set()
    return [
        solve(maze, **options | dict.fromkeys(names - refused) | {"method": method})
        for method, names in zip(chosen, ignored, strict=True)
    ]


def with_ends(
    maze: Maze, start: Position | None = None, to: Position | None = None
) -> Maze:
    """Return a maze that has a start and an exit: those given, or else its own."""
    check_type(maze, Maze)
    first = maze.walker_cell if maze.start_cell is None else maze.start_cell
    first = first if start is None else _free_cell(maze, start, "from_")
    exits = maze.exit_cells if to is None else (_free_cell(maze, to, "to"),)
    if first is None and not exits:
        raise InputError(_("no start or exit is marked: give --from R,C and --to R,C"))
    if first is None:
        raise InputError(_("no start is marked: give --from R,C"))
    if not exits:
        raise InputError(_("no exit is marked: give --to R,C"))
    if (first, exits) == (maze.start_cell, maze.exit_cells):
        return maze
    on_start = maze.walker_cell is not None and maze.walker_cell == maze.start_cell
    walker = first if on_start else maze.walker_cell
    return replace(
        maze, start_cell=first, exit_cells=exits, walker_cell=walker, trusted=True
    )


def _free_cell(maze: Maze, position: Position, option: str) -> int:
    with about_option(option):
        cell = maze.cell(position)
    if maze.cells[cell] == SOLID:
        row, col = position
        pixels = maze.backdrop
        if isinstance(pixels, PixelBackdrop) and (
            near := pixels.nearest_floor(row, col)
        ):
            return maze.cell(near)  # Nobody aims to the pixel.
        inside = _("{row},{col} is inside a wall", row=row, col=col)
        outside = _("{row},{col} is outside the maze", row=row, col=col)
        raise OptionError(
            option, inside if maze.blocks and not maze.in_pixels else outside
        )
    return cell
