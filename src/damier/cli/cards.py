"""`damier cards`."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from damier import cards
from damier.cards import Deck, DrawOptions, NewOptions, Result, SolveOptions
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
    render_files,
    vet_outputs,
)
from damier.core.errors import OutputError
from damier.core.files import write_files
from damier.core.language import _
from damier.core.notices import notify
from damier.core.status import verdict
from damier.kinds import KINDS
from damier.picture.export import PICTURE_SUFFIXES, picture_files

KIND = KINDS["cards"]
KeyFile = Annotated[
    Path | None,
    typer.Option(
        "--key",
        metavar="FILE",
        help="Write the organiser's pages: rules, hints and solution.",
    ),
]

app = new_app("Make, solve, play and print matching cards.")


@command(app)
def new(
    options: NewOptions,
    draw_options: DrawOptions,
    output: Outputs = None,
    key: KeyFile = None,
) -> None:
    """Make a shuffled deck, with a message on its backs if you give one."""
    inputs = inputs_of(options)
    outputs = _vet(output, key, inputs)
    deck = cards.generate(**seeded(options, draw_options.lang).changed())
    _deliver([deck], outputs, key, draw_options, inputs)


@command(app)
def show(
    file: InputFile,
    draw_options: DrawOptions,
    output: Outputs = None,
    key: KeyFile = None,
) -> None:
    """Print a saved deck again, or convert it."""
    source = read_input(file)
    inputs = inputs_of(source)
    outputs = _vet(output, key, inputs)
    _deliver(KIND.read(source), outputs, key, draw_options, inputs)


@command(app, without={"card_size", "duplex", "offset"})
def solve(
    file: InputFile,
    options: SolveOptions,
    draw_options: DrawOptions,
    lang: str,
    as_json: AsJson = False,
    output: Outputs = None,
) -> int:
    """Rebuild a deck's grid from its keys, or name the cards at fault."""
    source = read_input(file)
    inputs = inputs_of(source)
    outputs = vet_outputs(output, inputs)
    items = [
        (deck, cards.solve(deck, **options.changed())) for deck in KIND.read(source)
    ]
    write_files(render_files(KIND, items, outputs, draw_options), inputs)
    if as_json:
        print_json(result.to_json(lang) for _deck, result in items)
    else:
        for deck, result in items:
            _report(deck, result, draw_options, drawn=bool(outputs))
    status = exit_status(result for _deck, result in items)
    # Any rows of four numbers make a deck, if a hopeless one.
    if status and (advice := KIND.other_reading(source)):
        notify(_("{place}: {cause}", place=source.name, cause=advice))
    return status


add_play(app, KIND)


def _vet(
    output: Sequence[Path] | None, key: Path | None, inputs: list[Path]
) -> list[Path]:
    if key:
        vet_outputs([key], inputs, PICTURE_SUFFIXES)
        vet_outputs([*(output or ()), key], inputs)
    return vet_outputs(output, inputs)


def _deliver(
    decks: list[Deck],
    outputs: list[Path],
    key: Path | None,
    draw_options: DrawOptions,
    inputs: list[Path],
) -> None:
    """Write the decks and their organiser's pages: all the files, or none."""
    items = [(deck, None) for deck in decks]
    files = render_files(KIND, items, outputs, draw_options)
    if key:
        pages = [
            page
            for deck in decks
            for page in cards.key_pages(deck, **draw_options.changed())
        ]
        for path, content in picture_files(key, pages).items():
            if files.setdefault(path, content) is not content:
                raise OutputError(_("two outputs have this name"), str(path))
    write_files(files, inputs)
    if not outputs:
        deliver(KIND, items, outputs, draw_options)
    printed = any(path.suffix.lower() == ".pdf" for path in outputs)
    if printed and any(deck.has_backs for deck in decks):
        notify(cards.printing_advice(draw_options))


def _report(deck: Deck, result: Result, draw_options: DrawOptions, drawn: bool) -> None:
    """Give a verdict and its faults, under the grid unless that goes to a file."""
    piped = not (drawn or sys.stdout.isatty())
    if piped or (result.layout and not drawn):
        deliver(KIND, [(deck, result)], [], draw_options)
    tell = say if piped else print
    tell(verdict(result).render(draw_options.lang))
    for fault in result.faults:
        tell(f"- {fault.cause.render(draw_options.lang)}")
