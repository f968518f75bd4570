"""Where each part of a maze lies in its drawing, and what it looks like."""

import math
from copy import copy
from dataclasses import replace
from typing import Literal, Self

import numpy as np
from numpy.typing import ArrayLike

from damier.core.language import _
from damier.core.limits import check_limit
from damier.grid.lattice import Sides
from damier.grid.shapes import Grid
from damier.grid.shapes.base import Cells, Points, as_plane
from damier.grid.shapes.woven import woven
from damier.maze.draw import walk as lines
from damier.maze.draw.border import border_of, holes
from damier.maze.draw.bridges import Roads, RoadStyle, approach
from damier.maze.draw.ends import Ends
from damier.maze.draw.walls import floor_outline, path_parts, wall_strokes
from damier.maze.model import Gate, Maze
from damier.maze.options import DrawOptions
from damier.picture import palette
from damier.picture.drawing import Drawing, Path, Shape
from damier.picture.outline import Outline, segments
from damier.picture.palette import BLACK, WHITE, Colour, blend

MAX_SQUARES_DRAWN = 25_000_000
MAX_OTHER_CELLS_DRAWN = 5_000_000
MAX_WOVEN_CELLS_DRAWN = 100_000  # Each takes about 330 bytes of SVG.

_FINE = 250  # Cells across from which strokes are bolder, and plainer.
_MAX_RULED_BLOCKS = 60
_USUAL_PIXELS = 1400
_HOLE = blend(palette.MIST, palette.SLATE, 0.3)
_USUAL = DrawOptions()
_CLOSE_UP = 12  # Cells across a game's view, for the size of its pictures.
_CROSS = segments([(-0.16, -0.16, 0.16, 0.16), (-0.16, 0.16, 0.16, -0.16)])


def check_drawable(grid: Grid, woven: bool = False) -> None:
    """Refuse a grid too large for a picture."""
    limit = MAX_SQUARES_DRAWN if grid.shape == "square" else MAX_OTHER_CELLS_DRAWN
    check_limit(
        grid.size, MAX_WOVEN_CELLS_DRAWN if woven else limit, _("cells to draw")
    )


class Layout:
    """A maze laid out in a box `width` by `height`, a corridor being about 1 wide.

    A theme's traveller is left out where it is `moving`, as a piece of its own.
    """

    def __init__(
        self,
        maze: Maze,
        options: DrawOptions = _USUAL,
        *,
        close_up: bool = False,
        moving: bool = False,
    ) -> None:
        check_drawable(maze.grid, maze.woven)
        self.maze, self.options, self.plain = maze, options, options.plain
        self.wall_colour = self._ink(options.wall_colour or palette.INK)
        self._border = border_of(maze)
        self._floor = self._border.floor() if self._border else floor_outline(maze)
        if maze.woven:
            self._border = None  # Roads do not run out to the silhouette.
        points = self._floor.points if self._floor.verbs else np.zeros((1, 2))
        low, high = points.min(axis=0), points.max(axis=0)
        longest = float(max(high - low))
        self._fine = longest > _FINE
        shortest = float(min(high - low))
        max_mark, across = (2, _CLOSE_UP) if close_up else (math.inf, longest)
        self._mark_size = max(1, min(longest / 30, shortest / 4, max_mark))
        margin = 1.2 * self._mark_size if maze.gates else 0.5 * self._mark_size
        step = 0.5 if maze.blocks or self._fine else 0.01  # Whole pixels stay sharp.
        margin = step * math.ceil(margin / step)
        low, high = low - margin, high + margin
        self._ends = Ends(maze, options, self._crossing, self._mark_size)
        self._ends.place_pictures(self._floor, min(across, longest), moving)
        for _role, (_picture, centre, side, _tip) in self._ends.figures:
            middle = np.array([centre.real, centre.imag])
            low = np.minimum(low, step * np.floor((middle - 0.56 * side) / step))
            high = np.maximum(high, step * np.ceil((middle + 0.56 * side) / step))
        self._x, self._y = (-low).tolist()
        self.width, self.height = (high - low).tolist()
        self.roads = self._roads() if maze.woven else None
        """What takes the place of walls where there are bridges."""

    def centres(self, cells: ArrayLike) -> Points:
        """Return the middle of each cell."""
        centres: Points = self.maze.grid.centres(cells) + np.array([self._x, self._y])
        return centres

    def room(self, cell: int) -> float:
        """Return the side of a square that fits in a cell."""
        return self._ends.room(cell)[1]

    def cell_at(self, x: float, y: float) -> int | None:
        """Return the cell under a point, solid or not; `None` outside the grid."""
        return (self._border or self.maze.grid).cell_at(x - self._x, y - self._y)

    def outline(self, cells: ArrayLike) -> Outline:
        """Return the closed outline of each cell."""
        if self.roads:
            return self.roads.outline(np.ravel(cells))
        return self._placed((self._border or self.maze.grid).outline(cells))

    def drawing(self, shapes: list[Shape]) -> Drawing:
        """Return shapes in this layout's box."""
        least = 2 if self.maze.blocks else 16 if self.roads else 6
        pixels = _USUAL_PIXELS // max(self.width, self.height) // 2 * 2
        pixels = min(max(pixels, least), 60)
        return Drawing(self.width, self.height, shapes, unit_pixels=pixels)

    def with_cells(self, cells: Sides) -> Self:
        """Return the same layout with other passages, such as those carved so far."""
        other, maze = copy(self), self.maze
        grid = woven(maze.grid, cells) if self.roads else maze.grid
        other.maze = replace(maze, grid=grid, cells=cells, trusted=True)
        other._border = self._border and replace(self._border, maze=other.maze)
        other.roads = self.roads and other._roads()
        return other

    def floor(self, roads: bool = True) -> list[Shape]:
        """Return the ground. A small block grid is ruled, so that it can be counted."""
        beams = self._moved(self._ends.beneath())
        if self.roads:
            ground = Path(self._placed(self._floor), self.roads.style.ground)
            return [ground, *(self.roads.surfaces(beams) if roads else beams)]
        shapes: list[Shape] = []
        if not self.plain:
            colour = palette.CREAM if self.maze.mask is None else palette.SAND
            colour = self.options.floor_colour or colour
            shapes.append(Path(self._placed(self._floor), colour))
        shapes += beams
        if self.maze.mask is not None:
            edges = self._floor + self._border.bays() if self._border else self._floor
            small, large = map(self._placed, holes(edges))
            shapes.append(Path(small, self.wall_colour))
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
        if self.roads:
            return self.roads.edges()
        maze, mask, width = self.maze, self.maze.mask, self.options.wall_width
        if maze.blocks:
            return self._strokes(maze, 1, "butt")
        bold = max(width, min(2 * width, 0.4))  # A border lets a shape be read.
        fine = self._fine and maze.shape == "square"
        if fine and width == _USUAL.wall_width:
            width = 1 / 3
        if self._border:
            parts = [(part, width) for part in self._border.inner_walls()]
            parts.append((self._border.outer_wall(), bold))
            ink = self.wall_colour
            return [Path(self._placed(part), None, ink, each) for part, each in parts]
        if fine:
            return self._strokes(maze, width, "square")
        shapes = self._strokes(maze, width, "round")
        if mask is not None:
            border = replace(maze, cells=maze.grid.links(mask), trusted=True)
            shapes += self._strokes(border, bold, "round")
        return shapes

    def ends(self) -> list[Shape]:
        """Return the marks of the start and the exits, and a theme's pictures."""
        return self._moved(self._ends.shapes())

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
        way_in, ways_out = self._ends.way_in, self._ends.ways_out
        entered = way_in if walk[0] == self.maze.start_cell else None
        left = ways_out.get(int(walk[-1])) if solved else None
        crossings = (
            entered and self._crossing(entered, True),
            left and self._crossing(left, False),
        )
        route, grid = lines.without_loops(walk), self.maze.grid
        track = lines.track_of(grid, walk, *crossings)
        if len(route) == len(walk):
            plain = BLACK if self.roads else _grey(0.5)  # Roads lie on grey ground.
            colour = self._ink(self.options.route_colour or palette.CORAL, plain)
            return [self._line(track, colour, self._route_width)]
        shapes: list[Shape] = []
        if solved and len(route) > 1:
            band = self._ink(blend(palette.GOLD, WHITE, 0.3), _grey(0.17))
            direct = lines.track_of(grid, route, *crossings)
            shapes.append(self._line(direct, band, 0.6))
        colour = self._ink(self.options.route_colour or palette.CORAL, _grey(0.65))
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
        least, most = (0.32, 0.4) if self.roads else (least, most)
        return max(least, min(0.2 * self._mark_size, most))

    def _roads(self) -> Roads:
        across = max(self.maze.rows, self.maze.cols)
        style = RoadStyle.of(self.options, self.wall_colour, across)
        return Roads(self.maze, style, self._floor, self._x, self._y)

    def _crossing(self, gate: Gate, entering: bool) -> lines.Crossing:
        if self._border:
            return self._border.crossing(gate, entering)
        corners = as_plane(self.maze.grid.corners(gate.cell)).tolist() * 2
        first, second = corners[gate.side : gate.side + 2]
        outward = (second - first) / abs(second - first) * 1j
        beyond = (
            approach(self.maze, gate, self._floor) * outward if self.maze.woven else 0
        )
        point = (first + second) / 2 + beyond
        return lines.Crossing(point, -outward if entering else outward)

    def _moved(self, shapes: list[Shape]) -> list[Shape]:
        """Return shapes, given in the grid's units, in this layout's box."""
        return [
            replace(shape, outline=self._placed(shape.outline))
            if isinstance(shape, Path)
            else replace(shape, x=shape.x + self._x, y=shape.y + self._y)
            for shape in shapes
        ]

    def _strokes(
        self, maze: Maze, width: float, cap: Literal["round", "square", "butt"]
    ) -> list[Shape]:
        ink, parts = (
            self.wall_colour,
            wall_strokes(maze),
        )
        return [Path(self._placed(part), None, ink, width, cap) for part in parts]

    def _line(self, track: lines.Track, colour: Colour, width: float) -> Path:
        return Path(
            self._placed(lines.curves(track)),
            None,
            colour,
            width,
            "butt" if self.roads else "round",
        )

    def _placed(self, outline: Outline) -> Outline:
        return outline.moved(self._x, self._y)

    def _ink(self, colour: Colour, plain: Colour = BLACK) -> Colour:
        return plain if self.plain else colour


def _grey(darkness: float) -> Colour:
    return blend(WHITE, BLACK, darkness)
