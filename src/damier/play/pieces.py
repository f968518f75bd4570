"""What a front end shows: pieces that move over a background."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from damier.picture.drawing import Drawing, Group, Shape

PieceId = int | str


@dataclass(frozen=True, eq=False)
class Sprite:
    """Shapes that lie within a box centred on the origin, in the board's units.

    Front ends render a sprite once and know it again by identity, so make each
    only once.
    """

    shapes: Sequence[Shape] = field(repr=False)
    width: float = 1
    height: float = 1


def centred(drawing: Drawing, scale: float = 1) -> Sprite:
    """Return a drawing as a sprite."""
    width, height = drawing.width * scale, drawing.height * scale
    return Sprite(
        [drawing.fitted(-width / 2, -height / 2, width, height)], width, height
    )


class Piece(NamedTuple):
    """A sprite in its place. It glides and turns there from where its id last was."""

    id: PieceId
    sprite: Sprite | None
    """`None` takes the piece off the board."""
    x: float = 0
    y: float = 0
    angle: float = 0
    """Degrees clockwise, not reduced: from 270, 360 turns right and 0 turns left."""
    layer: int = 0
    """Higher layers cover lower ones."""
    flipped: bool = False
    """When this changes the piece turns over, and shows its new sprite halfway."""
    instant: bool = False
    """Whether it jumps to its place, as a card under a finger does."""


def placed(pieces: Iterable[Piece]) -> list[Shape]:
    """Return pieces as the shapes of a still picture."""
    return [
        Group(piece.sprite.shapes, piece.x, piece.y, angle=piece.angle)
        for piece in sorted(pieces, key=lambda piece: piece.layer)
        if piece.sprite
    ]
