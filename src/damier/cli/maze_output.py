"""What `damier maze` prints and writes."""

import json
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from damier import maze as mazes
from damier.cli.console import say
from damier.cli.puzzles import render_files
from damier.cli.reports import Row, table
from damier.core.files import output_format, write_files
from damier.core.language import _
from damier.core.notices import notify
from damier.core.options import DIFFICULTY
from damier.core.progress import task
from damier.core.status import Status, verdict
from damier.core.waiting import run_pass
from damier.grid.shapes import Grid
from damier.kinds import KINDS
from damier.maze import DrawOptions, Maze, Result
from damier.maze.draw import captioned, render
from damier.maze.draw.layout import check_drawable
from damier.maze.draw.terminal import TOO_LARGE, fits_terminal, to_terminal
from damier.maze.formats.codes import check_codable
from damier.maze.options.solve import METHOD
from damier.picture.drawing import Drawing
from damier.picture.export import PICTURE_SUFFIXES, SUFFIXES, picture_files

Item = tuple[Maze, Result | None]

KIND = KINDS["maze"]

_PASSES_TO_WRITE = 10  # Drawing a cell takes far longer than searching it.
_POSITIONS_A_PIECE = 100_000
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


def check_room(grid: Grid, blocks: bool, files: Sequence[Path], turtle: bool) -> None:
    """Refuse, before the work, a maze that an output could not hold."""
    suffixes = {output_format(path, SUFFIXES) for path in files}
    if ".txt" in suffixes:
        check_codable(grid, blocks)
    if turtle or suffixes.intersection(PICTURE_SUFFIXES):
        check_drawable(grid)


def write_outputs(
    items: Sequence[Item],
    files: Sequence[Path],
    draw_options: DrawOptions,
    inputs: Sequence[Path],
    captions: str | None = None,
) -> None:
    """Write the files asked for; `captions` is the language of any on pictures."""

    def contents(path: Path) -> dict[Path, bytes]:
        suffix = output_format(path, SUFFIXES)
        if suffix == ".json":
            lines = ["".join(_json_pieces(_document(*item))) + "\n" for item in items]
            return {path: "".join(lines).encode()}
        if captions and suffix in PICTURE_SUFFIXES:
            return picture_files(
                path, _drawings(items, draw_options, captions), draw_options.paper
            )
        return render_files(KIND, items, [path], draw_options)

    size = sum(
        maze.grid.size + (len(result.path) if result else 0) for maze, result in items
    )
    rendered: dict[Path, bytes] = {}
    for path in files:
        rendered |= run_pass(_("Writing"), size * _PASSES_TO_WRITE, contents, path)
    write_files(rendered, inputs)


def _drawings(
    items: Sequence[Item], draw_options: DrawOptions, captions: str | None
) -> list[Drawing]:
    drawings = []
    for maze, result in items:
        drawing = render(maze, result, draw_options)
        if result and captions:
            lines = METHOD.labels[result.method], result.summary
            drawing = captioned(drawing, *(line.render(captions) for line in lines))
        drawings.append(drawing)
    return drawings


def report(items: Sequence[tuple[Maze, Result]], lang: str, drawn: bool) -> None:
    """Say how each walk ended, and show it unless it is drawn elsewhere."""
    for maze, result in items:
        words = verdict(result).render(lang)
        if not (drawn or sys.stdout.isatty()):
            print_long_json(_document(maze, result))
            say(words)
            continue
        if not drawn and fits_terminal(maze.grid, maze.blocks):
            print(to_terminal(maze, result))
        elif not drawn:
            notify(TOO_LARGE)
        print(words)


def print_long_json(fields: dict[str, Any]) -> None:
    """Print an object on one line, a piece at a time: a walk may have 10⁸ steps."""
    with task(_("Writing")) as work:
        sys.stdout.writelines(work.track(_json_pieces(fields)))
    print(flush=True)


def _document(maze: Maze, result: Result | None) -> dict[str, Any]:
    """Do as `WRITER.document`, but leave the walk as an array."""
    return mazes.WRITER.to_json(maze) | ({"result": result.fields()} if result else {})


def _json_pieces(value: Any) -> Iterator[str]:
    if isinstance(value, np.ndarray):
        yield "["
        for first in range(0, len(value), _POSITIONS_A_PIECE):
            part = value[first : first + _POSITIONS_A_PIECE]
            text = ", [%d, %d]" * len(part) % tuple(part.ravel().tolist())
            yield text if first else text.removeprefix(", ")
        yield "]"
    elif isinstance(value, dict) and value:
        for index, (key, item) in enumerate(value.items()):
            yield f'{", " if index else "{"}"{key}": '
            yield from _json_pieces(item)
        yield "}"
    else:
        yield json.dumps(value, ensure_ascii=False)


def comparison_table(results: Sequence[Result], lang: str) -> str:
    """Return a row for each method."""
    titles = _("Method"), _("Result"), _("Length"), _("Cells seen"), _("Why")
    rows = [
        (
            result.method,
            _STATUSES[result.status],
            round(result.length, 2),
            result.cells_seen,
            result.reason or "",
        )
        for result in results
    ]
    return table([titles, *rows], "<<>><", lang)


def measure_rows(measures: Mapping[str, Any]) -> Iterator[Row]:
    """Yield a row for each of the measures that `--json` would print."""
    for key, name in _MEASURES.items():
        value = measures[key]
        yield name, "-" if value is None else DIFFICULTY.labels.get(value, value)


def trace_with_turtle(
    items: Sequence[Item], draw_options: DrawOptions, captions: str | None = None
) -> None:
    """Draw side by side, and wait until the window is closed."""
    from damier.window.turtle import show_with_turtle

    show_with_turtle(*_drawings(items, draw_options, captions))
