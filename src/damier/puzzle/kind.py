"""A kind of puzzle, as one value: all that shared code knows of it."""

from collections.abc import Callable, Collection, Generator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, Generic

from damier.core.documents import json_lines
from damier.core.errors import DamierError, InputError, needs_output
from damier.core.files import output_format, write_files
from damier.core.language import Phrase, _, verbatim
from damier.core.limits import check_limit
from damier.core.notices import notify
from damier.core.options import LANGUAGE, Options
from damier.core.progress import task
from damier.core.source import PathLike, Source, read_source
from damier.core.status import Outcome, Status
from damier.core.values import unexpected
from damier.picture.drawing import Drawing
from damier.picture.export import PICTURE_SUFFIXES, picture_files
from damier.picture.flow import PageStyle
from damier.picture.pages import numbered
from damier.play.animation import Animation
from damier.play.game import Game
from damier.play.movie import Movie
from damier.play.offline.export import Exporting
from damier.play.offline.page import MAX_CELLS, Level, PageOptions, web_page
from damier.puzzle.answers import claims_unsolvable, read_answer
from damier.puzzle.checking import Checking, judge_claim, judge_moves
from damier.puzzle.columns import Columns, Pictures, Twin
from damier.puzzle.exercise import Exercise
from damier.puzzle.formats import Formats, Puzzle, Result
from damier.puzzle.parts import (
    Comparing,
    FormHints,
    Grading,
    Pointing,
    Printout,
    Showing,
    Theming,
    Watching,
)
from damier.puzzle.prompts import MAX_CELLS_PROMPTED, Prompting
from damier.puzzle.queries import Query
from damier.puzzle.replay import MAX_PANELS, replay, with_words
from damier.puzzle.secrecy import OrganiserKey, Secrecy, key_pages, no_solution
from damier.puzzle.verdict import Verdict
from damier.puzzle.worksheet import Worksheet

SUFFIXES = (".txt", ".json", *PICTURE_SUFFIXES)
"""The extensions of the files that any kind writes."""
TERMINAL = "terminal"
"""Stands among extensions for a drawing in characters."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Kind(Generic[Puzzle, Result]):
    """A puzzle's options, functions and formats, then the parts that it may have.

    `generate`, `solve` and `draw` are the library's own, and take options as keywords.
    """

    name: str
    title: Phrase
    noun: Phrase
    model: type[Puzzle]
    size: Callable[[Puzzle], tuple[int, int]]
    new_options: type[Options]
    generate: Callable[..., Puzzle]
    solve_options: type[Options] = Options
    solve: Callable[..., Result]
    draw_options: type[Options] = Options
    draw: Callable[..., Drawing]
    formats: Formats[Puzzle, Result]
    game: type[Game]

    # Solving
    as_solved: Callable[[Puzzle, Any], Puzzle] = lambda puzzle, _options: puzzle
    """Returns the puzzle that some solving options solve."""
    solve_batch: Callable[..., Generator[Result, None, None]] | None = None
    """Takes puzzles and a number of cores, and yields their results in order."""
    comparing: Comparing | None = None
    querying: Callable[[Puzzle, Source, Any], list[Query]] | None = None
    """Answers a file of queries on one puzzle, given the solving options."""
    steps: Callable[[Result], Sequence[Phrase] | None] = lambda _result: None
    """Returns the reasoning behind a result, if that was asked for."""
    faults: Callable[[Result], Sequence[Phrase]] = lambda _result: ()
    """Returns what solving found wrong with a puzzle."""

    # Judging answers
    checking: Checking | None = None
    """Without it, an answer is the numbers of the moves of its game's rules."""
    exercises: Sequence[Exercise] = ()
    """The functions that `check --run` looks for in a program."""
    prompting: Prompting | None = None

    # Books and datasets
    grading: Grading | None = None
    columns: Columns | None = None
    unsolvable_twin: Twin | None = None
    pictures: Pictures | None = None
    """Without it, a dataset's pictures are those of `draw`."""

    # Files and paper
    check_outputs: Callable[[Any, Collection[str]], None] = lambda *_request: None
    """Refuses, before the work, a puzzle or options of `new` that an extension, or the
    `TERMINAL`, could not hold."""
    check_question: Callable[[Any, Any, Collection[str]], None] = lambda *_request: None
    """Takes options of `new` and of drawing, and extensions. Refuses what would be
    too fine only without its solution."""
    draw_pages: Callable[[Puzzle, Any, Any, str], Sequence[Drawing]] | None = None
    """Stands in for `draw` in files: takes a result, options and the extension too."""
    draw_cut_out: Callable[[Puzzle, Any], Drawing] | None = None
    worksheet: Worksheet | None = None
    """Without it, a book shows what `draw` gives, under the grading's instruction."""
    printout: Printout | None = None
    theming: Theming | None = None
    secrecy: Secrecy | None = None

    # Screens
    showing: Showing | None = None
    watching: Watching | None = None
    exporting: Exporting | None = None
    pointing: Pointing | None = None
    form: FormHints = FormHints()  # noqa: RUF009
    screen_options: tuple[str, ...] = ()
    """The drawing options that count in a game or an animation."""
    turtle: bool = False
    """Whether its drawings are lines that Python's turtle can trace."""

    def __post_init__(self) -> None:
        # Notebooks ask the puzzle for its picture, but a model knows no drawing.
        model: Any = self.model
        model._repr_svg_ = lambda puzzle: self.draw(puzzle)._repr_svg_()

    @property
    def suffixes(self) -> tuple[str, ...]:
        """The endings of the files that a puzzle can be saved as."""
        return (*SUFFIXES, *self.formats.other_texts)

    def load_all(self, file: PathLike | Source, /, **options: Any) -> list[Puzzle]:
        """Read every puzzle in a file."""
        reading = self.formats.options.build(options)
        return self.formats.read(read_source(file), reading)

    def load(self, file: PathLike | Source, /, **options: Any) -> Puzzle:
        """Read the one puzzle in a file."""
        source = read_source(file)
        puzzles = self.load_all(source, **options)
        if len(puzzles) > 1:
            cause = _(
                "it holds {count} puzzles, not one: read them with load_all",
                count=len(puzzles),
            )
            raise InputError(cause, source.name)
        return puzzles[0]

    def solve_all(
        self, puzzles: Sequence[Puzzle], jobs: int | None = None, **options: Any
    ) -> Generator[Result, None, None]:
        """Yield each puzzle's result, in order."""
        if self.solve_batch:
            yield from self.solve_batch(puzzles, jobs, **options)
            return
        with task(_("Solving"), len(puzzles)) as work:
            yield from (self.solve(each, **options) for each in work.track(puzzles))

    @property
    def check_options(self) -> type[Options]:
        """The options of `check`, beside those of reading."""
        return self.checking.options if self.checking else Options

    def check(self, puzzle: Puzzle, answer: object, /, **options: Any) -> Verdict:
        """Say whether an answer is right, and find its first fault if not.

        An answer is text, a list, a `Path` or a result. One that cannot be read is
        wrong. The options are those of reading, and the kind's `check_options`.
        """
        self._check_type(puzzle)
        checking, formats = self.checking, self.formats
        reading = {
            k: options.pop(k) for k in formats.options.declared() if k in options
        }
        puzzle = formats.adjust(formats.options.build(reading), puzzle)
        puzzle = self.as_solved(puzzle, self.solve_options())
        chosen = self.check_options.build(options)
        if checking and checking.premise:
            notify(checking.premise(puzzle))
        if checking:
            checking.require(puzzle)
        if isinstance(answer, self.model):
            answer = formats.to_json(answer)
        try:
            text, fields = read_answer(answer, checking.key if checking else "moves")
            if claims_unsolvable(text):
                quick = checking and checking.status
                status = quick(puzzle) if quick else self.solve(puzzle).status
                return judge_claim(puzzle, status)
            if not checking:
                return judge_moves(self.game.start(puzzle).rules, text)
            # A result says for itself how it is written.
            stated = {key: fields[key] for key in chosen.declared() if key in fields}
            verdict = checking.judge(puzzle, text, replace(chosen, **stated))
        except DamierError as error:
            return Verdict(puzzle, reason=error.cause)
        return checking.rated(verdict)

    def prompt(self, puzzle: Puzzle, /, lang: str = "en") -> str:
        """Return the rules, a puzzle and the form of its answer, for a language model.

        `check` takes the model's whole reply.
        """
        self._check_type(puzzle)
        if not self.prompting:
            raise InputError(_("this kind of puzzle has no prompt"))
        rows, cols = self.size(puzzle)
        check_limit(rows * cols, MAX_CELLS_PROMPTED, _("cells in a prompt"))
        puzzle = self.as_solved(puzzle, self.solve_options())
        return self.prompting.prompt(puzzle, LANGUAGE.convert(lang))

    def replays(
        self, verdicts: Sequence[Verdict], options: Options, names: Sequence[str] = ()
    ) -> list[Animation]:
        """Return answers played side by side; several take their names for titles."""
        check_limit(len(verdicts), MAX_PANELS, _("answers in an animation"))
        panels = [replay(self.game.start(v.puzzle, options), v) for v in verdicts]
        if len(names) < 2:
            return panels
        titled = zip(panels, map(verbatim, names), strict=True)
        return [replace(panel, title=title) for panel, title in titled]

    def animate(
        self,
        puzzle: Puzzle,
        results: Result | Verdict | Sequence[Result | Verdict] | None = None,
        /,
        **options: Any,
    ) -> Movie:
        """Return results or verdicts played side by side; with none, a solution.

        The options are `lang`, and those of drawing that count on a screen.
        """
        self._check_type(puzzle)
        lang = LANGUAGE.convert(options.pop("lang", "en"))
        chosen = self.draw_options.build(options)
        self.check_draw_options(chosen, [".gif"])
        self.check_outputs(puzzle, [".gif"])
        found = self.solve(puzzle) if results is None else results
        shown: Sequence[Any] = found if isinstance(found, Sequence) else [found]
        if not shown or not all(isinstance(each, Outcome | Verdict) for each in shown):
            raise unexpected(_("results or verdicts"), results)
        check_limit(len(shown), MAX_PANELS, _("answers in an animation"))
        panels = []
        for each in shown:
            if self.watching and not isinstance(each, Verdict):
                panels.append(self.watching.solving(puzzle, each, chosen))
            else:
                verdict = (
                    each if isinstance(each, Verdict) else self.check(puzzle, each)
                )
                panels += self.replays([verdict], chosen)
        return Movie(panels, lang)

    def draw_verdict(
        self, verdict: Verdict, options: Options, lang: str, name: str = ""
    ) -> Drawing:
        """Return an answer's picture, above its name and its verdict in words."""
        shown = verdict if self.checking else None
        drawing = self.draw(verdict.puzzle, shown, **options.changed())
        return with_words(
            drawing, verdict, name, lang, vars(options).get("plain", False)
        )

    def verdict_files(
        self,
        path: Path,
        verdicts: Sequence[Verdict],
        options: Options,
        lang: str,
        names: Sequence[str] = (),
    ) -> dict[Path, bytes]:
        """Return the pictures, or the GIF, of answers as far as their faults."""
        if output_format(path, (*PICTURE_SUFFIXES, ".gif")) == ".gif":
            return {path: Movie(self.replays(verdicts, options, names), lang).gif}
        named = zip(verdicts, names if len(names) > 1 else [""], strict=True)
        pages = [self.draw_verdict(each, options, lang, name) for each, name in named]
        return picture_files(path, pages, vars(options).get("paper", "a4"))

    def save(
        self,
        puzzle: Puzzle,
        path: PathLike,
        result: Result | Verdict | None = None,
        **options: Any,
    ) -> None:
        """Write a puzzle, and any result or verdict, in the extension's format.

        A GIF shows how the result was found, or else how the puzzle is solved. A
        `.html` page plays it, and takes `hints`.
        """
        self._check_type(puzzle)
        path, lang = Path(path), LANGUAGE.convert(options.get("lang", "en"))
        page, suffix = PageOptions(options.pop("hints", None)), path.suffix.lower()
        playable = suffix == ".html"
        page.check_used([suffix])
        if playable and result is not None:
            raise InputError(_("a web page is for playing, and shows no result"))
        worded = playable or isinstance(result, Verdict)
        chosen = self.draw_options.build(self._drawn(options) if worded else options)
        self.check_draw_options(chosen, [suffix])
        self.check_outputs(puzzle, [suffix])
        if playable:
            write_files({path: self.web_page([puzzle], chosen, lang, page.hints)})
        elif isinstance(result, Verdict):
            write_files(self.verdict_files(path, [result], chosen, lang))
        elif self.watching and suffix == ".gif":
            panel = self.watching.solving(puzzle, result or self.solve(puzzle), chosen)
            Movie([panel], lang).save(path)
        else:
            write_files(self.files(path, [(puzzle, result)], chosen))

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
        looks = vars(draw_options)
        style = PageStyle(looks.get("paper", "a4"), looks.get("plain", False), lang)
        return [*key_pages(key._replace(secret=key.secret or secret), rules, style)]

    def save_key(self, puzzle: Puzzle, path: PathLike, **options: Any) -> None:
        """Write the organiser's pages: rules, hints and solution."""
        self._check_type(puzzle)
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

    @property
    def theme_options(self) -> Collection[str]:
        """The options of `new`, and of reading, that only decorate."""
        return self.theming.options.declared() if self.theming else ()

    @property
    def human_options(self) -> Collection[str]:
        """The options of `new` that a dataset has no use for: looks and secrets."""
        return [*self.theme_options, *(self.secrecy.labels if self.secrecy else ())]

    def check_theme(self, options: Options, suffixes: Collection[str]) -> None:
        """Refuse a theme where there is no output but text."""
        for name in options.changed():
            if name in self.theme_options and {*suffixes} <= {".txt"}:
                raise needs_output(name, PICTURE_SUFFIXES)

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
        paper = vars(draw_options).get("paper", "a4")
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

    def _check_type(self, puzzle: object) -> None:
        if not isinstance(puzzle, self.model):
            raise unexpected(self.noun, type(puzzle).__name__)

    def _drawn(self, options: dict[str, Any]) -> dict[str, Any]:
        """Leave out `lang`, where it is only for the words around the puzzle."""
        worded = "lang" in self.draw_options.declared()
        return {k: v for k, v in options.items() if k != "lang" or worded}


AnyKind = Kind[Any, Any]
