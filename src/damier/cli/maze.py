"""`damier maze`: new, show, solve, stats and play."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

import typer

from damier import maze as mazes
from damier.cli.commands import command, new_app, seeded
from damier.cli.console import say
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
from damier.cli.watch import Watch, vet_screening
from damier.core.errors import InputError, OptionError
from damier.core.language import Phrase, _
from damier.core.options import DIFFICULTY, Options, option
from damier.core.source import Source
from damier.core.status import Status
from damier.kinds import KINDS
from damier.maze import METHODS, DrawOptions, Maze, NewOptions, Result, SolveOptions
from damier.maze.draw import render
from damier.maze.draw.terminal import fits_terminal
from damier.maze.model import Position
from damier.maze.options.solve import METHOD, RANDOM_METHODS

Item = tuple[Maze, Result | None]

KIND = KINDS["maze"]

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
    options = seeded(options, lang)
    if screening:
        from damier.maze.watch import watch_carving

        panel = watch_carving(options)
    maze = mazes.generate(**options.changed())
    items = [(maze, mazes.solve(maze) if solved else None)]
    if files or not (screening or turtle):
        deliver(KIND, items, files, look, inputs)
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
    if files or not turtle:
        deliver(KIND, items, files, look, inputs)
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
    if files:
        deliver(KIND, items, files, look, inputs)
    if as_json:
        print_json(result.to_json(lang) for _maze, result in items)
    elif len(names) > 1:
        print("\n\n".join(_comparison(results, lang) for results in attempts))
    else:
        _report(items, look, lang, drawn=bool(files or screening or turtle))
    if screening:
        screening.show(panels, lang)
    if turtle:
        _with_turtle(items, look)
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


def _report(
    items: Sequence[tuple[Maze, Result]], look: DrawOptions, lang: str, drawn: bool
) -> None:
    """Say how each walk ended, and show it unless it is drawn elsewhere."""
    for maze, result in items:
        verdict = _verdict(result).render(lang)
        if drawn or sys.stdout.isatty():
            if not drawn and fits_terminal(maze):
                deliver(KIND, [(maze, result)], [], look)
            print(verdict)
        else:
            deliver(KIND, [(maze, result)], [], look)
            if result.reason:
                say(verdict)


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


def _with_turtle(items: Sequence[Item], look: DrawOptions) -> None:
    from damier.window.turtle import show_with_turtle

    show_with_turtle(*(render(*item, look) for item in items))
