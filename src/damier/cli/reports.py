"""Results and measures, as tables for people, or as JSON or CSV."""

import csv
import io
import json
import re
from collections.abc import Iterable, Sequence
from typing import Annotated, Any

from damier.cli.parameters import CommandFlag
from damier.core.documents import json_lines
from damier.core.language import Phrase, _
from damier.puzzle.parts import Row

AsJson = Annotated[
    bool, CommandFlag("--json", about=_("Print one JSON object a puzzle."))
]

_NOT_LEFT_AS_TEXT = re.compile(r"\s*[=+\-@]|[\t\r]|[\d\s.,:/%eE-]+$")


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


def spreadsheet_csv(rows: Sequence[dict[str, Any]], lang: str) -> bytes:
    """Return rows as a spreadsheet of that language opens them with no questions."""

    def cell(value: object) -> object:
        if isinstance(value, str) and _NOT_LEFT_AS_TEXT.match(value):
            return f"'{value}"  # Else it would be taken for a formula, or a date.
        return str(value).lower() if isinstance(value, bool) else value

    stream = io.StringIO()
    writer = csv.writer(stream, delimiter=";" if lang == "fr" else ",")
    writer.writerows([rows[0], *(map(cell, row.values()) for row in rows)])
    text = stream.getvalue()
    return text.encode("ascii" if text.isascii() else "utf-8-sig")
