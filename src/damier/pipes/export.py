"""A board of pipes for the offline page, where `rules.js` plays it.

Each border has a random label, and a tile's share is the XOR of a mask and of the
labels that its pipes touch. In any solution the labels cancel, which leaves the key.
"""

from functools import reduce
from operator import xor
from pathlib import Path
from random import Random

from damier.core.language import _, plural
from damier.pipes.draw import MARGIN
from damier.pipes.game import PipesGame, sprites
from damier.pipes.links import source
from damier.pipes.rules import PipesRules
from damier.pipes.solve import solve
from damier.pipes.tiles import SIDES, STEPS, turned
from damier.play.offline.export import KEY_BITS, WAYS, Export, Exporting, unwinnable

_WORDS = {
    **WAYS,
    "check": _("Check"),
    "lockMode": _("Lock mode"),
    "litUp": _("Lit up"),
    "isLocked": _("This tile is locked."),
    "loose": plural(
        "{count} tile has a loose end.", "{count} tiles have a loose end.", 0
    ),
    "mistakes": plural("{count} mistake is marked.", "{count} mistakes are marked.", 0),
    "noMistake": _("No mistakes among the tiles that you turned or locked."),
    "hint": plural(
        "Turn the marked tile once, clockwise.",
        "Turn the marked tile {count} times clockwise.",
        0,
    ),
    "tile": _("Row {row}, column {col}: {ways}."),
    "empty": _("no pipe"),
    "lit": _("lit up"),
}


def export(game: PipesGame, hints: bool, random: Random) -> Export:
    """Return the tiles, their neighbours and the game's own sprites."""
    board, result = game.puzzle, solve(game.puzzle, count=2 if hints else 1)
    if not result.solution:
        raise unwinnable(result.reason)
    (rows, cols), tiles = board.tiles.shape, board.tiles.ravel().tolist()
    walls = board.walls().ravel().tolist()

    def across(cell: int, side: int) -> int:
        (row, col), (down, right) = divmod(cell, cols), STEPS[side]
        other = (row + down) % rows * cols + (col + right) % cols
        return -1 if walls[cell] & side else other

    cells = range(len(tiles))
    labels: dict[tuple[int, int], int] = {}
    for cell in cells:
        for side in SIDES:
            label = random.getrandbits(KEY_BITS)
            labels[cell, side] = labels[across(cell, side), turned(side, 2)] = label
    masks = [random.getrandbits(KEY_BITS) for _cell in cells]

    def share(cell: int, turns: int) -> int:
        tile = turned(tiles[cell], turns)
        return reduce(xor, (labels[cell, s] for s in SIDES if tile & s), masks[cell])

    row, col = source(board)
    data = {
        "words": _WORDS,
        "background": game.background,
        "cols": cols,
        "margin": MARGIN,
        "tiles": tiles,
        "across": [[across(cell, side) for side in SIDES] for cell in cells],
        "shares": [[share(cell, turns) for turns in range(4)] for cell in cells],
        "net": board.rules == "net",
        "source": row * cols + col,
        "solution": result.solution.tiles.ravel().tolist() if hints else None,
        "unique": hints and result.solutions == 1,
        "pipes": sprites.PIPES,
        "fixtures": [*sprites.fixtures(board)],
        "plates": {
            "lock": sprites.LOCK,
            "mistake": sprites.MISTAKE,
            "loose": sprites.LOOSE,
            "hint": sprites.HINT,
            "cursor": sprites.CURSOR,
        },
    }
    game.rules = PipesRules(result.solution)
    return Export(data, {"background": game.background}, str(reduce(xor, masks)))


EXPORTING = Exporting(Path(__file__).with_name("rules.js"), export)
