"""One session in the window: its input, its slow work, and its board and sidebar."""

import math
from collections.abc import Callable
from typing import Literal

import pygame
from pygame import Rect, Surface

from damier.core.errors import DamierError
from damier.core.language import Phrase, _
from damier.play.game import ARROWS, Key, Pointer
from damier.play.session import Session
from damier.window import confetti
from damier.window.board import Board
from damier.window.display import FRAME_SECONDS, Window
from damier.window.jobs import Job
from damier.window.keys import CONTROL
from damier.window.paint import button_at
from damier.window.sidebar import Sidebar

_MOVE_SECONDS = 0.14
_PIECES_A_FRAME = 100
_PAN_PIXELS = 6
_ZOOM_STEP = 1.25
_BUTTONS: dict[int, Literal["left", "middle", "right"]] = {
    pygame.BUTTON_LEFT: "left",
    pygame.BUTTON_MIDDLE: "middle",
    pygame.BUTTON_RIGHT: "right",
}


class GameView:
    """Carries input to a session, and its changes to the screen."""

    def __init__(
        self, session: Session, window: Window, viewport: Rect, column: Rect
    ) -> None:
        self.session, self._lang, self._painter = session, window.lang, window.painter
        session.game.fit(viewport.width / viewport.height)
        self.board = self._new_board(viewport)
        self.sidebar = Sidebar(session.game, column, self._lang, self._painter)
        self.changed_at = math.inf
        self._study = Job(_("Thinking…"), session.game.study)
        self._thought: tuple[Job[None], Callable[[], None]] | None = None
        self._report = session.report()
        self._focus = session.game.focus
        self._hovered: str | None = None
        self._held: pygame.Event | None = None
        self._panning = False
        self._won_at = -math.inf
        self._next_beat = self._painted_at = 0.0

    def lay_out(self, viewport: Rect, column: Rect) -> None:
        """Fit the board and the sidebar to new places."""
        game = self.session.game
        before = game.background
        game.fit(viewport.width / viewport.height)
        if game.background is before:
            self.board.resize(viewport)
        else:
            self.board = self._new_board(viewport)
        self.sidebar = Sidebar(game, column, self._lang, self._painter)

    def leave(self) -> None:
        """Stop the clock and any work."""
        self.session.pause()
        self._study.abandon()
        self._stop_thinking()

    def line(self) -> tuple[Phrase | None, bool]:
        """Return the message to show, and whether it announces a win."""
        if self._thought:
            return self._thought[0].progress, False
        return self._report.message, self._report.won

    def press(self, name: str, modifiers: int) -> None:
        """Answer a key, or the button that stands for it."""
        session, camera = self.session, self.board.camera
        shift, control = bool(modifiers & pygame.KMOD_SHIFT), modifiers & CONTROL
        if name in ("+", "-"):
            factor = _ZOOM_STEP if name == "+" else 1 / _ZOOM_STEP
            camera.magnify(factor, camera.viewport.center)
            self._focus = None
        elif name in ARROWS and control:
            camera.pan(*(-80 * part for part in ARROWS[name]))
        elif name in ("y", "z") and control:
            session.handle(Key("y" if name == "y" or shift else "u"))
        elif name == "backspace":
            session.undo()
        elif name == "escape" or (name == "s" and session.playing):
            session.playing = False
            self._stop_thinking()
        elif name in ("h", "s"):
            self._think(session.hint if name == "h" else session.solve)
        elif not control:
            session.handle(Key(name, shift))

    def point(self, event: pygame.Event) -> None:
        """Answer the mouse."""
        camera, held = self.board.camera, self._held
        if event.type == pygame.MOUSEWHEEL:
            camera.magnify(_ZOOM_STEP**event.precise_y, pygame.mouse.get_pos())
        elif event.type == pygame.MOUSEMOTION and held:
            self._drag(held, event)
        elif event.type == pygame.MOUSEMOTION:
            self._hovered = button_at(self.sidebar.buttons, event.pos)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button in _BUTTONS:
            if not held and camera.viewport.collidepoint(event.pos):
                self._held, self._panning = event, False
                if not self._may_pan(event):
                    self._send("press", event, event.pos)
        elif (
            event.type == pygame.MOUSEBUTTONUP and held and held.button == event.button
        ):
            self._held = None
            if not self._panning:
                if self._may_pan(held):
                    self._send("press", held, held.pos)
                self._send("release", held, event.pos)

    def paint(self, surface: Surface, now: float) -> bool:
        """Let time pass, paint what has changed, and say whether anything has."""
        session, board = self.session, self.board
        self._finish_thinking()
        seconds = _MOVE_SECONDS
        if session.playing and now >= self._next_beat:
            self._next_beat = max(
                self._next_beat + session.beat, now + session.beat / 2
            )
            session.advance()
            seconds = min(session.beat, 2 * _MOVE_SECONDS)
        update = session.changes(None if session.playing else _PIECES_A_FRAME)
        if update.pieces or update.background:
            # Starting a frame early shows movement in the very first frame.
            board.update(update, now - FRAME_SECONDS, seconds)
            self.changed_at = now
        if session.game.focus and session.game.focus != self._focus:
            self._focus = session.game.focus
            board.camera.follow(self._focus)
        board.camera.glide(min(now - self._painted_at, 0.1))
        before, self._report = self._report, session.report()
        if self._report.won and not (before.won or self._report.assisted):
            self._won_at = now
        if self._painted_at < self._won_at + confetti.SECONDS:
            board.forget()
        self._painted_at = now
        changed = board.paint(surface, now)
        if now < self._won_at + confetti.SECONDS:
            confetti.paint_confetti(surface, board.camera.viewport, now - self._won_at)
        changed |= self.sidebar.paint(surface, self._report, self._hovered)
        return self.sidebar.paint_inset(surface, board.camera) or changed

    def _new_board(self, viewport: Rect) -> Board:
        board = Board(self.session.game, viewport, self._painter)
        board.update(self.session.everything(), now=0, seconds=0)
        return board

    def _may_pan(self, press: pygame.Event) -> bool:
        """Say whether a press must wait to prove itself a click and not a drag."""
        return press.button != pygame.BUTTON_LEFT and self.board.camera.scrolls

    def _drag(self, press: pygame.Event, motion: pygame.Event) -> None:
        if not self._may_pan(press):
            self._send("drag", press, motion.pos)
        elif self._panning or math.dist(press.pos, motion.pos) > _PAN_PIXELS:
            self._panning = True
            self.board.camera.pan(*motion.rel)

    def _send(
        self,
        phase: Literal["press", "drag", "release"],
        press: pygame.Event,
        pixel: tuple[int, int],
    ) -> None:
        x, y = self.board.camera.to_board(pixel)
        # A trackpad has no middle button.
        shifted = pygame.key.get_mods() & pygame.KMOD_SHIFT
        button = "middle" if shifted else _BUTTONS[press.button]
        self.session.handle(Pointer(phase, x, y, button))

    def _think(self, then: Callable[[], None]) -> None:
        if self._thought:
            self._thought = self._thought[0], then
        elif self.session.ready:
            then()
        else:
            self._thought = Job(_("Thinking…"), self.session.thinker()), then

    def _finish_thinking(self) -> None:
        if self._thought and self._thought[0].future.done():
            (job, then), self._thought = self._thought, None
            try:
                job.future.result()
            except DamierError as error:
                self.session.game.message = error.cause
            else:
                self._think(then)  # The player may have moved meanwhile.

    def _stop_thinking(self) -> None:
        if self._thought:
            self._thought[0].abandon()
            self._thought = None
