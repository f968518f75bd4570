"""The groups of options behind the forms, and the keys that the address gives them."""

import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from damier.book.options import NEEDS, BookOptions, SectionOptions
from damier.core.errors import LimitError, OptionError
from damier.core.language import _
from damier.core.levels import LEVEL
from damier.core.limits import check_limit
from damier.core.options import Option, Options, option
from damier.core.source import Source
from damier.core.values import Choice, File, Integer, Size, ValueType
from damier.puzzle.kind import AnyKind

MAX_PUZZLES = 500

_SHARED = ("seed", "paper", "lang")
_BOOK_NEEDS = {"book.last_level": "level", "book.last_size": "size"} | {
    f"book.{name}": f"book.{needed}" for name, needed in NEEDS.items()
}
_BOOK_RIVALS = {"book.count": ("book.pages",), "book.cream": ("book.colour",)}


@dataclass(frozen=True)
class BoundedSize(Size):
    """A size that a browser still shows with ease."""

    max_cells: int = 0

    def convert(self, value: Any) -> tuple[int, int]:
        """Return `(rows, cols)`."""
        size = super().convert(value)
        check_cells(size, self.max_cells)
        return size


def check_cells(size: tuple[int, int], max_cells: int) -> None:
    """Refuse a puzzle that is too large for a browser."""
    try:
        check_limit(math.prod(size), max_cells, _("cells"))
    except LimitError as error:
        raise LimitError(_("{cause} in the studio", cause=error.cause)) from error


@dataclass(frozen=True)
class FileOptions(Options):
    """A puzzle that is read instead of made."""

    file: Source | None = option(
        None,
        File(),
        _("Your own puzzle"),
        _("Open a puzzle file, or drop it anywhere on this page."),
    )
    number: int = option(
        1,
        Integer(1, 10**6),
        _("Place in the file"),
        _("Which puzzle to show, where a file holds several."),
    )


@dataclass(frozen=True)
class QueryOptions(Options):
    """Many pairs of ends to join, in place of one solution."""

    queries: Source | None = option(
        None,
        File(),
        _("Queries"),
        _("Give the shortest length between each pair of ends: a .scen or a CSV."),
    )


@dataclass(frozen=True)
class SetOptions(Options):
    """What a book's command says through ranges, outputs and a file."""

    last_level: int | None = option(
        None, LEVEL, _("Up to level"), _("Levels rise, from the first to this one.")
    )
    last_size: tuple[int, int] | None = option(
        None, Size(), _("Up to size"), _("Sizes grow, from the first to this one.")
    )
    answers: str | None = option(
        None,
        Choice({"apart": _("Apart"), "back": _("At the back")}),
        _("Answers"),
        _("In a PDF of their own, as for worksheets, or at the back, as in a book."),
    )
    recipe: Source | None = option(
        None,
        File((".toml",)),
        _("Recipe"),
        _("A TOML file, which mixes puzzles in titled sections."),
    )


@dataclass(frozen=True)
class OptionGroup:
    """A class of options, as a part of a form."""

    options: type[Options]
    prefix: str = ""
    when: Mapping[str, bool] = field(default_factory=dict)
    """The keys that must be set, or must not, for these options to count."""
    without: tuple[str, ...] = ()
    """Options that keep their defaults, since the view decides them."""
    limits: Mapping[str, ValueType] = field(default_factory=dict)
    """The values of options where the studio goes less far than the commands."""

    def key(self, name: str) -> str:
        """Return what the address calls an option."""
        return name if name in _SHARED else self.prefix + name

    def declared(self) -> dict[str, Option]:
        """Return the options that the page sets."""
        return {
            name: each._replace(value_type=self.limits.get(name, each.value_type))
            for name, each in self.options.declared().items()
            if name not in self.without
        }

    @contextmanager
    def blaming(self) -> Iterator[None]:
        """Name a bad option of this group by its key."""
        try:
            yield
        except OptionError as error:
            if error.option not in self.declared():
                raise
            raise OptionError(self.key(error.option), error.cause) from error


class Groups(NamedTuple):
    """The groups that every kind of puzzle has."""

    new: OptionGroup
    file: OptionGroup
    read: OptionGroup
    draw_options: OptionGroup
    solve: OptionGroup


QUERIES = OptionGroup(QueryOptions, when={"file": True, "solution": True})
BOOK = OptionGroup(
    BookOptions,
    "book.",
    without=("hints",),
    limits={"pages": Integer(2, MAX_PUZZLES)},
)
SECTION = OptionGroup(
    SectionOptions,
    "book.",
    {"book.recipe": False},
    without=("level", "size"),
    limits={"count": Integer(1, MAX_PUZZLES)},
)
SET = OptionGroup(SetOptions, "book.")


@cache
def groups_of(kind: AnyKind) -> Groups:
    """Return a kind's groups."""

    def group(options: type[Options], prefix: str = "", **when: bool) -> OptionGroup:
        cells = kind.form.max_cells
        limits = {
            name: BoundedSize(size.least, min(size.most, cells // size.least), cells)
            for name, each in options.declared().items()
            if isinstance(size := each.value_type, Size)
        }
        return OptionGroup(options, prefix, when, limits=limits)

    return Groups(
        new=group(kind.new_options, file=False),
        file=group(FileOptions),
        read=group(kind.formats.options, "read.", file=True),
        draw_options=group(kind.draw_options),
        solve=group(kind.solve_options, "solve.", solution=True),
    )


@cache
def conditions_of(kind: AnyKind) -> dict[str, dict[str, bool]]:
    """Return the fields that count only while other keys are set, or are not."""
    groups = groups_of(kind)
    # A file takes these when it is read, so that they hold in every view.
    twice = groups.solve.declared().keys() & groups.read.declared().keys()
    needs = _BOOK_NEEDS | dict(kind.form.needs)
    return {groups.solve.key(name): {"file": False} for name in twice} | {
        key: {needed: True} for key, needed in needs.items()
    }


def resets_of(kind: AnyKind) -> dict[str, list[str]]:
    """Return the keys that go back to their defaults when a key changes."""
    groups, hints = groups_of(kind), kind.form
    resets = {key: [*others] for key, others in hints.resets.items()}
    for key, rivals in (*hints.rivals.items(), *_BOOK_RIVALS.items()):
        for rival in rivals:
            resets.setdefault(key, []).append(rival)
            resets.setdefault(rival, []).append(key)
    of_the_puzzle = groups.new.declared().keys() - {*_SHARED}
    resets["file"] = [
        "number",
        "watch.carving",
        "queries",
        *(
            groups.read.key(name)
            for name in groups.read.declared()
            if name not in kind.theme_options
        ),
        *map(groups.solve.key, sorted(of_the_puzzle & groups.solve.declared().keys())),
    ]
    return resets
