"""Make, solve, play and print mazes, sliding puzzles, pipes and matching cards."""

from damier.core.errors import (
    DamierError,
    InputError,
    LimitError,
    OptionError,
    OutputError,
)

__all__ = ["DamierError", "InputError", "LimitError", "OptionError", "OutputError"]
__version__ = "0.2.0"
