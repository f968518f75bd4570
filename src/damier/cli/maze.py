"""`damier maze`: new, show, solve, stats and play."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import typer

from damier import maze as mazes
from damier.cli.commands import command, new_app, seeded
from damier.cli.console import remark, say
from damier.cli.play import add_play
from damier.cli.puzzles import (
    AsJson,
    InputFile,
    Outputs,
    deliver,
    inputs_of,
    print_json,
    read_input,
    render_files,
    vet_outputs,
)
from damier.cli.watch import Watch, vet_screening
from damier.core.errors import InputError, OptionError
from damier.core.files import output_format, write_files
from damier.core.language import Phrase, _
from damier.core.options import DIFFICULTY, Options, option
from damier.core.source import Source
from damier.core.status import Status
from damier.grid.shapes import Grid
from damier.grid.waiting import run_pass
from damier.kinds import KINDS
from damier.maze import METHODS, DrawOptions, Maze, NewOptions, Result, SolveOptions
from damier.maze.draw import captioned, render
from damier.maze.draw.plan import check_drawable
from damier.maze.draw.terminal import TOO_LARGE, check_terminal, fits_terminal
from damier.maze.formats.codes import check_codable
from damier.maze.generate import grid_for
from damier.maze.model import Position
from damier.maze.options.solve import METHOD, RANDOM_METHODS
from damier.picture.drawing import Drawing
from damier.picture.export import PICTURE_SUFFIXES, SUFFIXES, picture_files

Item = tuple[Maze, Result | None]

KIND = KINDS["maze"]

_PASSES_TO_WRITE = 10  # Drawing a cell takes far longer than searching it.
_STATUSES = {
    Status.SOLVED: _("solved"),
    Status.UNSOLVABLE: _("unsolvable"),
    Status.STUCK: _("stuck"),
    Status.GAVE_UP: _("gave up"),
}
_MEASURES = {
    "cells": _("Cells"),
    "dead_ends": _("Dead ends"),
    "junctions": _("Junctions"),
    "loops": _("Loops"),
    "solution_length": _("Solution length"),
    "decisions": _("Decisions"),
    "score": _("Score"),
    "difficulty": _("Difficulty"),
}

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
    look: DrawOptions,
    lang: str,
    outputs: Outputs = None,
    solved: Solved = False,
    turtle: Turtle = False,
    watch: Watch = False,
) -> None:
    """Make a maze."""
    inputs = inputs_of(options, look)
    files, screening = vet_screening(watch, outputs, inputs)
    options, grid = seeded(options, lang), grid_for(options)
    printed = not (files or screening or turtle)
    _check_outputs(grid, False, files, turtle)
    if printed and sys.stdout.isatty():
        check_terminal(grid)
    if screening:
        from damier.maze.watch import watch_carving

        panel = watch_carving(options)
    maze = mazes.generate(**options.changed())
    items = [(maze, mazes.solve(maze) if solved else None)]
    _write(items, files, look, inputs)
    if printed:
        deliver(KIND, items, [], look)
    if screening:
        screening.show([panel], lang)
    if turtle:
        _with_turtle(items, look)


@command(app)
def show(
    file: InputFile, look: DrawOptions, outputs: Outputs = None, turtle: Turtle = False
) -> None:
    """Draw a maze, or convert it to another format."""
    source = read_input(file)
    inputs = inputs_of(source, look)
    files = vet_outputs(outputs, inputs)
    items = [(maze, None) for maze in KIND.read(source)]
    _write(items, files, look, inputs)
    if not (files or turtle):
        deliver(KIND, items, [], look)
    if turtle:
        _with_turtle(items, look)


@command(app)
def solve(
    file: InputFile,
    options: _Walking,
    look: DrawOptions,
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
    inputs = inputs_of(source, look)
    files, screening = vet_screening(watch, outputs, inputs)
    puzzles = _with_ends(source, options.from_, options.to)
    if screening and len(puzzles) > 1:
        raise OptionError("watch", _("this needs a file that holds one maze"))
    for maze in puzzles:
        _check_outputs(maze.grid, maze.blocks, files, turtle)
    if any(name in RANDOM_METHODS for name in names):
        options = seeded(options, lang)
    attempts = [mazes.compare(maze, names, **options.changed()) for maze in puzzles]
    items = [
        (maze, result)
        for maze, results in zip(puzzles, attempts, strict=True)
        for result in results
    ]
    if screening:
        from damier.maze.watch import watch_solving

        panels = [watch_solving(*item) for item in items]
    captions = lang if len(names) > 1 else None
    _write(items, files, look, inputs, captions)
    if as_json:
        print_json(result.to_json(lang) for _maze, result in items)
    elif len(names) > 1:
        print("\n\n".join(_comparison(results, lang) for results in attempts))
    else:
        _report(items, look, lang, drawn=bool(files or screening or turtle))
    if screening:
        screening.show(panels, lang)
    if turtle:
        _with_turtle(items, look, captions)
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
        print("\n\n".join(_measures(each, lang) for each in measures))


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


def _check_outputs(
    grid: Grid, blocks: bool, files: Sequence[Path], turtle: bool
) -> None:
    """Refuse, before the work, a maze that an output could not hold."""
    suffixes = {output_format(path, SUFFIXES) for path in files}
    if ".txt" in suffixes:
        check_codable(grid, blocks)
    if turtle or suffixes.intersection(PICTURE_SUFFIXES):
        check_drawable(grid)


def _write(
    items: Sequence[Item],
    files: Sequence[Path],
    look: DrawOptions,
    inputs: Sequence[Path],
    captions: str | None = None,
) -> None:
    """Write the files asked for; `captions` is the language of any on pictures."""

    def contents(path: Path) -> dict[Path, bytes]:
        if captions and output_format(path, SUFFIXES) in PICTURE_SUFFIXES:
            return picture_files(path, _drawings(items, look, captions), look.paper)
        return render_files(KIND, items, [path], look)

    size = sum(
        maze.grid.size + (len(result.path) if result else 0) for maze, result in items
    )
    rendered: dict[Path, bytes] = {}
    for path in files:
        rendered |= run_pass(_("Writing"), size * _PASSES_TO_WRITE, contents, path)
    write_files(rendered, inputs)


def _drawings(
    items: Sequence[Item], look: DrawOptions, captions: str | None
) -> list[Drawing]:
    drawings = []
    for maze, result in items:
        drawing = render(maze, result, look)
        if result and captions:
            lines = METHOD.labels[result.method], result.summary
            drawing = captioned(drawing, *(line.render(captions) for line in lines))
        drawings.append(drawing)
    return drawings


def _report(
    items: Sequence[tuple[Maze, Result]], look: DrawOptions, lang: str, drawn: bool
) -> None:
    """Say how each walk ended, and show it unless it is drawn elsewhere."""
    piped = not (drawn or sys.stdout.isatty())
    for maze, result in items:
        if piped or (not drawn and fits_terminal(maze.grid, maze.blocks)):
            deliver(KIND, [(maze, result)], [], look)
        elif not drawn:
            remark(TOO_LARGE.render(lang))
        (say if piped else print)(_verdict(result).render(lang))


def _verdict(result: Result) -> Phrase:
    if result.reason is None:
        return result.summary
    return _("{place}: {cause}", place=result.summary, cause=result.reason)


def _comparison(results: Sequence[Result], lang: str) -> str:
    titles = _("Method"), _("Result"), _("Length"), _("Cells seen"), _("Why")
    rows = [[title.render(lang) for title in titles]]
    for result in results:
        rows.append(
            [
                result.method,
                _STATUSES[result.status].render(lang),
                str(round(result.length, 2)),
                str(result.cells_seen),
                result.reason.render(lang) if result.reason else "",
            ]
        )
    return _table(rows, "<<>><")


def _measures(measures: Mapping[str, Any], lang: str) -> str:
    rows = []
    for key, label in _MEASURES.items():
        value = DIFFICULTY.labels.get(measures[key], measures[key])
        text = value.render(lang) if isinstance(value, Phrase) else str(value)
        rows.append([label.render(lang), "-" if value is None else text])
    return _table(rows, "<>")


def _table(rows: Sequence[Sequence[str]], alignments: str) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    template = "  ".join(map("{{:{}{}}}".format, alignments, widths))
    return "\n".join(template.format(*row).rstrip() for row in rows)


def _with_turtle(
    items: Sequence[Item], look: DrawOptions, captions: str | None = None
) -> None:
    from damier.window.turtle import show_with_turtle

    show_with_turtle(*_drawings(items, look, captions))
