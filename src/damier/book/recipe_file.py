"""A recipe's TOML file: its keys, the files that it names, and where it is wrong."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from damier.core.errors import InputError, OptionError, flag
from damier.core.language import _
from damier.core.options import Option
from damier.core.source import Source
from damier.core.values import File, Folder

_PLACE = re.compile(r" \(at line (\d+), column \d+\)$")
_SETTING = re.compile(r"([\w-]+)\s*=\s*(.*)")
_QUOTED = re.compile(r"""["“”„«]([^"]*?)["“”»](\s*#.*)?""")
_MAX_RETYPED = 500


class RecipeError(InputError):
    """A bad key. `section` is 0 at the top of the file; `fault` is the bare cause."""

    section: int
    fault: OptionError


@contextmanager
def blaming(source: Source, number: int = 0, message: str = "") -> Iterator[None]:
    """Report a bad option by key and section. `message` is a kind's name for that."""
    try:
        yield
    except OptionError as error:
        key = "message" if error.option == message else flag(error.option)[2:]
        cause = _('key "{key}": {cause}', key=key, cause=error.cause)
        if number:
            cause = _("section {number}, {cause}", number=number, cause=cause)
        refusal = RecipeError(cause, source.name)
        refusal.section, refusal.fault = number, error
        raise refusal from error


def read_keys(source: Source) -> dict[str, Any]:
    """Return the keys at the top of a file."""
    lines, retyped = source.text.split("\n"), 0
    while True:
        try:
            return named(tomllib.loads("\n".join(lines) + "\n"))
        except (ValueError, RecursionError) as error:
            place = _PLACE.search(str(error))
            number = min(int(place[1]), len(lines)) if place else None
            cause = _("not valid TOML ({reason})", reason=_PLACE.sub("", str(error)))
            if number and (setting := _setting(lines[number - 1])):
                # Only a line that TOML refuses is touched, so a story keeps its quotes.
                key, value = setting
                line, retyped = f"{key} = {value}", retyped + 1
                if line != lines[number - 1] and retyped <= _MAX_RETYPED:
                    lines[number - 1] = line
                    continue
                if value[:1].isalpha() and value not in ("true", "false"):
                    cause = _("text goes in quotes: {line}", line=f'{key} = "{value}"')
            raise InputError(cause, source.name, number) from error


def _setting(line: str) -> tuple[str, str] | None:
    """Return a key and its value, without a word processor's quotes and spaces."""
    if not (found := _SETTING.fullmatch(line.strip())):
        return None
    key, value = found.groups()
    quoted = _QUOTED.fullmatch(value)
    return key, f'"{quoted[1].strip()}"' if quoted else value


def section_tables(tables: Any) -> list[dict[str, Any]]:
    """Return the keys of each section, given the value of `section`."""
    if not (isinstance(tables, list) and {*map(type, tables)} == {dict}):
        raise OptionError("section", _("start each section with [[section]]"))
    return [*map(named, tables)]


def beside(
    source: Source, keys: dict[str, Any], declared: Mapping[str, Option]
) -> dict[str, Any]:
    """Return keys whose files are looked for beside the recipe."""
    found = dict(keys)
    for name, value in keys.items():
        if name in declared and isinstance(declared[name].value_type, File | Folder):
            if not source.path:
                cause = _("this recipe is in no folder, so it cannot name a file")
                raise OptionError(name, cause)
            folder = source.path.parent
            several = isinstance(value, list)
            found[name] = (
                [folder / str(each) for each in value]
                if several
                else folder / str(value)
            )
    return found


def named(table: Mapping[str, Any]) -> dict[str, Any]:
    """Return a table whose keys are spelt as in Python."""
    return {key.lower().replace("-", "_"): value for key, value in table.items()}
