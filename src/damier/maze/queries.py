"""Answering a file of queries on one maze."""

import math

import numpy as np

from damier.core.errors import InputError, UnusedOptionError, located
from damier.core.language import _
from damier.core.notices import notify
from damier.core.source import Source
from damier.maze.formats.queries import read_queries
from damier.maze.model import Maze
from damier.maze.options import SolveOptions
from damier.maze.solve.router import Router, free_cells
from damier.puzzle.queries import Query


def answer_queries(maze: Maze, source: Source, options: SolveOptions) -> list[Query]:
    """Return the length of a shortest route for each query."""
    for name in options.changed().keys() - {"diagonal"}:
        raise UnusedOptionError(name, _("this does not go with --queries"))
    lines, ends, published = read_queries(source, maze)
    try:
        free_cells(maze, ends)
    except InputError:
        for line, pair in zip(lines, ends, strict=True):
            with located(source.name, line):
                free_cells(maze, pair)
    lengths = Router(maze, options.diagonal).lengths(ends[:, 0], ends[:, 1])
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
