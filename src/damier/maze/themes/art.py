"""The notation in which the themes are drawn, and its painting.

A picture fills the square from -50 to 50, with y downwards. It is a list of layers,
one to a line; an indented line continues the one above. A layer is some words, then
its shapes, which merge under one contour.

    grey, pink...  A colour of `COLOURS`; white in line art. A number after it draws
                   the shapes as tubes of that width, such as a tail.
    tint           With a colour: no contour, and nothing at all in line art.
    line, ink      A fine line; a solid dark shape.
    eye, cheek     A dark shape with a glint; a blush.
    mirror         On both sides of the vertical axis.
    inside         Cut to the last coloured layer that is not itself `inside`.
    at X Y ANGLE   No layer: it moves and turns those that follow.

The shapes are SVG's absolute M, L, Q, C and Z, and also

    O x y radius               E x y across down [angle]
    R x y width height radius  S x y radius (a star)
"""

import re
import textwrap
from collections.abc import Iterator
from functools import cache

import numpy as np

from damier.picture.drawing import Group, Path, Shape
from damier.picture.outline import Outline, circle, join, polyline, rectangle
from damier.picture.palette import BLACK, INK, WHITE

SIDE = 100
COLOURS = {
    "white": WHITE,
    "cream": "#fdeccb",
    "yellow": "#ffd550",
    "gold": "#f2b134",
    "orange": "#f79540",
    "red": "#ec5f4f",
    "pink": "#f9b4c0",
    "rose": "#f27d8d",
    "lilac": "#d3bcec",
    "purple": "#a678cc",
    "sky": "#c4e6f8",
    "blue": "#6cb0ec",
    "teal": "#52c3b4",
    "lime": "#b4df78",
    "green": "#6cbd5f",
    "tan": "#e6b57c",
    "brown": "#b47c4e",
    "silver": "#dde3ec",
    "grey": "#b3bdcd",
}

_CONTOUR, _DETAIL = 2.1, 1.8


@cache
def painted(
    picture: str, plain: bool = False, flipped: bool = False
) -> tuple[Shape, ...]:
    """Return a picture's shapes, in colour or as line art."""
    shapes: list[Shape] = []
    x, y, angle, beneath = 0.0, 0.0, 0.0, None
    for layer in re.split(r"\n(?! )", textwrap.dedent(picture).strip()):
        head, *figures = re.split("(?=[MOERS])", layer)
        words = head.split()
        if words[0] == "at":
            x, y, angle = map(float, words[1:])
            continue
        outlines = [*map(_outline, figures)]
        if "mirror" in words:
            outlines += [each.scaled(-1, 1) for each in outlines]
        outlines = [each.turned(angle).moved(x, y) for each in outlines]
        if flipped:
            outlines = [each.scaled(-1, 1) for each in outlines]
        paths = [*_paths(words, outlines, plain)]
        if "inside" in words:
            shapes += [Group(paths, clip=beneath)] if paths else []
            continue
        shapes += paths
        if words[0] in COLOURS:
            beneath = join(outlines)
    return tuple(shapes)


def _paths(words: list[str], outlines: list[Outline], plain: bool) -> Iterator[Path]:
    ink, whole = BLACK if plain else INK, join(outlines)
    match [word for word in words if word not in ("mirror", "inside")]:
        case ["line"]:
            yield Path(whole, None, ink, _DETAIL)
        case ["ink"]:
            yield Path(whole, ink)
        case ["eye"]:
            yield Path(whole, ink)
            yield Path(join(map(_glint, outlines)), WHITE)
        case ["cheek" | "tint", *_] if plain:
            pass
        case ["cheek"]:
            yield Path(whole, COLOURS["rose"])
        case ["tint", colour]:
            yield from (Path(outline, COLOURS[colour]) for outline in outlines)
        case [colour, width]:
            yield Path(whole, None, ink, float(width) + 2 * _CONTOUR)
            yield Path(whole, None, WHITE if plain else COLOURS[colour], float(width))
        case [colour]:
            # The fills hide the contour's inner half, and so every seam.
            seen = _DETAIL if "inside" in words else _CONTOUR
            yield Path(whole, None, ink, 2 * seen)
            for outline in outlines:
                yield Path(outline, WHITE if plain else COLOURS[colour])
        case _:
            raise ValueError(f"no such layer: {words}")


def _glint(eye: Outline) -> Outline:
    low, high = eye.points.min(axis=0), eye.points.max(axis=0)
    x, y = low + (high - low) * (0.64, 0.33)
    return circle(x, y, 0.18 * min(high - low))


def _outline(figure: str) -> Outline:
    match figure[0], _numbers(figure):
        case "O", [x, y, radius]:
            return circle(x, y, radius)
        case "E", [x, y, across, down, *angle]:
            return circle(0, 0, 1).scaled(across, down).turned(sum(angle)).moved(x, y)
        case "R", [x, y, width, height, radius]:
            return rectangle(x, y, width, height, radius)
        case "S", [x, y, radius]:
            tips = -1j * np.exp(0.2j * np.pi * np.arange(10)) * np.tile([1, 0.52], 5)
            return polyline(tips.view(np.float64) * radius, closed=True).moved(x, y)
    verbs, points = "", np.empty((0, 2))
    for verb, numbers in re.findall("([MLQCZ])([^MLQCZ]*)", figure):
        added = np.reshape(_numbers(numbers), (-1, 2))
        if verb == "Q":
            first, last = (np.array([points[-1], added[1]]) + 2 * added[0]) / 3
            verb, added = "C", np.array([first, last, added[1]])
        verbs, points = verbs + verb, np.concatenate([points, added])
    return Outline(verbs, points)


def _numbers(text: str) -> list[float]:
    return [*map(float, re.findall(r"-?\d*\.?\d+", text))]
