"""Reading walls along a registered grid, and finding the maze that they enclose.

Tables here are laid out as codes are: cells at odd places, and walls between them.
"""

from typing import NamedTuple

import cv2
import numpy as np

from damier.maze.formats.pixels import are_narrow
from damier.maze.formats.vision.arrays import (
    Pixels,
    Points,
    distance_to,
    largest_part,
    sample,
    square,
)
from damier.maze.formats.vision.figures import Cutout
from damier.maze.formats.vision.registration import Registration

_WALL, _OPEN = 0.55, 0.36  # Shares of the ink of the walls nearby.
_MAX_GAPS = 6
_MIN_POSTS = 0.85  # The share of crossings that some wall reaches.
_MIN_CELLS_ACROSS = 3


class FloorPlan(NamedTuple):
    """The walls of a maze, cropped to it."""

    solid: Pixels
    corners: Points
    doubts: Points
    """Where there may or may not be a wall."""
    crisp: bool
    """Whether every wall is beyond any doubt, as in a drawing."""


def read_plan(figure: Cutout, grid: Registration) -> FloorPlan | None:
    """Return the maze on a grid, or `None` if no outer wall goes round one."""
    pitch = float(np.median(abs(np.diff(grid.corners))))
    near = distance_to(figure.outline) < 3 + figure.corridor / 6
    ink = cv2.GaussianBlur(figure.ink, (0, 0), max(0.3, pitch / 20))
    if grid.blocks:
        plan = _blocks(ink * near, grid.corners)
    else:  # The figure alone says where the maze ends, but all the ink what is in it.
        inside = _enclosed(_sampled(ink * near, grid)[0])
        plan = None if inside is None else _thin_walls(ink, grid, inside)
    if plan is None:
        return None
    inner = plan.corners[1:-1, 1:-1]
    hidden = inner[sample(figure.covered.view(np.uint8), inner) > 0]
    return plan._replace(doubts=np.append(plan.doubts, hidden))


def _blocks(ink: Pixels, corners: Points) -> FloorPlan | None:
    down, along = np.gradient(corners)
    offsets = 0.35, 0.5, 0.65
    places = [corners + a * along + b * down for a in offsets for b in offsets]
    values = np.stack([sample(ink, each) for each in places])[:, :-1, :-1]
    mean = values.mean(axis=0)
    values /= _level(mean, 7)
    share = values.mean(axis=0)
    solid = share > 0.5
    doubtful = np.where(solid, values.min(axis=0) < 0.5, share > _OPEN)
    lines = [np.flatnonzero(solid.mean(axis=axis) > 0.4) for axis in (1, 0)]
    if min(map(len, lines)) < 2:
        return None
    (top, bottom), (left, right) = ((each[0], each[-1] + 1) for each in lines)
    box = np.s_[top:bottom, left:right]
    if min(solid[box].shape) < 5 or solid[box].sum() < 0.98 * solid.sum():
        return None
    # Corridors several blocks wide are those of thin walls, on a coarser grid.
    if _gap_count(solid[box]) > _MAX_GAPS or not are_narrow(~solid[box]):
        return None
    doubts = places[4][box][doubtful[box]]
    crisp = bool((abs(share[box] - 0.5) > 0.4).all())
    return FloorPlan(
        solid[box], corners[top : bottom + 1, left : right + 1], doubts, crisp
    )


def _sampled(ink: Pixels, grid: Registration) -> tuple[Pixels, ...]:
    """Return where there is wall, where that is in doubt, its ink, and its place."""
    corners = grid.corners
    shape = 2 * corners.shape[0] - 1, 2 * corners.shape[1] - 1
    least, mean = np.zeros((2, *shape), np.float32)
    places = np.zeros(shape, np.complex128)
    for turned in (False, True):
        lines, *tables = (
            each.T if turned else each for each in (corners, least, mean, places)
        )
        for table, values in zip(
            tables, _along_rows(ink, lines, grid.thickness), strict=True
        ):
            table[::2, 1::2] = values
    solid = least > _WALL
    doubtful = ~solid & ((least > _OPEN) | (mean > _WALL))
    solid[::2, ::2] = cv2.dilate(solid.view(np.uint8), square(3))[::2, ::2]
    return solid, doubtful, least, places


def _thin_walls(ink: Pixels, grid: Registration, inside: Pixels) -> FloorPlan | None:
    solid, doubtful, least, places = _sampled(ink, grid)
    left, top, width, height = cv2.boundingRect(inside.view(np.uint8))
    if min(width, height) < _MIN_CELLS_ACROSS:
        return None
    own = _with_walls(inside)
    if solid[::2, ::2][own[::2, ::2]].mean() < _MIN_POSTS:
        return None  # The true cells are larger.
    solid[1::2, 1::2] = ~inside
    box = np.s_[2 * top : 2 * (top + height) + 1, 2 * left : 2 * (left + width) + 1]
    return FloorPlan(
        (solid | ~own)[box],
        grid.corners[top : top + height + 1, left : left + width + 1],
        places[doubtful & own],
        bool((abs(least[own] - 0.5) > 0.35).all()),
    )


def _along_rows(ink: Pixels, corners: Points, thickness: float) -> list[Pixels]:
    """Return the least and the mean ink of each wall along a row, and its middle."""
    along, down = np.diff(corners), np.gradient(corners, axis=0)[:, :-1]
    clear = min(0.2 + thickness / 2, 0.42)  # Of the walls that cross at each end.
    values = np.array(
        [
            [
                sample(ink, corners[:, :-1] + share * along + aside * down)
                for aside in np.linspace(-0.12, 0.12, 5)
            ]
            for share in np.linspace(clear, 1 - clear, 7)
        ]
    ).max(axis=1)
    values /= _level(np.median(values, axis=0), 5)
    return [values.min(axis=0), values.mean(axis=0), corners[:, :-1] + along / 2]


def _level(values: Pixels, window: int) -> Pixels:
    """Return how dark the walls are round each place: blur and glare vary."""
    usual = np.median(values[values >= values.max() / 3])
    darkest = cv2.dilate(values, square(window))
    walls = (values > np.maximum(darkest, usual) * 0.4).astype(np.float32)
    total, count = (
        cv2.blur(each, (window, window)) for each in (values * walls, walls)
    )
    return np.asarray((total + 0.02 * usual + 1e-6) / (count + 0.02))


def _enclosed(solid: Pixels) -> Pixels | None:
    """Return the cells of the maze: a rectangle, or else any shape with two gates."""
    posts = solid[::2, ::2]
    tight = posts[:-1, :-1] & posts[1:, :-1] & posts[:-1, 1:] & posts[1:, 1:]
    passable = ~solid
    passable[1::2, 1::2] = ~tight
    passable[::2, ::2] = False
    labels = cv2.connectedComponents(passable.view(np.uint8), connectivity=4)[1]
    inside = labels[1::2, 1::2] != labels[1, 1]
    # A strip that no wall crosses or ends lies between the maze and a printed rule.
    inside &= np.outer(solid[1::2, ::2].any(axis=1), solid[::2, 1::2].any(axis=0))
    inside = largest_part(inside)
    left, top, width, height = cv2.boundingRect(inside.view(np.uint8))
    if not width:
        return None
    box = np.s_[2 * top : 2 * (top + height) + 1, 2 * left : 2 * (left + width) + 1]
    gaps = _gap_count(solid[box])
    rectangle = np.zeros_like(inside)
    rectangle[top : top + height, left : left + width] = True
    cornered = solid[box][:: 2 * height, :: 2 * width].all()
    if gaps > 2 or not cornered:
        passable = ~solid
        passable[1::2, 1::2], passable[::2, ::2] = inside, False
        shape = largest_part(passable)[1::2, 1::2]
        gates = np.count_nonzero(~solid[::2, 1::2][1:-1] & (shape[1:] != shape[:-1]))
        gates += np.count_nonzero(
            ~solid[1::2, ::2][:, 1:-1] & (shape[:, 1:] != shape[:, :-1])
        )
        if gates <= 2 and not (solid & ~_with_walls(shape)).any():
            return shape
    # Walls beyond the rectangle would be a part of the maze that was missed.
    whole = np.count_nonzero(solid) - np.count_nonzero(solid[box]) < 4 * max(
        width, height
    )
    return rectangle if gaps <= _MAX_GAPS and cornered and whole else None


def _with_walls(cells: Pixels) -> Pixels:
    """Return the places of some cells, and of the walls and posts round them."""
    table = np.zeros((2 * cells.shape[0] + 1, 2 * cells.shape[1] + 1), np.uint8)
    table[1::2, 1::2] = cells
    return np.asarray(cv2.dilate(table, square(3)) > 0)


def _gap_count(solid: Pixels) -> int:
    """Count the gaps round a rectangle; a long one counts as several."""
    ring = np.concatenate([solid[0], solid[:, -1], solid[-1, ::-1], solid[::-1, 0]])
    gaps = int(np.count_nonzero(ring & ~np.roll(ring, 1)))
    return max(gaps, int(np.count_nonzero(~ring)) // 3)
