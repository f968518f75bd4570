"""The numbered lines of a text maze, and the titles that may stand around them."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from damier.core.errors import InputError
from damier.core.language import Phrase
from damier.core.source import Source

_WORD = re.compile(r"[^\W\d_]{2,}")
_RULE = re.compile(r"\s*(={3,}|-{3,}|`{3,})\s*")  # Under a title, or round code.
_MARKS = set("SAPEGBsapegb")


class Line(NamedTuple):
    """A line of a file, with what an error needs to point at it."""

    text: str
    number: int
    file: str

    def error(self, cause: Phrase, index: int | None = None) -> InputError:
        """Return an error at this line, or at one of its characters."""
        column = None if index is None else index + 1
        return InputError(cause, self.file, self.number, column)

    @property
    def is_blank(self) -> bool:
        """Whether it is empty, or is a spreadsheet's empty row."""
        return not self.text.strip(' \t\xa0,;"')

    @property
    def is_prose(self) -> bool:
        """Whether it is a rule or holds a word, unlike any row of a maze."""
        return bool(_RULE.fullmatch(self.text)) or any(
            not _MARKS.issuperset(word) for word in _WORD.findall(self.text)
        )


def split_lines(source: Source) -> list[Line]:
    """Return every line of a file."""
    texts = source.text.split("\n")
    return [Line(text, number, source.name) for number, text in enumerate(texts, 1)]


def without_titles(
    lines: Sequence[Line],
    is_title: Callable[[Line], bool] = lambda line: line.is_blank or line.is_prose,
) -> Sequence[Line]:
    """Drop the blank lines and the prose above and below a maze."""
    first, last = 0, len(lines)
    while first < last and is_title(lines[first]):
        first += 1
    while first < last and is_title(lines[last - 1]):
        last -= 1
    return lines[first:last]
