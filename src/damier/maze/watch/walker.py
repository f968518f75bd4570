"""The walker, seen from above: where it faces, where its hand is, and its counter."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from damier.grid.shapes.base import Cells
from damier.maze.draw import Layout
from damier.maze.solve import Result
from damier.maze.themes import Theme
from damier.picture.drawing import Group, Path, Shape, Text
from damier.picture.outline import circle, polyline, segments
from damier.picture.palette import GOLD, INK, PLUM, WHITE, blend
from damier.play.pieces import Sprite, centred

_BODY = 0.27
_COAT = blend(PLUM, INK, 0.15)
_NOSE = polyline([(-0.21, -0.17), (0, -0.47), (0.21, -0.17)], closed=True)
_MIN_SHARE = 1 / 24
"""Of the maze's width: a smaller walker would be lost from the back of a room."""


def walker_size(layout: Layout) -> float:
    """Return how many times a corridor's width the walker is drawn."""
    least = 1.4 if layout.maze.blocks else 1.1
    return max(least, max(layout.width, layout.height) * _MIN_SHARE)


@lru_cache(maxsize=64)
def body(
    size: float, hand: int = 0, reaching: bool = False, ridden: bool = False
) -> Sprite:
    """Return a walker that faces up. `hand` is -1 for the left, 1 for the right.

    One that is `ridden` is a ring, in which a theme's traveller stays upright.
    """
    figure = [_NOSE, circle(0, 0, _BODY)]
    shapes: list[Shape] = [Path(part, None, WHITE, 0.09) for part in figure]
    if hand:
        x, y = hand * (0.43 if reaching else 0.27), -0.06 if reaching else 0.17
        shapes.append(Path(segments([(0, 0, x, y)]), None, _COAT, 0.11))
    shapes += [Path(part, _COAT) for part in figure]
    if ridden:
        shapes.append(Path(circle(0, 0, _BODY + 0.03), WHITE, _COAT, 0.04))
    if hand:
        shapes.append(Path(circle(x, y, 0.135 if reaching else 0.08), GOLD, INK, 0.04))
    return Sprite([Group(shapes, scale=size)], 1.3 * size, 1.3 * size)


@lru_cache(maxsize=32)
def traveller(theme: Theme | None, size: float) -> Sprite | None:
    """Return a theme's traveller, if there is one."""
    picture = theme.picture("traveller") if theme else None
    return centred(picture, size / picture.width) if picture else None


@lru_cache(maxsize=256)
def badge(size: float, text: str, disc: bool = False) -> Sprite:
    """Return a number to be worn upright on the walker's back, or on its own disc."""
    height = min(0.44, 0.86 / len(text)) * size
    shapes: list[Shape] = [Path(circle(0, 0, 0.3 * size), _COAT)] if disc else []
    return Sprite([*shapes, Text(text, 0, 0, height, WHITE, bold=True)], size, size)


def headings(layout: Layout, walk: Cells, result: Result) -> NDArray[np.float64]:
    """Return the walker's angle at each cell: degrees clockwise from up, unreduced."""
    if len(walk) < 2:
        return np.zeros(1)
    along, down = np.diff(layout.centres(walk), axis=0).T
    angles = np.degrees(np.arctan2(along, -down))
    if result.turned is None:
        return np.unwrap(np.append(angles[0], angles), period=360)
    # The counter knows which way round the walker turned in a dead end.
    counted = angles[0] + result.turned[1] - result.turned
    angles = np.append(counted[0], angles)
    return np.add(angles, 360 * np.rint((counted - angles) / 360))  # type: ignore[no-any-return]
