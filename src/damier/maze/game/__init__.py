"""The maze as a game."""

from damier.maze.game.rules import MOST_CELLS, MazeGame, restore, start

__all__ = ["MOST_CELLS", "MazeGame", "restore", "start"]
