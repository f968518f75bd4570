"""Generate and test: draft solutions, and repair each, until one has the grade."""

from collections.abc import Iterator, Sequence

import numpy as np

from damier.core.errors import OptionError
from damier.core.language import _
from damier.core.progress import Task, task
from damier.core.rng import Stream
from damier.core.waiting import run_pass
from damier.grid.lattice import SIDE_COUNT
from damier.grid.trees import new_carve_state
from damier.grid.trees.carve_state import CARVED, WANTED, CarveState
from damier.grid.trees.kruskal import join_components
from damier.pipes.generate.hard_patterns import LARGEST, Patterns, patterns_for, plant
from damier.pipes.generate.random_edges import add_edges, fill_blanks, root_tree
from damier.pipes.generate.repair import STUCK, change, new_draft, new_tree, repair
from damier.pipes.model import Board
from damier.pipes.options import NewOptions
from damier.pipes.solve.deduction import (
    FIXED,
    GRADES,
    LOOKAHEAD_REACH,
    grade_of,
    new_reasoner,
)
from damier.pipes.solve.propagation import new_state, reset
from damier.pipes.solve.slices import run_sliced
from damier.pipes.tiles import CROSS, Tiles

Solution = tuple[Tiles, Tiles | None]
"""The tiles of a solution, and its barriers."""

_EDGE_SHARE = 0.52
_WORK = 5_000_000
"""The tiles drafted before giving up, counting `_OVERHEAD` more for each draft."""
_OVERHEAD = 100
_ROUNDS = 40
_PERTURBATIONS = 4
_FULL_DRAFTS = 50
_TILES_A_BLANK = 7
_PLANTED = {"medium": ("medium",), "hard": ("hard", "medium")}


class Generator:
    """The arrays in which solutions are drafted, one after another."""

    def __init__(self, asked: NewOptions, stream: Stream) -> None:
        self.asked, self.stream = asked, stream
        blank = Board(np.zeros(asked.dimensions, np.uint8), asked.rules, asked.wrap)
        self.size, self.border = blank.tiles.size, blank.walls().ravel()
        self.state = new_state(blank)
        self.level = GRADES[asked.difficulty or "medium"]
        self.reasoner = new_reasoner(self.border.copy(), self.level)
        self.draft = new_draft(stream, self.size)
        self.tree = new_tree(self.size) if asked.rules == "net" else None
        supposes = asked.rules == "net" or asked.difficulty == "hard"
        self.reach = LOOKAHEAD_REACH if supposes else None
        # On a torus, a pattern must not reach round to itself.
        room = [min(side - 2 * asked.wrap, LARGEST) for side in asked.dimensions]
        grades = _PLANTED.get(asked.difficulty or "", ())
        self.patterns = [patterns_for(asked.rules, grade, *room) for grade in grades]

    def solution(self) -> Solution:
        """Return the first solution that has the grade."""
        for found in self.solutions():
            return found
        cause = _("no board this hard was found: try fewer barriers, or a larger size")
        raise OptionError("difficulty", cause)

    def solutions(self, drafts: int | None = None) -> Iterator[Solution]:
        """Yield the good ones among some drafts. Each overwrites the last."""
        asked, size = self.asked, self.asked.dimensions
        tiles, walls = self.state.tiles.reshape(size), self.reasoner.walls.reshape(size)
        left = iter(range(drafts or _FULL_DRAFTS + _WORK // (self.size + _OVERHEAD)))
        while self._next_solution(left):
            yield tiles, walls if asked.barriers else None

    def _next_solution(self, drafts: Iterator[int]) -> bool:
        with task(_("Making a board")) as work:
            for draft in drafts:
                self.random_solution(self.patterns)
                must_look_full = draft < _FULL_DRAFTS and min(self.asked.dimensions) > 3
                if (
                    self._repair(work)
                    and self._is_wanted()
                    and (not must_look_full or self._looks_full())
                ):
                    return True
                work.advance()
        return False

    def _is_wanted(self) -> bool:
        progress = self.reasoner.progress[0]
        if progress["counts"][FIXED] == self.size:  # It could not be scrambled.
            return False
        return self.asked.difficulty in (None, grade_of(progress["deepest"]))

    def _looks_full(self) -> bool:
        """Tell whether a board has few blanks, and reaches each of its borders."""
        tiles = self.state.tiles.reshape(self.asked.dimensions)
        blanks = self.size - np.count_nonzero(tiles)
        if blanks * _TILES_A_BLANK > self.size:
            return False
        borders = (tiles[0], tiles[-1], tiles[:, 0], tiles[:, -1])
        return all(map(np.count_nonzero, borders))

    def random_solution(self, planted: Sequence[Patterns]) -> Tiles:
        """Draw a solution at random, around as many patterns as find room."""
        asked, lattice, tiles = self.asked, self.state.lattice, self.state.tiles
        fixed = np.zeros_like(tiles)
        tiles.fill(0)
        tries = 20 + self.size // 4
        for patterns in planted:
            plant(self.state, patterns, self.border, fixed, tries, self.stream)
        if self.tree is None:
            spared = self.border | fixed
            add_edges(lattice, tiles, spared, _EDGE_SHARE, self.stream)
            fill_blanks(lattice, tiles, spared, self.stream)
        else:
            self._spanning_tree(fixed)
            root_tree(lattice, tiles, self.tree.parents)
        if asked.barriers:
            walls = self.reasoner.walls
            walls[:] = self.border
            spared = walls | tiles | fixed
            add_edges(lattice, walls, spared, asked.barriers, self.stream)
        return tiles.reshape(asked.dimensions)

    def _spanning_tree(self, fixed: Tiles) -> None:
        """Join the tiles into a tree, changing a pattern only as a last resort."""
        lattice, tiles = self.state.lattice, self.state.tiles
        links = ~self.border & np.uint8(CROSS)
        carving = new_carve_state(lattice, links & ~fixed | tiles, 0)
        carving = carving._replace(cells=tiles, stream=self.stream)
        carving.counts[CARVED] = SIDE_COUNT[tiles].sum() // 2
        _kruskal(carving)
        if carving.counts[CARVED] < carving.counts[WANTED]:
            _kruskal(carving._replace(links=links))

    def _repair(self, work: Task) -> bool:
        """Repair the solution in rounds, and tell whether one came out clean."""
        state, reasoner, draft, tree = self.state, self.reasoner, self.draft, self.tree
        draft.stalls.fill(0)
        for _round in range(_ROUNDS):
            reset(state, reasoner.walls)
            # With nothing known, any edge near a tile that was stuck can change.
            for cell in (draft.stalls == STUCK).nonzero()[0].tolist() * _PERTURBATIONS:
                change(state, reasoner, draft, tree, cell, _PERTURBATIONS)
                draft.stalls[cell] = 0
            reasoner.flags.fill(0)
            reasoner.progress.fill(0)
            reasoner.progress[0]["limit"], draft.job[0]["changes"] = self.level, 0
            run_sliced(work.advance, repair, state, reasoner, draft, tree, self.reach)
            if not draft.job[0]["changes"]:
                return True
            work.advance()
        return False


def _kruskal(carving: CarveState) -> None:
    """Run Kruskal's algorithm; on a large board, in a thread that can be stopped."""
    try:
        run_pass(_("Making a board"), len(carving.cells), join_components, carving)
    except BaseException:
        carving.counts[WANTED] = 0
        raise
