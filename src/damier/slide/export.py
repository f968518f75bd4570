"""A sliding board for the offline page, where `rules.js` plays it.

A tile is known there by the cell in which it starts, and the goal by its digest, so
that the source does not say how a picture goes together.
"""

from pathlib import Path
from random import Random

from damier.core.language import _
from damier.play.offline.export import (
    WAYS,
    Export,
    Exporting,
    unwinnable,
    winning_moves,
)
from damier.play.offline.seal import digest
from damier.slide.game import HINT, SlideGame
from damier.slide.result import why_unsolvable
from damier.slide.rules import SlideRules
from damier.slide.tiles import MARGIN

_WORDS = {
    **WAYS,
    "gap": _("The gap is at row {row}, column {col}. Tiles can slide: {tiles}."),
    "hint": _("Slide the marked tile {way}."),
}


def export(game: SlideGame, hints: bool, _random: Random) -> Export:
    """Return the tiles as they lie, and with hints the cells of the blank's route."""
    board, tiles, starts = game.puzzle, [*game.rules.state], [*game.rules.cells]
    if not board.solvable:
        raise unwinnable(why_unsolvable(board))
    key = ",".join(str(starts[tile]) for tile in board.target.tiles.ravel().tolist())
    secret_picture = game.draw_options.picture and not game.model
    data = {
        "words": _WORDS,
        "background": game.background,
        "cols": board.cols,
        "margin": MARGIN,
        "blank": starts[0],
        "tiles": [game.piece(tile).sprite for tile in tiles],
        "names": [*range(1, len(tiles) + 1)] if secret_picture else tiles,
        "goal": digest(key),
        "ring": HINT,
        "route": [to for _from, to in winning_moves(game)][::-1] if hints else [],
    }
    game.rules = SlideRules(board.target)
    prize = {
        "background": game.background,
        "tiles": [game.piece(tile).sprite for tile in tiles],
    }
    return Export(data, prize, key)


EXPORTING = Exporting(Path(__file__).with_name("rules.js"), export)
