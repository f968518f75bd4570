"""A walk and its ends, drawn on the picture that the maze was read from."""

import math

import numpy as np
from numpy.typing import NDArray

from damier.grid.lattice import BOTTOM, LEFT, RIGHT, TOP
from damier.maze.backdrop import Backdrop, GridBackdrop, PixelBackdrop
from damier.maze.model import Maze, Position
from damier.picture import palette
from damier.picture.drawing import Drawing, Image, Path, Shape
from damier.picture.outline import circle, polyline

_SIDES = 600, 2400  # A picture is shown at its own size, if that is within these.
_OUTWARD = {TOP: (-1, 0), LEFT: (0, -1), BOTTOM: (1, 0), RIGHT: (0, 1)}


def draw_on_picture(
    maze: Maze, backdrop: Backdrop, path: NDArray[np.int32] | None, plain: bool = False
) -> Drawing:
    """Draw the picture, whose pixels are the units, with a walk or the ends alone."""
    from damier.picture.photos import open_photo, pack_photo

    width, height = backdrop.width, backdrop.height
    photo, longest = open_photo(backdrop.source), max(width, height)
    shrink, grow = math.ceil(longest / _SIDES[1]), math.ceil(_SIDES[0] / longest)
    photo = photo.reduce(shrink)
    photo = photo.resize((photo.width * grow, photo.height * grow), 0)
    data = pack_photo(photo.convert("L") if plain else photo)
    shapes: list[Shape] = [Image(data, 0, 0, width, height)]
    pen = min(0.34 * backdrop.corridor, longest / 70)
    colours = [palette.BLACK] * 2 if plain else [palette.TEAL, palette.CORAL]
    ends = [None if maze.start_cell is None else maze.position(maze.start_cell)]
    ends += [*map(maze.position, maze.exit_cells)]
    spots = [
        None if end is None else _points(backdrop, np.array([end])) for end in ends
    ]
    if path is not None:
        line = _points(backdrop, _through_gates(maze, path))
        spots = [line[:1], line[-1:]]
        shapes.append(Path(polyline(line), None, colours[1], pen))
    radius = max(0.9 * pen, longest / 160)
    for number, spot in enumerate(spots):
        if spot is not None:
            disc, colour = (
                circle(spot[0, 0], spot[0, 1], radius),
                colours[min(number, 1)],
            )
            shapes.append(Path(disc, colour, palette.WHITE, radius / 3.5))
    return Drawing(width, height, shapes, unit_pixels=grow / shrink)


def position_on_picture(maze: Maze, x: float, y: float) -> Position | None:
    """Return the floor nearest to a point of a maze's picture, if any is near."""
    match maze.backdrop:
        case PixelBackdrop() as pixels:
            return pixels.nearest_floor(int(y), int(x))
        case GridBackdrop() as grid:
            distances = np.where(maze.solid, np.inf, abs(grid.centres - complex(x, y)))
            if distances.min() < 2 * grid.corridor:
                return maze.position(int(distances.argmin()))
    return None


def _through_gates(maze: Maze, path: NDArray[np.int32]) -> NDArray[np.float64]:
    """Return a walk that begins and ends in the gates of its ends, if they have any."""
    ends = []
    for position, order in ((path[0], 1), (path[-1], -1)):
        cell = maze.cell(position)
        sides = [side for at, side in maze.gates if at == cell][::order][:1]
        ends.append([position + np.multiply(_OUTWARD[side], 0.5) for side in sides])
    return np.vstack([*ends[0], path, *ends[1]]).astype(np.float64)


def _points(backdrop: Backdrop, positions: NDArray[np.float64]) -> NDArray[np.float64]:
    """Return `x, y` in the picture for rows and columns, which may be halves."""
    if not isinstance(backdrop, GridBackdrop):
        every = max(1, int(backdrop.corridor / 5))  # Whole pixels would look jagged.
        return np.vstack([positions[:-1:every], positions[-1]])[:, ::-1] + 0.5
    low, high = (
        np.floor(positions + 0.5).astype(int),
        np.ceil(positions + 0.5).astype(int),
    )
    corners = [
        backdrop.corners[rows, cols]
        for rows in (low[:, 0], high[:, 0])
        for cols in (low[:, 1], high[:, 1])
    ]
    points = np.mean(corners, axis=0)
    return np.stack([points.real, points.imag], axis=1)
