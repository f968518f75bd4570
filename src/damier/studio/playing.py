"""Games in progress. The page sends input, and is told which pieces moved."""

import json
import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field
from threading import Lock
from time import monotonic
from typing import Any

from damier.core.documents import Document
from damier.core.errors import DamierError, InputError
from damier.core.language import _
from damier.play.animation import Fact
from damier.play.controller import Controller
from damier.play.game import Key, Pointer
from damier.play.offline.seal import digest
from damier.play.painting import Painter, picture
from damier.play.session import Session
from damier.studio.cache import Cache
from damier.studio.commands import command_for
from damier.studio.jobs import Answer
from damier.studio.making import describe_origin
from damier.studio.requests import Request, as_document

_MAX_GAMES = 12
_MAX_PIXELS = 100_000
_PHASES = ("press", "drag", "release")
_BUTTONS = ("left", "middle", "right")


@dataclass
class OpenGame:
    """A game, and what one page has been shown of it."""

    controller: Controller
    lock: Lock = field(default_factory=Lock)
    painter: Painter = field(default_factory=Painter)
    saved_at: tuple[int, int] | None = None

    def unsaved(self) -> Answer | None:
        """Return the moves, if they have changed, for the page to keep."""
        session = self.controller.session
        if session.playing or self.saved_at == (
            now := (session.position, session.hints)
        ):
            return None
        self.saved_at = now
        return session.to_json() | {"setup": None}  # The address stands for that.

    def show(self, request: Request, everything: bool = False) -> Answer:
        """Let time pass; return the board's changes, and all that stands beside it."""
        session, tick = self.controller.session, self.controller.tick(monotonic())
        update = session.everything() if everything else session.changes()
        return {
            **tick.report._asdict(),
            "board": self.painter.update(*update),
            "message": request.say(tick.report.message),
            "facts": say_facts(request, tick.report.facts),
            "actions": [
                action._asdict() | {"label": request.say(action.label)}
                for action in tick.report.actions
            ],
            "focus": session.game.focus,
            "selection": session.game.selection(),
            "saved": None if everything else self.unsaved(),
            "beat": session.beat,
            "celebrate": tick.celebrate,
            "request": tick.request,
            "wait": tick.wait,
        }


class OpenGames:
    """The games that pages have open, each under a name that cannot be guessed."""

    def __init__(self) -> None:
        self._cache: Cache[OpenGame] = Cache(_MAX_GAMES)

    def start(self, request: Request) -> Answer:
        """Open a game, with any `saved` moves and `selection`."""
        origin = request.origin
        draw_options = request.options(request.groups.draw_options)
        session = _session(request, draw_options)
        game, saved_at = session.game, (session.position, session.hints)
        game.fit(_shape(request))
        selection = request.details.get("selection", list, [])
        if [*map(type, selection)] == [*map(type, game.selection())]:
            game.select(selection)
        opened = OpenGame(Controller(session), saved_at=saved_at)
        shown = opened.show(request, everything=True)
        return (shown | describe_origin(request)) | {
            "game": self._cache.put(secrets.token_hex(8), opened),
            "title": request.say(game.title),
            "goal": request.say(game.goal),
            "controls": say_facts(request, game.controls),
            "touchControls": say_facts(request, game.touch_controls),
            "drags": game.drags,
            "model": game.model and picture(game.model),
            "leastZoom": game.least_zoom,
            "command": command_for(origin, "play", [draw_options]),
        }

    def act(self, request: Request) -> Answer:
        """Answer a list of `events`, keys and pointers; with none, only tick."""
        opened = self._find(request)
        with opened.lock:
            for event in request.details.get("events", list):
                _pass_on(as_document(event), opened.controller)
            return opened.show(request)

    def pause(self, request: Request) -> Answer:
        """Stop the clock and the solvers of a game whose page is hidden or gone."""
        opened = self._find(request)
        with opened.lock:
            opened.controller.pause()
            return {"saved": opened.unsaved()}

    def _find(self, request: Request) -> OpenGame:
        return self._cache.get(request.details.get("game", str))


def identify(request: Request) -> Answer:
    """Name the puzzle itself, so that no option which leaves it alone ends its game."""
    document = request.kind.game.encode(request.origin.puzzle())
    return {"puzzle": f"game-{digest(json.dumps(document))[:20]}"}


def say_facts(request: Request, facts: Iterable[Fact]) -> list[tuple[str, str]]:
    """Put labels and their values into the page's language."""
    return [(request.say(label), request.say(value)) for label, value in facts]


def _session(request: Request, draw_options: Any) -> Session:
    game_type = request.kind.game
    game = game_type.start(request.origin.puzzle(), draw_options)
    if saved := request.details.get("saved", dict, {}):
        try:
            return Session.from_json(
                Document(saved | {"setup": game.to_json()}), game_type
            )
        except DamierError:  # Or made on another release's puzzle for this seed.
            game.message = _("This puzzle’s saved game is damaged.")
    return Session(game)


def _shape(request: Request) -> float:
    """Return the `width` over the `height` of the page's room for a board."""
    sides = (request.details.get(side, int, 1) for side in ("width", "height"))
    width, height = (min(max(side, 1), _MAX_PIXELS) for side in sides)
    return width / height


def _pass_on(event: Document, controller: Controller) -> None:
    phase, x, y, button = map(event.fields.get, Pointer._fields)
    if "key" in event.fields:
        flags = ("shift", "control", "repeated")
        shift, control, repeated = (event.get(flag, bool, False) for flag in flags)
        controller.press(Key(event.get("key", str), shift), control, repeated)
    elif phase in _PHASES and button in _BUTTONS and _is_place(x) and _is_place(y):
        controller.point(Pointer(phase, x, y, button))  # type: ignore[arg-type]
    else:
        raise InputError(_("this is not a key, a pointer or a button"))


def _is_place(value: object) -> bool:
    return isinstance(value, int | float) and abs(value) < 1e9
