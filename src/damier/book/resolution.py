"""Refusing a picture that has too few pixels for a printer."""

import io
import math
from collections.abc import Iterable
from functools import lru_cache

from damier.book.entries import Entry
from damier.book.layout import Grid, Layout
from damier.book.legibility import scale_in
from damier.book.printers import MIN_DPI
from damier.book.section import PuzzleRequest, Section
from damier.core.errors import OptionError
from damier.core.language import _
from damier.core.source import Source
from damier.picture.drawing import Group, Image, Shape
from damier.picture.pages import INCH

# Cropping to whole pixels loses a little, so the figure that is named has some spare.
_SPARE = 1.02


def pixels_a_unit(shapes: Iterable[Shape]) -> float:
    """Return the resolution of the coarsest picture among shapes, if there is one."""

    def resolution(shape: Shape) -> float:
        if isinstance(shape, Group):
            return pixels_a_unit(shape.shapes) / shape.scale
        if isinstance(shape, Image):
            return _width(shape.data) / shape.width
        return math.inf

    return min(map(resolution, shapes), default=math.inf)


def check_pictures(section: Section, entries: Iterable[Entry], layout: Layout) -> None:
    """Refuse a section whose pictures would print blurred."""
    files = []
    for number in range(1, section.turns + 1):
        new = section.new_for(PuzzleRequest(number)).changed()
        values = {k: v for k, v in new.items() if k in section.kind.theme_options}
        values |= section.draw_options_for(number).changed()
        files += [(k, v) for k, v in values.items() if isinstance(v, Source)]
    if not files:
        return
    per_page = int(layout.options.answers_per_page or 4)
    answers = Grid(1, 1, True) if per_page < 4 else Grid(2, 2, True)
    dpi = INCH * min(
        pixels_a_unit(drawing.shapes) / scale_in(drawing, layout.room(grid))
        for entry in entries
        for drawing, grid in [
            (entry.question.drawing, section.grids[0]),
            (entry.answer.drawing, answers),
        ]
    )
    if dpi < MIN_DPI:
        raise too_coarse(*min(files, key=lambda file: min(_size(file[1]))), dpi)


def too_coarse(option: str, picture: Source, dpi: float) -> OptionError:
    """Return the error that says how many pixels a picture needs."""
    width, height = (math.ceil(_SPARE * n * MIN_DPI / dpi) for n in _size(picture))
    cause = _(
        "{name} would print at {dpi} dpi, and printers ask for {least}:"
        " it needs {width} x {height} pixels",
        name=picture.name,
        dpi=int(dpi),
        least=MIN_DPI,
        width=width,
        height=height,
    )
    return OptionError(option, cause)


def _size(picture: Source) -> tuple[int, int]:
    from damier.picture.photos import open_photo

    return open_photo(picture).size


@lru_cache(maxsize=256)
def _width(data: bytes) -> int:
    import PIL.Image

    return PIL.Image.open(io.BytesIO(data)).width
