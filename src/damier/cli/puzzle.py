"""`damier KIND`: each verb, with the flags that a kind's parts call for."""

from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

from damier.cli.check import add_check
from damier.cli.commands import command, seeded
from damier.cli.console import say
from damier.cli.help import Group
from damier.cli.inputs import InputFile, inputs_of, read_input, read_puzzles
from damier.cli.outputs import KeyFile, Outputs, Paths, Turtle, Watch
from damier.cli.parameters import CommandFlag
from damier.cli.play import add_play
from damier.cli.prompt import add_prompt
from damier.cli.reports import AsJson, label, print_json, table
from damier.cli.solve import add_solve
from damier.core.errors import OptionError
from damier.core.language import _
from damier.core.options import Options
from damier.core.progress import task
from damier.kinds import KINDS, LISTINGS
from damier.play.offline.page import PageOptions
from damier.puzzle.kind import AnyKind
from damier.puzzle.parts import Grading
from damier.puzzle.series import SeriesOptions, generate_series

Solved = Annotated[bool, CommandFlag("--solve", about=_("Add its solution."))]

_OWN_VERBS = {"slide": "damier.cli.cut"}
"""Modules whose `add_verbs` gives a kind further commands."""


def puzzle_app(name: str) -> Group:
    """Return the commands of a kind."""
    kind, app = KINDS[name], Group(LISTINGS[name].summary)
    absent = ["turtle"] * (not kind.turtle)
    absent += ["hints"] * (not kind.exporting)
    _add_new(app, kind, absent)
    _add_show(app, kind, absent)
    add_solve(app, kind, absent)
    add_check(app, kind)
    if kind.prompting:
        add_prompt(app, kind)
    if kind.grading:
        _add_stats(app, kind, kind.grading)
    add_play(app, kind)
    if name in _OWN_VERBS:
        import_module(_OWN_VERBS[name]).add_verbs(app)
    return app


def _add_new(app: Group, kind: AnyKind, absent: Sequence[str]) -> None:
    making = kind.watching and kind.watching.making

    @command(
        app,
        _("Make a puzzle that can be solved."),
        without=[*absent, *["watch"] * (not making)],
        options=kind.new_options,
        draw_options=kind.draw_options,
    )
    def new(
        options: Options,
        draw_options: Options,
        series: SeriesOptions,
        page: PageOptions,
        lang: str,
        paths: Paths = (),
        key: KeyFile = None,
        solved: Solved = False,
        turtle: Turtle = False,
        watch: Watch = False,
    ) -> None:
        inputs = inputs_of(options, draw_options)
        outputs = Outputs(
            kind,
            draw_options,
            lang,
            inputs,
            paths,
            key,
            watch,
            turtle,
            bool(making),
            page=page,
        )
        if solved and outputs.suffixes == {".gif"}:
            raise OptionError("solve", _("this animation shows only the making"))
        if solved and outputs.suffixes == {".html"}:
            cause = _("a web page is for playing, and shows no result")
            raise OptionError("solve", cause)
        if outputs.animated and series.count > 1:
            raise OptionError("count", _("an animation shows only one puzzle"))
        outputs.check([options])
        if not solved:
            kind.check_question(options, draw_options, outputs.suffixes)
        outputs.check_theme(options)
        options = seeded(options)
        panels = [making(options)] if making and outputs.animated else []
        puzzles = generate_series(kind, options, series.count)
        items = [(each, kind.solve(each) if solved else None) for each in puzzles]
        outputs.deliver(items, panels)


def _add_show(app: Group, kind: AnyKind, absent: Sequence[str]) -> None:
    @command(
        app,
        _("Draw a puzzle, or convert it to another format."),
        without=absent,
        reading=kind.formats.options,
        options=kind.showing.options if kind.showing else Options,
        draw_options=kind.draw_options,
    )
    def show(
        file: InputFile,
        reading: Options,
        options: Options,
        draw_options: Options,
        page: PageOptions,
        lang: str,
        paths: Paths = (),
        key: KeyFile = None,
        turtle: Turtle = False,
    ) -> None:
        source = read_input(file, kind)
        inputs = inputs_of(source, draw_options)
        outputs = Outputs(
            kind, draw_options, lang, inputs, paths, key, turtle=turtle, page=page
        )
        outputs.check_theme(reading)
        puzzles = read_puzzles(kind, source, reading)
        outputs.check(puzzles)
        shown = [
            kind.showing.apply(puzzle, options) if kind.showing else (puzzle, None)
            for puzzle in puzzles
        ]
        outputs.deliver([(puzzle, None) for puzzle, _remark in shown])
        for number, (_puzzle, remark) in enumerate(shown, 1):
            if remark:
                say(label(number, len(shown), lang) + remark.render(lang))


def _add_stats(app: Group, kind: AnyKind, grading: Grading) -> None:
    @command(
        app,
        _("Measure a puzzle, and grade its difficulty."),
        without=kind.theme_options,
        reading=kind.formats.options,
    )
    def stats(
        file: InputFile, reading: Options, lang: str, as_json: AsJson = False
    ) -> None:
        puzzles = read_puzzles(kind, read_input(file, kind), reading)
        with task(_("Measuring"), len(puzzles)) as work:
            for number, report in enumerate(
                map(grading.report, work.track(puzzles)), 1
            ):
                if as_json:
                    print_json([report.fields], lang)
                    continue
                if heading := label(number, len(puzzles), lang):
                    print("\n" * (number > 1) + heading.rstrip())
                print(table(report.rows, "<<", lang))
