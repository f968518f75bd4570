"""One puzzle of a book: the options that make it, and its drawings."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from typing import Any

from damier.book.layout import Grid, Layout
from damier.book.legibility import Figure, best_grid, figure
from damier.book.section import PuzzleRequest, Section, Size
from damier.core.errors import OptionError
from damier.core.language import Phrase
from damier.core.levels import rectangle_of
from damier.core.options import DIFFICULTY, Options
from damier.picture.drawing import Drawing
from damier.puzzle.kind import AnyKind
from damier.puzzle.parts import Stats
from damier.puzzle.worksheet import Question

_MIDDLE_LEVEL = 6


@dataclass(frozen=True)
class Entry:
    """A puzzle of a book, with its measures and both its drawings."""

    puzzle: Any
    stats: Stats
    result: Any
    draw_options: Options
    instruction: Phrase
    question: Figure
    draw_answer: Callable[[], Drawing]
    outlined: bool = False
    """Whether a theme gave it an outline."""

    @cached_property
    def answer(self) -> Figure:
        """Its answer, which is drawn only for a puzzle that may be kept."""
        return figure(self.draw_answer(), answer=True)

    @property
    def stars(self) -> int:
        """Its grade, from 1 for easy to 3 for hard."""
        return list(DIFFICULTY.labels).index(self.stats.difficulty) + 1

    @property
    def order(self) -> tuple[int, int, Any]:
        """Where it stands in its section: levels never fall."""
        return self.stats.level or 0, self.stars, self.stats.score

    def grid_in(
        self, section: Section, layout: Layout, spare: float = 1
    ) -> Grid | None:
        """Return the grid that suits it, unless it or its answer cannot be read."""
        if not self.answer.fits(layout.room(Grid(1, 1, answers=True)), spare):
            return None
        return best_grid([self.question], layout, section.grids)


def make_entry(
    section: Section, puzzle: Any, options: Options, layout: Layout | None = None
) -> Entry:
    """Measure, solve and draw a puzzle, in the form that suits its place."""
    kind, stats = section.kind, section.grading.stats(puzzle)
    result = section.grading.result_in(stats) or kind.solve(puzzle)
    if sheet := kind.worksheet:
        question = sheet.question(puzzle, result, options)
        if layout and (sheet.compact_question or sheet.full_page):
            grid = best_grid([figure(question.drawing)], layout, section.grids)
            if not grid and sheet.compact_question:
                question = sheet.compact_question(puzzle, options)
            elif grid and grid.places == 1 and sheet.full_page:
                width, height = layout.room(grid)
                taller = sheet.full_page(puzzle, result, options, height / width)
                if figure(taller).fits((width, height)):
                    question = question._replace(drawing=taller)
        answer = partial(sheet.answer, puzzle, result, options)
    else:
        drawing = kind.draw(puzzle, **options.changed())
        question = Question(drawing, section.grading.instructions(puzzle))
        answer = partial(kind.draw, puzzle, result, **options.changed())
    shown = figure(question.drawing)
    return Entry(puzzle, stats, result, options, question.instruction, shown, answer)


def puzzle_options(
    section: Section, request: PuzzleRequest, layout: Layout, outlined: bool = False
) -> dict[str, Any]:
    """Return the options of `generate`, with a size that suits the page.

    A theme always gives its pictures, but its other choices only if `outlined`.
    """
    kind, pick = section.kind, section.grading.level_size
    new = section.new_for(request)
    values = new.changed()
    width, height = layout.room(section.grids[0])

    def size_at(level: int) -> Size:
        assert pick
        return pick(new.build(values | {"level": level, "difficulty": None}), tallness)

    tallness = height / width
    if request.step.size_level and "size" not in values:
        values["size"] = size_at(request.step.size_level)
    if kind.theming:
        own = kind.theming.vary(new.build(values), request.number)
        values |= {k: v for k, v in own.items() if outlined or k in kind.theme_options}
    if pick and "size" not in values:
        if level := values.get("level"):
            values["size"] = size_at(level)
        else:
            values |= _in_proportion(kind, new.build(values), tallness)
    return values


@lru_cache(maxsize=64)
def _in_proportion(kind: AnyKind, new: Options, tallness: float) -> dict[str, Any]:
    """Return the usual size, reshaped to the page if the puzzle's shape is free."""
    pick = kind.grading and kind.grading.level_size
    assert pick
    with suppress(OptionError):  # Some options leave no choice of size.
        levelled = new.build(
            new.changed() | {"level": _MIDDLE_LEVEL, "difficulty": None}
        )
        rows, cols = pick(levelled, tallness)
        if pick(levelled, 4 * tallness) != (rows, cols):
            usual = kind.generate(**new.changed() | {"difficulty": None, "seed": 0})
            size = rectangle_of(math.prod(kind.size(usual)), rows / cols)
            new.build(new.changed() | {"size": size})
            return {"size": size}
    return {}
