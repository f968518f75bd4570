"""Boards as JSON."""

import re
from typing import Any

from damier.core.arguments import check_type
from damier.core.documents import Document, envelope
from damier.core.errors import InputError
from damier.core.language import _
from damier.core.rows import Line
from damier.pipes.formats.hexapipes import from_hexapipes, is_hexapipes
from damier.pipes.formats.rows import HEX
from damier.pipes.model import MAX_CELLS, Board, hex_rows
from damier.pipes.tiles import Tiles

_VERSION = 1
_ROW = re.compile("[0-9A-Fa-f]+")


def to_json(board: Board) -> dict[str, Any]:
    """Return a board's JSON object. Barriers are rows of barred sides."""
    check_type(board, Board)
    fields = {"rules": board.rules, "wrap": board.wrap, "rows": hex_rows(board.tiles)}
    if board.barriers is not None:
        fields["barriers"] = hex_rows(board.barriers)
    return envelope("pipes", _VERSION, **fields)


def from_json(document: Document) -> Board:
    """Return the board in a JSON object."""
    if is_hexapipes(document):
        return from_hexapipes(document)
    document.expect("pipes", _VERSION)
    rules, wrap = document.get("rules", str, "loop"), document.get("wrap", bool, False)
    barred = document.get("barriers", list, [])
    barriers = _grid(document, "barriers") if barred else None
    return Board(_grid(document, "rows"), rules, wrap, barriers)


def _grid(document: Document, key: str) -> Tiles:
    rows = document.get(key, list)
    all_hex = all(isinstance(row, str) and _ROW.fullmatch(row) for row in rows)
    if not all_hex or len(set(map(len, rows))) != 1:
        raise InputError(_('"{key}" must be hex strings of equal length', key=key))
    return HEX.read([Line(1, "")] * len(rows), rows, MAX_CELLS)
