"""The game IDs of Simon Tatham's Net: a digit a cell, and the flag `w` to wrap.

His bits are right 1, up 2, left 4 and down 8, so his digit is ours turned a
quarter anticlockwise. After a digit, `v` bars its right and `h` its bottom.
"""

import re

import numpy as np

from damier.core.language import _
from damier.core.limits import check_limit
from damier.core.rows import Line
from damier.core.tatham import read_id
from damier.pipes.formats.rows import HEX
from damier.pipes.model import MAX_CELLS, Board, hex_rows
from damier.pipes.tiles import BOTTOM, RIGHT, TURNED

_UNBARRED = str.maketrans("", "", "vhVH")
_LETTERS = {"v": RIGHT, "h": BOTTOM}


def from_id(line: Line) -> Board:
    """Return the board of a line that begins as an ID does."""
    rows, cols, flags, body, start = read_id(line, "Net")
    check_limit(rows * cols, MAX_CELLS, _("cells"))
    if stray := re.sub("[wab0-9.]", "", flags):
        raise line.error(_('"{flag}" is not a flag of Net', flag=stray[0]))
    digits = body[:1] + body[1:].translate(_UNBARRED)
    theirs = HEX.read([line], [digits], MAX_CELLS)
    if len(digits) != rows * cols or not digits:
        cause = _(
            "this ID has {found} tiles, but {cols}x{rows} needs {needed}",
            found=len(digits),
            cols=cols,
            rows=rows,
            needed=rows * cols,
        )
        raise line.error(cause, start + len(body))
    tiles = TURNED[:, 1][theirs.reshape(rows, cols)]
    barriers = None
    if len(digits) < len(body):
        codes = np.frombuffer(body.lower().encode(), np.uint8)
        owners = np.cumsum(codes <= ord("f"), dtype=np.int32) - 1
        barriers = np.zeros_like(tiles)
        for letter, side in _LETTERS.items():
            barriers.ravel()[owners[codes == ord(letter)]] |= side
    return Board(tiles, "net", "w" in flags, barriers)


def to_id(board: Board) -> str:
    """Return the ID of a board with net rules."""
    (body,) = hex_rows(TURNED[:, 3][board.tiles].reshape(1, -1))
    if board.barriers is not None:
        barred = board.barriers.ravel()
        columns = [np.frombuffer(body.encode(), np.uint8)]
        columns += [
            (barred & side != 0) * np.uint8(ord(letter))
            for letter, side in _LETTERS.items()
        ]
        body = np.stack(columns, 1).tobytes().replace(b"\0", b"").decode()
    return f"{board.cols}x{board.rows}{'w' * board.wrap}:{body.lower()}"
