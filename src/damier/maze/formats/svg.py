"""An SVG whose walls are `<line>` elements, as maze websites export, made a picture.

It is never parsed as XML, so no entity is expanded and no link is followed.
"""

import io
import re

import numpy as np

from damier.core.errors import InputError
from damier.core.language import _
from damier.core.source import Source

_START = re.compile(rb"(?:\xef\xbb\xbf)?\s*<(?:\?xml|!--|!DOCTYPE|svg\b)")
_LINE = re.compile(r"<line\b[^<>]*>")
_COORDINATE = re.compile(r"""\s([xy][12])\s*=\s*["'](-?\d{1,9}(?:\.\d*)?)(?:px)?["']""")
# These could hide, move or add a wall. A polyline is the solution.
_UNREAD = re.compile(r"<(?:path|use|image|polygon|defs)\b|\btransform\s*=")
_STROKE = re.compile(r"""\bstroke\s*[=:]\s*["']?([#\w]+)""")
_PIXELS_A_WALL, _SIDES = 16, (600, 4000)


def is_svg(source: Source) -> bool:
    """Tell whether a file begins as an SVG does."""
    return bool(_START.match(source.data)) and b"<svg" in source.data[:2000]


def svg_as_picture(source: Source) -> Source:
    """Return a PNG of an SVG's lines, if those are all its walls."""
    from PIL import Image, ImageDraw

    tags = _LINE.findall(source.text)
    found = [dict(_COORDINATE.findall(tag)) for tag in tags]
    inks = {ink for tag in tags for ink in _STROKE.findall(tag)}
    plain = not _UNREAD.search(source.text) and len(inks) < 2
    if not plain or {len(each) for each in found} != {4}:
        raise InputError(
            _("only an SVG of plain lines can be read: export this one as a PNG")
        )
    ends = np.array(
        [[[each[a + n] for a in "xy"] for n in "12"] for each in found], float
    )
    ends -= ends.min(axis=(0, 1))
    lengths = np.hypot(*(ends[:, 1] - ends[:, 0]).T)
    extent, shortest = max(ends.max(), 1e-6), lengths[lengths > 0].min(initial=np.inf)
    ends = ends * np.clip(_PIXELS_A_WALL * extent / shortest, *_SIDES) / extent + 20
    picture = Image.new("L", (ends.max(axis=(0, 1)) + 21).astype(int).tolist(), 255)
    pen, file = ImageDraw.Draw(picture), io.BytesIO()
    for line in ends.round().reshape(-1, 4).tolist():
        pen.line(line, 0, 3)
    picture.save(file, "PNG")
    return Source(source.name, file.getvalue())
