"""A kind of puzzle, as one value: all that shared code knows of it."""

from collections.abc import Generator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from damier.core.arguments import check_type
from damier.core.errors import DamierError, InputError, unexpected
from damier.core.files import write_files
from damier.core.language import _
from damier.core.limits import check_limit
from damier.core.notices import notify
from damier.core.options import LANGUAGE
from damier.core.progress import task
from damier.core.source import PathLike, Source, read_source
from damier.core.status import Outcome
from damier.play.movie import Movie
from damier.play.offline.page import PageOptions
from damier.puzzle.answers import claims_unsolvable, read_answer
from damier.puzzle.checking import judge_claim, judge_moves
from damier.puzzle.formats import Puzzle, Result
from damier.puzzle.prompts import MAX_CELLS_PROMPTED
from damier.puzzle.replay import check_panels
from damier.puzzle.verdict import Verdict
from damier.puzzle.writer import Writer

TERMINAL = "terminal"
"""Stands among extensions for a drawing in characters."""


class Kind(Writer[Puzzle, Result]):
    """A puzzle's `Declaration`, and each verb of the library that follows from it."""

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
        check_type(puzzle, self.model)
        path, lang = Path(path), LANGUAGE.convert(options.get("lang", "en"))
        page, suffix = PageOptions(options.pop("hints", None)), path.suffix.lower()
        page.check_used([suffix])
        if suffix == ".gif":
            self.animate(puzzle, result, **options).save(path)
            return
        playable = suffix == ".html"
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
        else:
            write_files(self.files(path, [(puzzle, result)], chosen))

    def solve_all(
        self, puzzles: Sequence[Puzzle], jobs: int | None = None, **options: Any
    ) -> Generator[Result, None, None]:
        """Yield each puzzle's result, in order."""
        if self.solve_batch:
            yield from self.solve_batch(puzzles, jobs, **options)
            return
        with task(_("Solving"), len(puzzles)) as work:
            yield from (self.solve(each, **options) for each in work.track(puzzles))

    def check(self, puzzle: Puzzle, answer: object, /, **options: Any) -> Verdict:
        """Say whether an answer is right, and find its first fault if not.

        An answer is text, a list, a `Path` or a result. One that cannot be read is
        wrong. The options are those of reading, and the kind's `check_options`.
        """
        check_type(puzzle, self.model)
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
        check_type(puzzle, self.model)
        if not self.prompting:
            raise InputError(_("this kind of puzzle has no prompt"))
        rows, cols = self.size(puzzle)
        check_limit(rows * cols, MAX_CELLS_PROMPTED, _("cells in a prompt"))
        puzzle = self.as_solved(puzzle, self.solve_options())
        return self.prompting.prompt(puzzle, LANGUAGE.convert(lang))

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
        check_type(puzzle, self.model)
        lang = LANGUAGE.convert(options.get("lang", "en"))
        chosen = self.draw_options.build(self._drawn(options))
        self.check_draw_options(chosen, [".gif"])
        self.check_outputs(puzzle, [".gif"])
        found = self.solve(puzzle) if results is None else results
        shown: Sequence[Any] = found if isinstance(found, Sequence) else [found]
        if not shown or not all(isinstance(each, Outcome | Verdict) for each in shown):
            raise unexpected(_("results or verdicts"), results)
        check_panels(len(shown))
        panels = []
        for each in shown:
            if self.watching and not isinstance(each, Verdict):
                panels.append(self.watching.solving(puzzle, each, chosen))
            else:
                checked = isinstance(each, Verdict)
                verdict = each if checked else self.check(puzzle, each)
                panels += self.replays([verdict], chosen)
        return Movie(panels, lang)


AnyKind = Kind[Any, Any]
