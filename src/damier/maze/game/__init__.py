"""The maze as a game."""

from damier.maze.game.rules import MAX_CELLS, MazeGame, restore, start

__all__ = ["MAX_CELLS", "MazeGame", "restore", "start"]
