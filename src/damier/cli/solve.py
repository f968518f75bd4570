"""`damier KIND solve`."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import Annotated, Any

from damier.cli.commands import command, seeded
from damier.cli.console import say
from damier.cli.help import Group, sentences
from damier.cli.inputs import InputFile, inputs_of, read_input, read_puzzles
from damier.cli.outputs import Outputs, Paths, Turtle, Watch
from damier.cli.parameters import CommandFlag
from damier.cli.queries import QueryFile, answer_queries
from damier.cli.reports import AsJson, label, print_json, table
from damier.core.errors import OutputError, UnusedOptionError, located
from damier.core.language import _
from damier.core.notices import notify
from damier.core.options import Options, option
from damier.core.status import Interrupted, Status, verdict
from damier.core.values import Integer
from damier.kinds import other_reading
from damier.puzzle.kind import AnyKind
from damier.puzzle.parts import Comparing


@dataclass(frozen=True)
class _Batch(Options):
    jobs: int | None = option(
        None, Integer(1, 4096), _("Jobs"), _("Cores to use; all unless given.")
    )


_STATUSES = {
    Status.SOLVED: _("solved"),
    Status.UNSOLVABLE: _("unsolvable"),
    Status.STUCK: _("stuck"),
    Status.GAVE_UP: _("gave up"),
}


def add_solve(app: Group, kind: AnyKind, absent: Sequence[str]) -> None:
    """Add `solve` to a kind's commands."""
    comparing, watching = kind.comparing, kind.watching
    known = [*comparing.methods.labels] if comparing else [""]
    about = sentences(
        _("One of: {names}; or all. May repeat, to compare.", names=", ".join(known)),
        _("Default: {value}.", value=known[0]),
    )
    flag = CommandFlag("--method", metavar="NAME", about=about, multiple=True)

    @command(
        app,
        _("Solve a puzzle, or prove that it has no solution."),
        without=[
            *absent,
            "method" if comparing else "methods",
            *["watch"] * (not watching),
            *["queries"] * (not kind.querying),
            *["jobs"] * (not kind.solve_batch),
            *(kind.printout.own_options if kind.printout else ()),
        ],
        reading=kind.formats.options,
        options=comparing.options if comparing else kind.solve_options,
        draw_options=kind.draw_options,
        methods=Annotated[Sequence[str], flag],
    )
    def solve(
        file: InputFile,
        reading: Options,
        options: Options,
        draw_options: Options,
        batch: _Batch,
        lang: str,
        methods: Sequence[str] = (),
        queries: QueryFile = None,
        paths: Paths = (),
        as_json: AsJson = False,
        turtle: Turtle = False,
        watch: Watch = False,
    ) -> int:
        names = _method_names(kind, methods or known[:1], known) if comparing else []
        source = read_input(file, kind)
        if queries is not None:
            others = {"method": names != known[:1], "turtle": turtle, "watch": watch}
            drawn = draw_options.changed().keys() - {"lang"}
            for name in (*filter(others.get, others), *drawn):
                raise UnusedOptionError(name, _("this does not go with --queries"))
            read = read_puzzles(kind, source, reading)
            return answer_queries(kind, source, read, queries, options, paths, as_json)
        outputs = Outputs(
            kind,
            draw_options,
            lang,
            inputs_of(source, draw_options),
            paths,
            watch=watch,
            turtle=turtle,
            can_animate=bool(watching),
            captions=len(names) > 1,
        )
        outputs.check_theme(reading, must_print=False)
        with located(source.name):
            read = read_puzzles(kind, source, reading)
            puzzles = [kind.as_solved(puzzle, options) for puzzle in read]
        outputs.check(puzzles, must_print=False)
        if outputs.suffixes and any(draw_options.inputs()):
            kind.draw(puzzles[0], **draw_options.changed())  # Tells a bad picture now.
        if comparing and {*names} & {*comparing.random}:
            options = seeded(options)
        attempts: list[list[Any]] = []

        def report(number: int) -> None:
            prefix = label(number + 1, len(puzzles), lang)
            _report(outputs, puzzles[number], attempts[number], prefix, as_json)

        try:
            for results in _attempts(kind, puzzles, names, batch.jobs, options):
                attempts.append(results)
                if not outputs.paths:  # With files, no verdict precedes an error.
                    report(len(attempts) - 1)
        except Interrupted as interruption:
            attempts.append([interruption.result])
            report(len(attempts) - 1)
            raise
        items = [
            (p, r) for p, each in zip(puzzles, attempts, strict=True) for r in each
        ]
        animated = items if outputs.animated else []
        panels = [
            watching.solving(*each, draw_options) for each in animated if watching
        ]
        outputs.write(items, panels)
        for number in range(len(attempts)) if outputs.paths else ():
            report(number)
        outputs.show(items, panels)
        if all(Status.SOLVED in [r.status for r in each] for each in attempts):
            return 0
        # Rows of numbers can make a puzzle, if a hopeless one, of the wrong kind.
        if not kind.formats.plausible(read[0]) and (
            advice := other_reading(kind, source)
        ):
            notify(_("{place}: {cause}", place=source.name, cause=advice))
        return 1


def _method_names(
    kind: AnyKind, typed: Sequence[str], known: Sequence[str]
) -> list[str]:
    words = [word.strip().lower() for each in typed for word in each.split(",")]
    names = [name for word in words for name in (known if word == "all" else [word])]
    for name in names:
        kind.solve_options.build({"method": name})
    return [*dict.fromkeys(names)]


def _attempts(
    kind: AnyKind,
    puzzles: Sequence[Any],
    methods: Sequence[str],
    jobs: int | None,
    options: Options,
) -> Iterator[list[Any]]:
    """Yield each puzzle's results: one for each method, or just one."""
    if kind.comparing:
        for puzzle in puzzles:
            yield kind.comparing.compare(puzzle, methods, **options.changed())
        return
    with closing(kind.solve_all(puzzles, jobs, **options.changed())) as results:
        yield from ([result] for result in results)


def _report(
    outputs: Outputs, puzzle: Any, results: list[Any], prefix: str, as_json: bool
) -> None:
    """Give a verdict, under the solution unless that goes elsewhere.

    A pipe gets the puzzle and its result as JSON, and the verdict is then a message.
    """
    kind, lang, result = outputs.kind, outputs.lang, results[0]
    if as_json:
        print_json(kind.formats.result_json(each, lang) for each in results)
        return
    if kind.comparing and len(results) > 1:
        print(prefix + "\n" * bool(prefix) + _comparison(kind.comparing, results, lang))
        return
    steps = kind.steps(result)
    piped = not (outputs.suffixes or sys.stdout.isatty() or steps is not None)
    for number, step in enumerate(steps or (), 1):
        print(f"{number:3}. {step.render(lang)}")
    if piped:
        print_json([kind.formats.document(puzzle, result)])
    elif not outputs.suffixes:
        try:
            print(kind.formats.to_terminal(puzzle, result))
        except OutputError as too_large:
            notify(too_large.cause)
    faults = (f"- {fault.render(lang)}" for fault in kind.faults(result))
    for line in (prefix + verdict(result).render(lang), *faults):
        say(line, sys.stderr if piped else sys.stdout)


def _comparison(comparing: Comparing, results: Sequence[Any], lang: str) -> str:
    """Return a table with a row for each method."""
    titles = _("Method"), _("Result"), *comparing.titles, _("Why")
    rows = [
        (
            each.method,
            _STATUSES[each.status],
            *comparing.figures(each),
            each.reason or "",
        )
        for each in results
    ]
    return table([titles, *rows], f"<<{'>' * len(comparing.titles)}<", lang)
