"""The ornaments of a cover."""

from functools import lru_cache

import numpy as np

from damier.book.furniture import placed
from damier.book.lettering import fit_lines, paragraph
from damier.picture.box import Box
from damier.picture.drawing import Drawing, Path, Shape
from damier.picture.fonts import CAPITAL_HEIGHT, font_file, text_width
from damier.picture.outline import Outline, circle, join, polyline, rectangle
from damier.picture.palette import GOLD, INK, WHITE, Colour, blend

_RAYS = 22
_EM = 240  # Pixels, at which letters are traced.
_BLACK_WIDTH = 1.07  # Of the heaviest weight, against the bold that is measured.


def rays(x: float, y: float, reach: float) -> Outline:
    """Return wedges that spread from a point."""
    wedge = polyline([(0, 0), (reach, 0), (reach, reach * np.pi / _RAYS)], closed=True)
    return join(wedge.turned(360 * at / _RAYS) for at in range(_RAYS)).moved(x, y)


def title_letters(title: str, box: Box, size: float) -> list[Shape]:
    """Return heavy white letters with a dark rim, which stand out on any colour."""
    room = box._replace(width=box.width / _BLACK_WIDTH - 0.15 * size)
    lines, size = fit_lines(title, room, size, bold=True, leading=1)
    top = box.y + (box.height - (len(lines) - 1) * size) / 2
    letters = join(
        _traced(line).scaled(size).moved(box.middle, top + row * size)
        for row, line in enumerate(lines)
    )
    rim = 0.15 * size
    return [
        Path(letters.moved(0.02 * size, 0.05 * size), INK, INK, rim),
        Path(letters, INK, INK, rim),
        Path(letters, WHITE),
    ]


def banner(text: str, box: Box, shadow: Colour) -> list[Shape]:
    """Return words on a gold pill that is no wider than they need."""
    room, size = box.trimmed(4, 4, box.height / 2), 0.5 * box.height
    lines, size = fit_lines(text, room, size, bold=True, leading=1.15)
    spare = room.width - max(text_width(line, size, bold=True) for line in lines)
    pill = rectangle(*box.trimmed(sides=spare / 2), box.height / 2)
    words = paragraph(text, room, size, INK, bold=True, centred=True)
    return [Path(pill.moved(2, 3), shadow), Path(pill, GOLD, INK, 1.5), *words]


def card(
    drawing: Drawing, width: float, height: float, shadow: Colour, caption: str = ""
) -> list[Shape]:
    """Return a drawing on a white card about the origin, perhaps over a caption."""
    box, edge = Box(-width / 2, -height / 2, width, height), 0.04 * width
    face, room = rectangle(*box, 1.2 * edge), box.trimmed(edge, edge, edge)
    words = paragraph(caption, room.band(0.87, 1), width / 9, INK, True, True)
    return [
        Path(face.moved(0.4 * edge, 0.6 * edge), shadow),
        Path(face, WHITE, INK, 0.006 * width + 0.5),
        placed(drawing, room.band(0, 0.87) if caption else room),
        *words,
    ]


def medallion(
    picture: Drawing, x: float, y: float, radius: float, shadow: Colour
) -> list[Shape]:
    """Return a square picture on a disc."""
    disc, half = circle(x, y, radius), 0.76 * radius
    return [
        Path(disc.moved(0.04 * radius, 0.08 * radius), shadow),
        Path(disc, blend(GOLD, WHITE, 0.75), GOLD, 0.08 * radius),
        placed(picture, Box(x - half, y - half, 2 * half, 2 * half)),
    ]


def tick(x: float, y: float, radius: float, colour: Colour) -> list[Shape]:
    """Return a check mark on a disc."""
    mark = polyline([(-0.45, 0), (-0.12, 0.35), (0.45, -0.3)]).scaled(radius)
    disc = Path(circle(x, y, radius), blend(colour, INK, 0.2))
    return [disc, Path(mark.moved(x, y), stroke=WHITE, width=0.25 * radius)]


def rosette(figure: str, noun: str, radius: float) -> list[Shape]:
    """Return a number over a word, on a gold star about the origin."""
    points = np.exp(np.pi * 1j * np.arange(36) / 18) * np.tile([1, 0.87], 18) * radius
    star = polyline(points.view(np.float64), closed=True)
    box = Box(-0.66 * radius, -0.66 * radius, 1.32 * radius, 1.25 * radius)
    return [
        Path(star, GOLD, INK, 0.045 * radius),
        *paragraph(figure, box.band(0, 0.7), 0.8 * radius, INK, True, True, 1),
        *paragraph(noun, box.band(0.66, 0.98), 0.32 * radius, INK, True, True),
    ]


@lru_cache(maxsize=8)
def _traced(line: str) -> Outline:
    """Return the outline of a line of size 1, centred halfway up its capitals."""
    import shapely
    from PIL import Image, ImageDraw, ImageFont

    from damier.picture.contours import contours

    path = font_file().with_name("SourceSansPro-Black.ttf")
    font = ImageFont.truetype(path, _EM, layout_engine=ImageFont.Layout.BASIC)
    page = Image.new("L", (int(font.getlength(line)) + _EM, 3 * _EM // 2))
    origin = page.width / 2, 1.1 * _EM
    ImageDraw.Draw(page).text(origin, line, 255, font, "ms")
    shape = shapely.normalize(contours(page).simplify(0.15))
    rings = map(shapely.get_coordinates, shapely.get_rings(shapely.get_parts(shape)))
    outline = join(polyline(ring - origin, closed=True) for ring in rings)
    return outline.scaled(1 / _EM).moved(0, CAPITAL_HEIGHT / 2)
