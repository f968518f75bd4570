"""What the keys and buttons of every game do, alike in the window and the studio."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from damier.core.errors import DamierError
from damier.core.jobs import Job
from damier.core.language import Phrase, _
from damier.play.game import ARROWS, Action, Key, Pointer
from damier.play.session import Report, Session

NEW_GAME = "n"

_SYNONYMS = {"backspace": "u", "ctrl+z": "u", "ctrl+y": "y", "ctrl+shift+z": "y"}
_NAMED_KEYS = {*ARROWS, "space", "enter", "escape"}
_REPEATING_KEYS = {*ARROWS, "u", "y"}
_CONFIRMATIONS = {
    NEW_GAME: _("Leave this game? Choose “New game” again."),
    "r": _("Give up these moves? Choose “Restart” again."),
}
_THINKING_POLL_SECONDS, _STUDYING_POLL_SECONDS = 0.05, 0.3


class Offer(NamedTuple):
    """A choice that stands in for the message and the buttons, until any input."""

    message: Phrase
    actions: Sequence[Action]


class Tick(NamedTuple):
    """What a front end is to show and do."""

    report: Report
    celebrate: bool
    """Whether the player has just won, without the solution."""
    request: str | None
    """`NEW_GAME` or the key of an offer's action, for the front end to carry out."""
    wait: float | None
    """Seconds until the next tick is due; `None` if only input can change anything."""


class Controller:
    """Drives a session, with its solvers in the background: nothing here blocks.

    Pass input to `press` and `point`, then call `tick` and show the session's changes.
    """

    def __init__(self, session: Session, offer: Offer | None = None) -> None:
        self.session, self._offer = session, offer
        self._confirming: str | None = None
        self._request: str | None = None
        self._thinking: tuple[Job[None], Callable[[], None]] | None = None
        self._studying: Job[None] | None = None
        self._studied = False
        self._won = session.game.won
        self._next_beat = 0.0

    def press(self, key: Key, control: bool = False, repeated: bool = False) -> None:
        """Answer a key, perhaps held down, or the button that stands for it."""
        session = self.session
        chord = ("ctrl+shift+" if key.shift else "ctrl+") if control else ""
        name = _SYNONYMS.get(chord + key.name, chord + key.name)
        known = len(name) == 1 or name in _NAMED_KEYS
        if not known or (repeated and name not in _REPEATING_KEYS):
            return
        offer, confirmed = self._offer, name == self._confirming
        self._offer = self._confirming = None
        under_way = session.history and not session.game.won
        if offer and any(action.key == name for action in offer.actions):
            self._request = name
        elif name == "escape" or (name == "s" and (session.playing or self._thinking)):
            self._stop()
        elif name in ("h", "s"):
            self._think(session.hint if name == "h" else session.solve)
        elif name in _CONFIRMATIONS and under_way and not confirmed:
            self._stop()
            self._confirming = name
        elif name == NEW_GAME:
            self._request = name
        else:
            session.handle(Key(name, key.shift))

    def point(self, pointer: Pointer) -> None:
        """Answer the mouse or a finger on the board."""
        self._offer = self._confirming = None
        self.session.handle(pointer)

    def pause(self) -> None:
        """Stop the clock and all work, when the game is left or hidden."""
        self.session.pause()
        self._stop()
        if self._studying:
            self._studying.cancel()
            self._studying = None

    def tick(self, now: float) -> Tick:
        """Take up finished work, and play the solution's next beat if it is due."""
        session = self.session
        self._study()
        self._finish_thinking()
        if session.playing and now >= self._next_beat:
            beat = session.beat
            self._next_beat = max(self._next_beat + beat, now + beat / 2)
            session.advance()
        report = self._report()
        celebrate = report.won and not (self._won or report.assisted)
        request, self._request, self._won = self._request, None, report.won
        return Tick(report, celebrate, request, self._wait(now))

    def _report(self) -> Report:
        report = self.session.report()
        if self._offer:
            return report._replace(**self._offer._asdict())
        if self._confirming:
            return report._replace(message=_CONFIRMATIONS[self._confirming])
        if self._thinking:
            stop = Action("s", _("Stop"), lit=True)
            actions = [stop if each.key == "s" else each for each in report.actions]
            message = self._thinking[0].progress(_("Thinking…"))
            return report._replace(message=message, actions=actions)
        return report

    def _wait(self, now: float) -> float | None:
        if self.session.playing:
            return self._next_beat - now
        if self._thinking:
            return _THINKING_POLL_SECONDS
        return None if self._studied else _STUDYING_POLL_SECONDS

    def _study(self) -> None:
        self._studying = self._studying or Job(self.session.game.study)
        self._studied = self._studying.future.done()

    def _think(self, then: Callable[[], None]) -> None:
        """Call `then` once the present position is solved."""
        if self._thinking:
            return
        if self.session.ready:
            then()
        else:
            self._thinking = Job(self.session.thinker()), then

    def _finish_thinking(self) -> None:
        if self._thinking and self._thinking[0].future.done():
            (job, then), self._thinking = self._thinking, None
            try:
                job.future.result()
            except DamierError as error:
                self.session.game.message = error.cause
            else:
                self._think(then)  # The player may have moved meanwhile.

    def _stop(self) -> None:
        self.session.playing = False
        if self._thinking:
            self._thinking[0].cancel()
            self._thinking = None
