"""A perfect maze as a tree that hangs from its start."""

from damier.maze.model import Maze
from damier.maze.rules import MazeRules


class Ways:
    """The route, and the cells that lie onward from each cell, nearest first."""

    def __init__(self, maze: Maze) -> None:
        rules = MazeRules(maze)
        self.behind = {rules.state: rules.state}
        self.onward: dict[int, list[int]] = {}
        self._bridges = {*maze.bridge_cells.tolist()}
        order = [rules.state]
        for cell in order:
            ahead = [to for to in rules.neighbours(cell) if to not in self.behind]
            self.behind |= dict.fromkeys(ahead, cell)
            self.onward[cell] = ahead
            order += ahead
        self.route = [maze.exit_cells[0]]
        while self.route[-1] != rules.state:
            self.route.append(self.behind[self.route[-1]])
        self.route.reverse()
        # On a bridge, a letter could belong to either passage.
        self.free = {*order} - self._bridges - {rules.state, *maze.exit_cells}
        """The cells that can be written in."""
        self._rules = rules

    def tunnels(self, cell: int) -> bool:
        """Say whether an onward way goes straight under a bridge."""
        steps = (self._rules.bridge_over(cell, to) for to in self.onward[cell])
        return any(bridge is not None for bridge in steps)
