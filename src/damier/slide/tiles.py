"""How one tile looks, and the tray that holds them. A cell is one unit wide."""

from functools import lru_cache
from typing import TYPE_CHECKING

from damier.core.arguments import check_type
from damier.core.source import Source
from damier.picture.drawing import Drawing, Group, Image, Path, Shape, Text
from damier.picture.outline import rectangle
from damier.picture.palette import (
    BLACK,
    BLUE,
    CORAL,
    GOLD,
    GREEN,
    INK,
    PLUM,
    SAND,
    TEAL,
    WHITE,
    Colour,
    blend,
)
from damier.slide.model import Board
from damier.slide.options import DrawOptions

if TYPE_CHECKING:
    from PIL.Image import Image as Photo

MARGIN = 0.2
"""The width of the tray's rim."""
LINE = 0.054

_MAX_PHOTO_PIXELS = 3000  # Pixels: 300 dpi down the largest page.
_RAINBOW = (CORAL, PLUM, BLUE, TEAL)
_SOCKET = rectangle(0.05, 0.05, 0.9, 0.9, 0.14)
_FACE = rectangle(0.05, 0.05, 0.9, 0.845, 0.14)
_PRINT = rectangle(0.06, 0.06, 0.88, 0.88, 0.13)
_WINDOW = rectangle(0.015, 0.015, 0.97, 0.97, 0.05)


class TileSet:
    """The tiles of a board's size and goal, in one look.

    `letters`, in the goal's reading order, replace the numbers and the rows' colours.
    """

    def __init__(
        self, board: Board, draw_options: DrawOptions | None = None, letters: str = ""
    ) -> None:
        check_type(board, Board)
        self.draw_options = draw_options or DrawOptions()
        self.rows, self.cols = board.rows, board.cols
        tiles = board.target.tiles.ravel().tolist()
        self._homes = {tile: cell for cell, tile in enumerate(tiles)}
        self._letters = dict(zip(filter(None, tiles), letters, strict=False))
        self.number_size = min(0.5, 1.32 / len(str(len(tiles) - 1)))
        self._pieces = self.draw_options.picture and _packed_pieces(
            self.draw_options.picture, self.rows, self.cols, self.draw_options.plain
        )

    def tile(self, number: int, won: bool = False) -> Drawing:
        """Draw a tile in a unit square, with no background.

        Tile 0 is the picture's missing piece, or else nothing. `won` turns plain
        tiles green, and leaves a picture with no seam and no number.
        """
        if self._pieces:
            shapes = self._picture_tile(self._pieces[self._homes[number]], number, won)
        else:
            shapes = self._number_tile(number, won) if number else []
        return Drawing(1, 1, shapes, background=None, unit_pixels=128)

    def tray(self, won: bool = False) -> Drawing:
        """Draw the empty tray. Its first cell starts at `MARGIN, MARGIN`."""
        width, height = self.cols + 2 * MARGIN, self.rows + 2 * MARGIN
        inset = MARGIN - 0.05
        well = rectangle(inset, inset, width - 2 * inset, height - 2 * inset, 0.18)
        if self.draw_options.plain:
            rim = rectangle(0.1, 0.1, width - 0.2, height - 0.2, 0.24)
            shapes = [Path(rim, stroke=BLACK, width=1.4 * LINE)]
        else:
            rim = rectangle(0.02, 0.02, width - 0.04, height - 0.04, 0.3)
            floor = blend(GOLD, WHITE, 0.6) if won else SAND
            shapes = [Path(rim, GOLD if won else INK), Path(well, floor)]
        return Drawing(width, height, shapes, background=None)

    def _number_tile(self, number: int, won: bool) -> list[Shape]:
        size, text = self.number_size, self._letters.get(number, str(number))
        if self.draw_options.plain:
            label = Text(text, 0.5, 0.5, size, BLACK, bold=True)
            return [Path(_PRINT, WHITE, BLACK, LINE), label, *self._foot(text, BLACK)]
        row = 0 if self._letters else self._homes[number] // self.cols
        colour = GREEN if won else self._row_colour(row)
        label = Text(text, 0.5, 0.48, size, WHITE, bold=True)
        return [
            Path(_SOCKET, blend(colour, INK, 0.4)),
            Path(_FACE, colour),
            label,
            *self._foot(text, WHITE),
        ]

    def _foot(self, text: str, ink: Colour) -> list[Shape]:
        """Underline a letter, since N and Z, or 6 and 9, are alike once cut out."""
        lettered = self._letters and text.strip()
        return [Path(rectangle(0.32, 0.74, 0.36, 0.025), ink)] if lettered else []

    def _row_colour(self, row: int) -> Colour:
        """Give each row of the goal a colour, so that order shows at a glance."""
        stops = _RAINBOW[-min(self.rows, len(_RAINBOW)) :]
        along = row / (self.rows - 1) * (len(stops) - 1)
        stop = min(int(along), len(stops) - 2)
        return blend(stops[stop], stops[stop + 1], along - stop)

    def _picture_tile(self, piece: bytes, number: int, won: bool) -> list[Shape]:
        image = Image(piece, 0, 0, 1, 1)
        if won:
            return [image]
        shapes: list[Shape] = [Group([image], clip=_WINDOW)]
        if (self.draw_options.numbers or self._letters) and number:
            text = self._letters.get(number, str(number))
            width = 0.18 + 0.125 * max(1.2, len(text))
            badge = Path(rectangle(0.06, 0.06, width, 0.33, 0.165), WHITE)
            ink = BLACK if self.draw_options.plain else INK
            label = Text(text, 0.06 + width / 2, 0.225, 0.25, ink, bold=True)
            shapes += [badge, label]
        return shapes


def cut_photo(
    picture: Source, rows: int, cols: int, longest: int | None = None
) -> list["Photo"]:
    """Return square pieces, row by row, of the largest centred crop of a picture."""
    from PIL import ImageOps

    from damier.picture.photos import open_photo

    photo = open_photo(picture, longest and 3 * longest)  # Cropping loses much of it.
    side = max(1, min(photo.width // cols, photo.height // rows))
    side = min(side, (longest or max(photo.size)) // max(rows, cols) or 1)
    photo = ImageOps.fit(photo, (side * cols, side * rows))
    return [
        photo.crop((left, top, left + side, top + side))
        for top in range(0, photo.height, side)
        for left in range(0, photo.width, side)
    ]


@lru_cache(maxsize=2)
def _packed_pieces(picture: Source, rows: int, cols: int, grey: bool) -> list[bytes]:
    from damier.picture.photos import pack_photo

    pieces = cut_photo(picture, rows, cols, _MAX_PHOTO_PIXELS)
    return [pack_photo(piece.convert("L") if grey else piece) for piece in pieces]
