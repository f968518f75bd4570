"""A game: a view over a puzzle's rules, which answers input and shows pieces."""

import base64
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from typing import Any, ClassVar, Literal, NamedTuple, Self

from damier.core.documents import Document
from damier.core.language import Phrase, _, verbatim
from damier.picture.drawing import Drawing
from damier.play.animation import Fact
from damier.play.pieces import Piece, PieceId, Sprite
from damier.play.rules import Move, Rules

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
    """A puzzle being played. It draws nothing until a picture or a piece is asked for.

    Making a game may be slow, and so may its first background and the jobs that it
    hands out. The rest is quick, and compiles nothing.
    """

    kind: ClassVar[str]
    MAX_CELLS: ClassVar[int] = 10_000
    rules_for: Callable[[Any], Rules[Any]]
    encode: ClassVar[Callable[..., dict[str, Any]]]
    decode: ClassVar[Callable[..., Any]]
    """With `encode`, a static method that takes a puzzle from and to its JSON."""
    title: Phrase
    goal: Phrase
    controls: Sequence[Fact] = ()
    """What to press, and what it does."""
    touch_controls: Sequence[Fact] = ()
    """The same, for a screen with no mouse or keyboard."""
    drags: Literal["nothing", "pieces", "anywhere"] = "nothing"
    """What a drag takes hold of. A view follows a pointer only if that is anywhere."""
    secret: str = ""
    """The words that the win reveals."""
    sprites: Sequence[Sprite] = ()
    """Sprites that may appear later, for a front end to prepare."""
    least_zoom: float = 12
    """Pixels to a unit below which the board should scroll rather than shrink."""
    pace: float = 5
    """Moves a second at which a solution is easy to follow."""

    def __init__(self, puzzle: Any, draw_options: Any = None) -> None:
        self.puzzle, self.rules = puzzle, self.rules_for(puzzle)
        self.draw_options = draw_options
        self._backgrounds: dict[bool, Drawing] = {}
        self.touched: set[PieceId] = set()
        self.message: Phrase | None = None
        self.focus: tuple[float, float] | None = None
        """The point that a scrolled board should keep in view."""
        self.fewest: int | None = None
        """The moves of a shortest solution, if `study` has found that out."""

    @classmethod
    def start(cls, puzzle: Any, draw_options: Any = None) -> Self:
        """Set up a game, given the puzzle and perhaps its `DrawOptions`."""
        return cls(puzzle, draw_options)

    @classmethod
    def restore(cls, saved: Document) -> Self:
        """Set up a game again, unplayed, from what `to_json` returned."""
        return cls(cls.decode(Document(saved.get("puzzle", dict), saved.file)))

    def to_json(self) -> dict[str, Any]:
        """Return `puzzle`, its JSON, and whatever else `restore` needs."""
        return {"puzzle": type(self).encode(self.puzzle)}

    @property
    def won(self) -> bool:
        """Whether the position is a solution."""
        return self.rules.won

    @property
    def background(self) -> Drawing:
        """What lies beneath the pieces: replaced, never altered, when it changes."""
        if self.won not in self._backgrounds:
            self._backgrounds[self.won] = self.draw_background()
        return self._backgrounds[self.won]

    @cached_property
    def model(self) -> Drawing | None:
        """What the player is to make, where that is no secret."""
        return None

    @cached_property
    def chart(self) -> Drawing | None:
        """A large board in outline, on which to show what part is in view."""
        return None

    @abstractmethod
    def draw_background(self) -> Drawing:
        """Draw the board: once for play, and once for the win."""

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
    def plan(self, position: Any) -> Plan:
        """Solve a position of the game's own rules, in any thread."""

    def planner(self) -> Callable[[], Plan]:
        """Return a job that solves the present position, whatever is played next."""
        return partial(self.plan, self.rules.copy())

    def point_out(self, moves: Sequence[Move]) -> Phrase:
        """Mark how a plan begins on the board, and return that in words."""
        return _("Moves to go: {count}.", count=len(moves))

    def locate(self, fault: tuple[int, ...]) -> tuple[float, float] | None:
        """Return the point at which to mark a verdict's fault."""
        return self.focus

    def apply(self, move: Move, undo: bool = False) -> None:
        """Make a legal move, or take back the last one, and show that."""
        was_won = self.won
        (self.rules.revert if undo else self.rules.apply)(move)
        self.show(move, undo)
        if self.won != was_won:
            self.touched.update(self.changed_by_win())

    def show(self, move: Move, undo: bool) -> None:
        """Add to `touched` the pieces that a move has changed: by default, all."""
        self.touched.update(self.piece_ids())

    def changed_by_win(self) -> Iterable[PieceId]:
        """Yield the pieces that look different once the game is won."""
        return self.piece_ids()

    def selection(self) -> list[int]:
        """Return what the next input depends on beside the position: a cursor, say."""
        return []

    def select(self, selection: list[int]) -> None:  # noqa: B027
        """Go back to a selection, given as many numbers; any may be out of range."""

    def recipe(self) -> dict[str, Any]:
        """Return the options of `new` that make a puzzle like this one."""
        return {}

    def fit(self, shape: float) -> None:  # noqa: B027
        """Suit a room of this width over height; a new background moves every piece."""

    def changed_ids(self) -> list[PieceId]:
        """Return the pieces touched since the last call, the most urgent first."""
        changed, self.touched = [*self.touched], set()
        return changed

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


def file_bytes(saved: Document, key: str) -> bytes:
    """Return the content of a file that a saved game holds in base 64."""
    try:
        return base64.b64decode(saved.get(key, str, ""), validate=True)
    except ValueError as error:
        raise saved.error(_("it holds a damaged file")) from error
