"""The window in which any of the games is played."""

import logging
import math

import pygame
from pygame import Rect

from damier.core.errors import DamierError
from damier.core.language import _
from damier.picture.palette import CREAM, WHITE
from damier.play.game import ARROWS
from damier.play.session import Session
from damier.window import sidebar
from damier.window.display import Window
from damier.window.game_factory import GameFactory
from damier.window.game_view import GameView
from damier.window.jobs import Job
from damier.window.keys import key_name
from damier.window.paint import button_at, paint_message

log = logging.getLogger(__name__)

_SAVE_AFTER_SECONDS = 3
_REPEATING = {*ARROWS, "u", "y", "z", "backspace", "+", "-"}


class GameWindow(Window):
    """A board, its sidebar and a line of message."""

    def __init__(self, factory: GameFactory, lang: str) -> None:
        super().__init__(lang)
        self.view: GameView | None = None
        self._factory = factory
        self._making: Job[Session] | None = Job(
            _("Setting up the game…"), factory.first
        )
        self._line: object = None
        self._held_key: int | None = None
        self._confirming = False

    def lay_out(self) -> None:
        """Put the sidebar on the right, and the message under the board."""
        width, height = self.surface.size
        side, foot = round(sidebar.WIDTH * self.scale), round(76 * self.scale)
        self._viewport = Rect(0, 0, width - side, height - foot)
        self._column = Rect(width - side, 0, side, height)
        self._strip = Rect(0, height - foot, width - side, foot)
        self._line = None
        if self.view:
            self.view.lay_out(self._viewport, self._column)

    def handle(self, event: pygame.Event) -> None:
        """Answer a key or the mouse."""
        if not self.view:
            return
        if event.type == pygame.KEYDOWN:
            name, repeated = key_name(event), event.key == self._held_key
            self._held_key = event.key
            if name in _REPEATING or not repeated:
                self._press(self.view, name, event.mod)
        elif event.type == pygame.KEYUP:
            self._held_key = None
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == 1:
            if key := button_at(self.view.sidebar.buttons, event.pos):
                self._press(self.view, key, 0)
            else:
                self._confirming = False
        self.view.point(event)

    def _press(self, view: GameView, name: str, modifiers: int) -> None:
        session = view.session
        confirmed, self._confirming = self._confirming, False
        if name != "n":
            view.press(name, modifiers)
        elif session.history and not session.game.won and not confirmed:
            self._confirming = True
        elif not self._making:
            self._making = Job(
                _("Setting up the game…"), lambda: self._factory.another(session)
            )

    def paint(self, now: float) -> bool:
        """Take up finished work, then paint what has changed."""
        if self._making and self._making.future.done():
            made, self._making = self._making, None
            self._show_game(made)
        changed = False
        if self.view:
            changed = self.view.paint(self.surface, now)
            if now > self.view.changed_at + _SAVE_AFTER_SECONDS:
                self._save(self.view)
        return self._paint_line() or changed

    def close(self) -> None:
        """Keep the game, and close the window."""
        if self._making:
            self._making.abandon()
        try:
            if self.view:
                self.view.leave()
                self._factory.keep(self.view.session)
        finally:
            super().close()

    def _show_game(self, made: Job[Session]) -> None:
        try:
            session = made.future.result()
        except DamierError as error:
            if not self.view:
                raise
            self.view.session.game.message = error.cause
            return
        if self.view:
            self.view.leave()
            self._save(self.view)
        self.entitle(session.game.title.render(self.lang))
        self.view = GameView(session, self, self._viewport, self._column)
        self._line = None

    def _save(self, view: GameView) -> None:
        view.changed_at = math.inf
        try:
            self._factory.keep(view.session)
        except DamierError as error:  # Play on: closing tries again, and tells.
            log.info("not saved: %s", error)

    def _paint_line(self) -> bool:
        message, won, ground = None, False, CREAM
        if self.view:
            message, won = self.view.line()
            ground = self.view.session.game.background.background or WHITE
        if self._making:
            message, won = self._making.progress, False
        elif self._confirming:
            message, won = _("Leave this game? Choose “New game” again."), False
        if (message, won, ground) == self._line:
            return False
        self._line = message, won, ground
        area = self._strip if self.view else self.surface.get_rect()
        self.surface.fill(ground, area)
        if message:
            paint_message(
                self.surface, area, message.render(self.lang), self.scale, won
            )
        return True
