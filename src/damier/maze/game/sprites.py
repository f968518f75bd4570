"""The player, the trail and the hint."""

from functools import lru_cache

from damier.maze.themes import Theme
from damier.picture.drawing import Path
from damier.picture.outline import arc, circle, segments
from damier.picture.palette import BLUE, CORAL, GOLD, GREEN, INK, WHITE, blend
from damier.play.pieces import Sprite, centred

TRAIL = blend(BLUE, WHITE, 0.15), 0.26
ABANDONED = blend(CORAL, WHITE, 0.62), 0.14
WINNING = GREEN, 0.3
HINT = Sprite([Path(circle(0, 0, 0.15), GOLD, blend(GOLD, INK, 0.35), 0.04)], 0.4, 0.4)


@lru_cache(maxsize=1 << 12)
def link(across: float, down: float, colour: str, width: float) -> Sprite:
    """Return the stretch of trail between two centres that lie so far apart."""
    line = segments([-across / 2, -down / 2, across / 2, down / 2])
    return Sprite(
        [Path(line, None, colour, width)], abs(across) + width, abs(down) + width
    )


def player(right: int, down: int, won: bool = False) -> Sprite:
    """Return a round face that looks the way it is going."""
    eyes = [(-0.115, -0.07), (0.115, -0.07)]
    pupils = circle(0.035 * right, 0.035 * down, 0.05).repeated(eyes)
    smile = arc(0, 0.04, 0.15, 25, 155) if won else arc(0, 0.05, 0.12, 50, 130)
    shapes = [
        Path(circle(0, 0, 0.33), GOLD, INK, 0.055),
        Path(circle(0, 0, 0.095).repeated(eyes), WHITE),
        Path(pupils, INK),
        Path(smile, None, INK, 0.045),
    ]
    return Sprite(shapes, 0.72, 0.72)


@lru_cache(maxsize=32)
def poses(theme: Theme) -> list[Sprite]:
    """Return a theme's traveller, if any: going right, going left, and as a winner."""
    usual = 0.8 if theme.traveller else 0.92  # A user's picture fills its corners.
    return [
        centred(picture, side / picture.width)
        for side, leftwards in ((usual, False), (usual, True), (1.4, False))
        if (picture := theme.picture("traveller", leftwards=leftwards))
    ]


FACES = {(x, y): player(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)}
WINNER = player(0, 0, won=True)
LINKS = [link(x, 1 - x, *style) for x in (0, 1) for style in (TRAIL, ABANDONED)]
