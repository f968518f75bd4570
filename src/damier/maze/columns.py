"""Solved mazes in bulk, as the columns of a dataset; and a row back into a maze."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import inlined, kernel
from damier.core.language import _
from damier.core.limits import check_limit
from damier.grid.distances import trace_back
from damier.grid.lattice import LEFT, SOLID, Sides
from damier.grid.region import Region
from damier.grid.shapes import new_grid
from damier.grid.shapes.woven import woven
from damier.grid.trees import grow
from damier.grid.trees.carve_state import CarveState
from damier.grid.trees.weave import unweave, weave
from damier.maze.generate import generator_for
from damier.maze.generate.generator import GRADES, MAX_TRIES, Generator
from damier.maze.generate.island import NOWHERE
from damier.maze.generate.postprocess import KernelStyle, postprocess
from damier.maze.generate.score import (
    RouteScore,
    SearchBuffers,
    count_cells,
    measure,
    new_buffers,
)
from damier.maze.model import Maze
from damier.maze.options import NewOptions, Style
from damier.maze.stats.symmetry import (
    Keys,
    add_keys,
    middle_of,
    new_sums,
    passage_keys,
    take_digest,
)
from damier.puzzle.columns import Batch, Columns, Row

MAX_CELLS = 250_000

_MEASURES = ("solution_length", "decisions", "dead_ends", "junctions", "loops", "score")
_FACTS = np.dtype(
    [("seed", np.int64), ("fingerprint", np.uint64)]
    + [(name, np.int32) for name in ("start", "exit", *_MEASURES)]
)


class _Request(NamedTuple):
    """What is asked of every maze."""

    style: KernelStyle
    least_score: int
    excess_score: int
    keys: Keys


class _Output(NamedTuple):
    """Where some mazes are written. Their routes lie end to end."""

    cells: Sides
    routes: NDArray[np.int32]
    facts: NDArray[Any]


def _make_batch(options: NewOptions, seeds: NDArray[np.int64]) -> Batch:
    """Return the mazes that `generate` makes from some seeds, solved and measured."""
    generator, request = _prepare(options)
    grid, count = generator.region.grid, len(seeds)
    made = _Output(
        np.empty((count, grid.size), np.uint8),
        np.empty(count * grid.size, np.int32),
        np.empty(count, _FACTS),
    )
    state, buffers = generator.new_carve_state(0), new_buffers(grid.size)
    count = _fill(made, seeds, request, state, buffers, new_sums(grid))
    facts = made.facts[:count]
    lengths = facts["solution_length"] + 1
    grades = np.searchsorted(generator.thresholds, facts["score"], side="right")
    return {
        "rows": np.full(count, grid.rows, np.int32),
        "cols": np.full(count, grid.cols, np.int32),
        "cells": made.cells[:count],
        "start": facts["start"],
        "exit": facts["exit"],
        "solution": (made.routes[: lengths.sum()].copy(), lengths),
        **{name: facts[name] for name in _MEASURES},
        "difficulty": np.array(GRADES, np.bytes_)[grades],
        "seed": facts["seed"],
        "fingerprint": facts["fingerprint"],
    }


def _from_row(row: Row, options: Mapping[str, Any]) -> Maze:
    grid = new_grid(options["shape"], int(row["rows"]), int(row["cols"]))
    start, exit_ = int(row["start"]), int(row["exit"])
    cells = np.asarray(row["cells"])
    checked = Maze(
        woven(grid, cells) if options.get("weave") else grid, cells, start, (exit_,)
    )
    masked = any(options.get(name) for name in ("mask", "mask_text", "mask_icon"))
    region = Region(grid, checked.cells != SOLID if masked else None)
    style = Style(**{name: options.get(name) for name in Style.declared()})  # type: ignore[arg-type]
    return Generator(region, style).maze(checked.cells, start, exit_)


@lru_cache(maxsize=2)
def _prepare(options: NewOptions) -> tuple[Generator, _Request]:
    """Return what all batches share."""
    if options.size:
        check_limit(options.size[0] * options.size[1], MAX_CELLS, _("cells"))
    generator = generator_for(options)
    grid = generator.region.grid
    check_limit(grid.size, MAX_CELLS, _("cells"))
    bounds = (0, *generator.thresholds, np.iinfo(np.int32).max)
    least, excess = bounds[0], bounds[-1]
    if options.difficulty:
        # This raises, with the cause, if the grade is out of reach.
        generator.make(generator.new_carve_state(0), options.difficulty)
        least, excess = bounds[GRADES.index(options.difficulty) :][:2]
    keys = passage_keys(grid, middle_of(grid, generator.region.links), 0, grid.size)
    if grid.shape == "square" and not options.weave:
        # A passage has one key for its two faces, and one of them is a top or a left.
        keys = keys[:, : LEFT + 1] * np.uint64(2)
    return generator, _Request(generator.kernel_style, least, excess, keys)


@kernel
def _fill(
    made: _Output,
    seeds: NDArray[np.int64],
    request: _Request,
    state: CarveState,
    buffers: SearchBuffers,
    sums: NDArray[np.uint64],
) -> int:
    """Make a maze for each seed that gives one, and return how many."""
    count = walked = 0
    for seed in seeds:
        state.stream[0] = seed
        start, exit_, route = _carve_requested(request, state, buffers)
        if start == NOWHERE:
            continue
        for cell in range(len(state.cells)):
            made.cells[count, cell] = state.cells[cell]
        length = trace_back(state.lattice, buffers.marks, exit_, buffers.queue)
        for step in range(length):
            made.routes[walked + step] = buffers.queue[length - 1 - step]
        add_keys(state.cells, request.keys, sums)
        counts, facts = count_cells(state.cells), made.facts[count]
        facts.seed, facts.fingerprint = seed, take_digest(sums)
        facts.start, facts.exit = start, exit_
        facts.solution_length, facts.decisions, facts.score = route
        facts.dead_ends, facts.junctions = counts.dead_ends, counts.junctions
        facts.loops = counts.passages - counts.cells + 1
        count, walked = count + 1, walked + length
    return count


@inlined
def _carve_requested(
    request: _Request, state: CarveState, buffers: SearchBuffers
) -> tuple[int, int, RouteScore]:
    for _try in range(MAX_TRIES):
        if request.style.weave:
            unweave(state)
        grow(request.style.algorithm, state)
        if request.style.weave and not weave(
            state, request.style.weave, request.style.exit
        ):
            continue
        start, exit_ = postprocess(state, request.style, buffers)
        if start != NOWHERE:
            route = measure(state.lattice, state.cells, start, exit_, buffers)
            if request.least_score <= route.score < request.excess_score:
                return start, exit_, route
    return NOWHERE, NOWHERE, RouteScore(0, 0, 0)


COLUMNS = Columns(_from_row, make_batch=_make_batch, grids=("cells",))
