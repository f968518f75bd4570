"""What a key's number means, and choosing keys that are more or less alike.

Saved decks hold these numbers, so the parts keep their order for ever.
"""

import itertools
import math
from random import Random
from typing import NamedTuple

import numpy as np


class Parts(NamedTuple):
    """Which variant of each part a key has."""

    wings: int
    bow: int
    shaft: int
    bit: int


VARIANTS = Parts(wings=6, bow=6, shaft=4, bit=6)
KEY_COUNT = math.prod(VARIANTS)
# Coprime with KEY_COUNT: a deck typed as 1, 2, 3… gets keys that look unrelated.
_STRIDE = 175
_COMBINATIONS = list(itertools.product(*map(range, VARIANTS)))


def parts_of(key: int) -> Parts:
    """Return the parts of a key; those below `KEY_COUNT` are all different."""
    return Parts(*_COMBINATIONS[key * _STRIDE % KEY_COUNT])


def choose_keys(count: int, difficulty: str, random: Random) -> list[int]:
    """Return different keys in random order: the harder, the more alike."""
    keys = list(range(KEY_COUNT))
    random.shuffle(keys)
    if difficulty == "easy":
        keys = _far_apart(keys, count)
    elif difficulty == "hard":
        keys = _from_few_parts(keys, count, random)
    return random.sample(keys, count)


def _far_apart(keys: list[int], count: int) -> list[int]:
    """Take, again and again, the key that least resembles those taken."""
    parts = np.array([parts_of(key) for key in keys])
    prominence = np.array(Parts(wings=3, bow=3, shaft=2, bit=2))
    resemblance = np.zeros(len(keys), np.int64)
    taken = []
    for _ in range(count):
        best = int(resemblance.argmin())
        taken.append(keys[best])
        resemblance += 8 ** ((parts == parts[best]) @ prominence)
        resemblance[best] = 1 << 62
    return taken


def _from_few_parts(keys: list[int], count: int, random: Random) -> list[int]:
    """Drop variants, of the most striking parts first, while enough keys remain."""
    kept = [random.sample(range(number), number) for number in VARIANTS]
    for _ in range(max(VARIANTS)):
        for variants in kept:
            left = math.prod(map(len, kept)) // len(variants) * (len(variants) - 1)
            if left >= count:
                variants.pop()
    return [
        key
        for key in keys
        if all(part in some for part, some in zip(parts_of(key), kept, strict=True))
    ]
