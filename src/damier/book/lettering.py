"""Fitting a user's words to their place on a page."""

import re

from damier.book.layout import Box
from damier.book.legibility import MIN_TEXT_SIZE, ROUNDING_MARGIN
from damier.picture.drawing import Shape, Text
from damier.picture.fonts import text_width, wrap
from damier.picture.palette import BLACK, Colour

GREY = "#555555"
_LEADING = 1.15
# No longer word is sure to fit across a page, so it is cut.
_WORD = re.compile(r"[^ ]{1,40}")


def paragraph(
    text: str,
    box: Box,
    size: float,
    colour: Colour = BLACK,
    bold: bool = False,
    centred: bool = False,
) -> list[Shape]:
    """Return text halfway down a box, wrapped and shrunk until it fits."""
    text, smallest = " ".join(_WORD.findall(text)), ROUNDING_MARGIN * MIN_TEXT_SIZE
    while lines := wrap(text, size, box.width, bold):
        widest = max(text_width(line, size, bold) for line in lines)
        fits = widest <= box.width and len(lines) * size * _LEADING <= box.height
        if fits or size == smallest:
            break
        size = max(smallest, 0.95 * size)
    x = box.x + box.width / 2 if centred else box.x
    top = box.y + (box.height - (len(lines) - 1) * size * _LEADING) / 2
    return [
        Text(
            line,
            x,
            top + row * size * _LEADING,
            size,
            colour,
            "middle" if centred else "start",
            bold,
        )
        for row, line in enumerate(lines)
    ]
