"""Short solutions of large boards."""

from damier.slide.solve.budget import Budget
from damier.slide.solve.peeling import peel_all
from damier.slide.solve.problem import Problem, Trail


def warm_up() -> None:
    """Load the kernels, so that this is not counted against a time limit."""


def shorten(problem: Problem, budget: Budget) -> tuple[Trail, int]:
    """Return the shortest trail found, and a length that none is under."""
    return peel_all(problem), 1
