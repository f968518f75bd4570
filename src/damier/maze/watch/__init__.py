"""Mazes being carved and solved, step by step."""

from damier.maze.watch.carving import watch_carving
from damier.maze.watch.overlays import check_watchable
from damier.maze.watch.solving import watch_solving

__all__ = ["check_watchable", "watch_carving", "watch_solving"]
