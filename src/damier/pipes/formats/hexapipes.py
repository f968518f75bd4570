"""The JSON of hexapipes' square boards: net rules, and the bits of Tatham's Net."""

import numpy as np

from damier.core.documents import Document
from damier.core.errors import InputError
from damier.core.language import _
from damier.pipes.model import Board
from damier.pipes.tiles import CROSS, TURNED


def is_hexapipes(document: Document) -> bool:
    """Tell whether a JSON object has that game's fields, and no `format`."""
    names = document.fields.keys()
    return "format" not in names and names >= {"width", "height", "tiles"}


def from_hexapipes(document: Document) -> Board:
    """Return the board, if it is square. With no `grid`, that game means hexagons."""
    grid = document.get("grid", str, "hexagonal").strip().lower()
    if grid != "square":
        cause = _(
            'only the square boards of hexapipes are read, not "{grid}"', grid=grid[:30]
        )
        raise InputError(cause)
    rows, cols = document.get("height", int), document.get("width", int)
    tiles = document.get("tiles", list)
    are_tiles = all(type(tile) is int and 0 <= tile <= CROSS for tile in tiles)
    if not are_tiles or min(rows, cols) < 1 or len(tiles) != rows * cols:
        cause = _('"tiles" must be "width" times "height" numbers from 0 to 15')
        raise InputError(cause)
    ours = TURNED[:, 1][np.reshape(tiles, (rows, cols))]
    return Board(ours, "net", document.get("wrap", bool, False))
