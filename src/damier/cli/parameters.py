"""A command's flags and arguments, as Click reads them.

Each holds its help as a phrase, since it is declared long before a language is known.
"""

from pathlib import Path
from typing import Any

import click

from damier.core.language import Phrase


class CommandFlag(click.Option):
    """A named parameter; with no `metavar`, it takes no value.

    Its `label` is what a form calls it, and so what a user may try in its place.
    """

    def __init__(
        self,
        *names: str,
        metavar: str = "",
        about: Phrase,
        label: Phrase | None = None,
        **settings: Any,
    ) -> None:
        settings |= {"metavar": metavar} if metavar else {"is_flag": True}
        super().__init__(names, **settings)
        self.about, self.label = about, label


class Argument(click.Argument):
    """A parameter that is known by its place."""

    def __init__(self, metavar: str, about: Phrase, **settings: Any) -> None:
        super().__init__([metavar], metavar=metavar, **settings)
        self.about = about


def output_flag(metavar: str, about: Phrase, **settings: Any) -> CommandFlag:
    """Return `-o`."""
    return CommandFlag(
        "-o", "--output", metavar=metavar, about=about, type=Path, **settings
    )
