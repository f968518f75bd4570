"""A rendered area of a board, repainted only where its pieces change."""

from collections import defaultdict
from collections.abc import Iterable
from operator import attrgetter

from pygame import Rect, Surface

from damier.picture.drawing import Drawing, Group
from damier.play.cropping import crop
from damier.play.pieces import Piece, PieceId, Sprite
from damier.window.sprite_cache import SpriteCache, to_surface


class BackBuffer:
    """Making one is slow. `area` is in pixels from the board's top left corner."""

    def __init__(
        self,
        drawing: Drawing,
        area: Rect,
        cache: SpriteCache,
        sprites: set[Sprite | None],
    ) -> None:
        self.drawing, self.area, self.cache = drawing, area, cache
        zoom = cache.zoom
        box = (edge / zoom for edge in (*area.topleft, *area.bottomright))
        shapes = [Group(crop(drawing.shapes, *box), -area.x, -area.y, zoom)]
        self._base = to_surface(Drawing(*area.size, shapes, drawing.background), 1)
        self.canvas = self._base.copy()
        cache.prepare(sprites)
        self._layers: defaultdict[int, dict[PieceId, Rect]] = defaultdict(dict)
        self._layer_of: dict[PieceId, dict[PieceId, Rect]] = {}
        self._images: dict[PieceId, Surface] = {}
        self._stale: list[Rect] = []

    def place(self, pieces: Iterable[Piece], squeeze: float = 1) -> None:
        """Put pieces on top of their layers, or take them off."""
        locate, x, y = self.cache.locate, -self.area.x, -self.area.y
        for piece in pieces:
            name = piece.id
            if old := self._layer_of.pop(name, None):
                self._stale.append(old.pop(name))
            if piece.sprite:
                layer = self._layer_of[name] = self._layers[piece.layer]
                self._images[name], layer[name] = locate(piece, x, y, squeeze)
                self._stale.append(layer[name])

    def repaint(self) -> list[Rect]:
        """Bring the canvas up to date, and return the parts that changed."""
        bands: list[Rect] = []
        for rect in sorted(self._stale, key=attrgetter("top")):
            if bands and rect.top <= bands[-1].bottom:
                bands[-1].union_ip(rect)
            else:
                bands.append(rect.copy())
        self._stale.clear()
        for band in bands:
            self.canvas.set_clip(band)
            self.canvas.blit(self._base, band, band)
            for _depth, layer in sorted(self._layers.items()):
                met = band.collidedictall(layer, values=True)
                self.canvas.fblits([(self._images[name], rect) for name, rect in met])
        return bands
