"""From a figure with no square grid, such as a round maze, to a maze of pixels."""

import math
from dataclasses import replace

import cv2
import numpy as np

from damier.core.language import _
from damier.maze.backdrop import Backdrop, PixelBackdrop
from damier.maze.formats.vision.arrays import (
    Pixels,
    distance_to,
    is_ridge,
    largest_part,
    ridge_widths,
    square,
)
from damier.maze.formats.vision.ends import find_ends, loose_spots
from damier.maze.formats.vision.figures import Cutout
from damier.maze.formats.vision.squares import UnsureError
from damier.maze.model import Maze

_SAMPLES_ACROSS_A_CORRIDOR = 12
_MIN_CORRIDOR = 4
_MAX_GATES = 4
_MIN_INK = 50
_MIN_INNER_WALLS = 0.3  # As a share of all the walls.
_MIN_JOINED = 0.85  # The share of the corridors that must be of one piece.


def read_freehand(figure: Cutout, backdrop: Backdrop) -> Maze | None:
    """Return the maze in a figure, or `None` if it does not look like one."""
    # Shrinking the outline cuts every path between it and the outer wall.
    inside = cv2.erode(figure.outline, square(3)) > 0
    spots = loose_spots(figure)
    bold = (figure.strokes > spots) & (figure.outline > 0) | figure.covered
    if not _is_line_drawing(figure, inside, bold):
        return None
    faint = cv2.blur(figure.ink, (3, 3)) > 0.25 * np.median(figure.ink[bold])
    faint &= distance_to(bold | spots) > 2 + figure.stroke / 2
    # A crack in a wall, far narrower than a corridor, is where the pen skipped.
    crack = max(1.0, figure.corridor / 8)
    # Faint lines are walls too, unless they cut the maze up, as a pencilled route does.
    for walls in (bold | faint, bold):
        room = distance_to(walls)
        core = largest_part(inside & (room > crack))
        # Only corridors count: the hole in an O is no part of the maze.
        middles = inside & (room > crack) & (room < figure.corridor) & is_ridge(room)
        if np.count_nonzero(middles & core) > _MIN_JOINED * np.count_nonzero(middles):
            break
    else:
        return None
    if not all(has(figure, inside, room, core) for has in (_has_corridors, _is_filled)):
        return None
    floor = largest_part(inside & ~walls & (distance_to(core) <= crack))
    gates = _gates(core, inside, room, figure.corridor)
    if len(gates) > _MAX_GATES:
        return None
    origin, scale = complex(figure.in_picture(np.zeros(1))[0]), figure.scale
    placed = _placed(floor, backdrop, origin, scale)
    free = (
        placed.clearance.astype(np.bool_).repeat(placed.step, 0).repeat(placed.step, 1)
    )
    start, exit_ = (
        None if end is None else _pixel(placed, origin + end * scale)
        for end in find_ends(figure, gates)
    )
    solid = ~free[: backdrop.height, : backdrop.width]
    maze = Maze.from_blocks(solid, start, () if exit_ is None else (exit_,))
    return replace(maze, backdrop=placed, trusted=True)


def _is_line_drawing(figure: Cutout, inside: Pixels, walls: Pixels) -> bool:
    """Tell dark lines on clean paper, with room for a few turns."""
    corridor, paper = figure.corridor, figure.absorbed[inside & ~walls]
    return bool(
        corridor >= max(_MIN_CORRIDOR / min(1, figure.scale), figure.stroke / 1.3)
        and len(paper) > 16 * corridor**2
        and walls.any()
        and np.median(figure.ink[walls])
        > max(_MIN_INK, 5 * np.median(paper[::7].max(1)))
    )


def _has_corridors(figure: Cutout, inside: Pixels, room: Pixels, core: Pixels) -> bool:
    """Tell corridors of an even width, with a wall nearly all round them."""
    widths = ridge_widths(room, core)
    if not len(widths):
        return False
    narrow, wide = np.percentile(widths, [20, 80])
    rim = inside > cv2.erode(inside.view(np.uint8), square(3))
    return bool(wide < 2.6 * narrow and np.mean(room[rim] < figure.corridor / 3) > 0.7)


def _is_filled(figure: Cutout, inside: Pixels, room: Pixels, core: Pixels) -> bool:
    """Tell corridors side by side from a lone tube, a hall, or a corner of floor."""
    wall_depths = distance_to(~inside)[inside & (room == 0)]
    return bool(
        np.mean(wall_depths > figure.stroke + figure.corridor / 2) > _MIN_INNER_WALLS
        and np.median(room[core]) < figure.corridor
        and np.count_nonzero(core) > np.count_nonzero(inside) / 4
    )


def _gates(
    core: Pixels, inside: Pixels, room: Pixels, corridor: float
) -> list[complex]:
    """Return the middle of each gap in the outline, in reading order."""
    mouths = core > cv2.erode(inside.view(np.uint8), square(3))
    joined = cv2.dilate(mouths.view(np.uint8), square(round(corridor / 4)))
    labels = cv2.connectedComponents(joined)[1][mouths]
    y, x = np.nonzero(mouths)
    gates = []
    for label in np.unique(labels):
        best = np.where(labels == label, room[y, x], 0).argmax()
        if room[y[best], x[best]] > corridor / 5:
            gates.append(complex(x[best], y[best]))
    return sorted(gates, key=lambda gate: (gate.imag, gate.real))


def _placed(
    floor: Pixels, backdrop: Backdrop, origin: complex, scale: float
) -> PixelBackdrop:
    """Return a figure's floor over the whole picture, no finer than a route needs."""
    step = max(1, int(backdrop.corridor / _SAMPLES_ACROSS_A_CORRIDOR))
    size = math.ceil(backdrop.width / step), math.ceil(backdrop.height / step)
    zoom, shift = scale / step, origin / step - 0.5 - 0.5j
    # Sampling could step over a thin wall, so walls are first made a sample wide.
    safe = cv2.erode(floor.view(np.uint8), square(math.ceil(1 / zoom)))
    matrix = np.array([[zoom, 0, shift.real], [0, zoom, shift.imag]])
    coarse = largest_part(cv2.warpAffine(safe, matrix, size, flags=cv2.INTER_NEAREST))
    clearance = distance_to(np.pad(~coarse, 1, constant_values=True))[1:-1, 1:-1]
    return PixelBackdrop(**vars(backdrop), step=step, clearance=clearance)


def _pixel(backdrop: PixelBackdrop, place: complex) -> int:
    found = backdrop.nearest_floor(round(place.imag), round(place.real))
    if found is None:
        raise UnsureError(_("no way through can be seen: try a sharper picture"))
    return found[0] * backdrop.width + found[1]
