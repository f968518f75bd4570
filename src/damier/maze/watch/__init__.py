"""Mazes being carved and solved, step by step."""

from damier.maze.watch.carving import watch_carving
from damier.maze.watch.solving import watch_solving
from damier.maze.watch.stage import check_watchable

__all__ = ["check_watchable", "watch_carving", "watch_solving"]
