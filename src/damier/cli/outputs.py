"""Where puzzles go: `-o`, `--key`, `--watch`, `--turtle`, the terminal or a pipe."""

import sys
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from damier.cli.parameters import CommandFlag, output_flag
from damier.cli.reports import print_json
from damier.core.errors import OptionError, OutputError, needs_output
from damier.core.files import check_outputs, output_format, write_files
from damier.core.language import _
from damier.core.notices import notify
from damier.core.options import Options
from damier.core.waiting import run_pass
from damier.picture.drawing import Drawing
from damier.picture.export import PICTURE_SUFFIXES, picture_files
from damier.picture.pages import captioned, paper_of
from damier.play.animation import Animation
from damier.play.movie import Movie
from damier.play.offline.page import PageOptions
from damier.puzzle.kind import TERMINAL, AnyKind

Item = tuple[Any, Any]
"""A puzzle, and its result or `None`."""

Paths = Annotated[
    Sequence[Path],
    output_flag(
        "FILE",
        _("Write a file, in the format of its extension. May repeat."),
        multiple=True,
    ),
]
KeyFile = Annotated[
    Path | None,
    CommandFlag(
        "--key",
        metavar="FILE",
        about=_("Write the organiser's pages: rules, hints and solution."),
        type=Path,
    ),
]
Watch = Annotated[
    bool, CommandFlag("--watch", about=_("Show it step by step, in a window."))
]
Turtle = Annotated[bool, CommandFlag("--turtle", about=_("Draw with Python's turtle."))]

_PASSES_TO_WRITE = 10  # Writing a cell takes far longer than searching it.


@dataclass
class Outputs:
    """All that a command was asked to write or show. Bad paths are refused at once."""

    kind: AnyKind
    draw_options: Options
    lang: str
    inputs: Collection[Path]
    paths: Sequence[Path]
    key: Path | None = None
    watch: bool = False
    turtle: bool = False
    can_animate: bool = False
    captions: bool = False
    """Whether pictures name the method that each shows."""
    page: PageOptions | None = None
    """Without it, no web page is offered."""
    pictures_only: bool = False
    suffixes: set[str] = field(init=False)

    def __post_init__(self) -> None:
        known = PICTURE_SUFFIXES if self.pictures_only else self.kind.suffixes
        known += (".gif",) * self.can_animate + (".html",) * bool(self.page)
        self.suffixes = {output_format(path, known) for path in self.paths}
        self.suffixes.update([".gif"] * self.watch, [".svg"] * self.turtle)
        key = [output_format(self.key, PICTURE_SUFFIXES)] if self.key else []
        self.kind.check_draw_options(self.draw_options, [*self.suffixes, *key])
        if self.page:
            self.page.check_used(self.suffixes)
        check_outputs([*self.paths, *filter(None, [self.key])], self.inputs)
        if self.watch:
            from damier.window.display import require_screen

            require_screen()

    @property
    def animated(self) -> bool:
        """Whether a GIF or a window is to show steps."""
        return ".gif" in self.suffixes

    def check(self, puzzles: Sequence[Any], must_print: bool = True) -> None:
        """Refuse what could not be shown of puzzles, or of the options of a new one."""
        if self.animated and len(puzzles) > 1:
            raise OptionError("watch", _("this needs a file that holds one puzzle"))
        in_terminal = must_print and not self.suffixes and sys.stdout.isatty()
        for puzzle in puzzles:
            self.kind.check_outputs(
                puzzle, [TERMINAL] if in_terminal else self.suffixes
            )

    def check_theme(self, options: Options, must_print: bool = True) -> None:
        """Refuse a theme that is neither shown nor kept, as it is in a pipe's JSON."""
        piped = must_print and not self.suffixes and not sys.stdout.isatty()
        if self.key or piped or self.suffixes - {".txt"}:
            return
        for name in options.changed():
            if name in self.kind.theme_options:
                raise needs_output(name, PICTURE_SUFFIXES)

    def write(self, items: Sequence[Item], panels: Sequence[Animation] = ()) -> None:
        """Write every file, or none."""
        rendered = [self._render(path, items, panels) for path in self.paths]
        printout = self.kind.printout
        if self.key:
            pages = [
                self.kind.key_pages(puzzle, self.draw_options, self.lang)
                for puzzle, _result in items
            ]
            rendered.append(self.kind.page_files(self.key, pages, self.draw_options))
        contents: dict[Path, bytes] = {}
        for files in rendered:
            for path in contents.keys() & files.keys():
                raise OutputError(_("two outputs have this name"), str(path))
            contents |= files
        write_files(contents, self.inputs)
        if printout and ".pdf" in self.suffixes:
            for puzzle, result in items:
                if not result and (
                    advice := printout.advice(puzzle, self.draw_options)
                ):
                    notify(advice)

    def show(self, items: Sequence[Item], panels: Sequence[Animation] = ()) -> None:
        """Open the windows asked for, and wait until they are closed."""
        if self.watch:
            from damier.window.watching import watch

            watch(panels, self.lang)
        if self.turtle:
            from damier.window.turtle import show_with_turtle

            show_with_turtle(*map(self._drawing, items))

    def deliver(self, items: Sequence[Item], panels: Sequence[Animation] = ()) -> None:
        """Write and show; with no output, draw in the terminal or pipe JSON."""
        self.write(items, panels)
        formats = self.kind.formats
        if not self.suffixes and sys.stdout.isatty():
            print("\n\n".join(formats.to_terminal(*item) for item in items))
        elif not self.suffixes:
            print_json(formats.document(*item) for item in items)
        self.show(items, panels)

    def _render(
        self, path: Path, items: Sequence[Item], panels: Sequence[Animation]
    ) -> dict[Path, bytes]:
        suffix = path.suffix.lower()
        if suffix == ".gif":
            return {path: Movie(panels, self.lang).gif}
        if suffix == ".html" and self.page:
            puzzles, hints = [puzzle for puzzle, _result in items], self.page.hints
            return {
                path: self.kind.web_page(puzzles, self.draw_options, self.lang, hints)
            }
        if self.captions and suffix in PICTURE_SUFFIXES:
            paper = paper_of(self.draw_options)
            return picture_files(path, [*map(self._drawing, items)], paper)
        cells = sum(rows * cols for rows, cols in (self.kind.size(p) for p, _ in items))
        render = partial(self.kind.files, path, items, self.draw_options)
        return run_pass(_("Writing"), cells * _PASSES_TO_WRITE, render)

    def _drawing(self, item: Item) -> Drawing:
        drawing = self.kind.draw(*item, **self.draw_options.changed())
        if not (self.captions and self.kind.comparing):
            return drawing
        lines = self.kind.comparing.methods.labels[item[1].method], item[1].summary
        return captioned(drawing, *(line.render(self.lang) for line in lines))
