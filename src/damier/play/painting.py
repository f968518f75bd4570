"""Drawings and pieces as JSON that holds SVG."""

from collections.abc import Iterable
from itertools import count
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from damier.picture.drawing import Drawing
from damier.picture.palette import WHITE
from damier.picture.svg import to_elements
from damier.play.pieces import Piece, Sprite

WEB = Path(__file__).parent / "web"
"""The scripts and styles that show them, in the studio and in the offline page."""

_sprite_numbers = count()  # One series, since several boards share a page.


def picture(drawing: Drawing) -> dict[str, Any]:
    """Return a drawing's box, the colour of its paper, and its elements."""
    return {
        "width": drawing.width,
        "height": drawing.height,
        "background": drawing.background or WHITE,
        "elements": to_elements(drawing.shapes),
    }


class Painter:
    """Describes pieces to one board on a page, sending each sprite only once."""

    def __init__(self) -> None:
        self._sent: WeakKeyDictionary[Sprite, str] = WeakKeyDictionary()

    def update(
        self, pieces: Iterable[Piece], background: Drawing | None = None
    ) -> dict[str, Any]:
        """Return pieces, the sprites that are new to the page, and any background."""
        sprites, described = {}, []
        for piece in pieces:
            sprite = piece.sprite
            if sprite and sprite not in self._sent:
                name = self._sent[sprite] = f"sprite-{next(_sprite_numbers)}"
                sprites[name] = to_elements(sprite.shapes)
            shown = {
                "sprite": sprite and self._sent[sprite],
                "reach": sprite and max(sprite.width, sprite.height),
            }
            described.append(piece._asdict() | shown)
        return {
            "background": background and picture(background),
            "sprites": sprites,
            "pieces": described,
        }
