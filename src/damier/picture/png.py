"""A drawing as pixels, by way of its PDF, so that the preview is what prints."""

import ctypes
import math
import struct
from functools import partial
from threading import Lock

import numpy as np
import pypdfium2
from numpy.typing import NDArray
from PIL import Image
from zlib_ng import zlib_ng

from damier.core.errors import LimitError
from damier.core.language import _
from damier.picture.attachment import attachment_chunk
from damier.picture.drawing import Drawing, Group
from damier.picture.legibility import least_scale
from damier.picture.pages import Page
from damier.picture.pdf import to_pdf

Pixels = NDArray[np.uint8]
"""By row, column and channel."""

MAX_SIDE = 8000
_MIN_UNIT_PIXELS, _MIN_LINE_PIXELS, _MIN_TEXT_PIXELS = 1.9, 0.5, 7
_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_COLOUR_TYPES = {3: 2, 4: 6}  # By the number of channels.
_NO_FILTER, _UP_FILTER = 0, 2
_PHOTO_RATIO = 8  # Flat colours compress more than this, and best with no filter.
_BAND_BYTES = 1 << 20
_INCHES_A_METRE = 1 / 0.0254
_pdfium = Lock()  # PDFium is not thread-safe.


def rasterise(drawing: Drawing, zoom: float) -> Image.Image:
    """Return pixels, `zoom` to a unit: RGB, or RGBA where there is no background."""
    return Image.fromarray(_render(drawing, zoom))


def _render(drawing: Drawing, zoom: float) -> Pixels:
    width = max(1, math.ceil(round(drawing.width * zoom, 3)))
    height = max(1, math.ceil(round(drawing.height * zoom, 3)))
    page = Drawing(
        width, height, [Group(drawing.shapes, scale=zoom)], drawing.background
    )
    data = to_pdf([page], compression=0)
    paper = (255, 255, 255, 255 if drawing.background else 0)
    # Filled here, so that other threads do not wait while its memory is mapped.
    pixels = np.full((height, width, 3 if drawing.background else 4), 255, np.uint8)
    buffer = (ctypes.c_ubyte * pixels.size).from_buffer(pixels.data)
    in_pixels = partial(pypdfium2.PdfBitmap.new_native, buffer=buffer)
    with _pdfium, pypdfium2.PdfDocument(data) as document:
        document[0].render(
            fill_color=paper, rev_byteorder=True, bitmap_maker=in_pixels
        ).close()
    return pixels


def to_png(drawing: Drawing) -> bytes:
    """Return a PNG at the drawing's own resolution, up to `MAX_SIDE` pixels."""
    zoom = min(drawing.unit_pixels, MAX_SIDE / max(drawing.width, drawing.height))
    if zoom < drawing.unit_pixels and zoom < max(
        _MIN_UNIT_PIXELS,
        least_scale(drawing.shapes, _MIN_LINE_PIXELS, _MIN_TEXT_PIXELS),
    ):
        raise LimitError(_("this would be a blur as .png: write .svg instead"))
    dpi = 72 * zoom if isinstance(drawing, Page) else 96
    return _encode(_render(drawing, zoom), dpi, drawing.attachment)


def _encode(pixels: Pixels, dpi: float, attachment: bytes) -> bytes:
    """Return a PNG file. Pillow tries every filter, and takes five times as long."""
    height, width, channels = pixels.shape
    rows = pixels.reshape(height, -1)
    data = _deflated(rows, _NO_FILTER)
    if len(data) * _PHOTO_RATIO > rows.size:
        data = min(data, _deflated(rows, _UP_FILTER), key=len)
    density = round(dpi * _INCHES_A_METRE)
    chunks = (
        b"IHDR" + struct.pack(">IIBB3x", width, height, 8, _COLOUR_TYPES[channels]),
        b"pHYs" + struct.pack(">II?", density, density, True),
        b"IDAT" + data,
        *([attachment_chunk(data, attachment)] if attachment else []),
        b"IEND",
    )
    return _SIGNATURE + b"".join(
        (len(chunk) - 4).to_bytes(4) + chunk + zlib_ng.crc32(chunk).to_bytes(4)
        for chunk in chunks
    )


def _deflated(rows: Pixels, filter_type: int) -> bytes:
    """Filter and pack a band of rows at a time, so that the picture is not copied."""
    packer, parts = zlib_ng.compressobj(2), []
    height = math.ceil(_BAND_BYTES / rows.shape[1])
    for top in range(0, len(rows), height):
        band = rows[top : top + height]
        lines = np.empty((len(band), 1 + rows.shape[1]), np.uint8)
        lines[:, 0], lines[:, 1:] = filter_type, band
        if filter_type == _UP_FILTER:
            above = rows[max(top - 1, 0) : top + len(band) - 1]
            lines[len(band) - len(above) :, 1:] -= above
        parts.append(packer.compress(lines))
    return b"".join([*parts, packer.flush()])
