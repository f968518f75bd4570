"""Choosing the column of questions and the column of answers."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise
from string import ascii_lowercase

from damier.core.errors import InputError, OptionError
from damier.core.language import _
from damier.core.pairs.equality import spelling
from damier.core.pairs.table import Row
from damier.core.pairs.vocabulary import Role, meaning, role

Headings = dict[int, str]
_MAX_LISTED = 8


def named_column(name: str, headings: Headings, rows: Sequence[Row]) -> int:
    """Return the column that has a heading, a number from 1, or a sheet's letter."""
    found = [at for at, text in headings.items() if spelling(text) == spelling(name)]
    if name.isdecimal():
        found = [int(name) - 1]
    elif not found and len(name) == 1:
        found = [ascii_lowercase.find(name.lower())]
    filled = _fill_counts(rows)
    if len(found) != 1 or found[0] not in filled:
        cause = _(
            '"{name}" does not name one column among {columns}',
            name=name,
            columns=_listed(sorted(filled), headings, rows),
        )
        raise OptionError("columns", cause)
    return found[0]


def likely_columns(headings: Headings, rows: Sequence[Row], ordered: bool) -> list[int]:
    """Return the two columns that the headings name, or that alone could be pairs."""
    filled = _fill_counts([row for row in rows if len(row.cells) > 1])
    if len(filled) < 2:
        raise InputError(_("expected two columns, of questions and of their answers"))
    choices = choice_columns(headings)
    usual = 0.75 * sorted(filled.values())[-2]
    texts = {
        at: [row.cells[at] for row in rows if at in row.cells]
        for at in sorted({*filled, *headings})
    }
    left = list(texts)

    def drop(test: Callable[[int], object]) -> None:
        if len(kept := [at for at in left if not test(at)]) >= 2:
            left[:] = kept

    def best(wanted: Role) -> list[int]:
        ranks = {
            at: known.rank
            for at in left
            if (known := meaning(headings.get(at, ""))) and known.role is wanted
        }
        return [at for at in ranks if ranks[at] == min(ranks.values())]

    drop(lambda at: role(headings.get(at, "")) is Role.ASIDE)
    drop(lambda at: at in choices)
    drop(lambda at: at not in best(Role.ANSWER) and filled[at] < usual)
    # In a table of numbers alone, 1, 2, 3… may well be the questions.
    if not all(text.isdecimal() for at in left for text in texts[at]):
        drop(lambda at: at == left[0] and is_numbering(texts[at]))
        if len(best(Role.QUESTION)) == len(best(Role.ANSWER)) == 1:
            return best(Role.QUESTION) + best(Role.ANSWER)
        unnamed = set(left) - {*best(Role.QUESTION), *best(Role.ANSWER)}
        drop(lambda at: at in unnamed and 3 * len(set(texts[at])) <= len(texts[at]))
        drop(lambda at: at in unnamed and _are_examples(at, left[:2], rows))
    if len(left) > 2 and not ordered:
        cause = _(
            "which columns hold the pairs? Choose two with --columns, among {columns}",
            columns=_listed(sorted(filled), headings, rows),
        )
        raise InputError(cause)
    swapped = best(Role.ANSWER) == left[:1] and best(Role.QUESTION) == left[1:2]
    return left[1::-1] if swapped else left[:2]


def choice_columns(headings: Headings) -> list[int]:
    """Return the columns of a multiple-choice quiz's choices."""
    names = {at: spelling(text).rstrip(")") for at, text in headings.items()}
    marks = next((x for x in ("abcdef", "123456") if {*x[:2]} <= {*names.values()}), "")
    return [
        at for at in names if names[at] in {*marks} or role(headings[at]) is Role.CHOICE
    ]


def answers_in(column: int, headings: Headings, rows: Sequence[Row]) -> list[str]:
    """Return each row's answer; where they are `B` or `2`, the choice that is meant."""
    answers = [row.cells.get(column, "") for row in rows]
    choices = choice_columns(headings)
    if column in choices or len(choices) < 2:
        return answers
    marks = {
        mark: at
        for rank, at in enumerate(choices[: len(ascii_lowercase)])
        for mark in (ascii_lowercase[rank], str(rank + 1), spelling(headings[at]))
    }
    meant = [marks.get(re.split("[,;)]", spelling(answer))[0]) for answer in answers]
    given = [at for at, answer in enumerate(answers) if answer]
    if 2 * sum(meant[at] is not None for at in given) <= len(given) or all(
        answers[at] in map(rows[at].cells.get, choices) for at in given
    ):
        return answers
    return [
        answer if at is None else row.cells.get(at, "")
        for answer, at, row in zip(answers, meant, rows, strict=True)
    ]


def is_numbering(texts: Sequence[str]) -> bool:
    """Say whether texts count rows or groups: `1.`, `2.`, or `Q1`, `Q2`."""
    found = [re.fullmatch(r"(?:[Qq#]\w* ?)??(\d{1,9})[.)]?", text) for text in texts]
    numbers = [int(each[1]) for each in found if each]
    steps = [b - a in (0, 1) or b == 1 for a, b in pairwise(numbers)]
    return len(numbers) > 0.7 * len(texts) and sum(steps) >= 0.7 * len(steps)


def _are_examples(column: int, pair: list[int], rows: Sequence[Row]) -> bool:
    """Say whether a column mostly holds sentences that use a word of the pair."""
    uses = sum(
        any(
            row.cells[at].split()[-1].lower() in row.cells.get(column, "").lower()
            for at in pair
            if at in row.cells
        )
        for row in rows
        if " " in row.cells.get(column, "")
    )
    return column not in pair and 2 * uses > len(rows)


def _fill_counts(rows: Sequence[Row]) -> Counter[int]:
    return Counter(column for row in rows for column in row.cells)


def _listed(columns: list[int], headings: Headings, rows: Sequence[Row]) -> str:
    """Return columns by number, each with its heading or else its first cell."""
    names = {
        at: text for row in rows[::-1] for at, text in row.cells.items()
    } | headings
    listed = ", ".join(f"{at + 1} ({names[at][:30]})" for at in columns[:_MAX_LISTED])
    return listed + "…" * (len(columns) > _MAX_LISTED)
