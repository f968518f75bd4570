"""Where things stand on a page, in points."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from damier.book.options import BookOptions
from damier.picture.pages import INCH, PAPERS, Page

GUTTERS = {150: 0.375, 300: 0.5, 500: 0.625, 700: 0.75, None: 0.875}
"""The inches that a binding hides, by the most pages for which they do."""

_LOOSE_MARGIN = 0.6 * INCH
_OUTER_MARGIN = 0.45 * INCH
_BESIDE_GUTTER = 0.25 * INCH
HEADING_HEIGHT = 34
RULES_HEIGHT = 22
NAME_HEIGHT = 30
FOOTER_HEIGHT = 24
LABEL_HEIGHT = 26
_GAP = 16


class Box(NamedTuple):
    """A rectangle."""

    x: float
    y: float
    width: float
    height: float

    def trimmed(self, top: float = 0, bottom: float = 0) -> "Box":
        """Return the box less a band at its top and its bottom."""
        return Box(self.x, self.y + top, self.width, self.height - top - bottom)


class Grid(NamedTuple):
    """The rows and columns of places on a page."""

    rows: int
    cols: int

    @property
    def places(self) -> int:
        """How many puzzles or answers it holds."""
        return self.rows * self.cols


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

    def places(self, grid: Grid, answers: bool, page: int = 1) -> list[Box]:
        """Return the place of each puzzle or answer, its label included."""
        top = HEADING_HEIGHT + 6
        if not answers:
            top += RULES_HEIGHT + NAME_HEIGHT * self.options.name_line
        body = self.text_block(page).trimmed(top, FOOTER_HEIGHT)
        rows, cols = grid
        across, down = (body.width + _GAP) / cols, (body.height + _GAP) / rows
        return [
            Box(body.x + col * across, body.y + row * down, across - _GAP, down - _GAP)
            for row in range(rows)
            for col in range(cols)
        ]

    def room(self, grid: Grid, answers: bool) -> tuple[float, float]:
        """Return the width and height that a drawing may take."""
        place = self.places(grid, answers)[0]
        return place.width, place.height - LABEL_HEIGHT


def grids_of(count: int, max_cols: int) -> list[Grid]:
    """Return the ways to stand so many places on a page."""
    widths = range(1, max_cols + 1)
    return [Grid(count // cols, cols) for cols in widths if not count % cols]


def gutter_for(pages: int) -> float:
    """Return the gutter, in inches, of a book of so many pages."""
    return next(gutter for most, gutter in GUTTERS.items() if not most or pages <= most)
