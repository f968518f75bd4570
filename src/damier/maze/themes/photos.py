"""A user's own traveller or goal."""

from functools import lru_cache

from damier.core.source import Source
from damier.maze.themes.art import SIDE
from damier.picture.drawing import Group, Image, Shape
from damier.picture.outline import rectangle

_MAX_PIXELS = 800  # Pixels: 300 dpi at the largest size that a page gives a picture.
_BLANK = 250  # The grey from which a margin counts as white.


@lru_cache(maxsize=8)
def packed(source: Source) -> bytes:
    """Return a picture as a maze keeps it: small, with no margin and no metadata."""
    from damier.picture.photos import open_photo, pack_photo, shrunk

    photo = open_photo(source, 2 * _MAX_PIXELS)
    drawn = photo.convert("L").point(lambda grey: 255 * (grey < _BLANK)).getbbox()
    if drawn and drawn != (0, 0, *photo.size):
        spare = max(drawn[2] - drawn[0], drawn[3] - drawn[1]) // 40
        left, top = (max(0, edge - spare) for edge in drawn[:2])
        right, bottom = drawn[2] + spare, drawn[3] + spare
        photo = photo.crop(
            (left, top, min(right, photo.width), min(bottom, photo.height))
        )
    return pack_photo(shrunk(photo, _MAX_PIXELS))


@lru_cache(maxsize=8)
def checked(data: bytes) -> bytes:
    """Return a saved picture: as it is, unless it is of a kind that SVG cannot show."""
    repacked = packed(Source("", data))
    return data if data.startswith((b"\x89PNG", b"\xff\xd8")) else repacked


@lru_cache(maxsize=8)
def framed(data: bytes, plain: bool) -> tuple[Shape, ...]:
    """Return a packed picture in the square of a drawn one, its corners rounded."""
    from damier.picture.photos import open_photo, pack_photo

    photo = open_photo(Source("", data))
    if plain:
        data = pack_photo(photo.convert("L"))
    width, height = (SIDE * side / max(photo.size) for side in photo.size)
    box = -width / 2, -height / 2, width, height
    corners = rectangle(*box, min(width, height) / 12)
    return (Group([Image(data, *box)], clip=corners),)
