"""What many pages have: a heading, a number, a row of the theme's pictures."""

from collections.abc import Sequence

from damier.book.layout import FOOTER_HEIGHT, HEADING_HEIGHT, Layout
from damier.book.legibility import thickened
from damier.book.lettering import GREY, paragraph
from damier.book.printers import MIN_DPI
from damier.book.resolution import pixels_a_unit
from damier.picture.box import Box
from damier.picture.drawing import Drawing, Path, Shape, Text
from damier.picture.fonts import text_width
from damier.picture.outline import segments
from damier.picture.pages import INCH
from damier.picture.palette import BLACK, BLUE, CORAL, GREEN, PLUM, TEAL, Colour

RULE = 0.8
_NUMBER_WIDTH = 36
_LEVEL_COLOURS = (GREEN, TEAL, BLUE, PLUM, CORAL)


def accent(layout: Layout, level: int | None = None) -> Colour:
    """Return the colour of rules and numbers, which changes every second level."""
    if not layout.options.colour:
        return BLACK
    return _LEVEL_COLOURS[(level - 1) // 2] if level else TEAL


def heading(title: str, layout: Layout, page: int, aside: str = "") -> list[Shape]:
    """Return a title on the left and a word on the right, over a rule."""
    block = layout.text_block(page)
    right = block.x + block.width
    width = block.width - text_width(f"   {aside}", 12, bold=True)
    shapes = paragraph(title, Box(block.x, block.y, width, 26), 19, bold=True)
    if aside:
        shapes.append(Text(aside, right, block.y + 15, 12, GREY, "end", bold=True))
    return [*shapes, heading_rule(block, accent(layout))]


def heading_rule(block: Box, colour: Colour) -> Path:
    """Return the line under a heading."""
    y = block.y + HEADING_HEIGHT - 6
    return Path(segments([block.x, y, block.x + block.width, y]), None, colour, 1.5)


def footer(title: str, layout: Layout, page: int) -> list[Shape]:
    """Return the page's number, away from the binding, and a title beside it."""
    block = layout.text_block(page)
    band = block.trimmed(block.height - FOOTER_HEIGHT + 6)
    y, room = band.y + band.height / 2, band._replace(width=band.width - _NUMBER_WIDTH)
    if layout.options.bound and page % 2 == 0:
        number = Text(str(page), band.x, y, 10, GREY, "start", bold=True)
        room = room._replace(x=band.x + _NUMBER_WIDTH)
    else:
        number = Text(str(page), band.x + band.width, y, 10, GREY, "end", bold=True)
    return [number, *paragraph(title, room, 9, GREY)]


def writing_line(box: Box) -> Path:
    """Return a line to write on, along the foot of a box."""
    y = box.y + box.height
    return Path(segments([box.x, y, box.x + box.width, y]), None, GREY, RULE, "butt")


def placed(drawing: Drawing, box: Box) -> Shape:
    """Return a drawing centred in a box: as large as its pictures stay sharp."""
    sharp = pixels_a_unit(drawing.shapes) * INCH / MIN_DPI
    width = min(box.width, sharp * drawing.width)
    inner = box.trimmed(sides=(box.width - width) / 2)
    return thickened(drawing.fitted(*inner))


def picture_row(pictures: Sequence[Drawing], box: Box) -> list[Shape]:
    """Return square pictures side by side, in the middle of a box."""
    pitch = min(1.15 * box.height, box.width / max(1, len(pictures)))
    left = box.middle - pitch * len(pictures) / 2
    return [
        placed(each, Box(left + pitch * (at + 0.05), box.y, 0.9 * pitch, box.height))
        for at, each in enumerate(pictures)
    ]
