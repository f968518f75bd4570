"""Masks cut from a picture or from text, whatever the shape of the cells."""

import math

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from damier.core.errors import InputError
from damier.core.language import _
from damier.core.notices import notify
from damier.core.source import Source
from damier.grid.components import Mask, label_components
from damier.grid.lattice import SOLID
from damier.grid.letters import Boxes
from damier.grid.shapes import Grid, new_grid
from damier.picture.contours import contours
from damier.picture.fonts import check_characters, font_file
from damier.picture.photos import open_photo

Stencil = NDArray[np.bool_]
"""Rows of pixels that are true where there is ink."""

_MAX_SIDE = 4000
_MIN_INK = 40  # Of 255.
TEXT_SIZE = 200
MAX_PIXEL_ART_SIDE = 64
"""Up to this side, each pixel of a picture is meant as a cell."""

_MAX_STROKE = 1 / 20  # Of a drawing's side: under two cells, at the usual size.
_MAX_GAP = 1 / 30  # Likewise: what a hand leaves open between two strokes.
_MIN_ENCLOSED = 0.1  # Of its box.
_MAX_SIDE_TO_FILL = 500


def picture_stencil(source: Source) -> Stencil:
    """Return what is dark or coloured in a picture, against its lightest parts.

    The lines of a line drawing would hold no maze, so it is filled.
    """
    red, green, blue = np.asarray(open_photo(source, _MAX_SIDE)).transpose(2, 0, 1)
    ink = 255 - np.minimum(np.minimum(red, green), blue)
    least, most = int(ink.min()), int(ink.max())
    if most < _MIN_INK:
        raise InputError(_("no dark shape on a light ground was found"), source.name)
    if most - least < _MIN_INK:
        return np.ones(ink.shape, np.bool_)
    stencil: Stencil = ink > least + (most - least) // 3
    if max(stencil.shape) > MAX_PIXEL_ART_SIDE and _is_line_drawing(stencil):
        filled = _filled(stencil)
        if trimmed(filled).mean() > trimmed(stencil).mean() + _MIN_ENCLOSED:
            cause = _("read as a line drawing, and filled")
            notify(_("{place}: {cause}", place=source.name, cause=cause))
            return filled
    return stencil


def _is_line_drawing(stencil: Stencil) -> bool:
    """Say whether the strokes are thin: on average, twice the area over the edge."""
    ink = np.pad(trimmed(stencil), 1)
    edge = sum(np.count_nonzero(np.diff(ink, axis=axis)) for axis in (0, 1))
    edge_length = edge * math.pi / 4  # Steps between pixels overstate a curve.
    return bool(
        2 * np.count_nonzero(ink) / edge_length < _MAX_STROKE * math.sqrt(ink.size)
    )


def _filled(stencil: Stencil) -> Stencil:
    """Return the ink and all that it encloses, once its small gaps are closed."""
    factor = math.ceil(max(stencil.shape) / _MAX_SIDE_TO_FILL)
    ink = np.asarray(Image.fromarray(stencil).convert("L").reduce(factor)) > 0
    radius = math.ceil(_MAX_GAP * math.sqrt(trimmed(ink).size) / 2)
    margin = radius + 1
    paper = ~_dilated(np.pad(ink, margin), radius)
    grid = new_grid("square", *paper.shape)
    labels = label_components(grid, grid.links(paper.ravel()))[0].reshape(paper.shape)
    outside = _dilated(labels == labels[0, 0], radius)
    return ~outside[margin:-margin, margin:-margin]


def _dilated(stencil: Stencil, radius: int) -> Stencil:
    for box in (radius, 0), (0, radius):  # Both at once would round a dot away.
        image = Image.fromarray(stencil).convert("L")
        stencil = np.asarray(image.filter(ImageFilter.BoxBlur(box))) > 0
    return stencil


def text_stencil(text: str) -> tuple[Stencil, Boxes]:
    """Return text in heavy letters, where a new line starts a new row, and their boxes.

    Those go along a row, then back along the next.
    """
    lines = text.strip().splitlines()
    check_characters("".join(lines), bold=True)
    font = ImageFont.truetype(
        font_file(bold=True), TEXT_SIZE, layout_engine=ImageFont.Layout.BASIC
    )
    weight, gap = TEXT_SIZE // 50, TEXT_SIZE // 16
    widths = [sum(font.getlength(letter) + gap for letter in line) for line in lines]
    width = math.ceil(max(widths, default=0)) + 2 * TEXT_SIZE
    page = Image.new("1", (width, (len(lines) + 1) * TEXT_SIZE))
    pen = ImageDraw.Draw(page)
    boxes, turns = [], 0
    for row, line in enumerate(lines, 1):
        x, in_row = (width - widths[row - 1]) / 2, []
        for letter in line:
            place = (round(x), (row + 0.2) * TEXT_SIZE)
            pen.text(place, letter, 1, font, "ls", stroke_width=weight)
            if ink := font.getmask(letter).getbbox():
                left, top, *_rest = pen.textbbox(place, letter, font, "ls")
                in_row.append(np.reshape(ink, (2, 2)) + np.array([left, top]))
            x += font.getlength(letter) + gap
        boxes += in_row[::-1] if turns % 2 else in_row
        turns += bool(in_row)
    stencil = np.asarray(page.convert("L")) > 0
    if not stencil.any():
        raise InputError(_("this text has nothing to draw"))
    return trimmed(stencil), np.array(boxes, np.float64)


def trimmed(stencil: Stencil) -> Stencil:
    """Return a stencil without its blank margins."""
    rows, cols = np.flatnonzero(stencil.any(1)), np.flatnonzero(stencil.any(0))
    return stencil[rows[0] : rows[-1] + 1, cols[0] : cols[-1] + 1]


def traced(stencil: Stencil) -> shapely.Geometry:
    """Return a stencil's ink as smooth polygons."""
    return contours(Image.fromarray(stencil).convert("L"))


def cut(grid: Grid, stencil: Stencil) -> Mask:
    """Return the cells under the ink, with the stencil centred and fitted."""
    if grid.shape == "circle":
        stencil = trimmed(stencil)
    height, width = stencil.shape
    if grid.shape == "circle":
        rows = np.flatnonzero(stencil.any(axis=1))
        margins = np.minimum(stencil.argmax(axis=1), stencil[:, ::-1].argmax(axis=1))
        reach = np.hypot(abs(rows + 0.5 - height / 2) + 0.5, width / 2 - margins[rows])
        zoom = reach.max() / grid.rows
    else:
        zoom = max(width / grid.extent[0], height / grid.extent[1])
    mask: Mask = grid.links() != SOLID
    for cells in grid.batches():
        points = (grid.centres(cells) - np.divide(grid.extent, 2)) * zoom
        points += np.array([width, height]) / 2
        x, y = np.floor(points.round(6)).astype(np.int64).T
        inside = (x >= 0) & (x < width) & (y >= 0) & (y < height)
        mask[cells] &= inside & stencil[y * inside, x * inside]
    return mask
