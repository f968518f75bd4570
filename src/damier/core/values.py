"""The sorts of value that an option can take.

`convert` accepts a value as typed or as a Python object, and returns it in one
form or raises `InputError`. `spell` writes it back as it would be typed.
"""

import operator
import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, NamedTuple
from unicodedata import normalize

from damier.core.errors import InputError, unexpected
from damier.core.language import Phrase, _, verbatim
from damier.core.limits import MAX_FILE_BYTES, check_limit
from damier.core.notices import notify
from damier.core.source import Source, is_folder, read_source

PHOTO_SUFFIXES = (
    *(".png", ".jpg", ".jpeg", ".jfif", ".gif", ".bmp", ".webp", ".tif", ".tiff"),
    *(".avif", ".heic", ".heif"),
)
"""The endings of the pictures that can be read."""


class ValueType:
    """A sort of value."""

    metavar: ClassVar[str] = "TEXT"

    def convert(self, value: Any) -> Any:
        """Return the value in its one form."""
        raise NotImplementedError

    def spell(self, value: Any) -> str:
        """Return a converted value as it would be typed."""
        return str(value)


@dataclass(frozen=True)
class Integer(ValueType):
    """A whole number within bounds."""

    least: int
    most: int
    metavar = "N"

    def convert(self, value: Any) -> int:
        """Return an `int`."""
        if re.fullmatch(r"\s*[+-]?\d{1,30}\s*", str(value)):
            number = int(value)
            if self.least <= number <= self.most:
                return number
        expected = _("a whole number from {least} to {most}", **vars(self))
        raise unexpected(expected, value)


@dataclass(frozen=True)
class Number(ValueType):
    """A number within bounds, with a decimal point or comma."""

    least: float
    most: float
    metavar = "X"

    def convert(self, value: Any) -> float:
        """Return a `float`."""
        try:
            number = float(str(value).replace(",", "."))
        except ValueError:
            number = float("nan")
        if not self.least <= number <= self.most:
            expected = _("a number from {least:g} to {most:g}", **vars(self))
            raise unexpected(expected, value)
        return number


@dataclass(frozen=True)
class Flag(ValueType):
    """On or off; off by default."""

    def convert(self, value: Any) -> bool:
        """Return a `bool`."""
        word = str(value).lower()
        if word not in ("true", "false", "1", "0"):
            raise unexpected(_("true or false"), value)
        return word in ("true", "1")


@dataclass(frozen=True)
class Choice(ValueType):
    """One of a few names, each with the label that a form shows for it."""

    labels: Mapping[str, Phrase]
    metavar = "NAME"

    @staticmethod
    def among(names: Iterable[str]) -> "Choice":
        """Return a choice whose names are their own labels."""
        return Choice({name: verbatim(name) for name in names})

    def convert(self, value: Any) -> str:
        """Return the name, in lower case."""
        name = str(value).strip().lower()
        if name not in self.labels:
            raise unexpected(_("one of {names}", names=", ".join(self.labels)), value)
        return name


@dataclass(frozen=True)
class Several(ValueType):
    """One or more of a choice's names, apart by commas."""

    choice: Choice
    metavar = "A,B"

    def convert(self, value: Any) -> tuple[str, ...]:
        """Return the names, each once."""
        if value == ",":  # An empty text would stand for the default.
            raise InputError(_("tick at least one"))
        names = value if isinstance(value, list | tuple) else str(value).split(",")
        return tuple(dict.fromkeys(map(self.choice.convert, names)))

    def spell(self, value: Any) -> str:
        """Return `first,second`."""
        return ",".join(value)


@dataclass(frozen=True)
class Words(ValueType):
    """A user's own text."""

    longest: int = 200

    def convert(self, value: Any) -> str:
        """Return the text with each accent joined to its letter."""
        if not isinstance(value, str) or re.search("[\ud800-\udfff]", value):
            raise unexpected(_("text"), ascii(value))
        check_limit(len(value), self.longest, _("characters"))
        return normalize("NFC", value)


@dataclass(frozen=True)
class Size(ValueType):
    """Rows by columns, as `10x12`; one number stands for both."""

    least: int = 1
    most: int = 10**8
    metavar = "ROWSxCOLS"

    def convert(self, value: Any) -> tuple[int, int]:
        """Return `(rows, cols)`."""
        numbers = _whole_numbers(value, "[xX×*]")
        if len(numbers) not in (1, 2):
            raise unexpected(_("rows x columns, such as 10x12"), value)
        if not self.least <= min(numbers) <= max(numbers) <= self.most:
            expected = _("sides from {least} to {most}", **vars(self))
            raise unexpected(expected, self.spell(numbers))
        return numbers[0], numbers[-1]

    def spell(self, value: Any) -> str:
        """Return `10x12`."""
        return "x".join(map(str, value))


class Span(NamedTuple):
    """The two ends of a range; they are equal for a single value."""

    first: Any
    last: Any


@dataclass(frozen=True)
class Range(ValueType):
    """`A..B`, which rises, or a single value: of whole numbers, sizes or choices."""

    of: Integer | Size | Choice
    metavar = "A..B"

    def convert(self, value: Any) -> Span:
        """Return the two ends."""
        ends = [value]
        if isinstance(value, Span):
            ends = [*value]
        elif isinstance(value, str):
            ends = re.split(r"\.{2,3}|…|(?<=\w)\s*[-–]\s*(?=\w)", value, maxsplit=1)
        span = Span(self.of.convert(ends[0]), self.of.convert(ends[-1]))
        if any(map(operator.gt, *map(self._numbers, span))):
            raise unexpected(_("a range that rises"), self.spell(span))
        return span

    def spell(self, value: Any) -> str:
        """Return `A..B`, or `A`."""
        return "..".join(dict.fromkeys(map(self.of.spell, value)))

    def length(self, span: Span) -> int:
        """Return how many values a range holds. Sizes grow a row or a column a time."""
        first, last = map(self._numbers, span)
        return 1 + max(map(operator.sub, last, first))  # type: ignore[no-any-return]

    def nth(self, span: Span, rank: int) -> Any:
        """Return a range's value of some rank, from 0."""
        steps = max(1, self.length(span) - 1)
        numbers = tuple(
            low + ((high - low) * rank + steps // 2) // steps
            for low, high in zip(*map(self._numbers, span), strict=True)
        )
        if isinstance(self.of, Choice):
            return list(self.of.labels)[numbers[0]]
        return numbers if isinstance(self.of, Size) else numbers[0]

    def steps(self, span: Span) -> list[Any]:
        """Return every value of a range, in order."""
        return [self.nth(span, rank) for rank in range(self.length(span))]

    def spread(self, span: Span, count: int) -> list[Any]:
        """Return `count` values in equal shares; if too few, from end to end."""
        length = self.length(span)
        if count < length:
            ranks = [
                place * (length - 1) // max(1, count - 1) for place in range(count)
            ]
        else:
            ranks = [place * length // count for place in range(count)]
        return [self.nth(span, rank) for rank in ranks]

    def _numbers(self, value: Any) -> tuple[int, ...]:
        if isinstance(self.of, Choice):
            return (list(self.of.labels).index(value),)
        return value if isinstance(value, tuple) else (value,)


@dataclass(frozen=True)
class Position(ValueType):
    """A row and a column, from 0."""

    metavar = "R,C"

    def convert(self, value: Any) -> tuple[int, int]:
        """Return `(row, column)`."""
        numbers = _whole_numbers(value, "[,;]")
        if len(numbers) != 2 or min(numbers) < 0:
            raise unexpected(_("a row and a column from 0, such as 3,4"), value)
        return numbers[0], numbers[1]

    def spell(self, value: Any) -> str:
        """Return `3,4`."""
        return ",".join(map(str, value))


@dataclass(frozen=True)
class Shift(ValueType):
    """Millimetres to the right and down: `1.5,-2`, `1,5;-2`, or `1.5` for `1.5,0`."""

    most: float
    metavar = "X,Y"

    def convert(self, value: Any) -> tuple[float, float]:
        """Return `(right, down)`."""
        if isinstance(value, list | tuple):
            parts = list(value)
        else:
            parts = str(value).split(";" if ";" in str(value) else ",")
        if len(parts) not in (1, 2):
            raise unexpected(_("millimetres right and down, such as 1.5,-2"), value)
        right, down = map(Number(-self.most, self.most).convert, [*parts, 0][:2])
        if down and re.fullmatch(r"\s*[+-]?\d+,\d+\s*", str(value)):
            notice = _(
                "{value} is read as {right:g} mm right and {down:g} mm down;"
                " for a decimal, write {decimal}",
                value=value,
                right=right,
                down=down,
                decimal=value.replace(",", "."),
            )
            notify(notice)
        return right, down

    def spell(self, value: Any) -> str:
        """Return `1.5,-2`."""
        return f"{value[0]:g},{value[1]:g}"


@dataclass(frozen=True)
class File(ValueType):
    """A file to read. `suffixes` only guides a file chooser."""

    suffixes: tuple[str, ...] = ()
    metavar = "FILE"

    def convert(self, value: Any) -> Source:
        """Return the file's content."""
        if not isinstance(value, str | os.PathLike | Source):
            raise unexpected(_("a file name"), value)
        return read_source(value)

    def spell(self, value: Any) -> str:
        """Return the file's name."""
        return str(value.name)


@dataclass(frozen=True)
class Folder(ValueType):
    """The files of a folder that end in one of `suffixes`, or a list of files."""

    suffixes: tuple[str, ...]
    metavar = "FOLDER"

    def convert(self, value: Any) -> tuple[Source, ...]:
        """Return the files' contents, a folder's in order of name."""
        if isinstance(value, list | tuple):
            return tuple(File().convert(file) for file in value)
        if not is_folder(value):
            raise unexpected(_("a folder"), value)
        paths = [
            path
            for path in sorted(Path(value).iterdir(), key=lambda path: path.name)
            if path.suffix.lower() in self.suffixes and not path.name.startswith(".")
        ]
        size = sum(path.stat().st_size for path in paths)
        check_limit(size, MAX_FILE_BYTES, _("bytes"), str(value))
        return tuple(map(read_source, paths))

    def spell(self, value: Any) -> str:
        """Return the folder's name."""
        return str(value[0].path.parent) if value and value[0].path else self.metavar


def _whole_numbers(value: Any, separator: str) -> list[int]:
    """Return the integers in a string or a sequence, or none if it holds more."""
    try:
        if isinstance(value, str):
            return [int(part) for part in re.split(separator, value)]
        parts = value if hasattr(value, "__len__") else [value]
        return [operator.index(part) for part in parts]
    except (TypeError, ValueError):
        return []
