"""A solution, played a move at a time."""

from functools import cache

import numpy as np

from damier.core.language import _, verbatim
from damier.play.animation import Animation, Frame
from damier.play.pieces import Piece, centred
from damier.slide.notation import WAYS
from damier.slide.options import DrawOptions
from damier.slide.result import Result
from damier.slide.tiles import MARGIN, TileSet

_MAX_SNAPSHOTS = 512


def watch_solving(result: Result, draw_options: DrawOptions | None = None) -> Animation:
    """Return the animation of a result's moves."""
    moves, tiles = result.moves, TileSet(result.board, draw_options)
    sprite = cache(lambda tile, won: centred(tiles.tile(tile, won)))
    stride = len(moves) // _MAX_SNAPSHOTS + 1
    snapshots = [result.board]
    for start in range(0, len(moves), stride):
        snapshots.append(snapshots[-1].apply(moves[start : start + stride]))
    moved = result.board.moved_tiles(moves)

    def frame(step: int) -> Frame:
        board = snapshots[step // stride].apply(moves[step - step % stride : step])
        won = board.solved
        pieces = [
            Piece(tile, sprite(tile, won), MARGIN + col + 0.5, MARGIN + row + 0.5)
            for row, line in enumerate(board.tiles.tolist())
            for col, tile in enumerate(line)
            if tile or (won and tiles.draw_options.picture)
        ]
        if result.length is None:
            caption = _("No solution: two tiles always end up swapped")
        elif won:
            caption = _("Solved: {summary}", summary=result.tally)
        elif step:
            way = WAYS[moves[step - 1]]
            caption = _("Tile {tile} slides {way}", tile=moved[step - 1], way=way)
        else:
            caption = result.tally
        home = np.count_nonzero(board.tiles * (board.tiles == board.target.tiles))
        facts = [
            (_("Tiles home"), verbatim(f"{home} / {board.tiles.size - 1}")),
            (_("Total distance"), verbatim(str(board.manhattan))),
        ]
        return Frame(caption, pieces=pieces, facts=facts)

    pace = max(3, len(moves) / 90)
    return Animation(_("Sliding puzzle"), tiles.tray(), len(moves), frame, pace)
