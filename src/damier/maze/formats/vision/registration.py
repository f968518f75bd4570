"""Fitting a square grid to a figure that may be turned, in perspective and curled.

The edges of the walls run towards two vanishing points, which give a homography. Once
it is undone, the edges in the middle of the figure repeat with the grid's period. From
there outwards, a polynomial for each axis is fitted by reweighted least squares, so
that the middle of every wall comes to a whole coordinate.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from damier.maze.formats.vision.arrays import Points, square
from damier.maze.formats.vision.figures import Cutout

Values = NDArray[Any]

_PITCHES = 14, 24  # A figure is rescaled so that a cell has about so many pixels.
_MAX_PIXELS = 16e6
_MAX_POINTS = 5000
_FIRST_CELLS = 70
# The share of the best fit that a period must reach, and how long it may be.
_CHOICES = (0.8, 3), (0.5, 3), (0.8, 1.25)
_TOLERANCE = 0.13  # In cells: how far from its line an edge may lie.
_MIN_ON_GRID = 0.62, 0.4  # Of the edges: with thin walls, and with blocks, which blur.
_BLOCK_THICKNESS = 0.41, 0.62


class Registration(NamedTuple):
    """A grid that covers a figure, with a cell to spare all round."""

    corners: Points
    """`[row, column]`: where its lines cross."""
    blocks: bool
    """Whether walls fill its cells; if not, they lie on its lines."""
    thickness: float
    """Of a wall, in cells."""
    scatter: float
    """The median distance from an edge to its place, in cells."""


class _Axis(NamedTuple):
    """The edges across one axis, from the middle outwards."""

    places: Points
    """With perspective undone, and turned so that the axis is the real one."""
    sides: Values
    """-1/2 where ink begins, and 1/2 where it ends."""


class _Period(NamedTuple):
    """How walls repeat along an axis."""

    length: float
    start: float
    """The middle of some wall."""
    thickness: float
    """As a share of the length."""


class Edges(NamedTuple):
    """Points on the edges of a figure's ink."""

    points: Points
    normals: Points
    density: float
    """How many points stand for a pixel's length."""

    @property
    def are_square(self) -> bool:
        """Whether they mostly run in two directions, at right angles."""
        return len(self.points) >= 100 and abs(np.mean(self.normals**4)) > 0.15


def find_edges(figure: Cutout) -> Edges:
    """Return a figure's edges, by Canny's method."""
    pitch = figure.corridor + figure.stroke
    zoom = float(np.clip(pitch, *_PITCHES)) / pitch
    zoom = min(zoom, max(1, (_MAX_PIXELS / figure.ink.size) ** 0.5))
    near = cv2.dilate(np.minimum(figure.strokes, figure.outline), square(7))
    method = cv2.INTER_AREA if zoom < 1 else cv2.INTER_LINEAR
    ink = cv2.resize(figure.ink * near, None, fx=zoom, fy=zoom, interpolation=method)
    dx, dy = cv2.spatialGradient(cv2.GaussianBlur(ink, (0, 0), 1))
    slopes = np.hypot(dx[::3, ::3], dy[::3, ::3])
    strong = np.percentile(slopes[slopes >= slopes.max() / 10], 90) + 1
    y, x = np.nonzero(cv2.Canny(dx, dy, strong / 4, strong / 3, L2gradient=True))
    normals = dx[y, x] + 1j * dy[y, x]
    points = (x + 1j * y + 0.5 + 0.5j) / zoom - 0.5 - 0.5j
    return Edges(points, normals / abs(normals), zoom)


def registrations(figure: Cutout, edges: Edges) -> Iterator[Registration]:
    """Yield the grids that a figure's walls may lie on, the likeliest first."""
    middle = edges.points.mean()
    reach = np.abs(edges.points - middle).max()
    pitch, points = figure.corridor + figure.stroke, (edges.points - middle) / reach
    order = np.argsort(abs(points - points[abs(points).argmin()]))
    homography, families = _rectification(points[order], edges.normals[order])
    if min(map(np.count_nonzero, families)) < len(points) / 10:
        return
    flat = _projected(np.linalg.pinv(homography), points[order])
    axes = [
        _Axis(places[sides != 0], sides[sides != 0])
        for places, sides in zip((flat, 1j * flat.conj()), families, strict=True)
    ]
    some = _thinned(flat[(families[0] != 0) | (families[1] != 0)])
    first = round(_FIRST_CELLS * pitch * edges.density)
    guesses = [_periods(axis, first, pitch / reach) for axis in axes]
    for guess in dict.fromkeys(zip(*guesses, strict=True)):
        periods, blocks = _as_cells(figure, guess, reach)
        fits = [
            _fit(axis, first, each) for axis, each in zip(axes, periods, strict=False)
        ]
        if not fits:
            continue
        errors = np.concatenate([each[1] for each in fits]) / (1 + blocks)
        on_grid = np.count_nonzero(errors < _TOLERANCE / (1 + blocks / 2)) / len(points)
        cells = fits[0][0](some) + 1j * fits[1][0](1j * some.conj())
        # A fit that has run wild would ask for a grid of any size.
        span = max(np.ptp(cells.real), np.ptp(cells.imag))
        if not (on_grid > _MIN_ON_GRID[blocks] and span < 8 * reach / pitch):
            continue
        corners = _projected(homography, _corners(cells, some)) * reach + middle
        sides = [np.median(abs(np.diff(corners, axis=axis))) for axis in (0, 1)]
        if all(pitch / 4 < side < min(3 * pitch, reach) for side in sides):
            thickness = max(each.thickness for each in periods)
            yield Registration(corners, blocks, thickness, float(np.median(errors)))


def _as_cells(
    figure: Cutout, periods: Sequence[_Period], reach: float
) -> tuple[Sequence[_Period], bool]:
    """Return the periods of the cells, if any fit, and whether walls fill cells."""
    if figure.stroke > 0.75 * reach * min(each.length for each in periods):
        # A wall is a period wide: both its edges are on lines.
        return [
            _Period(length, start - round(width) * length / 2, width - round(width))
            for length, start, width in periods
        ], True
    thickness = np.mean([each.thickness for each in periods])
    if thickness > _BLOCK_THICKNESS[1]:
        return [], False
    # Blur widens a thin wall too, but leaves it pale.
    dark = np.percentile(figure.ink[figure.strokes & figure.outline > 0], 70) > 130
    if dark and thickness > _BLOCK_THICKNESS[0]:
        return [
            _Period(length / 2, start + length / 4, 2 * width - 1)
            for length, start, width in periods
        ], True
    return periods, False


def _thinned(values: Values) -> Values:
    return values[:: len(values) // _MAX_POINTS + 1]


def _rectification(points: Points, normals: Points) -> tuple[Values, list[Values]]:
    """Return the homography from a square-on view, and each axis's `sides` or 0."""
    turn = np.exp(1j * np.angle(np.mean(normals**4)) / 4)
    lines = np.stack([normals.real, normals.imag, -(normals.conj() * points).real], 1)
    vanishing, families = [], []
    for across, along in ((turn, turn * 1j), (turn * 1j, turn)):
        point, some = np.array([along.real, along.imag, 0]), _thinned(lines)
        for spread in (0.4, 0.3, 0.2, 0.2):
            weights = _tukey(some @ point / spread)
            point = np.linalg.eigh(some.T * weights @ some)[1][:, 0]
            point /= (complex(*point[:2]) / along).real or 1
        vanishing.append(point)
        facing = np.sign((normals / across).real)
        families.append(np.where(abs(lines @ point) < 0.35, -facing / 2, 0))
    return np.stack([vanishing[1], vanishing[0], [0, 0, 1]], axis=1), families


def _projected(homography: Values, points: Points) -> Points:
    x, y, w = (
        row[0] * points.real + row[1] * points.imag + row[2] for row in homography
    )
    return np.asarray((x + 1j * y) / np.maximum(w, 0.05))


def _tukey(errors: Values) -> Values:
    """Return Tukey's biweights, which fall to 0 at an error of 1."""
    return np.asarray(np.maximum(1 - errors**2, 0) ** 2)


def _periods(axis: _Axis, count: int, guess: float) -> Iterator[_Period]:
    """Yield the period of the first edges, for each of `_CHOICES`."""
    x, sides = axis.places[:count].real, axis.sides[:count]
    lengths = guess * np.geomspace(0.36, 2.1, 200)
    phases = (2 * np.pi * x / lengths[:, None]).astype(np.float32)
    waves = np.cos(phases) + 1j * np.sin(phases)
    begins, ends = (waves[:, each].sum(axis=1) for each in (sides < 0, sides > 0))
    strength = abs(begins) + abs(ends)
    for share, limit in _CHOICES:
        # Every fraction of the period fits too, so take the longest that fits well.
        allowed = strength * (lengths < limit * guess)
        longest = np.flatnonzero(allowed >= share * allowed.max())[-1]
        low = max(0, longest - 20)
        best = low + strength[low : longest + 1].argmax()
        thickness = float(np.angle(ends[best] * begins[best].conj())) / (2 * np.pi) % 1
        start = float(np.angle(begins[best])) / (2 * np.pi) + thickness / 2
        yield _Period(lengths[best], start * lengths[best], thickness)


def _terms(places: Points, degree: int) -> Values:
    """Return `[point, term]`: 1, x, y, then the monomials of each higher degree."""
    x, y = (np.vander(part, degree + 1, True) for part in (places.real, places.imag))
    powers = [(n - k, k) for n in range(degree + 1) for k in range(n + 1)]
    return np.stack([x[:, i] * y[:, j] for i, j in powers], axis=1)


def _fit(
    axis: _Axis, count: int, first: _Period
) -> tuple[Callable[[Points], Values], Values]:
    """Return the function from places to cells, and each edge's error in cells."""
    period, start, thickness = first
    degree = int(np.clip(2 + 0.2 / period, 2, 6))

    def terms(places: Points, sides: Values) -> Values:
        return np.column_stack([-sides, _terms(places, degree)])

    factors = np.zeros(1 + (degree + 1) * (degree + 2) // 2)
    factors[:3] = thickness, -start / period, 1 / period
    # Without evidence, the grid does not bend.
    stiffness = np.diag(np.where(np.arange(len(factors)) > 3, 30 * period**2, 1e-6))
    prior, rounds = factors.copy(), 2
    while rounds:
        table = terms(_thinned(axis.places[:count]), _thinned(axis.sides[:count]))
        for _again in range(2):
            cells = table @ factors
            errors = np.rint(cells) - cells
            weighted = table.T * _tukey(errors / 0.3)
            pull = weighted @ errors - stiffness @ (factors - prior)
            factors += np.linalg.solve(weighted @ table + stiffness, pull)
        rounds -= count >= len(axis.sides)
        count = round(count * 1.5)
    cells = terms(_thinned(axis.places), _thinned(axis.sides)) @ factors
    errors = np.resize(abs(np.rint(cells) - cells), len(axis.sides))
    return lambda places: _terms(places, degree) @ factors[1:], errors


def _corners(cells: Points, places: Points) -> Points:
    """Return the places of whole coordinates, given those of some others."""
    rows, cols = (
        np.arange(round(part.min()) - 1, round(part.max()) + 2)
        for part in (cells.imag, cells.real)
    )
    middle, reach = cells.mean(), max(len(rows), len(cols)) / 2
    degree = int(np.clip(3 + reach / 5, 3, 7))
    known = _terms((cells - middle) / reach, degree)
    wanted = _terms(((cols + 1j * rows[:, None]).ravel() - middle) / reach, degree)
    plane = np.linalg.lstsq(known[:, :3], places)[0]
    bends = places - known[:, :3] @ plane
    bend = wanted @ np.linalg.solve(
        known.T @ known + 1e-3 * np.eye(known.shape[1]), known.T @ bends
    )
    # Far from any wall a polynomial runs wild, and could fold back onto the figure.
    bend /= np.maximum(1, abs(bend) / (1.5 * abs(bends).max() + 1e-9))
    return np.asarray(wanted[:, :3] @ plane + bend).reshape(len(rows), len(cols))
