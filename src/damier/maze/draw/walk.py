"""A walk as a smooth line, which keeps to one side where it must pass itself.

Points and directions are complex numbers here. The line has one curve for each
visit to a cell, from where it crosses one side to where it crosses another.
"""

from typing import NamedTuple

import numpy as np

from damier.grid.shapes import Grid
from damier.grid.shapes.base import Cells, Plane, as_plane
from damier.grid.shapes.woven import bridges_of
from damier.maze.draw.bridges import HALF_ROAD
from damier.picture.outline import Outline

_U_TURN_REACH = 0.75
_STEPS_BETWEEN_ARROWS = 7


class Crossing(NamedTuple):
    """A place that a walk goes through, and its direction there."""

    point: complex
    heading: complex


class Track(NamedTuple):
    """For each visit to a cell, its two crossings: `[visit, in or out]`."""

    points: Plane
    headings: Plane


def without_loops(walk: Cells) -> Cells:
    """Return a walk less every stretch that comes back to where it began."""
    cells, from_end = np.unique(walk[::-1], return_index=True)
    if len(cells) == len(walk):
        return walk
    last_visit = len(walk) - 1 - from_end[np.searchsorted(cells, walk)]
    kept, step = [], 0
    while step < len(walk):
        kept.append(step)
        step = int(last_visit[step]) + 1
    return walk[kept]


def track_of(
    grid: Grid, walk: Cells, way_in: Crossing | None, way_out: Crossing | None
) -> Track:
    """Return the visits of a walk of two cells or more, each only the first time.

    Without a way in or out, the walk begins or ends in the middle of its cell.
    """
    padded = np.concatenate([[-1], walk, [-1]])
    # Two neighbours of a cell are told apart by their place modulo a large prime.
    keys = (walk * 65521 + padded[:-2] % 65521) * 65521 + padded[2:] % 65521
    steps = np.sort(np.unique(keys, return_index=True)[1])
    points, headings = np.empty((2, len(steps), 2), np.complex128)
    came, went = steps[1:], steps[:-1]
    entering = grid.crossings(walk[came - 1], walk[came])
    leaving = grid.crossings(walk[went], walk[went + 1])
    points[1:, 0], headings[1:, 0] = map(as_plane, entering)
    points[:-1, 1], headings[:-1, 1] = map(as_plane, leaving)
    first, last = as_plane(grid.centres(walk[[0, -1]]))
    points[0, 0], headings[0, 0] = way_in or (first, headings[0, 1])
    points[-1, 1], headings[-1, 1] = way_out or (last, headings[-1, 0])
    track = Track(points, headings)
    return _on_roads(track, grid, walk[steps]) if len(bridges_of(grid)) else track


def _on_roads(track: Track, grid: Grid, cells: Cells) -> Track:
    """Stop a track at the rails that it passes under, and keep it on a gate's road."""
    middles = as_plane(grid.centres(cells))[:, None]
    outward = track.headings * [-1, 1]
    reach = abs(track.points - middles)
    under = reach > 0.75  # A step under a bridge has its middle a whole cell away.
    under[0, 0] = under[-1, 1] = False
    points = middles + outward * np.where(under, 1 - HALF_ROAD, reach.clip(max=0.5))
    before, after = (
        [track.points[0, 0], points[0, 0]],
        [points[-1, 1], track.points[-1, 1]],
    )
    first, last = np.full(2, track.headings[0, 0]), np.full(2, track.headings[-1, 1])
    return Track(
        np.vstack([before, points, after]), np.vstack([first, track.headings, last])
    )


def in_lane(track: Track, offset: float) -> Track:
    """Shift a track to the side that it turns to most: a wall follower's hand."""
    rightward = (track.headings[:, 1] / track.headings[:, 0]).imag.sum() > 0
    aside = offset * (1j if rightward else -1j)
    return Track(track.points + track.headings * aside, track.headings)


def curves(track: Track) -> Outline:
    """Return a track's line. A run of straight visits is a single stroke."""
    (start, stop), (coming, going) = track.points.T, track.headings.T
    chord, bend = stop - start, abs(np.angle(going / coming))
    straight = bend + abs((chord / coming).imag) < 1e-6
    # These handles make an arc of a circle.
    reach = abs(chord) / (3 * np.cos(bend / 4) ** 2)
    reach[bend > 3.14] = np.maximum(reach[bend > 3.14], _U_TURN_REACH)
    begins = np.append(True, abs(start[1:] - stop[:-1]) > 1e-6)
    ends = ~(straight & np.append(straight[1:] & ~begins[1:], False))
    points = np.stack([start, start + reach * coming, stop - reach * going, stop], 1)
    points = points[np.stack([begins, ~straight, ~straight, ends], axis=1)]
    verbs = np.stack(
        [begins * ord("M"), ends * np.where(straight, ord("L"), ord("C"))], 1
    )
    text = verbs[verbs > 0].astype(np.uint8).tobytes().decode()
    return Outline(text, points.view(np.float64).reshape(-1, 2))


def arrowheads(track: Track, size: float) -> Outline:
    """Return a small triangle every few cells, pointing the way."""
    every = slice(2, -1, _STEPS_BETWEEN_ARROWS)
    tips = np.array([1, -0.7 + 0.8j, -0.7 - 0.8j]) * size
    points = track.points[every, 1:] + track.headings[every, 1:] * tips
    # None where the line breaks off, as it does under a bridge.
    points = points[
        abs(track.points[:, 1] - np.roll(track.points[:, 0], -1))[every] < 0.1
    ]
    return Outline("MLLZ" * len(points), points.view(np.float64).reshape(-1, 2))
