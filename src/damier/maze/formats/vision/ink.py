"""Telling ink from paper, whatever the light, and walls from coloured marks.

The paper's own colour at each place is a morphological closing of the picture, which
wipes out every stroke narrower than its window. Ink is the share of that light which a
pixel absorbs. So shadows, and a table round the sheet, are not ink.
"""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from damier.maze.formats.colours import END_COLOURS, greenness
from damier.maze.formats.vision.arrays import Pixels, square

FAINTEST = 28
"""The least ink, out of 255, that is not taken for the grain of the paper."""
COLOURED = 60
"""The least difference between channels that makes a colour."""

_WINDOWS = (1 / 36, 1 / 4)  # Of the picture. The first follows shadows more closely.
_DARKEST_PAPER = 70  # Below it, dividing would only magnify noise.


class Ink(NamedTuple):
    """One way to see a picture. All values are out of 255."""

    walls: Pixels
    """How much of the walls' ink each pixel has."""
    absorbed: Pixels
    """How much red, green and blue it absorbs, as a share of what the walls do."""
    paper: Pixels
    """How bright the paper is there."""
    colours: Pixels
    """Its own colour, on a ground made pure white, or black."""
    window: int
    """Strokes of this width, or more, were taken for paper."""


def separations(photo: Pixels) -> Iterator[Ink]:
    """Yield ways to see an RGB picture, the likeliest first."""
    windows = [max(15, round(share * max(photo.shape))) for share in _WINDOWS]
    if np.median(photo[::8, ::8]) > 240:  # No shadow: large marks had best stay whole.
        windows.reverse()
    seen = []
    for window in windows:
        seen.append(_ink(photo, window))
        yield seen[-1]
    for ink in seen:
        if (tinted := _relative_to_tint(ink)) is not None:
            yield ink._replace(walls=_walls(tinted), absorbed=tinted)
    if np.median(photo[::8, ::8]) < 100:  # Light lines on a dark ground.
        ink = _ink(~photo, max(windows))
        yield ink._replace(colours=ink.absorbed)


def _ink(photo: Pixels, window: int) -> Ink:
    step = 1 + window // 80
    smooth = cv2.blur(photo, (3, 3))  # Or the brightest noise would stand for paper.
    coarse = cv2.dilate(smooth, square(step))[::step, ::step] if step > 1 else smooth
    paper = cv2.morphologyEx(coarse, cv2.MORPH_CLOSE, square(window // step))
    paper = cv2.resize(paper, photo.shape[1::-1])
    paper = cv2.erode(paper, square(step + 2))  # Or a shadow's edge would be a line.
    lost = cv2.subtract(paper, photo)
    absorbed: Pixels = cv2.divide(lost, np.maximum(paper, _DARKEST_PAPER), scale=255)
    brightness = np.maximum.reduce(cv2.split(paper))
    return Ink(_walls(absorbed), absorbed, brightness, ~absorbed, window)


def _walls(absorbed: Pixels) -> Pixels:
    """Keep what absorbs all three channels alike."""
    red, green, blue = cv2.split(absorbed)
    least = cv2.min(cv2.min(red, green), blue)
    colour = cv2.max(cv2.max(red, green), blue) - least
    walls = cv2.addWeighted(least, 1, cv2.subtract(colour, np.full(1, 25.0)), -1, 0)
    grain = float(np.percentile(walls[::7, ::7], 35))
    walls = cv2.subtract(walls, np.full(1, min(grain, FAINTEST)))
    return _without_flat_grey(walls)


def _relative_to_tint(ink: Ink) -> Pixels | None:
    """Rescale the channels so that the commonest ink is grey, if it has a colour."""
    absorbed = ink.absorbed
    some = absorbed[::5, ::5].reshape(-1, 3)
    some = some[np.ptp(some, axis=1) > COLOURED / 2]
    if len(some) < absorbed.size / 75 / 1000:
        return None
    usual = np.median(some, axis=0)
    tint = usual + 1
    tint /= tint.max()
    # A channel that the tint lets through says nothing: the strongest stands for it.
    mixing = np.zeros((3, 3))
    for channel, share in enumerate(tint):
        told = channel if share > 0.4 else tint.argmax()
        mixing[channel, told] = 1 / tint[told]
    tinted = cv2.transform(absorbed, mixing)
    if abs(greenness(255 - usual)) <= END_COLOURS / 2:  # Then red or green is no wall.
        tinted[abs(greenness(ink.colours)) > END_COLOURS] = 0
    return tinted


def _without_flat_grey(walls: Pixels) -> Pixels:
    """Drop an even grey among black walls: it is a route, printed without colour."""
    flat = cv2.morphologyEx(walls, cv2.MORPH_GRADIENT, square(3)) < 3
    grey = (flat & (walls > 64) & (walls < 176)).view(np.uint8)
    if not 0 < np.count_nonzero(grey) < 2 * np.count_nonzero(walls > 216):
        return walls
    route = (cv2.dilate(grey, square(7)) > 0) & (walls < 176)
    return np.where(route, np.uint8(0), walls)
