"""The board, its goals and its moves.

A move is the letter of the way that a tile goes: `U` slides up the tile under
the blank. Cells are numbered row by row, and tile 0 is the blank.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from damier.core.arguments import as_array, check_type, whole_pair
from damier.core.digests import each_as_bytes
from damier.core.errors import InputError, LimitError
from damier.core.language import Phrase, _
from damier.core.secrets import letters_of

Tiles = NDArray[np.int16]

MAX_SIDE = 100
MAX_LISTED_MOVES = 200
DEFAULT_GOAL = "blank-last"
GOALS = {
    DEFAULT_GOAL: _("In order, blank last"),
    "blank-first": _("In order, blank first"),
    "snail": _("In a clockwise spiral"),
}
MOVES = "UDLR"
BLANK_STEPS = {"U": (1, 0), "D": (-1, 0), "L": (0, 1), "R": (0, -1)}
"""The rows and columns that each move takes the blank."""
OPPOSITES = str.maketrans("UDLR", "DURL")


class Secret(NamedTuple):
    """A message, and the letters of the solved tiles in reading order, decoys last."""

    message: str
    letters: str

    def letter_of(self, board: "Board", tile: int) -> str:
        """Return the letter on a tile; the blank has none."""
        order = [each for each in board.target.tiles.ravel().tolist() if each]
        return self.letters[order.index(tile)] if tile else ""

    def letters_on(self, board: "Board") -> list[str]:
        """Return the letter in each cell."""
        return [self.letter_of(board, tile) for tile in board.tiles.ravel().tolist()]


@dataclass(frozen=True, eq=False, init=False)
class Board:
    """Rows of tiles, and the goal to bring them to.

    `scramble` holds the moves that led here from the goal, where they are known.
    It plays no part in comparisons. A board with a `secret` has them: backwards, they
    are the moves that its sheet lists.
    """

    tiles: Tiles
    goal: str
    scramble: str
    secret: Secret | None

    def __init__(
        self,
        tiles: ArrayLike,
        goal: str = DEFAULT_GOAL,
        scramble: str = "",
        secret: Secret | None = None,
    ) -> None:
        vars(self).update(
            tiles=_checked(tiles), goal=goal, scramble=scramble, secret=secret
        )
        if goal not in GOALS:
            raise unknown_goal(goal)
        if (scramble or secret) and not _alike(self.target.apply(scramble), self):
            raise InputError(_("the scramble does not lead to this board"))
        if secret and not (
            re.fullmatch(f"[A-Z0-9]{{{self.tiles.size - 1}}}", secret.letters)
            and secret.letters.startswith(letters_of(secret.message))
        ):
            raise InputError(_("the letters do not fit the tiles and the message"))

    @property
    def rows(self) -> int:
        """The number of rows."""
        return int(self.tiles.shape[0])

    @property
    def cols(self) -> int:
        """The number of columns."""
        return int(self.tiles.shape[1])

    @property
    def blank(self) -> tuple[int, int]:
        """The blank's row and column."""
        return divmod(int(self.tiles.argmin()), self.cols)

    @property
    def target(self) -> "Board":
        """This board once it is solved."""
        return solved_board(self.rows, self.cols, self.goal)

    @property
    def homes(self) -> Tiles:
        """For each cell, the cell where its tile belongs."""
        return _home_of_tile(self.rows, self.cols, self.goal)[self.tiles]

    @property
    def solved(self) -> bool:
        """Whether every tile is home."""
        return _alike(self, self.target)

    @property
    def solvable(self) -> bool:
        """Whether moves can reach the goal.

        Each move is one swap, and takes the blank one step: so the swaps that sort
        the board and the blank's steps home must be both even or both odd.
        """
        steps = sum(self.blank) + sum(self.target.blank)
        return (_swaps_to_sort(self.homes.ravel().tolist()) + steps) % 2 == 0

    @property
    def manhattan(self) -> int:
        """The sum of the tiles' distances from home, which no solution beats."""
        return int(manhattan_distances(self.tiles[None], self.goal)[0])

    def possible_moves(self) -> str:
        """Return the letters of the moves that can be made."""
        return "".join(exits(self.rows, self.cols)[int(self.tiles.argmin())])

    def apply(self, moves: str) -> "Board":
        """Return the board after some moves."""
        tiles = self.tiles.ravel().tolist()
        self._slide(tiles, moves)
        return Board(np.reshape(tiles, self.tiles.shape), self.goal)

    def after(self, moves: str) -> "Board":
        """Do as `apply`, but keep any letters, with the moves that are then left."""
        board, scramble = self.apply(moves), self.scramble
        if not self.secret:
            return board
        for move in moves:
            undoes = scramble.endswith(reverse(move))
            scramble = scramble[:-1] if undoes else scramble + move
        return Board(board.tiles, self.goal, scramble, self.secret)

    def moved_tiles(self, moves: str) -> list[int]:
        """Return the tile that each of some moves slides."""
        return self._slide(self.tiles.ravel().tolist(), moves)

    def _slide(self, tiles: list[int], moves: str) -> list[int]:
        check_type(moves, Iterable)
        ways, blank = exits(self.rows, self.cols), tiles.index(0)
        moved: list[int] = []
        try:
            for move in moves:
                cell = ways[blank][move]
                tiles[blank] = tile = tiles[cell]
                moved.append(tile)
                blank = cell
        except KeyError:
            raise impossible_move(len(moved) + 1, moves[len(moved)]) from None
        tiles[blank] = 0
        return moved

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Board)
            and _alike(self, other)
            and self.secret == other.secret
        )

    def __hash__(self) -> int:
        return hash(fingerprint(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return Board, (self.tiles, self.goal, self.scramble, self.secret)

    def __repr__(self) -> str:
        return f"Board({self.tiles.tolist()}, goal={self.goal!r})"


def fingerprint(board: Board) -> bytes:
    """Return bytes that only the same tiles, with the same goal, share."""
    check_type(board, Board)
    return fingerprints(board.tiles[None], board.goal)[0]


def fingerprints(boards: Tiles, goal: str) -> list[bytes]:
    """Return the fingerprint of each board in a stack."""
    size, name = bytes(boards.shape[1:]), goal.encode()
    return [size + tiles + name for tiles in each_as_bytes(boards.astype("<i2"))]


def manhattan_distances(boards: Tiles, goal: str) -> NDArray[np.int32]:
    """Return the Manhattan distance of each board in a stack."""
    away = distances_home(_home_of_tile(*boards.shape[1:], goal)[boards])
    distances: NDArray[np.int32] = (away * (boards > 0)).sum((1, 2), np.int32)
    return distances


def distances_home(homes: NDArray[np.integer]) -> NDArray[np.int64]:
    """Return the steps from each cell of one or more boards to the cell it names."""
    rows, cols = homes.shape[-2:]
    row, col = np.divmod(homes, cols)
    steps: NDArray[np.int64] = abs(row - np.arange(rows)[:, None])
    return steps + abs(col - np.arange(cols))


def _alike(board: Board, other: Board) -> bool:
    return fingerprint(board) == fingerprint(other)


def unknown_goal(name: str, line: int | None = None) -> InputError:
    """Return the error for a name that is not in `GOALS`."""
    cause = _(
        'the goal "{goal}" is not one of {names}',
        goal=name[:40],
        names=", ".join(GOALS),
    )
    return InputError(cause, line=line)


def impossible_move(number: int, move: object) -> InputError:
    """Return the error for a move that the board does not allow."""
    return InputError(
        _("move {number} ({move}) cannot be made", number=number, move=move)
    )


def reverse(moves: str) -> str:
    """Return the moves that undo some moves."""
    return moves[::-1].translate(OPPOSITES)


@lru_cache(maxsize=64, typed=True)
def solved_board(rows: int, cols: int, goal: str = DEFAULT_GOAL) -> Board:
    """Return the goal of a size."""
    rows, cols = whole_pair((rows, cols))
    check_size(rows, cols)
    ranks = np.arange(rows * cols).reshape(rows, cols)
    if goal == "snail":
        ranks = np.argsort(_spiral(ranks)).reshape(rows, cols)
    return Board(ranks if goal == "blank-first" else (ranks + 1) % ranks.size, goal)


@lru_cache(maxsize=16)
def exits(rows: int, cols: int) -> Sequence[dict[str, int]]:
    """Return, for the blank in each cell, the cell that each move takes it to."""
    return [
        {
            move: (row + down) * cols + col + right
            for move, (down, right) in BLANK_STEPS.items()
            if 0 <= row + down < rows and 0 <= col + right < cols
        }
        for row in range(rows)
        for col in range(cols)
    ]


def check_size(rows: int, cols: int) -> None:
    """Refuse a board that is too thin or too large."""
    cause = _(
        "a board has 2 to {most} rows and columns, not {rows}x{cols}",
        most=MAX_SIDE,
        rows=rows,
        cols=cols,
    )
    if min(rows, cols) < 2:
        raise InputError(cause)
    if max(rows, cols) > MAX_SIDE:
        raise LimitError(cause)


def tile_fault(tiles: Sequence[int]) -> Phrase | None:
    """Say which tile is repeated, missing or too large, if one is."""
    absent = set(range(len(tiles))).difference(tiles)
    if not absent:
        return None
    missing = _tile_name(min(absent))
    extra = tiles[first_misfit(tiles)]
    if 0 <= extra < len(tiles):
        return _(
            "{repeated} is repeated, and {missing} is missing",
            repeated=_tile_name(extra),
            missing=missing,
        )
    return _(
        "a board of {cells} cells has no tile {extra}, and {missing} is missing",
        cells=len(tiles),
        extra=extra,
        missing=missing,
    )


def first_misfit(tiles: Sequence[int]) -> int:
    """Return the index of the first tile that is repeated or out of range, or -1."""
    unseen = set(range(len(tiles)))
    for index, tile in enumerate(tiles):
        if tile not in unseen:
            return index
        unseen.remove(tile)
    return -1


def _tile_name(tile: int) -> Phrase:
    return _("tile {number}", number=tile) if tile else _("the blank")


def _checked(values: ArrayLike) -> Tiles:
    """Return rows of tiles as a read-only array, or say what is wrong with them."""
    array = as_array(values)
    if array.ndim != 2 or array.dtype.kind not in "iu":
        raise InputError(_("the tiles must be rows of whole numbers, all as long"))
    check_size(*array.shape)
    if fault := tile_fault(array.ravel().tolist()):
        raise InputError(fault)
    tiles = array.astype(np.int16, order="C")
    tiles.flags.writeable = False
    return tiles


@lru_cache(maxsize=64)
def _home_of_tile(rows: int, cols: int, goal: str) -> Tiles:
    return np.argsort(solved_board(rows, cols, goal).tiles, axis=None).astype(np.int16)


def _spiral(cells: NDArray[np.integer]) -> list[int]:
    """Return a grid's values clockwise, from the top left to the middle."""
    order: list[int] = []
    while cells.size:
        order += cells[0].tolist()
        cells = np.rot90(cells[1:])
    return order


def _swaps_to_sort(permutation: Iterable[int]) -> int:
    values, swaps = list(permutation), 0
    for place in range(len(values)):
        while (value := values[place]) != place:
            values[place], values[value] = values[value], value
            swaps += 1
    return swaps
