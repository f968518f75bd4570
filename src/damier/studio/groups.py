"""The groups of options behind the forms, and the keys that the address gives them."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache, reduce
from typing import Any, NamedTuple

from damier.book.options import BookOptions, SectionOptions
from damier.core.errors import OptionError
from damier.core.language import Phrase, _
from damier.core.options import Option, Options, option
from damier.core.source import Source
from damier.core.values import Choice, File, Integer, ValueType
from damier.kinds import KINDS
from damier.puzzle.kind import AnyKind

_SHARED = ("seed", "paper", "lang")


@dataclass(frozen=True)
class Several(ValueType):
    """One or more of a choice's names, apart by commas."""

    choice: Choice

    def convert(self, value: Any) -> tuple[str, ...]:
        """Return the names, each once."""
        return tuple(dict.fromkeys(map(self.choice.convert, str(value).split(","))))

    def spell(self, value: Any) -> str:
        """Return `first,second`."""
        return ",".join(value)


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
class Group:
    """A class of options, as a part of a form."""

    options: type[Options]
    prefix: str = ""
    when: Mapping[str, bool] = field(default_factory=dict)
    """The keys that must be set, or must not, for these options to count."""
    without: tuple[str, ...] = ()
    """Options that keep their defaults, since the view decides them."""

    def key(self, name: str) -> str:
        """Return what the address calls an option."""
        return name if name in _SHARED else self.prefix + name

    def declared(self) -> dict[str, Option]:
        """Return the options that the page sets."""
        declared = self.options.declared().items()
        return {name: each for name, each in declared if name not in self.without}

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

    new: Group
    file: Group
    read: Group
    draw_options: Group
    solve: Group


BOOK = Group(BookOptions, "book.")
SECTION = Group(SectionOptions, "book.")


@cache
def groups_of(kind: AnyKind) -> Groups:
    """Return a kind's groups."""
    solving = tuple(kind.solve_options.declared())
    return Groups(
        new=Group(kind.new_options, when={"file": False}),
        file=Group(FileOptions),
        read=Group(kind.formats.options, "read.", {"file": True}, without=solving),
        draw_options=Group(kind.draw_options),
        solve=Group(kind.solve_options, "solve.", {"solution": True}),
    )


def with_labels(phrase: Phrase) -> Phrase:
    """Return a message with the choices that it lists named as a form names them."""
    values = {
        key: each if key == "value" else _labelled(each)  # That is what was typed.
        for key, each in phrase.values.items()
    }
    return replace(phrase, values=values)


def _labelled(value: object) -> object:
    if isinstance(value, Phrase):
        return with_labels(value)
    names = str(value).split(", ")
    for labels in _choices():
        if isinstance(value, str) and all(name in labels for name in names):
            quoted = (_("“{label}”", label=labels[name]) for name in names)
            return reduce(lambda a, b: Phrase("{a}, {b}", {"a": a, "b": b}), quoted)
    return value


def _choices() -> Iterator[Mapping[str, Phrase]]:
    for kind in KINDS.values():
        for group in groups_of(kind):
            value_types = (each.value_type for each in group.declared().values())
            yield from (
                value_type.labels
                for value_type in value_types
                if isinstance(value_type, Choice)
            )
