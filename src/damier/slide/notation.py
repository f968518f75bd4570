"""The three ways of writing moves.

`letters` names the way that the tile goes, `blank` the way that the blank goes,
and `tiles` the number on the tile.
"""

import re

from damier.core.arguments import check_type
from damier.core.errors import InputError
from damier.core.language import _
from damier.core.limits import check_limit
from damier.slide.model import OPPOSITES, Board, exits, impossible_move

NOTATIONS = {
    "letters": _("The way the tile goes"),
    "blank": _("The way the blank goes"),
    "tiles": _("The number on the tile"),
}
ARROWS = {"U": "↑", "D": "↓", "L": "←", "R": "→"}
WAYS = {
    "U": _("upwards"),
    "R": _("to the right"),
    "D": _("downwards"),
    "L": _("to the left"),
}
MAX_MOVES = 10**7


def spell_moves(board: Board, moves: str, notation: str = "letters") -> str:
    """Write the moves made from a board in a notation."""
    check_type(board, Board)
    if notation == "tiles":
        return " ".join(map(str, board.moved_tiles(moves)))
    return moves.translate(OPPOSITES) if notation == "blank" else moves


def read_moves(board: Board, text: str, notation: str = "letters") -> str:
    """Return the moves written in a text, one letter each: `R2D` gives `RRD`.

    Numbers with no letter are tiles, whatever the notation.
    """
    check_type(board, Board)
    check_type(text, str)
    text = re.sub(r"[\s,;]+", " ", text).strip().upper()
    if re.fullmatch(r"[0-9 ]+", text) and not re.search(r"[0-9]{9}", text):
        return _follow_tiles(board, [*map(int, text.split())])
    if stray := re.search(r"[^UDLR0-9 ]|(?<![UDLR0-9])[0-9]+|[0-9]{9}", text):
        cause = _(
            '"{text}" is not a move: use U, D, L and R, as in R2D3, or tile numbers',
            text=stray[0][:20],
        )
        raise InputError(cause)
    repeats = sum(int(count) - 1 for count in re.findall(r"[0-9]+", text))
    check_limit(sum(map(text.count, "UDLR")) + repeats, MAX_MOVES, _("moves"))
    moves = re.sub(r"([UDLR])([0-9]+)", lambda run: run[1] * int(run[2]), text)
    moves = moves.replace(" ", "")
    return moves.translate(OPPOSITES) if notation == "blank" else moves


def _follow_tiles(board: Board, numbers: list[int]) -> str:
    tiles = board.tiles.ravel().tolist()
    ways, blank, moves = exits(board.rows, board.cols), tiles.index(0), []
    for count, number in enumerate(numbers, 1):
        near = {tiles[cell]: move for move, cell in ways[blank].items()}
        if number not in near:
            raise impossible_move(count, number)
        moves.append(near[number])
        cell = ways[blank][near[number]]
        tiles[blank], tiles[cell], blank = number, 0, cell
    return "".join(moves)
