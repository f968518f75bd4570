"""A run of puzzles of one kind, and the options that each of them gets."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, cast

from damier.book.layout import Grid, grids_of
from damier.book.options import GRADES, LEVELS, SIZES, USUAL_COUNT, SectionOptions
from damier.core.options import Options
from damier.core.values import Span
from damier.puzzle.kind import AnyKind
from damier.puzzle.parts import Grading

Size = tuple[int, ...]

_LEVELS_OF = {"easy": (2, 3), "medium": (4, 5), "hard": (6, 7)}
"""The levels whose sizes a grade takes, in a section that grows."""


class Step(NamedTuple):
    """How far a section has risen at some puzzle."""

    level: int | None = None
    size: Size | None = None
    size_level: int | None = None
    """The level whose size it takes, if it has neither of its own."""


class PuzzleRequest(NamedTuple):
    """What is asked of one puzzle."""

    number: int
    grade: str | None = None
    step: Step = Step()


@dataclass(frozen=True)
class Section:
    """A run of puzzles of one kind. `new` and `draw_options` are those of the first."""

    kind: AnyKind
    title: str
    options: SectionOptions
    new: Options
    draw_options: Options
    mix: Mapping[str, tuple[Any, ...]] = field(default_factory=dict)
    """Options whose values take turns."""
    grid: Grid | None = None
    """How its puzzles stand on a page, once they are known to fit."""
    max_size_level: int = 10
    """Where a range of grades stops growing, so as to fit the page."""

    @property
    def grading(self) -> Grading:
        """How its puzzles are measured."""
        return cast(Grading, self.kind.grading)

    @property
    def count(self) -> int:
        """How many puzzles it holds."""
        return self.options.count or USUAL_COUNT

    @property
    def per_page(self) -> int:
        """How many of them stand on a page."""
        return int(self.options.per_page)

    @property
    def pages(self) -> int:
        """How many pages they take."""
        return math.ceil(self.count / self.per_page)

    @property
    def grids(self) -> list[Grid]:
        """The ways in which they might stand on a page."""
        worksheet = self.kind.worksheet
        example = bool(worksheet and worksheet.example_on_each_page)
        return [self.grid] if self.grid else grids_of(self.per_page, example=example)

    @property
    def turns(self) -> int:
        """How many puzzles it takes for each value of the mix to have a turn."""
        return max(map(len, self.mix.values()), default=1)

    def requests(self) -> list[PuzzleRequest]:
        """Return what is asked of each puzzle. Values of a range get equal shares."""
        options, count = self.options, self.count
        graded = options.difficulty and GRADES.convert(options.difficulty)
        grows = None
        if graded and graded.first != graded.last and self.grading.level_size:
            least, most = _LEVELS_OF[graded.first][0], _LEVELS_OF[graded.last][1]
            grows = Span(least, max(least, min(most, self.max_size_level)))
        grades, *steps = (
            values.spread(span, count) if span else [None] * count
            for values, span in [
                (GRADES, graded),
                (LEVELS, options.level),
                (SIZES, options.size),
                (LEVELS, grows),
            ]
        )
        return [
            PuzzleRequest(number, grade, Step(*step))
            for number, (grade, *step) in enumerate(zip(grades, *steps, strict=True), 1)
        ]

    def new_for(self, request: PuzzleRequest) -> Options:
        """Return the options of `new` for one puzzle, before a theme varies them."""
        level, size, _size_level = request.step
        own = {"difficulty": request.grade, "level": level, "size": size}
        given = {name: value for name, value in own.items() if value}
        return self._mixed(self.new, request.number, given)

    def draw_options_for(self, number: int) -> Options:
        """Return the drawing options of the puzzle of that number."""
        return self._mixed(self.draw_options, number, {})

    def _mixed(self, first: Options, number: int, own: dict[str, Any]) -> Options:
        own |= {
            name: values[(number - 1) % len(values)]
            for name, values in self.mix.items()
            if name in first.declared()
        }
        return first.build(first.changed() | own) if own else first
