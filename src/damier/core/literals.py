"""The grids that a program spells out: lists of lists, lists of strings, long strings.

Nothing is run. Brackets and quotes are matched, in the syntax that Python, C, Java,
JavaScript and JSON share, and the code round them is left aside.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from damier.core.rows import Line, clean_lines

_START = re.compile(
    r"""(?m)^(?:(?P<name>[\w .:<>*,\t\[\]]{1,80})=\s*(?:new \w+[][ ]*)?|[ \t]*)"""
    r"""(?:[\w.]{0,20}(?:array|matrix|tensor)\(\s*)?(?=[\[({]|\"\"\"|''')"""
)
_TOKEN = re.compile(
    r'''"""(?s:.*?)"""|\'\'\'(?s:.*?)\'\'\'|"[^"\n]*"|'[^'\n]*'|#.*|//.*|[][(){}]'''
)
_ONE_STRING = re.compile(r"""\s*(?:"[^"\n]{2,}"|'[^'\n]{2,}')\s*""")
_DIGIT = re.compile("[0-9]")
_LETTER = re.compile(r"[^\W\d_]")
_MIN_SIDE = 3

Span = tuple[int, int]


def grids_in(text: str) -> list[list[Line]]:
    """Return the rows of each grid, or none if that would leave out a possible row."""
    grids, outside, done, at = [], [], 0, 0
    cursor = _Cursor(text)
    while start := _START.search(text, at):
        rows, at = _rows(text, start.end())
        if rows or start["name"]:
            outside.append(text[done : start.start()])
            done = at
        if rows:
            grids.append([*map(cursor.line, rows)])
    if not grids or any(
        _DIGIT.search(line.text) and line.symbols[1:] and not _LETTER.search(line.text)
        for line in clean_lines("\n".join([*outside, text[done:]]))
    ):
        return []
    # A program also lists its directions, its colours and such.
    return [grid for grid in grids if _is_large(grid)] or grids


def _is_large(rows: list[Line]) -> bool:
    cells = rows[0].symbols if "," in rows[0].text else rows[0].text
    return min(len(rows), len(cells)) >= _MIN_SIDE


def _rows(text: str, start: int) -> tuple[list[Span], int]:
    """Return where the rows of one literal lie, if it is a grid, and where it ends."""
    rows, depth, opened, last, is_grid = list[Span](), 0, start, start, True
    for token in _TOKEN.finditer(text, start):
        mark, (begin, end) = token[0][0], token.span()
        if depth == 1 and _DIGIT.search(text, last, begin):
            is_grid = False
        last = end
        if mark in "[({":
            depth, opened = depth + 1, end
            is_grid &= depth <= 2
        elif mark in "])}":
            depth -= 1
            if depth == 1 and _ONE_STRING.fullmatch(text, opened, begin):
                rows.append(_inside(text, opened, begin))
            elif depth == 1:
                rows.append((opened, begin))
        elif mark in "\"'" and depth == 1:
            rows.append(_inside(text, begin, end))
            is_grid &= end - begin > len('"."')
        elif mark in "\"'" and depth == 0 and "=" in text[max(start - 3, 0) : start]:
            rows += _lines_of(text, begin + 3, end - 3)
        if depth == 0:
            return rows if is_grid and len(rows) > 1 else [], end
    return [], len(text)


def _inside(text: str, begin: int, end: int) -> Span:
    """Return what stands between the quotes of a string, less a final line break."""
    string = text[begin:end]
    first = begin + len(string) - len(string.lstrip()) + 1
    return first, first + len(string.strip()[1:-1].removesuffix("\\n"))


def _lines_of(text: str, begin: int, end: int) -> Iterator[Span]:
    for line in text[begin:end].split("\n"):
        if line.strip(" \\"):
            yield begin, begin + len(line)
        begin += len(line) + 1


@dataclass
class _Cursor:
    """Numbers the spans of a text, which come in order, in one pass."""

    text: str
    at: int = 0
    number: int = 1
    line_start: int = 0

    def line(self, span: Span) -> Line:
        begin, end = span
        if breaks := self.text.count("\n", self.at, begin):
            self.number += breaks
            self.line_start = self.text.rindex("\n", self.at, begin) + 1
        self.at = begin
        row = self.text[begin:end].replace("\n", " ")
        return Line(self.number, row, offset=begin - self.line_start)
