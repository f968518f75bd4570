"""`damier maze`: new, show, solve, stats and play."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

import typer

from damier import maze as mazes
from damier.cli.commands import command, new_app, seeded
from damier.cli.maze_output import (
    KIND,
    check_room,
    comparison_table,
    measure_rows,
    print_long_json,
    report,
    trace_with_turtle,
    write_outputs,
)
from damier.cli.play import add_play
from damier.cli.puzzles import (
    AsJson,
    InputFile,
    Outputs,
    deliver,
    inputs_of,
    print_json,
    read_input,
    vet_outputs,
)
from damier.cli.reports import print_measures
from damier.cli.watch import Watch, vet_screening
from damier.core.errors import InputError
from damier.core.options import Options, option
from damier.core.source import Source
from damier.core.status import Status
from damier.maze import METHODS, DrawOptions, Maze, NewOptions, SolveOptions
from damier.maze.draw.terminal import check_terminal
from damier.maze.generate import grid_for
from damier.maze.model import Position
from damier.maze.options.solve import METHOD, RANDOM_METHODS

Turtle = Annotated[bool, typer.Option("--turtle", help="Draw with Python's turtle.")]
Solved = Annotated[bool, typer.Option("--solve", help="Add the shortest route.")]
Methods = Annotated[
    list[str] | None,
    typer.Option(
        "--method",
        metavar="NAME",
        help=f"One of: {', '.join(METHOD.labels)}; or all. May repeat, to compare. "
        "Default: shortest.",
    ),
]


@dataclass(frozen=True)
class _Walking(SolveOptions):
    def check(self) -> None:
        """Leave it to `compare`, which knows the methods asked for."""


@dataclass(frozen=True)
class _Ends(Options):
    from_: Position | None = option(*SolveOptions.declared()["from_"])
    to: Position | None = option(*SolveOptions.declared()["to"])


app = new_app("Make, solve, play and print mazes.")


@command(app)
def new(
    options: NewOptions,
    draw_options: DrawOptions,
    lang: str,
    outputs: Outputs = None,
    solved: Solved = False,
    turtle: Turtle = False,
    watch: Watch = False,
) -> None:
    """Make a maze."""
    inputs = inputs_of(options, draw_options)
    files, screening = vet_screening(watch, outputs, inputs)
    options, grid = seeded(options, lang), grid_for(options)
    printed = not (files or screening or turtle)
    check_room(grid, False, files, turtle)
    if printed and sys.stdout.isatty():
        check_terminal(grid)
    if screening:
        from damier.maze.watch import watch_carving

        panel = watch_carving(options)
    maze = mazes.generate(**options.changed())
    items = [(maze, mazes.solve(maze) if solved else None)]
    write_outputs(items, files, draw_options, inputs)
    if printed:
        deliver(KIND, items, [], draw_options)
    if screening:
        screening.show([panel], lang)
    if turtle:
        trace_with_turtle(items, draw_options)


@command(app)
def show(
    file: InputFile,
    draw_options: DrawOptions,
    outputs: Outputs = None,
    turtle: Turtle = False,
) -> None:
    """Draw a maze, or convert it to another format."""
    source = read_input(file)
    inputs = inputs_of(source, draw_options)
    files = vet_outputs(outputs, inputs)
    items = [(maze, None) for maze in KIND.read(source)]
    write_outputs(items, files, draw_options, inputs)
    if not (files or turtle):
        deliver(KIND, items, [], draw_options)
    if turtle:
        trace_with_turtle(items, draw_options)


@command(app)
def solve(
    file: InputFile,
    options: _Walking,
    draw_options: DrawOptions,
    lang: str,
    method: Methods = None,
    outputs: Outputs = None,
    as_json: AsJson = False,
    turtle: Turtle = False,
    watch: Watch = False,
) -> int:
    """Find the way out, by one method or by several."""
    names = _method_names(method or ["shortest"])
    source = read_input(file)
    inputs = inputs_of(source, draw_options)
    files, screening = vet_screening(watch, outputs, inputs)
    puzzles = _with_ends(source, options.from_, options.to)
    screening.check_single(puzzles)
    for maze in puzzles:
        check_room(maze.grid, maze.blocks, files, turtle)
    if screening:
        from damier.maze.watch import check_watchable, watch_solving

        check_watchable(puzzles[0].grid)
    if any(name in RANDOM_METHODS for name in names):
        options = seeded(options, lang)
    attempts = [mazes.compare(maze, names, **options.changed()) for maze in puzzles]
    items = [
        (maze, result)
        for maze, results in zip(puzzles, attempts, strict=True)
        for result in results
    ]
    panels = [watch_solving(*item) for item in items] if screening else []
    captions = lang if len(names) > 1 else None
    write_outputs(items, files, draw_options, inputs, captions)
    if as_json:
        for _maze, result in items:
            print_long_json(result.fields(lang))
    elif len(names) > 1:
        print("\n\n".join(comparison_table(results, lang) for results in attempts))
    else:
        report(items, lang, drawn=bool(files or screening or turtle))
    if screening:
        screening.show(panels, lang)
    if turtle:
        trace_with_turtle(items, draw_options, captions)
    return int(any(Status.SOLVED not in [r.status for r in each] for each in attempts))


@command(app)
def stats(file: InputFile, ends: _Ends, lang: str, as_json: AsJson = False) -> None:
    """Measure a maze, and grade its difficulty."""
    source = read_input(file)
    asked = ends.from_ or ends.to
    puzzles = _with_ends(source, ends.from_, ends.to) if asked else KIND.read(source)
    measures = (mazes.stats(maze).to_json() for maze in puzzles)
    if as_json:
        print_json(measures)
    else:
        print_measures(map(measure_rows, measures), len(puzzles), lang)


add_play(app, KIND)


def _method_names(typed: Sequence[str]) -> list[str]:
    words = [word.strip().lower() for each in typed for word in each.split(",")]
    names = [name for word in words for name in (METHODS if word == "all" else [word])]
    return [SolveOptions(method=name).method for name in dict.fromkeys(names)]


def _with_ends(
    source: Source, start: Position | None, to: Position | None
) -> list[Maze]:
    """Read mazes that are ready to be solved."""
    puzzles = KIND.read(source)
    try:
        return [mazes.with_ends(maze, start, to) for maze in puzzles]
    except InputError as error:
        raise InputError(error.cause, source.name) from error
