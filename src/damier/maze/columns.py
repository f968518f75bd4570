"""Solved mazes in bulk, as the columns of a dataset; and a row back into a maze."""

from collections.abc import Mapping
from threading import Lock
from typing import Any, NamedTuple

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from damier.core.jit import inlined, kernel
from damier.core.language import _
from damier.core.limits import check_limit
from damier.grid.distances import trace_back
from damier.grid.lattice import LEFT, SOLID, Sides
from damier.grid.region import Region
from damier.grid.shapes import Grid, new_grid
from damier.grid.shapes.woven import woven
from damier.grid.trees import grow
from damier.grid.trees.carve_state import CARVED, WANTED, CarveState
from damier.grid.trees.hunt_and_kill import hunt_and_kill
from damier.grid.trees.weave import unweave, weave
from damier.maze.generate import generator_for, goal_for
from damier.maze.generate.generator import Generator, KernelStyle
from damier.maze.generate.goal import Goal, Terrain, par_between, reach_goal
from damier.maze.generate.island import NOWHERE
from damier.maze.generate.outline import region_of
from damier.maze.generate.postprocess import postprocess
from damier.maze.generate.random_ends import Zone, random_ends
from damier.maze.generate.score import (
    SCALE,
    Course,
    SearchBuffers,
    count_cells,
    grade_rank,
    measure,
    new_buffers,
)
from damier.maze.model import Maze
from damier.maze.options import NewOptions, Style
from damier.maze.stats.measures import GRADES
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
    [("seed", np.int64), ("fingerprint", np.uint64), ("par", np.float64)]
    + [(name, np.int32) for name in ("start", "exit", *_MEASURES)]
)


class _Request(NamedTuple):
    """What is asked of every maze."""

    style: KernelStyle
    terrain: Terrain
    tries: int
    keys: Keys
    algorithm: int | None  # `None` is Hunt-and-Kill with no bridge, compiled alone.


class _Output(NamedTuple):
    """Where some mazes are written. Their routes lie end to end."""

    cells: Sides
    routes: NDArray[np.int32]
    facts: NDArray[Any]


def _make_batch(options: NewOptions, seeds: NDArray[np.int64]) -> Batch:
    """Return the mazes that `generate` makes from some seeds, solved and measured."""
    generator, request, goal = _prepare(options)
    grid, count = generator.region.grid, len(seeds)
    made = _Output(
        np.empty((count, grid.size), np.uint8),
        np.empty(count * grid.size, np.int32),
        np.empty(count, _FACTS),
    )
    state, buffers = generator.new_carve_state(0), new_buffers(grid.size)
    count = _fill(made, seeds, request, goal, state, buffers, new_sums(grid))
    facts = made.facts[:count]
    lengths = facts["solution_length"] + 1
    grades = grade_rank(facts["score"], facts["par"])
    return {
        "rows": np.full(count, grid.rows, np.int32),
        "cols": np.full(count, grid.cols, np.int32),
        "cells": made.cells[:count],
        "start": facts["start"],
        "exit": facts["exit"],
        "solution": (made.routes[: lengths.sum()].copy(), lengths),
        **{name: facts[name] for name in _MEASURES},
        "difficulty": np.array(GRADES, np.bytes_)[grades],
        "level": SCALE.levels(facts["score"]),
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
    outline = options.get("mask_text"), options.get("mask_icon")
    masked = options.get("mask") or any(outline)
    mask = (checked.cells != SOLID).tobytes() if masked else b""
    style = Style(**{name: options.get(name) for name in Style.declared()})  # type: ignore[arg-type]
    generator = Generator(_region(grid, mask, *outline), style)
    return generator.maze(checked.cells, start, exit_)


# Rows share their region, which remembers where gates can be.
@cached(LRUCache(4 * MAX_CELLS, lambda region: region.grid.size), lock=Lock())
def _region(grid: Grid, mask: bytes, text: str | None, icon: str | None) -> Region:
    kept = np.frombuffer(mask, np.bool_) if mask else None
    if kept is not None and not kept.all() and (text or icon):  # A picture may be gone.
        traced = region_of(grid.shape, (grid.rows, grid.cols), None, text, icon)
        if traced.mask is not None and np.array_equal(traced.mask, kept):
            return traced
    return Region(grid, kept)


def _cells_held(prepared: tuple[Generator, _Request, Goal | None]) -> int:
    return prepared[0].region.grid.size


# A dataset of many sizes comes back to each in turn.
@cached(LRUCache(4 * MAX_CELLS, _cells_held), lock=Lock())
def _prepare(options: NewOptions) -> tuple[Generator, _Request, Goal | None]:
    """Return what all batches share."""
    if options.size:
        check_limit(options.size[0] * options.size[1], MAX_CELLS, _("cells"))
    generator = generator_for(options)
    grid = generator.region.grid
    check_limit(grid.size, MAX_CELLS, _("cells"))
    if goal := goal_for(options, generator):
        # This raises, with the cause, if the grade is out of reach.
        generator.make(generator.new_carve_state(0), goal)
    keys = passage_keys(grid, middle_of(grid, generator.region.links), 0, grid.size)
    if grid.shape == "square" and not options.weave:
        # A passage has one key for its two faces, and one of them is a top or a left.
        keys = keys[:, : LEFT + 1] * np.uint64(2)
    style, tries = generator.kernel_style, generator.max_tries(goal)
    algorithm = style.algorithm if style.algorithm or style.weave else None
    return generator, _Request(style, generator.terrain, tries, keys, algorithm), goal


@kernel
def _fill(
    made: _Output,
    seeds: NDArray[np.int64],
    request: _Request,
    goal: Goal | None,
    state: CarveState,
    buffers: SearchBuffers,
    sums: NDArray[np.uint64],
) -> int:
    """Make a maze for each seed that gives one, and return how many."""
    count = walked = 0
    for seed in seeds:
        state.stream[0] = seed
        start, exit_ = _carve(request, goal, state, made.cells[count], buffers)
        if start == NOWHERE:
            continue
        loops = state.counts[CARVED] - state.counts[WANTED]
        usual = par_between(request.terrain, start, exit_, loops, buffers)
        centres = request.terrain.centres
        course = Course(state.lattice, state.cells, centres, start, exit_)
        route = measure(course, loops > 0, buffers)
        for cell in range(len(state.cells)):
            made.cells[count, cell] = state.cells[cell]
        length = trace_back(state.lattice, buffers.marks, exit_, buffers.queue)
        for step in range(length):
            made.routes[walked + step] = buffers.queue[length - 1 - step]
        add_keys(state.cells, request.keys, sums)
        counts, facts = count_cells(state.cells), made.facts[count]
        facts.seed, facts.fingerprint = seed, take_digest(sums)
        facts.start, facts.exit, facts.par = start, exit_, usual
        facts.solution_length, facts.decisions, facts.score = route
        facts.dead_ends, facts.junctions = counts.dead_ends, counts.junctions
        facts.loops = loops
        count, walked = count + 1, walked + length
    return count


@inlined
def _carve(
    request: _Request,
    goal: Goal | None,
    state: CarveState,
    spare: Sides,
    buffers: SearchBuffers,
) -> tuple[int, int]:
    """Do as `Generator.make`. With no goal, Numba compiles no rewiring."""
    style, steps = request.style, request.style.postprocessing
    for _try in range(request.tries):
        if not _span(state, request.algorithm, style):
            continue
        start, exit_ = _first_ends(state, style.zones, style)
        if goal is None:
            start, exit_ = postprocess(state, steps, start, exit_, buffers, False)
        else:
            start, exit_ = reach_goal(
                state, steps, request.terrain, goal, start, exit_, spare, buffers
            )
        if start != NOWHERE:
            return start, exit_
    return NOWHERE, NOWHERE


@inlined
def _span(state: CarveState, algorithm: int | None, style: KernelStyle) -> bool:
    """Carve a tree, and tell whether it had room for the bridges that are asked for."""
    if algorithm is None:
        hunt_and_kill(state)
        return True
    if style.weave:
        unweave(state)
    grow(algorithm, state)
    return not style.weave or weave(state, style.weave, style.exit) > 0


@inlined
def _first_ends(
    state: CarveState, zones: tuple[Zone, Zone] | None, style: KernelStyle
) -> tuple[int, int]:
    if zones is None:
        return style.start, style.exit
    return random_ends(state.stream, zones[0], zones[1])


COLUMNS = Columns(_from_row, make_batch=_make_batch, grids=("cells",))
