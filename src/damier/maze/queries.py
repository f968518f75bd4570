"""Answering a file of queries on one maze."""

import math

import numpy as np

from damier.core.errors import UnusedOptionError, located
from damier.core.language import _
from damier.core.notices import notify
from damier.core.progress import task
from damier.core.source import Source
from damier.maze.formats.queries import read_queries
from damier.maze.model import Maze
from damier.maze.options import SolveOptions
from damier.maze.solve import with_ends
from damier.maze.solve.router import Router, free_cells, misplaced
from damier.maze.solve.shortest import shortest
from damier.puzzle.queries import Query

_FEW = 20
"""So many plain searches take about as long as preparing an easy map."""


def answer_queries(maze: Maze, source: Source, options: SolveOptions) -> list[Query]:
    """Return the length of a shortest route for each query."""
    for name in options.changed().keys() - {"diagonal"}:
        raise UnusedOptionError(name, _("this does not go with --queries"))
    lines, ends, published = read_queries(source, maze)
    for query in np.flatnonzero(misplaced(maze, ends).any(axis=1)):
        with located(source.name, lines[query]):
            free_cells(maze, ends[query])
    if len(ends) > _FEW:
        lengths = Router(maze, options.diagonal).lengths(ends[:, 0], ends[:, 1])
    else:
        with task(_("Searching"), len(ends)) as work:
            pairs = work.track(ends.tolist())
            lengths = np.array(
                [_length(with_ends(maze, *pair), options) for pair in pairs]
            )
    if published is not None and options.diagonal:
        agreeing = int(np.isclose(lengths, published, rtol=1e-5, atol=0.006).sum())
        notify(
            _(
                "{count} of {total} lengths are the scenario’s own",
                count=agreeing,
                total=len(ends),
            )
        )
    elif published is not None:
        notify(_("the scenario’s own lengths are those of --diagonal"))
    number = float if options.diagonal else int
    return [
        Query(start, exit, None if math.isinf(length) else number(length))
        for (start, exit), length in zip(ends.tolist(), lengths.tolist(), strict=True)
    ]


def _length(maze: Maze, options: SolveOptions) -> float:
    walk = shortest(maze, options)
    if walk.cells[-1] not in maze.exit_cells:
        return math.inf
    return len(walk.cells) - 1 if walk.cost is None else walk.cost
