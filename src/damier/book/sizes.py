"""Refusing a size that is too fine to print, and finding the largest that fits."""

import math
from dataclasses import replace
from typing import Any

from damier.book.entries import Size, make_entry
from damier.book.layout import Layout, gutter_for
from damier.book.legibility import answer_grid, question_grid
from damier.book.recipe import Recipe, Section
from damier.core.errors import DamierError, OptionError
from damier.core.language import _
from damier.core.levels import LEVEL
from damier.core.notices import notify
from damier.core.values import Range, Span

_MAX_SIDE = 500
_LEVELS_OF = {"easy": (2, 3), "medium": (4, 5), "hard": (6, 7)}
"""The levels whose sizes a grade takes, in a section that grows."""
# Some answers are longer than a sample's: a list of moves, by up to a third.
_SPARE_FOR_LONGER_ANSWERS = 1.3


def fitted(recipe: Recipe, section: Section) -> Section:
    """Return a section that can be made and printed, judging from one sample.

    A size that was left open may shrink, by up to half.
    """
    size = _asked_size(section)
    if size and max(size) > _MAX_SIDE:
        raise too_fine(recipe, section)
    fewest_pages = sum(each.options.pages for each in recipe.sections)
    layout = Layout(recipe.options, gutter_for(fewest_pages))
    if _answers_per_page(section, size, layout):
        return section
    largest = None if size else _largest_size(recipe, section)
    if not largest or 2 * max(largest) < max(_usual_size(section)):
        raise too_fine(recipe, section)
    notify(_("the size is {size}, to fit the page", size="x".join(map(str, largest))))
    new = section.new.build(section.new.changed() | {"size": largest})
    return replace(section, new=new)


def sizes_of(recipe: Recipe, section: Section) -> list[Size | None]:
    """Return each puzzle's size. With none asked, a range of grades grows in size."""
    grades, pick = section.options.grades(), section.grading.level_size
    size, first, last = _asked_size(section), grades[0], grades[-1]
    if size or not (pick and first and last) or first == last:
        return [size] * len(grades)
    least, most = _LEVELS_OF[first][0], _LEVELS_OF[last][1]
    sizes = {
        level: pick(section.new.build(section.new.changed() | {"level": level}), None)
        for level in range(least, most + 1)
    }
    while most > least and not _surely_fits(recipe, section, sizes[most]):
        most -= 1
    return [sizes[each] for each in Range(LEVEL).spread(Span(least, most), len(grades))]


def _usual_size(section: Section) -> Size:
    """Return the size that a section's puzzles come out when none is asked for."""
    size = section.kind.size(_sample(section, None))
    try:
        section.new.build(section.new.changed() | {"size": size})
    except OptionError:  # It takes one number.
        return size[0], size[0]
    return size


def _largest_size(recipe: Recipe, section: Section) -> Size | None:
    size = _asked_size(section) or _usual_size(section)
    largest = None
    good, bad = 1, min(max(size), _MAX_SIDE)
    while bad - good > 1:
        side = min(2 * good, (good + bad) // 2)  # Small samples are quick.
        shrunk = tuple(max(min(2, each), each * side // max(size)) for each in size)
        try:
            if _surely_fits(recipe, section, shrunk):
                good, largest = side, shrunk
            else:
                bad = side
        except DamierError:  # Too small for its other options.
            good = side
    return largest


def too_fine(recipe: Recipe, section: Section) -> OptionError:
    """Return the error that names the largest size, in proportion, that fits."""
    advice = _("put fewer on a page, or use larger paper")
    if largest := _largest_size(recipe, section):
        spelled = "x".join(map(str, largest))
        advice = _("the largest size that fits is {size}", size=spelled)
    cause = _(
        "too fine to print {per_page} to a page on {paper}: {advice}",
        per_page=section.options.per_page,
        paper=recipe.options.paper,
        advice=advice,
    )
    return OptionError("size", cause)


def _surely_fits(recipe: Recipe, section: Section, size: Size) -> bool:
    """Say whether a size fits beside the gutter that its book would have."""
    layout = Layout(recipe.options)
    while answers := _answers_per_page(section, size, layout, cautious=True):
        pages = sum(
            each.options.pages + math.ceil(each.options.count / answers)
            for each in recipe.sections
        )
        wider = layout.bound_with(recipe.front_pages + pages)
        if wider == layout:
            return True
        layout = wider
    return False


def _answers_per_page(
    section: Section, size: Size | None, layout: Layout, cautious: bool = False
) -> int:
    """Return how many answers fit a page, or 0 if a puzzle or its answer won't fit."""
    # Any grade takes the same room, and a large graded puzzle is slow to make.
    puzzle = _sample(section, size)
    question = section.kind.draw(puzzle, **section.draw_options.changed())
    if not question_grid([question], layout, int(section.options.per_page)):
        return 0
    if hardest := section.options.grades()[-1]:
        puzzle = _sample(section, size, hardest)
    answers = [make_entry(section, puzzle).answer] * min(section.options.count, 6)
    if cautious and not answer_grid(answers, layout, _SPARE_FOR_LONGER_ANSWERS):
        return 0
    grid = answer_grid(answers, layout)
    return grid.places if grid else 0


def _sample(section: Section, size: Size | None, grade: str | None = None) -> Any:
    options = section.new.changed() | {"size": size, "difficulty": grade, "seed": 0}
    return section.kind.generate(**options)


def _asked_size(section: Section) -> Size | None:
    size: Size | None = vars(section.new)["size"]
    return size
