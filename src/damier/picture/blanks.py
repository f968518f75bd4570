"""Boxes in which to write a message, and parts of a sheet one above another."""

import textwrap
from collections.abc import Sequence
from dataclasses import replace

from damier.core.secrets import capitals, letters_of
from damier.picture.drawing import Drawing, Group, Path, Shape, Text
from damier.picture.fonts import check_characters
from damier.picture.outline import rectangle
from damier.picture.palette import Colour

_BOXES_ACROSS = 16


def tidy_message(message: str) -> str:
    """Return a message on one line. Refuse one that cannot be spelt or printed."""
    if message := " ".join(message.split()):
        letters_of(message)
        check_characters(message + capitals(message), bold=True)
    return message


def blanks(message: str, ink: Colour, filled: bool = False) -> Drawing:
    """Draw a box for each letter. Spaces and punctuation are given."""
    lines = textwrap.wrap(capitals(message), _BOXES_ACROSS)
    shapes: list[Shape] = []
    for row, line in enumerate(lines):
        for col, character in enumerate(line):
            x, y = 1 + (_BOXES_ACROSS - len(line)) / 2 + col, 0.8 + 1.3 * row
            if character.isalnum():
                box = rectangle(x - 0.44, y - 0.52, 0.88, 1.04, 0.12)
                shapes.append(Path(box, None, ink, 0.06))
            if character != " " and (filled or not character.isalnum()):
                shapes.append(Text(character, x, y, 0.75, ink, bold=True))
    return Drawing(_BOXES_ACROSS + 1, 1.3 * len(lines) + 0.3, shapes)


def above(drawing: Drawing, parts: Sequence[Drawing]) -> Drawing:
    """Return a drawing above others, each scaled to the width of the whole."""
    width, height = max(drawing.width, 0.8 * drawing.height), drawing.height
    shapes: list[Shape] = [Group(drawing.shapes, (width - drawing.width) / 2)]
    for part in parts:
        shapes.append(Group(part.shapes, 0, height, width / part.width))
        height += part.height * width / part.width
    return replace(drawing, width=width, height=height, shapes=shapes)
