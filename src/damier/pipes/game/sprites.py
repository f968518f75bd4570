"""The pipes, the plates beneath them, and what stands above them."""

from collections.abc import Iterator

from damier.picture.drawing import Path
from damier.picture.outline import circle, rectangle, segments
from damier.picture.palette import BLUE, CORAL, GOLD, INK, SAND, WHITE, blend
from damier.pipes.draw import LIT, UNLIT, centre, centres, tile_shapes
from damier.pipes.links import source
from damier.pipes.model import Board
from damier.pipes.tiles import SIDES
from damier.play.pieces import Piece, Sprite

_SQUARE = rectangle(-0.45, -0.45, 0.9, 0.9, 0.12)
PIPES = [
    [
        Sprite(tile_shapes(tile, paint), 1.02, 1.02) if tile else None
        for tile in range(16)
    ]
    for paint in (UNLIT, LIT)
]
_RIVETS = circle(0, 0, 0.04).repeated(
    [[x, y] for x in (-0.35, 0.35) for y in (-0.35, 0.35)]
)
LOCK = Sprite(
    [Path(_SQUARE, blend(SAND, INK, 0.2)), Path(_RIVETS, blend(SAND, INK, 0.6))]
)
MISTAKE = Sprite([Path(_SQUARE, blend(CORAL, WHITE, 0.62), CORAL, 0.06)])
LOOSE = Sprite([Path(_SQUARE, blend(CORAL, WHITE, 0.75))])
HINT = Sprite([Path(_SQUARE, blend(GOLD, WHITE, 0.5), GOLD, 0.08)])
CURSOR = Sprite([Path(_SQUARE, stroke=BLUE, width=0.06)])
_SOURCE = Sprite(
    [
        Path(rectangle(-0.27, -0.27, 0.54, 0.54, 0.13), LIT.wall),
        Path(circle(0, 0, 0.15), GOLD),
    ]
)
_BARRIER = Sprite(
    [Path(segments([-0.3, -0.5, 0.3, -0.5]), None, CORAL, 0.11)], 0.8, 1.2
)
CHANGING = (*filter(None, PIPES[0] + PIPES[1]), LOCK, MISTAKE, LOOSE, HINT, CURSOR)


def fixtures(board: Board) -> Iterator[Piece]:
    """Yield a net's source, and the middle of each barrier, which pipes would hide."""
    if board.rules == "net":
        yield Piece("source", _SOURCE, *centre(source(board)), layer=1)
    if board.barriers is not None:
        for index, side in enumerate(SIDES):
            for x, y in centres(board.barriers & side != 0).tolist():
                yield Piece(
                    f"barrier {x} {y} {side}", _BARRIER, x, y, -90 * index, layer=1
                )
