"""Reading questions and answers, and finding those that could be confused."""

import csv
import io
import re
from typing import NamedTuple
from unicodedata import normalize

from damier.core.errors import InputError
from damier.core.language import _
from damier.core.limits import check_limit
from damier.core.source import Source
from damier.picture.fonts import check_characters

LONGEST_LABEL = 120
MAX_LINES = 100_000
_DELIMITERS = "\t;,"
_MOST_TITLE_ROWS = 4
_HEADING = re.compile(
    r"(questions?|q|front|recto|terms?|termes?|words?|mots?|calculs?|prompts?"
    r"|pays|country|english|anglais|french|français)\t"
    r"(answers?|r[ée]ponses?|a|r|back|verso|d[ée]finitions?|r[ée]sultats?|results?"
    r"|translations?|traductions?|capitale?|english|anglais|french|français)"
)

_Row = tuple[int, list[str]]
"""A line number, and the cells that hold something."""


class Pair(NamedTuple):
    """Two texts that go together."""

    question: str
    answer: str


def read_pairs(source: Source) -> list[Pair]:
    """Return a CSV file's pairs, without its title and its headings."""
    check_limit(source.text.count("\n"), MAX_LINES, _("lines"), source.name)
    rows = max(
        (_rows(source, delimiter) for delimiter in _DELIMITERS),
        key=lambda rows: sum(
            2 * (len(row) == 2) + (len(row) > 2) for _line, row in rows
        ),
    )
    pairs = []
    for line, cells in _after_headings(rows):
        if len(cells) != 2:
            cause = _(
                "expected two cells, a question and its answer, not {count}",
                count=len(cells),
            )
            raise InputError(cause, source.name, line)
        try:
            for cell in cells:
                check_label(cell)
        except InputError as error:
            raise InputError(error.cause, source.name, line) from error
        pairs.append(Pair(*cells))
    return pairs


def check_label(label: str) -> None:
    """Refuse a text that could not be read on a card."""
    if len(label) > LONGEST_LABEL:
        cause = _("a text on a card has {most} characters at most", most=LONGEST_LABEL)
        raise InputError(cause)
    check_characters(label, bold=True)


def families(pairs: list[Pair]) -> list[list[Pair]]:
    """Group the pairs that have a text in common, and drop the repeated ones.

    A player may match any two texts of a family, so each family is one key.
    """
    parent: dict[str, str] = {}

    def root(text: str) -> str:
        while parent.setdefault(text, text) != text:
            parent[text] = parent[parent[text]]
            text = parent[text]
        return text

    distinct = {frozenset(map(_meaning, pair)): pair for pair in pairs}.values()
    for question, answer in distinct:
        parent[root(_meaning(question))] = root(_meaning(answer))
    groups: dict[str, list[Pair]] = {}
    for pair in distinct:
        groups.setdefault(root(_meaning(pair.answer)), []).append(pair)
    return list(groups.values())


def _meaning(text: str) -> str:
    """Return what is left of a text without case, spacing and decimal comma."""
    return re.sub(r"(?<=\d),(?=\d)", ".", text.casefold().replace(" ", ""))


def _after_headings(rows: list[_Row]) -> list[_Row]:
    """Drop the titles, which have one cell, and the column headings."""
    top = [cells for _line, cells in rows[:_MOST_TITLE_ROWS]]
    first = next((at for at, cells in enumerate(top) if len(cells) > 1), 0)
    for at, cells in enumerate(top):
        if _HEADING.fullmatch("\t".join(cells).casefold()) and at <= first + 1:
            return rows[at + 1 :]
    return rows[first:]


def _rows(source: Source, delimiter: str) -> list[_Row]:
    reader = csv.reader(
        io.StringIO(normalize("NFC", source.text)),
        delimiter=delimiter,
        skipinitialspace=True,
    )
    try:
        rows = [
            (reader.line_num, [" ".join(cell.split()) for cell in row if cell.strip()])
            for row in reader
        ]
    except csv.Error as error:
        cause = _("not valid CSV ({reason})", reason=error)
        raise InputError(cause, source.name, reader.line_num) from error
    return [(line, cells) for line, cells in rows if cells]
