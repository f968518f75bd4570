"""A drawing as pixels, by way of its PDF, so that the preview is what prints."""

import io
import math
from threading import Lock

import pypdfium2
from PIL import Image

from damier.core.errors import LimitError
from damier.core.language import _
from damier.picture.drawing import Drawing, Group
from damier.picture.legibility import least_scale
from damier.picture.pages import Page
from damier.picture.pdf import to_pdf

MAX_SIDE = 8000
_MIN_UNIT_PIXELS, _MIN_LINE_PIXELS, _MIN_TEXT_PIXELS = 1.9, 0.5, 7
_pdfium = Lock()  # PDFium is not thread-safe.


def rasterise(drawing: Drawing, zoom: float) -> Image.Image:
    """Return pixels, `zoom` to a unit: RGB, or RGBA where there is no background."""
    width = max(1, math.ceil(round(drawing.width * zoom, 3)))
    height = max(1, math.ceil(round(drawing.height * zoom, 3)))
    page = Drawing(
        width, height, [Group(drawing.shapes, scale=zoom)], drawing.background
    )
    data = to_pdf([page])
    paper = (255, 255, 255, 255 if drawing.background else 0)
    with _pdfium, pypdfium2.PdfDocument(data) as document:
        bitmap = document[0].render(fill_color=paper, rev_byteorder=True)
        pixels: Image.Image = bitmap.to_pil().copy()
        bitmap.close()
    return pixels


def to_png(drawing: Drawing) -> bytes:
    """Return a PNG at the drawing's own resolution, up to `LONGEST_SIDE` pixels."""
    zoom = min(drawing.unit_pixels, MAX_SIDE / max(drawing.width, drawing.height))
    if zoom < drawing.unit_pixels and zoom < max(
        _MIN_UNIT_PIXELS,
        least_scale(drawing.shapes, _MIN_LINE_PIXELS, _MIN_TEXT_PIXELS),
    ):
        raise LimitError(_("this would be a blur as .png: write .svg instead"))
    file = io.BytesIO()
    dpi = (72 * zoom, 72 * zoom) if isinstance(drawing, Page) else (96, 96)
    rasterise(drawing, zoom).save(file, "PNG", compress_level=3, dpi=dpi)
    return file.getvalue()
