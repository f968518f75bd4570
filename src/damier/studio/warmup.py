"""Doing each kind of work once at the start, so that the page need not wait for it."""

from damier.kinds import KINDS
from damier.play.painting import picture


def warm_up() -> None:
    """Load or compile the kernels: those of every first preview before any solver's."""
    puzzles = {}
    for kind in KINDS.values():
        puzzles[kind] = kind.generate(seed=0)
        picture(kind.draw(puzzles[kind]))
    for kind, puzzle in puzzles.items():
        game = kind.game.start(puzzle)
        game.study()
        game.planner()()
