"""Turning puzzles into the files that an extension asks for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from damier.core.documents import json_lines
from damier.core.files import output_format, write_files
from damier.core.language import _
from damier.core.options import Options
from damier.core.progress import task
from damier.core.source import PathLike
from damier.core.stamps import numbered_files
from damier.core.status import Outcome
from damier.core.waiting import in_thread, result_of
from damier.picture.drawing import Drawing
from damier.picture.pages import on_paper
from damier.picture.svg import to_svg

PICTURE_SUFFIXES = (".svg", ".png", ".pdf")
SUFFIXES = (".txt", ".json", *PICTURE_SUFFIXES)


Puzzle = TypeVar("Puzzle")
Result = TypeVar("Result", bound=Outcome)
Look = TypeVar("Look", bound=Options)


def picture_files(
    path: Path, drawings: Sequence[Drawing], paper: str = "a4"
) -> dict[Path, bytes]:
    """Return one PDF of all the drawings, or else a numbered file for each."""
    suffix = output_format(path, PICTURE_SUFFIXES)

    def render() -> list[bytes]:
        if suffix == ".pdf":
            from damier.picture.pdf import to_pdf

            return [to_pdf(on_paper(each, paper) for each in work.track(drawings))]
        if suffix == ".png":
            from damier.picture.png import to_png

            return [to_png(drawing) for drawing in work.track(drawings)]
        return [to_svg(drawing).encode() for drawing in work.track(drawings)]

    with task(_("Drawing"), len(drawings)) as work:
        contents = result_of(in_thread(render), work)
    if len(contents) == 1:
        return {path: contents[0]}
    return numbered_files(path, dict(enumerate(contents, 1)))


@dataclass(frozen=True)
class Writer(Generic[Puzzle, Result, Look]):
    """One kind of puzzle's ways of being written. A result may be `None`."""

    draw_options: type[Look]
    to_json: Callable[[Puzzle], dict[str, Any]]
    to_text: Callable[[Sequence[tuple[Puzzle, Result | None]]], str]
    to_terminal: Callable[[Puzzle, Result | None], str]
    to_drawings: Callable[[Puzzle, Result | None, Look, str], Sequence[Drawing]]
    """Its last argument is the extension: a PDF may differ from a PNG."""

    def document(self, puzzle: Puzzle, result: Result | None) -> dict[str, Any]:
        """Return a puzzle's JSON object, with its result if there is one."""
        return self.to_json(puzzle) | ({"result": result.to_json()} if result else {})

    def files(
        self,
        path: Path,
        items: Sequence[tuple[Puzzle, Result | None]],
        draw_options: Look,
    ) -> dict[Path, bytes]:
        """Return the content of each file that `-o path` stands for."""
        suffix = output_format(path, SUFFIXES)
        if suffix == ".txt":
            return {path: self.to_text(items).encode()}
        if suffix == ".json":
            return {path: json_lines(self.document(*item) for item in items).encode()}
        drawings = [
            drawing
            for puzzle, result in items
            for drawing in self.to_drawings(puzzle, result, draw_options, suffix)
        ]
        return picture_files(path, drawings, getattr(draw_options, "paper", "a4"))

    def save(
        self,
        puzzle: Puzzle,
        path: PathLike,
        result: Result | None = None,
        **draw_options: Any,
    ) -> None:
        """Write a puzzle, and its result if given, in the extension's format."""
        write_files(
            self.files(
                Path(path), [(puzzle, result)], self.draw_options.build(draw_options)
            )
        )
