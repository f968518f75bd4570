"""Keeping lines and text large enough to print."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from damier.book.entries import make_entry
from damier.book.layout import Box, Layout
from damier.book.recipe import Section
from damier.core.errors import DamierError, OptionError
from damier.core.language import _
from damier.picture.drawing import Drawing, Group, Path, Shape, Text

THINNEST_LINE = 0.75
SMALLEST_TEXT = 7.0
# How far lines may be thickened to reach the thinnest: a puzzle must leave room
# for a pencil, an answer need only be read.
_QUESTION_THICKENING, _ANSWER_THICKENING = 1.0, 2.0
_SURELY_TOO_LONG_A_SIDE = 500


def scale_in(drawing: Drawing, room: Box) -> float:
    """Return the points that a unit takes when a drawing fills a box."""
    return min(room.width / drawing.width, room.height / drawing.height)


def is_legible(drawing: Drawing, room: Box, answer: bool) -> bool:
    """Say whether a drawing can be printed in a box."""
    line = THINNEST_LINE / (_ANSWER_THICKENING if answer else _QUESTION_THICKENING)
    return all(
        shape.size * scale >= SMALLEST_TEXT
        if isinstance(shape, Text)
        else shape.width * scale >= line
        for shape, scale in _inked(drawing.shapes, scale_in(drawing, room))
    )


def thickened(shape: Shape, scale: float = 1) -> Shape:
    """Return a shape none of whose lines prints thinner than `THINNEST_LINE`."""
    if isinstance(shape, Group):
        inner = scale * shape.scale
        return replace(shape, shapes=[thickened(each, inner) for each in shape.shapes])
    if isinstance(shape, Path) and shape.stroke:
        # The extra hundredth outlasts the rounding of numbers in the file.
        return replace(shape, width=max(shape.width, 1.01 * THINNEST_LINE / scale))
    return shape


def check_size(section: Section, layout: Layout) -> None:
    """Refuse a size that is too fine, from one sample and before making the rest."""
    size = vars(section.new)["size"]
    if size and max(size) > _SURELY_TOO_LONG_A_SIDE:
        raise too_fine(section, layout)
    if not _sample_fits(section, layout, size):
        raise too_fine(section, layout)


def too_fine(section: Section, layout: Layout) -> OptionError:
    """Return the error that names the largest size, in proportion, that fits."""
    size = _size(section)
    good, bad = 1, min(max(size), _SURELY_TOO_LONG_A_SIDE)
    while bad - good > 1:
        side = min(2 * good, (good + bad) // 2)  # Small samples are quick.
        fits = _sample_fits(section, layout, _shrunk(size, side))
        good, bad = (side, bad) if fits else (good, side)
    cause = _(
        "too fine to print {per_page} to a page on {paper}:"
        " the largest size that fits is {size}",
        per_page=section.options.per_page,
        paper=layout.options.paper,
        size="x".join(map(str, _shrunk(size, good))),
    )
    return OptionError("size", cause)


def _size(section: Section) -> tuple[int, ...]:
    """Return the size asked for, or else a square around the default one."""
    size: tuple[int, ...] | None = vars(section.new)["size"]
    if size:
        return size
    sample = section.package.generate(**section.new.changed(), seed=0)
    return (max(sample.rows, sample.cols),) * 2


def _shrunk(size: tuple[int, ...], side: int) -> tuple[int, ...]:
    return tuple(max(min(2, each), each * side // max(size)) for each in size)


def _sample_fits(
    section: Section, layout: Layout, size: tuple[int, ...] | None
) -> bool:
    """Say whether a puzzle fits its place, and its answer at least a whole page."""
    options = section.new.changed() | {"size": size, "seed": 0}
    try:
        puzzle = section.package.generate(**options)
    except DamierError:  # Too small for its options, and so not too fine.
        return True
    question = section.package.draw(puzzle, **section.look.changed())
    place = layout.room(int(section.options.per_page), answers=False)
    return is_legible(question, place, answer=False) and is_legible(
        make_entry(section, puzzle).answer, layout.room(1, answers=True), answer=True
    )


def _inked(
    shapes: Iterable[Shape], scale: float
) -> Iterator[tuple[Path | Text, float]]:
    """Yield every text and stroked path, with the scale at which it stands."""
    for shape in shapes:
        if isinstance(shape, Group):
            yield from _inked(shape.shapes, scale * shape.scale)
        elif isinstance(shape, Text) or (isinstance(shape, Path) and shape.stroke):
            yield shape, scale
