"""The window in which any of the games is played."""

import logging
import math

import pygame
from pygame import Rect

from damier.core.errors import DamierError
from damier.core.language import Phrase, _
from damier.picture.drawing import Text
from damier.picture.palette import CREAM, GOLD, GREEN, INK, SAND, SLATE, WHITE, blend
from damier.play.session import Session
from damier.window import sidebar
from damier.window.dealer import Dealer
from damier.window.display import Window
from damier.window.jobs import Job
from damier.window.keys import CONTROL, key_name
from damier.window.paint import button_at, lettering, write
from damier.window.table import Table

log = logging.getLogger(__name__)

_SAVE_AFTER_SECONDS = 3


class GameWindow(Window):
    """A board, its sidebar and a line of message."""

    def __init__(self, dealer: Dealer, lang: str) -> None:
        super().__init__(dealer.kind.title.render(lang), lang)
        self.table: Table | None = None
        self._dealer = dealer
        self._making: Job[Session] | None = Job(_("Setting up the game…"), dealer.first)
        self._line: tuple[Phrase | None, bool] | None = None
        self._confirming = False

    def lay_out(self) -> None:
        """Put the sidebar on the right, and the message under the board."""
        width, height = self.surface.size
        side, foot = round(sidebar.WIDTH * self.scale), round(62 * self.scale)
        self._viewport = Rect(0, 0, width - side, height - foot)
        self._column = Rect(width - side, 0, side, height)
        self._strip = Rect(0, height - foot, width - side, foot)
        self._line = None
        if self.table:
            self.table.lay_out(self._viewport, self._column)

    def handle(self, event: pygame.Event) -> None:
        """Answer a key or the mouse."""
        if not self.table:
            return
        if event.type == pygame.KEYDOWN:
            self._press(self.table, key_name(event), event.mod)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == 1:
            if key := button_at(self.table.sidebar.buttons, event.pos):
                self._press(self.table, key, 0)
            else:
                self._confirming = False
        self.table.point(event)

    def _press(self, table: Table, name: str, modifiers: int) -> None:
        session = table.session
        confirmed, self._confirming = self._confirming, False
        if name in ("q", "w") and modifiers & CONTROL:
            self.open = False
        elif name != "n":
            table.press(name, modifiers)
        elif session.history and not session.game.won and not confirmed:
            self._confirming = True
        elif not self._making:
            self._making = Job(
                _("Setting up the game…"), lambda: self._dealer.another(session)
            )

    def paint(self, now: float) -> bool:
        """Take up finished work, then paint what has changed."""
        if self._making and self._making.future.done():
            made, self._making = self._making, None
            self._seat(made)
        changed = False
        if self.table:
            changed = self.table.paint(self.surface, now)
            if now > self.table.changed_at + _SAVE_AFTER_SECONDS:
                self._save(self.table)
        return self._paint_line() or changed

    def close(self) -> None:
        """Close the window, and keep the game."""
        super().close()
        if self._making:
            self._making.abandon()
        if self.table:
            self.table.leave()
            self._dealer.keep(self.table.session)

    def _seat(self, made: Job[Session]) -> None:
        try:
            session = made.future.result()
        except DamierError as error:
            if not self.table:
                raise
            self.table.session.game.message = error.cause
            return
        if self.table:
            self.table.leave()
            self._save(self.table)
        self.table = Table(session, self, self._viewport, self._column)
        self._line = None

    def _save(self, table: Table) -> None:
        table.changed_at = math.inf
        try:
            self._dealer.keep(table.session)
        except DamierError as error:  # Play on: closing tries again, and tells.
            log.info("not saved: %s", error)

    def _paint_line(self) -> bool:
        message, won = self.table.line() if self.table else (None, False)
        if self._making:
            message, won = self._making.progress, False
        elif self._confirming:
            message = _("Leave this game? Choose “New game” again.")
        if (message, won) == self._line:
            return False
        self._line = message, won
        text, size = message.render(self.lang) if message else "", 20 * self.scale
        if not self.table:
            self.surface.fill(CREAM)
            write(
                self.surface, Text(text, *self.surface.get_rect().center, size, SLATE)
            )
            return True
        strip, room = self._strip, round(self._strip.width - 2 * size)
        self.surface.fill(
            GREEN if won else blend(GOLD, WHITE, 0.6) if text else SAND, strip
        )
        if won:
            write(
                self.surface,
                Text(text, *strip.center, 1.3 * size, WHITE, bold=True),
                room,
            )
        elif lettering(text, size, INK).width <= room:
            write(self.surface, Text(text, *strip.center, size, INK))
        else:
            lines = lettering(text, 0.85 * size, INK, False, room)
            self.surface.set_clip(strip)
            self.surface.blit(lines, lines.get_rect(center=strip.center))
            self.surface.set_clip(None)
        return True
