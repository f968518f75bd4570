"""The window in which any of the games is played."""

import math
from functools import partial

import pygame
from pygame import Rect

from damier.core.errors import DamierError
from damier.core.jobs import Job
from damier.core.language import Phrase, _
from damier.core.notices import notify
from damier.picture.palette import CREAM, WHITE
from damier.play.controller import Controller
from damier.play.saves import SavedGame
from damier.window import sidebar
from damier.window.display import Window
from damier.window.game_factory import RESUME, GameFactory, Opening
from damier.window.game_view import GameView
from damier.window.paint import paint_message

_SAVE_AFTER_SECONDS = 3


class GameWindow(Window):
    """A board, its sidebar and a line of message."""

    _game: SavedGame

    def __init__(self, factory: GameFactory, lang: str) -> None:
        super().__init__(lang)
        self.view: GameView | None = None
        self._factory = factory
        self._making: Job[Opening] | None = Job(factory.first)
        self._line: object = None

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

    def press(self, name: str, modifiers: int = 0, repeated: bool = False) -> None:
        """Answer a key, or the button that stands for it."""
        if self.view:
            self.view.press(name, modifiers, repeated)

    def point(self, event: pygame.Event) -> None:
        """Answer the mouse."""
        if self.view:
            self.view.point(event)

    def paint(self, now: float) -> bool:
        """Take up finished work, then paint what has changed."""
        if self._making and self._making.future.done():
            made, self._making = self._making, None
            self._show_game(made)
        if not self.view:
            return self._paint_line(None, False)
        tick = self.view.controller.tick(now)
        changed = self.view.paint(self.surface, tick, now, self.hovered)
        self.buttons = self.view.sidebar.buttons
        if tick.request and tick.request != RESUME and not self._making:
            next_game = partial(self._factory.next_game, self._game, tick.request)
            self._making = Job(next_game)
        if now > self.view.changed_at + _SAVE_AFTER_SECONDS:
            self.view.changed_at = math.inf
            self._save()
        return self._paint_line(tick.report.message, tick.report.won) or changed

    def close(self) -> None:
        """Keep the game, and close the window."""
        if self._making:
            self._making.cancel()
        try:
            if self.view:
                self.view.controller.pause()
                self._game.save()
        finally:
            super().close()
        for error in self._factory.damaged:
            notify(
                _("passed over a saved game: {error}", error=error.render(self.lang))
            )

    def _show_game(self, made: Job[Opening]) -> None:
        try:
            game, offer = made.future.result()
        except DamierError as error:
            if not self.view:
                raise
            self.view.session.game.message = error.cause
            return
        if self.view:
            self.view.controller.pause()
            game.session.game.message = self._save()
        self.set_title(game.session.game.title.render(self.lang))
        controller = Controller(game.session, offer)
        self.view = GameView(controller, self, self._viewport, self._column)
        self._game, self._line = game, None

    def _save(self) -> Phrase | None:
        """Save any moves. If that fails, say why and play on: closing tries again."""
        try:
            if self._game.played:
                self._game.save()
        except DamierError as error:
            failure = _("The game was not saved: {cause}", cause=error.cause)
            self._game.session.game.message = failure
            return failure
        return None

    def _paint_line(self, message: Phrase | None, won: bool) -> bool:
        ground, area = CREAM, self.surface.get_rect()
        if self.view:
            ground = self.view.session.game.background.background or WHITE
            area = self._strip
        if self._making:
            message, won = self._making.progress(_("Setting up the game…")), False
        if (message, won, ground) == self._line:
            return False
        self._line = message, won, ground
        self.surface.fill(ground, area)
        if message:
            text = message.render(self.lang)
            paint_message(self.surface, area, text, self.scale, won)
        return True
