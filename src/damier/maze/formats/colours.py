"""The colours that mark a maze's ends: green starts, and red finishes."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

END_COLOURS = 40
"""A `greenness` above this is green, and one below its opposite is red."""


def greenness(pixels: NDArray[Any]) -> NDArray[np.int16]:
    """Rate RGB pixels: green and teal above 0, red below, and other hues at 0."""
    red, green, blue = (pixels[..., channel].astype(np.int16) for channel in range(3))
    greenish = green - red - 3 * np.maximum(blue - green, 0)
    reddish = red - np.maximum(green, blue) - abs(green - blue)
    return np.asarray(np.maximum(greenish, 0) - np.maximum(reddish, 0))
