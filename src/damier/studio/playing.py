"""Games in progress. The page sends input, and is told which pieces moved."""

import secrets
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from threading import Lock
from typing import Any

from damier.core.documents import Document
from damier.core.errors import DamierError, InputError
from damier.core.language import _
from damier.play.animation import Fact
from damier.play.game import Event, Key, Pointer
from damier.play.session import Session, Update
from damier.studio.cache import Cache
from damier.studio.commands import command_for
from damier.studio.jobs import Answer
from damier.studio.making import describe_origin
from damier.studio.painting import Painter, picture
from damier.studio.requests import Request, as_document

_MAX_GAMES = 12
_MAX_PIXELS = 100_000
_PHASES = ("press", "drag", "release")
_BUTTONS = ("left", "middle", "right")
_VERBS = {
    "pause": Session.pause,
    "hint": Session.hint,
    "solve": Session.solve,
    "advance": Session.advance,
}


@dataclass
class OpenGame:
    """A game, and what one page has been shown of it."""

    session: Session
    lock: Lock = field(default_factory=Lock)
    painter: Painter = field(default_factory=Painter)

    def show(self, update: Update, request: Request) -> Answer:
        """Return a change to the board, and all that stands beside it."""
        session, report = self.session, self.session.report()
        return report._asdict() | {
            "board": self.painter.update(*update),
            "message": request.say(report.message),
            "facts": say_facts(request, report.facts),
            "actions": [
                action._asdict() | {"label": request.say(action.label)}
                for action in report.actions
            ],
            "focus": session.game.focus,
            "beat": session.beat,
        }


class OpenGames:
    """The games that pages have open, each under a name that cannot be guessed."""

    def __init__(self) -> None:
        self._cache: Cache[OpenGame] = Cache(_MAX_GAMES)

    def start(self, request: Request) -> Answer:
        """Open a game: the `game` left by a reload, `saved` moves, or a new one."""
        origin, draw_options = (
            request.origin,
            request.options(request.groups.draw_options),
        )
        # It is renamed, so that two tabs never share the changes to one board.
        left = self._cache.take(request.details.get("game", str, ""))
        opened = (
            OpenGame(left.session, left.lock)
            if left
            else OpenGame(_session(request, draw_options))
        )
        game = opened.session.game
        with opened.lock:
            opened.session.playing = False
            game.fit(_shape(request))
            shown = opened.show(opened.session.everything(), request)
        return (shown | describe_origin(origin)) | {
            "game": self._cache.put(secrets.token_hex(8), opened),
            "title": request.say(game.title),
            "goal": request.say(game.goal),
            "controls": say_facts(request, game.controls),
            "model": game.model and picture(game.model),
            "leastZoom": game.least_zoom,
            "command": command_for(origin, "play", [draw_options]),
        }

    def act(self, request: Request) -> Answer:
        """Answer a list of `events`: keys, pointers, and verbs such as `hint`."""
        opened = self._find(request)
        session = opened.session
        events = [
            _event(as_document(each)) for each in request.details.get("events", list)
        ]
        with opened.lock:
            for event in events:
                if not isinstance(event, str):
                    session.handle(event)
                elif session.ready or event not in ("hint", "solve"):
                    _VERBS[event](session)
            return opened.show(session.changes(), request)

    def think(self, request: Request) -> Answer:
        """Solve the present position, while the player may go on moving."""
        opened = self._find(request)
        with opened.lock:
            job = None if opened.session.ready else opened.session.thinker()
        if job:
            job()
        return {}

    def study(self, request: Request) -> Answer:
        """Work out the figures that take a solver to know."""
        self._find(request).session.game.study()
        return {}

    def save(self, request: Request) -> Answer:
        """Return the moves, for the page to keep. Its address stands for the puzzle."""
        opened = self._find(request)
        with opened.lock:
            return opened.session.to_json() | {"setup": None}

    def _find(self, request: Request) -> OpenGame:
        return self._cache.get(request.details.get("game", str))


def say_facts(request: Request, facts: Iterable[Fact]) -> list[tuple[str, str]]:
    """Put labels and their values into the page's language."""
    return [(request.say(label), request.say(value)) for label, value in facts]


def _session(request: Request, draw_options: Any) -> Session:
    room = request.kind.game
    game = room.start(request.origin.puzzle(), draw_options)
    if saved := request.details.get("saved", dict, {}):
        # Moves that do not fit were made on another release's puzzle for this seed.
        with suppress(DamierError):
            return Session.from_json(Document(saved | {"setup": game.to_json()}), room)
    return Session(game)


def _shape(request: Request) -> float:
    """Return the `width` over the `height` of the page's room for a board."""
    sides = (request.details.get(side, int, 1) for side in ("width", "height"))
    width, height = (min(max(side, 1), _MAX_PIXELS) for side in sides)
    return width / height


def _event(event: Document) -> Event | str:
    if "key" in event.fields:
        return Key(event.get("key", str), event.get("shift", bool, False))
    if (verb := event.get("verb", str, "")) in _VERBS:
        return verb
    phase, x, y, button = map(event.fields.get, Pointer._fields)
    if phase in _PHASES and button in _BUTTONS and _is_place(x) and _is_place(y):
        return Pointer(phase, x, y, button)  # type: ignore[arg-type]
    raise InputError(_("this is not a key, a pointer or a button"))


def _is_place(value: object) -> bool:
    return isinstance(value, int | float) and abs(value) < 1e9
