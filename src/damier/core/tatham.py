"""The game IDs of Simon Tatham's collection, bare, in a link or in a saved game.

An ID is `WxH`, or one side, then the game's flags, a colon and its description.
"""

import re
from typing import NamedTuple
from urllib.parse import unquote

from damier.core.errors import InputError
from damier.core.language import _
from damier.core.notices import notify
from damier.core.rows import SEPARATORS, Line

_HEAD = re.compile(
    rf"[<{re.escape(SEPARATORS)}]*+"
    r"(?:(?:\S{0,200}[/?:=])?(?P<game>[a-z]{3,12})(?:\.html?#|:))?"
    r"(?P<cols>[0-9]{1,9})(?:[x×](?P<rows>[0-9]{1,9}))?(?P<flags>(?:[a-z][0-9.]*+){0,9})"
    r"(?P<mark>:|%3A|#|%23)",
    re.IGNORECASE,
)
_SAVED = re.compile(r"\s*SAVEFILE:\d+:Simon\sTatham")
_FIELD = re.compile(r"(?m)^[ \t]*([A-Z]+)[ \xa0]*:[0-9]+:(.*)")


class GameId(NamedTuple):
    """An ID, with the index in its line at which the description begins."""

    rows: int
    cols: int
    flags: str
    description: str
    start: int


def is_id(text: str) -> bool:
    """Tell whether a text begins as an ID, a random seed or a link does."""
    return _head(text) is not None


def read_id(line: Line, game: str) -> GameId:
    """Return the ID that a line holds, which must be one of a game such as `Net`."""
    head = _head(line.text + line.comment)
    assert head
    if head["game"] and head["game"].lower() != game.lower():
        cause = _(
            "this is a game of Simon Tatham's {found}, not of {game}",
            found=head["game"].title(),
            game=game,
        )
        raise line.error(cause)
    if head["mark"] in ("#", "%23"):
        cause = _(
            "this is a random seed of {game}: copy its game ID, which has a colon",
            game=game,
        )
        raise line.error(cause, head.start("mark"))
    description = unquote(line.text[head.end() :]).strip(SEPARATORS + ">")
    rows, cols = int(head["rows"] or head["cols"]), int(head["cols"])
    return GameId(rows, cols, head["flags"].lower(), description, head.end())


def unsaved(text: str) -> str:
    """Return a saved game as the ID that it began from, and any other text as it is."""
    if not _SAVED.match(text):
        return text
    fields = {name: value.strip() for name, value in _FIELD.findall(text)}
    size = fields.get("CPARAMS") or fields.get("PARAMS")
    game_id = f"{fields.get('GAME', '').replace(' ', '')}:{size}:{fields.get('DESC')}"
    if "DESC" not in fields or not is_id(game_id):
        raise InputError(_("this saved game of Simon Tatham's is incomplete"))
    if fields.get("STATEPOS", "1") != "1":
        notify(_("this saved game was read as it began, without the moves played"))
    return "\n" * text.count("\n", 0, text.index("DESC")) + game_id


def _head(text: str) -> re.Match[str] | None:
    head = _HEAD.match(text)
    if not head or (head["game"] and ".htm" in head[0].lower()):
        return head
    # `3# three` is a size and a comment, and `3: 1 2 3` is a numbered row.
    after = text[head.end() : head.end() + 1]
    if head["mark"] == "#":
        return head if head["rows"] and after.isdigit() else None
    return head if head["rows"] or after.strip() else None
