"""From a file to its pairs, with a line that says what was read."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from damier.core.errors import InputError, OptionError
from damier.core.language import Phrase, _, plural, verbatim, with_commas
from damier.core.notices import notify
from damier.core.pairs.columns import (
    answers_in,
    is_numbering,
    likely_columns,
    named_column,
)
from damier.core.pairs.delimited import read_delimited
from damier.core.pairs.equality import equal_groups, spelling
from damier.core.pairs.headings import MAX_TOP_ROWS, are_headings, label_lines, top_rows
from damier.core.pairs.spreadsheets import SIGNATURES, read_sheets
from damier.core.pairs.table import Row, Table
from damier.core.source import Source

_TOTAL = re.compile(r"(total|totaux|somme|sum|moyenne|average)\W*", re.IGNORECASE)
_FAILED_FORMULA = re.compile(r"#(N/A|[A-Z/0]{3,}[!?])|Err ?:\d{3}")
_NUMBER_PREFIX = re.compile(r"(\d+[.)]) (?=\S)|[-•*] (?=[^\W\d])|")
_MIN_SHEET_ROWS = 4
_MAX_SHOWN = 4


class Pair(NamedTuple):
    """Two texts that go together, and the line that they are on."""

    question: str
    answer: str
    line: int = 0


def read_pairs(
    source: Source, columns: Sequence[str] | None = None, sheet: str = ""
) -> list[Pair]:
    """Return the different pairs of a text file or a spreadsheet: one at least."""
    if source.data.startswith(SIGNATURES):
        tables = [table for table in read_sheets(source) if table.rows]
    elif sheet:
        raise OptionError("sheet", _("only a spreadsheet has sheets"))
    else:
        tables = [read_delimited(source)]
    try:
        table = _choose_sheet(tables, sheet)
        pairs, names, skipped = _pairs_in(table, columns)
    except InputError as error:
        raise InputError(error.cause, source.name, error.line) from error
    notice = plural(
        "{count} pair from columns {left} and {right}: “{question}” → “{answer}”",
        "{count} pairs from columns {left} and {right},"
        " first “{question}” → “{answer}”",
        len(pairs),
        left=names[0],
        right=names[1],
        question=_short(pairs[0].question, 60),
        answer=_short(pairs[0].answer, 60),
    )
    left_out = [
        _("line {line} (“{text}”)", line=line, text=_short(", ".join(cells.values())))
        for line, cells in skipped[:_MAX_SHOWN]
    ]
    if (more := len(skipped) - _MAX_SHOWN) > 0:
        left_out.append(plural("{count} more line", "{count} more lines", more))
    left_out += [_("sheet “{name}”", name=x.sheet) for x in tables if x is not table]
    if left_out:
        notice = _("{read}; skipped {lines}", read=notice, lines=with_commas(left_out))
    place = [verbatim(source.name)]
    if len(tables) > 1:
        place.append(_("sheet “{name}”", name=table.sheet))
    notify(_("{place}: {cause}", place=with_commas(place), cause=notice))
    return pairs


def families(pairs: Sequence[Pair]) -> list[list[Pair]]:
    """Group the pairs that have a value in common, which a player could mix."""
    groups: dict[int, list[Pair]] = {}
    for pair, group in zip(pairs, equal_groups([x[:2] for x in pairs]), strict=True):
        groups.setdefault(group, []).append(pair)
    return list(groups.values())


def _choose_sheet(tables: list[Table], name: str) -> Table:
    listed = ", ".join(f"{at} ({table.sheet})" for at, table in enumerate(tables, 1))
    if name:
        named = {str(at): table for at, table in enumerate(tables, 1)}
        named |= {spelling(table.sheet): table for table in tables}
        if spelling(name) not in named:
            raise OptionError("sheet", _("expected one among {sheets}", sheets=listed))
        return named[spelling(name)]
    sizes = [sum(len(row.cells) > 1 for row in table.rows) for table in tables]
    if not any(sizes):
        raise InputError(_("expected two columns, of questions and of their answers"))
    enough = min(_MIN_SHEET_ROWS, max(sizes))
    lists = [x for x, size in zip(tables, sizes, strict=True) if size >= enough]
    if len(lists) > 1:
        cause = _(
            "which sheet holds the pairs? Choose one with --sheet, among {sheets}",
            sheets=listed,
        )
        raise InputError(cause)
    return lists[0]


def _pairs_in(
    table: Table, names: Sequence[str] | None
) -> tuple[list[Pair], list[Phrase], list[Row]]:
    """Return the pairs, what their columns are called, and the other rows."""
    start, headings = top_rows(table.rows)
    words = {spelling(x) for x in names or () if len(x) > 1 and not x.isdecimal()}
    for at, row in enumerate(table.rows[:MAX_TOP_ROWS] if words else ()):
        if words <= set(map(spelling, row.cells.values())):
            start, headings = at + 1, row.cells
            break
    body = _without_headings(table.rows[start:], headings)
    if names:
        left, right = (named_column(name, headings, body) for name in names)
        if left == right:
            raise OptionError("columns", _("choose two different columns"))
    else:
        for row in body:
            if max(row.cells) >= max(table.width, max(headings, default=0) + 1):
                cause = _(
                    "more cells than on other lines: put quotes around a text that"
                    " holds the separator, or choose with --columns"
                )
                raise InputError(cause, line=row.line)
        left, right = likely_columns(headings, body, table.ordered)
    questions = _unnumbered([row.cells.get(left, "") for row in body])
    halves = zip(questions, answers_in(right, headings, body), body, strict=True)
    pairs = _complete(
        [Pair(question, text, row.line) for question, text, row in halves]
    )
    used = {pair.line for pair in pairs}
    skipped = [x for x in table.rows if x.line not in used and x.cells is not headings]
    called = [
        _("“{text}”", text=_short(headings[at]))
        if at in headings
        else verbatim(f"{at + 1}")
        for at in (left, right)
    ]
    return pairs, called, skipped


def _without_headings(rows: list[Row], headings: dict[int, str]) -> list[Row]:
    """Drop the titles and headings of later sections."""
    labels, repeated = label_lines(rows), {*map(spelling, headings.values())}
    kept: list[Row] = []
    last = rows[0].line - 1 if rows else 0
    for row in rows:
        if row.line in labels or {*map(spelling, row.cells.values())} == repeated:
            continue
        if not (row.line > last + 1 and are_headings(row)):
            kept.append(row)
            last = row.line if len(row.cells) > 1 else last
    return kept


def _unnumbered(texts: list[str]) -> list[str]:
    """Drop the numbers or bullets that start the lines of a typed list."""
    marks = [mark for text in texts if (mark := _NUMBER_PREFIX.match(text))]
    numbers = [mark[1] or "1" for mark in marks if mark[0]]
    if len(numbers) < 0.8 * len(texts) or not is_numbering(numbers):
        return texts
    return [mark.string[mark.end() :] for mark in marks]


def _complete(rows: list[Pair]) -> list[Pair]:
    """Return the pairs that have both halves, once each, and without a total."""
    pairs = [pair for pair in rows if pair.question and pair.answer]
    halves = [pair for pair in rows if bool(pair.question) != bool(pair.answer)]
    if len(halves) > len(pairs) or not pairs:
        cause = _("a question or its answer is missing, as on most lines")
        raise InputError(cause, line=halves[0].line if halves else None)
    for pair in pairs:
        for text in filter(_FAILED_FORMULA.fullmatch, pair[:2]):
            raise InputError(_("a formula gave {text}", text=text), line=pair.line)
    numeric = all(re.search(r"\d", pair.answer) for pair in pairs)
    while numeric and len(pairs) > 1 and _TOTAL.fullmatch(pairs[-1].question):
        pairs.pop()
    distinct: dict[frozenset[str], Pair] = {}
    for pair in pairs:
        distinct.setdefault(frozenset(map(spelling, pair[:2])), pair)
    return list(distinct.values())


def _short(text: str, length: int = 30) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"
