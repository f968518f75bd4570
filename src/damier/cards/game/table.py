"""Where cards lie on the table: the slots of the frame, then those of the tray."""

import math

from damier.cards.model import Frame
from damier.picture.drawing import Drawing, Path
from damier.picture.outline import rectangle
from damier.picture.palette import GOLD, INK, TEAL, WHITE, blend

Point = tuple[float, float]

PITCH = 1.07
_RIM = 0.1
_GAP = 0.42
_FELT = blend(TEAL, INK, 0.3)
_BEST_SHAPE = 1.1


class Table:
    """The frame above, and below it a tray of the width that keeps cards largest."""

    def __init__(self, frame: Frame) -> None:
        self.rows, self.cols = rows, cols = frame
        self.count = count = rows * cols

        def extent(across: int) -> tuple[float, float]:
            down = rows + math.ceil(count / across)
            return max(across, cols) * PITCH + 4 * _RIM, down * PITCH + _GAP + 2 * _RIM

        across = min(
            range(1, count + 1),
            key=lambda across: max(extent(across)[0] / _BEST_SHAPE, extent(across)[1]),
        )
        self.width, self.height = extent(across)
        self.slots = self._rows_of(cols, 2 * _RIM)
        self.slots += self._rows_of(across, 2 * _RIM + rows * PITCH + _GAP)
        self.final_scale = min(
            1.5, 0.85 * self.width / (cols * PITCH), 0.85 * self.height / (rows * PITCH)
        )

    def _rows_of(self, across: int, top: float) -> list[Point]:
        places = (divmod(index, across) for index in range(self.count))
        left = self.width / 2 - (across - 1) * PITCH / 2
        return [(left + col * PITCH, top + (row + 0.5) * PITCH) for row, col in places]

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
        x, y = self.slots[slot]
        ahead = [
            (along + 3 * abs((far_x - x) * down + (far_y - y) * right), other)
            for other, (far_x, far_y) in enumerate(self.slots)
            if (along := (far_x - x) * right + (far_y - y) * down) > 0.9
            and (down or far_y == y)
        ]
        return min(ahead)[1] if ahead else slot

    def neighbours(self, slot: int) -> list[int]:
        """Return the slots of the frame that touch a slot of the frame."""
        row, col = divmod(slot, self.cols)
        around = [(row - 1, col), (row, col - 1), (row + 1, col), (row, col + 1)]
        return [
            row * self.cols + col
            for row, col in around
            if slot < self.count and 0 <= row < self.rows and 0 <= col < self.cols
        ]

    def draw(self, cleared: bool) -> Drawing:
        """Draw the felt and the frame: at the top or, when cleared, in the middle."""
        scale = self.final_scale if cleared else 1
        x, y = self.final_place(0) if cleared else self.slots[0]
        inset = PITCH * scale / 2 + _RIM / 2
        size = (PITCH * scale * side + _RIM for side in (self.cols, self.rows))
        rim = rectangle(x - inset, y - inset, *size, radius=0.13)  # type: ignore[misc]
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
