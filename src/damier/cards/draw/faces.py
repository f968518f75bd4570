"""A card's two faces, each one unit square."""

import io
import re
from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from random import Random

from damier.cards.draw.art import RADIUS, winged_key
from damier.cards.draw.parts import star
from damier.cards.keys import KEY_COUNT
from damier.cards.model import DOT, Card, Deck
from damier.core.arguments import check_type
from damier.core.source import Source
from damier.picture.drawing import Drawing, Group, Image, Path, Shape, Text
from damier.picture.fonts import text_width, wrap, wrap_within
from damier.picture.outline import circle, join, rectangle, segments
from damier.picture.palette import BLACK, CORAL, GOLD, INK, MIST, TEAL, WHITE, blend

CARD_PIXELS = 240
MIN_POINTS = 7
"""The size of the smallest text on paper."""
_CENTRES = ((0.275, 0.275), (0.725, 0.275), (0.275, 0.725), (0.725, 0.725))

_KEY_RADIUS = 0.215
_BOX = 0.39
_LEADING = 1.15
_TILT = 40
_MIN_UNBROKEN = 0.032  # Just over `MIN_POINTS` on a card of the default size.
_NO_BREAK = "\N{NO-BREAK SPACE}"
# The spaces within a number, and those of French punctuation.
_UNBREAKABLE = re.compile(r"(?<=\d) (?=\d{3}\b)|(?<=«) | (?=[?!:;»%])")

_OUTLINE = rectangle(0.005, 0.005, 0.99, 0.99, 0.06)
_BORDER = rectangle(0.035, 0.035, 0.93, 0.93, 0.045)
_SPARKLES = star(0.5, 0.5, 0.028, 4, 0.32) + join(
    star(x, y, 0.014, 4, 0.35)
    for x, y in ((0.5, 0.08), (0.08, 0.5), (0.92, 0.5), (0.5, 0.92))
)
_WREATH = join(
    [
        *(circle(0, 0.405, 0.006).turned(angle) for angle in range(0, 360, 10)),
        *(star(x, y, 0.04, 4, 0.32) for x in (-0.36, 0.36) for y in (-0.36, 0.36)),
    ]
).moved(0.5, 0.5)


def draw_front(deck: Deck, index: int, plain: bool = False) -> Drawing:
    """Draw the front of one card, in a unit square."""
    check_type(deck, Deck)
    return _cut_out(front(deck, index, plain), plain)


def draw_back(deck: Deck, index: int, plain: bool = False) -> Drawing:
    """Draw the back of one card, in a unit square."""
    check_type(deck, Deck)
    return _cut_out(back(deck.card(index), plain), plain)


def front(
    deck: Deck, index: int, plain: bool, lit: Collection[int] = ()
) -> list[Shape]:
    """Return what is printed on a card's front, with a halo behind some keys."""
    card = deck.card(index)
    shapes: list[Shape] = [Path(_BORDER, None, BLACK if plain else TEAL, 0.006)]
    if not card.labels and not deck.pictures:
        shapes.append(Path(_SPARKLES, BLACK if plain else GOLD))
    # Seeded by the card alone, so that it reprints alike and gives nothing away.
    random = Random(repr(card.keys))
    for place, (key, (x, y)) in enumerate(zip(card.keys, _CENTRES, strict=True)):
        tilt = _TILT * (2 * random.random() - 1)
        if key is None:
            continue
        if key in lit:
            shapes.append(Group([_halo(deck, plain)], x, y))
        shapes.append(Group(list(face(deck, card, place, plain, tilt)), x, y))
    return shapes


def face(
    deck: Deck, card: Card, place: int, plain: bool, tilt: float = 0
) -> Iterator[Shape]:
    """Yield what one place shows, about the origin. Only winged keys tilt."""
    key = card.keys[place]
    if key is None:
        return
    if card.labels:
        yield from _label(card.labels[place], plain)
    elif deck.pictures:
        data, across, down = deck.pictures[key]
        scale = _BOX / max(across, down)
        width, height = across * scale, down * scale
        yield Image(
            _greyed(data) if plain else data, -width / 2, -height / 2, width, height
        )
    elif len(deck.keys) > KEY_COUNT:
        yield from _label(str(key), plain)
    else:
        number = key if deck.keys[-1] < KEY_COUNT else bisect_left(deck.keys, key)
        yield Group(winged_key(number, plain), scale=_KEY_RADIUS / RADIUS, angle=tilt)


def back(card: Card, plain: bool) -> list[Shape]:
    """Return what is printed on a card's back: nothing near an edge, for drift."""
    ink, trim = (BLACK, BLACK) if plain else (INK, GOLD)
    shapes: list[Shape] = [
        Path(circle(0.5, 0.5, 0.38), None, trim, 0.008),
        Path(_WREATH, trim),
    ]
    if card.back:
        shapes.append(Text(card.back, 0.5, 0.475, 0.42, ink, bold=True))
    if card.back and card.back != DOT:
        shapes.append(Path(segments([0.37, 0.735, 0.63, 0.735]), None, ink, 0.022))
    for at in range(card.mark):
        x = 0.5 + 0.09 * (at - (card.mark - 1) / 2)
        shapes.append(Path(star(x, 0.808, 0.04), BLACK if plain else CORAL))
    return shapes


def blank(plain: bool) -> Path:
    """Return the white card on which a face lies."""
    return Path(_OUTLINE, WHITE, BLACK if plain else MIST, 0.008)


def min_side(shapes: Iterable[Shape]) -> float:
    """Return the side, in points, below which a face's text is too small."""
    sides = [0.0]
    for shape in shapes:
        if isinstance(shape, Text):
            sides.append(MIN_POINTS / shape.size + 0.01)
        elif isinstance(shape, Group):
            sides.append(min_side(shape.shapes) / shape.scale)
    return max(sides)


@lru_cache(maxsize=1024)
def _greyed(data: bytes) -> bytes:
    from damier.picture.photos import open_photo

    file, kind = io.BytesIO(), "PNG" if data.startswith(b"\x89PNG") else "JPEG"
    open_photo(Source("", data)).convert("L").save(file, kind, quality=88)
    return file.getvalue()


def _cut_out(shapes: list[Shape], plain: bool) -> Drawing:
    return Drawing(1, 1, [blank(plain), *shapes], None, CARD_PIXELS)


def _halo(deck: Deck, plain: bool) -> Path:
    side = _BOX + 0.04
    rounding = 0.05 if deck.has_labels or deck.pictures else side / 2
    outline = rectangle(-side / 2, -side / 2, side, side, rounding)
    return Path(outline, "#e2e2e2" if plain else blend(GOLD, WHITE, 0.72))


def _label(text: str, plain: bool) -> Iterator[Shape]:
    """Yield a text in its box, wrapped and shrunk until it fits."""
    box = rectangle(-_BOX / 2, -_BOX / 2, _BOX, _BOX, 0.035)
    yield Path(box, None, BLACK if plain else blend(TEAL, WHITE, 0.55), 0.004)
    room, size = _BOX - 0.05, 0.115
    text = _UNBREAKABLE.sub(_NO_BREAK, text)
    while True:
        # A short sum reads better small than broken.
        lines = [text] if len(text) <= 9 else wrap(text, size, room, bold=True)
        if size * 0.95 < _MIN_UNBROKEN:
            lines = wrap_within(text, size, room, bold=True)
        widest = max((text_width(line, size, True) for line in lines), default=0)
        if max(widest, len(lines) * size * _LEADING) <= room:
            break
        size *= 0.95
    for at, line in enumerate(lines):
        y = (at - (len(lines) - 1) / 2) * size * _LEADING
        yield Text(
            line.replace(_NO_BREAK, " "), 0, y, size, BLACK if plain else INK, bold=True
        )
