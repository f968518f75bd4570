"""Pages to print: a set of worksheets or a puzzle's own, and the key to either."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from damier import book
from damier.book.entries import TooFewError
from damier.book.web import book_page
from damier.core.language import Phrase, _, verbatim
from damier.core.notices import collecting_notices
from damier.core.options import Options
from damier.core.values import Choice
from damier.picture.drawing import Drawing
from damier.picture.export import picture_files
from damier.play.painting import picture
from damier.puzzle.kind import AnyKind
from damier.puzzle.parts import Printout
from damier.studio import making
from damier.studio.commands import command_for, spell
from damier.studio.file_names import file_name
from damier.studio.groups import BOOK, SECTION, Group, groups_of
from damier.studio.jobs import Answer
from damier.studio.making import describe, describe_origin, parcel
from damier.studio.messages import say
from damier.studio.requests import Origin, Request

_PART = Choice({name: verbatim(name) for name in ("sheets", "key", "whole")})


class Pile(NamedTuple):
    """Pages that are printed together."""

    title: Phrase
    pages: Sequence[Drawing]


class PrintJob(NamedTuple):
    """What the players get, and what the organiser keeps."""

    piles: dict[str, Pile]
    files: Callable[[str, Path], dict[Path, bytes]]
    """Returns the PDF of a part: one of the piles, or the `whole`."""
    command: str
    puzzle: Answer
    """What the form learns of the puzzles."""
    advice: Phrase | None = None
    made: book.Book | None = None


def print_groups(kind: AnyKind) -> list[Group]:
    """Return the groups of options that a kind's printout is made from."""
    groups = groups_of(kind)
    if kind.printout:
        return [groups.new, groups.draw_options, groups.file]
    new = replace(groups.new, when={}, without=("difficulty", "seed"))
    return [
        SECTION,
        BOOK,
        new,
        replace(groups.draw_options, without=("plain", "paper", "lang")),
    ]


def pages(request: Request) -> Answer:
    """Return each pile's length, and the page of it that the order asks for."""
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
        "whole": not request.kind.printout,
    } | printout.puzzle


def download(request: Request) -> Answer:
    """Return the PDF of a `part`."""
    part = _PART.convert(request.details.get("part", str))
    path = file_name(request.kind, request.lang, part)
    return parcel(_printout(request).files(part, path), path)


def web_page(request: Request) -> Answer:
    """Return the worksheets as a page of levels, with `hints` or without."""
    if not (made := _printout(request).made):
        return making.web_page(request)
    path = file_name(request.kind, request.lang, "whole", ".html")
    page = book_page(made.recipe, made.chapters, request.details.get("hints", bool))
    return parcel({path: page}, path)


def _outputs(kind: AnyKind, lang: str) -> list[str]:
    sheets, key = (file_name(kind, lang, part).name for part in ("sheets", "key"))
    return ["-o", sheets, "--key", key]


def _printout(request: Request) -> PrintJob:
    if request.kind.printout:
        drawing = request.options(request.groups.draw_options)
        pages = _own_pages(request.kind.printout, request.origin, drawing, request.lang)
        return pages._replace(puzzle=describe_origin(request))
    section, binding, new, drawing = map(request.options, print_groups(request.kind))
    counted = bool(request.values.get(SECTION.key("count"), str, ""))
    with SECTION.blaming(), BOOK.blaming():
        chosen = section, new, drawing, binding
        return _worksheets(request.kind, chosen, counted, request.lang)


@lru_cache(maxsize=1)
def _worksheets(
    kind: AnyKind, chosen: tuple[Options, ...], counted: bool, lang: str
) -> PrintJob:
    """Make a set. Unless it is `counted`, it may be as few puzzles as there are."""
    values = {name: value for each in chosen for name, value in each.changed().items()}
    try:
        with collecting_notices() as notices:
            made = book.make(book.plan(kind.name, **values))
    except TooFewError as error:
        if counted or not error.found:
            raise
        fewer = chosen[0].build(chosen[0].changed() | {"count": error.found})
        return _worksheets(kind, (fewer, *chosen[1:]), True, lang)

    def files(part: str, path: Path) -> dict[Path, bytes]:
        other = Path("other.pdf")
        paths = {"whole": [path], "sheets": [path, other], "key": [other, path]}
        return book.files(made, *paths[part])

    piles = {
        "sheets": Pile(_("Worksheets"), book.pages(made, answers=False)),
        "key": Pile(_("Answers"), book.pages(made, answers=True)),
    }
    command = spell("book", kind.name, *chosen, *_outputs(kind, lang))
    learnt = describe(kind, made.chapters[0][0].puzzle)
    learnt["implied"][SECTION.key("count")] = str(made.recipe.count)
    learnt["notices"] = [say(notice, lang, kind) for notice in notices]
    return PrintJob(piles, files, command, learnt, made=made)


@lru_cache(maxsize=1)
def _own_pages(
    printout: Printout, origin: Origin, draw_options: Options, lang: str
) -> PrintJob:
    puzzle = origin.puzzle()
    sheets = origin.kind.pages(puzzle, None, draw_options, ".pdf")
    key = printout.key_pages(puzzle, **draw_options.changed())
    drawings = {"sheets": sheets, "key": key, "whole": [*sheets, *key]}
    return PrintJob(
        {
            "sheets": Pile(printout.title, sheets),
            "key": Pile(_("Organiser's key"), key),
        },
        lambda part, path: picture_files(path, drawings[part]),
        command_for(origin, "show", [draw_options, *_outputs(origin.kind, lang)]),
        {},
        printout.advice(puzzle, draw_options),
    )
