"""The players' sheet, and the organiser's hints."""

from dataclasses import replace

from damier.core.language import _
from damier.pipes.draw import draw_for
from damier.pipes.model import Board, instructions
from damier.pipes.options import DrawOptions
from damier.pipes.result import Result, shown
from damier.puzzle.secrecy import Handout, Hint, OrganiserKey, Secrecy


def _handout(board: Board, options: DrawOptions) -> Handout:
    sheet = draw_for(board, None, options, ".pdf")
    if options.layout == "tiles":
        tools = _("Add scissors, or cut out the tiles yourself, and a pencil.")
        return Handout([instructions(board, cut_out=True)], sheet, tools)
    return Handout([instructions(board)], sheet, _("Add a pencil and a rubber."))


def _key(board: Board, result: Result, options: DrawOptions) -> OrganiserKey:
    advice = _(
        "Start in the corners and beside empty squares: no pipe may point at an edge"
        " or at an empty square."
    )
    if board.wrap:
        advice = _("Start beside the tiles that look the same however they are turned.")
    hints, solved = [Hint(advice)], shown(board, result).tiles
    for text, thirds in (
        (_("The left of the board is like this."), 1),
        (_("It goes on like this."), 2),
    ):
        part = solved.copy()
        part[:, max(1, board.cols * thirds // 3) :] = 0
        tiles = replace(options, layout="tiles")
        hints.append(Hint(text, draw_for(board.with_tiles(part), None, tiles)))
    return OrganiserKey(hints, draw_for(board, result, options))


SECRECY = Secrecy("text", _handout, _key)
