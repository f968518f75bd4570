"""The sliding puzzle, as the shared code knows it."""

import re
from collections.abc import Collection
from dataclasses import replace

from damier.core.errors import about_option
from damier.core.language import Phrase, _
from damier.core.options import DIFFICULTY
from damier.core.tatham import is_id
from damier.picture.drawing import Drawing
from damier.picture.pages import under_sentence
from damier.picture.palette import BLACK, INK
from damier.puzzle.checking import Checking
from damier.puzzle.formats import Formats
from damier.puzzle.kind import TERMINAL, Kind
from damier.puzzle.parts import FormHints, Grading, Row, Showing, StatsReport, Watching
from damier.puzzle.secrecy import lost_in_text
from damier.slide.answers import EXERCISE, CheckOptions, bounds, judge, status
from damier.slide.columns import COLUMNS
from damier.slide.draw import draw, draw_cut_out, instructions
from damier.slide.export import EXPORTING
from damier.slide.formats.document import from_json, to_json
from damier.slide.formats.reading import read_text
from damier.slide.formats.writing import to_terminal, to_text
from damier.slide.game import SlideGame
from damier.slide.generate import generate, level_size
from damier.slide.model import GOALS, Board, fingerprint
from damier.slide.notation import read_moves
from damier.slide.options import (
    DrawOptions,
    NewOptions,
    ReadOptions,
    ShowOptions,
    SolveOptions,
    always_optimal,
)
from damier.slide.organiser import SECRECY
from damier.slide.pictures import dataset_pictures
from damier.slide.prompt import PROMPTING
from damier.slide.result import Result, why_unsolvable, with_goal
from damier.slide.solve import solve, solve_all
from damier.slide.stats import stats
from damier.slide.unsolvable import unsolvable_twin
from damier.slide.watch import watch_solving
from damier.slide.worksheet import WORKSHEET

_STUDIO_EFFORT = 20  # Answers about as short as those of the default time limit.
_TYPED_BOARD = re.compile(r"[-0-9\s,;/|_.\[\](){}xXm:*]+")


def _is_typed(text: str) -> bool:
    enough = len(re.findall("[0-9]+", text)) > 2 or len(text) == len("123456780")
    return is_id(text) or (enough and bool(_TYPED_BOARD.fullmatch(text)))


def _resembles(text: str) -> bool:
    """Say whether nearly all the numbers are different tiles of one board."""
    numbers = [int(word) for word in re.findall(r"\b[0-9]{1,5}\b", text)]
    tiles = {number for number in numbers if number <= len(numbers)}
    lettered = sum(bool(re.search(r"[^\W\d_]", line)) for line in text.split("\n"))
    slips = len(numbers) - len(tiles)
    return len(numbers) >= 6 and lettered <= 2 and slips <= 1 + len(numbers) // 16


def _repeatable(board: Board, options: SolveOptions) -> SolveOptions:
    """Bound the search by work, where the clock would bound it."""
    told = options.changed().keys() & {"time_limit", "effort", "optimal"}
    if told or always_optimal(board.rows, board.cols):
        return options
    return replace(options, effort=_STUDIO_EFFORT)


def _replayed(board: Board, options: ShowOptions) -> tuple[Board, Phrase | None]:
    if options.apply is not None:
        with about_option("apply"):
            board = board.after(read_moves(board, options.apply, options.notation))
    if not board.solvable:
        verdict = with_goal(_("no solution"), board)
        return board, _("{place}: {cause}", place=verdict, cause=why_unsolvable(board))
    outcome = _("solved") if board.solved else _("not solved")
    return board, None if options.apply is None else with_goal(outcome, board)


def _report(board: Board) -> StatsReport:
    rows: list[Row] = [
        (_("Size"), f"{board.rows}x{board.cols}"),
        (_("Goal"), GOALS[board.goal]),
    ]
    if not board.solvable:
        reason = why_unsolvable(board)
        fields = {"difficulty": "unsolvable", "score": None, "optimal": False}
        return StatsReport(
            fields | {"manhattan": board.manhattan, "level": None, "reason": reason},
            [*rows, (_("No solution"), reason)],
        )
    measures = stats(board)
    rows += [
        (_("Difficulty"), DIFFICULTY.labels[measures.difficulty]),
        (_("Level"), measures.level),
        (_("Score"), measures.result.tally),
        (_("Manhattan distance"), measures.manhattan),
    ]
    return StatsReport(measures.to_json(), rows)


def _check_outputs(board: Board | NewOptions, suffixes: Collection[str]) -> None:
    secret = board.secret if isinstance(board, Board) else board.message
    if secret and {".txt", TERMINAL}.intersection(suffixes):
        raise lost_in_text()


def _pages(
    board: Board, result: Result | None, options: DrawOptions, suffix: str
) -> list[Drawing]:
    if suffix == ".pdf" and result is None:
        return [_cut_out(board, options)]
    return [_with_rule(draw(board, result, **options.changed()), board, options)]


def _cut_out(board: Board, options: DrawOptions) -> Drawing:
    return _with_rule(draw_cut_out(board, options), board, options)


def _with_rule(drawing: Drawing, board: Board, options: DrawOptions) -> Drawing:
    """Say what the arrows of a message mean, which nobody could guess."""
    if not board.secret:
        return drawing
    rule = instructions(board).render(options.lang)
    return under_sentence(drawing, rule, BLACK if options.plain else INK)


KIND: Kind[Board, Result] = Kind(
    name="slide",
    title=_("Sliding puzzles"),
    noun=_("a sliding puzzle"),
    model=Board,
    size=lambda board: (board.rows, board.cols),
    new_options=NewOptions,
    generate=generate,
    solve_options=SolveOptions,
    solve=solve,
    draw_options=DrawOptions,
    draw=draw,
    formats=Formats(
        to_json=to_json,
        from_json=from_json,
        to_text=to_text,
        to_terminal=to_terminal,
        read_other=read_text,
        options=ReadOptions,
        adjust=ReadOptions.applied,
        resembles=_resembles,
        is_typed=_is_typed,
    ),
    game=SlideGame,
    exporting=EXPORTING,
    prompting=PROMPTING,
    exercises=(EXERCISE,),
    checking=Checking(
        judge,
        "moves",
        CheckOptions,
        bounds,
        status,
        lambda board: _("checked against the goal {goal}", goal=board.goal),
    ),
    grading=Grading(
        stats,
        fingerprint,
        instructions,
        _report,
        lambda measures: measures.result,
        level_size,
    ),
    columns=COLUMNS,
    worksheet=WORKSHEET,
    unsolvable_twin=unsolvable_twin,
    pictures=dataset_pictures,
    watching=Watching(lambda _board, *shown: watch_solving(*shown)),
    showing=Showing(ShowOptions, _replayed),
    secrecy=SECRECY,
    form=FormHints(
        tab=_("Sliding"),
        invitation=_("Slide the tiles back into order."),
        icon="M3.5 3.5h7v7h-7zM13.5 3.5h7v7h-7zM3.5 13.5h7v7h-7zM14 17h6.5"
        "M18 14.5l2.5 2.5-2.5 2.5",
        everyday=(
            "level",
            "size",
            "difficulty",
            "message",
            "picture",
            "numbers",
            "secret_picture",
        ),
        examples={"message": _("A secret, such as Under the rug")},
        everyday_in_print=("level", "size"),
        needs={"numbers": "picture", "secret_picture": "picture"},
        resets={"level": ("size",)},
        rivals={
            "level": ("difficulty", "book.difficulty", "moves", "scramble"),
            "moves": ("difficulty", "book.difficulty", "scramble"),
            "scramble": ("difficulty", "book.difficulty"),
            "solve.effort": ("solve.time_limit",),
        },
        secrets={"picture": "secret_picture"},
        file_name=_("slide"),
        repeatable=_repeatable,
    ),
    check_outputs=_check_outputs,
    solve_batch=solve_all,
    draw_pages=_pages,
    draw_cut_out=_cut_out,
    screen_options=("picture", "numbers", "secret_picture"),
)
