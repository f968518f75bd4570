"""Pictures as arrays, and the operations on them that several steps share."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[Any]
"""`[y, x]`, or `[y, x, channel]`. A mask is bytes of 0 or 1, as OpenCV takes it."""
Points = NDArray[Any]
"""Places in a picture, as `x + iy`. The middle of the first pixel is 0."""


def square(side: int) -> Pixels:
    """Return a structuring element, whose side is odd so that it has a middle."""
    return np.ones((side | 1, side | 1), np.uint8)


def distance_to(mask: Pixels) -> Pixels:
    """Return each pixel's distance to the nearest one of a mask."""
    return cv2.distanceTransform(np.equal(mask, 0).view(np.uint8), cv2.DIST_L2, 5)


def contours(mask: Pixels) -> list[Pixels]:
    """Return the outer contour of each part of a mask."""
    bits = mask.astype(np.uint8)
    return [*cv2.findContours(bits, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]]


def filled(outlines: list[Pixels], like: Pixels) -> Pixels:
    """Return the mask of all that some contours enclose."""
    mask = np.zeros(like.shape, np.uint8)
    return cv2.drawContours(mask, outlines, -1, [1], cv2.FILLED)


def largest_part(mask: Pixels) -> Pixels:
    """Return the largest 4-connected part of a mask, as booleans."""
    count, labels, stats, _middles = cv2.connectedComponentsWithStats(
        mask.astype(np.uint8), connectivity=4
    )
    best = 1 + stats[1:, cv2.CC_STAT_AREA].argmax() if count > 1 else -1
    return np.asarray(labels == best)


def is_ridge(distance: Pixels) -> Pixels:
    """Return the medial axes of a distance map's strips."""
    highest = cv2.dilate(distance, square(3))
    return np.asarray((distance >= highest - 0.3) & (distance > 0))


def ridge_widths(distance: Pixels, within: Pixels) -> NDArray[Any]:
    """Return the widths of a distance map's strips, along their medial axes."""
    return np.asarray(2 * distance[is_ridge(distance) & (within > 0)] - 0.5)


def sample(pixels: Pixels, points: Points) -> Pixels:
    """Return the values at a table of points, interpolated; 0 outside the picture."""
    x, y = points.real.astype(np.float32), points.imag.astype(np.float32)
    return cv2.remap(pixels, x, y, cv2.INTER_LINEAR).astype(np.float32)
