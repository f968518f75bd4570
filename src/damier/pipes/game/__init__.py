"""Pipes as a game."""

from damier.pipes.game.rules import MAX_CELLS, PipesGame, restore, start

__all__ = ["MAX_CELLS", "PipesGame", "restore", "start"]
