"""Paper, measured in points."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from damier.core.language import _, verbatim
from damier.core.options import Options, option
from damier.core.values import Choice
from damier.picture.drawing import Drawing, Shape, Text
from damier.picture.fonts import fitting_size, wrap
from damier.picture.palette import BLACK, Colour

INCH = 72.0
MM = INCH / 25.4
PAPERS = {
    "a4": (210 * MM, 297 * MM),
    "letter": (8.5 * INCH, 11 * INCH),
    "a5": (148 * MM, 210 * MM),
    "6x9": (6 * INCH, 9 * INCH),
    "8.5x11": (8.5 * INCH, 11 * INCH),
}
DEFAULT_PAPER = "a4"
_MARGIN = 15 * MM


@dataclass(frozen=True, eq=False)
class Page(Drawing):
    """A drawing whose unit is the point, printed at its true size."""

    unit_pixels: float = 200 / INCH
    duplex: str | None = None
    """PDF's name for how to turn the sheet. A page with one asks not to be scaled."""


def paper_option(*names: str) -> Any:
    """Declare `paper`, with the sizes named or else all of them."""
    sizes = Choice({name: verbatim(name.capitalize()) for name in names or PAPERS})
    return option(DEFAULT_PAPER, sizes, _("Paper"), _("The paper size of a PDF."))


def paper_of(options: Options) -> str:
    """Return the paper that options ask for; not every kind's have the choice."""
    return str(vars(options).get("paper", DEFAULT_PAPER))


def on_paper(drawing: Drawing, paper: str = DEFAULT_PAPER) -> Page:
    """Return a page that a drawing fills, turned to landscape if that suits it."""
    if isinstance(drawing, Page):
        return drawing
    width, height = PAPERS[paper]
    if drawing.width > 1.3 * drawing.height:
        width, height = height, width
    placed = drawing.fitted(_MARGIN, _MARGIN, width - 2 * _MARGIN, height - 2 * _MARGIN)
    return Page(width, height, [placed])


def numbered(
    puzzles: Sequence[Sequence[Drawing]], paper: str = DEFAULT_PAPER
) -> list[Page]:
    """Return each puzzle's pages with its number in a corner."""
    pages = []
    for number, drawings in enumerate(puzzles, 1):
        for page in (on_paper(drawing, paper) for drawing in drawings):
            x, y = page.width - _MARGIN, 0.65 * _MARGIN
            label = Text(str(number), x, y, 12, BLACK, "end", bold=True)
            pages.append(replace(page, shapes=[*page.shapes, label]))
    return pages


def captioned(drawing: Drawing, title: str, outcome: str) -> Drawing:
    """Return a drawing under two lines that tell it from others of the same puzzle."""
    size = max(drawing.width, drawing.height) / 26
    width, top = max(drawing.width, 20 * size), 3.4 * size
    shapes: list[Shape] = [
        Text(title, width / 2, 1.2 * size, size, BLACK, bold=True),
        Text(outcome, width / 2, 2.6 * size, 0.85 * size, BLACK),
        drawing.fitted(0, top, width, drawing.height),
    ]
    return replace(drawing, width=width, height=top + drawing.height, shapes=shapes)


def under_sentence(drawing: Drawing, sentence: str, colour: Colour) -> Drawing:
    """Return a drawing under a sentence, on as many lines as that needs."""
    size = max(drawing.width, drawing.height) / 28
    width = max(drawing.width, 18 * size)
    room = width - 2 * size
    lines = wrap(sentence, size, room)
    size = min((fitting_size(line, size, room) for line in lines), default=size)
    top = (1.3 * len(lines) + 0.7) * size
    shapes: list[Shape] = [
        Text(line, width / 2, (1.2 + 1.3 * at) * size, size, colour)
        for at, line in enumerate(lines)
    ]
    shapes.append(drawing.fitted(0, top, width, drawing.height))
    return replace(drawing, width=width, height=top + drawing.height, shapes=shapes)
