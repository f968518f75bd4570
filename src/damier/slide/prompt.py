"""A board as a prompt."""

from collections.abc import Iterator

from damier.core.language import _
from damier.puzzle.prompts import Paragraph, Prompting
from damier.slide.model import Board


def _paragraphs(board: Board) -> Iterator[Paragraph]:
    yield _(
        "Solve this sliding puzzle. The numbers are tiles, and _ is the gap. A move"
        " slides a tile that is next to the gap into it, and is named by the way that"
        " the tile goes: U slides up the tile below the gap, D slides down the tile"
        " above it, L slides left the tile on its right, and R slides right the tile"
        " on its left. The board is:"
    )
    yield _rows(board)
    yield _("It must become:")
    yield _rows(board.target)
    yield _(
        "Give the moves in order, with spaces between them, such as: U L D. Any moves"
        " that end on that board are correct, and the fewest are best."
    )


def _rows(board: Board) -> str:
    width = len(str(board.tiles.size - 1))
    return "\n".join(
        " ".join(f"{tile or '_':>{width}}" for tile in row)
        for row in board.tiles.tolist()
    )


PROMPTING = Prompting(_paragraphs, lambda _board, row: " ".join(row["solution"]))
