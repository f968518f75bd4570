"""Learn the weights of the sliding puzzle's beam search heuristic.

    python tools/train_slide_heuristic.py 15000

This solves that many random boards, from 5x5 to 7x7, and replaces `weights.npz` in
the installed package: the checkout's, after `pip install -e .`. The shipped weights
came from 15,000 boards, none of them published. New weights change the answers at each
`--effort`, and so the grades of large boards. Judge them with
`python benchmarks/bench_slide.py large deepcubea`.

The beam learns from itself, by a softmax ranking loss and RMSProp: among some boards
of a layer, the one that led to the solution should have had the lowest score.
"""

import argparse
from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from damier.slide.generate import generate
from damier.slide.solve.anytime.beam_search import BeamSearch
from damier.slide.solve.anytime.heuristic import (
    REACH,
    WEIGHTS_FILE,
    Weights,
    clipped,
    edge_counts,
    new_heuristic,
    offset_terms,
)
from damier.slide.solve.anytime.offsets import (
    FIRST_HEADING,
    HEADINGS,
    SIDES,
    Headings,
    Offsets,
    headings,
    offsets_of,
    unpack_all,
)
from damier.slide.solve.problem import Problem, problem_of

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

_SIZES = (5, 6, 6, 7, 7)
_WIDTH, _RIVALS, _LAYERS_APART = 1000, 20, 3
_POINTS = 28
"""The score that makes a board e times less likely to be the right one."""
_FIXED = 1 << 30  # The name of a parameter that stays 0.
_FIRST_GUESS = [0.25, 1, 0, 0, 0, 0, 0.2, 1]  # Offsets, an edge and a conflict.


class _Parameters:
    """Numbers fitted by RMSProp, with their running mean."""

    def __init__(self, values: Floats, rates: Floats) -> None:
        self.values, self.mean, self._rates = values, values.copy(), rates
        self._noise, self._steps = np.zeros_like(values), 0

    def step(self, slope: Floats, rate: float) -> None:
        self._steps += 1
        self._noise += (slope**2 - self._noise) * max(1 / self._steps, 0.002)
        self.values -= rate * self._rates * slope / (np.sqrt(self._noise) + 1)
        self.mean += (self.values - self.mean) * 0.02


class _TiedWeights:
    """Weights that are sums of parameters, so that like entries learn together.

    Each part has its rate, and rows that name a parameter for every entry. Entries
    with the same name in the very first row are alike in all.
    """

    def __init__(self, *parts: tuple[float, Indices]) -> None:
        _, first, self._class = np.unique(parts[0][1][0], True, True)
        marked = [rows[:, first] + (n << 32) for n, (_, rows) in enumerate(parts)]
        names, members = np.unique(np.concatenate(marked), return_inverse=True)
        self._members = members.reshape(-1, len(first))
        rates = np.array([rate for rate, _ in parts])[names >> 32]
        rates[names & 0xFFFFFFFF == _FIXED] = 0
        self._parameters = _Parameters(np.zeros(len(names)), rates)

    def points(self) -> NDArray[np.int16]:
        weights = self._parameters.mean[self._members].sum(axis=0)
        return np.array(np.rint(_POINTS * weights)[self._class], np.int16)

    def scores(self, entries: Indices) -> Floats:
        weights = self._parameters.values[self._members].sum(axis=0)
        return np.array(weights[self._class[entries]].sum(axis=1))

    def learn(self, entries: Indices, errors: Floats, rate: float) -> None:
        rows, classes = self._members.shape
        each = errors.repeat(entries.shape[1])
        by_class = np.bincount(self._class[entries].ravel(), each, classes)
        slope = np.bincount(self._members.ravel(), np.tile(by_class, rows))
        self._parameters.step(slope.astype(float), rate)


class Learner:
    """A softmax over boards."""

    def __init__(self) -> None:
        self._tables = _block_table(), _block_table(), _pair_table()
        self._plain = _Parameters(np.array(_FIRST_GUESS), np.ones(len(_FIRST_GUESS)))

    def weights(self) -> Weights:
        """Return what is learnt so far, in whole points."""
        leaving, arriving, beside = (table.points() for table in self._tables)
        *offsets, edge, conflict = (
            np.rint(_POINTS * self._plain.mean).astype(int).tolist()
        )
        return Weights(
            leaving, arriving, beside, np.array(offsets, np.float32), edge, conflict
        )

    def learn(self, offsets: Offsets, arrivals: Headings, rate: float) -> None:
        """Take one step, from groups of rivals of which the first is the right one."""
        found = [*zip(self._tables, entries(offsets, arrivals), strict=True)]
        sums = measures(offsets)
        scores = sums @ self._plain.values + sum(t.scores(each) for t, each in found)
        scores = scores.reshape(-1, _RIVALS)
        odds = np.exp(scores.min(axis=1, keepdims=True) - scores)
        errors = (np.eye(1, _RIVALS) - odds / odds.sum(axis=1, keepdims=True)).ravel()
        self._plain.step(errors @ sums, rate)
        for table, each in found:
            table.learn(each, errors, rate)


def train(learner: Learner, boards: int, seed: int = 0, rate: float = 0.01) -> None:
    """Learn from some random boards, ever more slowly."""
    chance = np.random.default_rng(seed)
    for number in range(boards):
        if number % 20 == 0:
            weights = learner.weights()
            heuristics = {
                side: new_heuristic(side, side, weights) for side in set(_SIZES)
            }
        side = _SIZES[number % len(_SIZES)]
        problem, _region = problem_of(generate(side, seed=chance.integers(1 << 62)))
        problem = problem.inverse() if number % 3 == 0 else problem
        beam = BeamSearch(problem, heuristics[side], _WIDTH, 2 * problem.manhattan)
        if examples := _examples(problem, beam, chance):
            learner.learn(*examples, rate * (1 - 0.9 * number / boards))


def _examples(
    problem: Problem, beam: BeamSearch, chance: np.random.Generator
) -> tuple[Offsets, Headings] | None:
    """Solve a board; return the boards on the way, each followed by its rivals."""
    groups = {}
    while beam.size and not beam.solved:
        if beam.size > _WIDTH // 4:
            groups[beam.depth] = boards_of(
                beam, chance.integers(beam.size, size=_RIVALS)
            )
        beam.advance(_LAYERS_APART, _WIDTH)
    if not beam.solved or not groups:
        return None
    trail = beam.trail()
    for depth, (offsets, arrivals) in groups.items():
        offsets[0], arrivals[0] = offsets_of(problem.after(trail[: depth + 1]))
    offsets, arrivals = map(np.concatenate, zip(*groups.values(), strict=True))
    return offsets, arrivals


def boards_of(beam: BeamSearch, indices: Indices) -> tuple[Offsets, Headings]:
    """Return some boards of a beam's present layer, as `offsets_of` would."""
    rows, where = beam.layer.words[indices], beam.arrival_bytes
    shape = len(indices), -1, beam.problem.cols + 1
    offsets = rows.view(np.uint16)[:, : where.stop - where.start]
    return offsets.reshape(shape), rows.view(np.uint8)[:, where].reshape(shape)


def entries(offsets: Offsets, arrivals: Headings) -> list[Indices]:
    """Return what each board looks up in the blocks, the arrivals and the pairs."""
    found = []
    for boards in headings()[0, offsets], arrivals:
        walled = np.pad(boards, [(0, 0), (0, 1), (0, 1)]).astype(np.uint16)
        halves = walled[:, :, :-1] << 4 | walled[:, :, 1:]
        found.append(halves[:, :-1] << 8 | halves[:, 1:])
    near = clipped()[offsets[:, 1:, 1:]].astype(np.uint16)
    level = 1 << 12 | near[:, :, :-1] << 6 | near[:, :, 1:]
    upright = 2 << 12 | near[:, :-1] << 6 | near[:, 1:]
    found.append(
        np.hstack([each.reshape(len(offsets), -1) for each in (level, upright)])
    )
    return [each.reshape(len(offsets), -1).astype(np.intp) for each in found]


def measures(boards: Offsets) -> Floats:
    """Return the sums of `offset_terms`, of steps to edges, and of conflicts."""
    count, height, stride = boards.shape
    offsets = boards[:, 1:, 1:].astype(np.int64)
    down, right = unpack_all(offsets)
    terms = offset_terms().take(offsets.reshape(count, -1), axis=0)
    homes = np.arange(height * stride).reshape(height, stride)[1:, 1:]
    homes = (homes + down * stride + right).reshape(count, -1)
    edges = edge_counts(height - 1, stride - 1).take(homes, mode="clip")
    conflicts = np.zeros(count)
    for own, along in (
        (down.T, right.T),
        (right.transpose(1, 2, 0), down.transpose(1, 2, 0)),
    ):
        stays = np.ascontiguousarray(own == 0)
        goals = (along + np.arange(len(along))[:, None, None]).astype(
            np.int8, order="C"
        )
        for gap in range(1, len(goals)):
            passing = stays[gap:] & stays[:-gap] & (goals[gap:] < goals[:-gap])
            conflicts += passing.sum(axis=(0, 1))
    last_steps = (edges * np.minimum(terms[..., 0], 3)).sum(axis=1)
    return np.column_stack([np.einsum("bct->bt", terms), last_steps, conflicts])


def _block_table() -> _TiedWeights:
    """Sum, over a block's images: itself, itself roughly, two tiles, and one."""
    images = np.array([*_images(np.arange(16**4).reshape((16,) * 4))])
    rough = _renamed(lambda down, right: (2 * np.sign(down), 2 * np.sign(right)))
    roughly = np.sum([rough[images >> n & 15] << n for n in (0, 4, 8, 12)], axis=0)
    return _TiedWeights(
        (0.5, images.min(axis=0, keepdims=True)),
        (0.25, roughly),
        (0.25, images & 0xFF),
        (0.2, images & 0xFF0),
        (0.12, images & 0xF),
    )


def _pair_table() -> _TiedWeights:
    """Sum a pair of offsets, the same cut shorter, and their difference."""
    side, *tiles = np.indices((4, 64, 64)).reshape(3, -1)
    down, right = np.array(np.divmod(np.subtract(tiles, 1), 2 * REACH + 1)) - REACH
    rows, cols = np.array(SIDES)[side].T
    along, across = down * rows + right * cols, down * cols - right * rows

    def named(along: Indices, across: Indices) -> Indices:
        images = [
            np.vstack([along[::sign] * sign, across[::sign] * hand]).T + 16
            for sign in (1, -1)
            for hand in (1, -1)
        ]
        names = np.min([image @ 32 ** np.arange(4) for image in images], axis=0)
        return np.where(np.min(tiles, axis=0) == 0, _FIXED, names)[None]

    return _TiedWeights(
        (0.6, named(along, across)),
        (0.6, named(along.clip(-2, 2), across.clip(-2, 2))),
        (0.5, named(along - along[::-1], across - across[::-1])),
    )


def _renamed(change: Callable[[int, int], tuple[int, int]]) -> Indices:
    """Return the heading that each of 16 becomes when its offset is changed."""
    return np.array(
        [
            0,
            1,
            *(HEADINGS.index(change(*offset)) + FIRST_HEADING for offset in HEADINGS),
            15,
        ]
    )


def _images(table: Indices) -> Iterator[Indices]:
    """Yield a table of blocks under each symmetry of the square."""
    swapped = _renamed(lambda down, right: (right, down))
    mirrored = _renamed(lambda down, right: (down, -right))
    for _turn in range(4):
        for names, axes in (swapped, (0, 2, 1, 3)), (mirrored, (1, 0, 3, 2)):
            yield table.ravel()
            table = table[np.ix_(*[names] * 4)].transpose(axes)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("boards", type=int, help="how many boards to learn from")
    parser.add_argument("-o", "--output", default=WEIGHTS_FILE, help="another file")
    asked, learner = parser.parse_args(), Learner()
    train(learner, asked.boards)
    np.savez_compressed(asked.output, **learner.weights()._asdict())
