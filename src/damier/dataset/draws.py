"""The work that threads, processes and clusters share out.

A seed stands for an endless series of *draws*, each a puzzle with a seed of its
own. A dataset is the first `count` different puzzles of that series, so it does
not matter who makes which draws, nor how many at a time.
"""

import hashlib
import time
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from damier import __version__
from damier.core.errors import DamierError, OptionError
from damier.core.language import _
from damier.core.options import Options
from damier.core.progress import task
from damier.dataset.rooms import BulkRoom, Columns, PlainRoom, room_of
from damier.kinds import KINDS, GradedPackage


class Series(NamedTuple):
    """All that the draws depend on. `options` are the kind's, without a seed."""

    kind: str
    options: Options
    seed: int
    release: str = __version__


class Batch(NamedTuple):
    """The rows of some draws, or `None` if no draw gave any; and the time taken."""

    columns: Columns | None
    seconds: float


def make_batch(series: Series, draws: range) -> Batch:
    """Make, solve and measure the puzzles of some draws."""
    if series.release != __version__:
        cause = _(
            "a worker runs Damier {theirs}, not {ours}",
            theirs=__version__,
            ours=series.release,
        )
        raise DamierError(cause)
    began = time.perf_counter()
    words = np.random.PCG64(series.seed).advance(draws.start).random_raw(len(draws))
    room, seeds = room_of(series.kind), _signed(words)
    columns: Columns | None
    if isinstance(room, BulkRoom):
        columns = room.batch(series.options, seeds)
    else:
        columns = _one_by_one(series, draws, seeds)
    if columns:
        columns["fingerprint"] = _signed(np.asarray(columns["fingerprint"]))
    return Batch(columns, time.perf_counter() - began)


def _one_by_one(
    series: Series, draws: range, seeds: NDArray[np.int64]
) -> Columns | None:
    """Return the rows of some seeds.

    The first draw shows that the options can be met. After it, a seed with which
    the generator gives up is only bad luck, and is skipped.
    """
    package = cast(GradedPackage, KINDS[series.kind].package)
    options, puzzles = series.options.changed(), {}
    with task(_("Making puzzles")) as work:
        for draw, seed in zip(draws, work.track(seeds.tolist()), strict=True):
            try:
                puzzles[seed] = package.generate(**options, seed=seed)
            except OptionError:
                if draw == 0:
                    raise
    if not puzzles:
        return None
    digests = b"".join(
        hashlib.blake2b(package.fingerprint(puzzle), digest_size=8).digest()
        for puzzle in puzzles.values()
    )
    return {
        **cast(PlainRoom, room_of(series.kind)).columns(list(puzzles.values())),
        "seed": np.array(list(puzzles), np.int64),
        "fingerprint": np.frombuffer(digests, ">u8"),
    }


def _signed(words: NDArray[np.uint64]) -> NDArray[np.int64]:
    """Keep 63 bits, since many readers have no unsigned 64-bit type."""
    return (words >> np.uint64(1)).astype(np.int64)
