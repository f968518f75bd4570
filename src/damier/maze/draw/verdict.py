"""An answer's walk, as far as its fault."""

import numpy as np

from damier.maze.draw.labels import label_shapes
from damier.maze.draw.layout import Layout
from damier.maze.options import DrawOptions
from damier.picture.drawing import Drawing
from damier.puzzle.replay import fault_mark
from damier.puzzle.verdict import Verdict


def draw_verdict(verdict: Verdict, options: DrawOptions) -> Drawing:
    """Draw the walk, and a mark on the wall that it meets or the cell where it ends."""
    layout = Layout(verdict.puzzle, options)
    walk = np.array([verdict.puzzle.start_cell, *(to for _from, to in verdict.moves)])
    shapes = [*layout.floor(), *layout.walk(walk, verdict.correct), *layout.walls()]
    shapes += [*layout.ends(), *label_shapes(layout, walk)]
    if verdict.fault:
        size = max(1.2, max(layout.width, layout.height) / 18)
        shapes += fault_mark(*fault_point(layout, verdict.fault), size, options.plain)
    return layout.drawing(shapes)


def fault_point(layout: Layout, fault: tuple[int, ...]) -> tuple[float, float]:
    """Return the middle of a cell or, given one of its sides too, of that side."""
    grid, (cell, *sides) = layout.maze.grid, fault
    point = layout.centres(cell)
    for side in sides:
        point = point + grid.edges(cell)[side].mean(axis=0) - grid.centres(cell)
    return float(point[0]), float(point[1])
