"""Options, defined once for commands, forms, recipes, datasets and the library."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, Self

from damier.core.errors import DamierError, OptionError, flag, unknown_option
from damier.core.language import Phrase, _, verbatim
from damier.core.seeds import MAX_SEED
from damier.core.source import Source
from damier.core.values import Choice, Flag, Integer, ValueType

DIFFICULTY = Choice({"easy": _("Easy"), "medium": _("Medium"), "hard": _("Hard")})
LANGUAGE = Choice({"en": verbatim("English"), "fr": verbatim("Français")})


class Implied(str):
    """A default that `changed` tells apart from the same word, if that is given."""


class Option(NamedTuple):
    """How an option is read, and how it is presented."""

    default: Any
    value_type: ValueType
    label: Phrase
    help: Phrase


def option(default: Any, value_type: ValueType, label: Phrase, help: Phrase) -> Any:
    """Declare a field of an `Options` dataclass."""
    return field(
        default=default, metadata={"option": Option(default, value_type, label, help)}
    )


def seed_option() -> Any:
    """Declare `seed`."""
    help = _("The same seed gives the same result.")
    return option(None, Integer(0, MAX_SEED), _("Seed"), help)


def plain_option() -> Any:
    """Declare `plain`."""
    help = _("Draw in black and white, for print.")
    return option(False, Flag(), _("Black and white"), help)


def lang_option() -> Any:
    """Declare `lang`, for options whose output holds words."""
    return option("en", LANGUAGE, _("Language"), _("The language of what is shown."))


@dataclass(frozen=True)
class Options:
    """Base of the frozen dataclasses whose fields are declared with `option`.

    Values are converted and checked on construction; `None` means the default.
    """

    def __post_init__(self) -> None:
        for name, declared in self.declared().items():
            value = getattr(self, name)
            if value is declared.default:
                continue
            try:
                value = (
                    declared.default
                    if value is None
                    else declared.value_type.convert(value)
                )
            except DamierError as error:
                raise OptionError(name, self._cause(error, value)) from error
            object.__setattr__(self, name, value)
        self.check()

    @classmethod
    def _cause(cls, error: DamierError, value: object) -> Phrase:
        """Say why a value is refused, and which other option it is a choice of."""
        if error.file:
            return _("{place}: {cause}", place=error.file, cause=error.cause)
        word = value.strip().lower() if isinstance(value, str) else None
        owners = [
            flag(name)
            for name, (_default, value_type, *_words) in cls.declared().items()
            if isinstance(value_type, Choice) and word in value_type.labels
        ]
        if len(owners) != 1:
            return error.cause
        likely = f"{owners[0]} {word}"
        return _("{cause}; did you mean {likely}?", cause=error.cause, likely=likely)

    def check(self) -> None:
        """Raise `OptionError` where the values do not go together."""

    @classmethod
    @cache
    def declared(cls) -> dict[str, Option]:
        """Return every option by name, in order."""
        return {each.name: each.metadata["option"] for each in fields(cls)}

    @classmethod
    def build(cls, values: Mapping[str, Any]) -> Self:
        """Make options from names as typed (`time-limit`) or as in Python."""
        names = {flag(name): name for name in cls.declared()}
        for key in values:
            if flag(key) not in names:
                raise unknown_option(key, names.values())
        return cls(**{names[flag(key)]: value for key, value in values.items()})

    def changed(self) -> dict[str, Any]:
        """Return the values that differ from their defaults, as keyword arguments."""
        return {
            name: value
            for name, declared in self.declared().items()
            if (value := getattr(self, name)) != declared.default
            or (
                isinstance(declared.default, Implied) and not isinstance(value, Implied)
            )
        }

    def words(self) -> Iterator[str]:
        """Yield the command-line words that ask for these options."""
        declared = self.declared()
        for name, value in self.changed().items():
            yield flag(name)
            if not isinstance(declared[name].value_type, Flag):
                yield declared[name].value_type.spell(value)

    def inputs(self) -> Iterator[Path]:
        """Yield the files that the options were read from."""
        for value in vars(self).values():
            for item in value if isinstance(value, tuple) else [value]:
                if isinstance(item, Source) and item.path:
                    yield item.path


def with_size(
    rows: int | None, cols: int | None, options: Mapping[str, Any]
) -> dict[str, Any]:
    """Fold the first two arguments of `generate` into its `size` option."""
    if rows is None and cols is None:
        return dict(options)
    if options.get("size") is not None:
        raise OptionError("size", _("give rows and columns, or a size, not both"))
    return {**options, "size": rows if cols is None else (rows, cols)}
