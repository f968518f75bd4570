"""Geometry without colour. The origin is top left, and angles turn clockwise."""

import math
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

Templates = tuple[str, str, str, str]
"""How a format writes `M`, `L`, `C` and `Z`, with `%s` for each number."""

_SMALL_POINTS = 200


@dataclass(frozen=True, eq=False)
class Outline:
    """Pen moves, held in bulk so that a million walls cost no Python objects.

    Each verb uses up rows of `points`: `M` (move) and `L` (line) one, `C` (cubic
    curve) three, and `Z` (close) none.
    """

    verbs: str
    points: NDArray[np.float64]

    def __add__(self, other: "Outline") -> "Outline":
        return join([self, other])

    def moved(self, x: float = 0, y: float = 0) -> "Outline":
        """Return the outline shifted."""
        return Outline(self.verbs, self.points + np.array([x, y]))

    def scaled(self, x: float, y: float | None = None) -> "Outline":
        """Return the outline stretched about the origin; -1 mirrors it."""
        return Outline(self.verbs, self.points * [x, x if y is None else y])

    def turned(self, degrees: float) -> "Outline":
        """Return the outline turned about the origin."""
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        return Outline(self.verbs, self.points @ [[cos, sin], [-sin, cos]])

    def repeated(self, places: ArrayLike) -> "Outline":
        """Return a copy of the outline at each `(x, y)`."""
        shifts = _points(places)
        return Outline(self.verbs * len(shifts), _points(shifts[:, None] + self.points))


def path_formatter(templates: Templates) -> Callable[[Outline], str]:
    """Return what writes the outlines of one document."""
    large = lru_cache(64)(_format)

    def format_path(outline: Outline) -> str:
        is_small = len(outline.points) < _SMALL_POINTS
        return (_format_small if is_small else large)(outline, templates)

    return format_path


def _format(outline: Outline, templates: Templates) -> str:
    rounded = np.rint(outline.points.ravel() * 10_000).astype(np.int64)
    # Grids repeat few coordinates, so each is formatted only once.
    distinct, which = np.unique(rounded, return_inverse=True)
    words = np.array(
        [f"{value:.11g}" for value in (distinct / 10_000).tolist()], object
    )
    pattern = outline.verbs
    for verb, template in zip("MLCZ", templates, strict=True):
        pattern = pattern.replace(verb, template)
    return pattern % tuple(words[which].tolist())


# Tiles, keys and a theme's pictures share their outlines, from one file to the next.
_format_small = lru_cache(4096)(_format)


def _points(values: ArrayLike) -> NDArray[np.float64]:
    return np.asarray(values, np.float64).reshape(-1, 2)


def join(outlines: Iterable[Outline]) -> Outline:
    """Return several outlines as one."""
    parts = [Outline("", _points([])), *outlines]
    verbs = "".join(part.verbs for part in parts)
    return Outline(verbs, np.concatenate([part.points for part in parts]))


def trace(path: str) -> Outline:
    """Read SVG path data made of absolute M, L, C and Z, each verb written out."""
    numbers = re.findall(r"-?\d*\.?\d+", path)
    return Outline("".join(re.findall("[MLCZ]", path)), _points([*map(float, numbers)]))


def polyline(points: ArrayLike, closed: bool = False) -> Outline:
    """Return a line through points."""
    corners = _points(points)
    verbs = "M" + "L" * (len(corners) - 1) + "Z" * closed
    return Outline(verbs if len(corners) else "", corners)


def segments(ends: ArrayLike) -> Outline:
    """Return separate lines, from rows of `x0, y0, x1, y1`."""
    points = _points(ends)
    return Outline("ML" * (len(points) // 2), points)


def arc(x: float, y: float, radius: float, start: float, stop: float) -> Outline:
    """Return part of a circle, between two angles in degrees from the right."""
    count = max(1, math.ceil(abs(stop - start) / 90))
    angles = np.radians(np.linspace(start, stop, count + 1))
    spokes = np.exp(1j * angles)
    handles = spokes * 1j * (4 / 3) * math.tan((angles[1] - angles[0]) / 4)
    curves = np.stack([(spokes + handles)[:-1], (spokes - handles)[1:], spokes[1:]], 1)
    points = np.append(spokes[0], curves) * radius + complex(x, y)
    return Outline("M" + "C" * count, _points(points.view(np.float64)))


_UNIT_CIRCLE = Outline("MCCCCZ", arc(0, 0, 1, 0, 360).points)
_UNIT_CORNERS = join(arc(0, 0, 1, angle, angle + 90) for angle in (180, 270, 0, 90))


def circle(x: float, y: float, radius: float) -> Outline:
    """Return a circle about a point."""
    return _UNIT_CIRCLE.scaled(radius).moved(x, y)


def rectangle(
    x: float, y: float, width: float, height: float, radius: float = 0
) -> Outline:
    """Return a rectangle, its corners rounded by `radius`."""
    left, top = x + radius, y + radius
    right, bottom = x + width - radius, y + height - radius
    corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
    if not radius:
        return polyline(corners, closed=True)
    return Outline(
        "MCLCLCLCZ", _UNIT_CORNERS.points * radius + np.repeat(corners, 4, 0)
    )
