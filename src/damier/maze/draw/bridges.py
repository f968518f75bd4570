"""A maze with bridges, drawn as roads.

Where passages share their walls, a crossing looks like two dead ends. So each road
has its own two edges, with ground between it and the next. A cell's piece of road
depends only on its open sides, and is stamped wherever those occur.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, lru_cache, partial
from typing import NamedTuple, Self

import numpy as np

from damier.grid.lattice import SOLID
from damier.grid.shapes.base import Cells
from damier.grid.shapes.woven import UPRIGHT
from damier.maze.draw.walls import path_parts
from damier.maze.model import Gate, Maze
from damier.maze.options import DrawOptions
from damier.picture import palette
from damier.picture.drawing import Path, Shape
from damier.picture.outline import Outline, arc, circle, join, rectangle, segments
from damier.picture.palette import BLACK, WHITE, Colour, blend
from damier.play.pieces import Sprite

Stub = tuple[int, int, Colour, float]
"""A trail from a bridge's middle: its way right and down, its colour and width."""

HALF_ROAD = 0.31
"""From the middle of a road to its edge, and of a bridge to its rail."""

_BOTH_SIDES = -HALF_ROAD, HALF_ROAD
_BEND = 0.42  # The radius of a bend's outer edge.
_HALF_SPAN = 0.42
_ACROSS_A_PAGE = 76
_MAX_EDGE_WIDTH = 0.25
_GRASS, _WOOD = blend(palette.GREEN, WHITE, 0.62), "#e6c08a"
_SHADOWS = (0.68, 0.06), (0.62, 0.13), (0.56, 0.21), (0.5, 0.31), (0.44, 0.42)
"""How far each band of shadow reaches from a bridge's middle, and how dark it is."""

_DECK = rectangle(-_HALF_SPAN, -HALF_ROAD, 2 * _HALF_SPAN, 2 * HALF_ROAD)
_PLANKS = rectangle(-0.066, -HALF_ROAD, 0.132, 2 * HALF_ROAD).repeated(
    [(0.162 * plank, 0) for plank in range(-2, 3)]
)
_RAILS = segments([(-_HALF_SPAN, y, _HALF_SPAN, y) for y in _BOTH_SIDES])
_TUNNEL_EDGES = segments(
    [(x, y * HALF_ROAD, x, y / 2) for x in _BOTH_SIDES for y in (-1, 1)]
)


class RoadStyle(NamedTuple):
    """The colours of a woven maze, and the width of its roads' edges."""

    ground: Colour
    road: Colour
    deck: Colour
    edge: Colour
    width: float

    @classmethod
    def of(cls, options: DrawOptions, edge: Colour, across: int) -> Self:
        """Return the style that goes with the walls of a maze so many cells across."""
        # A wall is now two edges, but they must still print where it would.
        width = options.wall_width * min(max(across / _ACROSS_A_PAGE, 0.5), 1)
        width = min(width, _MAX_EDGE_WIDTH)
        if options.plain:
            return cls(blend(WHITE, BLACK, 0.15), WHITE, WHITE, edge, width)
        return cls(_GRASS, options.floor_colour or palette.CREAM, _WOOD, edge, width)

    def deck_paths(self) -> list[Path]:
        """Return the planks of a level bridge at the origin."""
        return [Path(_DECK, blend(self.deck, BLACK, 0.24)), Path(_PLANKS, self.deck)]

    def rail_path(self) -> Path:
        """Return its two rails."""
        return Path(_RAILS, None, self.edge, self.width + 0.055)


class Roads:
    """The roads and bridges of a maze whose grid's corner is drawn at `(x, y)`."""

    def __init__(
        self, maze: Maze, style: RoadStyle, floor: Outline, x: float, y: float
    ) -> None:
        self.style, self._grid, self._origin = style, maze.grid, np.array([x, y])
        self._sides = maze.cells.copy()
        for cell, side in maze.gates:
            self._sides[cell] |= 1 << side
        self._approaches = {gate: approach(maze, gate, floor) for gate in maze.gates}
        self._cells, self._bridges = (
            np.flatnonzero(maze.cells != SOLID),
            maze.bridge_cells,
        )

    def outline(self, cells: Cells) -> Outline:
        """Return the closed outline of each cell's piece of road."""
        return self._stamped(_surface, cells)

    def surfaces(self, tints: Sequence[Shape] = ()) -> list[Shape]:
        """Return what lies below a walk: the roads, any tints, then the bridges."""
        colour = self.style.road
        shapes: list[Shape] = [
            Path(self.outline(self._cells[part]), colour, colour, 0.03)
            for part in path_parts(len(self._cells))
        ]
        for gate, length in self._approaches.items():
            road = rectangle(-HALF_ROAD, -0.5 - length, 2 * HALF_ROAD, length)
            shapes.append(Path(self._at_gate(gate, road), colour, colour, 0.03))
        shadows = [
            Path(
                rectangle(-HALF_ROAD, -reach, 2 * HALF_ROAD, 2 * reach),
                blend(colour, BLACK, darkness),
            )
            for reach, darkness in _SHADOWS
        ]
        return [*shapes, *tints, *self._on_bridges(*shadows, *self.style.deck_paths())]

    def edges(self) -> list[Shape]:
        """Return what lies above a walk: the edges of roads, and the rails."""
        line = Path(_TUNNEL_EDGES, None, self.style.edge, self.style.width, "butt")
        shapes: list[Shape] = [
            replace(line, outline=self._stamped(_edges, self._cells[part]))
            for part in path_parts(len(self._cells))
        ]
        for gate, length in self._approaches.items():
            sides = segments([(x, -0.48, x, -0.5 - length) for x in _BOTH_SIDES])
            shapes.append(replace(line, outline=self._at_gate(gate, sides)))
        return shapes + self._on_bridges(line, self.style.rail_path())

    def cover(self, bridge: int, trail: Sequence[Stub]) -> tuple[Sprite, float, float]:
        """Return a bridge to lay over a walker who passes under it, and its place."""
        x, y = self._grid.centres(bridge) + self._origin
        return _cover(self.style, int(self._sides[bridge]), tuple(trail)), x, y

    def _at_gate(self, gate: Gate, outline: Outline) -> Outline:
        """Return an outline made for a gate at the top of a cell at the origin."""
        centre = self._grid.centres(gate.cell) + self._origin
        return outline.turned(-90 * gate.side).moved(*centre)

    def _on_bridges(self, *paths: Path) -> list[Shape]:
        """Return paths made for a level bridge, on every bridge."""
        return [
            replace(
                path,
                outline=self._stamped(
                    partial(_along, path.outline), self._bridges[part]
                ),
            )
            for path in paths
            for part in path_parts(len(self._bridges))
        ]

    def _stamped(self, piece: Callable[[int], Outline], cells: Cells) -> Outline:
        sides, centres = self._sides[cells], self._grid.centres(cells) + self._origin
        return join(
            piece(each).repeated(centres[sides == each])
            for each in np.unique(sides).tolist()
        )


def approach(maze: Maze, gate: Gate, floor: Outline) -> float:
    """Return how far a gate's road runs on: to the floor's edge, but at most a cell."""
    if maze.silhouette is None:
        return 0
    edge = floor.moved(*-maze.grid.centres(gate.cell)).turned(90 * gate.side)
    ends = np.cumsum([len(loop) for loop in floor.verbs.split("Z")[:-1]])
    loops = np.split(edge.points, ends[:-1])
    (x, y), (far_x, far_y) = (
        edge.points.T,
        np.vstack([np.roll(p, 1, 0) for p in loops]).T,
    )
    cut = (x < 0) != (far_x < 0)
    ahead = -(y[cut] + (far_y - y)[cut] * x[cut] / (x - far_x)[cut])
    return float(np.clip(ahead[ahead > 0].min(initial=np.inf) - 0.5, 0, 1))


@lru_cache(maxsize=256)
def _cover(style: RoadStyle, sides: int, trail: tuple[Stub, ...]) -> Sprite:
    shapes = [
        replace(path, outline=_along(path.outline, sides))
        for path in (*style.deck_paths(), style.rail_path())
    ]
    for right, down, colour, width in trail:
        shapes.append(Path(segments([0, 0, right / 2, down / 2]), None, colour, width))
    return Sprite(shapes, 1.6, 1.6)


def _along(outline: Outline, sides: int) -> Outline:
    """Turn part of a level bridge to lie along a straight cell's open sides."""
    return outline.turned(90) if sides == UPRIGHT else outline


@cache
def _edges(sides: int) -> Outline:
    """Return a cell's edges: one from each open side to the next, anticlockwise."""
    opened = [side for side in range(4) if sides >> side & 1]
    if not opened:
        return circle(0, 0, HALF_ROAD)
    pairs = zip(opened, opened[1:] + opened[:1], strict=True)
    return join(_edge((to - side) % 4).turned(-90 * side) for side, to in pairs)


@cache
def _surface(sides: int) -> Outline:
    edges = _edges(sides)
    verbs = edges.verbs[1:].replace("M", "L").rstrip("Z")
    return Outline(f"M{verbs}Z", edges.points)


def _edge(to: int) -> Outline:
    """Return the edge from the top side to the next open one, `to` sides on."""
    half, inset = HALF_ROAD, _BEND - HALF_ROAD
    if to == 1:
        return arc(-0.5, -0.5, 0.5 - half, 0, 90)
    if to == 2:
        return segments([-half, -0.5, -half, 0.5])
    if to == 3:
        curve, end = arc(inset, -inset, _BEND, 180, 90), (0.5, half)
    else:
        curve, end = arc(0, 0, half, 180, 0), (half, -0.5)
    points = np.vstack([(-half, -0.5), curve.points, end])
    return Outline(f"ML{curve.verbs[1:]}L", points)
