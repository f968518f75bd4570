"""Where things stand on a page, in points."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from damier.book.options import BookOptions
from damier.book.printers import GUTTERS, MARGIN, gutter_for
from damier.picture.box import Box
from damier.picture.pages import INCH, PAPERS, Page

_LOOSE_MARGIN = 0.6 * INCH
_OUTER_MARGIN = MARGIN + 2  # Half a line's width may stand outside its box.
_BESIDE_GUTTER = 0.375 * INCH
HEADING_HEIGHT = 34
NAME_HEIGHT = 30
FOOTER_HEIGHT = 24
_RULES_HEIGHT = 30
_EXAMPLE_HEIGHT = 68
_LABEL_HEIGHT = 26
_GAP = 16


class Grid(NamedTuple):
    """The rows and columns of places on a page."""

    rows: int
    cols: int
    answers: bool = False
    example: bool = False
    """Whether a worked example stands beside the instruction."""

    @property
    def places(self) -> int:
        """How many puzzles or answers it holds."""
        return self.rows * self.cols

    @property
    def rules_height(self) -> float:
        """The room for the instruction."""
        return _EXAMPLE_HEIGHT if self.example else _RULES_HEIGHT


@dataclass(frozen=True)
class Layout:
    """The pages of one file."""

    options: BookOptions
    gutter: float = GUTTERS[150]

    @property
    def paper(self) -> tuple[float, float]:
        """The width and height of a page."""
        return PAPERS[self.options.paper]

    def bound_with(self, pages: int) -> "Layout":
        """Return the layout, with a wider gutter if so many pages need one."""
        return replace(self, gutter=max(self.gutter, gutter_for(pages)))

    def blank_page(self) -> Page:
        """Return a page with nothing on it."""
        return Page(*self.paper, [])

    def text_block(self, page: int = 1) -> Box:
        """Return what lies inside a page's margins. Odd pages are bound on the left."""
        inner = outer = _LOOSE_MARGIN
        if self.options.bound:
            inner, outer = self.gutter * INCH + _BESIDE_GUTTER, _OUTER_MARGIN
        width, height = self.paper
        left = inner if page % 2 else outer
        return Box(left, outer, width - inner - outer, height - 2 * outer)

    def body(self, page: int = 1) -> Box:
        """Return what lies between a page's heading and its number."""
        return self.text_block(page).trimmed(HEADING_HEIGHT + 6, FOOTER_HEIGHT)

    def label_height(self, grid: Grid) -> float:
        """Return the room for a number: none if it heads the page, as in a book."""
        alone = grid.places == 1 and not grid.answers
        return 0 if alone and self.options.has_front_matter else _LABEL_HEIGHT

    def places(self, grid: Grid, page: int = 1) -> list[Box]:
        """Return the place of each puzzle or answer, its label included."""
        body = self.body(page)
        if not grid.answers:
            body = body.trimmed(
                grid.rules_height + NAME_HEIGHT * self.options.name_line
            )
        across = (body.width + _GAP) / grid.cols
        down = (body.height + _GAP) / grid.rows
        return [
            Box(body.x + col * across, body.y + row * down, across - _GAP, down - _GAP)
            for row in range(grid.rows)
            for col in range(grid.cols)
        ]

    def room(self, grid: Grid) -> tuple[float, float]:
        """Return the width and height that a drawing may take."""
        place = self.places(grid)[0]
        return place.width, place.height - self.label_height(grid)


Leaf = Callable[[Layout, int], Page]
"""Draws a page, given the layout and its number."""


def grids_of(count: int, answers: bool = False, example: bool = False) -> list[Grid]:
    """Return the ways to stand so many places on a page, the most usual first."""
    widths = (cols for cols in (1, 2, 3)[: 2 + answers] if not count % cols)
    grids = [Grid(count // cols, cols, answers, example) for cols in widths]
    return sorted(grids, key=lambda grid: abs(grid.rows - grid.cols - 0.25))
