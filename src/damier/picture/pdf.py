"""Drawings as the pages of a PDF: vector, fonts embedded, the same bytes each time."""

import io
from collections.abc import Iterable
from functools import lru_cache
from threading import Lock
from typing import Any

from reportlab import rl_config
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from zlib_ng import zlib_ng

from damier.picture.drawing import Drawing, Group, Image, Path, Shape, Text
from damier.picture.fonts import CAPITAL_HEIGHT, check_characters, font, text_width
from damier.picture.outline import path_formatter, rectangle
from damier.picture.pages import Page
from damier.picture.palette import WHITE, Colour, channels

# ASCII85 only makes files larger, and takes longer than all the rest.
rl_config.useA85 = 0

_VERBS = "%s %s m ", "%s %s l\n", "%s %s %s %s %s %s c\n", "h "
_CAPS = {"round": "1 J 1 j", "square": "2 J 0 j", "butt": "0 J 0 j"}
_ANCHORS = {"start": 0, "middle": 0.5, "end": 1}
_subsetting = Lock()  # Every document reads the font through one file position.


def to_pdf(
    pages: Iterable[Drawing],
    title: str = "Damier",
    author: str = "",
    compression: int = 5,
) -> bytes:
    """Return a PDF with a page for each drawing, at one point a unit."""
    file = io.BytesIO()
    # Left to itself, ReportLab lists a Helvetica that it does not embed.
    first_font: Any = font(False).fontName
    canvas = Canvas(file, invariant=True, initialFontName=first_font, pdfVersion=(1, 7))
    canvas.setPageCompression(False)
    canvas._doc.defaultStreamFilters = [_Deflate(compression)]  # type: ignore[attr-defined]
    canvas.setTitle(title)
    canvas.setCreator("Damier")
    canvas.setProducer("Damier")
    canvas.setAuthor(author)
    canvas.setSubject("")
    painter = _Painter(canvas)
    for page in pages:
        if isinstance(page, Page) and page.duplex:
            canvas.setViewerPreference("PrintScaling", "None")
            canvas.setViewerPreference("Duplex", page.duplex)
        canvas.setPageSize((page.width, page.height))
        canvas.transform(1, 0, 0, -1, 0, page.height)
        if page.background not in (None, WHITE):
            sheet = rectangle(0, 0, page.width, page.height)
            painter.path(Path(sheet, page.background))
        painter.shapes(page.shapes)
        canvas.showPage()
    with _subsetting:
        canvas.save()
    return file.getvalue()


class _Deflate:
    """A stream filter for ReportLab, four times as fast as its own."""

    pdfname = "FlateDecode"

    def __init__(self, level: int) -> None:
        self.level = level

    def encode(self, content: str | bytes) -> bytes:
        data = content.encode() if isinstance(content, str) else content
        return zlib_ng.compress(data, self.level)


class _Painter:
    """Paints shapes on a canvas whose y axis points down."""

    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        self.images: dict[bytes, str] = {}
        self.format_path = path_formatter(_VERBS)

    def shapes(self, shapes: Iterable[Shape]) -> None:
        for shape in shapes:
            match shape:
                case Path():
                    self.path(shape)
                case Text():
                    self.text(shape)
                case Image():
                    self.image(shape)
                case Group():
                    self.group(shape)

    def path(self, path: Path) -> None:
        if not path.outline.verbs or not (path.fill or path.stroke):
            return
        style = f"{_rgb(path.fill)} rg " if path.fill else ""
        if path.stroke:
            dash = " ".join(f"{part:.5f}" for part in path.dash)
            style += f"{_rgb(path.stroke)} RG {path.width:.5f} w "
            style += f"{_CAPS[path.cap]} [{dash}] 0 d "
        paint = "B" if path.fill and path.stroke else "f" if path.fill else "S"
        self.canvas.addLiteral(style + self.format_path(path.outline) + paint)

    def text(self, text: Text) -> None:
        check_characters(text.text, text.bold)
        shift = text_width(text.text, text.size, text.bold) * _ANCHORS[text.anchor]
        line = self.canvas.beginText()
        baseline = text.y + text.size * CAPITAL_HEIGHT / 2
        line.setTextTransform(1, 0, 0, -1, text.x - shift, baseline)
        line.setFont(font(text.bold).fontName, text.size)
        line.textOut(text.text)
        self.canvas.addLiteral(f"{_rgb(text.fill)} rg")
        self.canvas.drawText(line)

    def image(self, image: Image) -> None:
        canvas = self.canvas
        if image.data not in self.images:
            self.images[image.data] = f"picture{len(self.images)}"
            canvas.beginForm(self.images[image.data], 0, 0, 1, 1)
            canvas.drawImage(ImageReader(io.BytesIO(image.data)), 0, 0, 1, 1)
            canvas.endForm()
        canvas.saveState()
        canvas.transform(
            image.width, 0, 0, -image.height, image.x, image.y + image.height
        )
        canvas.doForm(self.images[image.data])
        canvas.restoreState()

    def group(self, group: Group) -> None:
        canvas = self.canvas
        canvas.saveState()
        # `canvas.transform` is slow to format its numbers.
        scale = f"{group.scale:.8f}"
        canvas.addLiteral(f"{scale} 0 0 {scale} {group.x:.5f} {group.y:.5f} cm")
        if group.angle:
            canvas.rotate(group.angle)
        if group.clip:
            canvas.addLiteral(self.format_path(group.clip) + "W n")
        self.shapes(group.shapes)
        canvas.restoreState()


@lru_cache(maxsize=256)
def _rgb(colour: Colour) -> str:
    return " ".join(f"{channel / 255:.4f}" for channel in channels(colour))
