"""A board as a prompt."""

from collections.abc import Iterator

import numpy as np

from damier.core.language import _
from damier.pipes.model import Board
from damier.pipes.tiles import Tiles
from damier.puzzle.columns import Row
from damier.puzzle.prompts import Paragraph, Prompting


def _paragraphs(board: Board) -> Iterator[Paragraph]:
    yield _(
        "Solve this pipes puzzle. Each number is a square tile, and is the sum of the"
        " sides on which it has a pipe: top 1, left 2, bottom 4, right 8. Tiles stay in"
        " place, but each may be turned. Quarter turns clockwise change 1 to 8 to 4 to"
        " 2; 3 to 9 to 12 to 6; 5 to 10; and 7 to 11 to 13 to 14. They leave 0 and 15"
        " as they are. Turn the tiles so that every pipe meets a pipe of the next tile."
    )
    if board.wrap:
        yield _(
            "The board wraps around: the top row touches the bottom row, and the left"
            " column touches the right column."
        )
    else:
        yield _("No pipe may point off the board.")
    if board.rules == "net":
        yield _("All the pipes must also form one network, with no loop.")
    yield _rows(board.tiles)
    if board.barriers is not None:
        yield _(
            "No pipe may lie on a barred side. These are the barred sides of each"
            " place, added up in the same way; they do not turn:"
        )
        yield _rows(board.barriers)
    yield _(
        "Give the whole board once it is turned: a line for each row, with spaces"
        " between its numbers. Any board that keeps the rules is correct."
    )


def _rows(tiles: Tiles, width: int = 2) -> str:
    return "\n".join(" ".join(f"{n:{width}}" for n in row) for row in tiles.tolist())


def _answer(board: Board, row: Row) -> str:
    return _rows(np.reshape(row["solution"], board.tiles.shape), 1)


PROMPTING = Prompting(_paragraphs, _answer)
