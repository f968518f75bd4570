"""`damier KIND check`."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from damier.cli.commands import command
from damier.cli.console import printable
from damier.cli.help import Group
from damier.cli.inputs import inputs_of, read_input, read_puzzles
from damier.cli.marking import animations, marks_table, program_files, program_names
from damier.cli.outputs import Outputs, Paths, Watch
from damier.cli.parameters import Argument, CommandFlag
from damier.cli.reports import print_json, spreadsheet_csv, table
from damier.core.errors import DamierError, InputError, OutputError, located
from damier.core.files import check_outputs, output_format, write_files
from damier.core.language import _
from damier.core.notices import notify
from damier.core.options import Options
from damier.core.progress import task
from damier.play.animation import Animation
from damier.play.movie import Movie
from damier.puzzle.answers import split_answers
from damier.puzzle.exercise import RunOptions
from damier.puzzle.kind import AnyKind
from damier.puzzle.replay import check_panels
from damier.puzzle.verdict import Verdict

PuzzleFile = Annotated[str, Argument("PUZZLE", _("The puzzle; - is standard input."))]
Answers = Annotated[
    Sequence[str],
    Argument(
        "ANSWER...",
        _("A file, or the answer itself in quotes."),
        nargs=-1,
        required=True,
    ),
]
AsJson = Annotated[
    bool, CommandFlag("--json", about=_("Print one JSON object an answer."))
]
MarksFile = Annotated[
    Path | None,
    CommandFlag(
        "--csv",
        metavar="FILE",
        about=_("Write the marks, for a spreadsheet."),
        type=Path,
    ),
]

_FILE_NAME = re.compile(r"[^\n]*\w\.(?:txt|json|jsonl|csv|tsv|md|py)", re.IGNORECASE)
_MAX_NAME_LENGTH = 40
_SPREADSHEETS = (".csv", ".xlsx", ".xls", ".ods")


class _Checked(NamedTuple):
    """Verdicts, in each of the forms that may be asked for."""

    verdicts: Sequence[Verdict]
    names: Sequence[str]
    json_rows: Sequence[dict[str, Any]]
    csv_rows: Sequence[dict[str, Any]]
    report: str
    animate: Callable[[Options], list[Animation]]


def add_check(app: Group, kind: AnyKind) -> None:
    """Add `check` to a kind's commands."""

    @command(
        app,
        _("Say whether answers are right, and find the first fault of each."),
        without=[
            *(kind.printout.own_options if kind.printout else ()),
            *(() if kind.exercises else RunOptions.declared()),
        ],
        reading=kind.formats.options,
        options=kind.check_options,
        draw_options=kind.draw_options,
    )
    def check(
        file: PuzzleFile,
        answers: Answers,
        running: RunOptions,
        reading: Options,
        options: Options,
        draw_options: Options,
        lang: str,
        as_json: AsJson = False,
        marks: MarksFile = None,
        paths: Paths = (),
        watch: Watch = False,
    ) -> int:
        if [file, *answers].count("-") > 1:
            raise InputError(_("standard input can be read only once"))
        for path in paths:
            if path.suffix.lower() in _SPREADSHEETS:
                name = path.with_suffix(".csv")
                cause = _("for a spreadsheet of marks, give --csv {file}", file=name)
                raise OutputError(cause, str(path))
        answers = program_files(answers) if running.run else answers
        source = read_input(file, kind)
        inputs = inputs_of(source, draw_options)
        inputs += map(Path, filter(os.path.exists, answers))
        outputs = Outputs(
            kind,
            draw_options,
            lang,
            inputs,
            paths,
            watch=watch,
            can_animate=True,
            pictures_only=True,
        )
        outputs.check_theme(reading, must_print=False)
        if marks:
            output_format(marks, [".csv"])
            check_outputs([marks], inputs)
        puzzles = read_puzzles(kind, source, reading)
        # Programs are animated on one puzzle, which may be any.
        for shown in [[each] for each in puzzles] if running.run else [puzzles]:
            outputs.check(shown, must_print=False)
        if animated := outputs.animated:
            check_panels(len(answers))
        with located(source.name):
            if running.run:
                checked = _run_programs(
                    kind, puzzles, answers, options, running, animated, lang
                )
            else:
                checked = _check_answers(kind, puzzles, answers, options, lang)
        panels = checked.animate(draw_options) if animated else []
        contents = {marks: spreadsheet_csv(checked.csv_rows, lang)} if marks else {}
        for path in paths:
            if path.suffix.lower() == ".gif":
                contents[path] = Movie(panels, lang).gif
            else:
                contents |= kind.verdict_files(
                    path, checked.verdicts, draw_options, lang, checked.names
                )
        write_files(contents, inputs)
        if as_json:
            print_json(checked.json_rows, lang)
        else:
            print(checked.report, flush=True)
        outputs.show((), panels)
        return int(not all(checked.verdicts))


def _check_answers(
    kind: AnyKind,
    puzzles: Sequence[Any],
    answers: Sequence[str],
    options: Options,
    lang: str,
) -> _Checked:
    for folder in filter(os.path.isdir, answers):
        cause = _("this is a folder: name its answers, or add --run to mark programs")
        raise InputError(cause, folder)
    labels, verdicts = zip(*_marked(kind, puzzles, answers, options), strict=True)
    for answer, verdict in zip(labels, verdicts, strict=True):
        if (
            answer["answer"].lower().endswith(".py")
            and verdict.length is None
            and not verdict
        ):
            notify(_("no program was run: to run them, add --run"))
            break
    names = [_short(label["answer"]) for label in labels]
    rows = [a | b.to_json(lang) for a, b in zip(labels, verdicts, strict=True)]
    animate = partial(kind.replays, verdicts, names=names)
    return _Checked(verdicts, names, rows, rows, _report(rows, verdicts, lang), animate)


def _run_programs(
    kind: AnyKind,
    puzzles: Sequence[Any],
    files: Sequence[str],
    options: Options,
    running: RunOptions,
    animated: bool,
    lang: str,
) -> _Checked:
    from damier.marking.marker import mark_as

    marks = mark_as(kind, puzzles, files, running.seconds, animated, options)
    names = [*map(_short, program_names(marks))]
    numbers = [f" ({at})" * (len(puzzles) > 1) for at in range(1, len(puzzles) + 1)]
    return _Checked(
        [verdict for each in marks for verdict in each.verdicts],
        [name + number for name in names for number in numbers],
        [row for each in marks for row in each.to_json(lang)],
        [each.row(lang) for each in marks],
        marks_table(marks, names, lang),
        partial(animations, kind, marks),
    )


def _marked(
    kind: AnyKind, puzzles: Sequence[Any], answers: Sequence[str], options: Options
) -> Iterator[tuple[dict[str, Any], Verdict]]:
    """Yield the name of each answer to each puzzle, and its verdict."""
    with task(_("Checking"), len(answers)) as work:
        for answer in work.track(answers):
            name = answer.encode(errors="replace").decode()
            try:
                parts, cause = split_answers(_text_of(answer), len(puzzles)), None
            except DamierError as error:
                parts, cause = [""] * len(puzzles), error.cause
            for number, (puzzle, part) in enumerate(
                zip(puzzles, parts, strict=True), 1
            ):
                verdict = kind.check(puzzle, part, **options.changed())
                label = {"answer": name} | ({"puzzle": number} if puzzles[1:] else {})
                yield label, Verdict(verdict.puzzle, reason=cause) if cause else verdict


def _text_of(answer: str) -> str:
    """Return the content of the file that a word names, or else the word."""
    # Unlike Path.exists, this takes a name of any length.
    if answer == "-" or os.path.exists(answer) or _FILE_NAME.fullmatch(answer):  # noqa: PTH110
        return read_input(answer).text
    return answer


def _short(name: str) -> str:
    """Fit a name in a column; either end may be what tells it from others."""
    name, half = printable(name), _MAX_NAME_LENGTH // 2
    if len(name) <= _MAX_NAME_LENGTH:
        return name
    return f"{name[:half]}…{name[1 - half :]}"


def _report(
    rows: Sequence[dict[str, Any]], verdicts: Sequence[Verdict], lang: str
) -> str:
    if len(rows) == 1:
        return printable(verdicts[0].words.render(lang))
    numbered = "puzzle" in rows[0]
    lines: list[Sequence[object]] = [
        [_("Answer"), *[_("Puzzle")] * numbered, _("Length"), _("Verdict")]
    ]
    for row, verdict in zip(rows, verdicts, strict=True):
        length = "-" if verdict.length is None else verdict.length
        words = printable(verdict.words.render(lang))
        lines.append(
            [_short(row["answer"]), *[row.get("puzzle")] * numbered, length, words]
        )
    score = _(
        "Correct: {right} of {total}", right=sum(map(bool, verdicts)), total=len(rows)
    )
    return (
        table(lines, "<" + ">" * (1 + numbered) + "<", lang) + "\n" + score.render(lang)
    )
