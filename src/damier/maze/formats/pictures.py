"""Reading a picture: the maze that it carries, its exact blocks, or what it shows."""

import re
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from damier.core.documents import json_lines, read_documents
from damier.core.errors import InputError
from damier.core.language import Phrase, _, plural
from damier.core.notices import notify
from damier.core.source import Source
from damier.grid.components import NO_COMPONENT, label_components
from damier.maze.backdrop import GridBackdrop
from damier.maze.formats.codes import WALL, block_maze
from damier.maze.formats.document import from_document, to_document
from damier.maze.formats.pixels import Blocks, exact_blocks
from damier.maze.formats.svg import is_svg, svg_as_picture
from damier.maze.model import Maze
from damier.picture.attachment import attachment_of

if TYPE_CHECKING:
    from PIL.Image import Image

_SIGNATURE = re.compile(
    rb"(?s)\x89PNG|GIF8|\xff\xd8\xff|BM.{4}\0{4}|RIFF.{4}WEBP|II\*\0|MM\0\*|\0\0..ftyp"
)
_MIN_BLOCK_DRAWN_ON = 4  # In pixels.
_MIN_SIDE_SEARCHED = 24
_MIN_JOINED = 0.1  # The share of the floor that must be of one piece.


def is_picture(source: Source) -> bool:
    """Tell whether a file begins as pictures do."""
    return bool(_SIGNATURE.match(source.data)) or is_svg(source)


def attachment_for(maze: Maze, restyled: bool) -> bytes:
    """Return what a maze's PNG carries: the maze, unless it is to be read by sight.

    Labels hold the message and the right answers, which players must not be handed.
    """
    bare = not (restyled or maze.theme) and maze.mask is None
    if maze.in_pixels or maze.labels or (bare and maze.shape != "square"):
        return b""
    return json_lines([to_document(maze)]).encode()


def read_picture(source: Source) -> list[Maze]:
    """Return the mazes in a picture, and say how they were read."""
    from damier.picture.photos import open_photo

    if attached := attachment_of(source.data):
        notify(_("the picture is read as the maze that Damier saved in it"))
        return [*map(from_document, read_documents(Source(source.name, attached)))]
    drawn = svg_as_picture(source) if is_svg(source) else source
    photo = open_photo(drawn)
    blocks = exact_blocks(photo)
    if blocks and not (blocks.codes == WALL).any():
        blocks = None  # Nothing is dark, but pale ink may be there.
    if blocks and (blocks.narrow or max(blocks.codes.shape) < _MIN_SIDE_SEARCHED):
        return [_of_blocks(blocks, drawn, photo)]
    from damier.maze.formats.vision import CutOffError, find_mazes

    try:
        mazes = find_mazes(drawn, photo)
    except CutOffError:
        if not (blocks and blocks.flat):
            raise
        mazes = []
    if blocks and blocks.flat and blocks.size > 2 and mazes and mazes[0].in_pixels:
        mazes = []  # A floor plan, whose blocks are plain to see.
    if not mazes and blocks and (blocks.flat or blocks.size > 1):
        rows, cols = blocks.codes.shape
        notify(
            _(
                "no grid of cells was found in this picture: "
                "it is read as {rows}x{cols} blocks of black and white",
                rows=rows,
                cols=cols,
            )
        )
        return [_of_blocks(blocks, drawn, photo)]
    if not mazes:
        cause = _(
            "no maze was found in this picture: show all of it, flat and sharp; "
            "bridges cannot be read"
        )
        raise InputError(cause)
    if len(mazes) > 1:
        notify(plural("{count} maze was found", "{count} mazes were found", len(mazes)))
    for maze in mazes:
        notify(_reading(maze))
    return mazes


def _of_blocks(blocks: Blocks, source: Source, photo: "Image") -> Maze:
    maze = block_maze(blocks.codes)
    if not maze.exit_cells and _falls_apart(maze):
        raise InputError(_("the cells of this grid do not join up as a maze’s do"))
    if blocks.size < _MIN_BLOCK_DRAWN_ON:
        return maze
    corners = blocks.lefts + 1j * blocks.tops[:, None]
    backdrop = GridBackdrop(source, *photo.size, blocks.size, corners)
    return replace(maze, backdrop=backdrop, trusted=True)


def _falls_apart(maze: Maze) -> bool:
    """Tell a chessboard or a table, whose floor is all in small pieces."""
    rows, cols = (np.flatnonzero(maze.solid.any(axis=axis)) for axis in (1, 0))
    # A white margin would join the pieces along the edge.
    inner = Maze.from_blocks(maze.solid[rows[0] : rows[-1] + 1, cols[0] : cols[-1] + 1])
    labels = label_components(inner.grid, inner.cells)[0]
    sizes = np.bincount(labels[labels != NO_COMPONENT], minlength=1)
    return bool(sizes.max() < _MIN_JOINED * sizes.sum())


def _reading(maze: Maze) -> Phrase:
    if maze.in_pixels:
        return _(
            "this maze has no square grid: positions and lengths are in the "
            "picture’s pixels, and it has no grade"
        )
    size = f"{maze.rows}x{maze.cols}"
    if maze.blocks:
        return _("the picture is read as a maze of {size} blocks", size=size)
    return _("the picture is read as a maze of {size} cells", size=size)
