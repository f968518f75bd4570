"""An animation of any length: a red square that crosses from left to right."""

from damier.core.language import verbatim
from damier.picture.drawing import Drawing, Path
from damier.picture.outline import rectangle
from damier.play.animation import Animation, Frame
from damier.play.pieces import Piece, Sprite

RED = (255, 0, 0)
_SQUARE = Sprite([Path(rectangle(-0.5, -0.5, 1, 1), "#ff0000")])


def crossing(steps, asked=None):
    def frame(step):
        assert 0 <= step <= steps
        if asked is not None:
            asked.append(step)
        x = 1 + 8 * step / (steps or 1)
        trail = [Path(rectangle(0, 3, x, 0.2), "#0000ff")]
        return Frame(verbatim(f"at {step}"), trail, [Piece(0, _SQUARE, x, 2)])

    legend = [("#0000ff", verbatim("trail"))]
    return Animation(verbatim("Walk"), Drawing(10, 4, []), steps, frame, 8, legend)
