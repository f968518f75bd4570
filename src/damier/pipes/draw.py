"""Boards as drawings. A cell is one unit wide, and `MARGIN` surrounds them all."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from damier.core.arguments import check_type
from damier.core.language import _
from damier.core.limits import check_limit
from damier.picture.drawing import Drawing, Group, Path, Shape
from damier.picture.legibility import check_legible
from damier.picture.outline import (
    Outline,
    arc,
    circle,
    join,
    polyline,
    rectangle,
    segments,
)
from damier.picture.palette import (
    BLACK,
    CORAL,
    CREAM,
    GOLD,
    INK,
    SAND,
    SLATE,
    TEAL,
    WHITE,
    Colour,
    blend,
)
from damier.pipes.model import Board, Position
from damier.pipes.options import DrawOptions, NewOptions
from damier.pipes.result import Result, shown
from damier.pipes.tiles import (
    BOTTOM,
    CORNER,
    CROSS,
    END,
    RIGHT,
    SHAPES,
    SIDES,
    STRAIGHT,
    TEE,
    TURNED,
    Tiles,
    rim,
    turned,
)
from damier.puzzle.replay import fault_mark
from damier.puzzle.verdict import Verdict

MARGIN = 0.5
MAX_DRAWN_CELLS = 1_000_000
_MAX_TILES_ACROSS_A_PNG = 1000
_MAX_CLUES_ACROSS_A_PNG = 400  # A worksheet's tiles are under half of their cell.
_REACH = 0.51  # Pipes overlap a little, so that no seam shows between tiles.
_THINNEST = 0.04
_CLUE_SCALE, _CLUE_SHIFT = 0.4, -0.28
_GREY = blend(WHITE, BLACK, 0.35)


class Paint(NamedTuple):
    """The colours of a pipe's wall, its inside, and the bulb of an end."""

    wall: Colour
    inside: Colour
    bulb: Colour


UNLIT = Paint(SLATE, WHITE, WHITE)
LIT = Paint(blend(TEAL, INK, 0.35), blend(TEAL, WHITE, 0.5), GOLD)
_PRINTED = Paint(BLACK, BLACK, WHITE)
_GHOST = Paint(blend(SLATE, CREAM, 0.72), CREAM, CREAM)


def check_output(subject: NewOptions | Board, suffixes: Collection[str]) -> None:
    """Refuse a board, made or still to be made, that a type of file cannot hold."""
    rows, cols = (
        subject.tiles.shape if isinstance(subject, Board) else subject.dimensions
    )
    if {".svg", ".png", ".pdf"}.intersection(suffixes):
        check_limit(rows * cols, MAX_DRAWN_CELLS, _("cells in a picture"))
    check_legible(max(rows, cols), _MAX_TILES_ACROSS_A_PNG, suffixes)


def check_question(
    asked: NewOptions, options: DrawOptions, suffixes: Collection[str]
) -> None:
    """Refuse a board still to be made, if its worksheet could not be read."""
    worksheets = [suffix for suffix in suffixes if _is_worksheet(options, suffix)]
    check_legible(max(asked.dimensions), _MAX_CLUES_ACROSS_A_PNG, worksheets)


def _is_worksheet(options: DrawOptions, suffix: str) -> bool:
    if options.layout:
        return options.layout == "worksheet"
    return options.plain or suffix == ".pdf"


def draw(
    board: Board, result: Result | Verdict | None = None, **options: Any
) -> Drawing:
    """Draw a board, a result's solution, or a verdict's answer with its fault."""
    check_type(board, Board)
    if isinstance(result, Verdict):
        check_type(result.puzzle, Board)
        return _draw_verdict(result, DrawOptions.build(options).plain)
    return draw_for(board, result, DrawOptions.build(options))


def _draw_verdict(verdict: Verdict, plain: bool) -> Drawing:
    board = verdict.puzzle
    check_output(board, [".svg"])
    cells = np.array(verdict.moves, np.int64).reshape(-1, 2)[:, 0]
    turns = np.bincount(cells, minlength=board.tiles.size).reshape(board.tiles.shape)
    solved = verdict.correct and verdict.length is not None
    paint = _PRINTED if plain else LIT if solved else UNLIT
    shapes = [*_ground(board, plain), *pipe_shapes(TURNED[board.tiles, turns], paint)]
    shapes += _fences(board, plain)
    for place in (divmod(cell, board.cols) for cell in verdict.fault):
        (x, y), size = centre(place), max(0.8, max(board.tiles.shape) / 25)
        shapes.append(highlight(place, BLACK if plain else CORAL))
        shapes += fault_mark(x + 0.4, y - 0.4, size, plain)
    return _framed(board, shapes, plain)


def draw_for(
    board: Board, result: Result | None, draw_options: DrawOptions, suffix: str = ".svg"
) -> Drawing:
    """Draw a board as suits a type of file."""
    check_output(board, [suffix])
    board = shown(board, result)
    solved = bool(result and result.solution)
    for_print = draw_options.plain or suffix == ".pdf"
    worksheet = _is_worksheet(draw_options, suffix)
    white = draw_options.plain or (worksheet and not solved)
    to_cut = for_print and not (worksheet or result)
    shapes = [] if to_cut and white else _ground(board, white)
    if result and result.place:
        shapes.append(highlight(result.place, BLACK if draw_options.plain else CORAL))
    if worksheet and not solved:
        check_legible(max(board.tiles.shape), _MAX_CLUES_ACROSS_A_PNG, [suffix])
        shapes += _clues(board.tiles, draw_options.plain)
    else:
        if board.wrap and not white:
            shapes.append(_ghosts(board))
        paint = _PRINTED if draw_options.plain else LIT if solved else UNLIT
        shapes += pipe_shapes(board.tiles, paint)
        shapes += [_cut_lines(board)] * to_cut
    return _framed(board, shapes + _fences(board, draw_options.plain), white)


def draw_background(board: Board) -> Drawing:
    """Draw a board without its pipes: the cells, barriers and signs of wrapping."""
    return _framed(board, _ground(board, False) + _fences(board, False), False)


def tile_shapes(tile: int, paint: Paint = UNLIT) -> list[Shape]:
    """Return the shapes of one tile's pipe, centred on the origin."""
    ends = np.zeros((int(SHAPES[tile] == END), 2))
    wall, *rest = _painted(_spine(tile), ends, paint)
    # A wall as long as its inside would show, at its end, across the next tile's pipe.
    return [replace(wall, outline=wall.outline.scaled(0.5 / _REACH)), *rest]


def pipe_shapes(tiles: Tiles, paint: Paint = UNLIT) -> list[Shape]:
    """Return the pipes of a whole board, in a few bulk paths."""
    spines = join(_spine(n).repeated(centres(tiles == n)) for n in range(1, 16))
    return [*_painted(spines, centres(SHAPES[tiles] == END), paint)]


def centre(position: Position) -> tuple[float, float]:
    """Return the `(x, y)` of the centre of the cell at a row and column."""
    return position[1] + MARGIN + 0.5, position[0] + MARGIN + 0.5


def centres(chosen: NDArray[np.bool_]) -> NDArray[np.float64]:
    """Return the `(x, y)` of the centre of each chosen cell."""
    return np.argwhere(chosen)[:, ::-1].astype(np.float64) + (MARGIN + 0.5)


def highlight(position: Position, colour: Colour) -> Path:
    """Return a ring around one cell."""
    ring = rectangle(-0.46, -0.46, 0.92, 0.92, 0.12).moved(*centre(position))
    return Path(ring, stroke=colour, width=0.07)


@cache
def _spine(tile: int) -> Outline:
    """Return the centre line of a tile's pipe."""
    shape = int(SHAPES[tile])
    bend = arc(-0.5, -0.5, 0.5, 0, 90)
    upright = [0, -_REACH, 0, _REACH]
    outline = {
        END: segments([0, -_REACH, 0, 0]),
        CORNER: Outline(
            "MLCL", np.vstack([[0, -_REACH], bend.points, [-_REACH, 0]], dtype=float)
        ),
        STRAIGHT: segments(upright),
        TEE: segments([upright, [-_REACH, 0, 0, 0]]),
        CROSS: segments([upright, [-_REACH, 0, _REACH, 0]]),
    }.get(shape, join([]))
    return outline.turned(90 * [turned(shape, n) for n in range(4)].index(tile))


def _painted(spines: Outline, ends: NDArray[np.float64], paint: Paint) -> list[Path]:
    solid = paint.wall == paint.inside
    width, radius = (0.17, 0.19) if solid else (0.3, 0.25)
    shapes = [Path(spines, stroke=paint.wall, width=width, cap="butt")]
    if not solid:
        shapes.append(Path(spines, stroke=paint.inside, width=0.16, cap="butt"))
    if len(ends):
        bulbs = circle(0, 0, radius - 0.035).repeated(ends)
        shapes.append(Path(bulbs, paint.bulb, paint.wall, 0.1 if solid else 0.07))
    return shapes


def _clues(tiles: Tiles, plain: bool) -> list[Shape]:
    """Return each tile in small in a corner, and a dot from which to draw it."""
    ink, half = BLACK if plain else INK, _CLUE_SCALE / 2
    ground = blend(WHITE, BLACK, 0.14) if plain else blend(WHITE, GOLD, 0.4)
    places = [centres(tiles == tile) + _CLUE_SHIFT for tile in range(16)]
    spines = join(_spine(n).scaled(_CLUE_SCALE).repeated(places[n]) for n in range(16))
    squares = rectangle(-half, -half, 2 * half, 2 * half).repeated(
        centres(tiles != 0) + _CLUE_SHIFT
    )
    # A ring, as in the answer: a solid end would look like an arrow.
    bulbs = circle(0, 0, 0.088).repeated(centres(SHAPES[tiles] == END) + _CLUE_SHIFT)
    return [
        Path(squares, ground),
        Path(circle(0, 0, 0.035).repeated(centres(tiles != 0)), _GREY),
        Path(spines, stroke=ink, width=0.075, cap="butt"),
        Path(bulbs, WHITE, ink, 0.048),
    ]


def _cut_lines(board: Board) -> Path:
    """Return dashes between the tiles, which run on a little past the border."""
    rows, cols, past = board.rows, board.cols, 0.07
    lines = [[col, -past, col, rows + past] for col in range(cols + 1)]
    lines += [[-past, row, cols + past, row] for row in range(rows + 1)]
    ruled = segments(lines).moved(MARGIN, MARGIN)
    return Path(ruled, None, blend(WHITE, BLACK, 0.6), _THINNEST, "butt", (0.1, 0.067))


def _ground(board: Board, white: bool) -> list[Shape]:
    """Return the cells: ruled on white, or tinted like a chessboard."""
    rows, cols = board.rows, board.cols
    if white:
        lines = [[col, 0, col, rows] for col in range(1, cols)]
        lines += [[0, row, cols, row] for row in range(1, rows)]
        ruled = segments(lines).moved(MARGIN, MARGIN)
        pale = blend(WHITE, BLACK, 0.22)
        return [Path(ruled, stroke=pale, width=_THINNEST, cap="butt")]
    dark = np.add.outer(range(rows), range(cols)) % 2 == 1
    return [
        Path(rectangle(MARGIN, MARGIN, cols, rows), blend(SAND, CREAM, 0.55)),
        Path(rectangle(-0.5, -0.5, 1, 1).repeated(centres(dark)), SAND),
    ]


def _ghosts(board: Board) -> Group:
    """Return faint copies, in each margin, of the tiles on the opposite border."""
    beyond = np.pad(board.tiles, 1, "wrap")
    beyond[1:-1, 1:-1] = beyond[:: board.rows + 1, :: board.cols + 1] = 0
    clip = rectangle(1.27, 1.27, board.cols + 0.46, board.rows + 0.46)
    return Group(pipe_shapes(beyond, _GHOST), -1, -1, clip=clip)


def _fences(board: Board, plain: bool) -> list[Shape]:
    """Return the border, which is dashed and has arrows if it wraps, and barriers."""
    frame = rectangle(MARGIN, MARGIN, board.cols, board.rows)
    if board.wrap:
        colour = BLACK if plain else TEAL
        dashes = (0.1, 0.1)
        shapes: list[Shape] = [
            Path(frame, stroke=colour, width=_THINNEST, cap="butt", dash=dashes),
            Path(_arrows(board), stroke=colour, width=0.06),
        ]
    else:
        shapes = [Path(frame, stroke=BLACK if plain else INK, width=0.07)]
    if board.barriers is not None:
        bars = _bars(board.barriers)
        shapes.append(Path(bars, stroke=BLACK if plain else CORAL, width=0.11))
    return shapes


def _arrows(board: Board) -> Outline:
    """Return an arrowhead beyond each open side of the border, pointing out."""
    ways_out = rim(board.rows, board.cols) & ~board.walls()
    head = polyline([[-0.12, -0.79], [0, -0.91], [0.12, -0.79]])
    return join(
        head.turned(-90 * index).repeated(centres(ways_out & side != 0))
        for index, side in enumerate(SIDES)
    )


def _bars(barriers: Tiles) -> Outline:
    """Return each barrier once, or twice where it lies on a border that wraps."""
    drawn = barriers & (rim(*barriers.shape) | BOTTOM | RIGHT)
    bar = segments([-0.5, -0.5, 0.5, -0.5])
    return join(
        bar.turned(-90 * index).repeated(centres(drawn & side != 0))
        for index, side in enumerate(SIDES)
    )


def _framed(board: Board, shapes: Sequence[Shape], white: bool) -> Drawing:
    width, height = board.cols + 2 * MARGIN, board.rows + 2 * MARGIN
    return Drawing(width, height, shapes, WHITE if white else CREAM, unit_pixels=64)
