"""What a book is to hold, from options or a TOML file, checked before any work."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from damier.book.options import MAX_PUZZLES, BookOptions, SectionOptions
from damier.book.printers import check_pages
from damier.book.recipe_file import beside, blaming, read_keys, section_tables
from damier.book.section import Section
from damier.core.errors import (
    InputError,
    OptionError,
    about_option,
    flag,
    needs_option,
    not_both,
    unknown_option,
)
from damier.core.language import _
from damier.core.limits import check_limit
from damier.core.options import Option, Options
from damier.core.source import PathLike, Source, is_folder, read_source
from damier.core.values import File, Folder
from damier.kinds import graded_kind
from damier.puzzle.kind import AnyKind

Group = TypeVar("Group", bound=Options)

_SET_BY_THE_BOOK = {"seed", "paper", "lang", "plain"}
_OUTPUTS = {"output", "key", "cover", "export"}


@dataclass(frozen=True)
class Recipe:
    """A book that is not made yet."""

    options: BookOptions
    sections: tuple[Section, ...]
    source: Source | None = None

    @property
    def count(self) -> int:
        """How many puzzles it holds."""
        return sum(section.count for section in self.sections)

    def inputs(self) -> Iterator[Path]:
        """Yield the files that it was read from."""
        if self.source and self.source.path:
            yield self.source.path
        yield from self.options.inputs()
        for section in self.sections:
            for values in section.mix.values():
                files = (each for each in values if isinstance(each, Source))
                yield from (each.path for each in files if each.path)
            yield from section.new.inputs()
            yield from section.draw_options.inputs()

    def blaming(self, number: int = 0) -> AbstractContextManager[None]:
        """Report a bad option by its key in the file, and its section's number."""
        return blaming(self.source, number) if self.source else nullcontext()


def plan(kind: str, **options: Any) -> Recipe:
    """Plan a book of one kind, from the options of `damier book KIND`."""
    book = _take(BookOptions, options)
    check_pages(book)
    if book.pages and options.get("count"):
        raise not_both("pages", "count")
    return Recipe(book, (_section(kind, "", options, book),))


def load_recipe(
    file: PathLike | Source, usual_lang: str = "en", /, **overrides: Any
) -> Recipe:
    """Read a recipe. `overrides` are book options that replace the file's own."""
    source = read_source(file)
    keys = read_keys(source)
    tables = keys.pop("section", None)
    recipe = Recipe(BookOptions(), (), source)
    with recipe.blaming():
        for key in keys.keys() & _OUTPUTS:
            cause = _(
                "a recipe names no output: add {flag} to the command", flag=flag(key)
            )
            raise OptionError(key, cause)
        # Section options at the top are the default for every section.
        shared = {
            key: keys.pop(key) for key in SectionOptions.declared() if key in keys
        }
        SectionOptions.build(shared)
        keys = beside(source, keys, BookOptions.declared())
        book = BookOptions.build({"lang": usual_lang} | keys | overrides)
        check_pages(book)
        tables = section_tables(tables)
    sections = []
    for number, table in enumerate(tables, 1):
        with recipe.blaming(number):
            sections.append(_read_section(table, shared, book, source))
    recipe = Recipe(book, tuple(sections), source)
    check_limit(recipe.count, MAX_PUZZLES, _("puzzles in a book"), source.name)
    return recipe


def _read_section(
    keys: dict[str, Any], shared: dict[str, Any], book: BookOptions, source: Source
) -> Section:
    title = BookOptions(title=keys.pop("title", None)).title
    kind = _kind(keys.pop("kind", ""))
    if keys.keys() & (rivals := {"level", "difficulty"}):
        shared = {key: value for key, value in shared.items() if key not in rivals}
    declared = kind.new_options.declared() | kind.draw_options.declared()
    return _section(kind.name, title, shared | beside(source, keys, declared), book)


def _section(
    name: str, title: str, values: dict[str, Any], book: BookOptions
) -> Section:
    kind = _kind(name)
    declared = kind.new_options.declared() | kind.draw_options.declared()
    names = dict.fromkeys(["count", "per_page", *declared])
    known = [key for key in names if key not in _SET_BY_THE_BOOK]
    mix = {}
    for key, value in values.items():
        if key not in known:
            raise unknown_option(key, known)
        if key.endswith("_colour") and value and not book.colour:
            raise needs_option(key, "colour")
        with about_option(key):
            if key in declared and (turns := _turns(declared[key], value)):
                mix[key] = turns
    values = {key: value for key, value in values.items() if key not in mix}
    options = _take(SectionOptions, values)
    values |= {key: turns[0] for key, turns in mix.items()}
    values |= {"size": options.size.first} if options.size else {}
    new = _take(kind.new_options, values)
    values |= {"plain": not book.colour, "lang": book.lang}
    section = Section(kind, title, options, new, _take(kind.draw_options, values), mix)
    requests = section.requests()
    for number in range(1, section.turns + 1):
        section.draw_options_for(number)
        for request in {each._replace(number=number) for each in requests}:
            section.new_for(request)
    return section


def _turns(option: Option, value: Any) -> tuple[Any, ...]:
    """Return the values that a list or a folder holds, or none for a single value."""
    value_type = option.value_type
    if isinstance(value_type, File) and is_folder(value):
        if not (files := Folder(value_type.suffixes).convert(value)):
            raise InputError(_("there is no picture in this folder"), str(value))
        return files
    if type(value) not in (list, tuple):  # A range is a tuple too.
        return ()
    with suppress(InputError):
        value_type.convert(value)  # A size may be written [10, 12].
        return ()
    return tuple(map(value_type.convert, value))


def _kind(name: Any) -> AnyKind:
    try:
        return graded_kind(name)
    except InputError as error:
        raise OptionError("kind", error.cause) from error


def _take(group: type[Group], values: dict[str, Any]) -> Group:
    """Make options of the values that are theirs, and remove those values."""
    return group(**{name: values.pop(name, None) for name in group.declared()})
