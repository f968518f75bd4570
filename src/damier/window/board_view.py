"""A game's board on the screen.

The background is rendered once, for somewhat more than is in view. A move then
repaints only the rectangle in which pieces changed, and scrolling is one copy.
"""

from collections.abc import Sequence
from concurrent.futures import Executor, Future

import pygame
from pygame import Rect, Surface

from damier.picture.palette import WHITE
from damier.play.game import Game
from damier.play.pieces import Piece
from damier.play.session import Update
from damier.play.tween import Tweens
from damier.window.back_buffer import BackBuffer
from damier.window.camera import Camera
from damier.window.sprite_cache import SpriteCache


class BoardView:
    """Shows a game's pieces through a camera."""

    def __init__(self, game: Game, viewport: Rect, render_thread: Executor) -> None:
        self._game, self._render_thread = game, render_thread
        self._drawing = game.background
        self._tweens = Tweens()
        self._buffer: BackBuffer | None = None
        self._next: Future[BackBuffer] | None = None
        self._shown: tuple[Rect, float] | None = None
        self.resize(viewport)

    @property
    def settled(self) -> bool:
        """Whether the board is sharp and still."""
        return bool(self._buffer and not self._next and not self._tweens.moving)

    def resize(self, viewport: Rect) -> None:
        """Fit the board to a new viewport."""
        size = self._drawing.width, self._drawing.height
        self.camera = Camera(size, viewport, self._game.least_zoom)
        if self._game.focus:
            self.camera.follow(self._game.focus)
            self.camera.glide(seconds=10)
        self.invalidate()

    def invalidate(self) -> None:
        """Have all of the viewport painted again."""
        self._shown = None

    def update(self, update: Update, now: float, seconds: float) -> None:
        """Take a session's changes; pieces reach their places in `seconds`."""
        self._drawing = update.background or self._drawing
        self._tweens.move_to(update.pieces, now, seconds)
        if self._buffer:
            pieces = self._culled(update.pieces, self._buffer)
            self._buffer.cache.prepare(piece.sprite for piece in pieces)
            self._buffer.place(pieces)

    def paint(self, surface: Surface, now: float) -> bool:
        """Paint what has changed, and say whether anything has."""
        self._refresh_buffer()
        poses, buffer, camera = self._tweens.poses(now), self._buffer, self.camera
        dirty = []
        if buffer:
            for pose in poses:
                buffer.place(self._culled([pose.piece], buffer), pose.squeeze)
            dirty = buffer.repaint()
        view, viewport = camera.view, camera.viewport
        moved, self._shown = self._shown != (view, camera.zoom), (view, camera.zoom)
        if not moved and not dirty:
            return False
        surface.set_clip(viewport)
        sharp = buffer and buffer.cache.zoom == camera.zoom
        if not sharp or (moved and buffer and not buffer.area.contains(view)):
            surface.fill(self._drawing.background or WHITE)
        if buffer and sharp:
            place = buffer.area.move(viewport.x - view.x, viewport.y - view.y)
            for part in [buffer.canvas.get_rect()] if moved else dirty:
                surface.blit(buffer.canvas, part.move(place.topleft), part)
        elif buffer:
            self._stretch(surface, buffer)
        surface.set_clip(None)
        return True

    def _stretch(self, surface: Surface, buffer: BackBuffer) -> None:
        """Show the old buffer at the new zoom, until a sharp one is ready."""
        view, viewport = self.camera.view, self.camera.viewport
        ratio = self.camera.zoom / buffer.cache.zoom
        seen = Rect([edge / ratio for edge in view]).clip(buffer.area)
        if seen:
            part = buffer.canvas.subsurface(seen.move(-buffer.area.x, -buffer.area.y))
            place = Rect([edge * ratio for edge in seen])
            place.move_ip(viewport.x - view.x, viewport.y - view.y)
            surface.blit(pygame.transform.scale(part, place.size), place)

    def _refresh_buffer(self) -> None:
        """Take up a finished buffer, and order another if the view is leaving it."""
        if self._next and self._next.done():
            self._buffer, self._next = self._next.result(), None
            pieces = [*self._tweens.targets.values()]
            self._buffer.place(self._culled(pieces, self._buffer))
            self.invalidate()
        buffer, view, zoom = self._buffer, self.camera.view, self.camera.zoom
        ahead = 0.25 * self.camera.scrolls
        cache = buffer.cache if buffer and buffer.cache.zoom == zoom else None
        if self._next or (
            buffer
            and cache
            and buffer.drawing is self._drawing
            and buffer.area.contains(view.scale_by(1 + ahead))
        ):
            return
        area = view.scale_by(1 + 3 * ahead)
        pieces = _culled_to([*self._tweens.targets.values()], area, zoom)
        sprites = {*self._game.sprites, *(piece.sprite for piece in pieces)}
        self._next = self._render_thread.submit(
            BackBuffer, self._drawing, area, cache or SpriteCache(zoom), sprites
        )

    def _culled(self, pieces: Sequence[Piece], buffer: BackBuffer) -> Sequence[Piece]:
        """Return pieces, those far from the buffer taken off it."""
        zoom, size = buffer.cache.zoom, self.camera.size
        if buffer.area.contains(Rect((0, 0), size * zoom)):
            return pieces
        return _culled_to(pieces, buffer.area, zoom)


def _culled_to(pieces: Sequence[Piece], area: Rect, zoom: float) -> list[Piece]:
    (x, y), across, down = area.center, area.width / 2, area.height / 2
    return [
        piece
        if piece.sprite
        and abs(piece.x * zoom - x) < across + piece.sprite.width * zoom
        and abs(piece.y * zoom - y) < down + piece.sprite.height * zoom
        else Piece(piece.id, None)
        for piece in pieces
    ]
