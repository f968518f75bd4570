"""Telling titles and headings from pairs.

A row is a pair unless something shows otherwise: its words are those of
headings, or it is unlike the rows under it.
"""

import re
from collections.abc import Callable, Sequence
from itertools import takewhile

from damier.core.pairs.equality import spelling, values
from damier.core.pairs.table import Row
from damier.core.pairs.vocabulary import Role, meaning, role

MAX_TOP_ROWS = 15
_MAX_UNMARKED_TITLES = 3
_MIN_ROWS_TO_COMPARE = 3
_SAMPLE_ROWS = 200
_LABEL = re.compile(
    r"(\S+ )?\S+ ?:|#\s.*|(le[çc]on|lesson|unité?|chap[it]\w+|week|semaine|parti?e?"
    r"|s[ée]quence|section|liste?|th[èe]me) (n° ?)?\d+( ?[-–:].*)?",
    re.IGNORECASE,
)
_TITLE = re.compile(
    r"\b(quiz+|vocabula\w+ (?!word|term)\w|(year|grade|class|classe|week"
    r"|semaine|le[çc]on|lesson"
    r"|unité?|chap[it]\w+|p[ée]riode?) \d|c[em][12]\b|(mrs?|mme) \w)|^\w+ ?: |__",
    re.IGNORECASE,
)


def top_rows(rows: Sequence[Row]) -> tuple[int, dict[int, str]]:
    """Return how many rows stand above the pairs, and the columns' headings."""
    sample = rows[:_SAMPLE_ROWS]
    labels = label_lines(sample) | _odd_lines(sample, _has_title)
    unmarked: list[Row] = []
    for at, row in enumerate(rows[:MAX_TOP_ROWS]):
        if row.line in labels and not all(x[-1] == ":" for x in row.cells.values()):
            continue
        if are_headings(row) and _may_be_titles(unmarked, row):
            return at + 1, row.cells
        if len(row.cells) > 1:
            unmarked.append(row)
    top = list(takewhile(lambda row: len(row.cells) < 2 or row.line in labels, sample))
    body = [row for row in sample[len(top) :] if len(row.cells) > 1]
    # Twice, for a title of two cells is as unlike the pairs as their headings are.
    odd = list(takewhile(lambda row: _stands_out(row, body[2:]), body[:2]))
    return (rows.index(odd[-1]) + 1, odd[-1].cells) if odd else (len(top), {})


def label_lines(rows: Sequence[Row]) -> set[int]:
    """Return the lines such as `Class:,5B` or `Lesson 2,Pets`, wherever they are."""
    return _odd_lines(rows, lambda cells: bool(_LABEL.fullmatch(cells[0])))


def are_headings(row: Row) -> bool:
    """Say whether a row names two sorts of thing, as `mot,word` does not."""
    cells = list(row.cells.values())
    if [spelling(cell) for cell in cells[:2]] == ["q", "a"]:
        return True
    known = [each for cell in cells if (each := meaning(cell))]
    if {Role.QUESTION, Role.ANSWER} <= {each.role for each in known}:
        return True
    if 2 * len(known) <= len(cells) or any(map(str.isdecimal, cells)):
        return False
    numbered = all(re.search(r"(\d| [AB])$", cell) for cell in cells)
    return len(set(known)) > 1 or numbered or len(known) > 2


def _may_be_titles(above: list[Row], headings: Row) -> bool:
    """Say whether rows above known headings are titles: `up,down` is not."""
    if all(len(row.cells) < len(headings.cells) for row in above):
        return True
    words = {spelling(cell) for cell in headings.cells.values()}
    roles = {role(cell) for cell in headings.cells.values()}
    return (
        len(above) <= (_MAX_UNMARKED_TITLES if Role.ANSWER in roles else 1)
        and words != {"front", "back"}
        and not any(next(iter(row.cells.values()))[0].islower() for row in above)
    )


def _has_title(cells: list[str]) -> bool:
    return any(_TITLE.search(cell) and not cell.endswith("?") for cell in cells)


def _odd_lines(rows: Sequence[Row], test: Callable[[list[str]], bool]) -> set[int]:
    """Return the lines that pass a test, unless that is the way of the whole list."""
    lines = {row.line for row in rows if test(list(row.cells.values()))}
    return lines if 2 * len(lines) < len(rows) else set()


def _stands_out(row: Row, body: Sequence[Row]) -> bool:
    """Say whether a row lacks what the cells under it have in common."""
    if len(body) < _MIN_ROWS_TO_COMPARE:
        return False

    def agreements(test: Callable[[str], object]) -> set[bool]:
        """Test the row's cell in each column where nearly all the others pass."""
        return {
            bool(test(cell))
            for at, cell in row.cells.items()
            if (under := [each.cells[at] for each in body if at in each.cells])
            and sum(map(bool, map(test, under))) >= 0.9 * len(under)
        }

    cells = row.cells.values()
    if any(cell[-1] in "?!" for cell in cells):
        return False
    if found := agreements(values):
        return True not in found
    if any(len(cell.split()) > 3 or cell[-1] == "." for cell in cells):
        return False
    if found := agreements(re.compile(r"\d").search):
        return True not in found
    short = all(len(cell.split()) <= 2 for cell in cells)
    if short and False in agreements(lambda cell: cell.endswith("?")):
        return True
    if not all(cell[0].isupper() for cell in cells):
        return False
    if all(map(str.isupper, cells)) and agreements(lambda cell: not cell.isupper()):
        return True
    if agreements(lambda x: x[0].islower()) and not agreements(
        lambda x: x[0].isupper()
    ):
        return True
    roles = {role(cell) for cell in cells if len(cell) > 2} - {None, Role.ASIDE}
    return bool(roles) and len({meaning(cell) for cell in cells}) > 1
