"""Text as rows of symbols, each of which knows its line and column.

This step takes away what people and programs put round a grid: separators,
brackets, quotes, `name = array(…)`, comments and titles. A puzzle then only says
what the symbols mean.
"""

import re
from collections.abc import Callable, Mapping, Sequence, Sized
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from damier.core.errors import InputError
from damier.core.language import Phrase, _, plural
from damier.core.limits import check_limit

SEPARATORS = " \t\xa0\u200b\ufeff,;|\"'[](){}"
_WORD = re.compile(rf"[^\s{re.escape(SEPARATORS)}]+")
_ASCII_SEPARATORS = SEPARATORS.encode("ascii", "ignore")
_FIRST_GAP = re.compile(r"\w(?=[ \t,;])[ \t]*[,;]?[ \t]*")
_ERROR_CELL = r"(?:[A-Z/0]+[!?]|N/A)"  # A spreadsheet's #REF! is no comment.
_COMMENT = re.compile(
    rf'#(?<!html#)(?<![,;]#(?={_ERROR_CELL}))(?!{_ERROR_CELL}\s*[,;"\d])'
    r"|/(?<!:/)/(?:(?<=^//)|(?!\s*\d+[ ,]+\d))"  # Slashes may also part rows.
)
_CODE = re.compile(r"^\s*\w+\s*=(?=\s*[\[({an])|\\$|(?:\b\w+\.)?array\(|dtype=[\w.]+")
_RULE = re.compile(r"```\w*|(?=[-+=|:\s─-╿]++$).*[-=─].*")
_LETTERS = re.compile(r"[^\W\d_]{2,}")
_WRAPPED_ROW = re.compile(r"\[[^][#\n]*+\n[^][#]*+\]")
NUMBER = re.compile(r"-?[0-9]{1,15}(?:\.[0-9]{0,30})?(?:[eE][-+]?[0-9]{1,2})?")
_TRUTHS = {
    "true": "1",
    "True": "1",
    "TRUE": "1",
    "false": "0",
    "False": "0",
    "FALSE": "0",
}
_TITLE_WORDS = 100
_UNKNOWN = 255


class Line(NamedTuple):
    """A line of a file, counted from 1, and the comment that was cut from it."""

    number: int
    text: str
    comment: str = ""
    offset: int = 0
    """How many characters of the file's line come before the text."""

    @property
    def bare(self) -> str:
        """The text from the first symbol to the last."""
        return self.text.strip(SEPARATORS)

    @property
    def symbols(self) -> Sequence[str]:
        """What stands between separators: a string, if each is one character."""
        bare = self.bare
        # Large grids are evenly spaced digits, which a slice takes out at once.
        if (gap := _FIRST_GAP.match(bare)) and bare.isascii():
            even = bare[:: gap.end()]
            if even.encode() == bare.encode().translate(None, _ASCII_SEPARATORS):
                return even
        return _WORD.findall(bare)

    @property
    def is_rule(self) -> bool:
        """Whether it underlines a title, or frames a table or some code."""
        return bool(_RULE.fullmatch(self.text.strip(' \t,;"')))

    def has_word(self, letters: str = "") -> bool:
        """Tell whether letters follow each other, other than a puzzle's own."""
        words = _LETTERS.findall(self.text)
        return any(word.strip(letters) and word not in _TRUTHS for word in words)

    def is_title(self, letters: str = "") -> bool:
        """Tell a title or column headings from a row, even one with a slip in it."""
        words = [found[0] for found in islice(_WORD.finditer(self.text), _TITLE_WORDS)]
        known = [not plain(word).strip(letters + "0123456789.-") for word in words]
        if 2 * sum(known) + (len(words) > 2 and known[0]) > len(words):
            return False
        return self.has_word(letters) or (
            any(word[0].isalpha() for word in words[:1]) and max(map(len, words)) < 4
        )

    def error(self, cause: Phrase, index: int | None = None) -> InputError:
        """Return an error at this line, or at one of its characters."""
        column = None if index is None else self.offset + index + 1
        return InputError(cause, None, self.number, column)

    def error_at(self, cause: Phrase, place: int) -> InputError:
        """Return an error at a symbol; in a row with no separators, at a character."""
        starts = [found.start() for found in _WORD.finditer(self.text)]
        if len(starts) == 1:
            return self.error(cause, starts[0] + min(place, len(self.bare)))
        return self.error(cause, [*starts[place:], len(self.text.rstrip())][0])


class Alphabet:
    """What symbols mean, as codes below 255, and the error for any other."""

    def __init__(
        self, codes: Mapping[str, int], unknown: Callable[[str], Phrase]
    ) -> None:
        self._unknown = unknown
        self._code = lru_cache(256)(lambda symbol: codes.get(plain(symbol), _UNKNOWN))
        self._ascii = bytes(codes.get(chr(byte), _UNKNOWN) for byte in range(256))

    def read(
        self,
        lines: Sequence[Line],
        rows: Sequence[Sequence[str]],
        max_cells: int,
        pad: bool = False,
    ) -> NDArray[np.uint8]:
        """Return the codes of some lines' symbols. Short rows may be padded with 0."""
        width = max(map(len, rows), default=0)
        check_limit(len(rows) * width, max_cells, _("cells"))
        coded = bytearray()
        for line, row in zip(lines, rows, strict=True):
            if isinstance(row, str) and row.isascii():
                codes = row.encode().translate(self._ascii)
            else:
                codes = bytes(map(self._code, row))
            if (place := codes.find(_UNKNOWN)) >= 0:
                cause = self._unknown(row[place][:20])
                raise line.error(cause, max(line.text.find(row[place]), 0))
            coded += codes.ljust(width, b"\0")
        if not pad:
            check_widths(lines, rows)
        return np.frombuffer(coded, np.uint8).reshape(len(rows), width)


def plain(symbol: str) -> str:
    """Return a whole number in its shortest form, as 1 may be 1.0e+00 or true."""
    if len(symbol) == 1 or symbol in _TRUTHS:
        return _TRUTHS.get(symbol, symbol)
    is_whole = NUMBER.fullmatch(symbol) and float(symbol).is_integer()
    return str(int(float(symbol))) if is_whole else symbol


def raw_lines(text: str) -> list[Line]:
    """Return every line as it was typed, for drawings in which `#` is a symbol."""
    return [Line(*each) for each in enumerate(text.split("\n"), 1)]


def clean_line(line: Line) -> Line:
    """Cut off a comment, and blank the code round a list, so that columns stay."""
    text, comment = line.text, ""
    if text.startswith("```"):  # The fence of a block of Markdown.
        return Line(line.number, "", text, line.offset)
    if ("#" in text or "//" in text) and (found := _COMMENT.search(text)):
        text, comment = text[: found.start()], text[found.start() :]
    if "=" in text or "(" in text or text.endswith("\\"):
        text = _CODE.sub(lambda code: " " * len(code[0]), text)
    return line if text is line.text else Line(line.number, text, comment, line.offset)


def clean_lines(text: str) -> list[Line]:
    """Return every line, with no comment or code."""
    return [*map(clean_line, raw_lines(text))]


def unwrapped(text: str) -> str:
    """Put each list in brackets on one line. The lines below keep their numbers."""
    return _WRAPPED_ROW.sub(
        lambda row: "#\n" * row[0].count("\n") + row[0].replace("\n", " "), text
    )


def trimmed(lines: Sequence[Line], is_title: Callable[[Line], bool]) -> Sequence[Line]:
    """Drop the titles above and below a grid."""
    first, last = 0, len(lines)
    while first < last and is_title(lines[first]):
        first += 1
    while first < last and is_title(lines[last - 1]):
        last -= 1
    return lines[first:last]


def check_widths(lines: Sequence[Line], rows: Sequence[Sized]) -> None:
    """Refuse rows of unequal length."""
    for line, row in zip(lines, rows, strict=True):
        if len(row) != len(rows[0]):
            cause = plural(
                "ragged rows: this row has {count} cell, but the first has {width}",
                "ragged rows: this row has {count} cells, but the first has {width}",
                len(row),
                width=len(rows[0]),
            )
            raise line.error_at(cause, len(rows[0]))
