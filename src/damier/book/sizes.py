"""Refusing puzzles that are too fine to print, and finding the largest that fit."""

from dataclasses import replace
from typing import Any

from damier.book.entries import make_entry, puzzle_options
from damier.book.layout import Grid, Layout
from damier.book.legibility import best_grid, figure
from damier.book.section import PuzzleRequest, Section, Size, Step
from damier.core.errors import DamierError, OptionError
from damier.core.language import _
from damier.core.notices import notify
from damier.core.values import Span

_MAX_SIDE = 500
_MAX_SAMPLES = 8
# Some answers are longer than a sample's: a list of moves, by up to a third.
_SPARE_FOR_LONGER_ANSWERS = 1.3


def fitted(section: Section, layout: Layout) -> Section:
    """Return a section that can be made and printed, judging from its last puzzle.

    A size that was left open may shrink, by up to half.
    """
    last = section.requests()[-1]._replace(number=1)
    while not (grid := _grid_for(section, last, layout)):
        level, size, size_level = last.step
        if level or size or section.mix.keys() & {"level", "size"}:
            raise too_fine(section, last, layout)
        if size_level and size_level > (section.requests()[0].step.size_level or 0):
            section = replace(section, max_size_level=size_level - 1)
        else:
            section = _shrunk(section, last, layout)
        last = section.requests()[-1]._replace(number=1)
    section = replace(section, grid=grid)
    for number in range(2, min(section.turns, _MAX_SAMPLES) + 1):
        if not _grid_for(section, other := last._replace(number=number), layout):
            raise too_fine(section, other, layout)
    return section


def too_fine(section: Section, request: PuzzleRequest, layout: Layout) -> OptionError:
    """Return the error that names the highest level, or largest size, that fits."""
    asked = section.new_for(request).changed()
    name = "level" if "level" in asked and "size" not in asked else "size"
    mix = {key: values for key, values in section.mix.items() if key != name}
    section = replace(section, mix=mix, grid=None)
    advice = _("put fewer on a page, or use larger paper")
    if name == "level":
        if highest := _highest_level(section, request, asked["level"], layout):
            advice = _("the highest level that fits is {level}", level=highest)
    elif largest := _largest_size(section, request, asked.get("size"), layout):
        advice = _("the largest size that fits is {size}", size=_spelled(largest))
    cause = _(
        "too fine to print {per_page} to a page on {paper}: {advice}",
        per_page=section.per_page,
        paper=layout.options.paper,
        advice=advice,
    )
    return OptionError(name, cause)


def _shrunk(section: Section, request: PuzzleRequest, layout: Layout) -> Section:
    usual = _usual_size(section, request, layout)
    size = _largest_size(section, request, usual, layout)
    if not size or 2 * max(size) < max(usual):
        raise too_fine(section, request, layout)
    notify(_("the size is {size}, to fit the page", size=_spelled(size)))
    return replace(section, options=replace(section.options, size=Span(size, size)))


def _highest_level(
    section: Section, request: PuzzleRequest, above: int, layout: Layout
) -> int | None:
    for level in reversed(range(1, above)):
        try:
            if _grid_for(section, request._replace(step=Step(level)), layout):
                return level
        except OptionError:  # Its other options do not allow so low a level.
            break
    return None


def _usual_size(section: Section, request: PuzzleRequest, layout: Layout) -> Size:
    """Return the size that a section's puzzles come out when none is asked for."""
    size = section.kind.size(_sample(section, request._replace(grade=None), layout))
    try:
        section.new_for(request._replace(step=Step(size=size)))
    except OptionError:  # It takes one number.
        return size[0], size[0]
    return size


def _largest_size(
    section: Section, request: PuzzleRequest, size: Size | None, layout: Layout
) -> Size | None:
    size = size or _usual_size(section, request, layout)
    largest = None
    good, bad = 1, min(max(size), _MAX_SIDE)
    while bad - good > 1:
        side = min(2 * good, (good + bad) // 2)  # Small samples are quick.
        shrunk = tuple(max(min(2, each), each * side // max(size)) for each in size)
        smaller = request._replace(step=Step(size=shrunk))
        try:
            if _grid_for(section, smaller, layout, _SPARE_FOR_LONGER_ANSWERS):
                good, largest = side, shrunk
            else:
                bad = side
        except DamierError:  # Too small for its other options.
            good = side
    return largest


def _grid_for(
    section: Section, request: PuzzleRequest, layout: Layout, spare: float = 1
) -> Grid | None:
    """Return the grid that suits a sample, unless it or its answer won't fit."""
    if max(vars(section.new_for(request))["size"] or (0,)) > _MAX_SIDE:
        return None
    # Any grade takes the same room, and a large graded puzzle is slow to make.
    puzzle = _sample(section, request._replace(grade=None), layout)
    options = section.draw_options_for(request.number)
    drawing = section.kind.draw(puzzle, **options.changed())
    if not best_grid([figure(drawing, answer=True)], layout, section.grids):
        return None  # Far too fine: spare the search for its answer.
    if request.grade:
        puzzle = _sample(section, request, layout)
    return make_entry(section, puzzle, options, layout).grid_in(section, layout, spare)


def _sample(section: Section, request: PuzzleRequest, layout: Layout) -> Any:
    return section.kind.generate(**puzzle_options(section, request, layout), seed=0)


def _spelled(size: Size) -> str:
    return "x".join(map(str, size))
