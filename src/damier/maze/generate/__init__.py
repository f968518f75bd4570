"""Making mazes."""

from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from damier.core.language import _
from damier.core.levels import out_of_reach
from damier.core.options import with_size
from damier.core.seeds import choose_seed
from damier.core.waiting import run_pass
from damier.grid.shapes import Grid, new_grid
from damier.grid.trees.carve_state import CARVED
from damier.maze.generate.generator import Generator
from damier.maze.generate.goal import Goal
from damier.maze.generate.labelling import check_size, labelled
from damier.maze.generate.level_size import size_in
from damier.maze.generate.outline import region_of
from damier.maze.model import Maze
from damier.maze.options import NewOptions, Style
from damier.maze.theming import apply_theme

_MAX_SIDE_CACHED = 300
_GROWTHS = (1, 1.3, 1.7, 2.2)


class Carving(NamedTuple):
    """A maze, and its passages in the order of their making, as `[from, to]` cells.

    A hunt's passage goes from the cell found to the maze, and the walk goes on from
    the cell found. In a division, each passage is the gap in a new wall. The
    passages that close loops come last.
    """

    maze: Maze
    passages: NDArray[np.int64]


def generate(rows: int | None = None, cols: int | None = None, **options: Any) -> Maze:
    """Make a maze. The options are those of `NewOptions`."""
    asked = NewOptions.build(with_size(rows, cols, options))
    return _labelled(asked)[0] if asked.labelled else _carved(asked)


def _labelled(asked: NewOptions) -> tuple[Maze, NewOptions]:
    check_size(grid_for(asked).cell_count)
    return labelled(asked, _carved)


def _carved(asked: NewOptions) -> Maze:
    generator = generator_for(asked)
    state = generator.new_carve_state(choose_seed(asked.seed))
    return apply_theme(generator.make(state, goal_for(asked, generator)), asked)


def carving(
    rows: int | None = None, cols: int | None = None, **options: Any
) -> Carving:
    """Make the same maze as `generate`, and tell how."""
    asked = NewOptions.build(with_size(rows, cols, options))
    if asked.labelled:  # Its first seed may have left no room.
        asked = _labelled(asked)[1]
    generator = generator_for(asked)
    state = generator.new_carve_state(choose_seed(asked.seed), traced=True)
    maze = apply_theme(generator.make(state, goal_for(asked, generator)), asked)
    cells, sides = np.divmod(state.trace[: state.counts[CARVED]].astype(np.int64), 8)
    return Carving(maze, np.stack([cells, maze.grid.across(cells, sides)], axis=1))


def goal_for(options: NewOptions, generator: Generator) -> Goal | None:
    """Return the scores that options ask for. Refuse a level that is out of reach."""
    if options.difficulty:
        return Goal.of_grade(options.difficulty, generator.terrain.cells)
    if not options.level:
        return None
    if generator.allows(options.level):
        return Goal.of_level(options.level)
    if options.size:
        raise out_of_reach(generator.allows, sized=True)
    raise out_of_reach(
        lambda level: generator_for(replace(options, level=level)).allows(level), False
    )


def level_size(options: NewOptions, proportion: float | None = None) -> tuple[int, int]:
    """Return the size that a level picks, given a page's height over its width."""
    assert options.level
    usual = generator_for(replace(options, level=None, size=None)).region
    if usual.mask is not None:  # Thin limbs offer few choices, so may need more room.
        for growth in _GROWTHS:
            size = size_in(usual, options, proportion, growth)
            if generator_for(replace(options, size=size)).allows(options.level):
                return size
    return size_in(usual, options, proportion)


def grid_for(options: NewOptions) -> Grid:
    """Return the grid of the maze that options ask for, without making it."""
    if options.size:
        return new_grid(options.shape, *options.size)
    return generator_for(options).region.grid


def generator_for(options: NewOptions) -> Generator:
    """Return the generator that options ask for. Small ones are cached."""
    if options.level and not options.size:
        options = replace(options, size=level_size(options))
    outline = (
        options.shape,
        options.size,
        options.mask,
        options.mask_text,
        options.mask_icon,
    )
    if options.size and max(options.size) > _MAX_SIDE_CACHED:
        cells = grid_for(options).size
        region = run_pass(_("Carving"), cells, region_of, *outline)
        return Generator(region, options.style)
    return _cached_generator(options.style, *outline)


@lru_cache(maxsize=16)
def _cached_generator(style: Style, *outline: Any) -> Generator:
    return Generator(region_of(*outline), style)
