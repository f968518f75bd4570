"""The split that a row's fingerprint picks. Environments use the same rule."""

from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from damier.dataset.options import Shares


def split_ranks(shares: Shares, fingerprints: NDArray[np.int64]) -> NDArray[np.intp]:
    """Return the rank, among the shares, of the split that each row falls in."""
    ends = accumulate(share for _name, share in shares[:-1])
    bounds = np.array([int(end * 2**63) for end in ends], np.int64)
    return np.searchsorted(bounds, fingerprints, side="right")
