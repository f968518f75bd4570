"""`damier pipes`: new, show, solve, stats and play."""

import sys
from collections.abc import Iterator

from damier import pipes
from damier.cli.commands import command, new_app, seeded
from damier.cli.console import say
from damier.cli.play import add_play
from damier.cli.puzzles import (
    AsJson,
    InputFile,
    Outputs,
    deliver,
    exit_status,
    inputs_of,
    print_json,
    read_input,
    vet_outputs,
)
from damier.cli.reports import Row, label, print_measures
from damier.cli.watch import Watch, vet_screening
from damier.core.language import _
from damier.core.progress import task
from damier.core.status import verdict
from damier.kinds import KINDS
from damier.pipes import DrawOptions, NewOptions, ReadOptions, Result, SolveOptions
from damier.pipes.options import RULES
from damier.pipes.solve.words import GRADE_NAMES, KIND_NAMES

KIND = KINDS["pipes"]

app = new_app("Make, solve, play and print tile-rotation puzzles.")


@command(app)
def new(
    options: NewOptions, draw_options: DrawOptions, lang: str, outputs: Outputs = None
) -> None:
    """Make a board that has exactly one solution."""
    files = vet_outputs(outputs)
    board = pipes.generate(**seeded(options, lang).changed())
    deliver(KIND, [(board, None)], files, draw_options)


@command(app)
def show(
    file: InputFile,
    given: ReadOptions,
    draw_options: DrawOptions,
    outputs: Outputs = None,
) -> None:
    """Draw a board, or convert it to another format."""
    source = read_input(file)
    inputs = inputs_of(source)
    files = vet_outputs(outputs, inputs)
    boards = KIND.read(source, **given.changed())
    deliver(KIND, [(board, None) for board in boards], files, draw_options, inputs)


@command(app)
def solve(
    file: InputFile,
    given: ReadOptions,
    options: SolveOptions,
    draw_options: DrawOptions,
    lang: str,
    outputs: Outputs = None,
    as_json: AsJson = False,
    watch: Watch = False,
) -> int:
    """Solve a board, or prove that it has no solution."""
    source = read_input(file)
    inputs = inputs_of(source)
    files, screening = vet_screening(watch, outputs, inputs)
    boards = KIND.read(source, **given.changed())
    screening.check_single(boards)
    asked = options.changed()
    results = []
    with task(_("Solving"), len(boards)) as work:
        for number, board in enumerate(work.track(boards), 1):
            results.append(result := pipes.solve(board, **asked))
            if as_json:
                print_json([result.to_json(lang)])
            else:
                prefix = label(number, len(boards), lang)
                _report(result, prefix, lang, drawn=bool(files or screening))
    if files:
        deliver(
            KIND, [(each.board, each) for each in results], files, draw_options, inputs
        )
    if screening:
        from damier.pipes.watch import watch_solving

        screening.show([watch_solving(results[0])], lang)
    return exit_status(results)


@command(app)
def stats(
    file: InputFile, given: ReadOptions, lang: str, as_json: AsJson = False
) -> None:
    """Grade a board, and count the deductions that it needs."""
    boards = KIND.read(read_input(file), **given.changed())
    with task(_("Solving"), len(boards)) as work:
        measures = map(pipes.stats, work.track(boards))
        if as_json:
            print_json(each.to_json() for each in measures)
        else:
            print_measures(map(_rows, measures), len(boards), lang)


add_play(app, KIND)


def _report(result: Result, prefix: str, lang: str, drawn: bool) -> None:
    """Give the deductions, the solution unless it is drawn elsewhere, and a verdict."""
    words = prefix + verdict(result).render(lang)
    if not (drawn or sys.stdout.isatty() or result.explanation is not None):
        deliver(KIND, [(result.board, result)], [], DrawOptions())
        if result.reason:
            say(words)
        return
    worth_telling = (step for step in result.explanation or () if step.kind != "fixed")
    for number, step in enumerate(worth_telling, 1):
        print(f"{number:3}. {step.words.render(lang)}")
    if result.solution and not drawn:
        print(pipes.WRITER.to_terminal(result.board, result))
    print(words, flush=True)


def _rows(measures: pipes.Stats) -> Iterator[Row]:
    several = measures.solutions > 1
    yield _("Size"), f"{measures.rows}x{measures.cols}"
    yield _("Rules"), RULES.labels[measures.rules]
    if measures.wrap:
        yield _("Wrap around"), _("yes")
    yield _("Solutions"), _("2 or more") if several else measures.solutions
    yield _("Difficulty"), GRADE_NAMES[measures.difficulty]
    yield _("Score"), measures.score
    for kind, count in measures.deductions.items():
        if count:
            yield KIND_NAMES[kind], count
    if measures.undecided:
        yield _("Tiles left undecided"), measures.undecided
