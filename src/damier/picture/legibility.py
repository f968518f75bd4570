"""Refusing a picture whose cells would run together."""

from collections.abc import Collection

from damier.core.errors import LimitError
from damier.core.language import _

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
