"""The players' sheet, and the organiser's hints."""

from damier.core.language import _, plural
from damier.puzzle.secrecy import Handout, Hint, OrganiserKey, Secrecy
from damier.slide.draw import draw, draw_cut_out, draw_tiles, instructions
from damier.slide.model import Board, reverse
from damier.slide.notation import WAYS
from damier.slide.options import DrawOptions
from damier.slide.result import Result


def _handout(board: Board, options: DrawOptions) -> Handout:
    materials = _("Add scissors, or cut out the tiles yourself, and a pencil.")
    return Handout([instructions(board)], draw_cut_out(board, options), materials)


def _key(board: Board, result: Result, options: DrawOptions) -> OrganiserKey:
    moves = reverse(board.scramble) if board.secret else result.moves
    advice = _(
        "Finish one row at a time, and leave it alone. Set its last two together."
    )
    if board.secret and moves:
        advice = _(
            "An arrow is the way that a tile goes, not the gap. The first tile to slide"
            " is “{letter}”, {way}. Tick off each arrow.",
            letter=board.secret.letter_of(board, board.moved_tiles(moves[0])[0]),
            way=WAYS[moves[0]],
        )
    hints = [Hint(advice)]
    for count in sorted({len(moves) // 3, 2 * len(moves) // 3} - {0}):
        text = plural(
            "After {count} move, the tiles lie like this.",
            "After {count} moves, the tiles lie like this.",
            count,
        )
        hints.append(Hint(text, draw_tiles(board.after(moves[:count]), options)))
    solution = draw(board, result, **options.changed())
    return OrganiserKey(hints, solution, board.secret.message if board.secret else "")


SECRECY = Secrecy("message", _handout, _key, ("message",))
