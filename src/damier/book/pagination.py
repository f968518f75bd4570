"""Deciding what each page holds. A page is drawn only when it is asked for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import overload

from damier.book import front
from damier.book.extras import extra_pages
from damier.book.layout import Grid, Layout, Leaf, grids_of
from damier.book.legibility import Figure, best_grid
from damier.book.model import Book
from damier.book.options import USUAL_ANSWERS_PER_PAGE
from damier.book.printers import gutter_for, page_limits
from damier.book.prose import prose_pages
from damier.book.sheets import Sheet, draw_sheet
from damier.core.language import _
from damier.picture.pages import Page

_ANSWER_COUNTS = (12, 9, 6, 4, 2, 1)


@dataclass(frozen=True)
class Pages(Sequence[Page]):
    """The pages of one file, of which the last `added` only make up its length."""

    layout: Layout
    leaves: Sequence[Leaf]
    added: int = 0

    def __len__(self) -> int:
        return len(self.leaves)

    @overload
    def __getitem__(self, index: int) -> Page: ...

    @overload
    def __getitem__(self, index: slice) -> list[Page]: ...

    def __getitem__(self, index: int | slice) -> Page | list[Page]:
        places = range(len(self))[index]
        if isinstance(places, range):
            return [self[at] for at in places]
        return self.leaves[places](self.layout, places + 1)


def book_pages(book: Book, answers: bool = True) -> Pages:
    """Return the book, with its answers or not, at a length that can be bound."""
    options = book.recipe.options
    layout, leaves = _leaves(book, answers)
    length = max(len(leaves), options.pages or 0)
    if options.bound:
        length = max(length + length % 2, page_limits(options)[0])
    added = length - len(leaves)
    return Pages(layout, [*leaves, *extra_pages(book, added)], added)


def key_pages(book: Book) -> Pages:
    """Return the answers alone."""
    layout = Layout(book.recipe.options)
    return Pages(layout, [*map(_leaf, _answer_sheets(book, layout))])


def pages_needed(book: Book, answers: bool) -> int:
    """Return how many pages the book takes, before any is added to fill it."""
    return len(_leaves(book, answers)[1])


def _leaves(book: Book, answers: bool) -> tuple[Layout, list[Leaf]]:
    options = book.recipe.options
    layout = Layout(options, gutter_for(options.pages or 0))
    while True:  # A wider gutter can mean more pages, and so a wider gutter.
        sheets = [*_question_sheets(book)]
        sheets += _answer_sheets(book, layout) if answers else []
        first = front.opening_length(book.recipe) + 1
        leaves = [
            *front.opening(book, [*_contents(sheets, first, options.lang)]),
            *map(_leaf, sheets),
            *prose_pages(options, "afterword"),
        ]
        wider = layout if options.pages else layout.bound_with(len(leaves))
        if wider == layout:
            return layout, leaves
        layout = wider


def _leaf(sheet: Sheet) -> Leaf:
    return partial(draw_sheet, sheet)


def _question_sheets(book: Book) -> Iterator[Sheet]:
    first = 1
    for section, entries in zip(book.recipe.sections, book.chapters, strict=True):
        grid = section.grids[0]
        for start in range(0, len(entries), grid.places):
            share = entries[start : start + grid.places]
            yield Sheet(share, first + start, grid, section)
        first += len(entries)


def _answer_sheets(book: Book, layout: Layout) -> Iterator[Sheet]:
    """Yield pages of answers, which run on from one section to the next."""
    entries, start = [entry for _section, entry in book], 0
    usual = USUAL_ANSWERS_PER_PAGE if len(entries) > 4 else 4
    most = int(layout.options.answers_per_page or usual)
    while start < len(entries):
        figures = [entry.answer for entry in entries[start : start + most]]
        grid = _answer_grid(figures, layout, most)
        yield Sheet(entries[start : start + grid.places], start + 1, grid)
        start += grid.places


def _answer_grid(figures: Sequence[Figure], layout: Layout, most: int) -> Grid:
    """Return the grid that holds the most of the next answers, legibly."""
    for count in _ANSWER_COUNTS[_ANSWER_COUNTS.index(most) : -1]:
        if grid := best_grid(figures[:count], layout, grids_of(count, answers=True)):
            return grid
    return Grid(1, 1, answers=True)


def _contents(
    sheets: Sequence[Sheet], first_page: int, lang: str
) -> Iterator[tuple[str, int]]:
    """Yield the title and first page of each section, and of the answers."""
    section = None
    for page, sheet in enumerate(sheets, first_page):
        if not sheet.section:
            yield _("Answers").render(lang), page
            return
        if sheet.section is not section:
            section = sheet.section
            yield section.title or section.kind.title.render(lang), page
