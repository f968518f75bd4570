"""Damier's own JSON, which holds any board whole."""

from typing import Any

from damier.core.documents import Document, envelope
from damier.picture.blanks import tidy_message
from damier.slide.model import DEFAULT_GOAL, Board, Secret

VERSION = 2
"""It adds a message to version 1, in which a board that has none is written."""


def to_json(board: Board) -> dict[str, Any]:
    """Return a board's JSON object."""
    version, tiles = VERSION if board.secret else 1, board.tiles.tolist()
    saved = envelope("slide", version, goal=board.goal, tiles=tiles)
    saved |= board.secret._asdict() if board.secret else {}
    return saved | ({"scramble": board.scramble} if board.scramble else {})


def from_json(document: Document) -> Board:
    """Return the board in a JSON object."""
    document.expect("slide", VERSION)
    goal = document.get("goal", str, DEFAULT_GOAL)
    message = tidy_message(document.get("message", str, ""))
    secret = Secret(message, document.get("letters", str)) if message else None
    tiles, scramble = document.get("tiles", list), document.get("scramble", str, "")
    return Board(tiles, goal, scramble, secret)
