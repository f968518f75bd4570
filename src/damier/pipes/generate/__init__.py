"""Making boards that have one solution, at a chosen grade or level."""

from typing import Any

import numpy as np

from damier.core.options import with_size
from damier.core.rng import new_stream
from damier.core.seeds import choose_seed
from damier.pipes.generate.generator import first_solution
from damier.pipes.generate.lettering import lettered
from damier.pipes.generate.levels import solution_at_level
from damier.pipes.generate.random_edges import scramble
from damier.pipes.model import Board
from damier.pipes.options import NewOptions


def generate(rows: int | None = None, cols: int | None = None, **options: Any) -> Board:
    """Make a board that has exactly one solution, and is not solved."""
    asked = NewOptions.build(with_size(rows, cols, options))
    stream = new_stream(choose_seed(asked.seed))
    if asked.text:
        solution, barriers = lettered(asked.text), None
    elif asked.level:
        solution, barriers = solution_at_level(asked, stream)
    else:
        solution, barriers = first_solution(asked, stream)
    tiles = np.empty_like(solution)
    scramble(solution.ravel(), tiles.ravel(), stream)
    return Board(tiles, asked.rules, asked.wrap, barriers)
