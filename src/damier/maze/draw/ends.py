"""The start and the exits: arrows at gates, marks in cells, and a theme's pictures."""

import math
from collections.abc import Callable
from functools import cached_property

import numpy as np

from damier.grid.shapes.base import as_plane
from damier.maze.draw.bridges import HALF_ROAD
from damier.maze.draw.figures import Figure, free_places
from damier.maze.draw.walk import Crossing
from damier.maze.model import Gate, Maze
from damier.maze.options import DrawOptions
from damier.maze.themes import Role
from damier.picture.drawing import Path, Shape
from damier.picture.outline import Outline, circle, join, polyline, trace
from damier.picture.palette import BLACK, BLUE, CORAL, TEAL, WHITE, Colour, blend

_ARROW = trace("M0 0L-.44 -.34L-.44 -.12L-.82 -.12L-.82 .12L-.44 .12L-.44 .34Z")
_DOT = circle(0, 0, 0.24)
_STAR = polyline(
    [
        (radius * math.sin(n * math.pi / 5), -radius * math.cos(n * math.pi / 5))
        for n, radius in enumerate([0.31, 0.14] * 5)
    ],
    closed=True,
)
_COLOURS = {"traveller": TEAL, "goal": CORAL}
_MAX_GOALS = 3
_MIN_PICTURE = 1.8
_SPECK = 1 / 24  # Of the maze: a smaller picture within a cell could not be made out.


class Ends:
    """A maze's ends, in the grid's own units."""

    def __init__(
        self,
        maze: Maze,
        options: DrawOptions,
        crossing: Callable[[Gate, bool], Crossing],
        mark_size: float,
    ) -> None:
        self.maze, self._options = maze, options
        self._crossing, self._mark_size = crossing, mark_size
        self.way_in = next((g for g in maze.gates if g.cell == maze.start_cell), None)
        others = (gate for gate in maze.gates if gate != self.way_in)
        self.ways_out = {
            gate.cell: gate for gate in others if gate.cell in maze.exit_cells
        }
        self.figures: list[tuple[Role, Figure]] = []
        self._in_cell: set[int] = set()
        self._beside: set[int] = set()

    def place_pictures(self, floor: Outline, across: float, moving: bool) -> None:
        """Put each of a theme's pictures by its gate, in its cell, or in a callout.

        `across` is how many cells are seen at once. A `moving` traveller is left out.
        """
        maze, plain = self.maze, self._options.plain
        if not (theme := maze.theme):
            return
        # The finest mazes need more of the page, for their walls to print.
        side = max(_MIN_PICTURE, min(across / 5, 8), across / 7)
        ends: list[tuple[Role, int, Gate | None]] = []
        if maze.start_cell is not None and not moving:
            ends.append(("traveller", maze.start_cell, self.way_in))
        ends += [
            ("goal", at, self.ways_out.get(at)) for at in maze.exit_cells[:_MAX_GOALS]
        ]
        outside = []
        for role, cell, gate in ends:
            if not (picture := theme.picture(role, plain)):
                continue
            centre, room = self.room(cell)
            if not gate and room >= _SPECK * across:
                self.figures.append((role, Figure(picture, centre, room)))
                self._in_cell.add(cell)
                if moving or room > side / 2:
                    continue
            wanted = self._beyond(gate, side) if gate else centre
            outside.append((role, cell, gate, centre, wanted))
        if not outside:
            return
        outside.sort(key=lambda end: not end[2])  # A gate has the first choice.
        obstacles = join([floor, *self._arrows.values()])
        gap = self._options.wall_width + side / 30
        places = free_places(obstacles, side, gap, [end[-1] for end in outside])
        for (role, cell, gate, centre, wanted), at in zip(outside, places, strict=True):
            leftwards = role == "traveller" and at.real - centre.real > side / 3
            picture = theme.picture(role, plain, leftwards)
            assert picture
            near = gate and abs(at - wanted) < 0.8 * side
            tip = self._beyond(gate, 0) if gate else centre
            self.figures.append(
                (role, Figure(picture, at, side, None if near else tip))
            )
            self._beside.add(cell)

    def beneath(self) -> list[Shape]:
        """Return what goes under the walls."""
        return [
            s for role, each in self.figures for s in each.pointer(self._tint(role))
        ]

    def shapes(self) -> list[Shape]:
        """Return an arrow at each gate in use; elsewhere a disc starts, a star ends."""
        maze, shapes = self.maze, list[Shape]()
        start, exit_ = self._ink(TEAL), self._ink(CORAL)
        for role, figure in self.figures:
            shapes += figure.dots(self._tint(role)) if maze.blocks else []
            shapes += figure.shapes(self._tint(role))
        if self.way_in:
            shapes.append(Path(self._arrows[self.way_in], start, start, 0.08))
        elif maze.start_cell is not None:
            shapes += self._marks(_DOT, [maze.start_cell], start)
        for gate in self.ways_out.values():
            shapes.append(Path(self._arrows[gate], exit_, exit_, 0.08))
        inner = [cell for cell in maze.exit_cells if cell not in self.ways_out]
        shapes += self._marks(_STAR, inner, exit_)
        if maze.walker_cell is not None and maze.walker_cell != maze.start_cell:
            colour = self._ink(BLUE, blend(WHITE, BLACK, 0.5))
            shapes += self._marks(_DOT, [maze.walker_cell], colour)
        return shapes

    @cached_property
    def _arrows(self) -> dict[Gate, Outline]:
        arrows = {}
        for gate in filter(None, [self.way_in, *self.ways_out.values()]):
            point, heading = self._crossing(gate, gate == self.way_in)
            shape = as_plane(_ARROW.points) * self._mark_size
            shape += -0.24 if gate == self.way_in else 0.24 - shape.real.min()
            points = (point + shape * heading).view(np.float64).reshape(-1, 2)
            arrows[gate] = Outline(_ARROW.verbs, points)
        return arrows

    def _marks(self, mark: Outline, cells: list[int], colour: Colour) -> list[Path]:
        """Return a mark on cells; in a maze too large to search for it, in a halo."""
        cells = [cell for cell in cells if cell not in self._in_cell]
        if not cells:
            return []
        size = 1.25 if self.maze.blocks or self.maze.shape == "hex" else 1.05
        if self.maze.shape == "circle" and cells == [0]:
            size = 2
        large = self.maze.blocks or self._mark_size > 2
        if large and not self._beside.issuperset(cells):  # Else a callout finds it.
            size *= self._mark_size
        outline = mark.scaled(size).repeated(self.maze.grid.centres(cells))
        halo = Path(outline, None, WHITE, 0.18 * size)
        return [halo, Path(outline, colour, colour, 0.06 * size)]

    def room(self, cell: int) -> tuple[complex, float]:
        """Return the middle of a cell, and the side of a picture that fits in it."""
        grid = self.maze.grid
        centre = complex(*grid.centres(cell))
        first = as_plane(grid.corners(cell)) - centre
        along = np.roll(first, -1) - first
        first, along = first[abs(along) > 1e-9], along[abs(along) > 1e-9]
        normal = along / abs(along) * 1j
        wall = 0 if self.maze.blocks else self._options.wall_width
        clear = abs((first / normal).real) - wall / 2
        if self.maze.woven:
            clear = np.minimum(clear, HALF_ROAD - wall / 2)
        reach = abs(normal.real) + abs(normal.imag)  # Of a square's nearest corner.
        return centre, 1.9 * float((clear / reach).min())

    def _beyond(self, gate: Gate, side: float) -> complex:
        """Return the middle of a square that stands just outside a gate's arrow."""
        point, outward = self._crossing(gate, False)
        half = side / 2 / max(abs(outward.real), abs(outward.imag))
        return point + outward * (0.24 + 0.82 * self._mark_size + half)

    def _tint(self, role: Role) -> Colour:
        return self._ink(blend(_COLOURS[role], WHITE, 0.68), blend(WHITE, BLACK, 0.17))

    def _ink(self, colour: Colour, plain: Colour = BLACK) -> Colour:
        return plain if self._options.plain else colour
