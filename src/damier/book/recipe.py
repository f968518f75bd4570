"""What a book is to hold, from options or a TOML file, checked before any work."""

import math
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar, cast

from damier.book.options import MAX_PUZZLES, BookOptions, SectionOptions
from damier.core.errors import InputError, OptionError, flag
from damier.core.language import _
from damier.core.limits import check_limit
from damier.core.options import Options
from damier.core.source import PathLike, Source, read_source
from damier.core.values import File
from damier.kinds import graded_kind
from damier.puzzle.kind import AnyKind
from damier.puzzle.parts import Grading

Group = TypeVar("Group", bound=Options)

CONTENTS_LINES = 20

_SET_BY_THE_BOOK = {"seed", "paper", "lang", "plain"}


@dataclass(frozen=True)
class Section:
    """A run of puzzles of one kind, made with the same options."""

    kind: AnyKind
    title: str
    options: SectionOptions
    new: Options
    draw_options: Options

    @property
    def grading(self) -> Grading:
        """How its puzzles are measured."""
        return cast(Grading, self.kind.grading)


@dataclass(frozen=True)
class Recipe:
    """A book that is not made yet."""

    options: BookOptions
    sections: tuple[Section, ...]
    source: Source | None = None

    @property
    def count(self) -> int:
        """How many puzzles it holds."""
        return sum(section.options.count for section in self.sections)

    @property
    def front_pages(self) -> int:
        """How many pages come before the puzzles: the title and the contents."""
        if not (self.options.bound and self.options.title):
            return 0
        lines = len(self.sections) + 1 if len(self.sections) > 1 else 0
        return 2 + 2 * math.ceil(lines / CONTENTS_LINES)

    def inputs(self) -> Iterator[Path]:
        """Yield the files that it was read from."""
        if self.source and self.source.path:
            yield self.source.path
        for section in self.sections:
            yield from section.new.inputs()
            yield from section.draw_options.inputs()

    @contextmanager
    def blaming(self, number: int | None = None) -> Iterator[None]:
        """Report a bad option by its key in the file, and its section's number."""
        try:
            yield
        except OptionError as error:
            if self.source is None:
                raise
            key = flag(error.option).removeprefix("--")
            cause = _('key "{key}": {cause}', key=key, cause=error.cause)
            if number:
                cause = _("section {number}, {cause}", number=number, cause=cause)
            raise InputError(cause, self.source.name) from error


def plan(kind: str, **options: Any) -> Recipe:
    """Plan a book of one kind, from the options of `damier book KIND`."""
    book = _take(BookOptions, options)
    return Recipe(book, (_section(kind, "", options, book),))


def load_recipe(
    file: PathLike | Source, usual_lang: str = "en", /, **overrides: Any
) -> Recipe:
    """Read a recipe. `overrides` are book options that replace the file's own."""
    source = read_source(file)
    try:
        keys = tomllib.loads(source.text)
    except (ValueError, RecursionError) as error:
        cause = _("not valid TOML ({reason})", reason=error)
        raise InputError(cause, source.name) from error
    keys = _named(keys)
    tables = keys.pop("section", None)
    recipe = Recipe(BookOptions(), (), source)
    with recipe.blaming():
        # Section options at the top are the default for every section.
        shared = {
            key: keys.pop(key) for key in SectionOptions.declared() if key in keys
        }
        SectionOptions.build(shared)
        book = BookOptions.build({"lang": usual_lang} | keys | overrides)
        if not (isinstance(tables, list) and {*map(type, tables)} == {dict}):
            raise OptionError("section", _("start each section with [[section]]"))
    sections = []
    for number, table in enumerate(tables, 1):
        with recipe.blaming(number):
            sections.append(_read_section(shared | _named(table), book, source))
    recipe = Recipe(book, tuple(sections), source)
    check_limit(recipe.count, MAX_PUZZLES, _("puzzles in a book"), source.name)
    return recipe


def _read_section(keys: dict[str, Any], book: BookOptions, source: Source) -> Section:
    title = BookOptions(title=keys.pop("title", None)).title
    kind = _kind(keys.pop("kind", ""))
    declared = kind.new_options.declared() | kind.draw_options.declared()
    for name, option in declared.items():
        if isinstance(option.value_type, File) and source.path and name in keys:
            keys[name] = source.path.parent / str(keys[name])
    return _section(kind.name, title, keys, book)


def _section(
    name: str, title: str, values: dict[str, Any], book: BookOptions
) -> Section:
    kind = _kind(name)
    groups = SectionOptions, kind.new_options, kind.draw_options
    names = (key for group in groups for key in group.declared())
    known = [key for key in dict.fromkeys(names) if key not in _SET_BY_THE_BOOK]
    for key in values:
        if key not in known:
            cause = _("no such option; there are {names}", names=", ".join(known))
            raise OptionError(key, cause)
    options = _take(SectionOptions, values)
    new = _take(kind.new_options, values)
    for grade in set(options.grades()):
        new.build(new.changed() | {"difficulty": grade})
    draw_options = _take(kind.draw_options, values | {"plain": True, "lang": book.lang})
    return Section(kind, title, options, new, draw_options)


def _kind(name: Any) -> AnyKind:
    try:
        return graded_kind(name)
    except InputError as error:
        raise OptionError("kind", error.cause) from error


def _take(group: type[Group], values: dict[str, Any]) -> Group:
    """Make options of the values that are theirs, and remove those values."""
    return group(**{name: values.pop(name, None) for name in group.declared()})


def _named(table: Mapping[str, Any]) -> dict[str, Any]:
    return {key.lower().replace("-", "_"): value for key, value in table.items()}
