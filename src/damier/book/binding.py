"""Making a recipe's puzzles, and putting their pages in order."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from damier.book.entries import Entry, choose_entries
from damier.book.layout import GRIDS, Layout, gutter_for
from damier.book.legibility import check_size, is_legible, too_fine
from damier.book.recipe import Recipe, Section
from damier.book.sheets import Sheet, draw_sheet, draw_title_page
from damier.core.files import check_outputs, output_format, write_files
from damier.core.language import _
from damier.core.progress import task
from damier.core.seeds import choose_seed, derive_seed
from damier.core.source import PathLike
from damier.picture.pages import Page


@dataclass(frozen=True)
class Book:
    """A recipe, and the puzzles of each of its sections."""

    recipe: Recipe
    chapters: tuple[Sequence[Entry], ...]


def make(recipe: Recipe) -> Book:
    """Make the puzzles of a recipe."""
    sections = list(enumerate(recipe.sections, 1))
    # The book has at least these pages, and so at least this gutter.
    fewest = sum(
        each.options.count // int(each.options.per_page) for each in recipe.sections
    )
    for number, section in sections:
        with recipe.blaming(number):
            check_size(section, Layout(recipe.options, gutter_for(fewest)))
    seed = choose_seed(recipe.options.seed)
    seen: defaultdict[str, set[bytes]] = defaultdict(set)
    chapters = []
    total = sum(section.options.count for section in recipe.sections)
    with task(_("Making puzzles"), total) as work:
        for number, section in sections:
            with recipe.blaming(number):
                own_seed, known = derive_seed(seed, number), seen[section.kind.name]
                chapters.append(choose_entries(section, own_seed, known, work))
    return Book(recipe, tuple(chapters))


def files(book: Book, path: Path, key: Path | None = None) -> dict[Path, bytes]:
    """Return the book's PDF, with its answers at the back or in the file `key`."""
    if key is None:
        return {path: _bind(book, parts=(False, True))}
    return {path: _bind(book, parts=(False,)), key: _bind(book, parts=(True,))}


def check_paths(recipe: Recipe, path: Path, key: Path | None = None) -> None:
    """Refuse output paths that could not be written."""
    paths = [path, key] if key else [path]
    for each in paths:
        output_format(each, (".pdf",))
    check_outputs(paths, list(recipe.inputs()))


def save(book: Book, path: PathLike, key: PathLike | None = None) -> None:
    """Write the book, with its answers at the back or in the file `key`."""
    paths = Path(path), Path(key) if key else None
    check_paths(book.recipe, *paths)
    write_files(files(book, *paths))


def pages(book: Book, answers: bool) -> list[Page]:
    """Return the pages of the puzzles alone, or of their key."""
    return list(_pages(book, parts=(answers,)))


def _bind(book: Book, parts: Sequence[bool]) -> bytes:
    from damier.picture.pdf import to_pdf

    options, kind = book.recipe.options, book.recipe.sections[0].kind
    return to_pdf(_pages(book, parts), options.title or kind.title.render(options.lang))


def _pages(book: Book, parts: Sequence[bool]) -> Iterator[Page]:
    """Yield one file's pages; each of `parts` is puzzles (false) or answers (true)."""
    options = book.recipe.options
    # A title page has a blank back, so that the puzzles start on the right.
    front = 2 if options.bound and options.title.strip() and False in parts else 0
    layout = Layout(options)
    while True:  # A wider gutter can mean more pages, and so a wider gutter.
        sheets = [each for answers in parts for each in _sheets(book, layout, answers)]
        gutter = gutter_for(front + len(sheets))
        if gutter <= layout.gutter:
            break
        layout = Layout(options, gutter)
    if front:
        yield draw_title_page(layout, sum(map(len, book.chapters)))
        yield Page(*layout.paper, [])
    with task(_("Drawing pages"), len(sheets)) as work:
        for number, sheet in enumerate(work.track(sheets), front + 1):
            yield draw_sheet(sheet, layout, number)


def _sheets(book: Book, layout: Layout, answers: bool) -> Iterator[Sheet]:
    first = 1
    for index, entries in enumerate(book.chapters):
        section = book.recipe.sections[index]
        with book.recipe.blaming(index + 1):
            per_page = _per_page(section, entries, layout, answers)
        for start in range(0, len(entries), per_page):
            share = entries[start : start + per_page]
            yield Sheet(section, share, first + start, per_page, answers)
        first += len(entries)


def _per_page(
    section: Section, entries: Sequence[Entry], layout: Layout, answers: bool
) -> int:
    """Return how many stand on a page: as asked, or as many answers as can be read."""
    counts = [count for count in GRIDS if count <= 4 or len(entries) > 4]
    for count in counts if answers else [int(section.options.per_page)]:
        room = layout.room(count, answers)
        drawings = (entry.answer if answers else entry.question for entry in entries)
        if all(is_legible(drawing, room, answers) for drawing in drawings):
            return count
    raise too_fine(section, layout)
