"""Reading questions and answers, and finding those that could be confused."""

import csv
import io
import itertools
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
_MAX_TITLE_ROWS = 4
_MAX_COLUMNS = 20
_MIN_COLUMN = 4
_LANGUAGE = (
    "english|anglais|french|français|german|allemand|deutsch|spanish|espagnol|español"
    "|italian|italien|italiano|latin"
)
_EITHER = rf"((mots?|words?) (en |in )?)?({_LANGUAGE})( words?)?|(column|colonne) ?\w"
_QUESTIONS = re.compile(
    f"questions?|q|front|recto|terme?s?|words?|mots?|calculs?|pays|country|{_EITHER}",
    re.IGNORECASE,
)
_ANSWERS = re.compile(
    "answers?|r[ée]ponses?|a|r|back|verso|d[ée]finitions?|r[ée]sult(at)?s?"
    f"|translations?|traductions?|capitale?|{_EITHER}",
    re.IGNORECASE,
)
_TOTAL = re.compile(r"(total|somme|sum)\W*", re.IGNORECASE)

_Row = tuple[int, dict[int, str]]
"""A line number, and the cells that hold something, by column."""


class Pair(NamedTuple):
    """Two texts that go together."""

    question: str
    answer: str


def read_pairs(source: Source, needed: int = MAX_LINES) -> list[Pair]:
    """Return a CSV file's pairs, without its title, headings or total.

    No list knows every heading. A deck takes only some of the pairs, so a first
    line that might be one is left out, unless fewer than `needed` would remain.
    """
    check_limit(source.text.count("\n"), MAX_LINES, _("lines"), source.name)
    rows = max(
        (_rows(source, delimiter) for delimiter in _DELIMITERS),
        key=lambda rows: sum(
            2 * (len(row) == 2) + (len(row) > 2) for _line, row in rows
        ),
    )
    named = _under_headings(rows)
    pairs = []
    for line, cells in _under_titles(rows) if named is None else named:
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
    if _has_column_of_numbers(pairs[1:-1]) and _TOTAL.fullmatch(pairs[-1].question):
        pairs.pop()
    if named is None and pairs and all(map(_has_word, pairs[0])):
        rest = pairs[1:]
        if _has_column_of_numbers(rest) or sum(map(len, families(rest))) >= needed:
            return rest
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


def _has_word(text: str) -> bool:
    """Say whether a text has two letters in a row, as `7 x 8` has not."""
    return bool(re.search(r"[^\W\d]{2}", text))


def _has_column_of_numbers(pairs: list[Pair]) -> bool:
    """Say whether a column has no word, so that words above it are a heading."""
    columns = zip(*pairs, strict=True)
    return len(pairs) >= _MIN_COLUMN and any(
        all(re.search(r"\d", text) and not _has_word(text) for text in column)
        for column in columns
    )


def _title_count(rows: list[_Row]) -> int:
    """Return how many lines of one cell stand at the top."""
    top = enumerate(rows[:_MAX_TITLE_ROWS])
    return next((at for at, (_line, cells) in top if len(cells) > 1), 0)


def _under_titles(rows: list[_Row]) -> list[tuple[int, list[str]]]:
    return [(line, list(cells.values())) for line, cells in rows[_title_count(rows) :]]


def _under_headings(rows: list[_Row]) -> list[tuple[int, list[str]]] | None:
    """Return the two columns that known headings name, if there are such."""
    # A title with a comma in it looks like a pair, so headings may come second.
    for at, (_line, headings) in enumerate(rows[: _title_count(rows) + 2], 1):
        for left, right in itertools.permutations(list(headings)[:_MAX_COLUMNS], 2):
            if _QUESTIONS.fullmatch(headings[left]) and _ANSWERS.fullmatch(
                headings[right]
            ):
                return [
                    (line, _named(cells, headings, left, right))
                    for line, cells in rows[at:]
                ]
    return None


def _named(cells: dict[int, str], headings: dict[int, str], *columns: int) -> list[str]:
    """Return some columns' cells, and any under no heading, which are a mistake."""
    strays = [column for column in cells if column not in headings]
    return [cells[column] for column in (*columns, *strays) if column in cells]


def _rows(source: Source, delimiter: str) -> list[_Row]:
    reader = csv.reader(
        io.StringIO(normalize("NFC", source.text)),
        delimiter=delimiter,
        skipinitialspace=True,
    )
    try:
        rows = [(reader.line_num, _cells(row)) for row in reader]
    except csv.Error as error:
        cause = _("not valid CSV ({reason})", reason=error)
        raise InputError(cause, source.name, reader.line_num) from error
    return [(line, cells) for line, cells in rows if cells]


def _cells(row: list[str]) -> dict[int, str]:
    return {at: " ".join(cell.split()) for at, cell in enumerate(row) if cell.strip()}
