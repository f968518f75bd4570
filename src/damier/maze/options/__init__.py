"""The options of making, solving and drawing a maze."""

from damier.maze.options.draw import DrawOptions
from damier.maze.options.new import NewOptions
from damier.maze.options.solve import SolveOptions

__all__ = ["DrawOptions", "NewOptions", "SolveOptions"]
