"""One player's game: history, clock, hints and the solution, for any front end."""

import math
import time
from collections import deque
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, NamedTuple, Self

from damier.core.documents import Document, envelope
from damier.core.language import Phrase, _, plural
from damier.picture.drawing import Drawing
from damier.play.animation import Fact
from damier.play.game import Action, Event, Game, Key, Pointer
from damier.play.pieces import Piece, PieceId
from damier.play.rules import Move

_SOLUTION_SECONDS = 25
_MAX_CALLS_A_CHANGE = 24
_MIN_BEAT_SECONDS = 1 / 30
_MAX_MOVES_A_BEAT = 1000


class Update(NamedTuple):
    """What to change on the board."""

    pieces: Sequence[Piece]
    background: Drawing | None = None


class Report(NamedTuple):
    """What to show beside the board."""

    moves: int
    seconds: float
    ticking: bool
    won: bool
    assisted: bool
    """Whether the solution made any of the moves."""
    playing: bool
    message: Phrase | None
    facts: Sequence[Fact]
    actions: Sequence[Action]


class Session:
    """A game in progress. After acting on it, ask for `changes` and `report`.

    Only `hint` and `solve` can be slow, and not once a `thinker` job has run.
    """

    def __init__(self, game: Game, now: Callable[[], float] = time.monotonic) -> None:
        self.game = game
        self.history: list[Move] = []
        self.undone: list[Move] = []
        self.moves = 0
        self.hints = 0
        self.playing = False
        self.beat = 1 / game.pace
        """Seconds between calls to `advance`, while `playing`."""
        self._moves_a_beat = 1
        self._assisted_from: int | None = None
        self._set_aside = 0.0, 0
        """The seconds and hints before a restart, which count again at a redo."""
        self._now = now
        self._seconds = 0.0
        self._running_since: float | None = None
        self.position = 0
        """Goes up whenever a move is made or taken back."""
        self._plan: tuple[int, deque[Move], Phrase | None] = (-1, deque(), None)
        self._background = game.background
        self._untold: list[PieceId] = []
        self._share = 0

    def everything(self) -> Update:
        """Return the whole board."""
        self.game.changed_ids()
        self._untold.clear()
        self._background = self.game.background
        pieces = map(self.game.piece, self.game.piece_ids())
        return Update([piece for piece in pieces if piece.sprite], self._background)

    def changes(self, budget: int | None = None) -> Update:
        """Return what has changed since this or `everything` was last called.

        Given a budget of pieces, a change to very many is spread over a few calls.
        """
        if fresh := self.game.changed_ids():
            self._untold = [*dict.fromkeys([*fresh, *self._untold])]
            self._share = len(self._untold) // _MAX_CALLS_A_CHANGE
        count = len(self._untold) if budget is None else max(budget, self._share)
        pieces = [*map(self.game.piece, self._untold[:count])]
        del self._untold[:count]
        shown, self._background = self._background, self.game.background
        return Update(pieces, None if shown is self._background else self._background)

    def report(self) -> Report:
        """Return the figures, the message and the state of the buttons."""
        won = self.game.won
        return Report(
            moves=self.moves,
            seconds=self.seconds,
            ticking=self._running_since is not None,
            won=won,
            assisted=self.assisted,
            playing=self.playing,
            message=self._victory() if won else self.game.message,
            facts=self.game.facts(),
            actions=self._actions(),
        )

    @property
    def seconds(self) -> float:
        """The time played. The clock starts at a move, and stops at a win."""
        if self._running_since is None:
            return self._seconds
        return self._seconds + self._now() - self._running_since

    @property
    def assisted(self) -> bool:
        """Whether the solution made any of the moves, even if they were redone."""
        first = self._assisted_from
        return first is not None and first < len(self.history)

    @property
    def unfinished(self) -> bool:
        """Whether there are moves to lose: the game is begun, and not yet won."""
        return bool(self.history or self.undone) and not self.game.won

    def pause(self) -> None:
        """Stop the clock until the next move, and the solution if it is playing."""
        self._seconds, self._running_since = self.seconds, None
        self.playing = False

    def handle(self, event: Event) -> None:
        """Answer the player's input. A press interrupts the solution.

        The keys H, S and N start slow work, and so are a `Controller`'s to answer.
        """
        verbs = {"u": self.undo, "y": self.redo, "r": self.restart}
        if isinstance(event, Key) and event.name in verbs:
            verbs[event.name]()
        elif self.playing:
            self.playing = isinstance(event, Pointer) and event.phase != "press"
        elif not self.game.won:
            for move in self.game.respond(event):
                self._branch()
                self._make(move)
                if self.game.won:
                    return
            if isinstance(event, Pointer) and self.game.drags != "anywhere":
                self.game.focus = None  # The board is to stay still under a finger.

    def undo(self) -> None:
        """Take back a move, which then no longer counts."""
        self.playing = False
        if self.history and not self.game.won:
            self._take_back()

    def redo(self) -> None:
        """Make again the last move that was taken back."""
        self.playing = False
        if self.undone and not self.game.won:
            (seconds, hints), self._set_aside = self._set_aside, (0, 0)
            self._seconds, self.hints = self._seconds + seconds, self.hints + hints
            self._make(self.undone.pop())

    def restart(self) -> None:
        """Go back to the start. The moves can still be redone."""
        while self.history:
            self._take_back()
        self.pause()
        seconds, hints = self._set_aside
        self._set_aside = seconds + self._seconds, hints + self.hints
        self._seconds, self.hints = 0, 0

    @property
    def ready(self) -> bool:
        """Whether a hint or the solution can be given at once."""
        return self.game.won or self._plan[0] == self.position

    def thinker(self) -> Callable[[], None]:
        """Return a job, for any thread, that makes the present position `ready`."""
        position, planner = self.position, self.game.planner()

        def think() -> None:
            plan = planner()
            self._plan = (position, deque(plan.moves), plan.note)

        return think

    def hint(self) -> None:
        """Point out a good move, without making it."""
        self.playing = False
        if moves := self._planned():
            self.hints += 1
            self.game.message = self.game.point_out(moves)

    def solve(self) -> None:
        """Start playing the solution from here: call `advance` at every `beat`."""
        if moves := self._planned():
            rate = max(self.game.pace, len(moves) / _SOLUTION_SECONDS)
            self.beat = max(1 / rate, _MIN_BEAT_SECONDS)
            self._moves_a_beat = min(round(rate * self.beat), _MAX_MOVES_A_BEAT)
            self.playing = True

    def advance(self) -> None:
        """Play one beat of the solution."""
        for _move in range(self._moves_a_beat):
            if self.playing:
                self._branch()
                if self._assisted_from is None:
                    self._assisted_from = len(self.history)
                self._make(self._plan[1][0])

    @cached_property
    def setup(self) -> dict[str, Any]:
        """The game's own JSON, which never changes."""
        return self.game.to_json()

    def to_json(self) -> dict[str, Any]:
        """Return the saved game."""
        return envelope(
            "game",
            1,
            kind=self.game.kind,
            setup=self.setup,
            moves=[*map(list, self.history)],
            undone=[*map(list, self.undone)],
            seconds=round(self.seconds, 1),
            hints=self.hints,
            assisted_from=self._assisted_from,
            seconds_set_aside=round(self._set_aside[0]),
            hints_set_aside=self._set_aside[1],
        )

    @classmethod
    def from_json(cls, saved: Document, game_type: type[Game]) -> Self:
        """Replay a saved game, checking every move."""
        saved.expect("game", 1)
        session = cls(game_type.restore(Document(saved.get("setup", dict), saved.file)))
        rules = session.game.rules
        moves, undone = saved.get("moves", list), saved.get("undone", list)
        for move in [*moves, *reversed(undone)]:
            whole = type(move) is list and all(type(part) is int for part in move)
            if not whole or rules.won or not rules.allows(tuple(move)):
                raise saved.error(_("it holds a move that cannot be made"))
            session._make(tuple(move))
        for _move in undone:
            session._take_back()
        session.pause()
        seconds = saved.fields.get("seconds")
        if not isinstance(seconds, int | float) or not 0 <= seconds < 1e9:
            raise saved.error(_('"{key}" holds the wrong type of value', key="seconds"))
        session._seconds, session.hints = seconds, saved.get("hints", int)
        if saved.fields.get("assisted_from") is not None:
            session._assisted_from = saved.get("assisted_from", int)
        seconds = min(max(saved.get("seconds_set_aside", int, 0), 0), 10**8)
        session._set_aside = seconds, saved.get("hints_set_aside", int, 0)
        return session

    def _actions(self) -> list[Action]:
        live, begun = not self.game.won, bool(self.history)
        solve = _("Stop") if self.playing else _("Solution")
        return [
            Action("u", _("Undo"), live and begun),
            Action("y", _("Redo"), live and bool(self.undone)),
            Action("h", _("Hint"), live),
            Action("s", solve, live, lit=self.playing),
            *(action._replace(enabled=live) for action in self.game.actions()),
            Action("r", _("Restart"), begun),
            Action("n", _("New game"), lit=not live),
        ]

    def _branch(self) -> None:
        """Forget the moves that could be redone, and the help that they had."""
        self.undone.clear()
        self._set_aside = 0, 0
        if not self.assisted:
            self._assisted_from = None

    def _make(self, move: Move) -> None:
        position, planned, note = self._plan
        if position == self.position and planned and planned[0] == move:
            planned.popleft()  # Hints that are followed stay on one route.
            self._plan = (position + 1, planned, note)
        self.position += 1
        self.game.message = None
        self.game.apply(move)
        self.history.append(move)
        self.moves += self.game.rules.cost(move)
        if self.game.won:
            self.pause()
        elif self._running_since is None:
            self._running_since = self._now()

    def _take_back(self) -> None:
        move = self.history.pop()
        self.position += 1
        self.game.message = None
        self.game.apply(move, undo=True)
        self.undone.append(move)
        self.moves -= self.game.rules.cost(move)

    def _planned(self) -> Sequence[Move]:
        if self.game.won:
            return ()
        if not self.ready:
            self.thinker()()
        _position, moves, self.game.message = self._plan
        return moves

    def _victory(self) -> Phrase:
        if not self.game.secret:
            return self._verdict()
        revealed = _("The secret: {secret}", secret=self.game.secret)
        return _("{first} {second}", first=self._verdict(), second=revealed)

    def _verdict(self) -> Phrase:
        moves = plural("{count} move", "{count} moves", self.moves)
        if not self.history:
            return _("This puzzle is already solved.")
        if self.assisted:
            return _("Here is the solution: {moves} in all.", moves=moves)
        clock = clock_text(self.seconds)
        if self.hints <= 0:
            return _("Solved in {moves} and {clock}.", moves=moves, clock=clock)
        hints = plural("{count} hint", "{count} hints", self.hints)
        return _(
            "Solved in {moves} and {clock}, with {hints}.",
            moves=moves,
            clock=clock,
            hints=hints,
        )


def clock_text(seconds: float) -> str:
    """Return a time as `1:05`, or `1:02:05`."""
    minutes, second = divmod(math.floor(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"
