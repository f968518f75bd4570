"""Damier's own JSON, which holds any board whole."""

from typing import Any

from damier.core.documents import Document, envelope
from damier.slide.model import DEFAULT_GOAL, Board

VERSION = 1


def to_json(board: Board) -> dict[str, Any]:
    """Return a board's JSON object."""
    saved = envelope("slide", VERSION, goal=board.goal, tiles=board.tiles.tolist())
    return saved | ({"scramble": board.scramble} if board.scramble else {})


def from_json(document: Document) -> Board:
    """Return the board in a JSON object."""
    document.expect("slide", VERSION)
    goal = document.get("goal", str, DEFAULT_GOAL)
    return Board(document.get("tiles", list), goal, document.get("scramble", str, ""))
