"""Pages that are filled from the top down."""

import math
from typing import NamedTuple

from damier.core.language import Phrase
from damier.picture.drawing import Drawing, Path, Shape, Text
from damier.picture.fonts import wrap_within
from damier.picture.outline import circle
from damier.picture.pages import MM, PAPERS, Page
from damier.picture.palette import BLACK, INK, TEAL, WHITE

INDENT = 30
_MARGIN = 20 * MM
_BODY = 12.5
_LEADING = 1.35
_MIN_POINTS = 7


class PageStyle(NamedTuple):
    """What all the pages of a flow share."""

    paper: str
    plain: bool
    lang: str


class Flow:
    """Paragraphs and drawings, which go on to a new page where they must."""

    def __init__(
        self, title: Phrase, subtitle: Phrase | None, style: PageStyle
    ) -> None:
        self.style = style
        self.paper = PAPERS[style.paper]
        self.width = self.paper[0] - 2 * _MARGIN
        self.ink, self.accent = (BLACK, BLACK) if style.plain else (INK, TEAL)
        self.pages: list[Page] = []
        self.y = math.inf
        self.write(title, 26, bold=True)
        if subtitle:
            self.write(subtitle)

    @property
    def room(self) -> float:
        """The height that is left."""
        return self.paper[1] - _MARGIN - self.y

    def need(self, height: float) -> None:
        """Start a page unless this one has so much room."""
        if self.room < height - 0.01:
            self.shapes: list[Shape] = []
            self.pages.append(Page(*self.paper, self.shapes))
            self.y = _MARGIN

    def write(
        self, phrase: Phrase, size: float = _BODY, bold: bool = False, indent: float = 0
    ) -> None:
        """Add a paragraph."""
        text, size = phrase.render(self.style.lang), max(size, _MIN_POINTS)
        for line in wrap_within(text, size, self.width - indent, bold):
            self.need(size * _LEADING)
            x, y = _MARGIN + indent, self.y + size * _LEADING / 2
            self.shapes.append(Text(line, x, y, size, self.ink, "start", bold))
            self.y += size * _LEADING
        self.y += 6

    def item(self, number: int, phrase: Phrase, size: float = _BODY) -> None:
        """Add a numbered paragraph."""
        self.y += 6
        self.need(size * _LEADING)
        x, y = _MARGIN + 10, self.y + size * _LEADING / 2
        self.shapes += [
            Path(circle(x, y, 10), self.accent),
            Text(str(number), x, y, 12, WHITE, bold=True),
        ]
        self.write(phrase, size, indent=INDENT)

    def show(self, drawing: Drawing, height: float, indent: float = 0) -> None:
        """Add a drawing no taller than `height`: centred, or else at an indent."""
        width = self.width - (indent if indent > 0 else 2 * indent)
        height = min(height, width * drawing.height / drawing.width)
        if indent > 0:
            width = height * drawing.width / drawing.height
        self.need(height)
        self.shapes.append(drawing.fitted(_MARGIN + indent, self.y, width, height))
        self.y += height + 10
