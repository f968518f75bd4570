"""The `play` command, which is the same for every kind of puzzle."""

from collections.abc import Callable
from typing import Annotated, Any

import typer

from damier.cli.commands import command, seeded
from damier.cli.puzzles import read_input
from damier.core.source import Source
from damier.kinds import Kind

PlayedFile = Annotated[
    str | None,
    typer.Argument(metavar="[FILE]", help="The puzzle; without it, a new one."),
]
Resume = Annotated[
    bool, typer.Option("--resume", help="Continue the last game, or FILE's.")
]


def add_play(
    app: typer.Typer, kind: Kind, read: Callable[[str], Source] = read_input
) -> None:
    """Add `play` to a puzzle's commands; `read` finds what FILE stands for."""

    def play(
        new: Any, look: Any, lang: str, file: PlayedFile = None, resume: Resume = False
    ) -> None:
        """Play in a window. With no FILE, it takes the options of `new`."""
        from damier.window.dealer import Dealer
        from damier.window.display import require_screen
        from damier.window.playing import GameWindow

        puzzle = kind.read(read(file))[0] if file else None
        require_screen()
        if not file and not resume:
            new = seeded(new, lang)
        GameWindow(Dealer(kind, new, look, puzzle, resume), lang).run()

    play.__annotations__ |= {
        "new": kind.package.NewOptions,
        "look": kind.package.DrawOptions,
    }
    command(app)(play)
