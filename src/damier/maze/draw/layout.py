"""Where each part of a maze lies in its drawing, and what it looks like."""

import math
from dataclasses import replace
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from damier.core.language import _
from damier.core.limits import check_limit
from damier.grid.shapes import Grid
from damier.grid.shapes.base import Cells, Points
from damier.maze.draw import walk as lines
from damier.maze.draw.border import border_of, holes
from damier.maze.draw.walls import floor_outline, path_parts, wall_strokes
from damier.maze.model import Gate, Maze
from damier.picture import palette
from damier.picture.drawing import Drawing, Path, Shape
from damier.picture.outline import Outline, circle, polyline, segments, trace
from damier.picture.palette import BLACK, WHITE, Colour, blend

MAX_SQUARES_DRAWN = 25_000_000
MAX_OTHER_CELLS_DRAWN = 5_000_000
WALL_WIDTH = 0.15

_FINE = 250  # Cells across from which strokes are bolder, and plainer.
_MAX_RULED_BLOCKS = 60
_USUAL_PIXELS = 1400
_HOLE = blend(palette.MIST, palette.SLATE, 0.3)
_ARROW = trace("M0 0L-.44 -.34L-.44 -.12L-.82 -.12L-.82 .12L-.44 .12L-.44 .34Z")
_CROSS = segments([(-0.16, -0.16, 0.16, 0.16), (-0.16, 0.16, 0.16, -0.16)])
_STAR = polyline(
    [
        (radius * math.sin(n * math.pi / 5), -radius * math.cos(n * math.pi / 5))
        for n, radius in enumerate([0.31, 0.14] * 5)
    ],
    closed=True,
)


def check_drawable(grid: Grid) -> None:
    """Refuse a grid too large for a picture."""
    limit = MAX_SQUARES_DRAWN if grid.shape == "square" else MAX_OTHER_CELLS_DRAWN
    check_limit(grid.size, limit, _("cells to draw"))


class Layout:
    """A maze laid out in a box `width` by `height`, a corridor being about 1 wide."""

    def __init__(
        self, maze: Maze, plain: bool = False, max_mark: float = math.inf
    ) -> None:
        check_drawable(maze.grid)
        self.maze, self.plain = maze, plain
        self._border = border_of(maze)
        self._floor = self._border.floor() if self._border else floor_outline(maze)
        points = self._floor.points if self._floor.verbs else np.zeros((1, 2))
        low, high = points.min(axis=0), points.max(axis=0)
        longest = float(max(high - low))
        self._fine = longest > _FINE
        shortest = float(min(high - low))
        self._mark_size = max(1, min(longest / 30, shortest / 4, max_mark))
        margin = 1.2 * self._mark_size if maze.gates else 0.5 * self._mark_size
        if maze.blocks or self._fine:
            margin = math.ceil(2 * margin) / 2  # Whole pixels keep fine lines sharp.
        self._x, self._y = (margin - low).tolist()
        self.width, self.height = (high - low + 2 * margin).tolist()

    def centres(self, cells: ArrayLike) -> Points:
        """Return the middle of each cell."""
        centres: Points = self.maze.grid.centres(cells) + np.array([self._x, self._y])
        return centres

    def cell_at(self, x: float, y: float) -> int | None:
        """Return the cell under a point, solid or not; `None` outside the grid."""
        return (self._border or self.maze.grid).cell_at(x - self._x, y - self._y)

    def outline(self, cells: ArrayLike) -> Outline:
        """Return the closed outline of each cell."""
        return self._placed((self._border or self.maze.grid).outline(cells))

    def drawing(self, shapes: list[Shape]) -> Drawing:
        """Return shapes in this layout's box."""
        least = 2 if self.maze.blocks else 6
        pixels = _USUAL_PIXELS // max(self.width, self.height) // 2 * 2
        pixels = min(max(pixels, least), 60)
        return Drawing(self.width, self.height, shapes, unit_pixels=pixels)

    def floor(self) -> list[Shape]:
        """Return the ground. A small block grid is ruled, so that it can be counted."""
        shapes: list[Shape] = []
        if not self.plain:
            colour = palette.CREAM if self.maze.mask is None else palette.SAND
            shapes.append(Path(self._placed(self._floor), colour))
        if self.maze.mask is not None:
            small, large = map(self._placed, holes(self._floor))
            shapes.append(Path(small, self._ink(palette.INK)))
            shapes.append(Path(large, self._ink(_HOLE, _grey(0.3))))
        rows, cols = self.maze.rows, self.maze.cols
        if self.maze.blocks and max(rows, cols) <= _MAX_RULED_BLOCKS:
            ends = [(0, y, cols, y) for y in range(rows + 1)]
            ends += [(x, 0, x, rows) for x in range(cols + 1)]
            colour = self._ink(palette.SAND, _grey(0.15))
            rules = self._placed(segments(ends))
            shapes.append(Path(rules, stroke=colour, width=0.04, cap="butt"))
        return shapes

    def walls(self) -> list[Shape]:
        """Return the walls."""
        maze, mask = self.maze, self.maze.mask
        if maze.blocks:
            return self._strokes(maze, 1, "butt")
        if self._border:
            ink, inner = self._ink(palette.INK), self._border.inner_walls()
            width = 1 / 3 if self._fine and maze.shape == "square" else WALL_WIDTH
            outer = Path(
                self._placed(self._border.outer_wall()), None, ink, 2 * WALL_WIDTH
            )
            return [
                *(Path(self._placed(part), None, ink, width) for part in inner),
                outer,
            ]
        if self._fine and maze.shape == "square":
            return self._strokes(maze, 1 / 3, "square")
        shapes = self._strokes(maze, WALL_WIDTH, "round")
        if mask is not None:  # A bolder border lets a shape or a word be read.
            border = replace(maze, cells=maze.grid.links(mask), trusted=True)
            shapes += self._strokes(border, 2 * WALL_WIDTH, "round")
        return shapes

    def ends(self) -> list[Shape]:
        """Return an arrow at each gate in use; elsewhere a disc starts, a star ends."""
        maze, shapes, disc = self.maze, list[Shape](), circle(0, 0, 0.24)
        start, exit_ = self._ink(palette.TEAL), self._ink(palette.CORAL)
        way_in, ways_out = self._gates
        if way_in:
            shapes.append(self._arrow(way_in, start, entering=True))
        elif maze.start is not None:
            shapes += self._marks(disc, [maze.start], start)
        for gate in ways_out.values():
            shapes.append(self._arrow(gate, exit_, entering=False))
        inner = [cell for cell in maze.exits if cell not in ways_out]
        shapes += self._marks(_STAR, inner, exit_)
        if maze.walker not in (None, maze.start):
            shapes += self._marks(
                disc, [maze.walker], self._ink(palette.BLUE, _grey(0.5))
            )
        return shapes

    def shading(self, cells: ArrayLike) -> list[Shape]:
        """Return cells greyed out, as dead ends are once filled."""
        cells, colour = np.sort(cells, None), self._ink(palette.MIST, _grey(0.18))
        return [
            Path(self.outline(cells[part]), colour) for part in path_parts(len(cells))
        ]

    def walk(self, walk: Cells, solved: bool = True) -> list[Shape]:
        """Return a walk. One that doubles back is a fine line over its direct route."""
        walk = walk[np.append(True, np.diff(walk) != 0)[: len(walk)]].astype(np.int64)
        if len(walk) < 2:
            return []
        way_in, ways_out = self._gates
        entered = way_in if walk[0] == self.maze.start else None
        left = ways_out.get(int(walk[-1])) if solved else None
        crossings = (
            entered and self._crossing(entered, True),
            left and self._crossing(left, False),
        )
        route, grid = lines.without_loops(walk), self.maze.grid
        track = lines.track_of(grid, walk, *crossings)
        if len(route) == len(walk):
            colour = self._ink(palette.CORAL, _grey(0.5))
            return [self._line(track, colour, self._route_width)]
        shapes: list[Shape] = []
        if solved and len(route) > 1:
            band = self._ink(blend(palette.GOLD, WHITE, 0.3), _grey(0.17))
            direct = lines.track_of(grid, route, *crossings)
            shapes.append(self._line(direct, band, 0.6))
        colour = self._ink(palette.CORAL, _grey(0.65))
        track = lines.in_lane(track, 0.15)
        shapes.append(self._line(track, colour, 0.2 if self._fine else 0.09))
        if not self._fine:
            shapes.append(Path(self._placed(lines.arrowheads(track, 0.15)), colour))
        return shapes

    def cross(self, cell: int) -> list[Shape]:
        """Return the mark of a walk that ends without getting out."""
        mark = _CROSS.scaled(self._mark_size).moved(*self.centres(cell))
        return [
            Path(mark, None, WHITE, 0.18 * self._mark_size),
            Path(mark, None, self._ink(palette.PLUM), 0.1 * self._mark_size),
        ]

    @property
    def _route_width(self) -> float:
        """The larger the maze, the more of a corridor its answer takes up."""
        least, most = (0.3, 1.0) if self.maze.blocks else (0.28, 0.66)
        return max(least, min(0.2 * self._mark_size, most))

    @cached_property
    def _gates(self) -> tuple[Gate | None, dict[int, Gate]]:
        """The gate of the start, and that of each exit that has one."""
        maze = self.maze
        way_in = next((gate for gate in maze.gates if gate.cell == maze.start), None)
        others = (gate for gate in maze.gates if gate != way_in)
        return way_in, {gate.cell: gate for gate in others if gate.cell in maze.exits}

    def _crossing(self, gate: Gate, entering: bool) -> lines.Crossing:
        if self._border:
            return self._border.crossing(gate, entering)
        corners = lines.as_plane(self.maze.grid.corners(gate.cell)).tolist() * 2
        first, second = corners[gate.side : gate.side + 2]
        outward = (second - first) / abs(second - first) * 1j
        return lines.Crossing((first + second) / 2, -outward if entering else outward)

    def _arrow(self, gate: Gate, colour: Colour, entering: bool) -> Path:
        point, heading = self._crossing(gate, entering)
        shape = lines.as_plane(_ARROW.points) * self._mark_size
        shape += -0.24 if entering else 0.24 - shape.real.min()
        points = (point + shape * heading).view(np.float64).reshape(-1, 2)
        return Path(self._placed(Outline(_ARROW.verbs, points)), colour, colour, 0.08)

    def _marks(self, mark: Outline, cells: list[int], colour: Colour) -> list[Path]:
        """Return a mark on cells; in a maze too large to search for it, in a halo."""
        if not cells:
            return []
        size = 1.25 if self.maze.blocks or self.maze.shape == "hex" else 1.05
        if self.maze.shape == "circle" and cells == [0]:
            size = 2
        if self.maze.blocks or self._mark_size > 2:
            size *= self._mark_size
        outline = mark.scaled(size).repeated(self.centres(cells))
        halo = Path(outline, None, WHITE, 0.18 * size)
        return [halo, Path(outline, colour, colour, 0.06 * size)]

    def _strokes(
        self, maze: Maze, width: float, cap: Literal["round", "square", "butt"]
    ) -> list[Shape]:
        ink, parts = self._ink(palette.INK), wall_strokes(maze)
        return [Path(self._placed(part), None, ink, width, cap) for part in parts]

    def _line(self, track: lines.Track, colour: Colour, width: float) -> Path:
        return Path(self._placed(lines.curves(track)), None, colour, width)

    def _placed(self, outline: Outline) -> Outline:
        return outline.moved(self._x, self._y)

    def _ink(self, colour: Colour, plain: Colour = BLACK) -> Colour:
        return plain if self.plain else colour


def _grey(darkness: float) -> Colour:
    return blend(WHITE, BLACK, darkness)
