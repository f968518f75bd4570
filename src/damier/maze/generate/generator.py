"""Making and grading any number of mazes of one style, in one region."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from damier.core.errors import OptionError
from damier.core.language import _
from damier.core.options import DIFFICULTY
from damier.core.progress import task
from damier.core.waiting import QUICK_CELLS, run_pass, wait_for
from damier.grid.lattice import Sides
from damier.grid.region import Region
from damier.grid.shapes.woven import woven
from damier.grid.trees import ALGORITHMS, new_carve_state, span
from damier.grid.trees.carve_state import CARVED, WANTED, CarveState
from damier.grid.trees.weave import has_room, unweave, weavable, weave
from damier.maze.generate.island import NOWHERE
from damier.maze.generate.postprocess import KernelStyle, postprocess
from damier.maze.generate.score import SearchBuffers, measure, new_buffers, search
from damier.maze.model import Gate, Maze
from damier.maze.options import Style

GRADES = tuple(DIFFICULTY.labels)
MAX_TRIES = 2000

_QUICK_CELLS_WANDERING = {"wilson": 10_000, "aldous-broder": 5_000}
_SAMPLE_CELLS = 1_000_000
_MIN_SAMPLES, _MAX_SAMPLES = 9, 240
_SAMPLE_SEED = 0x5CA1E << 44 | 1 << 63  # Beyond any seed that a user can give.
_ISLAND_STARTS = 64
_PLAIN_STYLE = Style()
_NO_CELLS = np.empty(0, np.int32)


class Thresholds(NamedTuple):
    """The scores from which a maze is medium, and hard."""

    medium: int
    hard: int

    @classmethod
    def of_thirds(cls, scores: Sequence[int]) -> Self:
        """Cut sorted scores into thirds. Despite ties, three values fill each grade."""
        cuts = sorted(set(scores))[1:] or [scores[0] + 1]
        highest_medium = cuts[max(0, len(cuts) - 2)]
        medium = min(max(scores[len(scores) // 3], cuts[0]), highest_medium)
        lowest_hard = next((cut for cut in cuts if cut > medium), medium)
        return cls(medium, max(scores[2 * len(scores) // 3], lowest_hard))

    def grade(self, score: int) -> str:
        """Return easy, medium or hard."""
        return GRADES[bisect_right(self, score)]


@dataclass(frozen=True, eq=False)
class Generator:
    """What all mazes of a style and a region share. Threads can share it too."""

    region: Region
    style: Style

    def new_carve_state(self, seed: int, traced: bool = False) -> CarveState:
        """Return somewhere to carve."""
        grid, whole = self.region.grid, self.region.mask is None
        lean = whole and grid.shape == "square" and self.style == _PLAIN_STYLE
        state = new_carve_state(grid.lattice, self.region.links, seed, traced, lean)
        return weavable(state) if self.style.weave else state

    def make(self, state: CarveState, difficulty: str | None = None) -> Maze:
        """Carve until a maze has the grade asked, and give it the carved cells."""
        if difficulty is None:
            return self.maze(state.cells, *next(self._candidates(state)))
        thresholds = self.thresholds
        tries = MAX_TRIES if thresholds.medium < thresholds.hard else _MIN_SAMPLES * 5
        with task(_("Choosing a maze")) as work:
            for start, exit_, score in work.track(islice(self._scored(state), tries)):
                if thresholds.grade(score) == difficulty:
                    return self.maze(state.cells, start, exit_)
        cause = _("mazes of this size are too alike to be graded; make it larger")
        raise OptionError("difficulty", cause)

    def maze(self, cells: Sides, start: int, exit_: int) -> Maze:
        """Return the maze of finished cells, with a gate at each end on the rim."""
        region, style = self.region, self.style
        gates: tuple[Gate, ...] = ()
        if not style.islands:
            gates += (Gate(start, region.gate_side(start, entering=True)),)
        if style.ends != "centre":
            gates += (Gate(exit_, region.gate_side(exit_, entering=False)),)
        return Maze(
            woven(region.grid, cells) if style.weave else region.grid,
            cells,
            start,
            (exit_,),
            gates,
            style=style,
            silhouette=region.silhouette,
            trusted=True,
        )

    @cached_property
    def kernel_style(self) -> KernelStyle:
        """The style as kernels read it."""
        region, style = self.region, self.style
        start, exit_ = region.corners
        exit_ = region.centre if style.ends == "centre" else exit_
        if style.weave and not has_room(region.links, exit_):
            raise _bridge_error()
        # A single row has a single tree, which a random walk would take ages to find.
        one_tree = min(region.grid.rows, region.grid.cols) == 1
        return KernelStyle(
            0 if one_tree else list(ALGORITHMS).index(style.algorithm),
            start,
            exit_,
            float(style.braid),
            float(style.weave),
            self._island_starts() if style.islands else _NO_CELLS,
            region.rim if style.ends == "farthest" else _NO_CELLS,
        )

    @cached_property
    def thresholds(self) -> Thresholds:
        """The scores that cut a fixed sample of these mazes into thirds."""
        count = _SAMPLE_CELLS // self.region.grid.size
        count = min(max(count, _MIN_SAMPLES), _MAX_SAMPLES)
        with task(_("Grading"), count) as work:
            sample = islice(self._scored(self.new_carve_state(_SAMPLE_SEED)), count)
            scores = sorted(score for *_ends, score in work.track(sample))
        return Thresholds.of_thirds(scores)

    def _scored(self, state: CarveState) -> Iterator[tuple[int, int, int]]:
        buffers = new_buffers(len(state.cells))
        for start, exit_ in self._candidates(state, buffers):
            arguments = state.lattice, state.cells, start, exit_, buffers
            route = run_pass(_("Measuring"), len(state.cells), measure, *arguments)
            yield start, exit_, route.score

    def _candidates(
        self, state: CarveState, buffers: SearchBuffers | None = None
    ) -> Iterator[tuple[int, int]]:
        """Carve one maze after another in one state, and yield its start and exit."""
        size, style, failures = len(state.cells), self.style, 0
        kernel_style = run_pass(_("Carving"), size, lambda: self.kernel_style)
        algorithm = list(ALGORITHMS)[kernel_style.algorithm]
        while failures < MAX_TRIES:
            start, exit_ = kernel_style.start, kernel_style.exit
            if style.weave:
                unweave(state)
            _span(state, algorithm)
            arguments = state, kernel_style.weave, exit_
            if style.weave and not run_pass(_("Carving"), size, weave, *arguments):
                failures += 1
                continue
            if style.braid or style.islands or style.ends == "farthest":
                buffers = buffers or new_buffers(size)
                job = partial(postprocess, state, kernel_style, buffers)
                start, exit_ = run_pass(_("Carving"), size, job)
            failures = failures + 1 if start == NOWHERE else 0
            if start != NOWHERE:
                yield start, exit_
        raise _bridge_error() if style.weave else _island_error()

    def _island_starts(self) -> NDArray[np.int32]:
        """Return the inner cells nearest to the centre."""
        region = self.region
        buffers = new_buffers(region.grid.size)
        count = search(region.grid.lattice, region.links, region.centre, buffers)
        nearest = buffers.queue[:count]
        inner = nearest[~np.isin(nearest, region.rim)][:_ISLAND_STARTS]
        if not len(inner):
            raise _island_error()
        return inner.copy()


def _bridge_error() -> OptionError:
    return OptionError("weave", _("this maze has no room for a bridge"))


def _island_error() -> OptionError:
    return OptionError("islands", _("this maze has no room for an island"))


def _span(state: CarveState, algorithm: str) -> None:
    """Carve a tree; a large one in a thread, so that it shows progress and can stop."""
    if len(state.cells) <= _QUICK_CELLS_WANDERING.get(algorithm, QUICK_CELLS):
        span(state, algorithm)
        return
    counts, job = state.counts, partial(span, state, algorithm)
    counts[CARVED] = 0
    try:
        wait_for(_("Carving"), job, int(counts[WANTED]), lambda: int(counts[CARVED]))
    except BaseException:
        counts[WANTED] = 0
        raise
