"""Pipes as a game."""

from damier.pipes.game.rules import MOST_CELLS, PipesGame, restore, start

__all__ = ["MOST_CELLS", "PipesGame", "restore", "start"]
