"""Fitting a user's words to their place on a page."""

import re

from damier.book.legibility import MIN_TEXT_SIZE, ROUNDING_MARGIN
from damier.picture.box import Box
from damier.picture.drawing import Shape, Text
from damier.picture.fonts import text_width, wrap
from damier.picture.palette import BLACK, Colour

GREY = "#555555"
SMALLEST = ROUNDING_MARGIN * MIN_TEXT_SIZE
# No longer word is sure to fit across a page, so it is cut.
_WORD = re.compile(r"[^ \t\r]{1,40}")


def lines_of(text: str, size: float, width: float, bold: bool = False) -> list[str]:
    """Return text broken at its own line ends, and wherever it is too wide."""
    return [
        line
        for part in text.splitlines()
        for line in wrap(" ".join(_WORD.findall(part)), size, width, bold) or [""]
    ]


def _balanced(text: str, size: float, width: float, bold: bool) -> list[str]:
    """Return as many lines as a width needs, as even in length as they can be."""
    count = len(lines_of(text, size, width, bold))
    widths = (width * (share / 20) for share in range(8, 21))
    tries = (lines_of(text, size, each, bold) for each in widths)
    return next(lines for lines in tries if len(lines) <= count)


def fit_lines(
    text: str, box: Box, size: float, bold: bool, leading: float, centred: bool = True
) -> tuple[list[str], float]:
    """Return lines, and the largest size up to `size` at which they fit a box."""
    size = max(size, SMALLEST)
    while lines := lines_of(text, size, box.width, bold):
        widest = max(text_width(line, size, bold) for line in lines)
        fits = widest <= box.width and len(lines) * size * leading <= box.height
        if fits or size == SMALLEST:
            break
        size = max(SMALLEST, 0.95 * size)
    if centred and len(lines) > 1:
        parts = text.splitlines()
        lines = [
            line
            for part in parts
            for line in _balanced(part, size, box.width, bold) or [""]
        ]
    return lines, size


def paragraph(
    text: str,
    box: Box,
    size: float,
    colour: Colour = BLACK,
    bold: bool = False,
    centred: bool = False,
    leading: float = 1.15,
) -> list[Shape]:
    """Return text halfway down a box, wrapped and shrunk until it fits."""
    lines, size = fit_lines(text, box, size, bold, leading, centred)
    x = box.middle if centred else box.x
    top = box.y + (box.height - (len(lines) - 1) * size * leading) / 2
    return [
        Text(
            line,
            x,
            top + row * size * leading,
            size,
            colour,
            "middle" if centred else "start",
            bold,
        )
        for row, line in enumerate(lines)
        if line
    ]
