"""Which cell an arrow key or a pointer asks for, on any shape of grid."""

import cmath
import math
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from damier.maze.draw import Layout
from damier.maze.rules import MazeRules

Point = tuple[float, float]

_LOOKAHEAD = 3
"""How many steps a dragged player finds alone, so that corners may be cut."""
_MAX_RUN = 200


class Steering:
    """A maze's passages, looked up one cell at a time."""

    def __init__(self, rules: MazeRules, plan: Layout) -> None:
        self.neighbours, self.plan = lru_cache(rules.neighbours), plan
        self.bridge_over = rules.bridge_over
        # Hexagons have no side towards two of the arrows.
        self._widest = math.radians(65 if rules.puzzle.shape == "hex" else 50)
        self.centre = lru_cache(1 << 16)(self._centre)

    def _centre(self, cell: int) -> Point:
        x, y = self.plan.centres(np.array([cell]))[0].tolist()
        return x, y

    def towards(self, cell: int, right: int, down: int) -> list[int]:
        """Return the open neighbours that lie in a direction, straightest first."""
        x, y = self.centre(cell)
        asides = []
        for other in self.neighbours(cell):
            far_x, far_y = self.centre(other)
            turn = cmath.phase(complex(far_x - x, far_y - y) / complex(right, down))
            asides.append((round(abs(turn), 6), -turn, other))
        return [other for aside, _turn, other in sorted(asides) if aside < self._widest]

    def corridor(self, behind: int | None, cell: int) -> Iterator[int]:
        """Yield the cells onwards, for as long as there is no choice to make."""
        for _step in range(_MAX_RUN):
            onward = [other for other in self.neighbours(cell) if other != behind]
            if len(onward) != 1:
                return
            behind, cell = cell, onward[0]
            yield cell

    def drawn_to(self, cell: int, point: Point) -> Iterator[int]:
        """Yield the cells through which a pointer pulls the player; walls stop it."""
        target = self.plan.cell_at(*point)

        def away(other: int) -> float:
            return round(math.dist(self.centre(other), point), 6)  # Ties stay ties.

        for _step in range(_MAX_RUN):
            # To point at a bridge from its tunnel's mouth is to head under it.
            beneath = target in (
                self.bridge_over(cell, to) for to in self.neighbours(cell)
            )
            if not beneath and (route := self._short_route(cell, target)) is not None:
                yield from route
                return
            nearest = min(self.neighbours(cell), key=away, default=cell)
            if away(nearest) > away(cell) - 0.3:
                return
            yield (cell := nearest)

    def _short_route(self, cell: int, target: int | None) -> list[int] | None:
        routes: dict[int | None, list[int]] = {cell: []}
        frontier = [cell]
        for here in frontier:
            for other in self.neighbours(here):
                if other not in routes and len(routes[here]) < _LOOKAHEAD:
                    routes[other] = [*routes[here], other]
                    frontier.append(other)
        return routes.get(target)
