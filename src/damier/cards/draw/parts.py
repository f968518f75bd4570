"""The parts of a winged key.

A key stands upright about the origin: bow at the top, wings at the collar, and
bit at the foot. Variants of a part differ in outline, never in colour alone.
Saved decks depend on the order of `WINGS`, `BOWS`, `SHAFTS` and `BITS`.
"""

from typing import NamedTuple

from damier.picture.outline import Outline, circle, join, polyline, rectangle, trace
from damier.picture.palette import GOLD, Colour

_NOTHING = join([])


class Variant(NamedTuple):
    """One look for a part. Its layers are painted in this order."""

    body: tuple[Outline, ...]
    shine: Outline = _NOTHING
    """Paler patches, left out in black and white, as is the blush."""
    blush: Outline = _NOTHING
    white: Outline = _NOTHING
    lines: Outline = _NOTHING
    dark: Outline = _NOTHING
    colour: Colour = GOLD


def star(
    x: float, y: float, radius: float, points: int = 5, waist: float = 0.5
) -> Outline:
    """Return a star with a point at the top."""
    corners = [
        -1j * 1j ** (2 * at / points) * radius * (waist if at % 2 else 1)
        for at in range(2 * points)
    ]
    return polyline([(x + at.real, y + at.imag) for at in corners], closed=True)


def both_sides(right: Outline) -> Outline:
    """Return something on the right, and its mirror image."""
    return right + right.scaled(-1, 1)


def _dots(*dots: tuple[float, float, float]) -> Outline:
    return join(circle(*dot) for dot in dots)


# Only the right wing is described.
_FEATHERS = Variant(
    (
        trace(
            "M3 -7 C16 -7 20 -16 28 -23 C34 -28 41 -29 46 -35 C50 -28 47 -22 42 -19"
            " C45 -19 48 -20 50 -21 C50 -13 45 -9 38 -8 C41 -7 43 -7 45 -7"
            " C42 0 36 2 29 1 C30 3 32 4 33 5 C26 9 20 7 17 4 C12 6 6 3 3 -1 Z"
        ),
    ),
    white=trace(
        "M3 -7 C16 -7 20 -16 28 -23 C33 -21 32 -15 27 -14 C30 -10 26 -5 21 -6"
        " C21 -1 15 1 12 -2 C9 1 5 1 3 -1 Z"
    ),
    lines=trace(
        "M42 -19 C39 -17 37 -17 34 -17 M38 -8 C35 -8 33 -8 31 -9"
        " M29 1 C27 0 25 -1 24 -2"
    ),
    colour="#8fbcef",
)
_BAT = Variant(
    (
        trace(
            "M3 -7 C15 -7 24 -15 27 -31 C38 -29 49 -19 53 -5 C47 -10 40 -8 39 2"
            " C34 -4 26 -2 24 8 C19 1 10 0 3 1 Z"
        ),
    ),
    shine=trace("M27 -31 C34 -22 38 -10 39 2 C34 -4 26 -2 24 8 C27 -4 29 -18 27 -31 Z"),
    lines=trace("M27 -31 C34 -22 38 -10 39 2 M27 -31 C29 -18 27 -4 24 8"),
    dark=circle(27, -31.5, 2),
    colour="#a478c4",
)
_BUTTERFLY = Variant(
    (
        trace("M3 -4 C14 -6 34 -6 37 5 C39 14 30 20 22 15 C15 11 8 3 3 -4 Z"),
        trace("M3 -5 C17 -10 24 -32 39 -33 C51 -33 50 -19 44 -10 C37 -1 16 -1 3 -5 Z"),
    ),
    shine=trace(
        "M7 -5.5 C15 -9 20 -15 24 -20 C24 -12 28 -7 34 -4.5 C26 -2 14 -3 7 -5.5 Z"
    ),
    white=_dots((37, -20, 7), (27.5, 6.5, 4.4)),
    dark=circle(37, -20, 3.2),
    colour="#f7993a",
)
_DRAGONFLY = Variant(
    (
        trace("M3 -4 C18 -5 46 -4 50 5 C52 14 41 16 30 11 C20 7 10 1 3 -4 Z"),
        trace("M3 -6 C16 -13 42 -31 50 -23 C55 -16 46 -10 36 -8 C26 -5 12 -5 3 -6 Z"),
    ),
    shine=_dots((44.5, -19, 4.6), (43.5, 7, 4.6)),
    lines=trace("M12 -8 C22 -11 31 -14 38 -16.5 M12 -2 C22 1 30 3 37 5"),
    dark=_dots((44.5, -19, 1.7), (43.5, 7, 1.7)),
    colour="#93dcdc",
)
_LEAF = Variant(
    (trace("M5 -4 C14 -23 34 -18 47 -31 C52 -7 34 13 5 -4 Z"),),
    shine=trace("M5 -4 C14 -23 34 -18 47 -31 L42 -22 C33 -11 20 -5 5 -4 Z"),
    lines=trace(
        "M3 -4 C20 -5 33 -11 42 -22 M17 -5.5 L21 -13 M26 -9 L30 -16.5"
        " M17 -5.5 L25 -1 M26 -9 L35 -6 M34 -14 L42 -13"
    ),
    colour="#6dbb63",
)
_LADYBIRD = Variant(
    (trace("M3 -7 C16 -8 34 -20 48 -19 C53 -4 44 11 30 12 C18 13 8 4 3 -7 Z"),),
    dark=_dots((19, -1, 3.3), (30, 5, 3.5), (30, -6, 3.3), (41, -1, 3), (42, -11, 3)),
    colour="#ee6a55",
)
WINGS = (_FEATHERS, _BAT, _BUTTERFLY, _DRAGONFLY, _LEAF, _LADYBIRD)

_RING = Variant(
    (circle(0, -47, 4), circle(0, -29, 16.5)),
    white=circle(0, -29, 9),
    dark=join(circle(0, 12.7, 1.2).turned(angle) for angle in range(0, 360, 45)).moved(
        0, -29
    ),
    colour="#c5d3e6",
)
_HEART = Variant(
    (
        trace(
            "M0 -10 C-8 -17 -19 -24 -19 -36 C-19 -49 -4 -51 0 -41"
            " C4 -51 19 -49 19 -36 C19 -24 8 -17 0 -10 Z"
        ),
    ),
    shine=trace("M-15.5 -37 C-16 -43 -11 -46 -7 -44 C-11 -43 -14 -41 -15.5 -37 Z"),
    blush=both_sides(circle(9.5, -27.5, 2.6)),
    lines=both_sides(trace("M3.8 -32 C4.6 -35.5 8.6 -35.5 9.4 -32")),
    dark=trace("M-3.4 -28 L3.4 -28 C3.4 -22.5 -3.4 -22.5 -3.4 -28 Z"),
    colour="#f9b0bd",
)
_CLOVER = Variant(
    (
        trace(
            "M0 -14 C-2 -15 -3 -17 -4 -18 C-11 -12 -20 -17 -20 -25"
            " C-20 -31 -15 -35 -9 -34 C-13 -42 -8 -50 0 -50 C8 -50 13 -42 9 -34"
            " C15 -35 20 -31 20 -25 C20 -17 11 -12 4 -18 C3 -17 2 -15 0 -14 Z"
        ),
    ),
    white=_dots((0, -40.5, 4.4), (-10.6, -25.2, 4.4), (10.6, -25.2, 4.4)),
    dark=circle(0, -29, 1.5),
    colour="#a6dcbd",
)
_STAR = Variant(
    (star(0, -32, 22.5, waist=0.58),),
    blush=both_sides(circle(7.8, -28.8, 2.3)),
    lines=trace("M-3 -29.6 C-1.8 -26.6 1.8 -26.6 3 -29.6"),
    dark=both_sides(circle(4.8, -33.5, 1.75)),
    colour="#ffdf63",
)
_CROWN = Variant(
    (
        trace("M-13 -17 L-18 -40 L-8 -30 L0 -45 L8 -30 L18 -40 L13 -17 Z"),
        rectangle(-14.5, -19, 29, 6.5, 2.5),
    ),
    white=_dots((-18, -41, 3.3), (0, -46, 3.3), (18, -41, 3.3)),
    dark=trace("M0 -32 L3.2 -27 L0 -22 L-3.2 -27 Z")
    + both_sides(circle(9, -23.5, 1.3)),
)
_CAT = Variant(
    (
        trace(
            "M0 -12 C-11 -12 -18 -18 -18 -26 C-18 -30 -17 -33 -16 -35 L-16 -48"
            " L-6 -40.5 C-2 -41.5 2 -41.5 6 -40.5 L16 -48 L16 -35"
            " C17 -33 18 -30 18 -26 C18 -18 11 -12 0 -12 Z"
        ),
    ),
    shine=both_sides(circle(2.8, -20.5, 5)),
    blush=both_sides(trace("M13.6 -43.5 L13.6 -36.5 L9 -39.8 Z")),
    lines=both_sides(
        trace(
            "M0 -23 C0 -18.5 4 -18.5 4.6 -21 M11.5 -24 L20.5 -25.5 M11 -21 L19 -19"
            " M1.8 -40.5 L1.8 -36.5"
        )
    ),
    dark=both_sides(circle(7, -29, 2.2)) + trace("M-2.4 -25.4 L2.4 -25.4 L0 -22.4 Z"),
    colour="#efbb8e",
)
BOWS = (_RING, _HEART, _CLOVER, _STAR, _CROWN, _CAT)

COLLAR = Variant((rectangle(-6.5, -9.5, 13, 6, 3),))
_ROD = rectangle(-3.2, -22, 6.4, 73, 3.2)
_SMOOTH = Variant((_ROD,), shine=rectangle(-1.7, 1, 1.6, 24))
_STRIPES = Variant(
    (_ROD,),
    white=rectangle(-5, -4, 10, 31, 2),
    dark=trace("M-5 3 L5 -2 L5 2.4 L-5 7.4 Z").repeated([(0, 0), (0, 8.8), (0, 17.6)]),
)
_PEARLS = Variant((_ROD,), white=_dots((0, 2.6, 6.4), (0, 13.4, 6.4), (0, 23.6, 5.4)))
_JEWEL = Variant(
    (_ROD, trace("M0 -4 L10 12 L0 28 L-10 12 Z")),
    dark=trace("M0 4.5 L4.6 12 L0 19.5 L-4.6 12 Z"),
)
SHAFTS = (_SMOOTH, _STRIPES, _PEARLS, _JEWEL)

_COMB = Variant(
    (
        trace(
            "M0 29 L22 29 L22 33.4 L9 33.4 L9 37.1 L22 37.1 L22 41.5 L9 41.5"
            " L9 45.2 L22 45.2 L22 49.6 L0 49.6 Z"
        ),
    )
)
_STEPS = Variant(
    (trace("M0 29 L10 29 L10 35.5 L17 35.5 L17 42 L24 42 L24 48.5 L0 48.5 Z"),)
)
_LOCK = Variant(
    (rectangle(0, 29, 22, 19.5, 2),),
    dark=circle(12.5, 36, 3.4) + trace("M12.5 35 L15.8 45 L9.2 45 Z"),
)
_MOON = Variant(
    (
        trace(
            "M23 30 C15 24 2 29 2 39 C2 49 15 54 23 48"
            " C16 48 12.5 44 12.5 39 C12.5 34 16 30 23 30 Z"
        ),
    )
)
_ANCHOR = Variant(
    (
        trace(
            "M0 54 C-9 53 -15 48 -17 41 L-21 42 L-17 30 L-8 38 L-12 39.5"
            " C-10 44 -6 46 0 46 C6 46 10 44 12 39.5 L8 38 L17 30 L21 42 L17 41"
            " C15 48 9 53 0 54 Z"
        ),
    )
)
_FLOWER = Variant(
    (
        rectangle(0, 36.5, 10, 5),
        *(circle(6.6, 0, 4.5).turned(72 * petal).moved(16, 39) for petal in range(5)),
    ),
    white=circle(16, 39, 4),
)
BITS = (_COMB, _STEPS, _LOCK, _MOON, _ANCHOR, _FLOWER)
