"""Finding a maze's start and exit, from its gates and from the marks on it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from damier.maze.formats.colours import END_COLOURS, greenness
from damier.maze.formats.vision.arrays import Pixels, contours
from damier.maze.formats.vision.figures import Cutout

Ends = tuple[complex | None, complex | None]
_START, _EXIT = 0, 1


class Mark(NamedTuple):
    """A spot of colour, or a dot, a star or an arrow in the walls' own ink."""

    place: complex
    end: int
    inside: bool


def find_ends(figure: Cutout, gates: Sequence[complex]) -> Ends:
    """Return the start and the exit, if plain. The gates are in reading order."""
    marks = _coloured_marks(figure) or _plain_marks(figure, gates)
    at_gates = _nearest_to_gates(figure, marks, gates)
    within = [mark for mark in marks if _gate_of(figure, mark, gates) is None]
    places = (
        [gate for gate, mark in at_gates.items() if mark.end == end]
        or [mark.place for mark in within if mark.end == end and mark.inside]
        for end in (_START, _EXIT)
    )
    start, exit_ = (each[0] if len(each) == 1 else None for each in places)
    if start is not None and exit_ is not None and start != exit_:
        return start, exit_
    if len(gates) == 2:  # Then a lone mark within is a token.
        backwards = start != exit_ and (start == gates[1] or exit_ == gates[0])
        return (gates[1], gates[0]) if backwards else (gates[0], gates[1])
    if len(gates) == 1 and start in (None, gates[0]):
        return gates[0], None if exit_ == gates[0] else exit_
    return start, gates[0] if len(gates) == 1 else exit_


def _nearest_gate(gates: Sequence[complex], place: complex) -> complex:
    return min(gates, key=lambda gate: abs(gate - place), default=np.inf)


def _gate_of(figure: Cutout, mark: Mark, gates: Sequence[complex]) -> complex | None:
    gate = _nearest_gate(gates, mark.place)
    reach = 0.8 * figure.corridor if mark.inside else _reach(figure)
    return gate if abs(gate - mark.place) < reach else None


def _nearest_to_gates(
    figure: Cutout, marks: Sequence[Mark], gates: Sequence[complex]
) -> dict[complex, Mark]:
    """Return the one mark that counts at each gate: a picture may stand beyond it."""
    nearest = {}
    for gate in gates:
        if own := [mark for mark in marks if _gate_of(figure, mark, gates) == gate]:
            distances = [abs(mark.place - gate) for mark in own]
            nearest[gate] = own[np.argmin(distances)]
    return nearest


def loose_spots(figure: Cutout) -> Pixels:
    """Return the mask of the blots that stand free in a corridor: they are no walls."""
    _count, labels, stats, _middles = cv2.connectedComponentsWithStats(figure.strokes)
    sides = stats[:, 2:4]
    small = sides.max(axis=1) < max(1.6 * figure.corridor, max(labels.shape) / 28)
    stout = sides.min(axis=1) > max(1.5 * figure.stroke, figure.corridor / 4, 4)
    stout &= stats[:, 4] > 0.3 * sides.max(axis=1) ** 2
    stout &= stats[:, 4] > 1.2 * figure.stroke * sides.max(axis=1)
    return np.asarray((small & stout).view(np.uint8).take(labels))


def _coloured_marks(figure: Cutout) -> list[Mark]:
    """Return the green and the red spots. A route is too long to be one."""
    hue = cv2.blur(greenness(figure.colours), (3, 3))
    some = np.s_[::2, ::2]
    walls = hue[some][(figure.strokes[some] & figure.outline[some]) > 0]
    own = np.median(walls) if len(walls) else 0
    longest = max(2.2 * figure.corridor, max(hue.shape) / 20)
    return [
        Mark(place, end, _is_inside(figure, place))
        for end, sign in enumerate((1, -1))
        if sign * own <= END_COLOURS / 2  # The walls' own colour marks nothing.
        for blob in contours(sign * hue > END_COLOURS)
        if cv2.contourArea(blob) > (figure.corridor / 6) ** 2
        and max(cv2.boundingRect(blob)[2:]) < longest
        for place in [_centroid(blob)]
    ]


def _plain_marks(figure: Cutout, gates: Sequence[complex]) -> list[Mark]:
    """Return a dot as the start and a star as the exit, and arrows by their way."""
    marks, areas = [], {}
    for blob in contours(loose_spots(figure)):
        area, place = cv2.contourArea(blob), _centroid(blob)
        convex = area > 0.88 * cv2.contourArea(cv2.convexHull(blob))
        gate = _nearest_gate(gates, place)
        if _is_inside(figure, place) and abs(gate - place) > 1.3 * figure.corridor:
            marks.append(Mark(place, _START if convex else _EXIT, True))
        elif abs(gate - place) < _reach(figure) and not convex:
            end = _START if _points_at(blob, gate) else _EXIT
            areas[Mark(place, end, False)] = area
    if len(marks) > 2:  # Letters, or drawings.
        marks = []
    arrows = [
        mark
        for gate, mark in _nearest_to_gates(figure, [*areas], gates).items()
        if _stands_alone(mark, areas, gate)
    ]
    sizes = [areas[arrow] for arrow in arrows]
    # Anything but two like shapes, one in and one out, may well be letters.
    paired = sorted(arrow.end for arrow in arrows) == [_START, _EXIT]
    return marks + arrows if paired and min(sizes) > 0.8 * max(sizes) else marks


def _stands_alone(mark: Mark, marks: Iterable[Mark], gate: complex) -> bool:
    """Tell a gate's own mark from a caption's letter, whose neighbours are as near."""
    near = 1.3 * abs(mark.place - gate)
    return all(abs(other.place - gate) > near for other in marks if other != mark)


def _reach(figure: Cutout) -> float:
    """Return how far outside a gate its mark may stand."""
    return max(3 * figure.corridor, max(figure.ink.shape) / 12)


def _points_at(arrow: Pixels, target: complex) -> bool:
    """Tell if an arrow's head is its end nearer a point: the head is wider."""
    corners, place = arrow[:, 0] @ np.array([1, 1j]), _centroid(arrow)
    along = ((corners - place) / (target - place)).real
    across = abs(((corners - place) / (target - place)).imag)
    half = (along.max() - along.min()) / 2
    middle = along.min() + half
    ahead, behind = (
        across[(sign * (along - middle) > 0.25 * half)].max(initial=0)
        for sign in (1, -1)
    )
    return bool(ahead > behind)


def _centroid(blob: Pixels) -> complex:
    moments = cv2.moments(blob)
    if not moments["m00"]:
        return complex(*blob[0, 0])
    return complex(moments["m10"], moments["m01"]) / moments["m00"]


def _is_inside(figure: Cutout, place: complex) -> bool:
    return bool(figure.outline[round(place.imag), round(place.real)])
