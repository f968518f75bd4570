"""One panel of an animation, in the window."""

from typing import NamedTuple

from pygame import Rect, Surface

from damier.picture.drawing import Drawing, Text
from damier.play.panels import Panel
from damier.play.pieces import Piece, PieceId
from damier.play.tween import Tweens
from damier.window.paint import paint_text
from damier.window.sprite_cache import SpriteCache, to_surface


class RenderedStep(NamedTuple):
    """One step of one panel, with its shapes rendered."""

    step: int
    pieces: dict[PieceId, Piece]
    """From the lowest to the highest."""
    image: Surface | None
    words: list[Text]


class PanelView:
    """Renders a panel's steps in the render thread, and shows them in the loop's."""

    def __init__(self, panel: Panel, lang: str) -> None:
        self.panel, self.lang = panel, lang
        self.rendered: RenderedStep | None = None
        self.tweens = Tweens()
        self._cache = SpriteCache(panel.zoom)
        self._blits: dict[PieceId, tuple[Surface, Rect]] = {}

    def render(self, step: int) -> RenderedStep:
        """Return a step, or the last, ready to show."""
        animation, zoom = self.panel.animation, self.panel.zoom
        step, drawing = min(step, animation.steps), animation.background
        if self.rendered and self.rendered.step == step:
            return self.rendered
        frame = animation.at(step)
        layer = Drawing(drawing.width, drawing.height, frame.shapes, None)
        image = to_surface(layer, zoom) if frame.shapes else None
        self._cache.prepare(piece.sprite for piece in frame.pieces)
        rising = sorted(frame.pieces, key=lambda piece: piece.layer)
        pieces = {piece.id: piece for piece in rising}
        return RenderedStep(
            step, pieces, image, self.panel.words(frame, step, self.lang)
        )

    def show(self, rendered: RenderedStep, now: float, seconds: float) -> None:
        """Take up a step; pieces glide there only from the one beside it."""
        if rendered is self.rendered:
            return
        adjacent = self.rendered and abs(rendered.step - self.rendered.step) == 1
        before, (x, y) = self.tweens.targets, self.panel.board[:2]
        changed = [
            new for name, new in rendered.pieces.items() if new != before.get(name)
        ]
        for piece in changed:
            self._blits[piece.id] = self._cache.locate(piece, x, y)
        gone = [Piece(name, None) for name in before.keys() - rendered.pieces.keys()]
        self.tweens.move_to(changed + gone, now, seconds if adjacent else 0)
        self.rendered = rendered

    def paint(self, surface: Surface, now: float) -> None:
        """Paint the step's shapes, pieces and words."""
        panel = self.panel
        if not self.rendered:
            return
        x, y = panel.board.x, panel.board.y
        if self.rendered.image:
            surface.blit(self.rendered.image, (x, y))
        for piece, _squeeze in self.tweens.poses(now):
            self._blits[piece.id] = self._cache.locate(piece, x, y)
        surface.fblits(map(self._blits.__getitem__, self.rendered.pieces))
        for text in self.rendered.words:
            paint_text(surface, text, panel.card.width - panel.text_size)
