"""Pages on which a grid of cards stays legible."""

import math
from collections.abc import Sequence

from damier.cards.draw.faces import min_side
from damier.cards.draw.grid import GAP, PITCH, side_by_side
from damier.cards.model import Layout
from damier.cards.options import DrawOptions
from damier.core.language import Phrase, _
from damier.picture.drawing import Shape
from damier.picture.flow import Flow, PageStyle
from damier.picture.pages import MM

_CAPTION = 25
_OVERHANG = 12 * MM


class CardFlow(Flow):
    """A flow that takes cards too."""

    def __init__(self, title: Phrase, subtitle: Phrase, options: DrawOptions) -> None:
        style = PageStyle(options.paper, options.plain, options.lang)
        super().__init__(title, subtitle, style)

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
                drawing = side_by_side(part, faces, self.style.plain)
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
