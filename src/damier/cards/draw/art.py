"""Assembling and painting a winged key.

Colour follows the wings and the bow, so it tells nothing that shape does not.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from damier.cards.draw.parts import (
    BITS,
    BOWS,
    COLLAR,
    SHAFTS,
    WINGS,
    Variant,
    both_sides,
)
from damier.cards.keys import parts_of
from damier.picture.drawing import Path
from damier.picture.palette import BLACK, INK, WHITE, Colour, blend

RADIUS = 57
"""A key lies within this distance of the origin."""

_CONTOUR, _DETAIL = 1.7, 1.25
_BLUSH = "#f27d8d"


@cache
def winged_key(key: int, plain: bool = False) -> tuple[Path, ...]:
    """Return the picture of a key."""
    parts = parts_of(key)
    paths, bow = [*_wings(parts.wings, plain)], BOWS[parts.bow]
    for part in (BITS[parts.bit], SHAFTS[parts.shaft], bow, COLLAR):
        paths += _painted(part, bow.colour, plain)
    return tuple(path for path in paths if path.outline.verbs)


@cache
def _wings(number: int, plain: bool) -> tuple[Path, ...]:
    wing = WINGS[number]
    return tuple(
        replace(path, outline=both_sides(path.outline))
        for path in _painted(wing, wing.colour, plain)
    )


def _painted(variant: Variant, colour: Colour, plain: bool) -> Iterator[Path]:
    ink, colour = (BLACK, WHITE) if plain else (INK, colour)
    for outline in variant.body:
        yield Path(outline, colour, ink, _CONTOUR)
    if not plain and variant.shine.verbs:
        yield Path(variant.shine, blend(colour, WHITE, 0.5))
        # The shine may have run over the contour of the uppermost piece.
        yield Path(variant.body[-1], None, ink, _CONTOUR)
    if not plain:
        yield Path(variant.blush, _BLUSH)
    yield Path(variant.white, WHITE, ink, _DETAIL)
    yield Path(variant.lines, None, ink, _DETAIL)
    yield Path(variant.dark, ink)
