"""A book as a web page, with a level for each puzzle."""

from collections.abc import Sequence

from damier.book.entries import Entry
from damier.book.recipe import Recipe
from damier.core.errors import needs_output
from damier.core.language import _
from damier.core.limits import check_limit
from damier.play.offline.page import MAX_LEVELS, PageOptions, web_page

_USED_IN_A_PAGE = {"title", "seed", "lang", "hints"}


def check_page(recipe: Recipe, suffixes: Sequence[str]) -> None:
    """Refuse too many levels, and typed options that none of these outputs shows."""
    if ".html" in suffixes:
        check_limit(recipe.count, MAX_LEVELS, _("puzzles in a web page"))
    if recipe.source:  # One recipe may serve both paper and screen.
        return
    PageOptions(recipe.options.hints).check_used(suffixes)
    unused = [name for name in recipe.options.changed() if name not in _USED_IN_A_PAGE]
    unused += ["per_page"] * ("per_page" in recipe.sections[0].options.changed())
    if unused and ".pdf" not in suffixes:
        raise needs_output(unused[0], [".pdf"])


def book_page(
    recipe: Recipe, chapters: Sequence[Sequence[Entry]], hints: bool
) -> bytes:
    """Return the page, whose levels may be played in any order."""
    levels = [
        section.kind.level(entry.puzzle, entry.draw_options, title=section.title)
        for section, entries in zip(recipe.sections, chapters, strict=True)
        for entry in entries
    ]
    options, kinds = recipe.options, {section.kind for section in recipe.sections}
    usual = kinds.pop().title if len(kinds) == 1 else _("Puzzles to solve")
    title = options.title or usual.render(options.lang)
    return web_page(levels, title, options.lang, hints)
