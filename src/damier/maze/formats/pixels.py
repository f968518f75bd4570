"""Pictures that are made of exact square blocks: dark is wall, and light is floor."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from damier.maze.formats.codes import EXIT, START, Codes, outer_gaps
from damier.maze.formats.colours import END_COLOURS, greenness

if TYPE_CHECKING:
    from PIL.Image import Image

_MAX_GREY = 0.02
_MAX_COLOURS = 1024
_MIN_CHROMA = 60
_SAMPLE_SIDE = 300


class Blocks(NamedTuple):
    """A picture's blocks, and the pixels at which their rows and columns begin."""

    codes: Codes
    tops: NDArray[np.intp]
    lefts: NDArray[np.intp]
    flat: bool
    """Whether the picture has only a few colours, and so no smoothed edge."""

    @property
    def size(self) -> int:
        """The side of a block, in pixels."""
        return int(self.tops[1] - self.tops[0])

    @property
    def narrow(self) -> bool:
        """Whether corridors are one block wide. If not, these may be thin walls."""
        top, left = (max(0, (side - _SAMPLE_SIDE) // 2) for side in self.codes.shape)
        free = self.codes[top : top + _SAMPLE_SIDE, left : left + _SAMPLE_SIDE] != 1
        return are_narrow(free)


def are_narrow(free: NDArray[np.bool_]) -> bool:
    """Tell whether free blocks mostly make corridors one block wide."""
    rooms = free[1:, 1:] & free[1:, :-1] & free[:-1, 1:] & free[:-1, :-1]
    return bool(rooms.sum() < 0.25 * free.sum())


def exact_blocks(photo: "Image") -> Blocks | None:
    """Return a picture's blocks, less any white margin; `None` if it is shaded."""
    grey = photo.convert("L")
    counts, levels = grey.histogram(), np.asarray(grey)
    shaded, walls, hue = sum(counts[64:192]), levels < 128, None
    if any(counts[1:255]) and (colours := photo.getcolors(_MAX_COLOURS)):
        palette = np.array([colour for _count, colour in colours])
        if np.ptp(palette, axis=1).max() > _MIN_CHROMA:
            pixels = np.asarray(photo)
            coloured = _chroma(pixels) > _MIN_CHROMA
            shaded = int(np.sum(~coloured & (levels >= 64) & (levels < 192)))
            ink = _wall_colour(palette, np.array([count for count, _rgb in colours]))
            walls &= ~coloured | (pixels == ink).all(axis=2)
            hue = pixels
    if shaded > _MAX_GREY * walls.size:
        return None
    top, bottom, left, right = _outer_wall(walls)
    inner = walls[top:bottom, left:right]
    tops, lefts = _cuts(inner)
    codes = inner.view(np.uint8)
    if (len(tops) - 1, len(lefts) - 1) != inner.shape:
        codes = codes[tops[:-1]][:, lefts[:-1]]
    codes, tops, lefts = np.ascontiguousarray(codes), tops + top, lefts + left
    if hue is not None:
        middles = ((cuts[:-1] + cuts[1:]) // 2 for cuts in (tops, lefts))
        _mark_ends(codes, greenness(hue[np.ix_(*middles)]))
    return Blocks(codes, tops, lefts, sum(map(bool, counts)) <= 8)


def _chroma(pixels: NDArray[np.uint8]) -> NDArray[np.uint8]:
    channels = [*np.moveaxis(pixels, 2, 0)]
    return np.asarray(np.maximum.reduce(channels) - np.minimum.reduce(channels))


def _wall_colour(
    palette: NDArray[np.int64], counts: NDArray[np.int64]
) -> NDArray[np.int64]:
    """Return the commonest dark colour, black being likelier than any other."""
    dark = palette @ [0.299, 0.587, 0.114] < 128
    neutral = np.ptp(palette, axis=1) <= _MIN_CHROMA
    return np.asarray(palette[(counts * dark * (1 + 3 * neutral)).argmax()])


def _mark_ends(codes: Codes, hue: NDArray[np.int16]) -> None:
    """Mark a green and a red spot. One alone counts only in a gap of the outer wall."""
    start, exit_ = (
        _spot((sign * hue > END_COLOURS) & (codes == 0)) for sign in (1, -1)
    )
    if start is not None and exit_ is not None:
        codes.flat[start], codes.flat[exit_] = START, EXIT
    elif len(gaps := outer_gaps(codes)) == 2 and (start in gaps[1] or exit_ in gaps[0]):
        codes.flat[gaps[1][0]], codes.flat[gaps[0]] = START, EXIT


def _spot(coloured: NDArray[np.bool_]) -> int | None:
    """Return the middle one of some blocks, unless they are drawn out like a route."""
    places = np.argwhere(coloured)
    if not len(places) or np.ptp(places, axis=0).max() > max(coloured.shape) // 20:
        return None
    return int(np.flatnonzero(coloured)[len(places) // 2])


def _outer_wall(walls: NDArray[np.bool_]) -> tuple[int, int, int, int]:
    """Return its top, bottom, left and right; loose blocks keep the whole picture."""
    rows, cols = np.flatnonzero(walls.any(axis=1)), np.flatnonzero(walls.any(axis=0))
    if len(rows):
        inner = walls[rows[0] : rows[-1] + 1, cols[0] : cols[-1] + 1]
        edges = inner[0], inner[-1], inner[:, 0], inner[:, -1]
        if not inner.all() and all(edge.mean() > 0.5 for edge in edges):
            return rows[0], rows[-1] + 1, cols[0], cols[-1] + 1
    return 0, walls.shape[0], 0, walls.shape[1]


def _cuts(walls: NDArray[np.bool_]) -> list[NDArray[np.intp]]:
    """Return where each row of blocks begins and the last ends; then each column."""
    changes = [
        np.flatnonzero(np.r_[True, (lines[1:] != lines[:-1]).any(axis=1), True])
        for lines in (walls, walls.T)
    ]
    runs = np.concatenate([np.diff(each) for each in changes])
    if runs.min() > 1 and np.ptp(runs) == 1 and len(runs) >= 10:
        return changes  # Enlarged by a fraction, with no smoothing.
    # Blocks are square, so one size must divide every run, down and across.
    return [np.arange(0, side + 1, np.gcd.reduce(runs)) for side in walls.shape]
