"""Letters on the tiles, which spell a message once the board is solved."""

import math
from collections.abc import Callable
from itertools import pairwise
from random import Random

from damier.core.errors import OptionError
from damier.core.language import _
from damier.core.secrets import decoys_for, letters_of
from damier.slide.model import MAX_LISTED_MOVES, Board, Secret, reverse
from damier.slide.solve import solve

_SPARE_TILES = 2


def size_for(message: str) -> tuple[int, int]:
    """Return the smallest nearly square board, from 3x3, that leaves a few decoys."""
    cells = min(len(letters_of(message)) + 1 + _SPARE_TILES, 36)
    cols = max(3, math.ceil(math.sqrt(cells)))
    return max(3, math.ceil(cells / cols)), cols


def lettered(
    shuffle: Callable[[], Board], tries: int, message: str, chance: Random
) -> Board:
    """Return the one of some shuffles that shows least of a message, with its moves."""
    letters, boards = letters_of(message), [shuffle() for _try in range(tries)]
    goal = boards[0].target
    if len(letters) >= goal.tiles.size:
        cause = _(
            "{count} letters do not fit on this board: use size {size}",
            count=len(letters),
            size="{}x{}".format(*size_for(message)),
        )
        raise OptionError("message", cause)
    decoys = decoys_for(letters, goal.tiles.size - 1 - len(letters), chance)
    secret = Secret(message, letters + "".join(decoys))

    def shown(board: Board) -> tuple[bool, int]:
        """Count letters in their places, or side by side: repeated ones count too."""
        lying = "".join(filter(None, secret.letters_on(board)))
        neighbours = len({*pairwise(letters)} & {*pairwise(lying)})
        placed = sum(a == b for a, b in zip(lying, letters, strict=False))
        return len({*letters}) > 1 and letters in lying, placed + neighbours

    board = min(boards, key=shown)
    if shown(board)[0]:
        raise OptionError("message", _("so few moves leave it in sight: ask for more"))
    scramble = board.scramble or reverse(solve(board, effort=1).moves)
    if len(scramble) > MAX_LISTED_MOVES:
        cause = _(
            "a sheet lists {most} moves at most: ask for an easier board",
            most=MAX_LISTED_MOVES,
        )
        raise OptionError("message", cause)
    return Board(board.tiles, board.goal, scramble, secret)
