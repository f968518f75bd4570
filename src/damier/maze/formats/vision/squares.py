"""From a figure on a square grid to an ordinary maze, or to a refusal."""

from dataclasses import replace

import cv2
import numpy as np

from damier.core.errors import InputError
from damier.core.language import _
from damier.grid.lattice import LEFT, TOP
from damier.maze.backdrop import Backdrop, GridBackdrop
from damier.maze.formats.codes import thin_maze
from damier.maze.formats.vision.arrays import Pixels, Points, largest_part
from damier.maze.formats.vision.ends import find_ends
from damier.maze.formats.vision.figures import Cutout
from damier.maze.formats.vision.registration import Edges, registrations
from damier.maze.formats.vision.walls import FloorPlan, read_plan
from damier.maze.model import Maze

_CUT_OFF = _("the outer wall of this maze is cut off, or unclear")
_RULED = 0.022  # The most scatter of a printed grid: a hand's has more.


class UnsureError(InputError):
    """A picture shows a maze, but not well enough for it to be read with certainty."""


class CutOffError(UnsureError):
    """A grid of walls runs off the picture, as on a map."""


def read_squares(figure: Cutout, edges: Edges, backdrop: Backdrop) -> Maze | None:
    """Return the maze in a figure, or `None` if it is not one of squares."""
    doubts = []
    for grid in registrations(figure, edges):
        plan = read_plan(figure, grid)
        if plan and not len(plan.doubts):
            return _maze(figure, plan, grid.blocks, backdrop)
        if grid.scatter < _RULED:
            doubts.append(plan.doubts if plan else np.zeros(0))
    if not doubts:
        return None
    for place in figure.in_picture(np.concatenate(doubts)):
        cause = _(
            "cannot tell if there is a wall {x} pixels from the left and {y} from the "
            "top: try a sharper picture, in even light",
            x=round(place.real),
            y=round(place.imag),
        )
        raise UnsureError(cause)
    y, x = np.nonzero(figure.outline[::2, ::2])
    if _passes_the_edge(
        figure.in_picture(2 * (x + 1j * y)), backdrop, -3 * figure.scale
    ):
        raise CutOffError(_CUT_OFF)
    return None  # Its outer wall is off the grid: a curve, say.


def _passes_the_edge(points: Points, backdrop: Backdrop, slack: float) -> bool:
    offsets = points - complex(backdrop.width, backdrop.height) / 2
    beyond = (
        abs(offsets.real) - backdrop.width / 2,
        abs(offsets.imag) - backdrop.height / 2,
    )
    return bool(np.max(beyond) > slack)


def _maze(figure: Cutout, plan: FloorPlan, blocks: bool, backdrop: Backdrop) -> Maze:
    floor = ~plan.solid
    slack = figure.scale + backdrop.corridor * (0.4 if blocks else 0.06)
    if _passes_the_edge(figure.in_picture(plan.corners), backdrop, slack):
        raise CutOffError(_CUT_OFF)
    joined = np.count_nonzero(largest_part(floor)) / max(1, int(floor.sum()))
    if joined < (0.3 if plan.crisp else 0.9):
        raise UnsureError(_("the cells of this grid do not join up as a maze’s do"))
    placed = GridBackdrop(**vars(backdrop), corners=figure.in_picture(plan.corners))
    centres = replace(placed, corners=plan.corners).centres.ravel()
    if blocks:
        maze = Maze.from_blocks(plan.solid)
        gates = _block_gates(plan, centres)
    else:
        maze = thin_maze(plan.solid.astype(np.uint8))
        gates = _thin_gates(maze, plan.corners)
    free = np.flatnonzero(~maze.solid)
    start, exit_ = (
        None if end is None else gates.get(end, free[abs(centres[free] - end).argmin()])
        for end in find_ends(figure, [*gates])
    )
    exits = () if exit_ is None else (exit_,)
    maze = replace(
        maze, start_cell=start, exit_cells=exits, backdrop=placed, trusted=True
    )
    if not plan.crisp and not _ends_are_linked(maze, floor):
        raise UnsureError(_("no way through can be seen: try a sharper picture"))
    return maze


def _thin_gates(maze: Maze, corners: Points) -> dict[complex, int]:
    """Return the cell behind each gate's middle. A wide gate counts once."""
    gates: dict[complex, int] = {}
    for cell, side in maze.gates:
        before, way = (cell - maze.cols, TOP) if side % 2 else (cell - 1, LEFT)
        if not ((before, side) in maze.gates and maze.cells[cell] >> way & 1):
            row, col = maze.position(cell)
            ring = corners[
                row + np.array([0, 0, 1, 1, 0]), col + np.array([1, 0, 0, 1, 1])
            ]
            gates[complex(ring[side : side + 2].mean())] = cell
    return gates


def _block_gates(plan: FloorPlan, centres: Points) -> dict[complex, int]:
    """Return the first block of each gap in the outer wall, under its middle."""
    gaps = (~plan.solid).astype(np.uint8)
    gaps[1:-1, 1:-1] = 0
    labels = cv2.connectedComponents(gaps, connectivity=4)[1]
    firsts = np.sort(np.unique(labels, return_index=True)[1][1:]).tolist()
    return {complex(centres[cell]): cell for cell in firsts}


def _ends_are_linked(maze: Maze, floor: Pixels) -> bool:
    if maze.start_cell is None or not maze.exit_cells:
        return True
    labels = cv2.connectedComponents(floor.astype(np.uint8), connectivity=4)[1]
    cells = (labels if maze.blocks else labels[1::2, 1::2]).ravel()
    return bool(cells[maze.start_cell] == cells[maze.exit_cells[0]])
