"""Seeded block grids in the manner of Moving AI's families; `True` is a wall."""

import numpy as np
from PIL import Image, ImageDraw

from damier import maze


def scattered(side: int, share: float) -> np.ndarray:
    """Return a floor strewn with single blocks."""
    return np.random.default_rng(1).random((side, side)) < share


def rooms(side: int, room: int) -> np.ndarray:
    """Return square rooms, with a door of one cell in four walls out of five."""
    chance, solid = np.random.default_rng(1), np.zeros((side, side), bool)
    solid[::room] = solid[:, ::room] = True
    for view in (solid, solid.T):
        rows, cols = np.mgrid[room:side:room, 0 : side - room + 1 : room]
        doors = cols + chance.integers(1, room, cols.shape)
        view[rows, doors] = chance.random(cols.shape) < 0.2
    return solid


def corridors(side: int, width: int) -> np.ndarray:
    """Return a perfect maze with wide corridors and thin walls."""
    made = maze.generate(side // (width + 1), algorithm="backtracker", seed=1)
    solid = maze.CodedGrid.from_maze(made).to_maze().solid
    sizes = np.resize([1, width], len(solid))
    return solid.repeat(sizes, 0).repeat(sizes, 1)


def city(side: int, block: int = 24) -> np.ndarray:
    """Return buildings along streets, which turn from one district to the next."""
    chance, picture = np.random.default_rng(1), Image.new("1", (side, side))
    for top, left in np.mgrid[0:side:256, 0:side:256].reshape(2, -1).T.tolist():
        district, turn = Image.new("1", (256, 256)), np.exp(1j * chance.random() * 2)
        for x, y in np.mgrid[-192:192:block, -192:192:block].reshape(2, -1).T:
            wide, high = chance.uniform(0.45, 0.85, 2) * block
            outline = np.array([0, wide, wide + 1j * high, 1j * high]) + x + 1j * y
            corners = [(at.real + 128, at.imag + 128) for at in outline * turn]
            ImageDraw.Draw(district).polygon(corners, int(chance.random() < 0.85))
        picture.paste(district, (left, top))
    return np.array(picture)


def caves(side: int, grain: int, share: float = 0.35) -> np.ndarray:
    """Return curved obstacles about `grain` cells across, with ragged edges."""
    chance, heights = np.random.default_rng(1), np.zeros((side, side))
    for scale, weight in ((grain, 1), (grain / 4, 0.15)):
        noise = chance.random((int(side / scale) + 1,) * 2, np.float32)
        smooth = Image.fromarray(noise).resize((side, side), Image.Resampling.BICUBIC)
        heights += weight * np.asarray(smooth)
    return heights < np.quantile(heights, share)
