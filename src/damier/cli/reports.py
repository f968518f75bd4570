"""Results and measures, as tables for people or as JSON."""

import json
import re
from collections.abc import Iterable
from typing import Annotated

import typer

from damier.cli.help import help_text
from damier.core.documents import json_lines
from damier.core.language import Phrase, _
from damier.puzzle.parts import Row

AsJson = Annotated[
    bool, typer.Option("--json", help=help_text(_("Print one JSON object a puzzle.")))
]


def label(number: int, total: int, lang: str) -> str:
    """Return what tells apart the puzzles of a file, or nothing if it has only one."""
    return _("puzzle {number}: ", number=number).render(lang) * (total > 1)


def table(rows: Iterable[Row], alignments: str, lang: str) -> str:
    """Return rows of phrases and values, each column aligned by `<` or `>`."""
    cells = [
        [cell.render(lang) if isinstance(cell, Phrase) else str(cell) for cell in row]
        for row in rows
    ]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    template = "  ".join(map("{{:{}{}}}".format, alignments, widths))
    return "\n".join(template.format(*row).rstrip() for row in cells)


def print_json(objects: Iterable[object], lang: str = "en") -> None:
    """Print one object a line, each as soon as it is ready.

    It is all ASCII, since Windows PowerShell corrupts anything else in a pipe.
    """
    for value in objects:
        line = json_lines([value], lang)
        if not line.isascii():
            line = re.sub(r"[^\0-~]+", lambda found: json.dumps(found[0])[1:-1], line)
        print(line, end="", flush=True)
