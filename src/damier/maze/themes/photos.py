"""A user's own traveller or goal."""

from functools import lru_cache

from damier.core.source import Source
from damier.maze.themes.art import SIDE
from damier.picture.drawing import Group, Image, Shape
from damier.picture.outline import rectangle

_LONGEST = 800  # Pixels: 300 dpi at the largest size that a page gives a picture.


@lru_cache(maxsize=8)
def packed(source: Source) -> bytes:
    """Return a picture as a maze keeps it: small, and with no metadata."""
    from damier.picture.photos import open_photo, pack_photo

    return pack_photo(open_photo(source, _LONGEST))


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
