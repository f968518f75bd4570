"""What the four puzzles' commands share: FILE, `-o`, `--json` and the exit status."""

import logging
import sys
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from damier.core.documents import json_lines
from damier.core.files import check_outputs, output_format, write_files
from damier.core.options import Options
from damier.core.source import Source, read_source, read_stream
from damier.core.status import Outcome, Status
from damier.kinds import Kind
from damier.picture.export import SUFFIXES

InputFile = Annotated[
    str, typer.Argument(metavar="FILE", help="The puzzle; - is standard input.")
]
Outputs = Annotated[
    list[Path] | None,
    typer.Option(
        "-o",
        "--output",
        metavar="FILE",
        help="Write a file, in the format of its extension. May repeat.",
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object a puzzle.")]

log = logging.getLogger(__name__)


def read_input(file: str) -> Source:
    """Read FILE, or standard input for `-`."""
    if file == "-":
        return Source("<stdin>", read_stream(sys.stdin.buffer, "<stdin>"))
    return read_source(file)


def inputs_of(*origins: Source | Options) -> list[Path]:
    """Return the files that a command has read, which it must not overwrite."""
    paths: list[Path | None] = []
    for origin in origins:
        paths += [origin.path] if isinstance(origin, Source) else origin.inputs()
    return [path for path in paths if path]


def vet_outputs(
    outputs: Sequence[Path] | None,
    inputs: Collection[Path] = (),
    suffixes: Collection[str] = SUFFIXES,
) -> list[Path]:
    """Return the `-o` paths, having refused bad ones before any work is done."""
    paths = list(outputs or ())
    for path in paths:
        output_format(path, suffixes)
    check_outputs(paths, inputs)
    return paths


def render_files(
    kind: Kind,
    items: Sequence[tuple[Any, Any]],
    outputs: Iterable[Path],
    draw_options: Options,
) -> dict[Path, bytes]:
    """Return the content of every output, for pairs of puzzle and result."""
    contents: dict[Path, bytes] = {}
    for path in outputs:
        contents |= kind.package.WRITER.files(path, items, draw_options)
        log.info("rendered %s", path)
    return contents


def deliver(
    kind: Kind,
    items: Sequence[tuple[Any, Any]],
    outputs: Sequence[Path],
    draw_options: Options,
    inputs: Collection[Path] = (),
) -> None:
    """Write the outputs; with none, draw in the terminal, or put JSON in a pipe."""
    writer = kind.package.WRITER
    if outputs:
        write_files(render_files(kind, items, outputs, draw_options), inputs)
    elif sys.stdout.isatty():
        print("\n\n".join(writer.to_terminal(*item) for item in items))
    else:
        print_json(writer.document(*item) for item in items)


def print_json(objects: Iterable[object]) -> None:
    """Print one object a line, each as soon as it is ready."""
    for value in objects:
        print(json_lines([value]), end="", flush=True)


def exit_status(results: Iterable[Outcome]) -> int:
    """Return 0 if all are solved, or else 1."""
    return int(any(result.status != Status.SOLVED for result in results))
