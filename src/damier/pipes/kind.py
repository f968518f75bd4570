"""Pipes, as the shared code knows them."""

import re

from damier.core.language import Phrase, _
from damier.core.tatham import is_id
from damier.pipes.answers import EXERCISE, judge
from damier.pipes.columns import COLUMNS
from damier.pipes.draw import check_output, check_question, draw
from damier.pipes.export import EXPORTING
from damier.pipes.formats.document import from_json, to_json
from damier.pipes.formats.terminal import to_terminal
from damier.pipes.formats.text import read_text, to_text
from damier.pipes.game import PipesGame
from damier.pipes.generate import generate
from damier.pipes.generate.levels import level_size
from damier.pipes.model import Board, instructions
from damier.pipes.options import (
    RULES,
    DrawOptions,
    NewOptions,
    ReadOptions,
    SolveOptions,
)
from damier.pipes.organiser import SECRECY
from damier.pipes.prompt import PROMPTING
from damier.pipes.result import Result, shown
from damier.pipes.solve import solve
from damier.pipes.solve.words import GRADE_NAMES, KIND_NAMES
from damier.pipes.stats import fingerprint, stats
from damier.pipes.tiles import TURNED
from damier.pipes.unsolvable import unsolvable_twin
from damier.pipes.watch import watch_solving
from damier.pipes.worksheet import WORKSHEET, pages
from damier.puzzle.checking import Checking
from damier.puzzle.formats import Formats
from damier.puzzle.kind import Kind
from damier.puzzle.parts import FormHints, Grading, Row, StatsReport, Watching


def _is_plausible(board: Board) -> bool:
    """Say whether connectors can pair off, and each tile can avoid the border."""
    fits = (TURNED[board.tiles] & board.walls()[..., None] == 0).any(axis=-1)
    connectors = sum(int((board.tiles >> side & 1).sum()) for side in range(4))
    return bool(fits.all()) and connectors % 2 == 0


def _resembles(text: str) -> bool:
    """Say whether a text has an ID, or is mostly hex digits or drawn tiles."""
    marks = "".join(text.split())
    tiles = re.findall("[0-9a-fA-F─-╿·]", marks)
    mostly = len(tiles) > 0.9 * len(marks) and not "".join(tiles).isdigit()
    return mostly or bool(re.search(r"(?m)^\d+x\d+w?:\d*[a-f]", text))


def _steps(result: Result) -> list[Phrase] | None:
    if result.explanation is None:
        return None
    return [step.words for step in result.explanation if step.kind != "fixed"]


def _report(board: Board) -> StatsReport:
    measures = stats(board)
    solutions = _("2 or more") if measures.solutions > 1 else measures.solutions
    rows: list[Row] = [
        (_("Size"), f"{board.rows}x{board.cols}"),
        (_("Rules"), RULES.labels[board.rules]),
        *[(_("Wrap around"), _("yes"))] * board.wrap,
        (_("Solutions"), solutions),
        (_("Difficulty"), GRADE_NAMES[measures.difficulty]),
        (_("Level"), measures.level or "-"),
        (_("Score"), measures.score),
        *((KIND_NAMES[kind], n) for kind, n in measures.deductions.items() if n),
    ]
    if measures.undecided:
        rows.append((_("Tiles left undecided"), measures.undecided))
    return StatsReport(measures.to_json(), rows)


KIND: Kind[Board, Result] = Kind(
    name="pipes",
    title=_("Pipes"),
    noun=_("a pipes board"),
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
        to_text=lambda items: to_text([shown(*item) for item in items]),
        to_terminal=lambda board, result: to_terminal(shown(board, result)),
        read_other=read_text,
        is_typed=is_id,
        options=ReadOptions,
        adjust=ReadOptions.applied,
        plausible=_is_plausible,
        resembles=_resembles,
    ),
    game=PipesGame,
    exporting=EXPORTING,
    prompting=PROMPTING,
    exercises=(EXERCISE,),
    checking=Checking(judge, "rows"),
    grading=Grading(stats, fingerprint, instructions, _report, level_size=level_size),
    columns=COLUMNS,
    worksheet=WORKSHEET,
    unsolvable_twin=unsolvable_twin,
    watching=Watching(lambda _board, result, _options: watch_solving(result)),
    secrecy=SECRECY,
    form=FormHints(
        invitation=_("Turn the tiles until every pipe meets another."),
        icon="M8.5 6H14a4.5 4.5 0 0 1 4.5 4.5v5M18.5 11H10a4.5 4.5 0 0 0-4.5 4.5V21"
        "M3.5 6a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0"
        "M16 18a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0",
        everyday=("level", "size", "rules", "difficulty", "wrap", "text"),
        everyday_in_print=("level", "size", "rules"),
        examples={"text": _("A word to reveal, such as Bravo")},
        resets={"level": ("size",)},
        rivals={
            "level": ("difficulty", "book.difficulty", "text"),
            "text": (
                "size",
                "rules",
                "wrap",
                "barriers",
                "difficulty",
                "book.difficulty",
            ),
        },
        file_name=_("pipes"),
    ),
    check_outputs=check_output,
    check_question=check_question,
    steps=_steps,
    draw_pages=pages,
)
