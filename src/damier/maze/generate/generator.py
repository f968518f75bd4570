"""Making any number of mazes of one style, in one region."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import islice
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from damier.core.errors import OptionError
from damier.core.language import _
from damier.core.progress import task
from damier.core.waiting import QUICK_CELLS, run_pass, wait_for
from damier.grid.lattice import SOLID, Sides
from damier.grid.region import Region
from damier.grid.shapes.woven import woven
from damier.grid.trees import ALGORITHMS, new_carve_state, span
from damier.grid.trees.carve_state import CARVED, WANTED, CarveState
from damier.grid.trees.weave import has_room, unweave, weavable, weave
from damier.maze.generate.goal import UNKNOWN, Goal, Terrain, par_between, reach_goal
from damier.maze.generate.island import NOWHERE
from damier.maze.generate.postprocess import Postprocessing, postprocess
from damier.maze.generate.random_ends import Zone, random_ends
from damier.maze.generate.score import centres_of, distance, new_buffers, search
from damier.maze.model import Gate, Maze
from damier.maze.options import Style

Value = TypeVar("Value")

_MIN_TRIES, _MAX_TRIES, _CELLS_TO_TRY = 5, 2000, 40_000
_MIN_PROBES, _MAX_PROBES, _PROBES_TO_PASS = 8, 80, 3
_TRIES_A_PROBE = 40
_PROBE_SEED = 0x5CA1E << 44 | 1 << 63  # Beyond any seed that a user can give.
_MIN_PARS, _MAX_PARS = 0.25, 3.5
"""No rewiring takes a score further from its par."""
_QUICK_CELLS_WANDERING = {"wilson": 10_000, "aldous-broder": 5_000}
_QUICK_CELLS_REWIRING = 20_000
_ISLAND_STARTS = 64
_PLAIN_STYLE = Style()
_NO_CELLS = np.empty(0, np.int32)


class KernelStyle(NamedTuple):
    """A style, worked out for one region. A part that is `None` is not compiled."""

    algorithm: int  # As `grow` takes it.
    start: int
    exit: int
    weave: float
    zones: tuple[Zone, Zone] | None  # Where random ends are drawn.
    postprocessing: Postprocessing | None


@dataclass(frozen=True, eq=False)
class Generator:
    """What all mazes of a style and a region share. Threads can share it too."""

    region: Region
    style: Style
    _allowed: dict[int, bool] = field(default_factory=dict, init=False, repr=False)

    def new_carve_state(self, seed: int, traced: bool = False) -> CarveState:
        """Return somewhere to carve."""
        grid, whole = self.region.grid, self.region.mask is None
        lean = whole and grid.shape == "square" and self.style == _PLAIN_STYLE
        state = new_carve_state(grid.lattice, self.region.links, seed, traced, lean)
        return weavable(state) if self.style.weave else state

    def make(self, state: CarveState, goal: Goal | None = None) -> Maze:
        """Carve until a maze meets any goal, and give it the carved cells."""
        tries = islice(self._attempts(state, goal), self.max_tries(goal))
        start, exit_ = next(tries)
        if start == NOWHERE:
            with task(_("Choosing a maze")) as work:
                met = (ends for ends in work.track(tries) if ends[0] != NOWHERE)
                start, exit_ = next(met, (start, exit_))
        if start != NOWHERE:
            return self.maze(state.cells, start, exit_)
        if goal is None:
            raise _bridge_error() if self.style.weave else _island_error()
        if self.style.islands or self.style.weave:
            self.make(state)  # That error comes first.
        cause = _("mazes of this size are too alike to be graded; make it larger")
        raise OptionError("difficulty" if goal.in_pars else "level", cause)

    def max_tries(self, goal: Goal | None) -> int:
        """Return how many trees to carve before giving up."""
        if goal is None:
            return _MAX_TRIES
        if goal.in_pars:
            return min(max(_CELLS_TO_TRY // self.terrain.cells, _MIN_TRIES), _MAX_TRIES)
        return _TRIES_A_PROBE * self._probes

    @property
    def _probes(self) -> int:
        return min(
            max(_CELLS_TO_TRY // 4 // self.terrain.cells, _MIN_PROBES), _MAX_PROBES
        )

    def allows(self, level: int) -> bool:
        """Tell whether a level is met often enough that any seed will meet it."""
        if level not in self._allowed:
            self._allowed[level] = self._probe(Goal.of_level(level))
        return self._allowed[level]

    def _probe(self, goal: Goal) -> bool:
        style, buffers = self.kernel_style, new_buffers(self.region.grid.size)
        usual = par_between(self.terrain, style.start, style.exit, 0, buffers)
        most = _MAX_PARS * usual / (1 + self.style.braid)
        if goal.least > most or goal.excess < _MIN_PARS * usual:
            return False
        if goal.least < _MIN_PARS * usual and goal.excess > _MAX_PARS * usual:
            return True
        tries = islice(
            self._attempts(self.new_carve_state(_PROBE_SEED), goal), self._probes
        )
        met = (start for start, _exit in tries if start != NOWHERE)
        return len([*islice(met, _PROBES_TO_PASS)]) == _PROBES_TO_PASS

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
        zones = None
        if style.ends == "random":
            starts, exits = (Zone(c, region.grid.centres(c)) for c in region.end_rims)
            zones = starts, exits
        return KernelStyle(
            0 if one_tree else list(ALGORITHMS).index(style.algorithm),
            start,
            exit_,
            float(style.weave),
            zones,
            self._postprocessing(),
        )

    def _postprocessing(self) -> Postprocessing | None:
        region, style, farthest = self.region, self.style, self.style.ends == "farthest"
        if not (style.braid or style.islands or farthest):
            return None
        return Postprocessing(
            float(style.braid),
            self._island_starts() if style.islands else _NO_CELLS,
            region.rim if farthest else _NO_CELLS,
            *(region.end_rims if farthest and region.end_cells else [_NO_CELLS] * 2),
        )

    @cached_property
    def terrain(self) -> Terrain:
        """The region, as scoring reads it."""
        return run_pass(_("Measuring"), self.region.grid.size, self._terrain)

    def _terrain(self) -> Terrain:
        grid, links, direct = self.region.grid, self.region.links, UNKNOWN
        if self.style.ends in ("corners", "centre") and not self.style.islands:
            ends = self.kernel_style.start, self.kernel_style.exit
            direct = distance(grid.lattice, links, *ends, new_buffers(grid.size))
        cells = int(np.count_nonzero(links != SOLID))
        return Terrain(grid.lattice, links, centres_of(grid), cells, direct)

    def _attempts(
        self, state: CarveState, goal: Goal | None
    ) -> Iterator[tuple[int, int]]:
        """Carve one maze after another in one state; yield its ends, or `NOWHERE`."""
        size, style = len(state.cells), self.style
        kernel_style = run_pass(_("Carving"), size, lambda: self.kernel_style)
        algorithm = list(ALGORITHMS)[kernel_style.algorithm]
        quick = _QUICK_CELLS_WANDERING.get(algorithm, QUICK_CELLS)
        while True:
            if style.weave:
                unweave(state)
            state.counts[CARVED] = 0
            _stoppable(state, quick, partial(span, state, algorithm))
            weaving = partial(weave, state, kernel_style.weave, kernel_style.exit)
            if style.weave and not run_pass(_("Carving"), size, weaving):
                yield NOWHERE, NOWHERE
                continue
            ends = kernel_style.start, kernel_style.exit
            if kernel_style.zones:
                ends = random_ends(state.stream, *kernel_style.zones)
            steps = kernel_style.postprocessing
            if goal:
                room = np.empty_like(state.cells), new_buffers(size)
                request = steps, self.terrain, goal
                job = partial(reach_goal, state, *request, *ends, *room)
                ends = _stoppable(state, _QUICK_CELLS_REWIRING, job, counted=False)
            elif steps:
                arguments = state, steps, *ends, new_buffers(size), False
                ends = run_pass(_("Carving"), size, postprocess, *arguments)
            yield ends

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


def _stoppable(
    state: CarveState, quick_cells: int, job: Callable[[], Value], counted: bool = True
) -> Value:
    """Work on a tree; on a large one in a thread, which shows progress and can stop."""
    if len(state.cells) <= quick_cells:
        return job()
    counts = state.counts
    try:
        if not counted:
            return wait_for(_("Rewiring"), job)
        return wait_for(
            _("Carving"), job, int(counts[WANTED]), lambda: int(counts[CARVED])
        )
    except BaseException:
        counts[WANTED] = 0
        raise
