"""The `play` command, which is the same for every kind of puzzle."""

from collections.abc import Callable
from dataclasses import make_dataclass
from typing import Annotated, Any

import typer

from damier.cli.commands import command, seeded
from damier.cli.puzzles import read_input
from damier.core.errors import OptionError
from damier.core.language import _
from damier.core.options import Options, option
from damier.core.source import Source
from damier.kinds import Kind

PlayedFile = Annotated[
    str | None,
    typer.Argument(metavar="[FILE]", help="The puzzle; without it, a new one."),
]
Resume = Annotated[
    bool, typer.Option("--resume", help="Continue the last game, or FILE's.")
]

_SEEN_ON_SCREEN = ("picture", "numbers")
"""The other drawing options are for paper."""


def add_play(
    app: typer.Typer, kind: Kind, read: Callable[[str], Source] = read_input
) -> None:
    """Add `play` to a puzzle's commands; `read` finds what FILE stands for."""

    def play(
        new: Any,
        draw_options: Any,
        lang: str,
        file: PlayedFile = None,
        resume: Resume = False,
    ) -> None:
        """Play in a window. With no FILE, it takes the options of `new`."""
        from damier.window.display import require_screen
        from damier.window.game_factory import GameFactory
        from damier.window.playing import GameWindow

        puzzle = None
        if file is not None:
            reading = getattr(kind.package, "ReadOptions", Options)
            _refuse_unused(new, reading)
            puzzle = kind.read(read(file), **new.changed())[0]
        elif resume:
            _refuse_unused(new)
        if resume:
            _refuse_unused(draw_options)
        require_screen()
        if puzzle is None and not resume:
            new = seeded(new, lang)
        draw_options = kind.package.DrawOptions(**draw_options.changed())
        GameWindow(GameFactory(kind, new, draw_options, puzzle, resume), lang).run()

    fields = [
        (name, Any, option(*declared))
        for name, declared in kind.package.DrawOptions.declared().items()
        if name in _SEEN_ON_SCREEN
    ]
    play.__annotations__ |= {
        "new": kind.package.NewOptions,
        "draw_options": make_dataclass("Look", fields, bases=(Options,), frozen=True),
    }
    command(app)(play)


def _refuse_unused(given: Options, used: type[Options] = Options) -> None:
    for name in given.changed():
        if name not in used.declared():
            raise OptionError(name, _("this applies only to a new game"))
