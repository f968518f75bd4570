"""Random numbers that are the same on every platform.

Kernels draw from a `Stream`. Plain Python uses `random.Random(seed)`.
"""

from inspect import unwrap

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import inlined

Stream = NDArray[np.uint64]
"""The one-word state of a SplitMix64 generator."""

_STRIDE = np.uint64(0x9E3779B97F4A7C15)


def new_stream(seed: int) -> Stream:
    """Return the stream that a seed stands for."""
    return np.array([seed], np.uint64)


@inlined
def mix(word: np.uint64) -> np.uint64:
    """Scramble 64 bits, one to one."""
    word = (word ^ (word >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    word = (word ^ (word >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return word ^ (word >> np.uint64(31))


def first_words(seeds: NDArray[np.int64]) -> NDArray[np.uint64]:
    """Return the first draw of each seed's stream, with nothing to compile."""
    words: NDArray[np.uint64] = unwrap(mix)(seeds.astype(np.uint64) + _STRIDE)
    return words


@inlined
def random_word(stream: Stream) -> np.uint64:
    """Draw 64 random bits."""
    stream[0] += _STRIDE
    return mix(stream[0])


@inlined
def below(stream: Stream, bound: int) -> int:
    """Draw from `range(bound)`, for a bound under 2**32.

    No value's chance is off by more than 2**-32.
    """
    high = random_word(stream) >> np.uint64(32)
    return np.int64((high * np.uint64(bound)) >> np.uint64(32))  # type: ignore[return-value]


@inlined
def shuffle(stream: Stream, items: NDArray[np.integer]) -> int:
    """Put an array in random order, by Fisher–Yates; return the number of swaps."""
    swaps = 0
    for last in range(len(items) - 1, 0, -1):
        other = below(stream, last + 1)
        items[last], items[other] = items[other], items[last]
        swaps += other != last
    return swaps
