"""One game in the window: its board and sidebar, and the mouse and keys on them."""

import math
from typing import Literal

import pygame
from pygame import Rect, Surface

from damier.play.controller import Controller, Tick
from damier.play.game import ARROWS, Key, Pointer
from damier.window import confetti
from damier.window.board_view import BoardView
from damier.window.display import FRAME_SECONDS, Window
from damier.window.keys import CONTROL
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
    """Carries input to a controller, and its session's changes to the screen."""

    def __init__(
        self, controller: Controller, window: Window, viewport: Rect, column: Rect
    ) -> None:
        self.controller, self.session = controller, controller.session
        self._lang, self._render_thread = window.lang, window.render_thread
        self.changed_at = math.inf
        self._focus = self.session.game.focus
        self._held: pygame.Event | None = None
        self._panning = False
        self._won_at, self._painted_at = -math.inf, 0.0
        self.lay_out(viewport, column, first=True)

    def lay_out(self, viewport: Rect, column: Rect, first: bool = False) -> None:
        """Fit the board and the sidebar to new places."""
        game = self.session.game
        before = game.background
        game.fit(viewport.width / viewport.height)
        if first or game.background is not before:
            self.board = BoardView(game, viewport, self._render_thread)
            self.board.update(self.session.everything(), now=0, seconds=0)
        else:
            self.board.resize(viewport)
        self.sidebar = Sidebar(game, column, self._lang, self._render_thread)

    def press(self, name: str, modifiers: int, repeated: bool) -> None:
        """Zoom or scroll, or else pass a key on."""
        camera, control = self.board.camera, bool(modifiers & CONTROL)
        if name in ("+", "-"):
            factor = _ZOOM_STEP if name == "+" else 1 / _ZOOM_STEP
            camera.magnify(factor, camera.viewport.center)
            self._focus = None
        elif name in ARROWS and control:
            camera.pan(*(-80 * part for part in ARROWS[name]))
        else:
            key = Key(name, bool(modifiers & pygame.KMOD_SHIFT))
            self.controller.press(key, control, repeated)

    def point(self, event: pygame.Event) -> None:
        """Answer the mouse."""
        camera, held = self.board.camera, self._held
        if event.type == pygame.MOUSEWHEEL:
            camera.magnify(_ZOOM_STEP**event.precise_y, pygame.mouse.get_pos())
        elif event.type == pygame.MOUSEMOTION and held:
            self._drag(held, event)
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

    def paint(
        self, surface: Surface, tick: Tick, now: float, hovered: str | None
    ) -> bool:
        """Paint what has changed, and say whether anything has."""
        session, board = self.session, self.board
        seconds = (
            min(session.beat, 2 * _MOVE_SECONDS) if session.playing else _MOVE_SECONDS
        )
        update = session.changes(None if session.playing else _PIECES_A_FRAME)
        if update.pieces or update.background:
            # Starting a frame early shows movement in the very first frame.
            board.update(update, now - FRAME_SECONDS, seconds)
            self.changed_at = now
        if session.game.focus and session.game.focus != self._focus:
            self._focus = session.game.focus
            board.camera.follow(self._focus)
        board.camera.glide(min(now - self._painted_at, 0.1))
        if tick.celebrate:
            self._won_at = now
        if self._painted_at < self._won_at + confetti.SECONDS:
            board.invalidate()
        self._painted_at = now
        changed = board.paint(surface, now)
        if now < self._won_at + confetti.SECONDS:
            confetti.paint_confetti(surface, board.camera.viewport, now - self._won_at)
        changed |= self.sidebar.paint(surface, tick.report, hovered)
        return self.sidebar.paint_inset(surface, board.camera) or changed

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
        self.controller.point(Pointer(phase, x, y, button))
