"""Pages that are filled from the top down."""

import math
from collections.abc import Sequence

from damier.cards.draw.faces import MIN_POINTS, min_side, wrap_within
from damier.cards.draw.grid import GAP, PITCH, side_by_side
from damier.cards.model import Layout
from damier.cards.options import DrawOptions
from damier.core.language import Phrase, _
from damier.picture.drawing import Drawing, Path, Shape, Text
from damier.picture.outline import circle
from damier.picture.pages import MM, PAPERS, Page
from damier.picture.palette import BLACK, INK, TEAL, WHITE

INDENT = 30
_MARGIN = 20 * MM
_BODY = 12.5
_LEADING = 1.35
_CAPTION = 25
_OVERHANG = 12 * MM


class Flow:
    """Paragraphs and drawings, which go on to a new page where they must."""

    def __init__(self, title: Phrase, subtitle: Phrase, options: DrawOptions) -> None:
        self.options = options
        self.paper = PAPERS[options.paper]
        self.width = self.paper[0] - 2 * _MARGIN
        self.ink, self.accent = (BLACK, BLACK) if options.plain else (INK, TEAL)
        self.pages: list[Page] = []
        self.y = math.inf
        self.write(title, 26, bold=True)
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
        text, size = phrase.render(self.options.lang), max(size, MIN_POINTS)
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

    def show_grid(
        self, layout: Layout, faces: Sequence[Sequence[Shape]], height: float
    ) -> None:
        """Add cards within a height or, if their text would be too small, in parts."""
        side = max(1, *map(min_side, faces))
        page = max(self.room, self.paper[1] / 2) - _CAPTION
        rows, cols = len(layout), len(layout[0])
        # Going into the margins is better than being cut in two.
        overhang = _OVERHANG * ((GAP + cols * PITCH) * side > self.width)
        down = _share(rows, page, side)
        across = _share(cols, self.width + 2 * overhang, side)
        whole = (down, across) == (rows, cols)
        for top in range(0, rows, down):
            for left in range(0, cols, across):
                part = tuple(row[left : left + across] for row in layout[top:][:down])
                drawing = side_by_side(part, faces, self.options.plain)
                if not whole:
                    self.need(drawing.height * side + _CAPTION)
                    caption = _(
                        "From row {row}, column {col}:", row=top + 1, col=left + 1
                    )
                    self.write(caption)
                self.show(
                    drawing, max(drawing.height * side, height * whole), -overhang
                )


def _share(count: int, length: float, side: float) -> int:
    """Return how many cards go in each of the fewest equal parts that fit a length."""
    most = max(1, int((length / side - GAP) / PITCH))
    return math.ceil(count / math.ceil(count / most))
