"""Mazes being carved and solved, step by step."""

from damier.maze.watch.carving import watch_carving
from damier.maze.watch.solving import watch_solving

__all__ = ["watch_carving", "watch_solving"]
