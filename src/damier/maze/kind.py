"""Mazes, as the shared code knows them."""

import re

from damier.core.language import _
from damier.core.options import DIFFICULTY
from damier.maze.answers import CHECKING
from damier.maze.columns import COLUMNS
from damier.maze.draw import draw, instructions
from damier.maze.draw.organiser import SECRECY
from damier.maze.draw.terminal import to_terminal
from damier.maze.exercises import EXERCISES
from damier.maze.export import EXPORTING
from damier.maze.formats import characters, read_mazes
from damier.maze.formats.document import from_document, to_document
from damier.maze.formats.text import to_text
from damier.maze.game import MazeGame
from damier.maze.generate import generate, level_size
from damier.maze.model import Maze
from damier.maze.options import (
    METHOD,
    RANDOM_METHODS,
    CompareOptions,
    DrawOptions,
    NewOptions,
    ReadOptions,
    SolveOptions,
)
from damier.maze.outputs import check_outputs
from damier.maze.pictures import dataset_pictures
from damier.maze.pointing import POINTING
from damier.maze.prompt import PROMPTING
from damier.maze.queries import answer_queries
from damier.maze.solve import Result, compare, solve, with_ends
from damier.maze.stats import fingerprint, stats
from damier.maze.stats.flaws import Flaw
from damier.maze.themes.options import ThemeOptions
from damier.maze.theming import apply_theme, pictures, vary
from damier.maze.unsolvable import unsolvable_twin
from damier.maze.watch import watch_carving, watch_solving
from damier.maze.worksheet import WORKSHEET, pages
from damier.puzzle.formats import Formats
from damier.puzzle.kind import Kind
from damier.puzzle.parts import (
    Comparing,
    FormHints,
    Grading,
    StatsReport,
    Theming,
    Watching,
)

_MIN_EDGES = 0.2
_MEASURES = {
    "cells": _("Cells"),
    "dead_ends": _("Dead ends"),
    "junctions": _("Junctions"),
    "loops": _("Loops"),
    "solution_length": _("Solution length"),
    "decisions": _("Decisions"),
    "score": _("Score"),
    "level": _("Level"),
    "difficulty": _("Difficulty"),
}


def _report(maze: Maze) -> StatsReport:
    fields = (measures := stats(maze)).to_json()
    shown: dict[object, object] = {None: "-", **dict(DIFFICULTY.labels.items())}
    rows = [(name, shown.get(fields[k], fields[k])) for k, name in _MEASURES.items()]
    if measures.perfect is not None:
        flaw = Flaw(measures.sealed, measures.loop).words
        answer = _("{place}: {cause}", place=_("no"), cause=flaw) if flaw else _("yes")
        rows.insert([*_MEASURES].index("loops") + 1, (_("Perfect"), answer))
    return StatsReport(fields, rows)


def _resembles(text: str) -> bool:
    """Say whether rows, below any title, are mostly walls and floor."""
    rows = re.sub(r"[^\S\n]|[][,;]", "", text).split()[1:]
    marks = "".join(rows)
    walls = len(re.findall("[-#+|█.01]", marks))
    return len(rows) > 1 and walls > 0.7 * len(marks) and not re.search("[5-9]", marks)


def _varied(options: NewOptions) -> dict[str, str]:
    return {} if options.ends or options.islands else {"ends": "random"}


def _is_plausible(maze: Maze) -> bool:
    """Say whether blocks have an exit or, failing that, many narrow walls."""
    if not maze.blocks or maze.exit_cells or maze.in_pixels:
        return True
    edges = maze.solid[1:] != maze.solid[:-1]
    return min(maze.rows, maze.cols) > 2 and bool(edges.mean() > _MIN_EDGES)


def _with_ends(maze: Maze, options: ReadOptions | SolveOptions) -> Maze:
    return with_ends(maze, options.from_, options.to)


def _adjusted(options: ReadOptions, maze: Maze) -> Maze:
    maze = _with_ends(maze, options) if options.from_ or options.to else maze
    return apply_theme(maze, options)


KIND: Kind[Maze, Result] = Kind(
    name="maze",
    title=_("Mazes"),
    noun=_("a maze"),
    model=Maze,
    size=lambda maze: (maze.rows, maze.cols),
    new_options=NewOptions,
    generate=generate,
    solve_options=SolveOptions,
    solve=solve,
    draw_options=DrawOptions,
    draw=draw,
    formats=Formats(
        to_json=to_document,
        from_json=from_document,
        to_text=to_text,
        to_terminal=to_terminal,
        read_other=read_mazes,
        options=ReadOptions,
        adjust=_adjusted,
        text_options=("legend",),
        other_texts={characters.SUFFIX: characters.to_characters},
        plausible=_is_plausible,
        resembles=_resembles,
        reads_pictures=True,
        result_json=Result.fields,
    ),
    game=MazeGame,
    exporting=EXPORTING,
    prompting=PROMPTING,
    checking=CHECKING,
    exercises=EXERCISES,
    grading=Grading(
        stats, fingerprint, instructions, _report, level_size=level_size, varied=_varied
    ),
    columns=COLUMNS,
    worksheet=WORKSHEET,
    unsolvable_twin=unsolvable_twin,
    pictures=dataset_pictures,
    watching=Watching(
        lambda maze, result, _options: watch_solving(maze, result), watch_carving
    ),
    comparing=Comparing(
        METHOD,
        compare,
        CompareOptions,
        titles=(_("Length"), _("Cells seen")),
        figures=lambda result: (round(result.length, 2), result.cells_seen),
        watched=("wall-left", "tremaux"),
        random=RANDOM_METHODS,
    ),
    pointing=POINTING,
    theming=Theming(ThemeOptions, vary, pictures),
    secrecy=SECRECY,
    form=FormHints(
        invitation=_("Find the way from the start to the exit."),
        icon="M8 3h13v18M16 21H3V3M3 12h5M8 7.5h8.5V12M12 7.5v9h9M7.5 16.5V21",
        max_cells=300_000,
        everyday=(
            "read.legend",
            "level",
            "size",
            "shape",
            "theme",
            "read.theme",
            "difficulty",
            "weave",
            "mask_icon",
            "mask_text",
            "mask",
            "message",
            "pairs",
            "solve.method",
        ),
        everyday_in_print=("level", "size", "shape", "theme", "mask_icon"),
        everyday_in_watch=("algorithm", "islands"),
        not_in_watch=("diagonal", "max_steps"),
        needs={"columns": "pairs", "sheet": "pairs"},
        examples={
            "message": _("A secret, such as Under the rug"),
            "mask_text": _("A name, such as LEO"),
            "read.legend": _("Such as wall=X start=D exit=A"),
            "ends": _("As usual"),
            "theme": _("No theme"),
            "mask_icon": _("No icon"),
        },
        rivals={
            "message": ("braid", "islands"),
            "pairs": ("braid", "islands"),
            "level": ("difficulty", "book.difficulty"),
            "mask": ("mask_text", "mask_icon"),
            "mask_text": ("mask_icon",),
            "islands": ("ends",),
            "weave": ("shape", "islands"),
        },
        resets={
            "pairs": ("columns", "sheet"),
            "file": ("read.legend",),
            "level": ("size",),
            "mask": ("size",),
            "mask_text": ("size",),
        },
        file_name=_("maze"),
        one_number=("shape", "circle"),
    ),
    check_outputs=check_outputs,
    querying=answer_queries,
    as_solved=_with_ends,
    draw_pages=pages,
    turtle=True,
)
