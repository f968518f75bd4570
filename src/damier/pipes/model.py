"""A board of tiles, and its rules."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from damier.core.arguments import as_array, check_type
from damier.core.errors import InputError
from damier.core.language import Phrase, _
from damier.core.limits import check_limit
from damier.pipes.tiles import CROSS, Tiles, facing, rim

MAX_CELLS = 16_000_000
_HEX = bytes.maketrans(bytes(range(16)), b"0123456789ABCDEF")

Position = tuple[int, int]


@dataclass(frozen=True, eq=False, repr=False, init=False)
class Board:
    """Tiles as they lie, by row and column.

    Under `loop` rules every connector must face another. `net` rules also want
    one network without a cycle. With `wrap`, opposite borders touch.
    `barriers` holds the barred sides of each cell, or is `None` if there are none.
    """

    tiles: Tiles
    rules: str
    wrap: bool
    barriers: Tiles | None

    def __init__(
        self,
        tiles: ArrayLike,
        rules: str = "loop",
        wrap: bool = False,
        barriers: ArrayLike | None = None,
    ) -> None:
        if rules not in ("loop", "net"):
            raise InputError(_('the rules must be "loop" or "net"'))
        grid, barred = _grid(tiles), None
        if barriers is not None:
            barred = _both_faces(_grid(barriers), grid.shape, wrap)
        if barred is not None and rules != "net":
            raise InputError(_("only a board with net rules can have barriers"))
        vars(self).update(tiles=grid, rules=rules, wrap=bool(wrap), barriers=barred)

    @property
    def rows(self) -> int:
        """The height, in tiles."""
        return int(self.tiles.shape[0])

    @property
    def cols(self) -> int:
        """The width, in tiles."""
        return int(self.tiles.shape[1])

    def walls(self) -> Tiles:
        """Return the sides of each cell that no connector may face."""
        walls = np.zeros_like(self.tiles) if self.wrap else rim(self.rows, self.cols)
        return walls if self.barriers is None else walls | self.barriers

    def with_tiles(self, tiles: ArrayLike) -> "Board":
        """Return a board with the same rules and barriers, and other tiles."""
        if as_array(tiles).shape != self.tiles.shape:
            cause = _(
                "expected {rows} rows of {cols} tiles", rows=self.rows, cols=self.cols
            )
            raise InputError(cause)
        return Board(tiles, self.rules, self.wrap, self.barriers)

    def _identity(self) -> tuple[object, ...]:
        barriers = None if self.barriers is None else self.barriers.tobytes()
        return self.cols, self.rules, self.wrap, self.tiles.tobytes(), barriers

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __reduce__(self) -> tuple[Any, ...]:
        return Board, (self.tiles, self.rules, self.wrap, self.barriers)

    def __repr__(self) -> str:
        return f"<Board {self.rows}x{self.cols} {self.rules}{' wrap' * self.wrap}>"


def instructions(board: Board, cut_out: bool = False) -> Phrase:
    """Return the rules that go with a board's worksheet, or its tiles to cut out."""
    check_type(board, Board)
    if cut_out and board.rules == "net":
        goal = _(
            "Cut out the tiles, and turn each in its place"
            " until all form one network, with no loop."
        )
    elif cut_out:
        goal = _(
            "Cut out the tiles, and turn each in its place"
            " until every pipe meets another."
        )
    elif board.rules == "net":
        goal = _(
            "Draw each small shape across its square,"
            " turned so that all form one network, with no loop."
        )
    else:
        goal = _(
            "Draw each small shape across its square,"
            " turned so that every pipe meets another."
        )
    if board.barriers is not None:
        goal = _("{first} {second}", first=goal, second=_("No pipe crosses a bar."))
    if board.wrap:
        goal = _("{first} {second}", first=goal, second=_("Opposite borders touch."))
    return goal


def hex_rows(tiles: Tiles) -> list[str]:
    """Return each row as a string of hex digits."""
    text, cols = tiles.tobytes().translate(_HEX).decode(), tiles.shape[1]
    return [text[start : start + cols] for start in range(0, len(text), cols)]


def _grid(values: ArrayLike) -> Tiles:
    """Return a read-only copy of rows of tiles, having checked them."""
    cause = _("a board is rows of equal length, of numbers from 0 to 15")
    array = as_array(values)
    check_limit(array.size, MAX_CELLS, _("cells"))
    if array.ndim != 2 or not array.size or array.dtype.kind not in "iu":
        raise InputError(cause)
    if array.max() > CROSS or (array.dtype.kind == "i" and array.min() < 0):
        raise InputError(cause)
    grid = array.astype(np.uint8, order="C")
    grid.flags.writeable = False
    return grid


def _both_faces(barriers: Tiles, size: tuple[int, ...], wrap: bool) -> Tiles | None:
    """Mark each barrier in both cells that it parts. The border needs none."""
    if barriers.shape != size:
        raise InputError(_("the barriers and the tiles differ in size"))
    if not wrap:
        barriers = barriers & ~rim(*size)
    return _grid(barriers | facing(barriers)) if barriers.any() else None
