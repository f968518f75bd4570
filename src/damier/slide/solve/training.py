"""Learning the judge's weights: `python -m damier.slide.solve.training BOARDS`.

The beam solves random boards, and learns from itself. Among some boards of a
layer, the one that led to the solution should have had the lowest score.
"""

import sys
from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from damier.slide.generate import generate
from damier.slide.solve.beam import Beam
from damier.slide.solve.judging import (
    ROUGH_WAYS,
    WEIGHTS_FILE,
    Kinds,
    Ways,
    Weights,
    edge_counts,
    kinds,
    new_judge,
    way_terms,
    ways_of,
)
from damier.slide.solve.problem import Problem, problem_of

Floats = NDArray[np.float64]

_SIDES = (5, 6, 6, 7, 7)
_WIDTH, _RIVALS, _LAYERS_APART = 1000, 20, 3
_POINTS = 28
"""The score that makes a board e times less likely to be the right one."""
_FIRST_GUESS = [0.25, 1, 0, 0, 0, 0, 0.2, 1]  # For the ways, an edge and a conflict.


class Learner:
    """A softmax over boards, fitted by RMSProp.

    A block's weight is a sum over its eight symmetric images, of parameters for
    the whole, for the whole seen more roughly, for two of its tiles, and for one.
    """

    def __init__(self) -> None:
        images = np.array([*_images(np.arange(16**4).reshape((16,) * 4))])
        _, first, self._class = np.unique(images.min(axis=0), True, True)
        images = images[:, first]
        rough = _renamed(lambda down, right: (2 * np.sign(down), 2 * np.sign(right)))
        roughly = sum(rough[images >> shift & 15] << shift for shift in (0, 4, 8, 12))
        parts = [images[:1], roughly, images & 0xFF, images & 0xFF0, images & 0xF]
        marked = np.concatenate([part + (n << 16) for n, part in enumerate(parts)])
        names, members = np.unique(marked, return_inverse=True)
        self._members = members.reshape(marked.shape)
        rates = np.array([0.5, 0.25, 0.25, 0.2, 0.12])[names >> 16]
        self._rates = np.concatenate([rates, rates, np.ones(len(_FIRST_GUESS))])
        self.values = np.append(np.zeros(2 * len(names)), _FIRST_GUESS)
        self.mean, self._noise = self.values.copy(), np.zeros_like(self.values)
        self._steps = 0

    def _tables(self, values: Floats) -> tuple[Floats, Floats]:
        tiled, plain = np.split(values, [-len(_FIRST_GUESS)])
        halves = tiled.reshape(2, -1)
        return np.array([half[self._members].sum(axis=0) for half in halves]), plain

    def weights(self) -> Weights:
        """Return the running mean of the parameters, in whole points."""
        tables, plain = (np.rint(_POINTS * part) for part in self._tables(self.mean))
        leaving, arriving = (table[self._class].astype(np.int16) for table in tables)
        ways = plain[:-2].astype(np.float32)
        return Weights(leaving, arriving, ways, int(plain[-2]), int(plain[-1]))

    def learn(self, ways: Ways, arrivals: Kinds, rate: float) -> None:
        """Take one step, from groups of rivals of which the first is the right one."""
        tables, plain = self._tables(self.values)
        found = [self._class[blocks(each)] for each in (kinds()[0, ways], arrivals)]
        sums = measures(ways)
        scores = sums @ plain + tables[0, found[0]].sum(1) + tables[1, found[1]].sum(1)
        scores = scores.reshape(-1, _RIVALS)
        odds = np.exp(scores.min(axis=1, keepdims=True) - scores)
        errors = (np.eye(1, _RIVALS) - odds / odds.sum(axis=1, keepdims=True)).ravel()
        slopes = []
        for classes in found:
            each = errors.repeat(classes.shape[1])
            by_class = np.bincount(classes.ravel(), each, tables.shape[1])
            by_member = np.tile(by_class, len(self._members))
            slopes.append(np.bincount(self._members.ravel(), by_member))
        slope = np.concatenate([*slopes, errors @ sums])
        self._steps += 1
        self._noise += (slope**2 - self._noise) * max(1 / self._steps, 0.002)
        self.values -= rate * self._rates * slope / (np.sqrt(self._noise) + 1)
        self.mean += (self.values - self.mean) * 0.02


def train(learner: Learner, boards: int, seed: int = 0, rate: float = 0.01) -> None:
    """Learn from some random boards, ever more slowly."""
    chance = np.random.default_rng(seed)
    for number in range(boards):
        if number % 20 == 0:
            weights = learner.weights()
            judges = {side: new_judge(side, side, weights) for side in set(_SIDES)}
        side = _SIDES[number % len(_SIDES)]
        problem, _region = problem_of(generate(side, seed=chance.integers(1 << 62)))
        beam = Beam(problem, judges[side], _WIDTH, 2 * problem.manhattan)
        if lesson := _lesson(problem, beam, chance):
            learner.learn(*lesson, rate * (1 - 0.9 * number / boards))


def _lesson(
    problem: Problem, beam: Beam, chance: np.random.Generator
) -> tuple[Ways, Kinds] | None:
    """Solve a board; return the boards on the way, each followed by its rivals."""
    groups = {}
    while beam.size and not beam.solved:
        if beam.size > _WIDTH // 4:
            groups[beam.depth] = beam.boards(chance.integers(beam.size, size=_RIVALS))
        beam.advance(_LAYERS_APART, _WIDTH)
    if not beam.solved or not groups:
        return None
    trail = beam.trail()
    for depth, (ways, arrivals) in groups.items():
        ways[0], arrivals[0] = ways_of(problem.after(trail[: depth + 1]))
    ways, arrivals = map(np.concatenate, zip(*groups.values(), strict=True))
    return ways, arrivals


def blocks(boards: Kinds) -> NDArray[np.intp]:
    """Return the 2x2 blocks of each board, walls included, four bits a kind."""
    walled = np.pad(boards, [(0, 0), (0, 1), (0, 1)]).astype(np.uint16)
    pairs = walled[:, :, :-1] << 4 | walled[:, :, 1:]
    squares = pairs[:, :-1] << 8 | pairs[:, 1:]
    return squares.reshape(len(boards), -1).astype(np.intp)


def measures(boards: Ways) -> Floats:
    """Return the sums of `way_terms`, the steps that count by edges, the conflicts."""
    count, height, stride = boards.shape
    ways = boards[:, 1:, 1:].astype(np.int32)
    down, right = (ways >> 8) - 128, (ways & 255) - 128
    terms = way_terms().take(ways.reshape(count, -1), axis=0)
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


def _renamed(change: Callable[[int, int], tuple[int, int]]) -> NDArray[np.intp]:
    """Return the kind that each of 16 becomes when its way is changed."""
    return np.array(
        [0, 1, *(ROUGH_WAYS.index(change(*way)) + 2 for way in ROUGH_WAYS), 15]
    )


def _images(table: NDArray[np.intp]) -> Iterator[NDArray[np.intp]]:
    """Yield a table of blocks under each symmetry of the square."""
    swapped = _renamed(lambda down, right: (right, down))
    mirrored = _renamed(lambda down, right: (down, -right))
    for _turn in range(4):
        for names, axes in (swapped, (0, 2, 1, 3)), (mirrored, (1, 0, 3, 2)):
            yield table.ravel()
            table = table[np.ix_(*[names] * 4)].transpose(axes)


if __name__ == "__main__":
    pupil = Learner()
    train(pupil, int(sys.argv[1]))
    np.savez_compressed(WEIGHTS_FILE, **pupil.weights()._asdict())
