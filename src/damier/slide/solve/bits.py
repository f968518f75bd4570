"""Sets of bits, in one word or in an array of words, for kernels."""

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import inlined, int64, kernel

Words = NDArray[np.uint64]

ONE = np.uint64(1)


def words_for(bits: int) -> int:
    """Return the number of words that hold some bits."""
    return -(-bits // 64)


@inlined
def bit_at(words: Words, index: int) -> int:
    """Return one bit of an array."""
    word = words[np.uint64(index >> 6)]
    return int64(word >> np.uint64(index & 63) & ONE)


@inlined
def count_bits(bits: int | np.uint64) -> int:
    """Count the bits that are set, in a form that compiles to one instruction."""
    pairs, nibbles = np.uint64(0x5555555555555555), np.uint64(0x3333333333333333)
    word = np.uint64(bits)
    word -= word >> ONE & pairs
    word = (word & nibbles) + (word >> np.uint64(2) & nibbles)
    word = (word + (word >> np.uint64(4))) & np.uint64(0x0F0F0F0F0F0F0F0F)
    return int64(word * np.uint64(0x0101010101010101) >> np.uint64(56))


@inlined
def lowest_bit(word: np.uint64) -> int:
    """Return the place of the lowest bit that is set."""
    return count_bits(~word & (word - ONE))


@kernel
def select_bit(words: Words, rank: int) -> int:
    """Return the place of the set bit that has `rank` others before it."""
    index = 0
    while rank >= count_bits(words[index]):
        rank -= count_bits(words[index])
        index += 1
    word = words[index]
    for _skipped in range(rank):
        word &= word - ONE
    return index * 64 + lowest_bit(word)
