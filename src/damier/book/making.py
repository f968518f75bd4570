"""Making a recipe's puzzles, as many as its pages hold."""

import math
from bisect import bisect_right
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import count, repeat

from damier.book.choosing import Chooser
from damier.book.front import opening_length
from damier.book.layout import Layout
from damier.book.model import Book
from damier.book.options import MAX_PUZZLES, USUAL_ANSWERS_PER_PAGE
from damier.book.pagination import pages_needed
from damier.book.printers import gutter_for, page_limits
from damier.book.recipe import Recipe
from damier.book.resolution import check_pictures
from damier.book.sizes import fitted
from damier.core.errors import OptionError
from damier.core.language import _
from damier.core.limits import check_limit
from damier.core.progress import task
from damier.core.seeds import choose_seed, derive_seed


def make(recipe: Recipe, answers_apart: bool = False) -> Book:
    """Make the puzzles of a recipe.

    With `answers_apart`, its `pages` leave no room for answers: they will have a file.
    """
    options = recipe.options
    growing = [
        at for at, each in enumerate(recipe.sections) if not each.options.count
    ] or list(range(len(recipe.sections)))
    if options.pages:
        recipe = _filled(recipe, growing, answers_apart)
    with recipe.blaming():
        _check_length(recipe, _fewest_pages(recipe, answers_apart))
    book = _with_puzzles(recipe)
    with recipe.blaming():
        if options.pages:
            return _trimmed(book, growing, answers_apart)
        if options.bound:
            _check_length(recipe, pages_needed(book, answers=not answers_apart))
    return book


def _with_puzzles(recipe: Recipe) -> Book:
    # The gutter must do even if each answer takes a page.
    most = 2 * recipe.count + opening_length(recipe) + 2
    layout = Layout(recipe.options, gutter_for(recipe.options.pages or most))
    sections = []
    for number, section in enumerate(recipe.sections, 1):
        with recipe.blaming(number):
            sections.append(fitted(section, layout))
    seed = choose_seed(recipe.options.seed)
    seen: defaultdict[str, set[bytes]] = defaultdict(set)
    chapters = []
    with task(_("Making puzzles"), recipe.count) as work:
        for number, section in enumerate(sections, 1):
            own_seed, known = derive_seed(seed, number), seen[section.kind.name]
            seeds = map(derive_seed, repeat(own_seed), count())
            with recipe.blaming(number):
                chapters.append(Chooser(section, layout, seeds, known, work).entries())
                if recipe.options.bound:
                    check_pictures(section, chapters[-1], layout)
    return Book(replace(recipe, sections=tuple(sections)), tuple(chapters))


def _fewest_pages(recipe: Recipe, answers_apart: bool) -> int:
    """Return the pages that a book takes if no answer needs more room than usual."""
    per_page = int(recipe.options.answers_per_page or USUAL_ANSWERS_PER_PAGE)
    answers = 0 if answers_apart else math.ceil(recipe.count / per_page)
    questions = sum(section.pages for section in recipe.sections)
    return opening_length(recipe) + questions + answers


def _filled(recipe: Recipe, growing: list[int], answers_apart: bool) -> Recipe:
    """Give the growing sections, in proportion, all the puzzles that might fit."""
    pages = recipe.options.pages or 0
    weights = {at: recipe.sections[at].count for at in growing}

    def with_total(total: int) -> Recipe:
        sections, before = [*recipe.sections], 0
        for at, weight in weights.items():
            start = total * before // sum(weights.values())
            stop = total * (before := before + weight) // sum(weights.values())
            options = replace(sections[at].options, count=max(1, stop - start))
            sections[at] = replace(sections[at], options=options)
        return replace(recipe, sections=tuple(sections))

    def length(total: int) -> int:
        return _fewest_pages(with_total(total), answers_apart)

    with recipe.blaming():
        if length(1) > pages:
            raise _too_short(length(1), recipe)
    filled = with_total(bisect_right(range(1, MAX_PUZZLES + 1), pages, key=length))
    check_limit(filled.count, MAX_PUZZLES - 1, _("puzzles in a book"))
    return filled


def _trimmed(book: Book, growing: list[int], answers_apart: bool) -> Book:
    """Drop puzzles, from the levels that have the most, until large answers fit."""
    pages = book.recipe.options.pages or 0
    chapters = [list(entries) for entries in book.chapters]
    book = replace(book, chapters=tuple(chapters))
    while (needed := pages_needed(book, answers=not answers_apart)) > pages:
        shares = Counter(
            (at, entry.order[0]) for at in growing for entry in chapters[at]
        )
        for _page in range(max(1, (needed - pages) // 2)):
            spare = [share for share in shares if len(chapters[share[0]]) > 1]
            if not spare:
                raise _too_short(pages_needed(book, not answers_apart), book.recipe)
            at, level = max(reversed(spare), key=shares.__getitem__)
            shares[at, level] -= 1
            levels = [entry.order[0] for entry in chapters[at]]
            del chapters[at][bisect_right(levels, level) - 1]
    return book


def _too_short(needed: int, recipe: Recipe) -> OptionError:
    needed += needed % 2 * recipe.options.bound
    return OptionError("pages", _("this book needs at least {least}", least=needed))


def _check_length(recipe: Recipe, pages: int) -> None:
    options = recipe.options
    if options.bound and pages > (most := page_limits(options)[1]):
        cause = _(
            "this makes {pages} pages, and the printer binds {most} at most on {paper}:"
            " in its place, --pages {most} fills the book",
            pages=pages,
            most=most,
            paper=options.paper,
        )
        raise OptionError("count", cause)
