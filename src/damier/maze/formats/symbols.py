"""Cutting the text of a maze into a grid of symbols, whatever they mean.

A maze is either numbers, where `#` starts a comment, or a drawing, in which `#` and
spaces are symbols like any other.
"""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, islice
from typing import Self

import numpy as np
from numpy.typing import NDArray

from damier.core.errors import InputError
from damier.core.headers import Rows, size_header, without_index
from damier.core.language import Phrase, _
from damier.core.rows import Alphabet, Line, clean_line, plain, trimmed
from damier.grid.lattice import MAX_CELLS
from damier.maze.formats.codes import Codes

SPACE = " "
UNKNOWN = 255
MAX_GAPS = 2
_MARKS = "SAPEGBsapegb"
_BLANK = ' \t\xa0,;"'
_RULE = re.compile(r"={3,}|-{3,}|`{3,}\w*|")
_DELIMITER = re.compile(r"[,;\t]")
_EMPTY_CELL = re.compile(r"[,;]\s*[,;]")
_END_COMMENT = re.compile(r"(?<=\S)\s+//\s*\w.*")
_SIZE = re.compile(r"[0-9]{1,9}(?:[ ,;xX×]+[0-9]{1,9}){0,5}")
_UNQUOTED = str.maketrans("", "", "\"'[](){}")
_MAX_LETTERS = 4  # A wall, a floor and two ends.
_CHUNK = 1 << 20  # Counting widens each byte to eight.
_FIRST_SYMBOLS = 20
_SAMPLE = 200  # Lines, and characters of each, that tell what a file is made of.


@dataclass(frozen=True)
class Symbols:
    """A grid of indices into `names`, where 0 is a space, and the line of each row."""

    ids: Codes
    names: Sequence[str]
    lines: Sequence[Line]
    are_numbers: bool = False
    header: Sequence[int] = ()
    """The numbers that followed the size, above the grid."""
    columns: range | None = field(default=None, repr=False)
    """Where each symbol stands in its line, if they are evenly spaced."""

    @classmethod
    def of(cls, lines: Sequence[Line], rows: Rows, are_numbers: bool = False) -> Self:
        """Index rows of symbols. Those of a drawing may be short, and end in spaces."""
        rare = {
            symbol
            for row in rows
            if not (isinstance(row, str) and row.isascii())
            for symbol in {*row}
        }
        names = [SPACE, *map(chr, range(1, 128))]
        names += sorted({*map(plain, rare)} - {*names, "\xa0"})[: UNKNOWN - len(names)]
        ids = {name: index for index, name in enumerate(names)} | {SPACE: 0, "\xa0": 0}
        too_many = _("there are too many different symbols for a maze")
        alphabet = Alphabet(ids, lambda _symbol: too_many)
        grid = alphabet.read(lines, rows, MAX_CELLS, pad=not are_numbers)
        return cls(grid, names, lines, are_numbers)

    @cached_property
    def counts(self) -> dict[str, int]:
        """How often each symbol occurs, commonest first."""
        return self._counted(self.ids)

    @cached_property
    def border(self) -> dict[str, int]:
        """The same, for the outermost rows and columns."""
        ids = self.ids
        sides = ids[0], ids[-1], ids[1:-1, 0], ids[1:-1, -1]
        return self._counted(np.concatenate(sides))

    def coded(self, meanings: Mapping[str, int]) -> Codes:
        """Return the code of each symbol, or `UNKNOWN`."""
        table = bytes(meanings.get(name, UNKNOWN) for name in self.names).ljust(256)
        codes = bytearray(self.ids.tobytes()).translate(table)
        return np.frombuffer(codes, np.uint8).reshape(self.ids.shape)

    def blame(self, cause: Phrase, row: int, col: int) -> InputError:
        """Return an error at a symbol."""
        if self.columns:
            return self.lines[row].error(cause, self.columns[col])
        return self.lines[row].error_at(cause, col)

    def _counted(self, ids: Codes) -> dict[str, int]:
        counts = np.zeros(256, np.int64)
        for part in np.array_split(ids.ravel(), ids.size // _CHUNK + 1):
            counts += np.bincount(part, minlength=len(counts))
        order = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
        return {self.names[index]: int(counts[index]) for index in order}


def cut(lines: Sequence[Line]) -> Symbols:
    """Return the grid in the lines of a file, without its titles and size line."""
    is_title = _title_test(lines)
    if _are_numbers([line for line in _sample(lines) if not is_title(line)]):
        return _numbers(lines)
    rows, header = trimmed(lines, is_title), list[Line]()
    while rows[1:] and not header[2:] and _is_size(rows[0], rows[-1]):
        header.append(rows[0])
        rows = trimmed(rows[1:], is_title)
    if not rows:
        raise InputError(_("there is no maze in this file"))
    symbols = _drawing(rows)
    numbers = [int(each) for line in header for each in re.findall(r"\d+", line.text)]
    height, width = symbols.ids.shape
    # A size may count blocks, or the cells between walls.
    if numbers and {height, height // 2}.isdisjoint(numbers[:2]):
        cause = _(
            "this is not the size of the maze, which has {rows} rows of {cols}",
            rows=height,
            cols=width,
        )
        raise header[0].error(cause)
    return replace(symbols, header=numbers[2:])


def _sample(lines: Sequence[Line]) -> list[Line]:
    filled = (line for line in lines if line.text.strip(_BLANK))
    return [Line(0, line.text[:_SAMPLE]) for line in islice(filled, _SAMPLE)]


def _title_test(lines: Sequence[Line]) -> Callable[[Line], bool]:
    """Return what tells prose from a row, even one of letters such as `XXDXX`."""
    sample = [line.text.strip() for line in _sample(lines)]
    spread = Counter(chain.from_iterable(map(set, sample)))
    common = {
        each for each, count in spread.items() if 5 * count > max(5, 2 * len(sample))
    }
    is_floor_dashed = "-" in common and common.isdisjoint("+|o")
    widths = Counter(map(len, sample))

    def is_title(line: Line) -> bool:
        if _RULE.fullmatch(line.text.strip(_BLANK)):
            return not (is_floor_dashed and "-" in line.text)
        head = Line(0, _END_COMMENT.sub("", line.text[:_SAMPLE]).strip())
        if not head.has_word(_MARKS):
            return False
        symbols = head.text.replace(SPACE, "")
        strangers = [each for each in symbols if each not in common]
        fits = widths[len(head.text)] > 1 or len(strangers) < 2
        is_varied = len({*filter(str.isalpha, symbols)} - {*_MARKS}) > _MAX_LETTERS
        return is_varied or not fits or 2 * len(strangers) > len(symbols)

    return is_title


def _are_numbers(sample: Sequence[Line]) -> bool:
    """Tell whether rows of numbers outnumber drawn rows. A row of `#` may be either."""
    numeric = drawn = 0
    for line in sample:
        symbols = clean_line(line).symbols
        symbols = (symbols[0] if len(symbols) == 1 else symbols)[:_FIRST_SYMBOLS]
        numbers = sum(plain(each).lstrip("-")[:1].isdigit() for each in symbols)
        if line.text.count("#") > 1 and line.text.strip("# "):
            drawn += 1
        elif 2 * numbers > len(symbols):
            numeric += 1
        elif symbols:
            drawn += 1
    return numeric >= max(drawn, 1)


def _numbers(lines: Sequence[Line]) -> Symbols:
    filled = [line for line in map(clean_line, lines) if line.bare and not line.is_rule]
    kept = trimmed(
        filled, lambda line: line.is_title("SEse+") and not _is_packed(line, filled)
    )
    rows: Rows = [
        line.bare if line.bare.isalnum() and line.bare[2:] else line.symbols
        for line in kept
    ]
    if any(line.bare.isalnum() and line.bare[2:] for line in kept):
        width = len(rows[-1])  # Among packed rows, a stray space parts nothing.
        rows = [
            row if len(row) == width or len("".join(row)) != width else "".join(row)
            for row in rows
        ]
    if rows[2:] and _is_drawn_in_digits(kept):
        return _drawing(kept)
    # The ends may follow the grid, as two lines of two numbers.
    last = len(rows) - 2 * (
        [*map(len, rows[-2:])] == [2, 2] and len(rows[len(rows) // 2]) > 2
    )
    skipped, header = size_header(kept[:last], rows[:last])
    if skipped and all(each.isdecimal() for row in rows[last:] for each in row):
        header += [int(each[:9]) for row in rows[last:] for each in row]
        kept, rows = kept[:last], rows[:last]
    kept, rows = without_index(kept[skipped:], rows[skipped:])
    if not kept:
        raise InputError(_("there is no maze in this file"))
    for line, row in zip(kept, rows, strict=True):
        if not isinstance(row, str) and _EMPTY_CELL.search(line.bare):
            if not any("0" in each for each in rows) and (cells := _cells(kept)):
                return Symbols.of(kept, cells)
            raise line.error(_("a cell is blank: write 0 for an empty one"))
    return replace(Symbols.of(kept, rows, are_numbers=True), header=header)


def _is_drawn_in_digits(lines: Sequence[Line]) -> bool:
    """Tell whether spaces are floor, as under a packed row of 1 with no 0 anywhere."""
    return (
        lines[0].bare.isalnum()
        and not any("0" in line.text for line in lines)
        and any(2 * SPACE in line.bare for line in lines)
    )


def _is_packed(line: Line, lines: Sequence[Line]) -> bool:
    """Tell whether a word is a row of digits and marks, as long as the others."""
    return (
        line.bare.isalnum()
        and not line.bare.isalpha()
        and len(line.bare) == len(lines[len(lines) // 2].bare)
        and 2 * sum(map(str.isdigit, line.bare)) >= len(line.bare)
    )


def _is_size(line: Line, last: Line) -> bool:
    """Tell numbers above a drawing from a row of it."""
    return bool(_SIZE.fullmatch(line.text.strip(_BLANK))) and (
        len(line.text.rstrip()) != len(last.text.rstrip())
        or line.text.strip()[0] not in last.text
    )


def _drawing(lines: Sequence[Line]) -> Symbols:
    if cells := _cells(lines):
        return Symbols.of(lines, cells)
    texts = [line.text.rstrip("\t").replace("\ufe0f", "") for line in lines]
    texts = [_END_COMMENT.sub("", text) if "//" in text else text for text in texts]
    indents = (len(text) - len(text.lstrip("\t")) for text in texts if text)
    if shared_tabs := min(indents, default=0):
        texts = [text.replace("\t", SPACE, shared_tabs) for text in texts]
    symbols = Symbols.of(lines, texts)
    return replace(symbols, columns=range(symbols.ids.shape[1]))


def _cells(lines: Sequence[Line]) -> list[str]:
    """Return the rows of a table or a list, if no cell has several characters."""
    if not (delimiter := _DELIMITER.search(lines[0].text)):
        return []
    table = [_unlisted(line.text).split(delimiter[0]) for line in lines]
    if any(len(cell.strip()) > 1 for cells in table for cell in cells):
        return []
    return ["".join(cell.strip() or SPACE for cell in cells) for cells in table]


def _unlisted(text: str) -> str:
    """Return a row without the quotes and brackets of a list."""
    is_listed = text.lstrip().startswith(tuple("[({")) or "'" in text
    return (text.strip(" ,") if is_listed else text).translate(_UNQUOTED)


def without_margins(symbols: Symbols) -> Symbols:
    """Drop blank lines, margins and spacing, where they cannot be floor."""
    walled = _cropped(symbols, (symbols.ids != 0) & (symbols.ids != ord(".")))
    gaps = sum(walled.border.get(floor, 0) for floor in (SPACE, "."))
    if min(walled.ids.shape) > 2 and gaps <= MAX_GAPS:
        return walled
    # Where the floor has a symbol of its own, spaces only part the symbols.
    tight = _cropped(symbols, symbols.ids != 0)
    is_spaced = tight.columns and tight.columns.step == 2
    has_floor = is_spaced and tight.ids.all() and {*tight.counts} - {*"#%█", *_MARKS}
    return tight if has_floor else symbols


def _cropped(symbols: Symbols, kept: NDArray[np.bool_]) -> Symbols:
    """Return the rows and the span of columns that hold something to keep."""
    filled, used = (np.flatnonzero(kept.any(axis=axis)) for axis in (1, 0))
    if not len(used):
        return symbols
    step = 2 if len({*(used % 2).tolist()}) == 1 else 1
    inner = slice(int(used[0]), int(used[-1]) + 1, step)
    return replace(
        symbols,
        ids=symbols.ids[filled, inner],
        lines=[symbols.lines[row] for row in filled.tolist()],
        columns=symbols.columns and symbols.columns[inner],
    )
