"""Refusing a picture whose cells, lines or letters would run together."""

from collections.abc import Collection, Iterable

from damier.core.errors import LimitError
from damier.core.language import _
from damier.picture.drawing import Group, Path, Shape, Text

# Each format's detail, against a PNG's 8,000 pixels. An animation fits a screen, and
# a PDF is a page that viewers can enlarge. An SVG has no such bound.
_DETAIL = {".gif": 1 / 8, ".png": 1, ".pdf": 8}
_NAMES = {".gif": _("an animation"), ".png": _("a PNG"), ".pdf": _("a PDF")}


def check_legible(across: float, max_in_png: int, suffixes: Collection[str]) -> None:
    """Refuse a puzzle so many cells across, given the most that a PNG can show."""
    for suffix, detail in _DETAIL.items():
        if suffix in suffixes and round(across) > max_in_png * detail:
            cause = _(
                "{across} cells across would be a blur in {picture}: the limit is "
                "{limit}; write .svg instead",
                across=round(across),
                picture=_NAMES[suffix],
                limit=int(max_in_png * detail),
            )
            raise LimitError(cause)


def least_scale(shapes: Iterable[Shape], line: float, text: float) -> float:
    """Return the scale from which no line is thinner, and no text smaller, than so."""

    def needed(shape: Shape) -> float:
        if isinstance(shape, Group) and not shape.ornament:
            return least_scale(shape.shapes, line, text) / shape.scale
        if isinstance(shape, Text):
            return text / shape.size
        # The rim that rounds a solid shape is no line of its own.
        if isinstance(shape, Path) and shape.stroke not in (None, shape.fill):
            return line / shape.width
        return 0

    return max(map(needed, shapes), default=0)
