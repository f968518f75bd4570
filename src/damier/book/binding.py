"""Making a recipe's puzzles, and putting their pages in order."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from damier.book.entries import Entry, choose_entries
from damier.book.front import front_pages
from damier.book.layout import Layout
from damier.book.legibility import answer_grid, question_grid
from damier.book.recipe import Recipe
from damier.book.sheets import Sheet, draw_sheet
from damier.book.sizes import fitted, sizes_of, too_fine
from damier.book.web import book_page, check_page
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
    sections = []
    for number, section in enumerate(recipe.sections, 1):
        with recipe.blaming(number):
            sections.append(fitted(recipe, section))
    recipe = replace(recipe, sections=tuple(sections))
    seed = choose_seed(recipe.options.seed)
    seen: defaultdict[str, set[bytes]] = defaultdict(set)
    chapters = []
    with task(_("Making puzzles"), recipe.count) as work:
        for number, section in enumerate(sections, 1):
            with recipe.blaming(number):
                own_seed, known = derive_seed(seed, number), seen[section.kind.name]
                sizes = sizes_of(recipe, section)
                chapters.append(choose_entries(section, sizes, own_seed, known, work))
    return Book(recipe, tuple(chapters))


def files(book: Book, path: Path, key: Path | None = None) -> dict[Path, bytes]:
    """Return the book's PDF, with its answers at the back or in the file `key`.

    A `.html` path gives a web page instead.
    """
    if path.suffix.lower() == ".html":
        page = book_page(book.recipe, book.chapters, book.recipe.options.hints)
        answers = {key: _bind(book, questions=False, answers=True)} if key else {}
        return {path: page, **answers}
    if key is None:
        return {path: _bind(book, questions=True, answers=True)}
    return {
        path: _bind(book, questions=True, answers=False),
        key: _bind(book, questions=False, answers=True),
    }


def check_paths(recipe: Recipe, path: Path, key: Path | None = None) -> None:
    """Refuse output paths that could not be written."""
    paths = [path, key] if key else [path]
    suffixes = [output_format(path, (".pdf", ".html"))]
    check_page(
        recipe, suffixes + [output_format(each, (".pdf",)) for each in paths[1:]]
    )
    check_outputs(paths, list(recipe.inputs()))


def save(book: Book, path: PathLike, key: PathLike | None = None) -> None:
    """Write the book, with its answers at the back or in the file `key`."""
    paths = Path(path), Path(key) if key else None
    check_paths(book.recipe, *paths)
    write_files(files(book, *paths))


def pages(book: Book, answers: bool) -> list[Page]:
    """Return the pages of the puzzles alone, or of their key."""
    return list(_pages(book, questions=not answers, answers=answers))


def _bind(book: Book, questions: bool, answers: bool) -> bytes:
    from damier.picture.pdf import to_pdf

    options, kind = book.recipe.options, book.recipe.sections[0].kind
    title = options.title or kind.title.render(options.lang)
    return to_pdf(_pages(book, questions, answers), title)


def _pages(book: Book, questions: bool, answers: bool) -> Iterator[Page]:
    """Yield the pages of a file that holds the puzzles, the answers or both."""
    options = book.recipe.options
    front = book.recipe.front_pages if questions else 0
    layout = Layout(options)
    while True:  # A wider gutter can mean more pages, and so a wider gutter.
        sheets = [*_sheets(book, layout, answers=False)] if questions else []
        sheets += _sheets(book, layout, answers=True) if answers else []
        wider = layout.bound_with(front + len(sheets))
        if wider == layout:
            break
        layout = wider
    if front:
        contents = _contents(sheets, front + 1, options.lang)
        yield from front_pages(book.recipe, layout, contents)
    with task(_("Drawing pages"), len(sheets)) as work:
        for number, sheet in enumerate(work.track(sheets), front + 1):
            yield draw_sheet(sheet, layout, number)
    if options.bound and len(sheets) % 2:  # Printers ask for whole leaves.
        yield layout.blank_page()


def _sheets(book: Book, layout: Layout, answers: bool) -> Iterator[Sheet]:
    recipe, first = book.recipe, 1
    for index, entries in enumerate(book.chapters):
        section = recipe.sections[index]
        if answers:
            grid = answer_grid([entry.answer for entry in entries], layout)
        else:
            questions = [entry.question for entry in entries]
            grid = question_grid(questions, layout, int(section.options.per_page))
        if grid is None:
            with recipe.blaming(index + 1):
                raise too_fine(recipe, section)
        for start in range(0, len(entries), grid.places):
            share = entries[start : start + grid.places]
            yield Sheet(section, share, first + start, grid, answers)
        first += len(entries)


def _contents(
    sheets: Sequence[Sheet], first_page: int, lang: str
) -> list[tuple[str, int]]:
    """Return the title and first page of each section, and of the answers."""
    lines, section = [], None
    for page, sheet in enumerate(sheets, first_page):
        if sheet.answers:
            lines.append((_("Answers").render(lang), page))
            break
        if sheet.section is not section:
            section = sheet.section
            lines.append((section.title or section.kind.title.render(lang), page))
    return lines
