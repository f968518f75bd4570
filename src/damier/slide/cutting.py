"""Cutting a picture into the tiles of a board."""

import io
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from damier.core.arguments import check_type
from damier.core.errors import OptionError, OutputError
from damier.core.files import write_files
from damier.core.language import _
from damier.core.progress import task
from damier.core.source import PathLike, Source
from damier.core.stamps import numbered_files
from damier.picture.export import PICTURE_SUFFIXES, picture_files
from damier.slide.draw import draw_cut_out
from damier.slide.model import Board
from damier.slide.options import DrawOptions
from damier.slide.tiles import TileSet, cut_photo


def cut(board: Board, output: PathLike, **options: Any) -> list[Path]:
    """Write the pieces of the option `picture`, and return the files' paths.

    A folder gets a PNG for each tile, named after it; `tile-00` is the piece that
    the blank hides. A .pdf, .svg or .png gets one sheet to cut out.
    """
    check_type(board, Board)
    draw_options, path = DrawOptions.build(options), Path(output)
    if draw_options.picture is None:
        raise OptionError("picture", _("a picture is needed"))
    if path.suffix.lower() in PICTURE_SUFFIXES and not path.is_dir():
        sheet = draw_cut_out(board, draw_options)
        files = picture_files(path, [sheet], draw_options.paper)
    else:
        tiles = board.target.tiles.ravel().tolist()
        with task(_("Cutting"), len(tiles)) as work:
            pieces = work.track(_pieces(board, draw_options.picture, draw_options))
            by_tile = dict(zip(tiles, pieces, strict=True))
        files = numbered_files(path / "tile.png", by_tile)
        try:
            path.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            cause = _("cannot be written ({reason})", reason=error.strerror)
            raise OutputError(cause, str(path)) from error
    write_files(files, [*draw_options.inputs()])
    return [*files]


def _pieces(
    board: Board, picture: Source, draw_options: DrawOptions
) -> Iterator[bytes]:
    """Yield PNGs, row by row: the picture's own pixels, unless numbers go on top."""
    from damier.picture.png import to_png

    tiles = TileSet(board, draw_options) if draw_options.numbers else None
    pieces = cut_photo(picture, board.rows, board.cols)
    for tile, piece in zip(board.target.tiles.flat, pieces, strict=True):
        if tiles:
            yield to_png(replace(tiles.tile(int(tile)), unit_pixels=piece.width))
        else:
            file, mode = io.BytesIO(), "L" if draw_options.plain else "RGB"
            piece.convert(mode).save(file, "PNG", compress_level=2)
            yield file.getvalue()
