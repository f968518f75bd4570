"""What a kind of puzzle hands to the offline page."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from damier.core.errors import InputError
from damier.core.language import Phrase, _
from damier.play.game import Game
from damier.play.rules import Move

KEY_BITS = 31
"""The size of a share of a key, which JavaScript's XOR leaves positive."""
WAYS = {"up": _("up"), "left": _("left"), "down": _("down"), "right": _("right")}


class Export(NamedTuple):
    """A game as JSON, in which phrases, drawings, sprites and pieces may stand too."""

    data: dict[str, Any]
    """What its script needs to play it. Anyone can read this."""
    prize: dict[str, Any]
    """What only the win shows, which is sealed under the key."""
    key: str
    """What the script's `key()` returns in every solved position."""


@dataclass(frozen=True)
class Exporting:
    """Playing with no Python."""

    script: Path
    """A module whose default export extends the class in `game.js`."""
    export: Callable[[Any, bool, Random], Export]
    """Takes a new game, which it may use up, and whether there are to be hints."""


def unwinnable(reason: Phrase | None) -> InputError:
    """Return the refusal of a puzzle whose page nobody could win."""
    return InputError(_("nobody could win this page: {reason}", reason=reason))


def winning_moves(game: Game) -> Sequence[Move]:
    """Return moves that win a game from where it stands, or refuse it."""
    plan = game.planner()()
    if not plan.moves:
        raise unwinnable(plan.note)
    return plan.moves
