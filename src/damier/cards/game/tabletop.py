"""Where cards lie on the table: the slots of the frame, then those of the tray."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from damier.cards.model import Frame
from damier.picture.drawing import Drawing, Path
from damier.picture.outline import rectangle
from damier.picture.palette import GOLD, INK, TEAL, WHITE, blend

Point = tuple[float, float]

PITCH = 1.07
_RIM = 0.1
_GAP = 0.42
_FELT = blend(TEAL, INK, 0.3)


class _Block(NamedTuple):
    """Slots in rows, about a centre that is given from the middle of the table."""

    rows: int
    cols: int
    x: float
    y: float


class Tabletop:
    """The frame, and a tray below or beside it: whichever keeps the cards largest.

    `shape` is the width of the screen's room over its height.
    """

    def __init__(self, frame: Frame, shape: float = 1.1) -> None:
        self.rows, self.cols = rows, cols = frame
        self.count = rows * cols
        blocks = min(
            _arrangements(rows, cols),
            key=lambda each: max(_extent(each)[0] / shape, _extent(each)[1]),
        )
        self.width, self.height = _extent(blocks)
        self._side_by_side = blocks[0].x != 0
        self.slots = [slot for block in blocks for slot in self._slots_of(block)]
        self.final_scale = min(
            1.5, 0.85 * self.width / (cols * PITCH), 0.85 * self.height / (rows * PITCH)
        )

    def _slots_of(self, block: _Block) -> list[Point]:
        left = self.width / 2 + block.x - (block.cols - 1) * PITCH / 2
        top = self.height / 2 + block.y - (block.rows - 1) * PITCH / 2
        places = (divmod(index, block.cols) for index in range(self.count))
        return [(left + col * PITCH, top + row * PITCH) for row, col in places]

    def final_place(self, slot: int) -> Point:
        """Return where a slot of the frame lies once a win has cleared the table."""
        (row, col), pitch = divmod(slot, self.cols), PITCH * self.final_scale
        return (
            self.width / 2 + (col - (self.cols - 1) / 2) * pitch,
            self.height / 2 + (row - (self.rows - 1) / 2) * pitch,
        )

    def slot_at(self, x: float, y: float, reach: float = PITCH / 2) -> int | None:
        """Return the nearest slot, if it is within reach of a point."""
        aways = [max(abs(x - slot[0]), abs(y - slot[1])) for slot in self.slots]
        return aways.index(min(aways)) if min(aways) <= reach else None

    def slot_towards(self, slot: int, right: int, down: int) -> int:
        """Return the next slot in a direction, or the same where there is none."""
        return self.slots_towards([slot], right, down)[0]

    def slots_towards(self, slots: Sequence[int], right: int, down: int) -> list[int]:
        """Do the same for many slots at once."""
        xs, ys = np.transpose(self.slots)
        own = np.reshape(slots, (-1, 1))
        across, below = xs - xs[own], ys - ys[own]
        along = across * right + below * down
        ahead = along > 0.9
        if not down:  # Keep to the row, unless across the gap.
            in_frame = np.arange(len(xs)) < self.count
            ahead &= (below == 0) | self._side_by_side & (in_frame != in_frame[own])
        costs = np.where(ahead, along + 3 * abs(across * down + below * right), np.inf)
        return [*np.where(ahead.any(axis=1), costs.argmin(axis=1), slots).tolist()]

    def draw(self, cleared: bool) -> Drawing:
        """Draw the felt and the frame: in its place or, when cleared, in the middle."""
        scale = self.final_scale if cleared else 1
        x, y = self.final_place(0) if cleared else self.slots[0]
        inset = PITCH * scale / 2 + _RIM / 2
        width, height = (PITCH * scale * side + _RIM for side in (self.cols, self.rows))
        rim = rectangle(x - inset, y - inset, width, height, radius=0.13)
        shapes = [Path(rim, blend(_FELT, INK, 0.45), GOLD, 0.045)]
        if not cleared:
            hollow = rectangle(-0.48, -0.48, 0.96, 0.96, 0.06)
            frame, tray = self.slots[: self.count], self.slots[self.count :]
            edge = blend(_FELT, WHITE, 0.3)
            shapes += [
                Path(hollow.repeated(frame), None, edge, 0.015, dash=(0.05, 0.05)),
                Path(hollow.repeated(tray), blend(_FELT, INK, 0.14)),
            ]
        return Drawing(self.width, self.height, shapes, _FELT)


def _arrangements(rows: int, cols: int) -> Iterator[tuple[_Block, _Block]]:
    """Yield the frame with each tray that could lie below it, or to its right."""
    for across in range(1, rows * cols + 1):
        down = math.ceil(rows * cols / across)
        yield (
            _Block(rows, cols, 0, -(down * PITCH + _GAP) / 2),
            _Block(down, across, 0, (rows * PITCH + _GAP) / 2),
        )
        yield (
            _Block(rows, cols, -(across * PITCH + _GAP) / 2, 0),
            _Block(down, across, (cols * PITCH + _GAP) / 2, 0),
        )


def _extent(blocks: Sequence[_Block]) -> tuple[float, float]:
    """Return the width and the height of a table that holds some blocks."""
    return (
        max(2 * abs(block.x) + block.cols * PITCH for block in blocks) + 3 * _RIM,
        max(2 * abs(block.y) + block.rows * PITCH for block in blocks) + 3 * _RIM,
    )
