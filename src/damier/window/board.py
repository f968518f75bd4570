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
from damier.window.camera import Camera
from damier.window.sheet import Sheet
from damier.window.stamps import Stamps


class Board:
    """Shows a game's pieces through a camera."""

    def __init__(self, game: Game, viewport: Rect, painter: Executor) -> None:
        self._game, self._painter = game, painter
        self._drawing = game.background
        self._tweens = Tweens()
        self._sheet: Sheet | None = None
        self._next: Future[Sheet] | None = None
        self._shown: tuple[Rect, float] | None = None
        self.resize(viewport)

    @property
    def settled(self) -> bool:
        """Whether the board is sharp and still."""
        return bool(self._sheet and not self._next and not self._tweens.moving)

    def resize(self, viewport: Rect) -> None:
        """Fit the board to a new viewport."""
        size = self._drawing.width, self._drawing.height
        self.camera = Camera(size, viewport, self._game.least_zoom)
        if self._game.focus:
            self.camera.follow(self._game.focus)
            self.camera.glide(seconds=10)
        self.forget()

    def forget(self) -> None:
        """Have all of the viewport painted again."""
        self._shown = None

    def update(self, update: Update, now: float, seconds: float) -> None:
        """Take a session's changes; pieces reach their places in `seconds`."""
        self._drawing = update.background or self._drawing
        self._tweens.aim(update.pieces, now, seconds)
        if self._sheet:
            pieces = self._near(update.pieces, self._sheet)
            self._sheet.stamps.prepare(piece.sprite for piece in pieces)
            self._sheet.place(pieces)

    def paint(self, surface: Surface, now: float) -> bool:
        """Paint what has changed, and say whether anything has."""
        self._renew()
        poses, sheet, camera = self._tweens.poses(now), self._sheet, self.camera
        dirty = []
        if sheet:
            for pose in poses:
                sheet.place(self._near([pose.piece], sheet), pose.squeeze)
            dirty = sheet.repaint()
        view, viewport = camera.view, camera.viewport
        moved, self._shown = self._shown != (view, camera.zoom), (view, camera.zoom)
        if not moved and not dirty:
            return False
        surface.set_clip(viewport)
        sharp = sheet and sheet.stamps.zoom == camera.zoom
        if not sharp or (moved and sheet and not sheet.area.contains(view)):
            surface.fill(self._drawing.background or WHITE)
        if sheet and sharp:
            place = sheet.area.move(viewport.x - view.x, viewport.y - view.y)
            for part in [sheet.canvas.get_rect()] if moved else dirty:
                surface.blit(sheet.canvas, part.move(place.topleft), part)
        elif sheet:
            self._stretch(surface, sheet)
        surface.set_clip(None)
        return True

    def _stretch(self, surface: Surface, sheet: Sheet) -> None:
        """Show the old sheet at the new zoom, until a sharp one is ready."""
        view, viewport = self.camera.view, self.camera.viewport
        ratio = self.camera.zoom / sheet.stamps.zoom
        seen = Rect([edge / ratio for edge in view]).clip(sheet.area)
        if seen:
            part = sheet.canvas.subsurface(seen.move(-sheet.area.x, -sheet.area.y))
            place = Rect([edge * ratio for edge in seen])
            place.move_ip(viewport.x - view.x, viewport.y - view.y)
            surface.blit(pygame.transform.scale(part, place.size), place)

    def _renew(self) -> None:
        """Take up a finished sheet, and order another if the view is leaving it."""
        if self._next and self._next.done():
            self._sheet, self._next = self._next.result(), None
            pieces = [*self._tweens.targets.values()]
            self._sheet.place(self._near(pieces, self._sheet))
            self.forget()
        sheet, view, zoom = self._sheet, self.camera.view, self.camera.zoom
        ahead = 0.25 * self.camera.scrolls
        stamps = sheet.stamps if sheet and sheet.stamps.zoom == zoom else None
        if self._next or (
            sheet
            and stamps
            and sheet.drawing is self._drawing
            and sheet.area.contains(view.scale_by(1 + ahead))
        ):
            return
        area = view.scale_by(1 + 3 * ahead)
        pieces = _within([*self._tweens.targets.values()], area, zoom)
        sprites = {*self._game.sprites, *(piece.sprite for piece in pieces)}
        self._next = self._painter.submit(
            Sheet, self._drawing, area, stamps or Stamps(zoom), sprites
        )

    def _near(self, pieces: Sequence[Piece], sheet: Sheet) -> Sequence[Piece]:
        """Return pieces, those far from the sheet taken off it."""
        zoom, size = sheet.stamps.zoom, self.camera.size
        if sheet.area.contains(Rect((0, 0), size * zoom)):
            return pieces
        return _within(pieces, sheet.area, zoom)


def _within(pieces: Sequence[Piece], area: Rect, zoom: float) -> list[Piece]:
    (x, y), across, down = area.center, area.width / 2, area.height / 2
    return [
        piece
        if piece.sprite
        and abs(piece.x * zoom - x) < across + piece.sprite.width * zoom
        and abs(piece.y * zoom - y) < down + piece.sprite.height * zoom
        else Piece(piece.id, None)
        for piece in pieces
    ]
