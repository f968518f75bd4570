"""One panel of an animation, in the window."""

from typing import NamedTuple

from pygame import Surface

from damier.picture.drawing import Drawing, Text
from damier.play.animation import Frame
from damier.play.panels import Panel
from damier.play.pieces import Piece
from damier.play.tween import Tweens
from damier.window.paint import paint_text
from damier.window.sprite_cache import SpriteCache, to_surface


class RenderedStep(NamedTuple):
    """One step of one panel, with its shapes rendered."""

    step: int
    frame: Frame
    image: Surface | None
    words: list[Text]


class PanelView:
    """Renders a panel's steps in the render thread, and shows them in the loop's."""

    def __init__(self, panel: Panel, lang: str) -> None:
        self.panel, self.lang = panel, lang
        self.rendered: RenderedStep | None = None
        self.tweens = Tweens()
        self._cache = SpriteCache(panel.zoom)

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
        return RenderedStep(
            step, frame, image, self.panel.words(frame, step, self.lang)
        )

    def show(self, rendered: RenderedStep, now: float, seconds: float) -> None:
        """Take up a step; pieces glide there only from the one beside it."""
        if rendered is self.rendered:
            return
        adjacent = self.rendered and abs(rendered.step - self.rendered.step) == 1
        gone = self.tweens.targets.keys() - {
            piece.id for piece in rendered.frame.pieces
        }
        pieces = [*rendered.frame.pieces, *(Piece(name, None) for name in gone)]
        self.tweens.move_to(pieces, now, seconds if adjacent else 0)
        self.rendered = rendered

    def paint(self, surface: Surface, now: float) -> None:
        """Paint the step's shapes, pieces and words."""
        panel = self.panel
        if not self.rendered:
            return
        x, y = panel.board.x, panel.board.y
        if self.rendered.image:
            surface.blit(self.rendered.image, (x, y))
        moving = {pose.piece.id: pose.piece for pose in self.tweens.poses(now)}
        pieces = (self.tweens.targets | moving).values()
        surface.fblits(
            self._cache.locate(piece, x, y)
            for piece in sorted(pieces, key=lambda piece: piece.layer)
        )
        for text in self.rendered.words:
            paint_text(surface, text, panel.card.width - panel.text_size)
