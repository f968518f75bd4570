"""Writing any puzzle: as text, pictures, an animation, a key or a web page."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from damier.core.arguments import check_type
from damier.core.documents import json_lines
from damier.core.errors import InputError, needs_output
from damier.core.files import output_format, write_files
from damier.core.language import _, verbatim
from damier.core.limits import check_limit
from damier.core.options import LANGUAGE, Options
from damier.core.source import PathLike
from damier.core.status import Status
from damier.picture.drawing import Drawing
from damier.picture.export import PICTURE_SUFFIXES, picture_files
from damier.picture.flow import PageStyle
from damier.picture.pages import numbered, paper_of
from damier.play.animation import Animation
from damier.play.offline.page import MAX_CELLS, Level, web_page
from damier.puzzle.declaration import Declaration
from damier.puzzle.formats import Puzzle, Result
from damier.puzzle.replay import check_panels, replay, with_words
from damier.puzzle.secrecy import OrganiserKey, key_pages, no_solution
from damier.puzzle.verdict import Verdict

SUFFIXES = (".txt", ".json", *PICTURE_SUFFIXES)
"""The extensions of the files that any kind writes."""


class Writer(Declaration[Puzzle, Result]):
    """The files that a declared puzzle can be written as."""

    @property
    def suffixes(self) -> tuple[str, ...]:
        """The endings of the files that a puzzle can be saved as."""
        return (*SUFFIXES, *self.formats.other_texts)

    def files(
        self,
        path: Path,
        items: Sequence[tuple[Puzzle, Result | None]],
        draw_options: Options,
    ) -> dict[Path, bytes]:
        """Return the content of each file that `-o path` stands for."""
        suffix, formats = output_format(path, self.suffixes), self.formats
        if suffix in formats.other_texts:
            return {path: formats.other_texts[suffix](items).encode()}
        if suffix == ".txt":
            return {path: formats.to_text(items).encode()}
        if suffix == ".json":
            documents = (formats.document(*item) for item in items)
            return {path: json_lines(documents).encode()}
        pages = [self.pages(*item, draw_options, suffix) for item in items]
        return self.page_files(path, pages, draw_options)

    def page_files(
        self, path: Path, puzzles: Sequence[Sequence[Drawing]], draw_options: Options
    ) -> dict[Path, bytes]:
        """Return the files of each puzzle's pages, numbered so that a key matches."""
        paper = paper_of(draw_options)
        # A printout's sheets are cut up, and fill their paper.
        if puzzles[1:] and path.suffix.lower() == ".pdf" and not self.printout:
            return picture_files(path, numbered(puzzles, paper))
        return picture_files(path, [page for each in puzzles for page in each], paper)

    def pages(
        self, puzzle: Puzzle, result: Result | None, draw_options: Options, suffix: str
    ) -> Sequence[Drawing]:
        """Return a puzzle's pictures for a type of file."""
        if self.draw_pages:
            return self.draw_pages(puzzle, result, draw_options, suffix)
        return [self.draw(puzzle, result, **draw_options.changed())]

    def replays(
        self, verdicts: Sequence[Verdict], options: Options, names: Sequence[str] = ()
    ) -> list[Animation]:
        """Return answers played side by side; several take their names for titles."""
        check_panels(len(verdicts))
        panels = [replay(self.game.start(v.puzzle, options), v) for v in verdicts]
        if len(names) < 2:
            return panels
        titled = zip(panels, map(verbatim, names), strict=True)
        return [replace(panel, title=title) for panel, title in titled]

    def draw_verdict(
        self, verdict: Verdict, options: Options, lang: str, name: str = ""
    ) -> Drawing:
        """Return an answer's picture, above its name and its verdict in words."""
        shown = verdict if self.checking else None
        drawing = self.draw(verdict.puzzle, shown, **options.changed())
        return with_words(drawing, verdict, name, lang, _is_plain(options))

    def verdict_files(
        self,
        path: Path,
        verdicts: Sequence[Verdict],
        options: Options,
        lang: str,
        names: Sequence[str] = (),
    ) -> dict[Path, bytes]:
        """Return the pictures of answers, as far as their faults."""
        named = zip(verdicts, names if len(names) > 1 else [""], strict=True)
        pages = [self.draw_verdict(each, options, lang, name) for each, name in named]
        return picture_files(path, pages, paper_of(options))

    def key_pages(
        self, puzzle: Puzzle, draw_options: Options, lang: str, secret: str = ""
    ) -> Sequence[Drawing]:
        """Return the organiser's pages. `secret` is for a puzzle that keeps no text."""
        if self.printout:
            return self.printout.key_pages(puzzle, **draw_options.changed())
        puzzle = self.as_solved(puzzle, self.solve_options())
        solving = self.form.repeatable(puzzle, self.solve_options())
        result: Any = self.solve(puzzle, **solving.changed())
        if result.status != Status.SOLVED:
            raise no_solution(result)
        if self.secrecy and self.secrecy.key:
            key = self.secrecy.key(puzzle, result, draw_options)
            rules = self.secrecy.handout(puzzle, draw_options).rules
        else:
            key = OrganiserKey((), self.draw(puzzle, result, **draw_options.changed()))
            rules = [self.game.start(puzzle).goal]
        style = PageStyle(paper_of(draw_options), _is_plain(draw_options), lang)
        return [*key_pages(key._replace(secret=key.secret or secret), rules, style)]

    def save_key(self, puzzle: Puzzle, path: PathLike, **options: Any) -> None:
        """Write the organiser's pages: rules, hints and solution."""
        check_type(puzzle, self.model)
        lang = LANGUAGE.convert(options.get("lang", "en"))
        chosen = self.draw_options.build(self._drawn(options))
        pages = self.key_pages(puzzle, chosen, lang)
        write_files(picture_files(Path(path), pages))

    def level(
        self, puzzle: Puzzle, draw_options: Options | None = None, **details: Any
    ) -> Level:
        """Return a puzzle for `web_page`. The details are the fields of `Level`."""
        if not self.exporting:
            raise InputError(_("this kind of puzzle cannot be played in a web page"))
        rows, cols = self.size(puzzle)
        check_limit(rows * cols, MAX_CELLS, _("cells in a web page"))
        start = partial(self.game.start, puzzle, draw_options)
        return Level(start, self.exporting, **details)

    def web_page(
        self, puzzles: Sequence[Puzzle], draw_options: Options, lang: str, hints: bool
    ) -> bytes:
        """Return a page that plays puzzles, in any order."""
        levels = [self.level(puzzle, draw_options) for puzzle in puzzles]
        title = self.title.render(lang) if len(levels) > 1 else ""
        return web_page(levels, title, lang, hints)

    def check_draw_options(self, options: Options, suffixes: Collection[str]) -> None:
        """Refuse a drawing option that no file of these types would show."""
        for name in options.changed():
            users = [
                *PICTURE_SUFFIXES,
                *[".gif", ".html"] * (name in self.screen_options),
            ]
            if name == "paper" and not self.printout:  # Its pictures are all pages.
                users = [".pdf"]
            if name != "lang" and {*users}.isdisjoint(suffixes):
                raise needs_output(name, users)

    def _drawn(self, options: dict[str, Any]) -> dict[str, Any]:
        """Leave out `lang`, where it is only for the words around the puzzle."""
        worded = "lang" in self.draw_options.declared()
        return {k: v for k, v in options.items() if k != "lang" or worded}


def _is_plain(options: Options) -> bool:
    """Say whether drawing options have `plain`, and ask for it."""
    return bool(vars(options).get("plain"))
