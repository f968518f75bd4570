"""The rules of a game, and the input that they answer."""

import base64
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import Any, ClassVar, Literal, NamedTuple, Protocol

from damier.core.documents import Document, json_lines
from damier.core.language import Phrase, _, verbatim
from damier.core.source import Source
from damier.picture.drawing import Drawing
from damier.play.animation import Fact
from damier.play.pieces import Piece, PieceId, Sprite

Move = tuple[int, ...]
"""Numbers that a game can both apply and revert; saved games hold them."""

ARROWS = {"up": (0, -1), "left": (-1, 0), "down": (0, 1), "right": (1, 0)}


class Key(NamedTuple):
    """A key: one of `ARROWS`, `space`, `enter`, or a character in lower case."""

    name: str
    shift: bool = False


class Pointer(NamedTuple):
    """A mouse button or a finger, in the background's units."""

    phase: Literal["press", "drag", "release"]
    x: float
    y: float
    button: Literal["left", "middle", "right"] = "left"


Event = Key | Pointer


class Action(NamedTuple):
    """A button. Pressing it is the same as pressing its key."""

    key: str
    label: Phrase
    enabled: bool = True
    lit: bool = False


class Plan(NamedTuple):
    """Moves that win from some position; where there are none, `note` says why."""

    moves: Sequence[Move]
    note: Phrase | None = None


def no_plan(reason: Phrase | None) -> Plan:
    """Return the plan of a puzzle that has no solution."""
    return Plan((), _("This cannot be solved: {reason}.", reason=reason))


class Game(ABC):
    """A puzzle, and the player's position in it.

    Making a game may be slow, and so may the jobs that it hands out. The rest is
    quick, and compiles nothing.
    """

    kind: ClassVar[str]
    title: Phrase
    goal: Phrase
    controls: Sequence[Fact]
    """What to press, and what it does."""
    background: Drawing
    """Replaced, never altered, when it has to change."""
    model: Drawing | None = None
    """What the player is to make, where that is no secret."""
    chart: Drawing | None = None
    """A large board in outline, on which to show what part is in view."""
    draw_options: Any = None
    """The `DrawOptions` with which to start the next game."""
    sprites: Sequence[Sprite] = ()
    """Sprites that may appear later, for a front end to prepare."""
    least_zoom: float = 12
    """Pixels to a unit below which the board should scroll rather than shrink."""
    pace: float = 5
    """Moves a second at which a solution is easy to follow."""

    def __init__(self) -> None:
        self.touched: set[PieceId] = set()
        self.message: Phrase | None = None
        self.focus: tuple[float, float] | None = None
        """The point that a scrolled board should keep in view."""
        self.fewest: int | None = None
        """The moves of a shortest solution, if `study` has found that out."""

    @property
    @abstractmethod
    def won(self) -> bool:
        """Whether the position is a solution."""

    @abstractmethod
    def piece_ids(self) -> Iterable[PieceId]:
        """Yield the id of every piece that may be on the board."""

    @abstractmethod
    def piece(self, name: Any) -> Piece:
        """Return a piece as it is now."""

    @abstractmethod
    def respond(self, event: Event) -> Iterable[Move]:
        """Yield the moves that input asks for; each is applied before the next."""

    @abstractmethod
    def allows(self, move: Move) -> bool:
        """Say whether any numbers, such as a saved game's, are a legal move now."""

    @abstractmethod
    def apply(self, move: Move) -> None:
        """Make a legal move."""

    @abstractmethod
    def revert(self, move: Move) -> None:
        """Take back the last move made."""

    @abstractmethod
    def planner(self) -> Callable[[], Plan]:
        """Return a job that solves the present position, in any thread."""

    @abstractmethod
    def point_out(self, moves: Sequence[Move]) -> Phrase:
        """Mark how a plan begins on the board, and return that in words."""

    @abstractmethod
    def to_json(self) -> dict[str, Any]:
        """Return `puzzle`, its JSON, and whatever else `restore` needs."""

    @abstractmethod
    def recipe(self) -> dict[str, Any]:
        """Return the options of `new` that make a puzzle like this one."""

    def fit(self, shape: float) -> None:  # noqa: B027
        """Suit a room of this width over height; a new background moves every piece."""

    def changed_ids(self) -> list[PieceId]:
        """Return the pieces touched since the last call, the most urgent first."""
        changed, self.touched = [*self.touched], set()
        return changed

    def cost(self, move: Move) -> int:
        """Return how many moves this counts for."""
        return 1

    def actions(self) -> Sequence[Action]:
        """Return the game's own buttons."""
        return ()

    def facts(self) -> Sequence[Fact]:
        """Return figures to show beside the move count."""
        if self.fewest is None:
            return ()
        return [(_("Best possible"), verbatim(str(self.fewest)))]

    def study(self) -> None:  # noqa: B027
        """Work out, in any thread, the facts that take a solver to know."""


class GameRoom(Protocol):
    """What every `damier.<kind>.game` offers."""

    MAX_CELLS: int

    def start(self, puzzle: Any, draw_options: Any = None) -> Game:
        """Set up a game, given the puzzle and perhaps its `DrawOptions`."""

    def restore(self, saved: Document) -> Game:
        """Set up a game from what its `to_json` returned."""


def file_bytes(saved: Document, key: str) -> bytes:
    """Return the content of a file that a saved game holds in base 64."""
    try:
        return base64.b64decode(saved.get(key, str, ""), validate=True)
    except ValueError as error:
        raise saved.error(_("it holds a damaged file")) from error


def saved_puzzle(saved: Document) -> Source:
    """Return the puzzle within a saved game, as a file for its package to load."""
    text = json_lines([saved.get("puzzle", dict)])
    return Source(saved.file or "<game>", text.encode(errors="replace"))
