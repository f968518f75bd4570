"""Finding what may be a maze, among captions, columns of text and the sheet's edges.

A maze's walls are a few long connected strokes, a corridor apart. Letters are short
ones, and a frame is hollow.
"""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from damier.maze.formats.vision.arrays import (
    Pixels,
    Points,
    contours,
    distance_to,
    filled,
    largest_part,
    ridge_widths,
    square,
)
from damier.maze.formats.vision.ink import FAINTEST, Ink

_MAX_SEEDS = 24
_MAX_FAILURES = 3  # A stroke that makes no figure counts for half.
_MIN_SIDE = 1 / 14  # Of the picture.
_DARKEST_SHADOW = 0.3  # As a share of the usual light on a figure.
_MARGIN = 4  # In corridors: it holds the arrows, and leaves room for a closing.


class Cutout(NamedTuple):
    """A part of a picture, cut out with a margin."""

    origin: complex
    """Where its first pixel is among those of the ink."""
    scale: float
    """The side of its pixels, in those of the picture."""
    ink: Pixels
    absorbed: Pixels
    colours: Pixels
    strokes: Pixels
    """The mask of all the ink, whether or not it is the figure's."""
    covered: Pixels
    """Where something dark lies on it, too wide to have been taken for ink."""
    outline: Pixels
    """The mask of the figure and of all within it, its gates bridged."""
    corridor: float
    stroke: float
    """The usual width of a corridor, and of a wall."""

    @property
    def purity(self) -> float:
        """The share of its strokes' colour that counts as ink: low for another tint."""
        own = np.nonzero(self.strokes[::2, ::2] & self.outline[::2, ::2])
        colour = self.absorbed[::2, ::2][own].max(axis=1)
        return float(self.ink[::2, ::2][own].sum() / (1 + colour.sum()))

    def in_picture(self, points: Points) -> Points:
        """Return where points are in the picture, whose top left corner is 0."""
        return (points + self.origin + 0.5 + 0.5j) * self.scale


def _are_even(widths: Pixels) -> bool:
    """Tell whether there are some widths, and most of them are alike."""
    if len(widths) < 8:
        return False
    narrow, wide = np.percentile(widths, [25, 75])
    return bool(wide < 2.4 * narrow + 2)


class FigureFinder:
    """Yields figures, the one with the most ink first. Say which to `keep`."""

    def __init__(self, ink: Ink, scale: float) -> None:
        self._ink, self._scale = ink, scale
        smooth = cv2.GaussianBlur(ink.walls, (3, 3), 0.6)
        darkest = cv2.dilate(smooth, square(min(ink.window // 2, 31)))
        strokes = ((smooth > darkest // 5 * 2) & (smooth > FAINTEST)).view(np.uint8)
        _count, self._labels, stats, _middles = cv2.connectedComponentsWithStats(
            strokes
        )
        self._boxes, self._extents = stats[:, :4], stats[:, 2:4].max(axis=1)
        self._extents[0] = 0
        some = np.s_[::2, ::2]
        weights = np.square(smooth[some], dtype=np.float32).ravel()
        self._weights = np.bincount(self._labels[some].ravel(), weights, len(stats))
        self._darkness = np.sqrt(4 * self._weights / stats[:, cv2.CC_STAT_AREA].clip(1))
        self._weights[self._extents < _MIN_SIDE * max(smooth.shape)] = 0
        self._weights[stats[:, 2:4].min(axis=1) < self._extents / 12] = 0
        self._failures = 0.0
        self._tried: set[tuple[int, ...]] = set()
        self._members = np.zeros(0, np.intp)

    def __iter__(self) -> Iterator[Cutout]:
        for seed in np.argsort(-self._weights)[:_MAX_SEEDS]:
            if self._failures >= _MAX_FAILURES:
                return
            if not self._weights[seed]:
                continue
            figure = self._grown(seed)
            self._failures += 1 if figure else 0.5
            if figure:
                yield figure

    def keep(self) -> None:
        """Take the last figure for a maze: only its peers are still worth a look."""
        self._failures -= 1
        self._weights[self._weights < self._weights[self._members].max() / 5] = 0
        self._weights[self._members] = 0

    def _grown(self, seed: int) -> Cutout | None:
        """Return the figure that a stroke is part of, if it encloses corridors."""
        left, top, width, height = self._boxes[seed]
        box = np.s_[top : top + height, left : left + width]
        own = self._labels[box] == seed
        hull = filled([cv2.convexHull(np.vstack(contours(own)))], own)
        some = np.s_[::4, ::4]
        paper = self._ink.absorbed[box][some][hull[some] > own[some]].max(axis=1)
        if not len(paper) or np.percentile(paper, 20) > self._darkness[seed] / 4:
            return None  # A texture, where there should be bare paper between lines.
        if self._is_frame(own):
            return None
        self._dark = (self._darkness > 0.4 * self._darkness[seed]).view(np.uint8)
        self._dark[0] = 0
        hull = cv2.erode(hull, square(5), borderValue=[0])  # Its rim is no corridor.
        corridors = ridge_widths(distance_to(self._dark.take(self._labels[box])), hull)
        walls = ridge_widths(
            distance_to(np.pad(~own, 1, constant_values=1)), np.ones(1)
        )
        if not (_are_even(corridors) and _are_even(walls)):
            return None
        corridor, stroke = float(np.median(corridors)), float(np.median(walls))
        if stroke > 0.45 * self._ink.window or not 1.5 < corridor < max(own.shape) / 2:
            return None
        if stroke > 2 * corridor:
            return None
        self._members = self._neighbours(seed, corridor)
        if (key := tuple(self._members.tolist())) in self._tried:
            return None
        self._tried.add(key)
        return self._cut_out(corridor, stroke)

    @staticmethod
    def _is_frame(own: Pixels) -> bool:
        """Tell a closed stroke that has nothing branching from it."""
        outer = contours(own)[0]
        hull = cv2.convexHull(outer)
        if cv2.contourArea(outer) < 0.9 * cv2.contourArea(hull):
            return False
        both = cv2.findContours(
            own.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE
        )
        length = sum(cv2.arcLength(each, True) for each in both[0])
        return length < 2.3 * cv2.arcLength(hull, True)

    def _neighbours(self, seed: int, corridor: float) -> Pixels:
        """Return the long strokes that a chain of corridors links to one."""
        long = self._extents > max(1.8 * corridor, self._extents[seed] / 12)
        long &= self._darkness > 0.6 * self._darkness[seed]
        for label in np.flatnonzero(long & (self._extents > 1.2 * self._extents[seed])):
            left, top, width, height = self._boxes[label]
            own = self._labels[top : top + height, left : left + width] == label
            straight = min(cv2.minAreaRect(contours(own)[0])[1]) < corridor / 2
            long[label] = not (straight or self._is_frame(own))
        long[seed], step = True, max(1, int(corridor / 8))
        mask = cv2.dilate(long.view(np.uint8).take(self._labels), square(step))
        near = distance_to(mask[::step, ::step]) * step < 0.9 * corridor
        groups = cv2.connectedComponents(near.view(np.uint8))[1]

        def group_of(label: int) -> int:
            left, top = self._boxes[label, :2]
            x = left + (self._labels[top, left:] == label).argmax()
            return int(groups[top // step, x // step])

        group = group_of(seed)
        linked = [n for n in np.flatnonzero(long).tolist() if group_of(n) == group]
        return self._without_outliers(np.array(linked), self._extents[seed])

    def _without_outliers(self, labels: Pixels, extent: int) -> Pixels:
        """Drop the small strokes that stand clear of the large: a picture by a gate."""
        low = self._boxes[labels, :2]
        high = low + self._boxes[labels, 2:]
        large = self._extents[labels] > extent / 2
        overlap = (low <= high[large].max(axis=0)) & (high >= low[large].min(axis=0))
        return np.asarray(labels[overlap.all(axis=1)])

    def _cut_out(self, corridor: float, stroke: float) -> Cutout:
        boxes, margin = self._boxes[self._members], round(_MARGIN * (corridor + 2))
        low = boxes[:, :2].min(axis=0) - margin
        high = (boxes[:, :2] + boxes[:, 2:]).max(axis=0) + margin
        (left, top), (right, bottom) = low.tolist(), high.tolist()

        def cut(pixels: Pixels) -> Pixels:
            part = pixels[max(top, 0) : bottom, max(left, 0) : right]
            beyond = -top, bottom - pixels.shape[0], -left, right - pixels.shape[1]
            above, below, before, after = (max(0, each) for each in beyond)
            return cv2.copyMakeBorder(
                part, above, below, before, after, cv2.BORDER_CONSTANT
            )

        member = np.zeros(len(self._boxes), np.uint8)
        member[self._members] = 1
        radius = 1.5 * corridor + 1
        labels = cut(self._labels)
        far = distance_to(member.take(labels)) > radius
        # The outside is where a disc can roll to from the margin.
        outside = ~filled(contours(~far), far).view(np.bool_)
        outline = largest_part(distance_to(outside) > radius).view(np.uint8)
        ink, absorbed, paper, colours = map(cut, self._ink[:4])
        usual = (
            np.median(paper[::4, ::4][outline[::4, ::4] > 0])
            if outline[::4, ::4].any()
            else 0
        )
        covered = (paper < _DARKEST_SHADOW * usual) & (outline > 0)
        parts = ink, absorbed, colours, self._dark.take(labels), covered
        return Cutout(
            complex(left, top), self._scale, *parts, outline, corridor, stroke
        )
