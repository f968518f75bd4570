"""Generate and test: draft solutions, and repair each, until one has the grade.

The same kernels make one board, a slice at a time, and a dataset's many.
"""

from typing import NamedTuple

from damier.core.jit import inlined, kernel
from damier.grid.lattice import SIDE_COUNT
from damier.grid.trees.carve_state import CARVED, CarveState, unfinished
from damier.grid.trees.kruskal import join_components
from damier.pipes.generate.hard_patterns import Patterns, plant
from damier.pipes.generate.random_edges import add_edges, fill_blanks, root_tree
from damier.pipes.generate.repair import STUCK, Draft, Tree, change, repair
from damier.pipes.solve.deduction import FIXED, Reasoner, restart
from damier.pipes.solve.propagation import State
from damier.pipes.solve.slices import DONE, IMPOSSIBLE, PAUSED
from damier.pipes.tiles import CROSS, Tiles

FULL_DRAFTS = 50
"""The first drafts, which are refused unless they look full."""
_EDGE_SHARE = 0.52
_ROUNDS = 40
_PERTURBATIONS = 4
_TILES_A_BLANK = 7


class Drafting(NamedTuple):
    """What is asked of a solution, and the arrays in which it is drafted."""

    state: State
    reasoner: Reasoner
    draft: Draft
    border: Tiles
    fixed: Tiles  # The sides that planted patterns decide.
    spared: Tiles
    barriers: float
    shallowest: int  # The least level of reasoning that the grade must need.
    max_drafts: int
    # What a `None` among these rules out is not compiled.
    planted: tuple[Patterns, ...] | None
    carving: CarveState | None
    tree: Tree | None
    reach: int | None


@kernel
def next_solution(drafting: Drafting, steps: int) -> int:
    """Go on until a solution is `DONE`, or the drafts run out: `IMPOSSIBLE`."""
    state, reasoner, draft = drafting.state, drafting.reasoner, drafting.draft
    job, left = draft.job[0], steps
    while left > 0:
        if not job["paused"]:
            if not job["rounds"]:
                if job["drafts"] == drafting.max_drafts:
                    return IMPOSSIBLE
                job["drafts"] += 1
                random_solution(drafting)
            _begin_round(drafting)
        outcome = repair(state, reasoner, draft, drafting.tree, drafting.reach, steps)
        job["paused"] = outcome == PAUSED
        if job["paused"]:
            break
        left -= len(state.tiles)
        job["rounds"] = (job["rounds"] + 1) % _ROUNDS if job["changes"] else 0
        if not job["changes"] and _is_wanted(drafting):
            return DONE
    return PAUSED


@inlined
def _begin_round(drafting: Drafting) -> None:
    """Forget every deduction. Any edge near a tile that was stuck can then change."""
    state, reasoner, draft = drafting.state, drafting.reasoner, drafting.draft
    restart(state, reasoner)
    stuck = 0
    for cell in range(len(draft.stalls)):
        stuck += draft.stalls[cell] == STUCK
    for turn in range(_PERTURBATIONS if stuck else 0):
        for cell in range(len(draft.stalls)):
            if draft.stalls[cell] == STUCK:
                change(state, reasoner, draft, drafting.tree, cell, _PERTURBATIONS)
                if turn == _PERTURBATIONS - 1:
                    draft.stalls[cell] = 0
    if stuck:
        restart(state, reasoner)
    draft.job[0]["changes"] = 0


@inlined
def _is_wanted(drafting: Drafting) -> bool:
    tiles, cols = drafting.state.tiles, drafting.state.lattice.cols
    progress = drafting.reasoner.progress[0]
    if progress["counts"][FIXED] == len(tiles):  # It could not be scrambled.
        return False
    if progress["deepest"] < drafting.shallowest:
        return False
    if drafting.draft.job[0]["drafts"] > FULL_DRAFTS:
        return True
    return min(len(tiles) // cols, cols) <= 3 or _looks_full(tiles, cols)


@inlined
def _looks_full(tiles: Tiles, cols: int) -> bool:
    """Tell whether a board has few blanks, and reaches each of its borders."""
    blanks = top = bottom = left = right = 0
    for cell in range(len(tiles)):
        blanks += tiles[cell] == 0
    for col in range(cols):
        top, bottom = top | tiles[col], bottom | tiles[len(tiles) - cols + col]
    for start in range(0, len(tiles), cols):
        left, right = left | tiles[start], right | tiles[start + cols - 1]
    return blanks * _TILES_A_BLANK <= len(tiles) and min(top, bottom, left, right) > 0


@kernel
def random_solution(drafting: Drafting) -> None:
    """Draw a solution at random, around as many patterns as find room."""
    lattice, tiles = drafting.state.lattice, drafting.state.tiles
    walls, spared = drafting.reasoner.walls, drafting.spared
    for cell in range(len(tiles)):
        tiles[cell] = drafting.fixed[cell] = drafting.draft.stalls[cell] = 0
    _plant_all(drafting, drafting.planted)
    _connect(drafting, drafting.carving, drafting.tree)
    if drafting.barriers:
        for cell in range(len(tiles)):
            walls[cell] = drafting.border[cell]
            spared[cell] = walls[cell] | tiles[cell] | drafting.fixed[cell]
        add_edges(lattice, walls, spared, drafting.barriers, drafting.draft.stream)


@inlined
def _plant_all(drafting: Drafting, planted: tuple[Patterns, ...] | None) -> None:
    if planted is not None:
        state, stream = drafting.state, drafting.draft.stream
        tries = 20 + len(state.tiles) // 4
        for patterns in planted:
            plant(state, patterns, drafting.border, drafting.fixed, tries, stream)


@inlined
def _connect(drafting: Drafting, carving: CarveState | None, tree: Tree | None) -> None:
    """Add a loop's edges, or else join a net's tiles into a tree."""
    lattice, tiles = drafting.state.lattice, drafting.state.tiles
    border, fixed, stream = drafting.border, drafting.fixed, drafting.draft.stream
    if carving is None:
        for cell in range(len(tiles)):
            drafting.spared[cell] = border[cell] | fixed[cell]
        add_edges(lattice, tiles, drafting.spared, _EDGE_SHARE, stream)
        fill_blanks(lattice, tiles, drafting.spared, stream)
    if carving is not None:
        connectors = 0
        for cell in range(len(tiles)):
            carving.links[cell] = ~(border[cell] | fixed[cell]) & CROSS | tiles[cell]
            connectors += SIDE_COUNT[tiles[cell]]
        carving.counts[CARVED] = connectors // 2
        join_components(carving)
        if unfinished(carving):  # A pattern changes only as a last resort.
            for cell in range(len(tiles)):
                carving.links[cell] = ~border[cell] & CROSS
            join_components(carving)
    if tree is not None:
        root_tree(lattice, tiles, tree.parents)
