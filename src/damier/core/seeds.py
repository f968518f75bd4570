"""Choosing seeds, and deriving many from one."""

import hashlib
import random

MAX_SEED = 2**63 - 1


def choose_seed(seed: int | None) -> int:
    """Return the seed given or, for `None`, a fresh one short enough to retype."""
    return random.SystemRandom().randrange(10**9) if seed is None else seed


def derive_seed(seed: int, *labels: int | str) -> int:
    """Return an unrelated seed for one part of a job, such as its fifth puzzle."""
    digest = hashlib.blake2b(repr((seed, *labels)).encode(), digest_size=8).digest()
    return int.from_bytes(digest) & MAX_SEED
