from collections import Counter

import numpy as np

from damier.core.jit import kernel
from damier.core.rng import new_stream, random_word, shuffle
from damier.core.seeds import MAX_SEED, choose_seed, derive_seed


def test_the_stream_is_splitmix64():
    stream = new_stream(1234567)
    assert [random_word(stream) for _ in range(2)] == [
        6457827717110365317,
        3203168211198807973,
    ]


@kernel
def shuffle_rows(stream, rows):
    for row in rows:
        shuffle(stream, row)


def test_shuffles_are_uniform():
    rows = np.tile(np.arange(4), (24_000, 1))
    shuffle_rows(new_stream(1), rows)
    counts = Counter(map(bytes, rows))
    assert len(counts) == 24
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 50


def test_derived_seeds_differ():
    seeds = {derive_seed(seed, part) for seed in range(30) for part in range(30)}
    assert len(seeds) == 900
    assert max(seeds) <= MAX_SEED


def test_zero_is_a_seed():
    assert choose_seed(0) == 0
    assert len({choose_seed(None) for _ in range(5)}) > 1
