"""A picture as data: paths, text and images, which every output shows alike."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Literal

from damier.picture.outline import Outline
from damier.picture.palette import INK, WHITE, Colour


@dataclass(frozen=True)
class Path:
    """An outline, filled by the non-zero rule, stroked, or both."""

    outline: Outline
    fill: Colour | None = None
    stroke: Colour | None = None
    width: float = 1
    cap: Literal["round", "square", "butt"] = "round"  # Round caps round the joins.
    dash: tuple[float, ...] = ()


@dataclass(frozen=True)
class Text:
    """One line of text. `y` is halfway up its capitals and digits."""

    text: str
    x: float
    y: float
    size: float
    fill: Colour = INK
    anchor: Literal["start", "middle", "end"] = "middle"
    bold: bool = False


@dataclass(frozen=True)
class Image:
    """An opaque JPEG or PNG that fills a box. Equal data is stored only once."""

    data: bytes = field(repr=False)
    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True)
class Group:
    """Shapes that are clipped, scaled, turned (in degrees), then moved."""

    shapes: Sequence["Shape"]
    x: float = 0
    y: float = 0
    scale: float = 1
    angle: float = 0
    clip: Outline | None = None
    ornament: bool = False
    """Whether it may print too small to be made out, since no puzzle depends on it."""


Shape = Path | Text | Image | Group


@dataclass(frozen=True, eq=False)
class Drawing:
    """Shapes in a box of their own units, painted in order."""

    width: float
    height: float
    shapes: Sequence[Shape] = field(repr=False)
    background: Colour | None = WHITE
    unit_pixels: float = 48
    """How large a unit looks best in an SVG or a PNG."""
    attachment: bytes = field(default=b"", repr=False, kw_only=True)
    """What its PNG carries beside the pixels."""
    _repr_svg_: ClassVar[Callable[["Drawing"], str]]
    """What a notebook shows. `svg` supplies it, so that imports point one way."""

    def fitted(self, x: float, y: float, width: float, height: float) -> Group:
        """Return the shapes, without background, centred in a box that they fill."""
        scale = min(width / self.width, height / self.height)
        spare_x, spare_y = width - self.width * scale, height - self.height * scale
        return Group(self.shapes, x + spare_x / 2, y + spare_y / 2, scale)
