"""Make, solve, play and print mazes, sliding puzzles, pipes and matching cards."""

from damier.core.errors import DamierError, InputError, LimitError, OptionError

__all__ = ["DamierError", "InputError", "LimitError", "OptionError"]
__version__ = "0.1.0"
