"""A maze with no way through, made by moving walls.

The route is cut near its middle, and as many walls are opened elsewhere, between cells
chosen so that there are just as many dead ends, corridors and junctions as before.
"""

import math
from collections import Counter
from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np

from damier.core.errors import OptionError
from damier.core.language import _
from damier.grid.distances import shortest_route
from damier.grid.lattice import SIDE_COUNT, SOLID
from damier.maze.model import Maze
from damier.maze.stats import fingerprint
from damier.puzzle.columns import Row

_CUTS_TRIED = 12
_MIN_LOOP = 8
_PATTERNED = ("binary-tree", "sidewinder", "division")


class _Edge(NamedTuple):
    """Two neighbours, and the side by which each faces the other."""

    one: int
    other: int
    side: int
    back: int


def unsolvable_twin(maze: Maze, chance: Random) -> tuple[Maze, Row] | None:
    """Return a maze like this one whose exit cannot be reached, and its columns."""
    if maze.style.algorithm in _PATTERNED:
        cause = _("a moved wall would show in this algorithm’s pattern")
        raise OptionError("unsolvable", cause)
    assert maze.start_cell is not None
    tree = _SearchTree(maze, maze.start_cell)
    route = tree.route(maze.exit_cells[0])
    middle = route[len(route) // 4 : -1 - len(route) // 4]
    for cell in chance.sample(middle, min(len(middle), _CUTS_TRIED)):
        if not (edges := tree.moved_walls(cell, chance)):
            continue
        cells = maze.cells.copy()
        for edge in edges:
            cells[edge.one] ^= 1 << edge.side
            cells[edge.other] ^= 1 << edge.back
        ends = maze.start_cell, maze.exit_cells
        if shortest_route(maze.lattice, cells, *ends) is None:
            twin = replace(maze, cells=cells, trusted=True)
            return twin, {
                "cells": cells,
                "solution": [],
                "solution_length": -1,
                "fingerprint": int.from_bytes(fingerprint(twin)),
            }
    return None


class _SearchTree:
    """A maze's passages and inner walls, and its breadth-first tree from the start."""

    def __init__(self, maze: Maze, start: int) -> None:
        grid, cells = maze.grid, maze.cells
        bits = np.arange(grid.side_count)
        one, side = np.nonzero(grid.links(cells != SOLID)[:, None] >> bits & 1)
        edges = np.stack([one, grid.across(one, side), side, grid.back(one, side)], 1)
        edges = edges[edges[:, 0] < edges[:, 1]]
        is_open = cells[edges[:, 0]] >> edges[:, 2] & 1 == 1
        self.passages = [*map(_Edge._make, edges[is_open].tolist())]
        self.walls = [*map(_Edge._make, edges[~is_open].tolist())]
        self.degrees: list[int] = SIDE_COUNT[cells].tolist()
        self.bridges, self.cols = {*maze.bridge_cells.tolist()}, maze.cols
        neighbours: list[list[int]] = [[] for _cell in cells]
        for edge in self.passages:
            neighbours[edge.one].append(edge.other)
            neighbours[edge.other].append(edge.one)
        self.order, self.parents, self.depths = [start], {start: start}, {start: 0}
        for cell in self.order:
            for other in neighbours[cell]:
                if other not in self.parents:
                    self.parents[other] = cell
                    self.depths[other] = self.depths[cell] + 1
                    self.order.append(other)
        # Among no other loops, a short one would leave an island of wall that shows.
        perfect = len(self.passages) < len(self.order)
        self.shortest_loop = perfect * max(_MIN_LOOP, math.isqrt(2 * len(cells)))

    def route(self, cell: int) -> list[int]:
        """Return the cells from one back to the start."""
        route = [cell]
        while self.depths[route[-1]]:
            route.append(self.parents[route[-1]])
        return route

    def moved_walls(self, root: int, chance: Random) -> list[_Edge] | None:
        """Return the passages that join a subtree to the rest, then walls to open."""
        beyond = {root}
        for cell in self.order:
            if self.parents[cell] in beyond:
                beyond.add(cell)
        cut = [e for e in self.passages if (e.one in beyond) != (e.other in beyond)]
        if not all(map(self._is_movable, cut)):
            return None
        degrees, owed, moved = self.degrees.copy(), Counter[int](), cut.copy()
        for cell in (cell for edge in cut for cell in edge[:2]):
            degrees[cell] -= 1
            owed[degrees[cell]] += 1  # Some cell of this degree must gain a passage.
        walls = chance.sample(self.walls, len(self.walls))
        if len(cut) > 1:  # Dead ends have the fewest partners, so they choose first.
            walls.sort(key=lambda wall: min(degrees[wall.one], degrees[wall.other]))
        for wall in walls:
            one, other = degrees[wall.one], degrees[wall.other]
            if (
                min(owed[one], owed[other]) > (one == other)
                and (wall.one in beyond) == (wall.other in beyond)
                and self._is_movable(wall)
                and self._closes_long_loop(wall)
            ):
                for cell in wall[:2]:
                    owed[degrees[cell]] -= 1
                    degrees[cell] += 1
                moved.append(wall)
                if not owed.total():
                    return moved
        return None

    def _is_movable(self, edge: _Edge) -> bool:
        """Say whether an edge is neither a bridge's nor a tunnel."""
        return not self.bridges or (
            self.bridges.isdisjoint(edge[:2])
            and edge.other - edge.one in (1, self.cols)
        )

    def _closes_long_loop(self, wall: _Edge) -> bool:
        ends = [wall.one, wall.other]
        for _step in range(self.shortest_loop - 2):
            deeper = self.depths[ends[1]] > self.depths[ends[0]]
            ends[deeper] = self.parents[ends[deeper]]
            if ends[0] == ends[1]:
                return False
        return True
