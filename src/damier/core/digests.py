"""Hashing many short values, as fingerprints need."""

import hashlib
import math
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray


def digests(values: Iterable[bytes], size: int) -> list[bytes]:
    """Return the BLAKE2b digest of each value, in so many bytes."""
    new, found = hashlib.blake2b(digest_size=size).copy, []  # Copying starts sooner.
    for value in values:
        hasher = new()
        hasher.update(value)
        found.append(hasher.digest())
    return found


def short_digests(fingerprints: Iterable[bytes]) -> NDArray[np.uint64]:
    """Return the 64 bits that a dataset keeps of each fingerprint."""
    return np.frombuffer(b"".join(digests(fingerprints, 8)), ">u8")


def each_as_bytes(arrays: NDArray[Any]) -> list[bytes]:
    """Return the bytes of each array in a stack."""
    size = math.prod(arrays.shape[1:]) * arrays.itemsize
    found: list[bytes] = np.frombuffer(arrays.tobytes(), f"V{size}").tolist()
    return found
