"""The `play` command, which is the same for every kind of puzzle."""

from typing import Annotated, Any

import typer

from damier.cli.commands import command, seeded
from damier.cli.puzzles import read_input
from damier.kinds import Kind

PlayedFile = Annotated[
    str | None,
    typer.Argument(metavar="[FILE]", help="The puzzle; without it, a new one."),
]
Resume = Annotated[
    bool, typer.Option("--resume", help="Continue the last game, or FILE's.")
]


def add_play(app: typer.Typer, kind: Kind) -> None:
    """Add `play` to a puzzle's commands."""

    def play(
        new: Any, look: Any, lang: str, file: PlayedFile = None, resume: Resume = False
    ) -> None:
        """Play in a window. With no FILE, it takes the options of `new`."""
        from damier.window.playing import play

        puzzle = kind.read(read_input(file))[0] if file else None
        play(
            kind,
            puzzle,
            new if file or resume else seeded(new, lang),
            look,
            resume,
            lang,
        )

    play.__annotations__ |= {
        "new": kind.package.NewOptions,
        "look": kind.package.DrawOptions,
    }
    command(app)(play)
