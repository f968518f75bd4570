"""The errors that a user can cause, each one line long."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from damier.core.language import Phrase, _, verbatim

MAX_LENGTH = 2000
"""Of a message, whatever it quotes from a file."""


class DamierError(Exception):
    """Something wrong with what was asked: the place, if known, and the cause.

    Lines and columns count from 1, as in an editor.
    """

    def __init__(
        self,
        cause: Phrase,
        file: str | None = None,
        line: int | None = None,
        column: int | None = None,
    ) -> None:
        super().__init__(cause)
        self.cause, self.file, self.line, self.column = cause, file, line, column

    def render(self, lang: str = "en") -> str:
        """Return the message in a language."""
        place = [verbatim(self.file)] if self.file else []
        if self.line is not None:
            place.append(_("line {line}", line=self.line))
        if self.column is not None:
            place.append(_("column {column}", column=self.column))
        where = ", ".join(part.render(lang) for part in place)
        whole = _("{place}: {cause}", place=where, cause=self.cause)
        text = (whole if place else self.cause).render(lang)
        if len(text) <= MAX_LENGTH:
            return text
        return f"{text[: MAX_LENGTH // 2]}…{text[1 - MAX_LENGTH // 2 :]}"

    def __str__(self) -> str:
        return self.render()


class InputError(DamierError):
    """A file or a puzzle that is not valid."""


class OutputError(DamierError):
    """A file that cannot be written as asked."""


class LimitError(DamierError):
    """A request past a documented limit."""


class OptionError(DamierError):
    """A bad value for an option, so that a form can point at its field."""

    def __init__(self, option: str, cause: Phrase) -> None:
        super().__init__(cause, file=flag(option))
        self.option = option
        self.args = (option, cause)  # What pickle rebuilds the error from.


class UnusedOptionError(OptionError):
    """A valid option that would do nothing, given the others."""


def unexpected(expected: Phrase, value: object) -> InputError:
    """Return the error for a value of the wrong sort."""
    text = f"{value}"[:60]
    cause = _('expected {expected}, not "{value}"', expected=expected, value=text)
    return InputError(cause)


def unknown_option(option: str, known: Iterable[str]) -> OptionError:
    """Return the error for a name that is none of those known."""
    cause = _("no such option; there are {names}", names=", ".join(known))
    return OptionError(option, cause)


def not_both(option: str, other: str) -> OptionError:
    """Return the error for two options that exclude each other."""
    return OptionError(option, _("choose this or {other}, not both", other=flag(other)))


def needs_option(option: str, other: str) -> UnusedOptionError:
    """Return the error for an option that does nothing without another."""
    return UnusedOptionError(option, _("this needs {other}", other=flag(other)))


def needs_output(option: str, suffixes: Iterable[str]) -> UnusedOptionError:
    """Return the error for an option that only some types of file show."""
    cause = _("this needs an output in one of {endings}", endings=" ".join(suffixes))
    return UnusedOptionError(option, cause)


@contextmanager
def located(file: str | None, line: int | None = None) -> Iterator[None]:
    """Give errors the place that they lack."""
    try:
        yield
    except DamierError as error:
        if not isinstance(error, OptionError):
            error.file, error.line = error.file or file, error.line or line
        raise


@contextmanager
def about_option(option: str) -> Iterator[None]:
    """Report errors as the fault of an option."""
    try:
        yield
    except DamierError as error:
        raise OptionError(option, error.cause) from error


def flag(option: str) -> str:
    """Return an option as it is typed: `time_limit` is `--time-limit`."""
    return "--" + option.rstrip("_").replace("_", "-")
