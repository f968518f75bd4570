"""`damier slide`: new, show, solve, stats, cut and play."""

import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any

import typer

from damier import slide
from damier.cli.commands import command, new_app, seeded
from damier.cli.console import say
from damier.cli.play import add_play
from damier.cli.puzzles import (
    AsJson,
    Outputs,
    deliver,
    exit_status,
    inputs_of,
    print_json,
    read_input,
    vet_outputs,
)
from damier.cli.reports import Row, label, print_measures
from damier.cli.watch import Screening, Watch, vet_screening
from damier.core.errors import InputError, OptionError
from damier.core.language import _
from damier.core.options import DIFFICULTY, Options, option
from damier.core.progress import task
from damier.core.source import Source
from damier.core.status import Interrupted, verdict
from damier.kinds import KINDS
from damier.slide import Board, DrawOptions, NewOptions, ReadOptions, Result
from damier.slide.model import GOALS
from damier.slide.options import CutOptions, SolveOptions
from damier.slide.result import why_unsolvable

KIND = KINDS["slide"]

_TYPED_BOARD = re.compile(r"[-0-9\s,;/|_.\[\](){}xXm:]+")
_TYPED = "<board>"

Boards = Annotated[
    list[str],
    typer.Argument(
        metavar="FILE",
        help="A file of boards; - for standard input; or a board: '1 2 3/4 5 6/7 0 8'.",
    ),
]
Replay = Annotated[
    str | None,
    typer.Option("--apply", metavar="MOVES", help="Make these moves first: R2D3."),
]
Jobs = Annotated[
    int | None,
    typer.Option(min=1, max=4096, metavar="N", help="Boards solved at once."),
]
Picture = Annotated[str, typer.Argument(metavar="PICTURE", help="The picture to cut.")]
Pieces = Annotated[
    Path,
    typer.Option(
        "-o",
        "--output",
        metavar="PATH",
        help="A folder for one PNG a piece, or a .pdf to print and cut out.",
    ),
]


@dataclass(frozen=True)
class _Spelling(Options):
    notation: str = option(*SolveOptions.declared()["notation"])


app = new_app("Make, solve, play and print sliding puzzles.")


@command(app)
def new(
    options: NewOptions, draw_options: DrawOptions, lang: str, outputs: Outputs = None
) -> None:
    """Shuffle a board that can be solved."""
    inputs = inputs_of(draw_options)
    files = vet_outputs(outputs, inputs)
    board = slide.generate(**seeded(options, lang).changed())
    deliver(KIND, [(board, None)], files, draw_options, inputs)


@command(app)
def show(
    file: Boards,
    given: ReadOptions,
    spelling: _Spelling,
    draw_options: DrawOptions,
    lang: str,
    replay: Replay = None,
    outputs: Outputs = None,
) -> None:
    """Draw a board, replay moves on it, or convert it to another format."""
    source = _read_words(file)
    inputs = inputs_of(source, draw_options)
    files = vet_outputs(outputs, inputs)
    boards = _boards(source, given)
    if replay is not None:
        boards = [_replayed(board, replay, spelling.notation) for board in boards]
    deliver(KIND, [(board, None) for board in boards], files, draw_options, inputs)
    for number, board in enumerate(boards, 1):
        prefix = label(number, len(boards), lang)
        if not board.solvable:
            say(
                prefix
                + _("no solution: {reason}", reason=why_unsolvable(board)).render(lang)
            )
        elif replay is not None:
            say(
                prefix + (_("solved") if board.solved else _("not solved")).render(lang)
            )


@command(app)
def solve(
    file: Boards,
    given: ReadOptions,
    options: SolveOptions,
    draw_options: DrawOptions,
    lang: str,
    jobs: Jobs = None,
    outputs: Outputs = None,
    as_json: AsJson = False,
    watch: Watch = False,
) -> int:
    """Find the fewest moves up to 4x4, and few moves on any larger board."""
    source = _read_words(file)
    inputs = inputs_of(source, draw_options)
    files, screening = vet_screening(watch, outputs, inputs)
    boards = _boards(source, given)
    screening.check_single(boards)
    if draw_options.picture and (files or screening):
        slide.TileSet(boards[0], draw_options)  # A bad picture is told before the work.
    results: list[Result] = []

    def report(result: Result) -> None:
        results.append(result)
        if as_json:
            print_json([result.to_json(lang)])
        else:
            prefix = label(len(results), len(boards), lang)
            _report(result, prefix, draw_options, drawn=bool(files or screening))

    try:
        with closing(slide.solve_all(boards, jobs, **options.changed())) as answers:
            for result in answers:
                report(result)
    except Interrupted as interruption:
        report(interruption.result)
        raise
    if files:
        deliver(
            KIND, [(each.board, each) for each in results], files, draw_options, inputs
        )
    _screen(screening, results[0], draw_options)
    return exit_status(results)


@command(app)
def stats(file: Boards, given: ReadOptions, lang: str, as_json: AsJson = False) -> None:
    """Grade a board by the length of its solution."""
    boards = _boards(_read_words(file), given)
    with task(_("Solving"), len(boards)) as work:
        if as_json:
            print_json(_measures(board, lang) for board in work.track(boards))
        else:
            print_measures(map(_rows, work.track(boards)), len(boards), lang)


@command(app)
def cut(
    picture: Picture, output: Pieces, cutting: CutOptions, draw_options: DrawOptions
) -> None:
    """Cut a picture into tiles."""
    board = slide.solved_board(*cutting.size, cutting.goal)
    slide.cut(board, output, **vars(replace(draw_options, picture=read_input(picture))))


def _read(file: str) -> Source:
    """Read FILE, which may be the board itself."""
    enough = len(re.findall("[0-9]+", file)) > 2 or len(file) == len("123456780")
    typed = enough and _TYPED_BOARD.fullmatch(file)
    if typed and not os.path.exists(file):  # noqa: PTH110 (a long board is no error)
        return Source(_TYPED, file.encode())
    return read_input(file)


add_play(app, KIND, read=_read)


def _read_words(words: Sequence[str]) -> Source:
    """Read FILE; a board typed with no quotes comes as several words."""
    file = " ".join(words)
    if len(words) > 1 and not _TYPED_BOARD.fullmatch(file):
        raise InputError(_("give one file, or one board"))
    return _read(file)


def _boards(source: Source, given: ReadOptions) -> list[Board]:
    """Read boards. One that was typed is not another puzzle's file, whatever it is."""
    read = slide.load_all if source.name == _TYPED else KIND.read
    return read(source, **given.changed())


def _measures(board: Board, lang: str) -> dict[str, Any]:
    if board.solvable:
        return slide.stats(board).to_json()
    return {
        "difficulty": "unsolvable",
        "score": None,
        "optimal": False,
        "manhattan": board.manhattan,
        "reason": why_unsolvable(board).render(lang),
    }


def _rows(board: Board) -> Iterator[Row]:
    yield _("Size"), f"{board.rows}x{board.cols}"
    yield _("Goal"), GOALS[board.goal]
    if not board.solvable:
        yield _("No solution"), why_unsolvable(board)
        return
    measures = slide.stats(board)
    yield _("Difficulty"), DIFFICULTY.labels[measures.difficulty]
    yield _("Score"), measures.result.summary
    yield _("Manhattan distance"), measures.manhattan


def _replayed(board: Board, text: str, notation: str) -> Board:
    try:
        return board.apply(slide.read_moves(board, text, notation))
    except InputError as error:
        raise OptionError("apply", error.cause) from error


def _report(
    result: Result, prefix: str, draw_options: DrawOptions, drawn: bool
) -> None:
    """Give a verdict, and the board with its moves unless they go to a file."""
    words = prefix + verdict(result).render(draw_options.lang)
    if not drawn:
        deliver(KIND, [(result.board, result)], [], draw_options)
    if drawn or sys.stdout.isatty():
        print(words, flush=True)
    elif result.reason:
        say(words)


def _screen(screening: Screening, result: Result, draw_options: DrawOptions) -> None:
    if screening:
        from damier.slide.watch import watch_solving

        screening.show([watch_solving(result, draw_options)], draw_options.lang)
