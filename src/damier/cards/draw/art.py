"""The winged keys.

A key stands upright about the origin, within `RADIUS` of it: bow at the top,
wings at the collar, and bit at the foot. Variants of a part differ in outline.
Colour follows the wings and the bow, so it tells nothing that shape does not.
"""

from functools import cache
from typing import NamedTuple

from damier.cards.keys import parts_of
from damier.core.language import Phrase, _
from damier.picture.drawing import Path
from damier.picture.outline import Outline, circle, join, polyline, rectangle, trace
from damier.picture.palette import (
    BLACK,
    BLUE,
    CORAL,
    GOLD,
    GREEN,
    INK,
    PLUM,
    TEAL,
    WHITE,
    Colour,
    blend,
)

RADIUS = 56
_CONTOUR, _DETAIL = 1.7, 1.15


class _Variant(NamedTuple):
    """One look for a part, painted in the order of these fields."""

    name: Phrase
    body: tuple[Outline, ...]
    light: Outline = join([])
    lines: Outline = join([])
    dark: Outline = join([])
    colour: Colour = GOLD


def star(
    x: float, y: float, radius: float, points: int = 5, waist: float = 0.5
) -> Outline:
    """Return a star with a point at the top."""
    corners = [
        (-1j) * 1j ** (2 * at / points) * radius * (waist if at % 2 else 1)
        for at in range(2 * points)
    ]
    return polyline([(x + at.real, y + at.imag) for at in corners], closed=True)


def _both(right: Outline) -> Outline:
    """Return something on the right, and its mirror image."""
    return right + right.scaled(-1, 1)


def _dots(*dots: tuple[float, float, float]) -> Outline:
    return join(circle(*dot) for dot in dots)


def _face(y: float, spread: float = 4.6) -> dict[str, Outline]:
    """Return two eyes and a smile."""
    smile = trace("M-2.8 3.2 C-1.6 5.8 1.6 5.8 2.8 3.2").moved(0, y)
    return {"lines": smile, "dark": _both(circle(spread, y, 1.55))}


# Only the right wing is described.
_WINGS = (
    _Variant(
        _("feathered wings"),
        (
            trace(
                "M3 -7 C16 -7 19 -17 27 -24 C33 -29 42 -31 47 -37 C51 -30 48 -23 42 -20"
                " C45 -20 48 -21 50 -22 C50 -14 45 -9 38 -8 C41 -7 43 -7 45 -7"
                " C42 0 36 2 29 1 C30 3 32 4 33 5 C26 9 20 7 17 4 C12 6 6 3 3 -1 Z"
            ),
        ),
        light=trace(
            "M3 -7 C16 -7 19 -17 27 -24 C32 -22 32 -16 27 -14 C30 -10 26 -5 21 -6"
            " C21 -1 15 1 12 -2 C9 1 5 1 3 -1 Z"
        ),
        lines=trace(
            "M42 -20 C39 -18 37 -18 34 -18 M38 -8 C35 -8 33 -8 31 -9"
            " M29 1 C27 0 25 -1 24 -2"
        ),
        colour=blend(BLUE, WHITE, 0.5),
    ),
    _Variant(
        _("bat wings"),
        (
            trace(
                "M3 -7 C14 -7 22 -15 25 -31 C37 -29 49 -19 53 -5 C47 -10 40 -8 39 2"
                " C34 -4 26 -2 24 8 C19 1 10 0 3 1 Z"
            ),
        ),
        lines=trace("M25 -31 C33 -22 38 -10 39 2 M25 -31 C27 -18 26 -4 24 8"),
        colour=blend(PLUM, WHITE, 0.3),
    ),
    _Variant(
        _("butterfly wings"),
        (
            trace("M3 -4 C14 -6 33 -6 36 5 C38 14 28 20 20 15 C13 11 7 3 3 -4 Z"),
            trace(
                "M3 -5 C14 -12 22 -34 39 -35 C51 -35 50 -20 44 -11 C37 -1 16 -1 3 -5 Z"
            ),
        ),
        light=_dots((36, -21, 7), (26, 6, 4.4), (23, -11, 2.6)),
        dark=_dots((36, -21, 3.2)),
        colour=blend("#f08a24", WHITE, 0.15),
    ),
    _Variant(
        _("dragonfly wings"),
        (
            trace("M3 -4 C18 -5 46 -3 49 6 C50 13 40 14 30 10 C20 6 10 1 3 -4 Z"),
            trace(
                "M3 -6 C16 -13 42 -30 50 -23 C54 -17 46 -12 36 -9 C26 -6 12 -5 3 -6 Z"
            ),
        ),
        lines=trace("M12 -8 C22 -11 33 -15 42 -19 M12 -2 C22 1 31 4 40 6"),
        dark=_dots((45.5, -20.5, 1.7), (43.5, 7, 1.7)),
        colour=blend(TEAL, WHITE, 0.7),
    ),
    _Variant(
        _("leaf wings"),
        (trace("M5 -4 C12 -25 34 -19 47 -31 C52 -7 34 13 5 -4 Z"),),
        lines=trace(
            "M3 -4 C20 -5 33 -11 42 -22 M17 -5.5 L21 -14 M26 -9 L30 -17.5"
            " M17 -5.5 L25 -1 M26 -9 L35 -6 M34 -14 L42 -13"
        ),
        colour=blend(GREEN, WHITE, 0.35),
    ),
    _Variant(
        _("ladybird wings"),
        (trace("M3 -7 C14 -10 34 -17 49 -20 C53 -4 44 11 29 12 C16 13 6 4 3 -7 Z"),),
        dark=_dots(
            (17, -3, 3.5),
            (29, 4.5, 3.7),
            (29.5, -7.5, 3.5),
            (41, -1, 3),
            (42, -11.5, 3.2),
        ),
        colour=blend(CORAL, WHITE, 0.12),
    ),
)

_BOWS = (
    _Variant(
        _("a ring"),
        (circle(0, -46, 4), circle(0, -28, 16)),
        light=circle(0, -28, 9.5),
        colour=blend(BLUE, "#e4e8ee", 0.85),
    ),
    _Variant(
        _("a heart"),
        (
            trace(
                "M0 -10 C-8 -17 -18 -24 -18 -35 C-18 -47 -4 -49 0 -39"
                " C4 -49 18 -47 18 -35 C18 -24 8 -17 0 -10 Z"
            ),
        ),
        colour="#f6a5b0",
        **_face(-31, 5.5),
    ),
    _Variant(
        _("a clover"),
        (
            trace(
                "M0 -12 C-2 -13 -3 -15 -4 -16 C-11 -10 -20 -15 -20 -23"
                " C-20 -29 -15 -33 -9 -32 C-13 -40 -8 -48 0 -48 C8 -48 13 -40 9 -32"
                " C15 -33 20 -29 20 -23 C20 -15 11 -10 4 -16 C3 -15 2 -13 0 -12 Z"
            ),
        ),
        light=_dots((0, -38.5, 4.4), (-10.6, -23.2, 4.4), (10.6, -23.2, 4.4)),
        colour="#9fd3b4",
    ),
    _Variant(
        _("a star"),
        (star(0, -29, 23, waist=0.56),),
        colour=blend("#ffd23f", WHITE, 0.15),
        **_face(-30.5),
    ),
    _Variant(
        _("a crown"),
        (
            trace("M-13 -17 L-18 -40 L-8 -30 L0 -45 L8 -30 L18 -40 L13 -17 Z"),
            _dots((-18, -41, 3), (0, -46, 3), (18, -41, 3)),
            rectangle(-14.5, -19, 29, 6.5, 2.5),
        ),
        dark=trace("M0 -32 L3.2 -27 L0 -22 L-3.2 -27 Z"),
        colour=GOLD,
    ),
    _Variant(
        _("a cat"),
        (
            trace(
                "M0 -12 C-11 -12 -18 -18 -18 -26 C-18 -30 -17 -33 -16 -35 L-16 -48"
                " L-6 -40.5 C-2 -41.5 2 -41.5 6 -40.5 L16 -48 L16 -35"
                " C17 -33 18 -30 18 -26 C18 -18 11 -12 0 -12 Z"
            ),
        ),
        lines=_both(
            trace(
                "M0 -23 C0 -18.5 4 -18.5 4.6 -21 M11 -24.5 L21 -26 M11 -21.5 L20 -19.5"
            )
        ),
        dark=_both(circle(6.8, -29, 2) + trace("M13.6 -43 L13.6 -37 L9.4 -39.8 Z"))
        + trace("M-2.4 -25.4 L2.4 -25.4 L0 -22.4 Z"),
        colour="#eeb98a",
    ),
)

_ROD = rectangle(-3.2, -16, 6.4, 67, 3.2)
_SHAFTS = (
    _Variant(_("a smooth shaft"), (_ROD,)),
    _Variant(
        _("a striped shaft"),
        (_ROD, rectangle(-4.8, -3, 9.6, 31, 2)),
        dark=trace("M-4.8 4 L4.8 -1 L4.8 3.4 L-4.8 8.4 Z").repeated(
            [(0, 0), (0, 8.8), (0, 17.6)]
        ),
    ),
    _Variant(
        _("a beaded shaft"),
        (_ROD, circle(0, 22.5, 5.6), circle(0, 12.5, 5.6), circle(0, 2.5, 5.6)),
    ),
    _Variant(
        _("a split shaft"),
        (_ROD, trace("M0 -4 L9.5 13 L0 30 L-9.5 13 Z")),
        dark=trace("M0 5.5 L4 13 L0 20.5 L-4 13 Z"),
    ),
)

_BITS = (
    _Variant(
        _("three teeth"),
        (
            trace(
                "M0 29 L22 29 L22 33.6 L9 33.6 L9 36.7 L22 36.7 L22 41.3 L9 41.3"
                " L9 44.4 L22 44.4 L22 49 L0 49 Z"
            ),
        ),
    ),
    _Variant(
        _("steps"),
        (trace("M0 29 L10 29 L10 35.5 L17 35.5 L17 42 L24 42 L24 48.5 L0 48.5 Z"),),
    ),
    _Variant(
        _("a keyhole"),
        (rectangle(0, 29, 22, 19.5, 2),),
        dark=circle(12.5, 36, 3.4) + trace("M12.5 35 L15.8 45 L9.2 45 Z"),
    ),
    _Variant(
        _("a moon"),
        (
            trace(
                "M23 30 C15 24 3 29 3 39 C3 49 15 54 23 48"
                " C16 48 12.5 44 12.5 39 C12.5 34 16 30 23 30 Z"
            ),
        ),
    ),
    _Variant(
        _("an anchor"),
        (
            trace(
                "M0 54 C-9 53 -15 48 -17 41 L-21 42 L-17 30 L-8 38 L-12 39.5"
                " C-10 44 -6 46 0 46 C6 46 10 44 12 39.5 L8 38 L17 30 L21 42 L17 41"
                " C15 48 9 53 0 54 Z"
            ),
        ),
    ),
    _Variant(
        _("a wheel"),
        (rectangle(0, 36, 10, 6), circle(16, 39, 9.5)),
        light=circle(16, 39, 4.6),
    ),
)

_COLLAR = _Variant(_("a collar"), (rectangle(-6.5, -9.5, 13, 6, 3),))


@cache
def winged_key(key: int, plain: bool = False) -> tuple[Path, ...]:
    """Return the picture of a key."""
    wings, bow, shaft, bit = _variants(key)
    ink, metal = (BLACK, WHITE) if plain else (INK, bow.colour)
    right = _painted(wings, WHITE if plain else wings.colour, ink)
    return (
        *(
            Path(_both(path.outline), path.fill, path.stroke, path.width)
            for path in right
        ),
        *(
            path
            for part in (bit, shaft, bow, _COLLAR)
            for path in _painted(part, metal, ink)
        ),
    )


def describe_key(key: int) -> Phrase:
    """Return a key's parts, in words."""
    wings, bow, shaft, bit = (variant.name for variant in _variants(key))
    return _(
        "{wings}, {bow}, {shaft}, {bit}", wings=wings, bow=bow, shaft=shaft, bit=bit
    )


def _variants(key: int) -> tuple[_Variant, ...]:
    wings, bow, shaft, bit = parts_of(key)
    return _WINGS[wings], _BOWS[bow], _SHAFTS[shaft], _BITS[bit]


def _painted(variant: _Variant, colour: Colour, ink: Colour) -> list[Path]:
    paths = [
        *(Path(outline, colour, ink, _CONTOUR) for outline in variant.body),
        Path(variant.light, WHITE, ink, _DETAIL),
        Path(variant.lines, None, ink, _DETAIL),
        Path(variant.dark, ink),
    ]
    return [path for path in paths if path.outline.verbs]
