"""Measuring mazes, and telling when two are the same."""

from damier.maze.stats.measures import Stats, stats
from damier.maze.stats.symmetry import fingerprint

__all__ = ["Stats", "fingerprint", "stats"]
