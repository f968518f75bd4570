"""Drawing a maze, and a walk through it."""

from typing import TYPE_CHECKING, Any

import numpy as np

from damier.core.status import Status
from damier.maze.draw.plan import Plan
from damier.maze.model import Maze
from damier.maze.options.draw import DrawOptions
from damier.picture.drawing import Drawing

if TYPE_CHECKING:
    from damier.maze.solve import Result

__all__ = ["Plan", "draw", "render"]


def draw(maze: Maze, result: "Result | None" = None, **options: Any) -> Drawing:
    """Draw a maze, with a result's walk if given. See `DrawOptions`."""
    return render(maze, result, DrawOptions.build(options))


def render(maze: Maze, result: "Result | None", look: DrawOptions) -> Drawing:
    """Do as `draw`, with options already checked."""
    plan = Plan(maze, look.plain)
    shapes = plan.floor()
    if result is not None:
        flat = np.array([maze.cols, 1])
        if result.filled is not None:
            shapes += plan.shading(result.filled @ flat)
        shapes += plan.walk(result.path @ flat, result.status == Status.SOLVED)
    return plan.drawing([*shapes, *plan.walls(), *plan.ends()])
