"""Pages to print: a set of worksheets or a puzzle's own, and the key to either."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from damier import book
from damier.book.binding import interior, to_file
from damier.book.choosing import TooFewError
from damier.book.cover import draw_cover
from damier.book.escape import is_escape
from damier.book.export import export_files
from damier.book.web import book_page
from damier.core.errors import OptionError, about_option, flag
from damier.core.language import Phrase, _
from damier.core.limits import check_limit
from damier.core.notices import collecting_notices
from damier.core.options import Options
from damier.core.values import Choice, Span
from damier.picture.drawing import Drawing
from damier.picture.export import picture_files
from damier.play.painting import picture
from damier.puzzle.kind import AnyKind
from damier.puzzle.parts import Printout
from damier.studio import making
from damier.studio.commands import command_for, spell
from damier.studio.file_names import file_name
from damier.studio.groups import (
    BOOK,
    MAX_PUZZLES,
    SECTION,
    SET,
    OptionGroup,
    SetOptions,
    groups_of,
)
from damier.studio.jobs import Answer
from damier.studio.making import as_download, describe, describe_origin
from damier.studio.messages import say
from damier.studio.requests import Origin, Request

_ANY_PDF = Path("pages.pdf")
_FLAGS = {"sheets": "-o", "whole": "-o", "key": "--key", "cover": "--cover"}


class PageSet(NamedTuple):
    """Pages that are printed together."""

    title: Phrase
    pages: Sequence[Drawing]


class PrintJob(NamedTuple):
    """What the players get, what the organiser keeps, and any cover."""

    piles: dict[str, PageSet]
    pdf: Callable[[Sequence[Any]], bytes]
    """Returns the file of a set's pages, so that it is what was previewed."""
    command: str
    puzzle: Answer
    """What the form learns of the puzzles."""
    advice: Phrase | None = None
    made: book.Book | None = None


def print_groups(kind: AnyKind) -> list[OptionGroup]:
    """Return the groups of options that a kind's printout is made from."""
    groups = groups_of(kind)
    if kind.printout:
        return [groups.new, groups.draw_options, groups.file]
    typed = SECTION.when
    return [
        SECTION,
        BOOK,
        replace(groups.new, when=typed, without=("difficulty", "seed")),
        replace(groups.draw_options, when=typed, without=("plain", "paper", "lang")),
        SET,
    ]


def pages(request: Request) -> Answer:
    """Return each set's length, and the page of it that the order asks for."""
    printout, piles = _printout(request), {}
    for part, (title, drawings) in printout.piles.items():
        index = request.details.get(part, int, 0) % len(drawings)
        piles[part] = {
            "title": request.say(title),
            "count": len(drawings),
            "index": index,
            "picture": picture(drawings[index]),
        }
    return {
        "piles": piles,
        "advice": request.say(printout.advice),
        "command": printout.command,
        "export": printout.made is not None,
    } | printout.puzzle


def download(request: Request) -> Answer:
    """Return the PDF of a set of pages or, for `export`, an archive of the puzzles."""
    job = _printout(request)
    names = [*job.piles, *["export"] * bool(job.made)]
    parts = Choice.among(names)
    part = parts.convert(request.details.get("part", str))
    path = file_name(request.kind, request.lang, part)
    if job.made and part == "export":
        return as_download(export_files(job.made, Path()), path)
    return as_download({path: job.pdf(job.piles[part].pages)}, path)


def web_page(request: Request) -> Answer:
    """Return the worksheets as a page of levels, with `hints` or without."""
    if not (made := _printout(request).made):
        return making.web_page(request)
    path = file_name(request.kind, request.lang, "whole", ".html")
    page = book_page(made.recipe, made.chapters, request.details.get("hints", bool))
    return as_download({path: page}, path)


def _outputs(kind: AnyKind, lang: str, parts: Iterable[str]) -> list[str]:
    names = {_FLAGS[part]: file_name(kind, lang, part).name for part in parts}
    return [word for pair in names.items() for word in pair]


def _printout(request: Request) -> PrintJob:
    if request.kind.printout:
        drawing = request.options(request.groups.draw_options)
        pages = _own_pages(request.kind.printout, request.origin, drawing, request.lang)
        return pages._replace(puzzle=describe_origin(request))
    *chosen, extra = map(request.options, print_groups(request.kind))
    with SECTION.blaming(), BOOK.blaming():
        return _worksheets(request.kind, tuple(chosen), extra, request.lang)


@lru_cache(maxsize=1)
def _worksheets(
    kind: AnyKind, chosen: tuple[Any, ...], extra: SetOptions, lang: str
) -> PrintJob:
    """Make a set. With no count, it may be as few puzzles as there are."""
    recipe, words = _recipe(kind, chosen, extra, lang)
    options = recipe.options
    is_a_book = options.has_front_matter or options.pages
    apart = extra.answers == "apart" if extra.answers else not is_a_book
    try:
        with collecting_notices() as notices:
            made = book.make(recipe, answers_apart=apart)
            inside = interior(made, answers=not apart)
    except TooFewError as error:
        if chosen[0].count or options.pages or not error.found:
            raise
        fewer = replace(chosen[0], count=error.found)
        return _worksheets(kind, (fewer, *chosen[1:]), extra, lang)
    piles, advice = {"whole": PageSet(_("Book"), inside)}, None
    if apart:
        piles = {
            "sheets": PageSet(_("Worksheets"), inside),
            "key": PageSet(_("Answers"), book.pages(made, answers=True)),
        }
    if options.bound and options.title:
        piles["cover"] = PageSet(_("Cover"), [draw_cover(made, len(inside))])
    elif options.bound:
        advice = _("Give the book a title, and it gets a cover.")
    command = spell("book", *words, *_outputs(kind, lang, piles))
    section, entry = next(iter(made))
    learnt = describe(section.kind, entry.puzzle)
    learnt["implied"][SECTION.key("count")] = str(made.count)
    learnt["implied"][BOOK.key("pages")] = str(len(inside))
    learnt["notices"] = [say(notice, lang, kind) for notice in notices]
    return PrintJob(piles, partial(to_file, made), command, learnt, advice, made)


def _recipe(
    kind: AnyKind, chosen: tuple[Any, ...], extra: SetOptions, lang: str
) -> tuple[book.Recipe, list[str | Options]]:
    """Return what the form asks for, and the words of the command that does too."""
    section, binding, new, drawing = chosen
    if extra.recipe:
        if is_escape(extra.recipe):
            cause = _("this is an escape game: make it with `damier book FILE`")
            raise OptionError(SET.key("recipe"), cause)
        recipe = book.load_recipe(extra.recipe, lang, **binding.changed())
        with about_option(SET.key("recipe")):
            check_limit(
                recipe.options.pages or recipe.count,
                MAX_PUZZLES,
                _("puzzles in a book"),
            )
        return recipe, ["recipe", f"./{extra.recipe.name}", binding]
    values, rest = new.changed(), [*new.words()]
    for name, last in (("level", extra.last_level), ("size", extra.last_size)):
        if first := values.pop(name, None):  # The section takes it, as a range.
            section = replace(section, **{name: Span(first, last or first)})
            at = rest.index(flag(name))
            del rest[at : at + 2]
    values = drawing.changed() | values | section.changed() | binding.changed()
    return book.plan(kind.name, **values), [kind.name, section, binding, *rest, drawing]


@lru_cache(maxsize=1)
def _own_pages(
    printout: Printout, origin: Origin, draw_options: Options, lang: str
) -> PrintJob:
    puzzle = origin.puzzle()
    sheets = origin.kind.pages(puzzle, None, draw_options, ".pdf")
    key = printout.key_pages(puzzle, **draw_options.changed())
    outputs = _outputs(origin.kind, lang, ("sheets", "key"))
    return PrintJob(
        {
            "sheets": PageSet(printout.title, sheets),
            "key": PageSet(_("Organiser's key"), key),
        },
        lambda pages: picture_files(_ANY_PDF, pages)[_ANY_PDF],
        command_for(origin, "show", [draw_options, *outputs]),
        {},
        printout.advice(puzzle, draw_options),
    )
