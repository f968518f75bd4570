"""Mazes being carved and solved, step by step."""

from damier.maze.watch.carving import animate_carving, watch_carving, watch_passages
from damier.maze.watch.overlays import check_watchable
from damier.maze.watch.solving import watch_solving

__all__ = [
    "animate_carving",
    "check_watchable",
    "watch_carving",
    "watch_passages",
    "watch_solving",
]
